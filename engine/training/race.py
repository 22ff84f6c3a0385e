"""Racing: every lane takes the same number of steps, until each has met an ending."""

from dataclasses import replace
from time import perf_counter

from engine.document.moment import Finish, Moment
from engine.training.endings import Ending
from engine.training.goals import Train
from engine.training.timeline import Timeline
from engine.training.trainer import NO_LIMIT

_ENCORE_STEPS = 1000
_LONGEST_STRIDE = 64
_SECONDS_A_STRIDE = 0.002
# A rival that is far behind, as in a hand-edited file, catches up by this many steps a stride.
_MOST_CAUGHT_UP = 256


class Race:
    """The main learner's timeline comes first, and its rivals keep up with it."""

    def __init__(self) -> None:
        # Strides follow the clock, so that the deadline is looked at often enough.
        self._stride = 1

    def run(
        self, timelines: list[Timeline], moments: list[Moment], goal: Train, deadline: float
    ) -> tuple[list[Moment], bool]:
        """Where each lane has got to, and False if time ran out first."""
        main, start = timelines[0], moments[0]
        had_ended = race_is_over([main], start.step)
        counts_updates = goal.last_update != NO_LIMIT
        if had_ended and counts_updates:
            # It may never update again, so steps set the pace.
            goal = replace(goal, stop=min(goal.stop, start.step + goal.last_update - start.updates))
        while main.problem.data.count and not goal.is_met_at(moments[0]):
            moments = self._stride_on(timelines, moments, goal)
            step = moments[0].step
            if goal.to_any_ending and race_stops(timelines, start.step, step):
                return _back_to_the_finish(timelines, moments, start.step), True
            pace_changes = counts_updates and not had_ended and race_is_over([main], step)
            if pace_changes or main.endings.get(step) is Ending.DIVERGED:
                break
            if perf_counter() > deadline:
                return moments, goal.is_met_at(moments[0])
        return moments, True

    def _stride_on(
        self, timelines: list[Timeline], moments: list[Moment], goal: Train
    ) -> list[Moment]:
        began, step = perf_counter(), moments[0].step
        until = min(goal.stop, step + self._stride, (step // _ENCORE_STEPS + 1) * _ENCORE_STEPS)
        leader = _run_through(timelines[0], moments[0], until, goal.last_update)
        rivals = [
            _run_through(timeline, now, min(leader.step, now.step + _MOST_CAUGHT_UP))
            for timeline, now in zip(timelines[1:], moments[1:], strict=True)
        ]
        if perf_counter() - began < _SECONDS_A_STRIDE:
            self._stride = min(2 * self._stride, _LONGEST_STRIDE)
        else:
            self._stride = max(1, self._stride // 2)
        return [leader, *rivals]


def _back_to_the_finish(
    timelines: list[Timeline], moments: list[Moment], came_from: int
) -> list[Moment]:
    """The last stride may have overshot the last ending."""
    finish = max(min(timeline.endings) for timeline in timelines)
    if came_from < finish < moments[0].step:
        return [timeline.seek(finish) or timeline.mark for timeline in timelines]
    return moments


def with_finish(now: Moment, timeline: Timeline) -> Moment:
    step = min(timeline.endings, default=NO_LIMIT)
    finish = Finish(step, timeline.endings[step].value) if step <= now.step else None
    return now if finish == now.finish else replace(now, finish=finish)


def race_is_over(timelines: list[Timeline], step: int) -> bool:
    """Whether every learner has met an ending by this step."""
    return all(timeline.endings and min(timeline.endings) <= step for timeline in timelines)


def race_stops(timelines: list[Timeline], came_from: int, step: int) -> bool:
    """It stops when it is first over and, if it is played on from there, at each round number."""
    if race_is_over(timelines, came_from):
        return step // _ENCORE_STEPS > came_from // _ENCORE_STEPS
    return race_is_over(timelines, step)


def _run_through(timeline: Timeline, now: Moment, stop: int, last_update: int = NO_LIMIT) -> Moment:
    """Trains up to a step, noting the first ending on the way and stopping only if it blows up."""
    while now.step < stop and now.updates < last_update and timeline.problem.data.count:
        judged = not race_is_over([timeline], now.step)
        now, ending = timeline.run(now, stop, last_update - now.updates, to_any_ending=judged)
        if ending is Ending.DIVERGED:
            break
    return now
