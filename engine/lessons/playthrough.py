"""One student's way through a lesson: their answers judged, and their own solutions kept."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.document import edits
from engine.document.document import Document
from engine.errors import InputError
from engine.language import joined, tr
from engine.lessons.beats import Beat, Storyboard, same_points
from engine.lessons.claims import parse_source
from engine.lessons.facts import SHARES, Condition, Query, Sight
from engine.lessons.puzzles import Feedback
from engine.lessons.setups import Setup

# How near a typed number must be to one that is not whole. A third typed as 0.33 is near enough.
_NEAR = 0.02


def is_same_model(first: Document, second: Document) -> bool:
    """Whether they have the same points, and say the same of them."""
    return (
        (first.model, first.threshold) == (second.model, second.threshold)
        and np.allclose(first.now.weights, second.now.weights, rtol=1e-9, atol=0)
        and same_points(first.points, second.points)
    )


def _is_near(typed: float, wanted: float, is_share: bool) -> bool:
    if is_share and typed > 1:
        typed /= 100
    is_whole = math.isclose(wanted, round(wanted), abs_tol=1e-9)
    return math.isclose(typed, wanted, rel_tol=0 if is_whole else _NEAR, abs_tol=1e-9)


class Playthrough:
    def __init__(self, storyboard: Storyboard) -> None:
        self._storyboard, self._beats = storyboard, storyboard.beats
        # By the place of their task.
        self._solutions: dict[int, Sight] = {}

    def hand_over(self, heir: "Playthrough") -> None:
        heir._solutions = self._solutions

    def judge_vote(self, place: int, chosen: int) -> Feedback:
        scene = self._beats[place].scene
        if chosen == scene.right_place:
            return Feedback(tr("Right!"), True)
        reason = scene.reasons[chosen] if scene.reasons else ""
        return Feedback(joined([tr("Not quite."), reason]))

    def judge_task(self, place: int, sight: Sight) -> Feedback:
        beat = self._beats[place]
        if not self._storyboard.keeps_the_points(place, sight.frame):
            return Feedback(tr("The points must stay: undo."))
        if self._storyboard.is_solved(place, sight):
            return Feedback(tr("Done!"), True)
        if not self.is_as_scripted(place, sight):
            for slip in beat.scene.slips:
                if all(Condition.parse(condition).holds(sight) for condition in slip.when):
                    return Feedback(slip.say)
        return Feedback(tr("Your turn."))

    def judge_blanks(self, place: int, typed: Sequence[float]) -> Feedback:
        scene = self._beats[place].scene
        shares = [parse_source(blank.fact)[1].name in SHARES for blank in scene.blanks]
        answers = self._storyboard.answers(place)
        right = [
            len(found) == 1 and _is_near(value, found[0], is_share)
            for value, found, is_share in zip(typed, answers, shares, strict=True)
        ]
        if all(right):
            return Feedback(tr("Right!"), True)
        for slip in scene.slips:
            if all(map(_is_near, typed, slip.typed, shares)):
                return Feedback(slip.say)
        if any(right):
            wrong = scene.blanks[right.index(False)]
            return Feedback(tr("Partly right. Look again at “{name}”.", name=wrong.name))
        return Feedback(tr("Not quite. Try again."))

    def is_as_scripted(self, place: int, sight: Sight) -> bool:
        script = self._beats[place].setup.sight
        ours, theirs = script.frame.document, sight.frame.document
        is_same_run = (ours.settings, ours.now.step) == (theirs.settings, theirs.now.step)
        is_same_spot = sight.probe == script.probe and sight.reading in (None, script.reading)
        return is_same_run and is_same_spot and is_same_model(ours, theirs)

    def keep(self, place: int, solution: Sight | None) -> None:
        """With None, or with the script's own solution, the script goes on as it is."""
        self._solutions.pop(place, None)
        if solution:
            script = self._beats[place + 1].setup.sight
            ours, theirs = script.frame.document, solution.frame.document
            is_same = is_same_model(ours, theirs) and ours.settings == theirs.settings
            if not is_same or (solution.probe, solution.reading) != (script.probe, script.reading):
                self._solutions[place] = solution

    def _last_kept(self, task: int) -> int:
        """A solution stays until the script changes the model, or asks about its own."""
        solved, place = self._beats[task + 1].setup, task + 1

        def carries_on(beat: Beat) -> bool:
            same_settings = beat.setup.document.settings == solved.document.settings
            same_model = is_same_model(beat.setup.document, solved.document)
            return same_settings and same_model and not beat.scene.has_reveal

        while place + 1 < len(self._beats) and carries_on(self._beats[place + 1]):
            place += 1
        return place

    def is_own(self, place: int) -> bool:
        return any(task <= place <= self._last_kept(task) for task in self._solutions)

    def values(self, place: int, offset: int, query: Query) -> list[float]:
        """The script's, unless they are of another beat, which held the student's own solution."""
        scripted, other = self._storyboard.values(place, offset, query), place + offset
        if offset < 0 and self.is_own(other) and not self._beats[other].goal:
            own = query.values(self.setup_at(other).sight)
            return own if len(own) == len(scripted) else scripted
        return scripted

    def setup_at(self, place: int) -> Setup:
        """The script's, but for the student's own solution."""
        setup = self._beats[place].setup
        for task, own in sorted(self._solutions.items(), reverse=True):
            if task <= place <= task + 1:
                focus = replace(setup.focus, probe=own.probe)
                view_state = replace(setup.view_state, reading=own.reading)
                setup = replace(setup, focus=focus, view_state=view_state)
            if task <= place <= self._last_kept(task):
                return replace(setup, frame=own.frame, start=own.frame.document, run="")
        return setup

    def dressed(self, place: int, document: Document) -> Document:
        """A scene's document as it is to be shown, whoever's solution it holds."""
        beat = self._beats[place]
        script = beat.setup.document
        if self.is_own(place):
            document = replace(document, viewport=script.viewport, pins=script.pins)
        else:
            for task, own in self._solutions.items():
                if beat.number == self._beats[self._last_kept(task)].number + 1:
                    document = self._with_own_line(document, task, own.frame.document)
        is_task = bool(beat.goal) and not self._storyboard.is_about_points(place)
        if is_task or (beat.scene.blanks and not beat.revealed):
            document = edits.with_viewport(document, locked=True)
        return document

    def _with_own_line(self, document: Document, task: int, own: Document) -> Document:
        """Where the script needs its own numbers again, the student's line stays beside them."""
        is_different = not is_same_model(own, self._beats[task + 1].setup.document)
        if not (is_different and len(own.points) and same_points(own.points, document.points)):
            return document
        try:
            pinned = edits.with_pin(replace(own, pins=document.pins), tr("Yours"))
        except InputError:
            return document
        return replace(document, pins=pinned.pins)
