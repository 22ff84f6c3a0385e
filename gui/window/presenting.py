"""Aids for the lecture hall: a pointer and a ripple that the back row sees, and a blank screen."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QVariantAnimation
from PySide6.QtGui import QCursor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from engine.language import tr
from gui.plotting import ink
from gui.plotting.focus import focus_canvas
from gui.theme.theme import Theme, theme

# The arrow's corners, from its tip, as shares of its height.
_ARROW = [(0, 0), (0, 0.8), (0.2, 0.62), (0.34, 0.94), (0.48, 0.88), (0.34, 0.57), (0.6, 0.57)]
_RIPPLE_MILLISECONDS = 1100
# In markers' widths.
_RIPPLE_RADIUS = 4.5


def large_pointer(look: Theme, ratio: float) -> QCursor:
    height, edge = look.sizes.marker * 3, round(look.sizes.line)
    pixmap = QPixmap(*[round((height + 2 * edge) * ratio)] * 2)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(ink.pen(look.colour("ink"), look.sizes.line * 0.6))
        painter.setBrush(look.colour("glow"))
        painter.drawPolygon(
            ink.polygon([(edge + x * height, edge + y * height) for x, y in _ARROW])
        )
    return QCursor(pixmap, edge, edge)


class Ripple(QWidget):
    """Rings that spread from a spot and fade. They leave the spot itself clear."""

    def __init__(self, widget: QWidget, at: QPointF) -> None:
        super().__init__(widget.window())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        reach = round(theme().sizes.marker * (_RIPPLE_RADIUS + 1))
        centre = widget.mapTo(widget.window(), at.toPoint())
        self.setGeometry(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach)
        self._age = QVariantAnimation(self)
        self._age.setStartValue(0.0)
        self._age.setEndValue(1.0)
        self._age.setDuration(_RIPPLE_MILLISECONDS)
        self._age.valueChanged.connect(self._grow)
        self._age.finished.connect(self.close)
        self._age.start()
        self.show()

    def _grow(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, age, middle = theme(), self._age.currentValue(), self.width() / 2
        spread = 1 - (1 - age) ** 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(min(1, 2.5 * (1 - age)))
            for reach in (_RIPPLE_RADIUS, _RIPPLE_RADIUS / 2):
                radius = look.sizes.marker * (1 + (reach - 1) * spread)
                pen = ink.pen(look.colour("pen"), look.sizes.line * 1.3)
                ink.ring(painter, (middle, middle), radius, pen)


class BlackScreen(QWidget):
    """Black over the whole window. The next key or click only lifts it, and does nothing else."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAccessibleName(tr("Blank screen. Press any key to return."))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setGeometry(window.rect())
        window.installEventFilter(self)
        self.show()
        self.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress):
            focus_canvas(self)
            self.close()
        elif event.type() != QEvent.Type.ShortcutOverride:
            return super().event(event)
        event.accept()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
