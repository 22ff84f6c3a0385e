"""The preview's picture of the points."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.document.document import Document
from engine.document.viewport import padded, plotted
from engine.language import tr, trn
from engine.maths.arrays import Floats
from engine.maths.sampling import some_of
from engine.plots.jitter import jittered
from engine.words.numbers import whole
from gui.plotting import ink, markers
from gui.plotting.axes import Axis, framed
from gui.plotting.chart import Chart
from gui.plotting.point_marks import PointMarks
from gui.theme.theme import Theme, theme
from gui.widgets.legend import LegendEntry, draw_across
from gui.widgets.typesetting import TextRun

MOST_SHOWN = 2000


def _axis(values: Floats, title: str, words: tuple[str, ...]) -> Axis:
    if not words:
        return Axis(padded(values, 0.05), title, whole=not (values % 1).any())
    font = theme().font("small")
    names = {float(n): ink.elided(word, font, 8 * font.pixelSize()) for n, word in enumerate(words)}
    return Axis((-0.5, len(words) - 0.5), title, whole=True, label=lambda code: names.get(code, ""))


def _part_shown(document: Document) -> str:
    parts = []
    if document.features > 2:
        parts.append(trn("2 of {count} feature", "2 of {count} features", document.features))
    if len(document.points) > MOST_SHOWN:
        parts.append(tr("A sample of {count}", count=whole(MOST_SHOWN)))
    return " · ".join(parts)


class Scatter(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Scatter plot of the chosen columns"), self._paint)
        self.document: Document | None = None
        self.is_stale = False
        self._counts: list[int] = []
        self._shown = np.arange(0)

    def show_document(self, document: Document | None, is_stale: bool) -> None:
        if document and document is not self.document:
            points, count = document.points, len(document.points)
            self._shown = some_of(count, MOST_SHOWN)
            self._counts = [int((points.y == i).sum()) for i in range(len(points.class_names))]
        self.document, self.is_stale = document, is_stale
        self.update()

    def _paint(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        if not (document := self.document):
            return
        points = document.points
        painter.setOpacity(0.4 if self.is_stale else 1)
        self._paint_legend(painter, box, look, document)
        across, up = (values[self._shown] for values in plotted(points))
        titles = (*points.feature_names, points.label_name)
        words = (
            points.words_of(0),
            points.words_of(1) if document.features > 1 else points.class_names,
        )
        worded = bool(words[0]), bool(words[1]) and document.features > 1
        inside = box.adjusted(0, look.sizes.small * 2, 0, 0)
        axes = framed(
            inside, look, _axis(across, titles[0], words[0]), _axis(up, titles[1], words[1])
        )
        across, up = jittered((across, up), worded, self._shown)
        axes.paint(painter, look)
        scale = 0.8 if len(points) < 500 else 0.55
        marks = PointMarks(document, look, points.y[self._shown], scale=scale)
        marks.paint(painter, axes.mapping.pixels(across, up))

    def _paint_legend(
        self, painter: QPainter, box: QRectF, look: Theme, document: Document
    ) -> None:
        font, size, points = look.font("small"), look.sizes.small, document.points
        x, y, right = box.left(), box.top() + size * 0.8, box.right()
        if words := _part_shown(document):
            ink.write(painter, (right, y), words, font, look.colour("muted"), 1)
            right -= ink.width_of(words, font) + size
        entries = [
            LegendEntry(
                TextRun(points.class_names[index]),
                markers.class_marker(index, look, scale=0.8),
                TextRun(f"({whole(count)})"),
            )
            for index, count in enumerate(self._counts)
        ]
        if not entries and document.features > 1:
            key = tr("Colour: {label}, orange to blue", label=points.label_name)
            words = ink.elided(key, font, right - x)
            ink.write(painter, (x, y), words, font, look.colour("muted"))
        line = QRectF(x, y - 1, right - x, 2)
        draw_across(painter, line, look, entries[::-1] if document.is_yes_no else entries)
