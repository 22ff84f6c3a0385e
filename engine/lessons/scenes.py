"""The kinds of scene, and changing a scene without forgetting what was typed for it."""

import re
from dataclasses import replace
from typing import Any, TypeVar

from engine.document.document import Document
from engine.errors import InputError
from engine.files import documents
from engine.language import Phrase, tr
from engine.lessons.facts import Condition
from engine.lessons.lesson import Blank, KnownSlip, Scene, State
from engine.lessons.state_names import COVERS, MARKS, SWITCHES

Item = TypeVar("Item")

# What one more press of Next does in a scene.
KINDS = {
    "plain": Phrase("Nothing"),
    "reveal": Phrase("A reveal"),
    "vote": Phrase("A vote"),
    "task": Phrase("A task"),
    "blanks": Phrase("Blanks"),
    "play": Phrase("Playing"),
}


def kind_of(scene: Scene) -> str:
    for kind in ("vote", "task", "blanks"):
        if getattr(scene, kind):
            return kind
    if not scene.has_reveal:
        return "plain"
    return "play" if scene.then and scene.then.run == "play" else "reveal"


def captured_answer(scene: Scene) -> State | None:
    then = scene.then
    return then if then and then.document is not None and then.run != "play" else None


def remembered(scene: Scene, spare: Scene) -> Scene:
    """The scene, with whatever its own kind has no place for taken from the spare."""
    voted, tasked = (scene if scene.vote else spare), (scene if scene.task else spare)
    typed = scene if scene.blanks else spare
    return replace(
        scene,
        vote=voted.vote,
        right=voted.right,
        reasons=voted.reasons,
        task=tasked.task,
        blanks=typed.blanks,
        slips=_slips_of(tasked, "when") + _slips_of(typed, "typed"),
        hint=scene.hint if scene.asks else spare.hint,
        then=captured_answer(scene) or captured_answer(spare),
        answer=scene.answer if scene.has_reveal else spare.answer,
    )


def _slips_of(scene: Scene, entry: str) -> tuple[KnownSlip, ...]:
    return tuple(slip for slip in scene.slips if getattr(slip, entry))


def as_kind(everything: Scene, kind: str) -> Scene:
    """Keeps what this kind has a place for, and fills any gap with something that works."""
    hide = COVERS if kind in ("reveal", "vote") else ()
    scene = Scene(say=everything.say, state=replace(everything.state, hide=hide))
    if kind == "plain":
        return scene
    scene = replace(scene, answer=everything.answer)
    then = captured_answer(everything)
    if kind in ("play", "reveal"):
        return replace(scene, then=State(run="play") if kind == "play" else then or State())
    scene = replace(scene, hint=everything.hint, then=then)
    if kind == "vote":
        vote = everything.vote or (tr("Yes"), tr("No"))
        return replace(scene, vote=vote, right=everything.right, reasons=everything.reasons)
    if kind == "blanks":
        blanks = everything.blanks or (Blank(_document(scene.state).symbols["b"], "next b"),)
        return replace(scene, blanks=blanks, slips=_slips_of(everything, "typed"))
    return replace(
        scene,
        task=everything.task or ("accuracy = 100%",),
        slips=_slips_of(everything, "when"),
        then=then or trained(scene.state),
    )


def _document(state: State) -> Document:
    name = tr("This scene")
    with documents.naming_damage(name):
        return documents.decode(state.document, name)


def trained(state: State) -> State:
    """A task's solution, until the teacher captures another."""
    document = _document(state)
    has_best_fit = document.settings.has_best_fit(document.points)
    return State(run="best" if has_best_fit else "end")


def marks_of(state: State) -> tuple[str, ...]:
    """Those on the canvas of a captured scene."""
    if state.marks is not None:
        return state.marks
    view = _document(state).viewport
    return tuple(mark for mark in MARKS if mark not in SWITCHES or getattr(view, SWITCHES[mark]))


def retaken(old: State, new: State) -> State:
    """What was chosen for a state outlasts a new capture of it, as far as its points do."""
    count = len(_document(new).points)
    points = tuple(number for number in old.light_points if number <= count)
    return replace(new, marks=old.marks, light=old.light, light_points=points)


def with_choices(scene: Scene, choices: tuple[str, ...]) -> Scene:
    """A choice keeps its reason, and its being right, if it is moved or reworded in its place."""
    was = {choice: choice for choice in choices}
    if len(choices) == len(scene.vote):
        pairs = zip(choices, scene.vote, strict=True)
        was |= {new: old for new, old in pairs if new not in scene.vote and old not in choices}
    right = next((new for new, old in was.items() if old == scene.right), "")
    given = dict(zip(scene.vote, scene.reasons, strict=False))
    reasons = tuple(given.get(was[choice], "") for choice in choices)
    return replace(scene, vote=choices, right=right, reasons=reasons if any(reasons) else ())


def with_reason(scene: Scene, place: int, reason: str) -> Scene:
    reasons = spliced(scene.reasons or ("",) * len(scene.vote), place, reason)
    return replace(scene, reasons=reasons if any(reasons) else ())


def with_right(scene: Scene, right: str) -> Scene:
    scene = replace(scene, right=right)
    return scene if scene.right_place is None else with_reason(scene, scene.right_place, "")


def with_blank(scene: Scene, blank: Blank) -> Scene:
    slips = tuple(replace(slip, typed=(*slip.typed, 0.0)) for slip in scene.slips)
    return replace(scene, blanks=(*scene.blanks, blank), slips=slips)


def without_blank(scene: Scene, place: int) -> Scene:
    slips = tuple(replace(slip, typed=spliced(slip.typed, place)) for slip in scene.slips)
    return replace(scene, blanks=spliced(scene.blanks, place), slips=slips)


def with_slip(scene: Scene, place: int, **changes: Any) -> Scene:
    slip = replace(scene.slips[place], **changes)
    return replace(scene, slips=spliced(scene.slips, place, slip))


def spliced(items: tuple[Item, ...], place: int, *new: Item) -> tuple[Item, ...]:
    """With these, or with nothing, in place of one item."""
    return (*items[:place], *new, *items[place + 1 :])


def between_semicolons(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (part.strip() for part in re.split("[;；](?![^()]*\\))", text)))) or (
        "",
    )


def with_condition(text: str, added: str) -> str:
    """It takes the place of any condition on the same number, however that was typed."""
    query = Condition.parse(added).query

    def stays(condition: str) -> bool:
        try:
            return Condition.parse(condition).query != query
        except InputError:
            return bool(condition)

    return "; ".join([*filter(stays, between_semicolons(text)), added])


def conditions_in(text: str) -> tuple[str, ...]:
    conditions = between_semicolons(text)
    for condition in conditions:
        Condition.parse(condition)
    return conditions
