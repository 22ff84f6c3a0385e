"""A rule's run, taken only as far as it is asked for."""

from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from engine.checking.printed import MOST_NUMBERS, MOST_STEPS
from engine.checking.rule import Rule
from engine.checking.stepping import can_slip, steps_of, trainer_for
from engine.document.points import PointSet
from engine.maths.arrays import Floats, Indices
from engine.progress import stop_if_unwanted
from engine.training.dataset import Dataset
from engine.training.problem import Problem

# Work is counted, and not timed, so that a finding never depends on the computer. A unit is about
# what one step on one point takes.
_INPUTS_PER_UNIT, _TRAINER_UNITS, _SETTING_UP = 1000, 15, 60
_UNITS_AT_A_TIME = 20_000
# Copies of the points that slips have asked for: standardised, say, or without the first.
_OTHERS_KEPT = 4


class OutOfWork(Exception):
    """Replaying any further would take too long."""


@dataclass
class Bench:
    """The points that every replay shares, and the work that is left to spend on them."""

    points: PointSet
    work: float
    data: Dataset
    # More work, which is kept for replays that are seen to follow the student's rows.
    reserve: float = 0.0
    _others: list[tuple[int | None, PointSet, Dataset]] = field(default_factory=list)

    def spend(self, work: float) -> None:
        stop_if_unwanted()
        if work > self.work:
            raise OutOfWork
        self.work -= work

    def earn(self, work: float) -> None:
        earned = min(work, self.reserve)
        self.work, self.reserve = self.work + earned, self.reserve - earned

    def problem(self, rule: Rule) -> Problem:
        for skipped, points, data in [(None, self.points, self.data), *self._others]:
            if skipped == rule.skipped and data.serves(points, rule.settings):
                return Problem(points, rule.settings, data)
        points = self.points
        if rule.skipped is not None:
            points = points.reordered(np.delete(np.arange(len(points)), rule.skipped))
        problem = Problem(points, rule.settings)
        self._others = [(rule.skipped, points, problem.data), *self._others[: _OTHERS_KEPT - 1]]
        return problem


class Replay:
    def __init__(self, bench: Bench, rule: Rule) -> None:
        self.bench, self.rule = bench, rule
        self.problem = problem = bench.problem(rule)
        bench.spend(_SETTING_UP + 5 * problem.data.inputs.size / _INPUTS_PER_UNIT)
        self.trainer = trainer_for(problem, rule)
        self._steps = steps_of(self.trainer, rule)
        self._weights = rule.start[None, :]
        self.cost = problem.batch * problem.model.size / _INPUTS_PER_UNIT
        self.can_slip = can_slip(problem)
        self.cost += 1 if self.can_slip else _TRAINER_UNITS
        self._most_steps = min(MOST_STEPS, 4 * MOST_NUMBERS // problem.model.size)

    @property
    def last_step(self) -> int:
        return self.rule.first_step + len(self._weights) - 1

    def at(self, steps: Indices) -> Floats:
        """The weights after these steps, in the learner's units. Past a blow-up they are nan."""
        self._reach(int(steps.max(initial=0)))
        return self._weights[np.maximum(steps - self.rule.first_step, 0)]

    def go_towards(self, step: int) -> None:
        """As far as the work that is left allows."""
        self._reach(min(step, self._most_steps, self.last_step + int(self.bench.work // self.cost)))

    def after(self, step: int) -> Floats:
        return np.asarray(self.at(np.array([step]))[0])

    def steps_of_updates(self, updates: Indices) -> Indices:
        """Counting from the start. Once the rule has no more to make, each takes a step."""
        wanted, per_pass = int(updates.max(initial=0)), self.problem.steps_per_pass
        while True:
            moved = (self._weights[1:] != self._weights[:-1]).any(axis=1)
            steps = self.rule.first_step + np.flatnonzero(np.append(True, moved))
            if (short := wanted - len(steps) + 1) <= 0:
                return steps[updates]
            if self.last_step - steps[-1] >= 2 * per_pass:
                return np.append(steps, steps[-1] + 1 + np.arange(short))[updates]
            self._reach(self.last_step + max(short, len(self._weights) // 4))

    def _reach(self, step: int) -> None:
        if step <= self.last_step:
            return
        if step > self._most_steps:
            raise OutOfWork
        wanted, size = step - self.last_step, len(self.rule.start)
        self.bench.spend(wanted * self.cost)
        more = np.full((wanted, size), np.nan)
        at_a_time = max(1, int(_UNITS_AT_A_TIME / self.cost))
        for first in range(0, wanted, at_a_time):
            stop_if_unwanted()
            with np.errstate(all="ignore"):
                taken = list(islice(self._steps, min(at_a_time, wanted - first)))
            more[first : first + len(taken)] = np.array(taken).reshape(-1, size)
        self._weights = np.vstack([self._weights, more])
