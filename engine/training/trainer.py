"""Taking steps. The same mark always gives the same steps, however they are parcelled out."""

import math
import sys
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter

import numpy as np

from engine.document.moment import Moment, Schedule, Update
from engine.maths.arrays import Floats, Indices
from engine.maths.losses import sign
from engine.maths.optimisers import Memory
from engine.maths.perceptron import UpdateRule, Visits, Walker
from engine.training.keeping import Keeper, Trail, as_running
from engine.training.problem import Problem
from engine.training.rates import rate_adapts, reviewed, wait_after

NO_LIMIT = sys.maxsize
# A step that would take a score's factors past this is not taken: the run has diverged.
_LARGEST_PRODUCT = 1e90
_VISITS_PER_LOOK_AT_CLOCK = 1024
_WRONG_ON_LINE = {"mistake": (1, -1), "yes": (-1,), "no": (1,)}


class Diverged(Exception):
    """The next step would blow up. `last` holds the last finite weights."""

    def __init__(self, last: Moment) -> None:
        self.last = last


@dataclass(slots=True)
class _Reached:
    """What changes from step to step. A whole Moment is made only once the steps pause."""

    weights: Floats
    step: int
    last: Update | None
    schedule: Schedule
    memory: Memory = ()
    updates: int = 0


