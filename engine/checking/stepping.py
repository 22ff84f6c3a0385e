"""The weights after each step of a rule, slips and all.

The Trainer has no slips, and is too slow when every step's weights are wanted. So a single score
under plain steps has loops of its own here, which a test holds to the Trainer's results.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle, islice
from operator import mul
from typing import Any

import numpy as np

from engine.checking.rule import Rule, turns
from engine.document.moment import Moment
from engine.maths.arrays import BLOCK, Floats, blocks
from engine.maths.losses import LOGISTIC, sign
from engine.maths.optimisers import PLAIN
from engine.maths.ties import zero_if_tiny
from engine.training.problem import Problem
from engine.training.rates import rate_adapts
from engine.training.trainer import Diverged, Trainer

Steps = Iterator[Sequence[float] | Floats]
# Of one point's score and target, or of arrays of them.
Error = Callable[[Any, Any], Any]
Move = Callable[[Floats], Floats]
# Up to this many weights, one point is quicker in plain numbers than in arrays.
_FEW_WEIGHTS = 24
_MOST_LISTED, _LISTED_AT_ONCE = 100_000, 50


def can_slip(problem: Problem) -> bool:
    """Whether steps are w += rate × error × x, as in a first course."""
    plain = problem.optimiser is PLAIN and not problem.l1 and problem.class_weights is None
    return problem.one_score and plain and problem.keep == "last" and not rate_adapts(problem)


def trainer_for(problem: Problem, rule: Rule) -> Trainer:
    passes, index = divmod(rule.first_step, problem.steps_per_pass)
    mark = Moment(
        problem.to_axis(rule.start),
        step=rule.first_step,
        passes=passes,
        position=index * problem.batch,
        scaled=rule.start if problem.data.scaling else None,
    )
    return Trainer(problem, mark)


def steps_of(trainer: Trainer, rule: Rule) -> Steps:
    problem = trainer.problem
    if not can_slip(problem):
        return _by_the_trainer(trainer)
    if problem.batch == 1 and problem.model.size <= _FEW_WEIGHTS:
        return _point_by_point(trainer, rule)
    return _batch_by_batch(trainer, rule)


def _by_the_trainer(trainer: Trainer) -> Steps:
    now = trainer.mark
    while True:
        try:
            now = trainer.advance(now, now.step + 1)
        except Diverged:
            return
        yield trainer.problem.trained(now)


def error_of(problem: Problem, rule: Rule, tanh: Callable[[Any], Any]) -> Error:
    tie = rule.settings.tie
    # Whether a score of 0 leaves a Yes point wrong, and a No point.
    misses_yes, misses_no = tie in ("mistake", "no"), tie in ("mistake", "yes")

    def missed_yes(score: Any, y: Any) -> Any:
        return y * (score <= 0 if misses_yes else score < 0)

    def perceptron(score: Any, y: Any) -> Any:
        return missed_yes(score, y) - (1 - y) * (score >= 0 if misses_no else score > 0)

    errors: dict[str, Error] = {
        "every-point": lambda score, y: 2 * y - 1,
        "no-sigmoid": lambda score, y: y - score,
        "rounded-probability": lambda score, y: y - (score >= 0 if tie == "yes" else score > 0),
        "signed-labels": lambda score, y: 2 * y - 1.5 - tanh(score / 2) / 2,
        "labels-0-1": lambda score, y: y * (1 - tanh(score / 2)) / 2,
    }
    if problem.loss.mistake_driven:
        return (errors | {"": perceptron, "labels-0-1": missed_yes})[rule.error]
    if rule.error:
        return errors[rule.error]
    if problem.loss is LOGISTIC:
        return lambda score, y: y - 0.5 - tanh(score / 2) / 2
    return problem.loss.error


def _passes(trainer: Trainer, rule: Rule) -> Iterator[tuple[int, int, float]]:
    """Each pass's first step, how many of its steps are already taken, and its rate."""
    problem, per_pass = trainer.problem, trainer.per_pass
    done, skipped = divmod(rule.first_step, per_pass)
    for passes in count(done):
        yield passes * per_pass + 1, skipped, problem.rate / (1 + rule.settings.decay * passes)
        skipped = 0


def _targets(problem: Problem, rule: Rule) -> Floats:
    return 1 - problem.data.targets if rule.swaps_labels else problem.data.targets


def _rates(rule: Rule, rate: float, size: int) -> list[float]:
    """One for each weight, and then the bias's."""
    return [*[rate] * (size - 1), math.copysign(1, rate) if rule.bias_lacks_rate else rate]


def _tolerance(problem: Problem) -> float:
    """Specks of rounding matter only where they could decide a tie."""
    return 0.0 if problem.loss.is_smooth else problem.settings.tolerance


