"""A lesson being written: scenes that each stand alone, so that they can be put in any order."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.errors import InputError
from engine.lessons.facts import Condition
from engine.lessons.lesson import MOST_SCENES, Lesson, Scene, State
from engine.lessons.script import Script, check_scene
from engine.lessons.setups import COVERS
from engine.maths.losses import PERCEPTRON

# What one more press of Next does in a scene.
KINDS = {
    "plain": "Nothing",
    "reveal": "A reveal",
    "vote": "A vote",
    "task": "A task",
    "play": "Playing",
}


def kind_of(scene: Scene) -> str:
    if scene.vote or scene.task:
        return "vote" if scene.vote else "task"
    if not scene.has_reveal:
        return "plain"
    return "play" if scene.then and scene.then.run == "play" else "reveal"


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for part in text.split(";"))))


class Draft:
    def __init__(self, script: Script | None = None, path: Path | None = None) -> None:
        self.lesson = Lesson(title="My lesson", scenes=())
        if script:
            self.lesson = replace(script.lesson, scenes=tuple(script.standalone_scenes()))
        self.saved, self.path = self.lesson, path
        # Which scene is being edited, and the last one deleted, with where it stood.
        self.index = 0
        self.deleted: tuple[int, Scene] | None = None

    @property
    def unsaved(self) -> bool:
        return self.lesson is not self.saved and bool(self.lesson.scenes)

    @property
    def scene(self) -> Scene:
        return self.lesson.scenes[self.index]

    def _splice(self, start: int, stop: int, *scenes: Scene) -> None:
        old = self.lesson.scenes
        self.lesson = replace(self.lesson, scenes=(*old[:start], *scenes, *old[stop:]))

    def rename(self, title: str) -> None:
        self.lesson = replace(self.lesson, title=title.strip() or self.lesson.title)

    def insert(self, scene: Scene, index: int | None = None) -> None:
        """After the scene being edited, unless a place is given."""
        count = len(self.lesson.scenes)
        if count >= MOST_SCENES:
            raise InputError(f"A lesson holds at most {MOST_SCENES} scenes.")
        self.index = min(self.index + 1 if index is None else index, count)
        self._splice(self.index, self.index, scene)

    def delete(self) -> None:
        self.deleted = self.index, self.scene
        self._splice(self.index, self.index + 1)
        self.index = max(0, min(self.index, len(self.lesson.scenes) - 1))

    def undelete(self) -> None:
        if self.deleted:
            index, scene = self.deleted
            self.insert(scene, index)
            self.deleted = None

    def move(self, by: int) -> None:
        if 0 <= self.index + by < len(self.lesson.scenes):
            scene, index = self.scene, self.index
            self._splice(index, index + 1)
            self.insert(scene, index + by)

    def change(self, **changes: Any) -> None:
        self._splice(self.index, self.index + 1, replace(self.scene, **changes))

    def set_kind(self, kind: str) -> None:
        """Starts each kind off with something that works, for the teacher to alter."""
        scene = self.scene
        if kind == kind_of(scene):
            return
        settings = scene.state.document["settings"]
        has_best_fit = not settings["hidden"] and settings["learner"] != PERCEPTRON.key
        self.change(
            vote=("Yes", "No") if kind == "vote" else (),
            right="",
            task=("accuracy = 100%",) if kind == "task" else (),
            hint="",
            then={
                "reveal": State(),
                "task": State(run="best" if has_best_fit else "end"),
                "play": State(run="play"),
            }.get(kind),
            answer="" if kind == "plain" else scene.answer,
        )
        self.cover(kind in ("reveal", "vote"))

    def cover(self, covered: bool) -> None:
        self.change(state=replace(self.scene.state, hide=COVERS if covered else ()))

    def set_choices(self, text: str) -> None:
        choices = _listed(text) or ("",)
        right = self.scene.right if self.scene.right in choices else ""
        check_scene(Scene(vote=choices))
        self.change(vote=choices, right=right)

    def set_goal(self, text: str) -> None:
        goal = _listed(text) or ("",)
        for condition in goal:
            Condition.parse(condition)
        self.change(task=goal)

    def show_parts(self, parts: tuple[str, ...]) -> None:
        state, then = self.scene.state, self.scene.then
        self.change(state=replace(state, show=parts), then=then and replace(then, show=parts))
