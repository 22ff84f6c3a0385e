"""Moving through a run: play, pause, step and seek, with the work done behind the window."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from engine.document.document import Document
from engine.document.moment import Moment
from engine.language import tr
from engine.progress import Cancelled
from engine.session.pace import FLAT_OUT, Pace
from engine.session.worker import Result, Task, Worker
from engine.training.endings import Ending
from engine.training.frame import Frame
from engine.training.race import race_stops
from engine.training.runner import FitBest, Goal, Runner, Seek, Train
from engine.training.trainer import NO_LIMIT
from engine.training.verdict import Verdict, verdict_on

# One burst of training for each frame leaves the rest of the frame for drawing.
BURST_SECONDS = 0.005
# On the way to a far step, getting there matters more than drawing every frame.
_BURSTS_IN_A_STRIDE = 4


class Playback:
    """Keeps `frame` up with `document`, which is always the newest state and may be ahead of it.

    The window calls `tick` and `work_on` for as long as this is `busy`.
    """

    def __init__(self, document: Document) -> None:
        self.on_change: Callable[[], None] = lambda: None
        # Asks for ticks, when there is work to collect but nothing new to draw.
        self.wake: Callable[[], None] = lambda: None
        self.on_error: Callable[[BaseException], None] = _raise
        self.worker = Worker(self._failed)
        self.pace = Pace()
        self._runner = Runner()
        self.document = document
        # A token that each edit replaces and each undo brings back.
        self.version = object()
        self.frame = self._runner.frame(document)
        self.verdict: Verdict | None = None
        self.playing = False
        self._goal: Goal = None
        self._pursuit: tuple[Goal, Task] | None = None
        self._stale = False
        self._judged: object = None

    def _become(self, document: Document, version: object, goal: Goal = None) -> None:
        if document.mark is not self.document.mark or document.now is not self.document.now:
            self._goal = goal
        self.document, self.version, self._stale = document, version, True
        self.on_change()

    def _forget_the_run(self) -> None:
        """Another document's run is replayed afresh, which recalls its curve and its ending."""
        self._runner = Runner()
        self.pace.rewind()
        self.worker.discard("verdict")
        self.verdict = self._judged = None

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
            title = (
                tr("Replaying the run") if isinstance(goal, Seek) else tr("Finding the best fit")
            )
            self._pursuit = goal, Task(title)
        if isinstance(goal, Seek):
            self._pursuit[1].share = self._runner.share_replayed
        return [*self.worker.tasks, self._pursuit[1]]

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
        self.pursue(Train(self.heading + count, to_any_ending=count == 1))

    def back(self) -> None:
        self.seek(self.heading - 1)

    @property
    def heading(self) -> int:
        """The step that is on its way, so that quick presses of a key each count."""
        goal, now = self._goal, self.document.now.step
        if isinstance(goal, Seek):
            return goal.step
        return goal.stop if isinstance(goal, Train) and goal.stop - now < 100 else now

    def seek(self, step: int) -> None:
        self.pursue(Seek(max(step, self.document.first_step_to_show)))

    def seek_best(self) -> None:
        timeline = self.frame.timeline

        def found(best: Moment) -> None:
            if self.document.mark is timeline.mark:
                self.seek(best.step)

        self.worker.submit("best-so-far", timeline.fewest_mistakes, found)
        self.on_change()

    def next_mistake(self) -> None:
        goal, updates = self._goal, self.document.now.updates
        if isinstance(goal, Train) and goal.last_update != NO_LIMIT:
            updates = goal.last_update
        self.pursue(Train(last_update=updates + 1))

    def run_to_end(self) -> None:
        self.pursue(Train())

    def tick(self, wait: float = 0.0) -> None:
        """Takes in finished work. Given time to wait, it also fetches what was just asked for."""
        if self._pursuit and self._pursuit[0] is self._goal and self._pursuit[1].cancelled:
            self.pause()
        if wait and self.playing:
            # A burst that is just too late for this frame would otherwise halve the frame rate.
            self.worker.wait_for("frame", wait)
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
        is_far = not (self.playing or self.frame.arrived)
        seconds = BURST_SECONDS * (_BURSTS_IN_A_STRIDE if is_far else 1)
        self.worker.submit(
            "frame",
            lambda: self._runner.frame(document, goal, seconds),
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
        run = {name: getattr(made, name) for name in ("settings", "earlier", "mark", "now")}
        self.document = replace(present, rivals=rivals, **run)
        self.frame = frame
        if goal is self._goal and frame.arrived:
            self._goal = None
        if isinstance(goal, Train) and frame.arrived and _has_ended(frame, asked.now.step):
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
            self.worker.wait_for_any(0.01)
            self.tick()

    def close(self) -> None:
        self.playing, self._goal, self._stale = False, None, False
        self.worker.close()


def _has_ended(frame: Frame, came_from: int) -> bool:
    if frame.past:
        return False
    if not frame.problem.data.count:
        return True
    if not frame.rivals:
        return frame.ending is not None
    lanes = [standing.timeline for standing in (frame, *frame.rivals)]
    return race_stops(lanes, came_from, frame.now.step) or frame.ending is Ending.DIVERGED


def _raise(error: BaseException) -> None:
    raise error
