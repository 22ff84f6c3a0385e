"""How far a student's rows follow a replay, allowing for printing and for rounding."""

from dataclasses import dataclass, replace

import numpy as np

from engine.checking.layouts import RunLayout
from engine.checking.replay import Replay
from engine.checking.specks import specks_explain
from engine.maths.arrays import Flags, Floats, Indices
from engine.training.rates import LONG_PASS

# Sums in another order, and the app's own 12 digits, are this far out in proportion.
_LEAST_ROUNDING = 1e-10
_FEWEST_TO_MAGNIFY, _LOOK_BACK = 4, 2000
# A nudge that has grown this many times over shows steps that magnify rounding.
_MAGNIFIED = 30


@dataclass(frozen=True, eq=False)
class Match:
    replay: Replay
    layout: RunLayout
    # How many rows agree, before the first that does not.
    rows: int
    # Whether that next row is one from which rounding decides, so that no more can be said.
    is_chaotic: bool = False
    # Whether the rest agree too, once rounding may decide the perceptron's ties.
    has_specks: bool = False

    @property
    def is_whole(self) -> bool:
        """Whether every row agrees that can be compared."""
        is_all = self.rows == self.layout.columns.sound_rows > 0
        return is_all or self.is_chaotic or self.has_specks

    @property
    def is_exact(self) -> bool:
        return self.is_whole and not (self.is_chaotic or self.has_specks)

    @property
    def passes(self) -> float:
        """How far the rows go."""
        return int(self.layout.steps(self.replay)[-1]) / self.replay.problem.steps_per_pass

    @property
    def evidence(self) -> int:
        """How many changes of the weights were reproduced."""
        columns = self.layout.columns
        if not (rows := columns.sound_rows if self.has_specks else self.rows):
            return 0
        moved_first = self.layout.counts[0] > self.replay.rule.first_step
        is_new = np.abs(columns.weights[0] - self.replay.rule.start) > columns.slack[0]
        return int(columns.changes[rows - 1]) + bool(moved_first and is_new.any())


def in_their_units(replay: Replay, layout: RunLayout, weights: Floats) -> Floats:
    return to_axes(replay, weights) if layout.columns.on_axes else weights


def to_axes(replay: Replay, weights: Floats) -> Floats:
    problem = replay.problem
    if not problem.data.scaling:
        return weights
    each = np.array([problem.to_axis(unit) for unit in np.eye(problem.model.size)])
    with np.errstate(all="ignore"):
        return np.asarray(weights @ each)


def compared(replay: Replay, layout: RunLayout, rows: slice) -> tuple[Floats, Flags]:
    """The replay's weights beside some sound rows, and which of the student's agree with them."""
    steps = layout.steps(replay, rows)
    expected = in_their_units(replay, layout, replay.at(steps))
    gaps = np.abs(expected - layout.columns.weights[rows])
    return expected, gaps <= _allowed(replay, layout, rows, steps)


def _allowed(replay: Replay, layout: RunLayout, rows: slice, steps: Indices) -> Floats:
    columns, doubt = layout.columns, replay.rule.doubt
    rounding = np.maximum(columns.precision * (4 + 2 * np.sqrt(steps)), _LEAST_ROUNDING)
    # Smooth steps pass a doubt in one start weight on to the others.
    doubt = 2 * np.max(doubt) if replay.problem.loss.is_smooth else doubt
    return np.asarray(columns.slack[rows] + doubt + (rounding * columns.sizes[rows])[:, None])


def follow(replay: Replay, layout: RunLayout) -> Match:
    """Compares a few rows first, since nearly every replay that is tried fails at once."""
    first, end = 0, layout.columns.sound_rows
    while first < end:
        rows = slice(first, min(end, first + min(2 + first, 10_000)))
        agrees = compared(replay, layout, rows)[1].all(axis=1)
        if not agrees.all():
            row = first + int(agrees.argmin())
            if replay.problem.loss.is_smooth:
                return Match(replay, layout, row, _is_magnified_rounding(replay, layout, row))
            # No speck decides a first step, and long passes would take too long to search.
            may_tie = (
                replay.problem.steps_per_pass <= LONG_PASS if layout.unit == "passes" else row > 1
            )
            return Match(
                replay, layout, row, has_specks=may_tie and specks_explain(replay, layout, row)
            )
        first = rows.stop
        # The next rows are about as many as all of these.
        replay.bench.earn(2 * (replay.last_step - replay.rule.first_step) * replay.cost)
    return Match(replay, layout, end)


def _is_magnified_rounding(replay: Replay, layout: RunLayout, row: int) -> bool:
    """At a high rate, two right programs part in the end. So does the rule from itself, nudged."""
    columns, rule = layout.columns, replay.rule
    step = int(layout.steps(replay, slice(row, row + 1))[0])
    if step - rule.first_step < _FEWEST_TO_MAGNIFY:
        return False
    expected = replay.after(step)
    gap = np.abs(in_their_units(replay, layout, expected) - columns.weights[row])
    gap = gap[np.isfinite(columns.slack[row])].max()
    # Steps that remember earlier ones cannot be taken up in the middle.
    first = rule.first_step
    if replay.can_slip and not np.any(rule.doubt):
        first = max(first, step - _LOOK_BACK)
    before, early = replay.after(first), np.abs(replay.after(first + 1)).max()
    size = max(8 * columns.precision * early, np.max(rule.doubt))
    nudge = size * np.cos(1 + 2 * np.arange(len(before)))
    twin = Replay(replay.bench, replace(rule, start=before + nudge, first_step=first))
    steps = np.arange(max(first, step - 3), step + 1)
    spread = np.abs(twin.at(steps) - replay.at(steps)).max()
    # Weights that simply grow carry the nudge with them, and hide nothing.
    growth = max(1.0, np.abs(expected).max() / early / 1000)
    return bool(spread > _MAGNIFIED * size * growth and gap <= _MAGNIFIED * spread)
