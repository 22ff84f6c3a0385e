"""The only file that knows about threads.

Work runs behind the window. Nothing is pushed back: the window collects finished jobs when it is
ready to draw, and their results are handed over on its own thread.
"""

import sys
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from time import perf_counter, sleep
from typing import Any, TypeVar

from engine.progress import Cancelled, is_wanted

Result = TypeVar("Result")


class Task:
    """A job that the user can watch and cancel. It calls this with the share that it has done."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.share = 0.0
        self.cancelled = False
        # Called if the worker closes first, when no other word of the job will come.
        self.on_dropped: Callable[[], object] = lambda: None
        self._began = self._paused = perf_counter()

    @property
    def age(self) -> float:
        return perf_counter() - self._began

    def __call__(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share
        # File reads and numpy drop the interpreter for an instant and win it straight back.
        # Without a real pause, the window can starve for 300 ms.
        if perf_counter() - self._paused > 0.003:
            sleep(0.0001)
            self._paused = perf_counter()


@dataclass
class _Job:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[BaseException], None]
    wanted: bool = True

    def run(self) -> Any:
        is_wanted.set(lambda: self.wanted)
        return self.work()


class Worker:
    """Jobs have names. One of each name runs at a time, and only the newest waits its turn."""

    def __init__(self, failed: Callable[[BaseException], None]) -> None:
        self._failed = failed
        self._threads = ThreadPoolExecutor(max_workers=8, thread_name_prefix="engine")
        self._running: dict[object, tuple[_Job, Future[Any]]] = {}
        self._waiting: dict[object, _Job] = {}
        self._closed = False
        # The window waits this long for the interpreter each time that a job holds it.
        sys.setswitchinterval(0.0005)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    @property
    def tasks(self) -> list[Task]:
        return [name for name in self._running if isinstance(name, Task)]

    def is_running(self, name: object) -> bool:
        return name in self._running

    def submit(
        self,
        name: object,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[BaseException], None] | None = None,
    ) -> None:
        # A finished save may close the window in the middle of a tick.
        if self._closed:
            return
        self._waiting[name] = _Job(work, done, failed or self._failed)
        self._start(name)

    def _start(self, name: object) -> None:
        if name in self._waiting and name not in self._running:
            job = self._waiting.pop(name)
            self._running[name] = job, self._threads.submit(job.run)

    def discard(self, name: object) -> None:
        """Forgets the job of this name. If it is running, its result will be dropped."""
        self._waiting.pop(name, None)
        if name in self._running:
            self._running[name][0].wanted = False

    def collect(self) -> None:
        """Hands over the result of each finished job."""
        for name, (job, future) in list(self._running.items()):
            # A result's handler may itself have collected this job.
            if not future.done() or self._running.get(name, (None, None))[1] is not future:
                continue
            del self._running[name]
            self._start(name)
            error = future.exception()
            if job.wanted and error:
                job.failed(error)
            elif job.wanted:
                job.done(future.result())

    def wait_for(self, name: object, seconds: float | None) -> None:
        """Gives the running job of this name a moment to finish."""
        if name in self._running:
            wait([self._running[name][1]], seconds)

    def wait_for_any(self, seconds: float) -> None:
        wait([future for _, future in self._running.values()], seconds, FIRST_COMPLETED)

    def close(self) -> None:
        self._closed = True
        self._waiting.clear()
        for task in self.tasks:
            task.cancelled = True
        for job, _ in self._running.values():
            job.wanted = False
        self._threads.shutdown(cancel_futures=True)
        for task in self.tasks:
            task.on_dropped()
        self._running.clear()
