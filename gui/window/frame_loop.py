"""The one timer. It takes the engine's last result, draws it, and asks for more; or it stops."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEvent, QMetaObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from engine.session.session import Session
from gui.widgets.wait_line import WaitLine
from gui.window.memory import collect_if_due

FRAME_MILLISECONDS = 16
# An edit's own frame is worth this short a wait, since it spares drawing twice.
_SECONDS_TO_WAIT = 0.007
# With more points than this it would never come in time.
_MOST_POINTS_TO_WAIT = 300_000
# A change of size climbs one nested layout in each round of requests.
_DEEPEST_LAYOUT = 6


class FrameLoop:
    """`draw` is told whether anything has changed, and whether the user prompted that.

    It returns whether it needs another frame.
    """

    def __init__(
        self, session: Session, window: QWidget, draw: Callable[[bool, bool], bool]
    ) -> None:
        self._session, self._window, self._draw = session, window, draw
        self.timer = QTimer(
            window, interval=FRAME_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer
        )
        self.timer.timeout.connect(self.tick)
        self.wait_line = WaitLine(window)
        self._changed = True
        self._drawn: tuple[object, ...] = ()
        self._stopped = False

    @property
    def idle(self) -> bool:
        return not self.timer.isActive()

    def changed(self) -> None:
        self._changed = True
        self.wake()

    def wake(self) -> None:
        self.wait_line.begin()
        if self.idle and not self._stopped:
            self.timer.start()
            # Posted, it comes before Qt paints a window that the gesture has only half changed.
            QMetaObject.invokeMethod(self.timer, "timeout", Qt.ConnectionType.QueuedConnection)

    def stop(self) -> None:
        self._stopped = True
        self.timer.stop()
        self.wait_line.end()

    def tick(self) -> None:
        if self._stopped:
            return
        session, prompted = self._session, self._changed
        self.wait_line.begin()
        session.worker.collect()
        # After a gesture, painting now would be wasted on a window that is half changed.
        if not prompted and self.wait_line.isHidden() and self._advance_the_wait():
            self._paint()
        is_quick = len(session.document.points) <= _MOST_POINTS_TO_WAIT
        session.tick(_SECONDS_TO_WAIT if is_quick else 0)
        if self._stopped:
            return
        animating = False
        try:
            animating = self._refresh(prompted)
            if self._changed:
                # Parts have changed size, and would otherwise be painted twice.
                animating = self._refresh(prompted=True)
            self._advance_the_wait()
            # Paint now, and only then start the engine, so that the two do not fight for Python.
            self._paint()
        finally:
            # A fault in drawing must neither starve the engine nor keep the timer going.
            collect_if_due()
            session.work_on(perf_counter())
            if not self._is_waiting:
                self.wait_line.end()
            if not (session.busy or animating or self._changed):
                self.timer.stop()

    def _refresh(self, prompted: bool) -> bool:
        session = self._session
        shown = session.frame, session.verdict, session.running
        changed = self._changed or shown != self._drawn
        self._changed, self._drawn = False, shown
        animating = self._draw(changed, prompted)
        for _ in range(_DEEPEST_LAYOUT):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return animating

    @property
    def _is_waiting(self) -> bool:
        """Play shows its own progress."""
        return self._session.busy and not self._session.playing

    def _advance_the_wait(self) -> bool:
        return self._is_waiting and self.wait_line.advance()

    def _paint(self) -> None:
        # A widget that has just been shown asks for its painting by way of this event.
        QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)
        QCoreApplication.sendPostedEvents(self._window, QEvent.Type.UpdateRequest)