def _point_by_point(trainer: Trainer, rule: Rule) -> Steps:
    problem, settings = trainer.problem, rule.settings
    inputs, targets, size = problem.data.inputs, _targets(problem, rule), problem.model.size
    error_at, weights = error_of(problem, rule, math.tanh), rule.start.tolist()
    has_jump, tolerance = not problem.loss.is_smooth, _tolerance(problem)
    corner = 1.0 if problem.loss.has_margins else 0.0
    moving = range(size if settings.learn_bias else size - 1)
    groups = [moving[turn] for turn in turns(rule.order, size)]
    shrinking = [*[problem.l2] * (size - 1), 0.0]
    truncated = range(size if rule.truncates_bias else size - 1) if rule.truncates else ()
    largest = problem.data.largest.tolist()
    listed: list[tuple[list[float], float]] = []

    def visits(first: int, skipped: int) -> Iterator[tuple[list[float], float]]:
        for step in range(first + skipped, first + trainer.per_pass, _LISTED_AT_ONCE):
            at = trainer.batch_at(step, _LISTED_AT_ONCE)
            yield from zip(inputs[:, at].T.tolist(), targets[at].tolist(), strict=True)

    clear = math.inf
    for first, skipped, rate in _passes(trainer, rule):
        # Most replays end in their first pass, and listing every point would be wasted on them.
        is_later = first > rule.first_step + 1
        is_same_order = is_later and not settings.shuffle and len(targets) <= _MOST_LISTED
        if is_same_order and not listed:
            listed = list(zip(inputs.T.tolist(), targets.tolist(), strict=True))
        rates = _rates(rule, rate, size)
        for x, y in listed if is_same_order else visits(first, skipped):
            for group in groups:
                score = sum(map(mul, weights, x))
                is_close = has_jump and (gap := abs(abs(score) - corner)) <= clear
                if is_close and gap <= tolerance * sum(map(abs, map(mul, weights, x))):
                    score = math.copysign(corner, score)
                if not ((error := error_at(score, y)) or problem.l2):
                    continue
                weights = weights.copy()
                for i in group:
                    old = weights[i]
                    new = old + rates[i] * (error * x[i] - shrinking[i] * old)
                    weights[i] = 0.0 if abs(new) < tolerance * abs(old) else new
                for i in truncated:
                    weights[i] -= math.fmod(weights[i], 1) if math.isfinite(weights[i]) else 0
                if has_jump:
                    clear = 2 * tolerance * sum(map(mul, map(abs, weights), largest))
            yield weights


def _batch_by_batch(trainer: Trainer, rule: Rule) -> Steps:
    problem, settings, weights = trainer.problem, rule.settings, rule.start
    targets, truncated = _targets(problem, rule), ~problem.model.is_bias | rule.truncates_bias

    def moves(step: int, rate: float) -> Iterator[Move]:
        at, rates = trainer.batch_at(step), np.array(_rates(rule, rate, problem.model.size))
        for turn in turns(rule.order, problem.model.size):
            paces = np.zeros(problem.model.size)
            paces[turn] = rates[turn] if settings.summed else rates[turn] / len(targets[at])
            paces[-1] *= settings.learn_bias
            yield _move(problem, rule, problem.data.inputs[:, at], targets[at], paces)
        if rule.truncates:
            yield lambda weights: np.where(truncated, np.trunc(weights), weights)

    steps: Iterator[list[Move]] = (
        list(moves(step, rate))
        for first, skipped, rate in _passes(trainer, rule)
        for step in range(first + skipped, first + trainer.per_pass)
    )
    is_same_each_pass = not settings.decay and not (settings.shuffle and trainer.per_pass > 1)
    if is_same_each_pass and trainer.per_pass * problem.model.size**2 <= _MOST_LISTED:
        steps = cycle(islice(steps, trainer.per_pass))
    for step_moves in steps:
        for move in step_moves:
            weights = move(weights)
        yield weights


def _move(problem: Problem, rule: Rule, inputs: Floats, y: Floats, paces: Floats) -> Move:
    """One batch's step. `paces` multiplies each weight's summed pull, and is 0 out of its turn."""
    error_at = error_of(problem, rule, np.tanh)
    shrinking = np.where(problem.model.is_bias, 0, paces * problem.l2 * len(y))
    if problem.loss.is_smooth and len(y) > BLOCK:
        # Most replays end after a step or two, and copying so many points would take longer.
        parts = [(inputs[:, block], y[block]) for block in blocks(len(y))]
        return lambda old: (
            old - shrinking * old + paces * sum(x @ error_at(old @ x, t) for x, t in parts)
        )
    pulls = inputs * paces[:, None]
    if problem.loss is LOGISTIC and not rule.error:
        return _logistic_move(inputs, y, pulls, shrinking)
    if problem.loss.is_smooth:
        return lambda old: old - shrinking * old + pulls.dot(error_at(old.dot(inputs), y))
    sizes, tolerance = np.abs(pulls).sum(axis=1), _tolerance(problem)

    def move(old: Floats) -> Floats:
        pull = pulls @ error_at(problem.scores(old, inputs), y) - shrinking * old
        return zero_if_tiny(old + zero_if_tiny(pull, sizes, tolerance / 1000), abs(old), tolerance)

    return move


def _logistic_move(inputs: Floats, y: Floats, pulls: Floats, shrinking: Floats) -> Move:
    """Since y − p = (sign − tanh(score / 2)) / 2, the whole step is one product of a matrix.

    On a small table that is three times quicker, because each array operation costs the same.
    """
    half_scores, tanh = (inputs.T / 2).dot, np.tanh
    mixing = np.column_stack([-pulls / 2, np.diag(1 - shrinking), pulls @ sign(y) / 2])
    parts = np.ones(mixing.shape[1])
    tanhs, weights = parts[: len(y)], parts[len(y) : -1]

    def move(old: Floats) -> Floats:
        weights[:] = old
        tanh(half_scores(old), tanhs)
        new: Floats = mixing.dot(parts)
        return new

    return move
