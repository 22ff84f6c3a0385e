"""Turns a Document and a goal into the next Frame. The window and the command line both use it."""

import math
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

import numpy as np

from engine.document.document import Document, Lane
from engine.document.edits import marked
from engine.training.dataset import Dataset
from engine.training.describing import Describer
from engine.training.endings import Ending
from engine.training.frame import Frame
from engine.training.goals import FitBest, Goal, Seek, Train
from engine.training.past import WholeRun, step_on_todays_points
from engine.training.problem import Problem
from engine.training.race import Race, with_finish
from engine.training.recall import Recall, replay_up_to
from engine.training.timeline import Timeline

__all__ = ["FitBest", "Goal", "Runner", "Seek", "Train", "at_best_fit"]
_SECONDS_BETWEEN_REPORTS = 0.05


def at_best_fit(document: Document, problems: list[Problem]) -> Document:
    """The document with each lane at its optimum, as a new mark."""
    # With no steps there is no stretch to close.
    has_a_run = document.now.step or document.earlier or document.settings.first_rules
    marks, closed = [], marked(document) if has_a_run else document
    for problem, now in zip(problems, closed.moments, strict=True):
        fit = problem.best_fit_on_axes(problem.trained(now))
        weights = now.weights if fit.outcome == "none" else fit.weights
        marks.append(replace(now, weights=weights, fit=fit.outcome))
    return closed.at_marks(marks)


class Runner:
    """Keeps a timeline for each lane, for as long as it stays true."""

    def __init__(self, draws_curve: bool = True) -> None:
        self._draws_curve = draws_curve
        self._run = WholeRun([], Recall())
        self._race = Race()
        self._describer = Describer(self._run.recall, draws_curve)
        self._data: Dataset | None = None
        self._seconds_describing = self.share_replayed = 0.0

    def frame(self, document: Document, goal: Goal = None, seconds: float = math.inf) -> Frame:
        # A diverging network may overflow on its last step; the trainer then refuses that step.
        with np.errstate(over="ignore", invalid="ignore"):
            self._prepare(document)
            # Describing comes out of the time given, unless that would leave too little to step in.
            kept = self._seconds_describing if self._seconds_describing < seconds / 2 else 0.0
            deadline, arrived = perf_counter() + seconds - kept, True
            if isinstance(goal, FitBest):
                document = at_best_fit(document, [lane.problem for lane in self._run.present])
                self._prepare(document)
            elif isinstance(goal, Seek):
                document, arrived = self._seek(document, goal, deadline)
            elif isinstance(goal, Train):
                document, arrived = self._train(document, goal, deadline)
            if goal and document.rivals:
                document = document.at([*map(with_finish, document.moments, self._run.present)])
            began = perf_counter()
            frame = self._describer.frame(document, self._run.present, arrived)
            self._seconds_describing = perf_counter() - began
            return self._with_its_past(frame) if document.is_in_the_past else frame

    def reach(self, document: Document, goal: Goal, alive: Callable[[], object]) -> Frame:
        """However long it takes. `alive` is called now and then, and may cancel."""
        while not (frame := self.frame(document, goal, _SECONDS_BETWEEN_REPORTS)).arrived:
            alive()
            document = frame.document
        return frame

    def _prepare(self, document: Document) -> None:
        before, recall = self._run.present, self._run.recall
        present = [self._timeline(document, lane) for lane in document.lanes]
        self._run = WholeRun(present, recall)
        if not document.earlier:
            recall.forget()
        for timeline in before:
            if document.earlier and timeline.mark in document.earlier[-1].marks:
                recall.keep(timeline)

    def _timeline(self, document: Document, lane: Lane) -> Timeline:
        points, (settings, mark, now) = document.points, lane
        for known in self._run.present:
            same = known.mark is mark and known.problem.settings == settings
            if same and known.problem.data.serves(points, settings):
                return known
        timeline = Timeline(Problem(points, settings, self._data), mark, self._draws_curve)
        self._data = timeline.problem.data
        if now.step > mark.step and self._data.count:
            timeline.remember(now)
            if now.finish:
                timeline.endings[now.finish.step] = Ending(now.finish.ending)
            elif document.rivals and settings.first_rules:
                # Format 1 did not save a lane's finish.
                timeline.run(mark, now.step)
            if self._draws_curve:
                replay_up_to(timeline, now)
            if ending := timeline.judge.on_the_way(now):
                timeline.endings[now.step] = ending
        return timeline

    def _seek(self, document: Document, goal: Seek, deadline: float) -> tuple[Document, bool]:
        step = max(goal.step, document.first_step)
        if document.rivals and step > self._run.present[0].furthest:
            # A replay would pass each lane's finish without noting it.
            return self._train(document, Train(step, to_any_ending=False), deadline)
        found = self._run.seek(document, step, deadline)
        self.share_replayed = self._run.share_replayed(document, step)
        return found or document, found is not None

    def _train(self, document: Document, goal: Train, deadline: float) -> tuple[Document, bool]:
        """The document further on, and False if time ran out first."""
        if document.is_in_the_past:
            document = self._run.retrace(document, goal, deadline)
            if goal.is_met_at(document.now) or perf_counter() > deadline:
                return document, goal.is_met_at(document.now)
        if document.rivals:
            moments, arrived = self._race.run(self._run.present, document.moments, goal, deadline)
            return document.at(moments), arrived
        timeline, most_updates = self._run.present[0], goal.last_update - document.now.updates
        now, ending = timeline.run(
            document.now, goal.stop, most_updates, deadline, goal.to_any_ending
        )
        stuck = not timeline.problem.data.count
        return document.at([now]), bool(ending) or stuck or goal.is_met_at(now)

    def _with_its_past(self, frame: Frame) -> Frame:
        """Today's points and counts, beside the step as it was taken."""
        document, step = frame.document, frame.now.step
        then, timelines = self._run.at(document, step)
        then = then.at([timeline.seek(step) or timeline.mark for timeline in timelines])
        past = self._describer.frame(then, timelines, frame.arrived, with_trail=False)
        return replace(frame, past=past, step=step_on_todays_points(past, document))
