"""Finding room for labels, clear of points, lines and each other."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.maths.arrays import Floats
from engine.maths.geometry import Line, Point
from gui.drawing import ink
from gui.theme import Theme

_DIRECTIONS = ((-1, -1), (1, 1), (1, -1), (-1, 1), (0, -1), (0, 1), (-1, 0), (1, 0))


class Labels:
    """One drawing's labels. Those placed first get the best spots."""

    def __init__(self, within: QRectF, look: Theme, points: Floats | None = None) -> None:
        self.within, self.look = within.adjusted(3, 3, -3, -3), look
        self._x, self._y = np.empty((2, 0)) if points is None else points.T.copy()
        # How far to keep from the middle of a point.
        self.clearance = look.sizes.marker * 0.8
        self.taken: list[QRectF] = []
        # Boxes, such as an axis's numbers, that are better left clear but may be covered.
        self.minor: list[QRectF] = []
        self.lines: list[Line] = []
        # Given a list, tags wait in it to be painted last, so that no line is drawn across one.
        self.waiting: list[tuple[QRectF, str, str]] | None = None

    def covers_points(self, box: QRectF) -> int:
        if not len(self._x):
            return 0
        reach = self.clearance
        level = np.abs(self._y - box.center().y()) < box.height() / 2 + reach
        return int(
            np.count_nonzero(np.abs(self._x[level] - box.center().x()) < box.width() / 2 + reach)
        )

    def crowding(self, box: QRectF) -> float:
        x, y, across, up = box.center().x(), box.center().y(), box.width() / 2, box.height() / 2
        spaced = box.adjusted(-4, 0, 4, 0)
        covered = self.covers_points(box)
        cost = (
            min(2 * covered, 8)
            + covered / (covered + 20)
            + 10.0 * sum(map(spaced.intersects, self.taken))
        )
        cost += 0.6 * sum(map(box.intersects, self.minor))
        for line in self.lines:
            cost += 3 * (abs(line.score((x, y))) < abs(line.w1) * across + abs(line.w2) * up)
        return cost

    def best(self, boxes: list[QRectF]) -> QRectF:
        """Takes the first of these boxes that is free, or else the least crowded."""
        chosen, least = boxes[0], np.inf
        for box in map(self._inside, boxes):
            if (cost := self.crowding(box)) < least:
                chosen, least = box, cost
            if not least:
                break
        self.taken.append(chosen)
        return chosen

    def _inside(self, box: QRectF) -> QRectF:
        left = max(min(box.left(), self.within.right() - box.width()), self.within.left())
        top = max(min(box.top(), self.within.bottom() - box.height()), self.within.top())
        return QRectF(left, top, box.width(), box.height())

    def reserve(self, centre: Point, radius: float) -> None:
        self.taken.append(QRectF(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius))

    def beside(self, anchor: Point, width: float, height: float, way: Point = (0, 0)) -> QRectF:
        """A free box near the anchor, lying in the direction of `way` if it can."""
        directions = sorted(_DIRECTIONS, key=lambda d: d[0] * way[0] + d[1] * way[1] < 0)
        # Up and down matter most, since labels are wide and flat.
        directions = [d for d in directions if d[1] * way[1] >= 0]
        gap = self.look.sizes.marker * 0.8
        return self.best(
            [
                QRectF(
                    anchor[0] + across * reach + (across - 1) * width / 2,
                    anchor[1] + down * reach + (down - 1) * height / 2,
                    width,
                    height,
                )
                for reach in (gap, 3.2 * gap, 6 * gap, 9 * gap)
                for across, down in directions
            ]
        )

    def tag(
        self, painter: QPainter, anchor: Point, text: str, colour: str = "ink", way: Point = (0, 0)
    ) -> QRectF:
        """A tag near the anchor, with a thread back to it if it had to stand off."""
        text = ink.elided(text, self.look.font("small", bold=True), self.within.width() * 0.94)
        box = self.beside(anchor, *ink.tag_size(text, self.look), way)
        self.thread(painter, anchor, box)
        self.put(painter, box, text, colour)
        return box

    def thread(self, painter: QPainter, anchor: Point, box: QRectF, colour: str = "muted") -> None:
        nearest = (
            min(max(anchor[0], box.left()), box.right()),
            min(max(anchor[1], box.top()), box.bottom()),
        )
        if np.hypot(nearest[0] - anchor[0], nearest[1] - anchor[1]) > self.look.sizes.marker * 1.5:
            thread = ink.pen(self.look.colour(colour), self.look.sizes.hairline)
            ink.stroke(painter, [anchor, nearest], thread)

    def put(self, painter: QPainter, box: QRectF, text: str, colour: str) -> None:
        if self.waiting is None:
            ink.tag(painter, box, text, self.look, colour)
        else:
            self.waiting.append((box, text, colour))

    def paint_waiting(self, painter: QPainter) -> None:
        for box, text, colour in self.waiting or ():
            ink.tag(painter, box, text, self.look, colour)
        self.waiting = self.waiting and []
