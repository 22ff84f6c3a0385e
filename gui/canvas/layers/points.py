"""The points themselves: one by one, or as a dense picture."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.document.points import PointSet
from engine.document.viewport import plotted
from engine.language import trc
from engine.maths.arrays import Flags, Floats, Indices
from engine.training.endings import Ending
from engine.training.frame import MOST_MARKERS
from gui.canvas.scene import CanvasScene, Picture
from gui.plotting import markers
from gui.plotting.crowding import SMALLEST_SCALE, scale_for
from gui.plotting.mapping import Mapping
from gui.plotting.point_marks import PointMarks, ring_wrong
from gui.theme.theme import Theme

_NONE = np.empty(0, dtype=np.intp)
# In markers.
_HALO, _INSIDE_A_RING = 2.3, 1.75


def marker_scale(scene: CanvasScene) -> float:
    """Crowds get smaller markers, which grow again on zooming in."""
    return (
        SMALLEST_SCALE if scene.is_dense else _scale(scene.seen_at_rest, scene.mapping, scene.look)
    )


@lru_cache(maxsize=2)
def _scale(points: PointSet, mapping: Mapping, look: Theme) -> float:
    pixels = mapping.pixels(*plotted(points))
    return scale_for(pixels[mapping.shows(pixels)], look)


def _stamp(
    painter: QPainter,
    scene: CanvasScene,
    targets: Floats,
    pixels: Floats,
    held: Flags | None = None,
) -> None:
    scale = marker_scale(scene)
    marks = PointMarks(scene.document, scene.look, targets, held=held, scale=scale)
    marks.paint(
        painter, pixels, np.flatnonzero(scene.mapping.shows(pixels, scene.look.sizes.marker))
    )


def all_points(painter: QPainter, scene: CanvasScene) -> None:
    points = scene.points
    if not scene.is_dense:
        _stamp(painter, scene, points.y, scene.pixels, points.held)
    elif scene.dense:
        _draw_picture(painter, scene, scene.dense)
        # Points placed since the picture was made show at once.
        fresh = slice(scene.dense.count, scene.dense.count + MOST_MARKERS)
        across, up = plotted(scene.seen)
        _stamp(painter, scene, points.y[fresh], scene.mapping.pixels(across[fresh], up[fresh]))


def _draw_picture(painter: QPainter, scene: CanvasScene, picture: Picture) -> None:
    """While a new picture is being made, the old one is stretched to follow the zoom."""
    corners = (scene.mapping.pixel(picture.mapping.value(c)) for c in picture.mapping.corners[::2])
    box = QRectF(*(QPointF(*corner) for corner in corners))
    if box.intersects(scene.mapping.box) and max(box.width(), box.height()) < 1e5:
        painter.drawImage(box, picture.image)


def has_rings(scene: CanvasScene) -> bool:
    """Before there is any line, ringing half the points as wrong would only puzzle."""
    frame = scene.frame
    return scene.document.viewport.rings and bool(frame.weights.any() or frame.now.step)


def lit(scene: CanvasScene) -> Indices:
    """The points of the chosen confusion cell, or those to blame when no line can succeed."""
    frame = scene.frame
    if scene.focus.cell and not scene.is_dense:
        return frame.in_cell(*scene.focus.cell)
    return frame.blamed if frame.ending is Ending.NOT_SEPARABLE else _NONE


def lit_points(painter: QPainter, scene: CanvasScene) -> None:
    if scene.dense_lit:
        _draw_picture(painter, scene, scene.dense_lit)
    if not len(which := lit(scene)):
        return
    halo, look = _light(painter, scene, which, _HALO), scene.look
    if has_rings(scene):
        # The halo has covered them.
        wrong = scene.pixels_of(np.intersect1d(which, scene.frame.wrong))
        ring_wrong(painter, look, wrong[scene.mapping.shows(wrong)], marker_scale(scene))
    name = (
        trc("key", "in the chosen cell") if scene.focus.cell else trc("key", "cannot all be right")
    )
    scene.name_mark(name, replace(halo, size=look.sizes.marker * 1.1))


def shown_off(scene: CanvasScene) -> Indices:
    """The points that a lesson's scene lights."""
    if not scene.pointing.quiets:
        return _NONE
    chosen = np.array(scene.pointing.points, dtype=np.intp)
    if "wrong" in scene.pointing.light:
        chosen = np.union1d(chosen, scene.frame.wrong[:MOST_MARKERS])
    return chosen[chosen < len(scene.document.points)]


def pointed_at(painter: QPainter, scene: CanvasScene) -> None:
    """The glow stays inside any ring that says that a point is wrong."""
    if len(which := shown_off(scene)):
        _light(painter, scene, which, _INSIDE_A_RING)


def _light(painter: QPainter, scene: CanvasScene, which: Indices, across: float) -> markers.Marker:
    pixels, look = scene.pixels_of(which), scene.look
    size = look.sizes.marker * across * marker_scale(scene)
    halo = markers.Marker("circle", size, look.wash("glow", 0.6).name(), look.colours.glow, 1.5)
    markers.stamp(painter, halo, pixels[scene.mapping.shows(pixels)])
    points = scene.document.points
    _stamp(painter, scene, points.y[which], pixels, scene.frame.problem.data.held[which])
    return halo
