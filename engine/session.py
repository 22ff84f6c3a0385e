"""The one thing that changes: the open Document, its history, and whether it is playing."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from time import perf_counter
from typing import Any

from numpy.typing import ArrayLike

from engine import edits
from engine.document import Document
from engine.endings import Ending
from engine.errors import InputError
from engine.focus import Focus
from engine.frame import Frame
from engine.history import Entry, History
from engine.moment import Moment
from engine.pace import FLAT_OUT, Pace
from engine.points import PointSet
from engine.runner import FitBest, Goal, Runner, Seek, Train, race_is_over
from engine.training import NO_LIMIT
from engine.verdict import Verdict, verdict_on
from engine.worker import Cancelled, Result, Task, Worker

Change = Callable[[Document], Document]
# One burst of training for each frame leaves the rest of the frame for drawing.
BURST_SECONDS = 0.005


class Session:
    """Views draw `frame` and ask for edits. The window calls `tick` for as long as `busy`.

    `document` is always the newest state; `frame` may be a moment behind it.
    """

    def __init__(self, document: Document) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.on_remark: Callable[[str], None] = lambda text: None
        # Asks for ticks, when there is work to collect but nothing new to draw.
        self.wake: Callable[[], None] = lambda: None
        self.on_error: Callable[[BaseException], None] = _raise
        self.worker = Worker(self._failed)
        self.pace = Pace()
        self._runner = Runner()
        self.history = History()
        self.document = document
        self.frame = self._runner.frame(document)
        self.focus = Focus()
        self.verdict: Verdict | None = None
        # What is covered up for a class to guess: "line", and any of `focus.NUMBERS`.
        self.hidden: frozenset[str] = frozenset()
        self.playing = False
        # A token that each edit replaces and each undo brings back.
        self.version = object()
        self._goal: Goal = None
        self._pursuit: tuple[Goal, Task] | None = None
        self._stale = False
        self._judged: object = None

    @property
    def busy(self) -> bool:
        return self.playing or self.pursuing or self.worker.busy

    @property
    def pursuing(self) -> bool:
        """Whether a frame that has been asked for is still to come."""
        return self._stale or self._goal is not None

    @property
    def running(self) -> bool:
        """Whether training is under way, by Play or by a request that takes a while."""
        return self.playing or (isinstance(self._goal, Train) and not self.frame.arrived)

    @property
    def tasks(self) -> list[Task]:
        """The jobs that the user may watch and cancel. Training has Pause instead."""
        goal = self._goal
        if not isinstance(goal, FitBest | Seek):
            return self.worker.tasks
        if not self._pursuit or self._pursuit[0] is not goal:
            title = "Replaying the run" if isinstance(goal, Seek) else "Finding the best fit"
            self._pursuit = goal, Task(title)
        if isinstance(goal, Seek):
            self._pursuit[1].share = self.frame.timeline.nearest(goal.step).step / max(1, goal.step)
        return [*self.worker.tasks, self._pursuit[1]]

    def load(self, document: Document) -> None:
        self.pause()
        self.history, self.focus, self.verdict = History(), Focus(), None
        self.worker.discard("verdict")
        self._judged, self.hidden = None, frozenset()
        self.pace.rewind()
        self._become(document, object())

    def edit(self, label: str, change: Change, gesture: object = None) -> bool:
        """Applies a change as one undo step, or reports why not. Returns whether it applied."""
        self.worker.collect()
        before = self.document
        try:
            after = change(before)
        except InputError as error:
            self.on_error(error)
            return False
        if after is before:
            return True
        self.history.record(Entry(label, before, self.version, after.view != before.view), gesture)
        if after.mark is not before.mark:
            shown = self.frame.document.mark is before.mark
            curve = self.frame.curve if shown else before.trail
            after = replace(after, trail=curve.cut_at(after.mark.step))
            self.pace.rewind(5.0 if after.mark.step else 0.0)
        new_problem = after.settings != before.settings or not after.points.shares_data_with(
            before.points
        )
        new_problem |= len(after.rivals) != len(before.rivals)
        refit = after.keep_fitting and new_problem and not after.settings.hidden
        self._become(after, object(), FitBest() if refit else None)
        return True

    def refuse(self, error: InputError) -> None:
        self.on_error(error)

    def begin_task(
        self,
        title: str,
        work: Callable[[Task], Result],
        done: Callable[[Result], object],
        abandoned: Callable[[], None] = lambda: None,
    ) -> None:
        """Runs a long job behind the window, where the user can watch it and cancel it."""
        task = Task(title)

        def failed(error: BaseException) -> None:
            abandoned()
            if not isinstance(error, Cancelled):
                self.on_error(error)

        self.worker.submit(task, lambda: work(task), done, failed)
        self.wake()

    def configure(self, **changes: Any) -> bool:
        return self.edit("Settings", lambda document: edits.with_settings(document, **changes))

    def edit_points(
        self, label: str, change: Callable[[PointSet], PointSet], gesture: object = None
    ) -> bool:
        return self.edit(label, lambda old: edits.with_points(old, change(old.points)), gesture)

    def delete_selection(self) -> None:
        if len(chosen := self.focus.selection):
            self.edit_points("Delete", lambda points: points.removed(chosen))

    def set_weights(self, label: str, weights: ArrayLike, gesture: object = None) -> bool:
        self.pause()
        return self.edit(label, lambda document: edits.with_start(document, weights), gesture)

    def look(self, **changes: Any) -> None:
        """Zooms, pans or changes how things are shown, which is not an edit to undo."""
        self.document = edits.with_view(self.document, **changes)
        self.on_change()

    def point_at(self, **changes: Any) -> None:
        self.focus = replace(self.focus, **changes)
        self.on_change()

    def hide(self, parts: Iterable[str]) -> None:
        self.hidden = frozenset(parts)
        self.on_change()

    def undo(self) -> None:
        self._travel(back=True)

    def redo(self) -> None:
        self._travel(back=False)

    def _travel(self, back: bool) -> None:
        if entry := self.history.travel(back, self.document, self.version):
            self.pause()
            self._become(entry.document, entry.version)

    def _become(self, document: Document, version: object, goal: Goal = None) -> None:
        old, new = self.document.points, document.points
        if len(new) != len(old):
            self.focus = replace(self.focus, selection=Focus().selection)
        if (new.X.shape[1], len(new.class_names)) != (old.X.shape[1], len(old.class_names)):
            self.focus = Focus()
        if document.mark is not self.document.mark or document.now is not self.document.now:
            self._goal = goal
        self.document, self.version, self._stale = document, version, True
        self.on_change()

    def play(self) -> None:
        self.playing, self._goal = True, None
        self.pace.start()
        self.on_change()

    def pause(self) -> None:
        """Stops at the step on screen, dropping any that are still being worked out."""
        if self.playing or self._goal is not None:
            self.playing, self._goal = False, None
            self.worker.discard("frame")
            self._stale = True
            self.on_change()

    def pursue(self, goal: Goal) -> None:
        if self.playing:
            self.pause()
        self._goal = goal
        self.on_change()

    def step(self, count: int = 1) -> None:
        self.pursue(Train(self._heading() + count, to_any_ending=count == 1))

    def back(self) -> None:
        self.seek(self._heading() - 1)

    def _heading(self) -> int:
        """The step that is on its way, so that quick presses of a key each count."""
        goal, now = self._goal, self.document.now.step
        if isinstance(goal, Seek):
            return goal.step
        return goal.stop if isinstance(goal, Train) and goal.stop - now < 100 else now

    def seek(self, step: int) -> None:
        self.pursue(Seek(max(step, self.document.mark.step)))

    def seek_best(self) -> None:
        timeline = self.frame.timeline

        def found(best: Moment) -> None:
            if self.document.mark is timeline.mark:
                self.seek(best.step)

        self.worker.submit("best so far", timeline.fewest_mistakes, found)
        self.on_change()

    def next_mistake(self) -> None:
        goal, updates = self._goal, self.document.now.updates
        if isinstance(goal, Train) and goal.last_update != NO_LIMIT:
            updates = goal.last_update
        self.pursue(Train(last_update=updates + 1))

    def run_to_end(self) -> None:
        self.pursue(Train())

    def reset(self) -> None:
        self.pause()
        self.pace.rewind()
        mark = self.document.mark
        if mark.step == 0 and (mark.weights == self.document.start).all():
            self.seek(0)
        else:
            self.edit("Reset", edits.reset)

    def best_fit(self) -> None:
        self.pause()
        self.edit("Best fit", edits.marked)
        self.pursue(FitBest())

    def keep_fitting(self, on: bool) -> None:
        self.pause()
        self.edit(
            "Keep fitting", lambda old: replace(edits.marked(old) if on else old, keep_fitting=on)
        )
        self.pursue(FitBest() if on else None)

    def tick(self, wait: float = 0.0) -> None:
        """Takes in finished work. Given time to wait, it also fetches what was just asked for."""
        if self._pursuit and self._pursuit[0] is self._goal and self._pursuit[1].cancelled:
            self.pause()
        self.worker.collect()
        deadline = perf_counter() + wait
        while wait and (self._stale or (self._goal is not None and self.frame.arrived)):
            self._request()
            self.worker.wait_for("frame", max(0.0, deadline - perf_counter()))
            self.worker.collect()
            if perf_counter() > deadline:
                break

    def work_on(self, clock: float) -> None:
        """Asks for the next few milliseconds of work."""
        idle = not self.worker.is_running("frame") and not self._stale
        if self.playing and idle and (due := self.pace.due(clock)):
            updates = NO_LIMIT if due == FLAT_OUT else self.document.now.updates + int(due)
            self._goal = Train(last_update=updates)
        self._request()

    def _request(self) -> None:
        if self.worker.is_running("frame") or not (self._stale or self._goal):
            return
        document, version, goal = self.document, self.version, self._goal
        self.worker.submit(
            "frame",
            lambda: self._runner.frame(document, goal, BURST_SECONDS),
            lambda frame: self._arrive(frame, document, version, goal),
        )

    def _arrive(self, frame: Frame, asked: Document, version: object, goal: Goal) -> None:
        present = self.document
        if present.now is not asked.now or present.points is not asked.points:
            # An edit has overtaken it. It is still worth showing, if it took no step.
            if not isinstance(goal, Train | Seek):
                self.frame = frame
            return
        made = frame.document
        self._stale = version is not self.version
        rivals = made.rivals if present.rivals is asked.rivals else present.rivals
        self.document = replace(present, mark=made.mark, now=made.now, rivals=rivals)
        self.frame = frame
        if goal is self._goal and frame.arrived:
            self._goal = None
        if isinstance(goal, Train) and frame.arrived and _has_ended(frame):
            self.playing = False
            self.pace.rewind()
        self._judge_separability(frame)

    def _judge_separability(self, frame: Frame) -> None:
        problem, settings = frame.problem, frame.problem.settings
        fixed = None if settings.learn_bias else (float(frame.weights[-1]), settings.tie)
        question = problem.data, fixed, settings.hidden, problem.classes
        if question != self._judged:
            self._judged = question

            self.worker.submit("verdict", lambda: verdict_on(frame, True), self._take_verdict)

    def _take_verdict(self, verdict: Verdict | None) -> None:
        self.verdict = verdict

    def _failed(self, error: BaseException) -> None:
        self.playing, self._goal, self._stale = False, None, False
        self.on_error(error)

    def settle(self) -> None:
        """Waits until nothing is left to do. For scripts and tests, which have no timer."""
        while self.busy:
            self.work_on(perf_counter())
            self.worker.wait_for("frame", 0.01)
            self.worker.wait_for("verdict", 0.01)
            self.tick()

    def close(self) -> None:
        self.playing = False
        self.worker.close()


def _has_ended(frame: Frame) -> bool:
    if not frame.rivals:
        return frame.ending is not None
    lanes = [standing.timeline for standing in (frame, *frame.rivals)]
    return race_is_over(lanes, frame.now.step) or frame.ending is Ending.DIVERGED


def _raise(error: BaseException) -> None:
    raise error
