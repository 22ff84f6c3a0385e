"""A whole window as lines and real text. Only what can be seen in it goes into the file."""

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QRegion
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from gui.canvas.canvas import Canvas
from gui.export.figures import canvas_figure
from gui.panel.counts import Cell
from gui.plotting import ink
from gui.plotting.axes_chart import AxesChart
from gui.theme.theme import theme
from gui.views.parts.layer_controls import LayerStepper
from gui.widgets.button import Button
from gui.widgets.choices import Choice
from gui.widgets.curtain import Curtain
from gui.widgets.field import Field
from gui.widgets.layout import Box
from gui.widgets.slider import Slider


def is_only_for_hands(part: QWidget) -> bool:
    if isinstance(part, Box) and Slider in map(type, part.children()):
        # A slider's name stays only if a number stands beside it.
        return not part.findChild(Field)
    return isinstance(part, Button | Choice | LayerStepper | Slider) and not isinstance(part, Cell)


def trace(painter: QPainter, window: QWidget, without: QWidget) -> None:
    """All that is inside `without` is left out, and so are buttons, sliders and drop-down lists."""
    parts = [child for child in window.children() if isinstance(child, QWidget)]
    parts = [part for part in parts if part.isVisible() and not part.isWindow()]
    # A curtain hides what is behind it from the eye, but not from Select All.
    covered = [part.geometry() for part in parts if isinstance(part, Curtain)]
    for part in parts:
        is_covered = not isinstance(part, Curtain) and part.geometry() in covered
        if is_covered or is_only_for_hands(part):
            continue
        painter.save()
        painter.translate(part.pos())
        painter.setClipRect(part.rect(), Qt.ClipOperation.IntersectClip)
        if isinstance(part, Canvas):
            _canvas(painter, part)
        elif isinstance(part, AxesChart):
            # On screen, its axes are a kept picture.
            part.paint(painter, QRectF(part.rect()), theme())
        else:
            if isinstance(part, QLineEdit | QHeaderView):
                # Qt writes these itself, in the application's font, whose digits cannot be copied.
                part.setFont(theme().font())
            part.render(painter, QPoint(), QRegion(), QWidget.RenderFlag(0))
            if part is not without:
                trace(painter, part, without)
        painter.restore()


def _canvas(painter: QPainter, canvas: Canvas) -> None:
    look, box = theme(), QRectF(canvas.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
    edge = QPainterPath()
    edge.addRoundedRect(box, look.sizes.radius, look.sizes.radius)
    painter.save()
    painter.setClipPath(edge, Qt.ClipOperation.IntersectClip)
    canvas_figure(canvas.compose(), canvas.line_hidden).paint(painter, look)
    painter.restore()
    painter.strokePath(edge, ink.pen(look.colour("border")))
