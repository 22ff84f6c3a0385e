"""A page of small scatter plots, one for each pair of features, to pick from."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QWheelEvent

from engine.document.document import Document
from engine.document.viewport import WORD_RANGE, padded
from engine.language import joined, tr
from engine.maths.arrays import Floats
from engine.maths.geometry import Line
from engine.maths.sampling import some_of
from engine.plots.borders import regions, shared_edges
from engine.plots.jitter import jittered
from engine.words.pairs import held_back_words, merit_words, pair_words, training_words
from gui.plotting import ink
from gui.plotting.chart import Chart
from gui.plotting.focus import focus_canvas
from gui.plotting.mapping import Mapping
from gui.plotting.point_marks import PointMarks
from gui.theme.theme import Theme, theme
from gui.widgets.accessible import set_tip

if TYPE_CHECKING:
    from engine.tables.pairs import PairSurvey

_MOST_DOTS = 150
# A tile's least width and height, in small letters.
_TILE = 9.8, 7.5
_WHEEL_NOTCH = 120


class PairTiles(Chart):
    def __init__(self, chosen: Callable[[int], object], turned: Callable[[], object]) -> None:
        super().__init__(tr("Pairs of columns, best first"), self._paint)
        self._chosen, self._turned = chosen, turned
        self.survey: PairSurvey | None = None
        self.document: Document | None = None
        # The ranks of the pair on the canvas, and of the one that the mouse or the keys are on.
        self.current: int | None = None
        self.pointed: int | None = None
        self.first = 0
        self.shows_lines = self.shows_figures = True
        self._wheel = 0
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def minimumSizeHint(self) -> QSize:
        return QSize(*(round(side * theme().sizes.small * 0.7) for side in _TILE))

    @property
    def count(self) -> int:
        return len(self.survey.pairs.sets) if self.survey else 0

    def _grid(self, box: QRectF, look: Theme) -> tuple[int, int]:
        across = max(1, int(box.width() / (_TILE[0] * look.sizes.small)))
        down = max(1, int(box.height() / (_TILE[1] * look.sizes.small)))
        return across, min(down, max(2, math.ceil(self.count / across)))

    def tiles(self, box: QRectF | None = None, look: Theme | None = None) -> dict[int, QRectF]:
        """Each tile on this page, by its rank from 0."""
        box, look = box or QRectF(self.rect()), look or theme()
        across, down = self._grid(box, look)
        width, height, gap = box.width() / across, box.height() / down, look.gaps(0.3) + 1
        first = self.first - self.first % (across * down)
        return {
            rank: QRectF(
                box.left() + place % across * width,
                box.top() + place // across * height,
                width,
                height,
            ).adjusted(gap, gap, -gap, -gap)
            for place, rank in enumerate(range(first, min(first + across * down, self.count)))
        }

    def turn(self, pages: int) -> None:
        size = math.prod(self._grid(QRectF(self.rect()), theme()))
        self.first = min(max(0, self.first + pages * size), max(0, self.count - 1))
        self._point_at(None)
        self._turned()

    def _paint(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        if self.survey and self.document:
            for rank, tile in self.tiles(box, look).items():
                self._paint_frame(painter, tile, look, self.survey, rank)
                inside = tile.adjusted(3, 2.9 * look.sizes.small, -3, -3)
                painter.save()
                painter.setClipRect(inside)
                self._paint_plot(painter, inside, look, rank)
                painter.restore()

    def _paint_frame(
        self, painter: QPainter, tile: QRectF, look: Theme, survey: "PairSurvey", rank: int
    ) -> None:
        edge = {self.pointed: "muted", self.current: "accent"}.get(rank, "border")
        painter.setPen(ink.pen(look.colour(edge), 2 if rank == self.current else 1))
        painter.setBrush(look.colour("card"))
        painter.drawRoundedRect(tile, look.sizes.radius / 2, look.sizes.radius / 2)
        size, font, bold = look.sizes.small, look.font("small"), look.font("small", bold=True)
        left, right, colour = tile.left() + size / 2, tile.right() - size / 2, look.colour("ink")
        merit = merit_words(survey.pairs.training[rank], bool(survey.candidates.classes))
        merit = merit if self.shows_figures else ""
        across, up = (survey.names[feature] for feature in survey.pairs.sets[rank])
        lines = {tile.top() + 0.9 * size: f"↑ {up}", tile.top() + 2.1 * size: f"→ {across}"}
        # The figure goes beside the first name, unless only the second leaves it room.
        taken = ink.width_of(merit, bold) + size / 3
        shared = min(lines, key=lambda y: max(ink.width_of(lines[y], font), right - left - taken))
        ink.write(painter, (right, shared), merit, bold, colour, 1)
        for y, name in lines.items():
            room = right - left - (taken if y == shared else 0)
            ink.write(painter, (left, y), ink.elided(name, font, room), font, colour)

    def _paint_plot(self, painter: QPainter, box: QRectF, look: Theme, rank: int) -> None:
        survey, document = self.survey, self.document
        assert survey and document
        pair, found = survey.pairs.sets[rank], survey.candidates
        usable = ~found.held & ~np.isnan(found.X[:, pair]).any(axis=1)
        if found.classes:
            usable &= found.y < len(document.points.class_names)
        if not len(rows := np.flatnonzero(usable)):
            return
        rows = rows[some_of(len(rows), _MOST_DOTS)]
        true = found.X[rows, pair[0]], found.X[rows, pair[1]]
        worded = survey.is_worded[pair[0]], survey.is_worded[pair[1]]
        ranges = (WORD_RANGE if w else padded(v, 0.06) for w, v in zip(worded, true, strict=True))
        mapping = Mapping.onto(box, *ranges)
        weights = np.vstack([np.zeros(3), survey.pairs.weights[rank]])

        def class_at(across: Floats, up: Floats) -> Floats:
            return np.asarray((weights @ [across, up, np.ones(len(up))]).argmax(axis=0))

        has_lines = bool(found.classes) and self.shows_lines
        places = jittered(true, worded, survey.rows[rows], class_at if has_lines else None)
        marks = PointMarks(document, look, found.y[rows], scale=0.38)
        marks.paint(painter, mapping.pixels(*places))
        if has_lines:
            local = Mapping(mapping.x_range, mapping.y_range, mapping.width, mapping.height)
            parts = regions(
                local.corners, [local.line_in_pixels(Line(*w)) for w in weights.tolist()]
            )
            painter.translate(box.topLeft())
            for edge in shared_edges(parts, local.corners):
                ink.stroke(painter, edge, ink.pen(look.colour("ink"), look.sizes.line * 0.55))

    def _rank_at(self, spot: QPointF) -> int | None:
        return next((rank for rank, tile in self.tiles().items() if tile.contains(spot)), None)

    def _point_at(self, rank: int | None) -> None:
        if rank != self.pointed:
            self.pointed, survey = rank, self.survey
            words = self._words(survey, rank) if survey and rank is not None else ""
            set_tip(self, words)
            self.setAccessibleDescription(words)
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if words else Qt.CursorShape.ArrowCursor
            )
        self.update()

    def _words(self, survey: "PairSurvey", rank: int) -> str:
        pairs, has_classes = survey.pairs, bool(survey.candidates.classes)
        said = [pair_words(rank, *(survey.names[feature] for feature in pairs.sets[rank]))]
        for words, merits, rows in (
            (training_words, pairs.training, pairs.training_rows),
            (held_back_words, pairs.held_back, pairs.held_back_rows),
        ):
            if self.shows_figures and rows[rank]:
                said.append(words(merit_words(merits[rank], has_classes), rows[rank]))
        return joined(said)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (rank := self._rank_at(event.position())) != self.pointed:
            self._point_at(rank)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        focus_canvas(self)
        rank = self._rank_at(event.position())
        if rank is not None and event.button() == Qt.MouseButton.LeftButton:
            self._chosen(rank)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has done all that there is to do."""

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y()
        if pages := int(self._wheel / _WHEEL_NOTCH):
            self._wheel = 0
            self.turn(pages)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._turned()

    def _key_steps(self) -> dict[int, int]:
        key, (across, _) = Qt.Key, self._grid(QRectF(self.rect()), theme())
        moves = {key.Key_Left: -1, key.Key_Right: 1, key.Key_Up: -across, key.Key_Down: across}
        moves |= dict.fromkeys((key.Key_Return, key.Key_Enter, key.Key_Space), 0)
        return {int(pressed): step for pressed, step in moves.items()}

    def event(self, event: QEvent) -> bool:
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in self._key_steps():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = self._key_steps().get(event.key())
        if step is None or not self.count:
            super().keyPressEvent(event)
        elif self.pointed is None:
            self._point_at(min(self.tiles()))
        elif step:
            self.first = min(max(0, self.pointed + step), self.count - 1)
            self._point_at(self.first)
            self._turned()
        else:
            self._chosen(self.pointed)
