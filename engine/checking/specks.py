"""Perceptron runs in which rounding decided a tie.

With a rate of 0.1, a score that is 0 on paper may come out as 3 × 10⁻¹⁷. Its sign depends on the
order of the student's sums, so here every such score is allowed to fall either way.
"""

import math
from operator import mul

import numpy as np

from engine.checking.layouts import RunLayout
from engine.checking.replay import Replay
from engine.checking.stepping import error_of
from engine.maths.arrays import blocks

_MOST_PATHS, _WEIGHTS_AT_ONCE = 64, 50


def specks_explain(replay: Replay, layout: RunLayout, agreed: int) -> bool:
    """Whether some fall of the specks gives all the rows after those that have `agreed`."""
    problem, trainer, columns, rule = replay.problem, replay.trainer, layout.columns, replay.rule
    is_plain = replay.can_slip and not (rule.order or rule.truncates or rule.swaps_labels)
    if not (trainer.walks and is_plain) or columns.on_axes:
        return False
    row = max(agreed - 1, 0)
    step = int(layout.steps(replay, slice(row, row + 1))[0]) if agreed else rule.first_step
    by_updates = layout.unit == "updates"
    due = layout.counts if by_updates else layout.steps(replay)
    if not due[agreed]:
        return False
    # Each path is some weights, the count of updates that led to them, and the row it waits for.
    paths = {(tuple(replay.after(step).tolist()), due[row] if agreed else 0, agreed)}
    error_at, speck = error_of(problem, rule, math.tanh), max(100 * columns.precision, 1e-12)
    if layout.unit == "passes" and not _meets_a_speck(replay, step, int(due[agreed]), speck):
        return False
    quiet = 0
    while paths and quiet <= 2 * trainer.per_pass and len(paths) <= _MOST_PATHS:
        replay.bench.spend(10 * len(paths))
        step += 1
        at = trainer.batch_at(step)
        x, y = problem.data.inputs[:, at][:, 0].tolist(), float(problem.data.targets[at][0])
        pace = trainer.rate_at(step, trainer.mark.schedule)
        pull = x if rule.settings.learn_bias else [*x[:-1], 0.0]
        later = set()
        quiet += by_updates
        for weights, updates, row in paths:
            for score in _scores(weights, x, speck):
                error = error_at(score, y)
                moved = tuple(w + pace * error * p for w, p in zip(weights, pull, strict=True))
                count = updates + bool(error)
                if (count if by_updates else step) < due[row]:
                    later.add((moved, count, row))
                elif _agrees(layout, row, moved):
                    if row + 1 == columns.sound_rows:
                        return True
                    later.add((moved, count, row + 1))
                    quiet = 0
        paths = later
    return False


def _meets_a_speck(replay: Replay, first: int, last: int, speck: float) -> bool:
    """Whether any weights between two steps give any point one. It spares walking whole passes."""
    weights = np.unique(replay.at(np.arange(first, last)), axis=0)
    inputs = replay.problem.data.inputs
    return any(
        (np.abs(some @ inputs) < speck * (np.abs(some) @ (np.abs(inputs) + 1))).any()
        for some in (weights[block] for block in blocks(len(weights), _WEIGHTS_AT_ONCE))
    )


def _agrees(layout: RunLayout, row: int, weights: tuple[float, ...]) -> bool:
    columns = layout.columns
    allowed = columns.slack[row] + 1e-6 * columns.sizes[row]
    return bool((np.abs(columns.weights[row] - weights) <= allowed).all())


def _scores(weights: tuple[float, ...], x: list[float], speck: float) -> tuple[float, ...]:
    terms = list(map(mul, weights, x))
    # Halves and quarters add up exactly, and leave no speck.
    is_exact = all((4096 * term).is_integer() for term in (*terms, *weights))
    if is_exact or abs(sum(terms)) > speck * sum(map(abs, (*terms, *weights))):
        return (sum(terms),)
    return -1.0, 1.0
