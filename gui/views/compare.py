"""The learners of a race side by side, each on a small canvas, over a table of their figures."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.language import tr
from engine.session.session import Session
from engine.words.numbers import separated, whole
from engine.words.race import is_in_trouble, lane_names, with_trouble
from engine.words.race_table import FigureRow, race_figures
from gui.canvas.layers.race import lane_pen
from gui.canvas.small import MOST_DRAWN, paint_small
from gui.plotting import ink
from gui.plotting.chart import Chart
from gui.theme.theme import Theme
from gui.views.view import View
from gui.widgets.legend import LegendEntry, draw_sample
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, draw_runs

# A row's height and a line's sample, in letter heights.
_LEADING, _SAMPLE = 1.4, 1.8
# A small canvas is at most this much taller than wide.
_TALLEST = 1.15


def _places(box: QRectF, count: int, gap: float, heading: float) -> list[QRectF]:
    """The grid that gives the largest canvases, each with room for a heading over it."""

    def size(across: int) -> tuple[float, float]:
        down = math.ceil(count / across)
        width = (box.width() + gap) / across - gap
        return width, min((box.height() + gap) / down - gap - heading, width * _TALLEST)

    across = max(range(1, count + 1), key=lambda n: min(size(n)[0] / 1.3, size(n)[1]))
    width, height = (max(1, math.floor(side)) for side in size(across))
    return [
        QRectF(
            box.left() + turn % across * (width + gap),
            box.top() + turn // across * (height + heading + gap) + heading,
            width,
            height,
        )
        for turn in range(count)
    ]


class CompareView(View):
    key = "compare"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.names: list[str] = []
        self.rows: list[FigureRow] = []
        self._frame = session.frame
        self.chart: Chart = Chart(self.title(), self._paint)
        self.note = Text(role="small", colour="muted", lines=2, grows=True)
        self.add((self.chart, 1), self.note)

    def refresh(self) -> None:
        frame = self._frame = self.session.frame
        self.names = lane_names(frame.document)
        self.rows = list(race_figures(frame, self.session.covered))
        told = (f"{title}: {separated(cells)}" for title, cells in self.rows)
        self.chart.setAccessibleDescription("; ".join([separated(self.names), *told]))
        self.note.set(note := self._note())
        self.note.setVisible(bool(note))
        super().refresh()

    def _note(self) -> str:
        frame = self._frame
        pairs = zip(self.names, frame.standings, strict=True)
        if troubled := [with_trouble(*pair) for pair in pairs if is_in_trouble(pair[1])]:
            return "; ".join(troubled)
        if any(rival.problem.loss is not frame.problem.loss for rival in frame.rivals):
            return tr("Each learner has its own loss: compare their mistakes.")
        if len(frame.document.points) > MOST_DRAWN:
            return tr("{count} of the points are drawn. All count.", count=whole(MOST_DRAWN))
        return ""

    def _paint(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        frame, gap, line = self._frame, look.gaps(0.75), round(look.sizes.small * _LEADING)
        above = box.adjusted(1, 0, -1, -line * (len(self.rows) + 1) - gap)
        places = _places(above, len(self.names), gap, line)
        room = places[0].width() - (_SAMPLE + 0.4) * look.sizes.small
        heading = line
        if any(ink.width_of(title, look.font("small")) > room for title in self.names):
            places = _places(above, len(self.names), gap, heading := 2 * line)
        view, hidden = self.session.document.viewport, "line" in self.session.covered
        for turn, (place, title) in enumerate(zip(places, self.names, strict=True)):
            paint_small(painter, place, look, frame.of_lane(turn), view, hidden)
            over = QRectF(place.left(), place.top() - heading, place.width(), heading)
            _draw_sample(painter, look, turn, over.left(), over.center().y())
            over.setLeft(over.left() + (_SAMPLE + 0.4) * look.sizes.small)
            draw_runs(painter, over, [TextRun(title, look.series(turn))], look, "small")
        top = QRectF(box.left(), places[-1].bottom() + gap, box.width() - 1, line)
        self._paint_table(painter, top, look)

    def _paint_table(self, painter: QPainter, line: QRectF, look: Theme) -> None:
        """A column is headed by its learner's name or, where that is too long, by its line."""
        font, gap, count = look.font("small"), look.gaps(0.5), len(self.names)
        first = min(max(ink.width_of(row.title, font) for row in self.rows) + 2, line.width() * 0.5)
        width = (line.width() - first) / count
        cells = [
            QRectF(line.left() + first + turn * width + gap, line.top(), width - gap, line.height())
            for turn in range(count)
        ]
        named = all(ink.width_of(name, font) < width - gap for name in self.names)
        for turn, (cell, name) in enumerate(zip(cells, self.names, strict=True)):
            if named:
                draw_runs(painter, cell, [TextRun(name, look.series(turn))], look, "small", 1)
            else:
                left = cell.right() - _SAMPLE * look.sizes.small
                _draw_sample(painter, look, turn, left, cell.center().y())
        painter.fillRect(QRectF(line.left(), line.bottom(), line.width(), 1), look.colour("border"))
        for index, (title, texts) in enumerate(self.rows, 1):
            down = index * line.height()
            beside = QRectF(line.left(), line.top() + down, first, line.height())
            draw_runs(painter, beside, [TextRun(title, "muted")], look, "small")
            for cell, text in zip(cells, texts, strict=True):
                draw_runs(painter, cell.translated(0, down), [TextRun(text)], look, "small", 1)


def _draw_sample(painter: QPainter, look: Theme, turn: int, left: float, y: float) -> None:
    entry = LegendEntry(TextRun(""), lane_pen(look, turn))
    draw_sample(painter, entry, left, _SAMPLE * look.sizes.small, y)
