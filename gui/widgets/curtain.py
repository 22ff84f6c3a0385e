"""Covers a part of the window, so that a class can guess what is behind it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QWidget

from gui.plotting import ink
from gui.theme.theme import theme
from gui.widgets.typesetting import TextRun, draw_runs


class Curtain(QPushButton):
    def __init__(self, over: QWidget, words: str, reveal: Callable[[], object]) -> None:
        super().__init__(over.parentWidget())
        self._over, self._words, self.all_shown = over, words, True
        self.clicked.connect(lambda: reveal())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(self._words)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()

    def draw_across(self, drawn: bool) -> None:
        self.setVisible(drawn and self._over.isVisible())
        self._over.setEnabled(not drawn)
        if drawn:
            self.setGeometry(self._over.geometry())
            self.raise_()
            self._over.installEventFilter(self)
        else:
            self._over.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self.setGeometry(self._over.geometry())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        look, box = theme(), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.fillRect(box, look.colour("card"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(ink.pen(look.colour("visit"), 2) if self.hasFocus() else ink.NO_PEN)
            painter.setBrush(look.colour("ink", 0.05))
            painter.drawRoundedRect(box, look.sizes.radius, look.sizes.radius)
            self.all_shown = draw_runs(
                painter, box, [TextRun(self._words, "muted")], look, "text", 0.5
            )
