"""Turns a Document and a goal into the next Frame. The window and the command line both use it."""

import math
from dataclasses import dataclass, replace
from time import perf_counter

import numpy as np

from engine.dataset import Dataset
from engine.document import MOST_PINS, Document, Pin
from engine.edits import at_marks
from engine.endings import Ending
from engine.frame import MOST_MARKERS, Frame, Standing, predictions
from engine.moment import Moment
from engine.points import PointSet
from engine.problem import Problem, Tally
from engine.settings import Settings
from engine.step import Step, step_to
from engine.timeline import Timeline
from engine.training import NO_LIMIT

# A reopened run has no checkpoints. This much replay redraws the curve of a classroom-sized one.
_SECONDS_TO_RECALL = 0.25
_ENCORE_STEPS = 1000


@dataclass(frozen=True)
class Seek:
    step: int


@dataclass(frozen=True)
class Train:
    """Train until a step, a count of updates or an ending, whichever comes first."""

    stop: int = NO_LIMIT
    last_update: int = NO_LIMIT
    to_any_ending: bool = True


@dataclass(frozen=True)
class FitBest:
    pass


Goal = Seek | Train | FitBest | None


class Runner:
    """Keeps a timeline for the learner and one for each rival, for as long as they stay true."""

    def __init__(self, draws_curve: bool = True) -> None:
        self._draws_curve = draws_curve
        self._lanes: list[Timeline] = []
        self._data: Dataset | None = None
        self._pins: dict[object, Tally] = {}
        self._pinned_on: Dataset | None = None
        self._stride = 1

    def frame(self, document: Document, goal: Goal = None, seconds: float = math.inf) -> Frame:
        # A diverging network may overflow on its last step; the trainer then refuses that step.
        with np.errstate(over="ignore", invalid="ignore"):
            self._prepare(document)
            moments = document.moments
            deadline, arrived = perf_counter() + seconds, True
            if isinstance(goal, FitBest):
                document = self._fitted(document)
                self._prepare(document)
                return self._describe(document, arrived)
            if isinstance(goal, Seek):
                found = [lane.seek(goal.step, deadline) for lane in self._lanes]
                arrived = None not in found
                moments = [moment for moment in found if moment] if arrived else moments
            elif isinstance(goal, Train):
                train = self._race if document.rivals else self._train
                arrived = train(moments, goal, deadline)
            rivals = (replace(r, now=m) for r, m in zip(document.rivals, moments[1:], strict=True))
            return self._describe(replace(document, now=moments[0], rivals=tuple(rivals)), arrived)

    def _prepare(self, document: Document) -> None:
        entries = [(document.settings, document.mark, document.now)]
        entries += [(r.settings(document.settings), r.mark, r.now) for r in document.rivals]
        self._lanes = [self._lane(document.points, *entry) for entry in entries]

    def _lane(self, points: PointSet, settings: Settings, mark: Moment, now: Moment) -> Timeline:
        for lane in self._lanes:
            same = lane.mark is mark and lane.problem.settings == settings
            if same and lane.problem.data.serves(points, settings):
                return lane
        lane = Timeline(Problem(points, settings, self._data), mark, self._draws_curve)
        self._data = lane.problem.data
        if now.step > mark.step and lane.problem.data.count:
            lane.remember(now)
            deadline = perf_counter() + _SECONDS_TO_RECALL * self._draws_curve
            recalled = mark
            while recalled.step < now.step and perf_counter() < deadline:
                recalled, ending = lane.run(recalled, now.step, deadline=deadline)
                if ending is Ending.DIVERGED:
                    break
            if ending := lane.judge.on_the_way(now):
                lane.endings[now.step] = ending
        return lane

    def _train(self, moments: list[Moment], goal: Train, deadline: float) -> bool:
        most_updates = goal.last_update - moments[0].updates
        now, ending = self._lanes[0].run(
            moments[0], goal.stop, most_updates, deadline, goal.to_any_ending
        )
        moments[0] = now
        stuck = not self._lanes[0].problem.data.count
        return bool(ending) or stuck or now.step >= goal.stop or now.updates >= goal.last_update

    def _race(self, moments: list[Moment], goal: Train, deadline: float) -> bool:
        """Every learner takes the same number of steps, until each has met an ending."""
        lanes, main, came_from = self._lanes, self._lanes[0], moments[0].step
        had_ended = race_is_over([main], came_from)
        # Once the main learner has ended it may never update again, so steps set the pace.
        stop = min(
            goal.stop, came_from + goal.last_update - moments[0].updates if had_ended else NO_LIMIT
        )
        while moments[0].step < stop and moments[0].updates < goal.last_update:
            began, step = perf_counter(), moments[0].step
            until = min(stop, step + self._stride, (step // _ENCORE_STEPS + 1) * _ENCORE_STEPS)
            moments[0] = _run_through(main, moments[0], until, goal.last_update)
            until = moments[0].step
            for index, lane in enumerate(lanes[1:], 1):
                # A rival that is far behind, as in a hand-edited file, catches up by degrees.
                reach = min(until, moments[index].step + 256)
                moments[index] = _run_through(lane, moments[index], reach)
            quick = perf_counter() - began < 0.002
            self._stride = min(2 * self._stride, 64) if quick else max(1, self._stride // 2)
            if goal.to_any_ending and race_stops(lanes, came_from, until):
                # The stride follows the clock, and may have overshot the last ending.
                if came_from < (finish := max(min(lane.endings) for lane in lanes)) < until:
                    moments[:] = [lane.seek(finish) or lane.mark for lane in lanes]
                return True
            paced = goal.last_update != NO_LIMIT and not had_ended and race_is_over([main], until)
            if paced or main.endings.get(until) is Ending.DIVERGED or not main.problem.data.count:
                return True
            if perf_counter() > deadline:
                return until >= stop or moments[0].updates >= goal.last_update
        return True

    def _fitted(self, document: Document) -> Document:
        """The document with each learner at its optimum, as a new mark."""
        marks = []
        for lane, now in zip(self._lanes, document.moments, strict=True):
            fit = lane.problem.best_fit(lane.problem.trained(now))
            weights = now.weights if fit.outcome == "none" else lane.problem.to_axis(fit.weights)
            marks.append(replace(now.as_mark(), weights=weights, fit=fit.outcome))
        return at_marks(document, marks)

    def _describe(self, document: Document, arrived: bool) -> Frame:
        timeline, now, points = self._lanes[0], document.now, document.points
        problem, data = timeline.problem, timeline.problem.data
        weights, cut = problem.trained(now), document.cut
        tally = problem.training_tally(weights, cut)
        test = None
        if len(data.test_targets):
            test = problem.tally(weights, data.test_inputs, data.test_targets, cut)
        wrong = np.empty(0, dtype=np.intp)
        if document.has_classes and len(points) <= MOST_MARKERS:
            wrong = np.flatnonzero(predictions(problem, now, points.X, cut) != points.y)
        step = step_to(timeline.trainer, now)
        rivals = zip(self._lanes[1:], document.rivals, strict=True)
        return Frame(
            timeline,
            now,
            tally,
            timeline.samples(),
            document,
            test,
            step,
            _loss_before_rise(timeline, step, tally),
            wrong,
            tuple(self._standing(lane, rival.now, document) for lane, rival in rivals),
            tuple(self._pin_tally(pin, problem) for pin in document.pins if document.has_one_score),
            max(timeline.furthest, now.step),
            arrived,
        )

    def _pin_tally(self, pin: Pin, problem: Problem) -> Tally:
        if self._pinned_on is not problem.data or len(self._pins) > 4 * MOST_PINS:
            self._pinned_on, self._pins = problem.data, {}
        key = pin, problem.settings.tie, problem.settings.tolerance
        if key not in self._pins:
            weights = pin.among(problem.settings.terms)
            self._pins[key] = problem.training_tally(problem.to_trained(weights))
        return self._pins[key]

    def _standing(self, lane: Timeline, now: Moment, document: Document) -> Standing:
        cut = document.cut_for(lane.problem.loss)
        tally = lane.problem.training_tally(lane.problem.trained(now), cut)
        return Standing(lane, now, tally, lane.samples())


def race_is_over(lanes: list[Timeline], step: int) -> bool:
    """Whether every learner has met an ending by this step."""
    return all(lane.endings and min(lane.endings) <= step for lane in lanes)


def race_stops(lanes: list[Timeline], came_from: int, step: int) -> bool:
    """It stops when it is first over and, if it is played on from there, at each round number."""
    if race_is_over(lanes, came_from):
        return step // _ENCORE_STEPS > came_from // _ENCORE_STEPS
    return race_is_over(lanes, step)


def _run_through(lane: Timeline, now: Moment, stop: int, last_update: int = NO_LIMIT) -> Moment:
    """Trains up to a step, noting the first ending on the way and stopping only if it blows up."""
    while now.step < stop and now.updates < last_update and lane.problem.data.count:
        judged = not race_is_over([lane], now.step)
        now, ending = lane.run(now, stop, last_update - now.updates, to_any_ending=judged)
        if ending is Ending.DIVERGED:
            break
    return now


def _loss_before_rise(timeline: Timeline, step: Step | None, tally: Tally) -> float | None:
    """Only a smooth loss, stepped on all the points at once, should fall at every step."""
    problem = timeline.problem
    smooth = not (problem.loss.mistake_driven or problem.loss.has_margins)
    if not step or not smooth or problem.steps_per_pass > 1 or not problem.may_overshoot:
        return None
    if timeline.is_sampled and timeline.sampled_loss(step.after) <= timeline.sampled_loss(
        step.before
    ):
        return None
    before = problem.training_tally(step.before).loss
    rose = problem.objective(step.after, tally.loss) > 1.01 * problem.objective(step.before, before)
    return before if rose else None
