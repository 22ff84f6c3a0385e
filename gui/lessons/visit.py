"""Lends the window to a scene or a puzzle. The user's own work waits, and comes back whole."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.focus import Focus
from engine.history import Entry, History
from engine.lessons.lesson import Dials, State
from engine.lessons.setups import PARTS, Setup, exact_state
from engine.opening import Opened
from engine.runner import FitBest
from gui.canvas.tools import PLACE, TOOLS
from gui.explore import VIEWS
from gui.lessons.dials import set_dials, with_dials_of

if TYPE_CHECKING:
    from gui.window import Window

Then = Callable[[], object]
_TOOLS = {tool.title.lower(): tool for tool in (PLACE, *TOOLS)}


@dataclass(frozen=True)
class _Shown:
    """The scene that was last put on screen."""

    history: History | None = None
    version: object = None
    parts: tuple[str, ...] = PARTS
    # A teacher is working on it, so changes to it are work too.
    being_edited: bool = False


class Visit:
    def __init__(self, window: "Window") -> None:
        self._window, self.session = window, window.session
        # For each piece of work that is waiting, what brings it back.
        self._aside: list[Then] = []
        self._keeps_next = False
        self._shown = _Shown()
        self.shows_everything = False
        self._open_views: Then | None = None

    @property
    def active(self) -> bool:
        return bool(self._aside)

    @property
    def improvised(self) -> bool:
        """Whether the scene has been edited, or replaced by another document."""
        return self.session.version is not self._shown.version

    @property
    def _is_scene(self) -> bool:
        """False once the user has opened or begun another document, or saved this one."""
        return self.session.history is self._shown.history and self._window.files.path is None

    @property
    def _is_users_own(self) -> bool:
        return not self._is_scene or (self._shown.being_edited and self.improvised)

    @property
    def parts(self) -> tuple[str, ...]:
        ours = self.session.history is self._shown.history
        return self._shown.parts if ours and not self.shows_everything else PARTS

    def bookmark(self) -> int:
        """Has the next scene put aside whatever is on screen. `end` can return to just there."""
        self._keeps_next = True
        return len(self._aside)

    def show(self, setup: Setup, title: str, playing: bool = False, to_edit: bool = False) -> None:
        """A setup whose run is "play" is shown at its end, unless it is to be seen `playing`."""
        self._window.files.once_written(lambda: self._show(setup, title, playing, to_edit))

    def _show(self, setup: Setup, title: str, playing: bool, to_edit: bool) -> None:
        window, session = self._window, self.session
        history = None
        if to_edit and self._is_scene:
            history = session.history
            history.record(Entry("Show a scene", session.document, session.version, True))
        elif self._keeps_next or not self.active or (self._is_users_own and window.files.unsaved):
            self._put_aside()
        window.canvas.end_gesture()
        window.notice.dismiss()
        playing &= setup.run == "play"
        document = setup.start if playing or setup.run == "best" else setup.document
        if document.now.step > session.frame.furthest + 1 or setup.frame.ending:
            # Points of its own make the engine replay the run, and so recall its curve and ending.
            points = replace(document.points, X=document.points.X.copy())
            document = replace(document, points=points)
        window.files.adopt(Opened(document), title, ready_made=True)
        session.history = history or session.history
        self._shown = _Shown(session.history, session.version, setup.show, to_edit)
        self._arrange(setup.views, setup.dials, setup.focus, setup.tool)
        session.hide(setup.hide)
        session.pace.speed = setup.speed
        if playing:
            session.play()
        elif setup.run == "best":
            session.pursue(FitBest())

    def _arrange(self, views: tuple[str, ...], dials: Dials, focus: Focus, tool: str) -> None:
        self._window.canvas.choose(_TOOLS[tool])
        self.session.point_at(**vars(focus))
        self._open_views = lambda: self._reopen(views, dials)

    def refresh(self) -> None:
        """Views wait for the new document's frame, since they set themselves up from it."""
        frame, document = self.session.frame, self.session.document
        arrived = frame.now is document.now and frame.document.settings is document.settings
        if arrived and (open_views := self._open_views):
            self._open_views = None
            open_views()

    def _reopen(self, views: tuple[str, ...], dials: Dials) -> None:
        """Views are opened afresh, so that nothing lingers from the scene before."""
        focus = self.session.focus
        explore, known = self._window.explore, [view.key for view in VIEWS]
        for key in list(explore.cards):
            explore.shut(key)
        self.session.point_at(**vars(focus))
        # Where there is room for only one, the last opened stays.
        for key in reversed(views):
            if key in known:
                explore.open(key)
                set_dials(explore.cards[key].view, dials)
            else:
                self.session.on_remark(f"This Boundary Lab has no view called “{key[:40]}”.")

    def _put_aside(self) -> None:
        session = self.session
        focus, hidden, speed = session.focus, session.hidden, session.pace.speed
        views, dials, tool = self._views(), self._dials(), self._window.canvas.tool.title.lower()
        shown, self._keeps_next = self._shown, False
        bring_back_document = self._window.files.put_aside()

        def bring_back() -> None:
            bring_back_document()
            self._shown = shown
            self._arrange(views, dials, focus, tool)
            session.hide(hidden)
            session.pace.speed = speed

        self._aside.append(bring_back)

    def end(self, then: Then, bookmark: int = 0) -> None:
        """Brings the work back. It asks only about other work, begun since and still unsaved."""
        files = self._window.files

        def bring_back() -> None:
            self._aside.pop()()
            self.end(then, bookmark)

        if len(self._aside) <= bookmark:
            self.shows_everything = False
            then()
        else:
            (files.once_safe if self._is_users_own else files.once_written)(bring_back)

    def _views(self) -> tuple[str, ...]:
        return tuple(reversed(self._window.explore.cards))

    def _dials(self) -> Dials:
        dials = Dials()
        for card in self._window.explore.cards.values():
            dials = with_dials_of(card.view, dials)
        return dials

    def captured(self, show: tuple[str, ...] | None = None) -> State:
        """The window as it is now."""
        session = self.session
        session.pause()
        if self._shown.being_edited:
            self._shown = replace(self._shown, version=session.version)
        return exact_state(
            session.document,
            session.focus,
            views=self._views(),
            dials=self._dials(),
            show=self.parts if show is None else show,
            hide=tuple(sorted(session.hidden)),
            tool=self._window.canvas.tool.title.lower(),
        )
