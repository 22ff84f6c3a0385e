"""Writing a lesson: capturing scenes, showing them again, and the draft's file."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import InputError
from engine.lessons import lesson
from engine.lessons.draft import Draft
from engine.lessons.lesson import Scene
from engine.lessons.script import Script
from engine.lessons.setups import PARTS, Setup, setup_for
from engine.worker import Task
from gui.files.dialogs import Buttons, ask, choose_file
from gui.lessons.visit import Then, Visit

if TYPE_CHECKING:
    from gui.window import Window

KINDS_OF_FILE = f"Lessons (*{lesson.SUFFIX})"


class Author:
    def __init__(self, window: "Window", visit: Visit) -> None:
        self._window, self._visit, self.session = window, visit, window.session
        self.draft = Draft()

    def attempt(self, change: Callable[[], object]) -> None:
        try:
            change()
        except InputError as error:
            self.session.refuse(error)
        self.session.on_change()

    def capture(self) -> None:
        self.draft.insert(Scene(state=self._visit.captured()))

    def retake(self) -> None:
        old = self.draft.scene.state
        state = self._visit.captured(old.show)
        self.draft.change(state=replace(state, hide=state.hide or old.hide))
        self.session.on_remark(f"Scene {self.draft.index + 1} now starts as on screen.")

    def capture_answer(self) -> None:
        self.draft.change(then=self._visit.captured(self.draft.scene.state.show))
        self.session.on_remark(f"Scene {self.draft.index + 1} now ends as on screen.")

    def show(self, index: int) -> None:
        """Puts a scene on screen to work from, with nothing covered or left out."""
        self.draft.index = index
        state, title = replace(self.draft.scene.state, show=PARTS, hide=()), self.draft.lesson.title

        def ready(setup: Setup) -> None:
            if not self._window.classroom.sheet:
                self._visit.show(setup, title, to_edit=True)

        self.session.worker.submit(self, lambda: setup_for(state), ready)
        self.session.on_change()

    def once_safe(self, then: Then) -> None:
        """Runs `then` once the draft is saved, or the user has let it go."""

        def let_go() -> None:
            self.draft.saved = self.draft.lesson
            then()

        if self.draft.unsaved:
            answers: dict[Buttons, Then] = {
                Buttons.Save: lambda: self.save(then),
                Buttons.Discard: let_go,
            }
            ask(self._window, f"Save the lesson “{self.draft.lesson.title}”?", answers)
        else:
            then()

    def save(self, then: Then = lambda: None) -> None:
        if self.draft.path:
            self._write(self.draft.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        name = "".join(c if c.isalnum() or c in " -" else " " for c in self.draft.lesson.title)
        folder = (self.draft.path or self._window.files.suggestion("")).parent
        choose_file(
            self._window,
            "Save the lesson",
            folder / f"{' '.join(name.split())[:60] or 'Lesson'}{lesson.SUFFIX}",
            KINDS_OF_FILE,
            lambda path: self._write(path, then),
            lesson.SUFFIX,
        )

    def _write(self, path: Path, then: Then) -> None:
        draft, written = self.draft, self.draft.lesson

        def work(progress: Task) -> str:
            # Playing it through first means that a file which is saved will also open.
            fault = next(Script(written, progress).faults(), "")
            lesson.save(written, path)
            return fault

        def saved(fault: str) -> None:
            draft.saved, draft.path = written, path
            self.session.on_remark(f"Saved {path.name}. {fault}".strip())
            then()

        self.session.begin_task(f"Saving {path.name}", work, saved)
