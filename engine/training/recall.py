"""The stretches before the last edit, made ready to replay and to draw."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np

from engine.document.document import Document
from engine.document.moment import Moment
from engine.document.settings import Settings
from engine.document.stretches import Stretch
from engine.maths.arrays import Floats
from engine.training.endings import Ending
from engine.training.problem import Problem
from engine.training.run_curve import RunCurve
from engine.training.timeline import Timeline

# A reopened run has no checkpoints. This much replay redraws the curve of a classroom-sized one.
SECONDS_TO_RECALL = 0.25
_MOST_TIMELINES = 40
_MOST_INPUTS = 6_000_000


def replay_up_to(timeline: Timeline, now: Moment) -> None:
    """Gives a reopened run its curve and its endings, as far as is quick."""
    recalled, deadline = timeline.mark, perf_counter() + SECONDS_TO_RECALL
    while recalled.step < now.step and perf_counter() < deadline:
        recalled, ending = timeline.run(recalled, now.step, deadline=deadline)
        if ending is Ending.DIVERGED:
            break


class Recall:
    """Keeps the timelines used most recently, and their checkpoints. Any thread may ask for one."""

    def __init__(self) -> None:
        self._timelines: dict[tuple[Moment, Settings], Timeline] = {}
        self._drawn: tuple[Stretch, ...] = ()
        self._trails: list[RunCurve] = []

    def keep(self, timeline: Timeline) -> None:
        key = timeline.mark, timeline.problem.settings
        self._timelines.pop(key, None)
        self._timelines[key] = timeline
        room = _MOST_INPUTS // max(1, timeline.problem.data.inputs.size)
        for oldest in list(self._timelines)[: -max(1, min(room, _MOST_TIMELINES))]:
            self._timelines.pop(oldest, None)

    def forget(self) -> None:
        self._timelines = {}

    def timeline(self, then: Document, lane: int = 0) -> Timeline:
        """One learner's timeline, given the document as it was."""
        settings, mark, _ = then.lanes[lane]
        known = self._timelines.get((mark, settings))
        timeline = known or Timeline(Problem(then.points, settings), mark)
        self.keep(timeline)
        return timeline

    def updates(self, document: Document, present: Timeline, last: int) -> Iterator[Moment]:
        """The moment after each update of the whole run, up to a step."""
        for index, stretch in enumerate(document.earlier):
            timeline = self.timeline(document.as_it_was(index))
            yield from timeline.replay(stretch.first_step, min(last, stretch.last_step), True)
        yield from present.replay(present.mark.step, last, updates_only=True)

    def trails(self, document: Document) -> list[RunCurve]:
        """Each learner's curve up to the last edit."""
        earlier, lanes = document.earlier, len(document.moments)
        if earlier is self._drawn and len(self._trails) == lanes:
            return self._trails
        known = 0
        if self._drawn and len(self._trails) == lanes and self._drawn[-1] in earlier:
            known = earlier.index(self._drawn[-1]) + 1
        deadline = perf_counter() + SECONDS_TO_RECALL
        trails = []
        for lane in range(lanes):
            before = self._trails[lane].samples if known else RunCurve().samples
            parts = [before[before[:, 0] >= document.first_step]]
            for index in range(known, len(earlier)):
                if perf_counter() < deadline or index == len(earlier) - 1:
                    timeline = self.timeline(document.as_it_was(index), lane)
                    parts.append(_samples(timeline, earlier[index].last_step, deadline))
            marks = tuple(stretch.last_step for stretch in earlier)
            trails.append(RunCurve(np.concatenate(parts), marks).thinned())
        self._drawn, self._trails = earlier, trails
        return trails


def _samples(timeline: Timeline, last_step: int, deadline: float) -> Floats:
    if timeline.furthest < last_step:
        timeline.seek(last_step, deadline)
    samples = timeline.samples()
    return np.asarray(samples[samples[:, 0] < last_step])
