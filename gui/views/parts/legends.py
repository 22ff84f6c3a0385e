"""Legends and readings, at the foot of a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from engine.language import tr
from gui.plotting import ink
from gui.theme.theme import Theme
from gui.widgets.legend import LegendEntry, draw_rows
from gui.widgets.typesetting import TextRun


class Stroke(NamedTuple):
    """How one of several curves is drawn, and what the legend says of it."""

    name: str
    # Its place among the colours. An exported picture may be in another theme than the window's.
    turn: int
    dashes: tuple[float, ...] = ()
    value: str = ""

    def colour(self, look: Theme) -> str:
        return look.series(self.turn)

    def pen(self, look: Theme, weight: float = 0.7) -> QPen:
        return ink.pen(look.colour(self.colour(look)), look.sizes.line * weight, self.dashes)


def training_and_held_back() -> tuple[Stroke, Stroke]:
    return Stroke(tr("Training"), 0), Stroke(tr("Held back"), 2)


def split(box: QRectF, height: float, gap: float = 0.0) -> tuple[QRectF, QRectF]:
    """What is left of a box, and a strip of this height taken from its foot."""
    foot = QRectF(box.left(), box.bottom() - height, box.width(), height)
    return box.adjusted(0, 0, 0, -height - gap), foot


def split_for_legend(box: QRectF, look: Theme, rows: int) -> tuple[QRectF, QRectF]:
    return split(box, min(look.sizes.small * 1.45 * rows, box.height() * 0.36), look.gaps(0.5))


def draw_legend(painter: QPainter, box: QRectF, look: Theme, strokes: Sequence[Stroke]) -> None:
    entries = [
        LegendEntry(
            TextRun(stroke.name), stroke.pen(look), TextRun(stroke.value, stroke.colour(look), True)
        )
        for stroke in strokes
    ]
    # In a wide picture, a value at the far edge would seem to belong to nothing.
    box = box.adjusted(0, 0, min(0, 32 * look.sizes.small - box.width()), 0)
    draw_rows(painter, box, look, entries, 1.8 * look.sizes.small)


def split_for_readings(box: QRectF, look: Theme, rows: int) -> tuple[QRectF, QRectF]:
    height = look.sizes.small * (1.25 if look.presenting else 1.6)
    return split(box, height * rows, look.gaps(0.5))


def draw_readings(
    painter: QPainter,
    box: QRectF,
    look: Theme,
    readings: dict[str, str],
    bars: Sequence[float] = (),
) -> None:
    """Names and values, the last few over bars whose lengths are from 0 to 1."""
    height = box.height() / len(readings)
    for index, length in enumerate(bars, len(readings) - len(bars)):
        bar = QRectF(box.left(), box.top() + index * height, length * box.width(), height - 2)
        painter.fillRect(bar, look.wash("visit", 0.25))
    entries = [
        LegendEntry(TextRun(name), value=TextRun(value, bold=True))
        for name, value in readings.items()
    ]
    draw_rows(painter, box.translated(0, -1), look, entries)
