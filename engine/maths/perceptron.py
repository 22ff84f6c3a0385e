"""The perceptron's visits, one point at a time.

This is the rule that every learner uses, weights += rate × error × input, in plain Python numbers:
for a single point, arrays cost twenty times more than they save. Each input is stored times its
label's sign, so a point is wrong when its margin is negative, and the update is rate × that input.
"""

from operator import mul
from typing import NamedTuple

import numpy as np

from engine.maths.arrays import BLOCK, Floats

# After this many quiet visits it pays to look ahead for the next mistake with arrays.
_QUIET = 48
_MOST_LISTED = 20_000


class Visits:
    """The signed inputs of one pass, in visiting order."""

    def __init__(self, signed_inputs: Floats) -> None:
        self.signed = signed_inputs
        self.count = signed_inputs.shape[1]
        self._listed: list[list[float]] = []
        if self.count <= _MOST_LISTED:
            self._listed = signed_inputs.T.tolist()

    def rows(self, first: int, last: int) -> list[list[float]]:
        return self._listed[first:last] or self.signed[:, first:last].T.tolist()


class Rule(NamedTuple):
    tolerance: float
    # The labels (+1, −1) whose points count as mistakes when they lie on the line.
    wrong_on_line: tuple[int, ...]
    learn_bias: bool
    # The largest size of each input, which bounds the rounding in any score.
    largest: list[float]


class Walker:
    """Carries the weights from visit to visit, remembering the last update."""

    def __init__(self, weights: list[float], rule: Rule) -> None:
        self.weights = weights
        self.rule = rule
        self.updates = 0
        self.before = weights
        self.pull = weights
        self._quiet = 0

    def walk(
        self, visits: Visits, first: int, last: int, rate: float, most_updates: int
    ) -> tuple[int, int | None]:
        """Visits points from `first` up to `last`, or until there have been `most_updates`.

        Returns the next point to visit, and the last one that caused an update.
        """
        tolerance, wrong_on_line, learn_bias, largest = self.rule
        weights, updated, here = self.weights, None, first
        # A margin above this is right whatever the rounding, and needs no closer look.
        safety = 2 * tolerance + 1e-14
        clear = safety * sum(map(mul, map(abs, weights), largest))
        while here < last:
            end = min(last, here + _QUIET)
            if self._quiet >= _QUIET and last - here > _QUIET:
                end = min(last, here + min(4 * self._quiet, BLOCK))
                doubtful = np.dot(weights, visits.signed[:, here:end]) <= clear
                skipped = int(doubtful.argmax()) if doubtful.any() else end - here
                self._quiet += skipped
                here += skipped
                end = min(end, here + 1)
            self._quiet += end - here
            for point, signed in enumerate(visits.rows(here, end), here):
                margin = sum(map(mul, weights, signed))
                if margin > clear:
                    continue
                if margin >= -clear:
                    on_line = abs(margin) <= tolerance * sum(map(abs, map(mul, weights, signed)))
                    if not (signed[-1] in wrong_on_line if on_line else margin < 0):
                        continue
                pull = signed if learn_bias else [*signed[:-1], 0.0]
                moved = [
                    new if abs(new := old + rate * x) > tolerance * abs(old) else 0.0
                    for old, x in zip(weights, pull)  # noqa: B905 (strict is slow here)
                ]
                if moved == weights:
                    continue
                self.before, self.pull, self.weights = weights, pull, moved
                weights, updated = moved, point
                self._quiet = end - point - 1
                self.updates += 1
                if self.updates >= most_updates:
                    return point + 1, updated
                clear = safety * sum(map(mul, map(abs, weights), largest))
            here = end
        return last, updated