class Trainer:
    """Steps on from a mark. A tick counts batches from the start of the first pass."""

    def __init__(self, problem: Problem, mark: Moment) -> None:
        self.problem, self.mark = problem, mark
        self.per_pass = problem.steps_per_pass
        # A pass that was under way at the mark goes on from the next whole batch.
        into_pass = min(-(-mark.position // problem.batch), self.per_pass)
        self._tick_at_step_0 = mark.passes * self.per_pass + into_pass - mark.step
        one_by_one = problem.one_score and problem.batch == 1 and problem.class_weights is None
        self.walks = problem.loss.mistake_driven and one_by_one
        # A mean over a short last batch gives its points extra say, which would move the optimum.
        # So once Auto is closing in, that step's rate is cut in proportion.
        self.short_batch = 0 if problem.settings.summed else problem.data.count % problem.batch
        self._order: tuple[int, Indices] | None = None
        self._visits: tuple[int, Visits] | None = None

    def pass_of(self, step: int) -> int:
        """The pass that a step belongs to, counting from 1."""
        return (step - 1 + self._tick_at_step_0) // self.per_pass + 1

    def end_of_pass(self, number: int) -> int:
        return number * self.per_pass - self._tick_at_step_0

    def end_of_quiet_pass(self, now: Moment) -> int:
        """The step that would complete the first whole pass since the last update."""
        since = now.last.step if now.last else self.mark.step
        return self.end_of_pass(self.pass_of(since) + 1)

    def rate_at(self, step: int, schedule: Schedule) -> float:
        """The rate that a step uses, given the schedule just before it or at any time after."""
        problem = self.problem
        if not schedule.changes or step <= schedule.changes[0].step:
            return problem.rate / (1 + problem.settings.decay * (self.pass_of(step) - 1))
        rate = next(change.rate for change in reversed(schedule.changes) if change.step < step)
        if self._is_short(step) and not problem.optimiser.remembers:
            return float(f"{rate * self.short_batch / problem.batch:.3g}")
        return rate

    def share_at(self, step: int, schedule: Schedule) -> float:
        """A pull that is remembered outlasts its step's rate, so there the pull is cut instead."""
        closing_in = schedule.changes and step > schedule.changes[0].step
        if closing_in and self.problem.optimiser.remembers and self._is_short(step):
            return self.short_batch / self.problem.batch
        return 1.0

    def _is_short(self, step: int) -> bool:
        return bool(self.short_batch) and (step + self._tick_at_step_0) % self.per_pass == 0

    def _next_review(self, schedule: Schedule) -> int:
        if not rate_adapts(self.problem):
            return NO_LIMIT
        last = max(schedule.step, self.mark.step)
        return last + wait_after(last - self.mark.step, self.per_pass)

    def batch_at(self, step: int, count: int = 1) -> slice | Indices:
        """The training points that a step visits; or so many steps, up to the end of its pass."""
        passes, index = divmod(step - 1 + self._tick_at_step_0, self.per_pass)
        span = slice(index * self.problem.batch, (index + count) * self.problem.batch)
        order = self._order_of(passes)
        return span if order is None else order[span]

    def advance(
        self, now: Moment, stop: int, most_updates: int = NO_LIMIT, deadline: float = math.inf
    ) -> Moment:
        """Steps towards step `stop`, taking at least one.

        It returns early after `most_updates`, at the deadline, or when a perceptron has made a
        whole pass with no update.
        """
        if stop <= now.step or not self.problem.data.count:
            return now
        take_steps = self._walk if self.walks else self._descend
        if self.problem.keep == "last":
            return take_steps(now, stop, most_updates, deadline, None)
        keeper = Keeper(self.problem, self.mark, self._signed if self.walks else None)
        last_update = now.updates + most_updates
        while True:
            trail: Trail = []
            at_once = min(keeper.updates_at_once, last_update - now.updates)
            try:
                running = take_steps(as_running(self.problem, now), stop, at_once, deadline, trail)
            except Diverged as diverged:
                raise Diverged(keeper.kept(now, diverged.last, trail)) from None
            now = keeper.kept(now, running, trail)
            done = now.step >= stop or now.updates >= last_update or perf_counter() > deadline
            if done or not now.just_updated:
                return now

    def _descend(
        self, now: Moment, stop: int, most_updates: int, deadline: float, trail: Trail | None
    ) -> Moment:
        problem, data = self.problem, self.problem.data
        memory = problem.memory_or_zeros(now.memory)
        at = _Reached(problem.trained(now), now.step, now.last, now.schedule, memory)
        limit = _LARGEST_PRODUCT ** (1 / len(problem.model.shapes))
        review = self._next_review(now.schedule)
        while True:
            batch, rate = self.batch_at(at.step + 1), self.rate_at(at.step + 1, at.schedule)
            targets = data.targets[batch]
            pull = problem.pull(at.weights, data.inputs[:, batch], targets)
            size: float = problem.times_the_mean(len(targets))
            if memory and (share := self.share_at(at.step + 1, at.schedule)) < 1:
                pull, size = share * pull, share
            moved, memory = problem.stepped(at.weights, rate, pull, at.memory, size)
            if not np.abs(moved).max() <= limit:
                raise Diverged(self._moment(now, at))
            at.step += 1
            if (moved != at.weights).any():
                at.last = Update(at.step, at.weights, pull, at.memory)
                at.weights, at.updates = moved, at.updates + 1
                if trail is not None:
                    trail.append((at.step, moved))
            at.memory = memory
            if at.step >= review:
                at.schedule = reviewed(problem, at.schedule, at.step, at.weights)
                review = self._next_review(at.schedule)
            done = at.step >= stop or at.updates >= most_updates or perf_counter() > deadline
            if done or (problem.loss.mistake_driven and self._ends_quiet_pass(at.step, at.last)):
                return self._moment(now, at)

    def _walk(
        self, now: Moment, stop: int, most_updates: int, deadline: float, trail: Trail | None
    ) -> Moment:
        settings, per_pass = self.problem.settings, self.per_pass
        largest = self.problem.data.largest.tolist()
        rule = UpdateRule(
            settings.tolerance, _WRONG_ON_LINE[settings.tie], settings.learn_bias, largest
        )
        walker = Walker(self.problem.trained(now).tolist(), rule)
        step, changed_at = now.step, now.last.step if now.last else self.mark.step
        while True:
            passes, first = divmod(step + self._tick_at_step_0, per_pass)
            reach = min(stop - step, _VISITS_PER_LOOK_AT_CLOCK + 4 * walker.gap)
            rate = self.rate_at(step + 1, now.schedule) if settings.decay else self.problem.rate
            walker.trail = None if trail is None else []
            end, updated = walker.walk(
                self._visits_of(passes), first, min(per_pass, first + reach), rate, most_updates
            )
            if updated is not None:
                changed_at = step + updated - first + 1
            if trail is not None and walker.trail:
                trail += [(step + at - first + 1, np.array(moved)) for at, moved in walker.trail]
            step += end - first
            quiet = end == per_pass and step - changed_at >= per_pass
            if quiet or step >= stop or walker.updates >= most_updates or perf_counter() > deadline:
                break
        last = now.last
        if walker.updates:
            last = Update(changed_at, np.array(walker.before), np.array(walker.pull))
        at = _Reached(np.array(walker.weights), step, last, now.schedule, updates=walker.updates)
        return self._moment(now, at)

    def _ends_quiet_pass(self, step: int, last: Update | None) -> bool:
        since = last.step if last else self.mark.step
        return step - since >= self.per_pass and (step + self._tick_at_step_0) % self.per_pass == 0

    def is_quiet(self, now: Moment) -> bool:
        """Whether a whole pass with no update has just ended."""
        return self._ends_quiet_pass(now.step, now.last)

    def _moment(self, was: Moment, at: _Reached) -> Moment:
        problem = self.problem
        passes, index = divmod(at.step + self._tick_at_step_0, self.per_pass)
        return Moment(
            weights=problem.to_axis(at.weights) if at.updates else was.weights,
            step=at.step,
            updates=was.updates + at.updates,
            passes=passes,
            position=index * problem.batch,
            scaled=at.weights if problem.data.scaling else None,
            last=at.last,
            schedule=at.schedule,
            memory=at.memory,
        )

    def _order_of(self, passes: int) -> Indices | None:
        settings = self.problem.settings
        if not settings.shuffle or self.per_pass == 1:
            return None
        # Read once: another thread may be replaying a different pass.
        cached = self._order
        if cached is None or cached[0] != passes:
            generator = np.random.default_rng([settings.seed, 2, passes])
            cached = self._order = passes, generator.permutation(self.problem.data.count)
        return cached[1]

    @cached_property
    def _signed(self) -> Floats:
        return np.asarray(self.problem.data.inputs * sign(self.problem.data.targets))

    def _visits_of(self, passes: int) -> Visits:
        key = passes if self.problem.settings.shuffle else 0
        cached = self._visits
        if cached is None or cached[0] != key:
            cached = self._visits = key, Visits(self._signed, self._order_of(passes))
        return cached[1]
