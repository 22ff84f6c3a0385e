"""Between axis values and pixels. Done in doubles here, since Qt's transforms lose far offsets."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QRectF

from engine.document.viewport import Range
from engine.maths.arrays import Flags, Floats
from engine.maths.geometry import Line, Point

Values = TypeVar("Values", float, Floats)


@dataclass(frozen=True)
class Mapping:
    x_range: Range
    y_range: Range
    width: float
    height: float
    left: float = 0.0
    top: float = 0.0

    @classmethod
    def onto(cls, box: QRectF, x_range: Range, y_range: Range) -> "Mapping":
        return cls(x_range, y_range, max(1, box.width()), max(1, box.height()), box.x(), box.y())

    @property
    def box(self) -> QRectF:
        return QRectF(self.left, self.top, self.width, self.height)

    @property
    def corners(self) -> list[Point]:
        right, bottom = self.left + self.width, self.top + self.height
        return [(self.left, self.top), (right, self.top), (right, bottom), (self.left, bottom)]

    @property
    def x_per_pixel(self) -> float:
        return (self.x_range[1] - self.x_range[0]) / self.width

    @property
    def y_per_pixel(self) -> float:
        return (self.y_range[1] - self.y_range[0]) / self.height

    def px(self, x: Values) -> Values:
        return self.left + (x - self.x_range[0]) / self.x_per_pixel

    def py(self, y: Values) -> Values:
        return self.top + (self.y_range[1] - y) / self.y_per_pixel

    def x_at(self, px: Values) -> Values:
        return self.x_range[0] + (px - self.left) * self.x_per_pixel

    def y_at(self, py: Values) -> Values:
        return self.y_range[1] - (py - self.top) * self.y_per_pixel

    def pixel(self, point: Point) -> Point:
        return self.px(point[0]), self.py(point[1])

    def pixels(self, x: Floats, y: Floats) -> Floats:
        """`(n, 2)`, stored by columns: numpy is several times slower over many rows of two."""
        return np.stack([self.px(x), self.py(y)]).T

    def value(self, pixel: Point) -> Point:
        return self.x_at(pixel[0]), self.y_at(pixel[1])

    def shows(self, pixels: Floats, margin: float = 0.0) -> Flags:
        offsets = np.abs(pixels - [self.left + self.width / 2, self.top + self.height / 2])
        return np.asarray((offsets <= [self.width / 2 + margin, self.height / 2 + margin]).all(-1))

    def clamp(self, pixel: Point, inset: float = 0.0) -> Point:
        return (
            min(max(pixel[0], self.left + inset), self.left + self.width - inset),
            min(max(pixel[1], self.top + inset), self.top + self.height - inset),
        )

    def line_in_pixels(self, line: Line) -> Line:
        """A line that gives each pixel the score of the spot under it."""
        origin = line.score(self.value((0.0, 0.0)))
        return Line(line.w1 * self.x_per_pixel, -line.w2 * self.y_per_pixel, origin)
