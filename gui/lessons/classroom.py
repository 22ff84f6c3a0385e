"""Starts and ends lessons, challenges and the writing of a lesson."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from engine.lessons import lesson
from engine.lessons.challenges import puzzle_for
from engine.lessons.draft import Draft
from engine.lessons.puzzles import Puzzle
from engine.lessons.script import Script
from engine.lessons.setups import PANEL_PARTS
from gui.files.dialogs import choose_file
from gui.later import later
from gui.lessons.author import KINDS_OF_FILE, Author
from gui.lessons.challenge import Challenge
from gui.lessons.editor import Editor
from gui.lessons.player import Player
from gui.lessons.sheet import Sheet
from gui.lessons.visit import Then, Visit
from gui.widgets.layout import focus_canvas

if TYPE_CHECKING:
    from gui.window import Window

# The sheet spans the window, unless the panel has more sections and needs the whole height.
_MOST_SECTIONS_OVER_SHEET = 3


class Classroom:
    def __init__(self, window: "Window") -> None:
        self._window, self._session = window, window.session
        self.sheet: Sheet | None = None
        self.visit = Visit(window)
        self.author = Author(window, self.visit)
        # Where the lesson on show came from, if it can be saved back there.
        self._source: Path | None = None
        # While a draft is being tried, the visit's bookmark from just before.
        self._trying: int | None = None
        window.files.openers[lesson.SUFFIX] = self.open

    def _set_sheet(self, sheet: Sheet | None) -> None:
        if self.sheet:
            self.sheet.hide()
            self.sheet.deleteLater()
        self.sheet, self._window.stage.welcomes = sheet, not sheet
        self._session.on_change()

    def refresh(self) -> None:
        window = self._window
        parts = window.panel.parts = self.visit.parts
        sections = sum(part in PANEL_PARTS for part in parts)
        window.panel.setVisible(bool(sections))
        self.visit.refresh()
        home = window.body if sections <= _MOST_SECTIONS_OVER_SHEET else window.stage
        # A projector has no room for a view, the caption and the sheet in one narrow column.
        crowded = home is window.stage and window.looks.presenting and window.explore.cards
        window.stage.transport.setVisible("training" in parts and not (self.sheet and crowded))
        if sheet := self.sheet:
            if sheet.parentWidget() is not home:
                home.add(sheet)
                sheet.show()
            sheet.refresh()

    def _begin(self, sheet: Sheet, trying: bool = False) -> None:
        self._trying = self.visit.bookmark() if trying else None
        self._window.stage.close_drawers()
        self._set_sheet(sheet)
        focus_canvas(self._window)
        sheet.start_again()

    def _read(self, path: Path, then: Callable[[Script], object]) -> None:
        def arrived(script: Script) -> None:
            self._source = None if path in lesson.built_in().values() else path
            then(script)

        self._session.begin_task(
            f"Opening {path.name}", lambda progress: Script(lesson.load(path), progress), arrived
        )

    def _choose(self, title: str, then: Callable[[Path], object]) -> None:
        folder = self._window.files.suggestion("").parent
        choose_file(self._window, title, folder, KINDS_OF_FILE, then)

    def choose_and_open(self) -> None:
        self._choose("Open a lesson", self._window.files.open)

    def open(self, path: Path) -> None:
        self._read(path, self._play)

    def _play(self, script: Script, scene: int = 0, trying: bool = False) -> None:
        player = Player(script, self.visit, self._window.commands, self._finish)
        player.position = [beat.number for beat in script.beats].index(scene + 1)
        self._begin(player, trying)

    def _finish(self) -> None:
        titles = list(lesson.built_in())
        ended = self.sheet.script.lesson.title if isinstance(self.sheet, Player) else ""
        following = titles[titles.index(ended) + 1 :] if ended in titles else []
        onward = f" Next in the Lessons menu: “{following[0]}”." if following else ""
        self.leave(lambda: self._session.on_remark(f"That is the end of the lesson.{onward}"))

    def challenge(self, puzzle: Puzzle) -> None:
        self._begin(Challenge(puzzle, self.visit, self._window.commands))

    def deal(self, kind: type[Puzzle]) -> None:
        self.challenge(kind(random.randrange(100, 1000)))

    def ask_for_code(self) -> None:
        self._window.notice.ask("Challenge code?", "", lambda t: self.challenge(puzzle_for(t)))

    def leave(self, then: Then = lambda: None) -> None:
        def left() -> None:
            focus_canvas(self._window)
            self._set_sheet(None)
            bookmark, self._trying = self._trying, None
            if bookmark is not None:
                self.open_editor()
            then()

        self.visit.end(left, self._trying or 0)

    def open_editor(self) -> Editor:
        stage = self._window.stage
        if Editor.key not in stage.drawers:
            stage.add_drawer(Editor(self.author, self._window.commands))
        editor = stage.open_drawer(Editor.key)
        assert isinstance(editor, Editor)
        editor.controls["Scenes" if self.author.draft.lesson.scenes else "Title"].setFocus()
        return editor

    def capture(self) -> None:
        def capture_and_caption() -> None:
            self.author.capture()
            self.open_editor().controls["What this scene says"].setFocus()

        # Whatever is half typed belongs to the scene before.
        focus_canvas(self._window)
        self.author.attempt(capture_and_caption)

    def choose_and_edit(self) -> None:
        self._choose("Edit a lesson", lambda path: self._read(path, self._edit))

    def edit_this(self) -> None:
        if isinstance(sheet := self.sheet, Player):
            scene = sheet.beat.number - 1
            if self._trying is not None:
                self.leave(lambda: self._resume_writing(scene))
            else:
                self._edit(sheet.script, scene)

    def _edit(self, script: Script, scene: int = 0) -> None:
        def adopt() -> None:
            self.author.draft = Draft(script, self._source)
            self._resume_writing(scene)

        self.author.once_safe(lambda: self.author.attempt(adopt))

    def _resume_writing(self, scene: int) -> None:
        self._trying = None
        self._set_sheet(None)
        self.author.show(min(scene, len(self.author.draft.lesson.scenes) - 1))
        self.open_editor()

    def try_draft(self) -> None:
        written, scene = self.author.draft.lesson, self.author.draft.index
        self._session.begin_task(
            "Preparing the lesson",
            lambda progress: Script(written, progress),
            lambda script: self._play(script, scene, trying=True),
        )

    def close_draft(self) -> None:
        def close() -> None:
            self.author.draft, self._trying = Draft(), None
            self._window.stage.close_drawers()
            self.leave()

        self.author.once_safe(close)

    def ready_to_close(self, close: Then) -> bool:
        """First the draft is made safe, and any work that was put aside is brought back."""

        def again() -> None:
            later(self._window, close)

        if self.author.draft.unsaved:
            self.author.once_safe(again)
        elif self.visit.active:
            self.leave(again)
        else:
            return True
        return False
