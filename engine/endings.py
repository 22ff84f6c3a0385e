"""Deciding that a run is over, and why.

A verdict depends only on the moment judged, and moments are judged on a fixed schedule, so the
window and the command line stop at the same step.
"""

from enum import Enum

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.scaling import Scaling
from engine.moment import Moment
from engine.training import Diverged, Trainer


class Ending(Enum):
    SEPARATED = "separated"
    NOT_SEPARABLE = "not-separable"
    CONVERGED = "converged"
    WEIGHTS_GROWING = "weights-growing"
    LOSS_RISING = "loss-rising"
    DIVERGED = "diverged"
    LIMIT = "limit"

    @property
    def is_final(self) -> bool:
        """Whether it cuts short even a run of an asked-for length."""
        return self in (Ending.SEPARATED, Ending.DIVERGED)


PASSES_TO_SHOW_CYCLING = 50
# Early steps may overshoot and recover, so the loss and the weights get this long to show a trend.
_PASSES_TO_SHOW_A_TREND = 30
# Hidden layers are still moving the points when the last one comes right, so they go on to this.
_SURE_LOSS = 0.05
_MOST_STEPS_TO_LOOK_AHEAD = 2000


class Judge:
    def __init__(self, trainer: Trainer) -> None:
        self.trainer, self.problem = trainer, trainer.problem
        self._first_pass = trainer.pass_of(trainer.mark.step + 1)
        self.cap = self._cap()
        budget = 500_000 if trainer.walks else 50_000
        affordable = min(budget // trainer.per_pass, 10**8 // max(1, self.problem.data.count))
        self._patience = max(1, min(PASSES_TO_SHOW_CYCLING, affordable))
        self._yardsticks: tuple[float, Scaling] | None = None

    def _cap(self) -> int:
        """The steps after which a run stops regardless: some tens of seconds' work at most."""
        problem, per_pass = self.problem, self.trainer.per_pass
        if self.trainer.walks:
            return max(20_000_000, 200 * per_pass)
        most = 20_000 if problem.model.hidden and per_pass == 1 else 200_000
        return max(min(most, 6 * 10**9 // (problem.batch * problem.model.size)), per_pass, 200)

    def next_check(self, step: int) -> int:
        """The first step after this one at which to judge: every pass, then ever less often."""
        mark = self.trainer.mark.step
        passes = self.trainer.pass_of(step + 1) - self._first_pass + 1
        if self.problem.loss.mistake_driven:
            stride = self._patience if passes <= self._patience else self._stride_once_judged()
        else:
            stride = 1 << max(0, passes.bit_length() - 4)
        due = self.trainer.end_of_pass(self._first_pass - 1 + -(-passes // stride) * stride)
        return min(due, mark + ((step - mark) // self.cap + 1) * self.cap)

    def _stride_once_judged(self) -> int:
        return self._patience if self._is_hopeless(self.trainer.mark) else self.cap

    def _is_hopeless(self, now: Moment) -> bool:
        verdict = self.problem.separability(self.problem.trained(now))
        return verdict is not None and not verdict.separable

    def on_the_way(self, now: Moment) -> Ending | None:
        """The ending that a run has met on reaching this moment, if any."""
        since_mark = now.step - self.trainer.mark.step
        quiet = self.problem.loss.mistake_driven and self.trainer.is_quiet(now)
        if not since_mark or not (quiet or self.next_check(now.step - 1) == now.step):
            return None
        return self._verdict(now) or (Ending.LIMIT if since_mark % self.cap == 0 else None)

    def at_the_end(self, now: Moment) -> Ending:
        """What to say of a run that was asked to stop here."""
        return (self._verdict(now) if now.step > self.trainer.mark.step else None) or Ending.LIMIT

    def _verdict(self, now: Moment) -> Ending | None:
        passes = self.trainer.pass_of(now.step + 1) - self._first_pass
        if self.problem.loss.mistake_driven:
            return self._perceptron_verdict(now, passes)
        return self._descent_verdict(now, passes)

    def _perceptron_verdict(self, now: Moment, passes: int) -> Ending | None:
        problem, data = self.problem, self.problem.data
        quiet = now.step >= self.trainer.end_of_quiet_pass(now)
        # Mistakes can cancel within a batch, so a pass with no update may still hold some.
        if quiet and not problem.errors(problem.trained(now), data.inputs, data.targets).any():
            return Ending.SEPARATED
        if (quiet or passes >= self._patience) and self._is_hopeless(now):
            return Ending.NOT_SEPARABLE
        return Ending.LIMIT if quiet else None

    def _descent_verdict(self, now: Moment, passes: int) -> Ending | None:
        problem, weights = self.problem, self.problem.trained(now)
        tally = problem.training_tally(weights)
        objective = problem.objective(weights, tally.loss)
        at_first, scaling = self._measure_start()
        has_trend = passes >= _PASSES_TO_SHOW_A_TREND
        if objective > at_first * (1.5 if has_trend else 1e6):
            return Ending.LOSS_RISING
        if not problem.settings.learn_bias:
            # A fixed bias does not grow with the weights, so they must be right without it.
            tally = problem.training_tally(np.where(problem.model.is_bias, 0, weights))
        all_right = tally.confusion is not None and not tally.confusion.mistakes
        if all_right and problem.loss.has_probabilities and not problem.l2:
            sure = not problem.model.hidden or (tally.loss or 0) < _SURE_LOSS
            return Ending.WEIGHTS_GROWING if has_trend and sure else None
        return Ending.CONVERGED if self._has_settled(now, passes, scaling) else None

    def _measure_start(self) -> tuple[float, Scaling]:
        """The worse of the objectives at the mark and with no weights, and the inputs' scale."""
        if self._yardsticks is None:
            problem, start = self.problem, self.problem.trained(self.trainer.mark)
            worst = max(
                problem.objective(weights, problem.training_tally(weights).loss)
                for weights in (start, 0 * start)
            )
            self._yardsticks = worst, Scaling.of(problem.data.inputs, problem.settings.learn_bias)
        return self._yardsticks

    def _has_settled(self, now: Moment, passes: int, scaling: Scaling) -> bool:
        """Whether, at the pace of the next pass, a long run would not change five digits.

        It is measured in standardised units, where no creeping weight hides behind a large one.
        """
        problem, per_pass = self.problem, self.trainer.per_pass
        if per_pass > _MOST_STEPS_TO_LOOK_AHEAD:
            return False
        weights = problem.trained(now)
        try:
            drift = problem.trained(self.trainer.advance(now, now.step + per_pass)) - weights
        except Diverged:
            return False
        unit = 1.0 if problem.classes else float(np.abs(problem.data.targets).max()) or 1.0
        size = np.maximum(np.abs(scaling.to_scaled(problem.model, weights)), 1e-3 * unit)
        future = scaling.to_scaled(problem.model, drift) * max(passes, 10_000)
        # A tiny rate also keeps the weights still, so the slope must be level too.
        effort = self.trainer.rate_at(now.step + 1) * per_pass
        slope = drift / (effort * (problem.batch if problem.settings.summed else 1))
        level = _within(scaling.pull_to_scaled(problem.model, slope), 1e-5 * unit)
        return level and _within(future, 1e-5 * size)


def _within(values: Floats, bounds: Floats | float) -> bool:
    return bool((np.abs(values) <= bounds).all())
