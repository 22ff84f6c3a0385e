"""Painting a Solid from far to near, with no OpenGL."""

from itertools import product

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from engine.maths.arrays import Floats, Indices
from engine.plots.box_cuts import Camera, Cut
from engine.plots.solid import Solid
from gui.plotting import ink
from gui.plotting.point_marks import PointMarks
from gui.plotting.ticks import tick_labels, tick_step
from gui.theme.theme import Theme

_CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
_SQUARE = np.array([(-1.0, -1.0), (1, -1), (1, 1), (-1, 1)])


class Scenery:
    def __init__(self, painter: QPainter, box: QRectF, look: Theme, camera: Camera) -> None:
        self.painter, self.box, self.look, self.camera = painter, box, look, camera
        # Room for the box at any angle, so that it keeps its size as it turns.
        margin = 1.6 * look.sizes.small
        self._scale = min((box.width() / 2 - margin) / 2**0.5, (box.height() / 2 - margin) / 3**0.5)
        # A tall view gets a tall box, which shows heights better.
        spare = (box.height() / 2 - margin) / self._scale
        self._stretch = min(max(1.0, (max(spare**2 - 2, 1)) ** 0.5), 1.35)

    def pixels(self, places: Floats) -> Floats:
        flat = places * [1, 1, self._stretch] @ self.camera.axes[:2].T * [1, -1]
        return np.asarray(flat * self._scale + [self.box.center().x(), self.box.center().y()])

    @property
    def _eye(self) -> Floats:
        """The line of sight, in the box's own units."""
        return np.asarray(self.camera.axes[2] / [1, 1, self._stretch])

    def paint(self, solid: Solid, dots: PointMarks) -> None:
        self._walls(solid)
        sheets = [*solid.sheets, *([solid.slice] if solid.slice else [])]
        sheets.sort(key=lambda sheet: float(sheet.corners.mean(axis=0) @ self._eye))
        layers = self._layers(solid.places, sheets)
        middles = {part: lines.mean(axis=1) for part, lines in solid.lines.items()}
        line_layers = {part: self._layers(places, sheets) for part, places in middles.items()}
        order, pixels = np.argsort(solid.places @ self._eye), self.pixels(solid.places)
        for layer in range(len(sheets) + 1):
            for part, lines in solid.lines.items():
                if part != "boundary":
                    self._segments(lines[line_layers[part] == layer], self._pen(part))
            dots.paint_in_turn(self.painter, pixels, order[layers[order] == layer])
            if layer < len(sheets):
                self._sheet(sheets[layer], sheets[layer] is solid.slice)
        # It lies in the sheets themselves, so it is neither before nor behind them.
        self._segments(solid.lines.get("boundary", np.empty((0, 2, 3))), self._pen("boundary"))

    def _layers(self, places: Floats, sheets: list[Cut]) -> Indices:
        """For each place, the first of the sheets that must be painted over it."""
        behind = [sheet.hides(places, self._eye) for sheet in sheets]
        return np.asarray(np.argmax([*behind, np.ones(len(places), dtype=bool)], axis=0))

    def _pen(self, part: str) -> QPen:
        look = self.look
        colour, alpha, width = {
            "wires": ("faint", 0.55, 1),
            "grid": ("ink", 0.08, 1),
            "boundary": ("ink", 1, look.sizes.line * 0.8),
            "shadow": ("faint", 1, look.sizes.line * 0.5),
            "misses": ("alarm", 0.8, look.sizes.hairline),
        }[part]
        return ink.pen(look.colour(colour, alpha), width)

    def _segments(self, segments: Floats, pen: QPen) -> None:
        ink.segments(self.painter, self.pixels(segments.reshape(-1, 3)).reshape(-1, 4), pen)

    def _sheet(self, sheet: Cut, is_slice: bool) -> None:
        look, colour = self.look, "muted" if is_slice else "visit"
        dashes = ink.DASHED if is_slice else ()
        self.painter.setPen(ink.pen(look.colour(colour), look.sizes.hairline * 1.3, dashes))
        self.painter.setBrush(look.colour(colour, 0.07 if is_slice else 0.2))
        self.painter.drawPolygon(ink.polygon(self.pixels(sheet.corners)))

    def _walls(self, solid: Solid) -> None:
        """The three faces furthest from the eye, with a grid on them and numbers along them."""
        look, far = self.look, -np.copysign(1, self._eye)
        self.painter.setPen(ink.pen(look.colour("border"), look.sizes.hairline))
        self.painter.setBrush(look.colour("ink", 0.025))
        for axis in range(3):
            face = np.insert(_SQUARE, axis, far[axis], axis=1)
            self.painter.drawPolygon(ink.polygon(self.pixels(face)))
        # Height is numbered up the leftmost edge; the others along the floor's near edges.
        leftmost = _CORNERS[np.argmin(self.pixels(_CORNERS)[:, 0])]
        for axis, edge in enumerate((far * [1, -1, 1], far * [-1, 1, 1], leftmost)):
            self._axis(solid, axis, edge, far)

    def _axis(self, solid: Solid, axis: int, edge: Floats, far: Floats) -> None:
        look, (low, high), size = self.look, solid.box.ranges[axis], self.look.sizes.small
        along = np.eye(3)[axis]
        first, last = self.pixels(edge * (1 - along) + np.outer([-1, 1], along))
        length = float(np.hypot(*(last - first)))
        # An axis seen end on has no room for numbers; one with no name has nothing to measure.
        if length < 4 * size or not solid.names[axis]:
            return
        outward = (last - first)[::-1] * [1, -1] / length
        outward *= np.copysign(1, outward @ ((first + last) / 2 - self.pixels(np.zeros(3))))
        font, grid = look.font("small"), []
        for value, text in tick_labels((low, high), tick_step((low, high), length, 1.8 * size)):
            share = (value - low) / (high - low)
            corner = far * (1 - along) + (2 * share - 1) * along
            grid += [(corner, corner * (1 - 2 * way)) for way in np.delete(np.eye(3), axis, 0)]
            self._write(first + share * (last - first) + outward * size * 0.8, text, outward)
        self._segments(np.array(grid), self._pen("grid"))
        name = ink.elided(solid.names[axis], font, self.box.width() * (0.7 if axis == 2 else 0.35))
        if axis == 2:
            self._write(min(first, last, key=lambda end: end[1]) - [0, 1.6 * size], name, None)
        else:
            self._write((first + last) / 2 + outward * size * 2.4, name, outward, bold=True)

    def _write(self, at: Floats, text: str, outward: Floats | None, bold: bool = False) -> None:
        """Beside a spot, on its outward side, or else as a heading; and never outside the view."""
        bold |= outward is None
        font, box = self.look.font("small", bold), self.box
        width, half = ink.width_of(text, font), self.look.sizes.small / 2
        left = float(at[0]) - width * (1 - (0 if outward is None else float(outward[0]))) / 2
        x = min(max(left, box.left()), box.right() - width)
        y = min(max(float(at[1]), box.top() + half), box.bottom() - half)
        ink.write(self.painter, (x, y), text, font, self.look.colour("ink" if bold else "muted"))
