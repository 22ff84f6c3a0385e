"""A picture that paints itself into any box, on screen or into an exported file."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.maths.geometry import Point
from engine.view import Range
from gui.drawing import ink
from gui.drawing.mapping import Mapping
from gui.drawing.ticks import tick_labels, tick_step
from gui.theme import Theme, theme
from gui.widgets.layout import focus_canvas

Paint = Callable[[QPainter, QRectF, Theme], None]
# Gets the pixel, and a token that stays the same from the press to the release.
Touch = Callable[[Point, object], None]


class Chart(QWidget):
    def __init__(self, name: str, paint: Paint, touch: Touch | None = None) -> None:
        super().__init__()
        self.paint, self._touch = paint, touch
        self.gesture: object = None
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().gaps(20), theme().gaps(14))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter, QRectF(self.rect()), theme())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        focus_canvas(self)
        self.gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._touch and self.gesture:
            self._touch((event.position().x(), event.position().y()), self.gesture)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gesture = None
        self.update()


def draw_axes(
    painter: QPainter,
    box: QRectF,
    look: Theme,
    ranges: tuple[Range, Range],
    titles: tuple[str, str],
) -> Mapping:
    """A light grid, with numbers and titles round it. Returns the mapping for what goes inside."""
    font, colour = look.font("small"), look.colour("muted")
    size, (x_range, y_range) = font.pixelSize(), ranges
    up = tick_labels(y_range, tick_step(y_range, max(1, box.height() - 5 * size), 2.8 * size))
    left = max([2 * size, *(ink.width_of(text, font) for _, text in up)]) + size * 0.6
    mapping = Mapping.onto(box.adjusted(left, 1.9 * size, -size * 0.7, -3 * size), *ranges)
    inside, faint = mapping.box, ink.pen(look.colour("ink", 0.08), look.sizes.hairline)
    across = tick_labels(x_range, tick_step(x_range, mapping.width, 3.5 * size))
    widest = max((ink.width_of(text, font) for _, text in across), default=0)
    if widest > 2.5 * size:
        across = tick_labels(x_range, tick_step(x_range, mapping.width, widest + size))
    axis = ink.pen(colour, look.sizes.hairline)
    for value, text in across:
        x, half = mapping.px(value), ink.width_of(text, font) / 2
        ink.stroke(painter, [(x, inside.top()), (x, inside.bottom())], faint if value else axis)
        ink.write(
            painter, (min(x, box.right() - half), inside.bottom() + size), text, font, colour, 0.5
        )
    for value, text in up:
        y = mapping.py(value)
        ink.stroke(painter, [(inside.left(), y), (inside.right(), y)], faint if value else axis)
        ink.write(painter, (inside.left() - size / 2, y), text, font, colour, 1)
    bold, lettering = look.font("small", bold=True), look.colour("ink")
    x_title, y_title = (ink.elided(title, bold, inside.width()) for title in titles)
    ink.write(
        painter, (inside.center().x(), box.bottom() - size * 0.7), x_title, bold, lettering, 0.5
    )
    ink.write(painter, (box.left(), box.top() + size * 0.7), y_title, bold, lettering)
    return mapping
