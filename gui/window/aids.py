"""Joins the pen, the strip and Find to the window. The last two are built when first wanted."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from engine.language import tr
from engine.lessons.challenges import read_code
from engine.lessons.puzzles import Puzzle
from engine.session.session import Session
from engine.session.workspace import Workspaces
from gui.canvas.canvas import Canvas
from gui.canvas.tools import PLACE, POINTER
from gui.drawers.drawer import Drawer
from gui.lessons.challenge import Challenge
from gui.lessons.lesson_player import LessonPlayer
from gui.theme.theme import theme
from gui.widgets.actions import Actions
from gui.window.body import Body
from gui.window.pen import Pen
from gui.window.presenting import Ripple
from gui.window.stage import DRAWERS

if TYPE_CHECKING:
    from gui.commands.search import Item
    from gui.window.finder import Finder
    from gui.window.gallery.gallery import Gallery
    from gui.window.strip import Strip


class Aids:
    def __init__(
        self,
        session: Session,
        actions: Actions,
        canvas: Canvas,
        body: Body,
        workspaces: Workspaces,
        challenge: Callable[[Puzzle], object],
    ) -> None:
        self._session, self._actions, self._canvas = session, actions, canvas
        self._body, self._workspaces, self._challenge = body, workspaces, challenge
        self.pen = Pen(body, canvas, lambda: session.on_change())
        self.strip: Strip | None = None
        self.finder: Finder | None = None
        self._presenting = False
        self._gallery: Gallery | None = None
        self._copies: dict[type[Drawer], Drawer] = {}
        canvas.pointed.connect(lambda at: Ripple(canvas, at))

    def find(self, words: str = "") -> None:
        from gui.window.finder import Finder

        self.finder = self.finder or Finder(
            self._session, self._canvas, self.items, self._coded, self._actions
        )
        self.finder.open(words, self._gallery.search if self._gallery else None)

    def stand_by(self, gallery: "Gallery | None") -> None:
        """The pen and the strip are for the work, so they wait while the gallery hides it."""
        self._gallery = gallery
        self.pen.put_down()
        if self.strip and self._presenting:
            (self.strip.stop_watching if gallery else self.strip.watch)()

    def go_to_the_strip(self) -> None:
        if self.strip:
            self.strip.take_the_keys()

    def _drawers(self) -> Iterator[Drawer]:
        """Those that could be opened now. Find has its own copies, which are never shown."""
        for kind in DRAWERS:
            if self._actions[kind.key].isEnabled():
                if kind not in self._copies:
                    copy = self._copies[kind] = kind(self._session)
                    # It has no parent to delete it when a change of language replaces the parts.
                    self._body.destroyed.connect(copy.deleteLater)
                yield self._copies[kind]

    def items(self) -> Iterator["Item"]:
        from gui.commands import catalogue

        session, body = self._session, self._body
        body.panel.learner.rate.refresh()
        yield from catalogue.beside_the_canvas(session, body.panel, body.stage.transport)
        yield from catalogue.commands(self._actions, body.explore.kinds, session.document)
        for drawer in self._drawers():
            yield from catalogue.settings(drawer, session)

    def _coded(self, typed: str) -> Iterator["Item"]:
        """The puzzle that a code such as DRAW-482 deals."""
        from gui.commands.search import Item

        if read := read_code(typed):
            kind, number = read
            yield Item(
                f"challenge {kind.key}",
                kind.title(),
                tr("Challenges"),
                run=lambda: self._challenge(kind(number)),
                aside=typed.strip().upper(),
            )

    def put_something_down(self) -> bool:
        """For Esc, which should not end a lecture when it could end something smaller."""
        if self.finder and self.finder.isVisible():
            self.finder.dismiss()
        elif self.pen.in_hand:
            self.pen.put_down()
        elif self._presenting and not self._canvas.tool.only_looks:
            self._canvas.choose(POINTER)
        elif self._presenting and self._session.focus.cell:
            self._session.point_at(cell=None)
        else:
            return False
        return True

    def refresh(self) -> None:
        if theme().presenting != self._presenting:
            self._presenting = theme().presenting
            self.pen.put_down()
            (self._start_presenting if self._presenting else self._stop_presenting)()
        arrangement = self._body.window().size(), self._body.is_folded, self._views()
        self.pen.refresh(self._subject(), arrangement)
        if self.strip:
            is_at_work = self._presenting and not self._gallery
            self.strip.stay_up(is_at_work and "learner" in self._body.pointing.light)
            self.strip.refresh()
        if self.finder:
            self.finder.refresh()

    def _views(self) -> object:
        explore = self._body.explore
        return explore.filling, [key for key, card in explore.cards.items() if card.isVisible()]

    def _subject(self) -> object:
        """What any ink is about. A scene's answer is part of that scene."""
        sheet = self._body.sheet
        scene = sheet.beat.number if isinstance(sheet, LessonPlayer) else None
        puzzle = sheet.puzzle if isinstance(sheet, Challenge) else None
        return self._workspaces.current, scene, puzzle, self._presenting

    def _start_presenting(self) -> None:
        canvas = self._canvas
        canvas.resting_tool = POINTER
        if canvas.tool is PLACE or canvas.tool.has_brush:
            canvas.choose(POINTER)
        if not self.strip:
            from gui.window.strip import Strip

            content = self._body.parentWidget()
            assert content
            self.strip = Strip(content, self._session, self._actions, canvas, self.pen)
        if not self._gallery:
            self.strip.watch()

    def _stop_presenting(self) -> None:
        self._canvas.resting_tool = PLACE
        if self._canvas.tool is POINTER:
            self._canvas.choose(PLACE)
        if self.strip:
            self.strip.stop_watching()
