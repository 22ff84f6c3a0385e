"""The space that some columns span, kept up to date as columns come and go."""

import math

import numpy as np

from engine.maths.arrays import MANY_INPUTS, Floats

# Columns that come this near to depending on each other are not trusted to an update.
_THIN = 1e-5
# Several classes with high powers have this many, though their inputs are few.
MANY_WEIGHTS = 64


class ColumnSpace:
    """The first `count` of the square `axes` span the columns, and the rest are free of them.

    Starting afresh takes a QR factorisation. With many weights that is slow, so one reflection of
    the axes makes room for a column, or closes its gap.
    """

    def __init__(self, width: int, inputs: int) -> None:
        self._updates = inputs >= MANY_INPUTS or width >= MANY_WEIGHTS
        self.columns: Floats = np.empty((width, 0))
        self._inverse: Floats = np.empty((0, 0))
        self.thinnest = 1.0
        self._factorise()

    @property
    def count(self) -> int:
        return int(self.columns.shape[1])

    def trades(self, along: Floats) -> Floats:
        """The mix of the columns that lies so far along each of the first axes."""
        if self._updates:
            return self._inverse @ along
        return np.asarray(np.linalg.solve(self._triangle, along), dtype=float)

    def add(self, column: Floats) -> None:
        count, along = self.count, column @ self.axes
        free = along[count:]
        self.columns = np.column_stack([self.columns, column])
        if not self._updates or min(self.thinnest, math.sqrt(free @ free)) < _THIN:
            self._factorise()
            return
        _reflect(self.axes[:, count:], _mirror(free, 0))
        height = float(column @ self.axes[:, count])
        inverse = np.zeros((count + 1, count + 1))
        inverse[:count, :count] = self._inverse
        inverse[:, count] = np.append(-self.trades(along[:count]), 1) / height
        self._inverse, self.thinnest = inverse, min(self.thinnest, abs(height))

    def drop(self, index: int) -> None:
        count = self.count
        self.columns = np.delete(self.columns, index, axis=1)
        if not self._updates or self.thinnest < _THIN:
            self._factorise()
            return
        # This row of the inverse is square to every other column: it is the direction set free.
        mirror = _mirror(self._inverse[index], count - 1)
        _reflect(self.axes[:, :count], mirror)
        _reflect(self._inverse, mirror)
        self._inverse = np.delete(self._inverse[:, :-1], index, axis=0)

    def _factorise(self) -> None:
        self.axes, triangle = np.linalg.qr(self.columns, mode="complete")
        self._triangle = triangle[: self.count]
        self.thinnest = float(np.abs(triangle.diagonal()).min(initial=1))
        if self._updates and self.thinnest:
            self._inverse = np.linalg.inv(self._triangle).astype(float)


def _mirror(direction: Floats, axis: int) -> Floats:
    """The normal of Householder's mirror, which turns a direction onto one axis."""
    normal = direction / math.sqrt(direction @ direction)
    normal[axis] += math.copysign(1, normal[axis])
    return normal / math.sqrt(normal @ normal)


def _reflect(rows: Floats, normal: Floats) -> None:
    rows -= np.outer(rows @ (2 * normal), normal)
