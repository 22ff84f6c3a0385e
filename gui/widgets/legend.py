"""A legend: what each line or marker stands for, and perhaps a value for it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from gui.plotting import ink
from gui.plotting.markers import Marker, stamp
from gui.theme.theme import Theme
from gui.widgets.typesetting import TextRun, draw_runs

_NO_VALUE = TextRun("")


class LegendEntry(NamedTuple):
    name: TextRun
    sample: QPen | Marker | None = None
    value: TextRun = _NO_VALUE


def draw_rows(
    painter: QPainter, box: QRectF, look: Theme, entries: Sequence[LegendEntry], sample: float = 0.0
) -> None:
    """Fills a box with a row for each entry: a sample so wide, the name, and the value last."""
    height, gap = box.height() / max(1, len(entries)), look.gaps()
    for index, entry in enumerate(entries):
        # So thin a box keeps its words on one line.
        line = QRectF(box.left(), box.top() + height * (index + 0.5) - 1, box.width(), 2)
        if sample:
            draw_sample(painter, entry, line.left(), sample, line.center().y())
            line.setLeft(line.left() + sample + gap)
        if entry.value.text:
            room = min(_width(entry.value, look) + 1, line.width() * 0.6)
            end = line.adjusted(line.width() - room, 0, 0, 0)
            draw_runs(painter, end, [entry.value], look, "small", 1)
            line.setRight(end.left() - gap)
        draw_runs(painter, line, [entry.name], look, "small")


def draw_across(
    painter: QPainter, box: QRectF, look: Theme, entries: Sequence[LegendEntry]
) -> None:
    """Entries side by side along a box. A long name is cut short, but never its value."""
    size, left, y = look.sizes.small, box.left(), box.center().y()
    for entry in entries:
        draw_sample(painter, entry, left, look.sizes.marker, y)
        left += look.sizes.marker + 0.35 * size
        room = (
            box.width() / len(entries) - look.sizes.marker - 1.6 * size - _width(entry.value, look)
        )
        name = ink.elided(entry.name.text, look.font("small", entry.name.bold), room)
        for run in (entry.name._replace(text=name), entry.value):
            font = look.font("small", run.bold)
            ink.write(painter, (left, y), run.text, font, look.colour(run.colour))
            left += _width(run, look) + 0.3 * size
        left += 0.6 * size


def _width(run: TextRun, look: Theme) -> float:
    return ink.width_of(run.text, look.font("small", run.bold))


def draw_sample(painter: QPainter, entry: LegendEntry, left: float, width: float, y: float) -> None:
    if isinstance(entry.sample, Marker):
        stamp(painter, entry.sample, np.array([[left + width / 2, y]]))
    elif entry.sample is not None:
        ink.stroke(painter, [(left + 1, y), (left + width, y)], entry.sample)
