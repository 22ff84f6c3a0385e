"""How points are marked, wherever they are drawn: hollow if held back, ringed if wrong."""

import numpy as np
from PySide6.QtGui import QPainter

from engine.document.document import Document
from engine.maths.arrays import Flags, Floats, Indices
from gui.plotting.crowding import ring_strength
from gui.plotting.markers import Marker, point_kinds, point_markers, stamp, stamp_kinds
from gui.theme.theme import Theme

_CROWD = 100
# A crowd is painted in this many rounds, so that no class buries another.
_ROUNDS = 8
_ALL = slice(None)


class PointMarks:
    """Some points, made ready to paint."""

    def __init__(
        self,
        document: Document,
        look: Theme,
        targets: Floats,
        *,
        held: Flags | None = None,
        wrong: Flags | None = None,
        scale: float = 1.0,
    ) -> None:
        self._look, self._scale, self._wrong = look, scale, wrong
        self._markers = point_markers(document, look, scale=scale)
        self._kinds = point_kinds(document, targets).astype(np.intp)
        if held is not None and held.any():
            self._kinds[~held] += len(self._markers)
            self._markers = point_markers(document, look, hollow=True, scale=scale) + self._markers

    def paint(self, painter: QPainter, pixels: Floats, which: Indices | slice = _ALL) -> None:
        """Given where all of the points are."""
        kinds, pixels = self._kinds[which], pixels[which]
        rounds = np.arange(len(kinds)) % (1 if len(kinds) < _CROWD else _ROUNDS)
        order = np.lexsort((kinds, rounds))
        if self._wrong is not None:
            ring_wrong(painter, self._look, pixels[self._wrong[which]], self._scale)
        stamp_kinds(painter, self._markers, kinds[order].tolist(), pixels[order])

    def paint_in_turn(self, painter: QPainter, pixels: Floats, which: Indices) -> None:
        """Each of these over those before it, ring and all."""
        markers = [*self._markers, wrong_ring(self._look, self._scale)]
        wrong = np.zeros(len(which), dtype=bool) if self._wrong is None else self._wrong[which]
        kinds = np.insert(self._kinds[which], np.flatnonzero(wrong), len(markers) - 1)
        stamp_kinds(painter, markers, kinds.tolist(), pixels[which.repeat(1 + wrong)])


def wrong_ring(look: Theme, scale: float = 1.0) -> Marker:
    size, width = look.sizes.marker * 2 * scale, look.sizes.hairline * 1.3
    return Marker("circle", size, None, look.colours.ink, width)


def ring_wrong(painter: QPainter, look: Theme, pixels: Floats, scale: float = 1.0) -> None:
    """Rings go under the points, and are the fainter the more there are."""
    if len(pixels) and (strength := ring_strength(len(pixels))):
        opacity = painter.opacity()
        painter.setOpacity(opacity * strength)
        stamp(painter, wrong_ring(look, scale), pixels)
        painter.setOpacity(opacity)


def selection_box(look: Theme, scale: float = 1.0) -> Marker:
    size, width = look.sizes.marker * 1.65 * scale, look.sizes.line * 0.6
    return Marker("square", size, None, look.colours.accent, width)


def box_selected(painter: QPainter, look: Theme, pixels: Floats, scale: float = 1.0) -> None:
    stamp(painter, selection_box(look, scale), pixels)
