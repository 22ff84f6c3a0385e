"""The rate at which a rule would give a student's rows."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from engine.checking.comparing import Match, compared, follow, in_their_units
from engine.checking.layouts import RunLayout
from engine.checking.replay import Replay
from engine.maths.arrays import Floats
from engine.training.problem import Problem

_MOST_ROUNDS = 12
# A change this many times its slack gives the rate to two digits.
_CLEAR = 200
# One of this many already shows most wrong rules to be going another way.
_TELLING = 8
_MOST_ROWS = 200
_MOST_DIGITS = 6
_USUAL_RATES = (0.1, 0.01, 0.001, 1, 0.5, 0.05, 0.005, 0.2, 0.02, 0.3, 0.03)


def at_their_rate(replay: Replay, layouts: list[RunLayout], tries_usual: bool) -> Match | None:
    """The same rule at the simplest rate that gives the whole run."""
    for layout in layouts:
        if match := _at_fitted_rate(replay, layout):
            return match
    # Over several curved steps a row is not in proportion to the rate, and the fit may get lost.
    far_apart = [each for each in layouts if each.unit == "passes" or each.counts[0] > 1]
    if tries_usual and far_apart and replay.problem.loss.is_smooth:
        for rate in _USUAL_RATES:
            tried = _at_rate(replay, math.copysign(rate, replay.problem.rate))
            for layout in far_apart:
                if (match := follow(tried, layout)).is_whole:
                    return match
    return None


def _at_fitted_rate(replay: Replay, layout: RunLayout) -> Match | None:
    """An early row finds the rate. Where few digits were printed, a later one refines it."""
    if (row := _first_row_as_clear(replay, layout, _CLEAR)) is None:
        return None
    early = _first_row_as_clear(replay, layout, _TELLING) or 0
    if 2 * early < row and not _fitted(replay, layout, early, _gentle_rate(replay, layout, early)):
        return None
    rate: float | None = _gentle_rate(replay, layout, row)
    for each in dict.fromkeys([row, min(layout.columns.sound_rows, _MOST_ROWS) - 1]):
        if not (rate := rate and _fitted(replay, layout, each, rate)):
            return None
        for guess in _simple_rates(rate, replay.problem):
            if (match := follow(_at_rate(replay, guess), layout)).is_whole:
                return match
        if layout.columns.slack[each].min() < 1e-9 * layout.columns.sizes[each]:
            break
    return None


def _simple_rates(rate: float, problem: Problem) -> Iterator[float]:
    """Round numbers near a rate, simplest first; but never the rate that has already failed."""
    usual, count = abs(problem.rate), problem.data.count
    simple = (
        float(f"{float(f'{rate / unit:.{digits}g}') * unit:.15g}")
        for digits in range(1, _MOST_DIGITS + 1)
        for unit in (1, usual, 1 / count, usual / count, count)
    )
    for guess in dict.fromkeys([*simple, rate]):
        is_new = not math.isclose(guess, problem.rate, rel_tol=1e-5)
        if is_new and math.isclose(guess, rate, rel_tol=0.2):
            yield guess
        if math.isclose(guess, rate, rel_tol=1e-9):
            return


def _gentle_rate(replay: Replay, layout: RunLayout, row: int) -> float:
    """One so low that the movement up to a row is still in proportion to it."""
    problem, steps = replay.problem, max(1, int(layout.steps(replay, slice(row, row + 1))[0]))
    moved = layout.columns.weights[row] - in_their_units(replay, layout, replay.rule.start)
    pull = problem.data.largest.max() * steps * problem.times_the_mean(problem.batch)
    return math.copysign(np.abs(moved).max() / pull, problem.rate)


def _at_rate(replay: Replay, rate: float) -> Replay:
    settings = replace(replay.rule.settings, rate=rate)
    return Replay(replay.bench, replace(replay.rule, settings=settings))


def _first_row_as_clear(replay: Replay, layout: RunLayout, clear: float) -> int | None:
    """The first row that has moved so many times its slack, or else the one that is clearest."""
    columns = layout.columns
    rows = slice(0, min(columns.sound_rows, _MOST_ROWS))
    start = in_their_units(replay, layout, replay.rule.start)
    moved = np.abs(columns.weights[rows] - start) / (
        columns.slack[rows] + replay.rule.doubt + 1e-99
    )
    clarity = np.minimum(moved.max(axis=1, initial=0), clear)
    if clarity.max(initial=0) <= 1 or (clarity[0] > 1 and not layout.counts[0]):
        return None
    return int(clarity.argmax())


def _is_in_proportion_to_the_rate(replay: Replay) -> bool:
    """From zero, a perceptron makes the same mistakes at any rate."""
    rule, problem = replay.rule, replay.problem
    is_plain = replay.can_slip and not (rule.truncates or rule.bias_lacks_rate or problem.l2)
    has_exact_ties = rule.settings.tolerance > 0
    return problem.loss.mistake_driven and is_plain and has_exact_ties and not rule.start.any()


def _fitted(replay: Replay, layout: RunLayout, row: int, rate: float) -> float | None:
    """By the secant method, on how far the rule moves the way that the student's weights did."""
    start = in_their_units(replay, layout, replay.rule.start)
    printed = np.isfinite(layout.columns.slack[row])
    theirs = (layout.columns.weights[row] - start) * printed
    rows = slice(row, row + 1)
    slack = (layout.columns.slack[row] + replay.rule.doubt)[printed].max()

    def moved(tried: Replay) -> Floats:
        return np.asarray((compared(tried, layout, rows)[0][0] - start) * printed)

    was_rate, was = 0.0, 0 * theirs
    for _ in range(_MOST_ROUNDS):
        if _is_in_proportion_to_the_rate(replay):
            ours = moved(replay) * (rate / replay.problem.rate)
        else:
            ours = moved(_at_rate(replay, rate))
        slope = (ours - was) / (rate - was_rate)
        if not 0 < (steepness := float(slope @ slope)) < np.inf:
            return None
        was_rate, was, rate = rate, ours, rate + float((theirs - ours) @ slope) / steepness
        if not (rate * was_rate > 0 and 1e-30 < abs(rate) < 1e30):
            return None
        if abs(rate - was_rate) <= 1e-12 * abs(rate):
            break
        # Once the rate has nearly settled, a miss this wide will not close.
        is_settled = abs(rate - was_rate) < 0.01 * abs(rate)
        if is_settled and np.abs(theirs - ours).max() > 3 * slack + 0.05 * np.abs(theirs).max():
            return None
    return rate if np.abs(theirs - was).max() <= 3 * slack + 1e-4 * np.abs(theirs).max() else None
