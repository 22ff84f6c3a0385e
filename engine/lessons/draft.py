"""A lesson being written: scenes that each stand alone, so that they can be put in any order."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.files import documents, recovery
from engine.files.records import plain
from engine.files.work import Home, Snapshot, Work
from engine.language import joined, tr
from engine.lessons import lesson
from engine.lessons.beats import Storyboard, check_scene
from engine.lessons.lesson import MOST_SCENES, Lesson, Scene, State
from engine.lessons.scenes import (
    as_kind,
    between_semicolons,
    captured_answer,
    conditions_in,
    kind_of,
    remembered,
    retaken,
    trained,
    with_choices,
)
from engine.lessons.state_names import COVERS
from engine.progress import Progress, unwatched
from engine.session.undo import Undoable, UndoStacks


@dataclass(frozen=True)
class _Page:
    scene: Scene
    # What was written for the scene while it was of another kind.
    spare: Scene = field(default_factory=Scene)


@dataclass(frozen=True, eq=False)
class _Manuscript:
    title: str
    pages: tuple[_Page, ...]
    summary: tuple[str, ...]

    @cached_property
    def lesson(self) -> Lesson:
        scenes = tuple(page.scene for page in self.pages)
        return Lesson(title=self.title, scenes=scenes, summary=self.summary)


@dataclass(frozen=True)
class _Entry(Undoable):
    manuscript: _Manuscript
    # The scene that was being edited.
    index: int


def _states(written: Lesson) -> list[State]:
    states = ((scene.state, captured_answer(scene)) for scene in written.scenes)
    return [state for pair in states for state in pair if state]


def standing_alone(written: Lesson, report: Progress = unwatched) -> Lesson:
    """A lesson written in the app already does, so it can be mended even if it will not play."""

    def is_exact(state: State) -> bool:
        return isinstance(state.document, dict) and None not in (state.views, state.show)

    if written.version == lesson.VERSION and all(map(is_exact, _states(written))):
        return written
    scenes = tuple(Storyboard(written, report).standalone_scenes())
    exact = Lesson(title=written.title, scenes=scenes, summary=written.summary)
    # One that could not be saved is refused before any work is put into it.
    lesson.encode(exact)
    return exact


def load_copy(path: Path) -> Lesson:
    name = recovery.name_of(path)
    with documents.naming_damage(name):
        return standing_alone(lesson.decode(recovery.read_json(path), name))


def _first_fault(written: Lesson, report: Progress) -> str:
    try:
        return next(Storyboard(written, report).faults(), "")
    except InputError as error:
        return str(error)


class Draft(Work):
    suffix = lesson.SUFFIX

    def __init__(self, written: Lesson | None = None, home: Home | None = None) -> None:
        written = written or Lesson(title=tr("My lesson"), scenes=())
        self._manuscript = _Manuscript(
            written.title, tuple(map(_Page, written.scenes)), written.summary
        )
        self._saved: _Manuscript | None = self._manuscript
        self.home = home
        self.history: UndoStacks[_Entry] = UndoStacks()
        # Which scene is being edited.
        self.index = 0

    @property
    def lesson(self) -> Lesson:
        return self._manuscript.lesson

    @property
    def scene(self) -> Scene:
        return self.lesson.scenes[self.index]

    @property
    def name(self) -> str:
        return self._manuscript.title

    @property
    def unsaved(self) -> bool:
        return self._manuscript is not self._saved and bool(self._manuscript.pages)

    def mark_unsaved(self) -> None:
        self._saved = None

    @property
    def edition(self) -> object:
        return self.origin, self._manuscript

    @property
    def point_count(self) -> int:
        rows = (state.document.get("points") for state in _states(self.lesson))
        return sum(len(points) for points in rows if isinstance(points, list))

    def snapshot(self) -> Snapshot:
        manuscript, written, origin = self._manuscript, self.lesson, self.origin

        def write(path: Path, report: Progress) -> str:
            # A fault in one scene is for the teacher to mend later, and stops nothing being saved.
            fault = _first_fault(written, report)
            lesson.save(written, path)
            return joined([tr("Saved {name}.", name=path.name), fault])

        def write_copy(path: Path) -> None:
            recovery.write_json(path, origin, lesson.encode(written))

        def mark_saved(home: Home) -> None:
            self._saved, self.home = manuscript, home

        return Snapshot(write, write_copy, mark_saved)

    def _become(self, label: str, manuscript: _Manuscript, gesture: object = None) -> None:
        self.history.record(_Entry(label, self._manuscript, self.index), gesture)
        self._manuscript = manuscript

    def travel(self, back: bool) -> None:
        """Undoes or redoes one edit, and turns back to the scene that was being edited then."""
        if entry := self.history.nearest(back):
            self.history.swap(back, _Entry(entry.label, self._manuscript, self.index))
            self._manuscript = entry.manuscript
            self._turn_to(entry.index)

    def _turn_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self._manuscript.pages) - 1))

    def _spliced(self, start: int, stop: int, *pages: _Page) -> _Manuscript:
        old = self._manuscript.pages
        return replace(self._manuscript, pages=(*old[:start], *pages, *old[stop:]))

    def _with_scene(self, scene: Scene) -> _Manuscript:
        page = replace(self._manuscript.pages[self.index], scene=scene)
        return self._spliced(self.index, self.index + 1, page)

    def _capture(self, label: str, manuscript: _Manuscript) -> None:
        # Whatever would be too much for one file is refused now, rather than at Save.
        lesson.encode(manuscript.lesson)
        self._become(label, manuscript)

    def rename(self, title: str) -> None:
        if title.strip() not in ("", self.name):
            self._become(tr("Rename the lesson"), replace(self._manuscript, title=title.strip()))

    def insert(self, scene: Scene) -> None:
        """After the scene being edited."""
        count = len(self._manuscript.pages)
        if count >= MOST_SCENES:
            raise InputError(tr("A lesson holds at most {limit} scenes.", limit=MOST_SCENES))
        place = min(self.index + 1, count)
        self._capture(tr("Capture a scene"), self._spliced(place, place, _Page(scene)))
        self.index = place

    def retake(self, state: State) -> None:
        old = self.scene
        state = retaken(old.state, state)
        scene = replace(old, state=replace(state, hide=state.hide or old.state.hide))
        if scene.task and scene.then and not captured_answer(scene):
            scene = replace(scene, then=replace(scene.then, run=trained(state).run))
        self._capture(tr("Retake"), self._with_scene(scene))

    def set_answer(self, then: State) -> None:
        then = replace(retaken(self.state(True), then), marks=self.scene.state.marks)
        self._capture(tr("Capture the answer"), self._with_scene(replace(self.scene, then=then)))

    def delete(self) -> None:
        self._become(tr("Delete the scene"), self._spliced(self.index, self.index + 1))
        self._turn_to(self.index)

    def move(self, by: int) -> None:
        pages, place = list(self._manuscript.pages), self.index + by
        if 0 <= place < len(pages):
            pages.insert(place, pages.pop(self.index))
            self._become(tr("Move the scene"), replace(self._manuscript, pages=tuple(pages)))
            self.index = place

    def rewrite(self, scene: Scene, gesture: object = None) -> None:
        pairs = zip(vars(scene).values(), vars(self.scene).values(), strict=True)
        if any(new is not old and plain(new) != plain(old) for new, old in pairs):
            self._become(tr("Edit the scene"), self._with_scene(scene), gesture)

    def change(self, gesture: object = None, **changes: Any) -> None:
        self.rewrite(replace(self.scene, **changes), gesture)

    def set_kind(self, kind: str) -> None:
        if kind != kind_of(self.scene):
            everything = remembered(self.scene, self._manuscript.pages[self.index].spare)
            page = _Page(as_kind(everything, kind), everything)
            self._become(
                tr("Change what Next brings"), self._spliced(self.index, self.index + 1, page)
            )

    def cover(self, covered: bool) -> None:
        self.change(state=replace(self.scene.state, hide=COVERS if covered else ()))

    def set_choices(self, text: str) -> None:
        choices = between_semicolons(text)
        check_scene(Scene(vote=choices))
        self.rewrite(with_choices(self.scene, choices))

    def set_goal(self, text: str) -> None:
        self.change(task=conditions_in(text))

    def show(self, **shown: tuple[str, ...]) -> None:
        """Sets the parts of the window, or the marks, both before and after Next."""
        changes: dict[str, Any] = shown
        state, then = self.scene.state, self.scene.then
        self.change(state=replace(state, **changes), then=then and replace(then, **changes))

    def state(self, revealed: bool) -> State:
        return (self.scene.then or State()) if revealed else self.scene.state

    def light(self, revealed: bool, **lit: Any) -> None:
        state = replace(self.state(revealed), **lit)
        self.rewrite(
            replace(self.scene, then=state) if revealed else replace(self.scene, state=state)
        )

    def set_summary(self, lines: tuple[str, ...], gesture: object = None) -> None:
        if lines != self._manuscript.summary:
            self._become(tr("Edit the summary"), replace(self._manuscript, summary=lines), gesture)
