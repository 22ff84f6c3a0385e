"""A thin line that runs along the top of the window while an answer is on its way."""

from time import perf_counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.theme.theme import theme

# It slides in from the edge, so a wait that is little longer shows only its tip.
_SECONDS_UNNOTICED = 0.02
_SECONDS_TO_CROSS = 1.5
_SHARE_OF_WIDTH = 0.25
_THICKNESS = 3


class WaitLine(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._since: float | None = None
        self.hide()

    def begin(self) -> None:
        """A wait is counted from the first of the gestures that are still unanswered."""
        self._since = self._since or perf_counter()

    def end(self) -> None:
        self._since = None
        self.hide()

    def advance(self) -> bool:
        """Returns whether the wait has been long enough to show."""
        if not self._since or (seconds := perf_counter() - self._since) < _SECONDS_UNNOTICED:
            return False
        room = self.window().width()
        length = round(room * _SHARE_OF_WIDTH)
        front = round((seconds / _SECONDS_TO_CROSS) % 1 * (room + length))
        self.setGeometry(front - length, 0, length, _THICKNESS)
        self.show()
        self.raise_()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(self.rect(), theme().colour("accent"))
