"""Marks on particular points: wrong, visited, pulling, selected, probed."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from engine.document.viewport import pair_of, plotted
from engine.language import tr, trc
from engine.maths.arrays import Floats
from engine.maths.geometry import Point
from engine.session.pointing import Anchor
from engine.training.endings import Ending
from engine.training.frame import MOST_MARKERS
from engine.words.numbers import place, whole
from engine.words.probe import verdict_words
from gui.canvas.layers.point_labels import is_numbered
from gui.canvas.layers.points import has_rings, marker_scale
from gui.canvas.scene import CanvasScene
from gui.plotting import ink, markers
from gui.plotting.crowding import ring_strength
from gui.plotting.point_marks import box_selected, ring_wrong, selection_box, wrong_ring

_MOST_PULLS = 120
_MOST_NUMBERED = 12
_VISIT_RING = 2.75
# The scale of a ring or a box in the key.
_IN_KEY = 0.5


def rings(painter: QPainter, scene: CanvasScene) -> None:
    frame, look = scene.frame, scene.look
    if not has_rings(scene):
        return
    wrong = scene.pixels_of(frame.wrong)
    wrong = wrong[scene.mapping.shows(wrong, look.sizes.marker)]
    ring_wrong(painter, look, wrong, marker_scale(scene))
    if not ring_strength(len(wrong)):
        scene.name_mark(trc("key", "wrong: too many to ring"), wrong_ring(look, _IN_KEY))
    elif len(wrong):
        scene.name_mark(trc("key", "wrong"), wrong_ring(look, _IN_KEY))


def _visited(scene: CanvasScene) -> Floats:
    """Where the points of this step are, unless it took them all."""
    step = scene.frame.step
    if step and (step.size == 1 or scene.frame.problem.steps_per_pass > 1):
        return scene.pixels_of(step.points[:_MOST_PULLS])
    return np.empty((0, 2))


def visits(painter: QPainter, scene: CanvasScene) -> None:
    if not len(visited := _visited(scene)):
        return
    look, scale = scene.look, marker_scale(scene) if len(visited) > 1 else 1
    size, width = look.sizes.marker * _VISIT_RING * scale, look.sizes.line * 0.9 * scale
    ring = markers.Marker("circle", size, None, look.colours.visit, width)
    markers.stamp(painter, ring, visited[scene.mapping.shows(visited, size)])
    sample = replace(ring, size=look.sizes.marker, edge_width=look.sizes.line * 0.7)
    scene.name_mark(trc("key", "visited"), sample)


def room_for_visit(painter: QPainter, scene: CanvasScene) -> None:
    for x, y in _visited(scene)[:1].tolist():
        scene.labels.reserve((x, y), scene.look.sizes.marker * _VISIT_RING / 2)


def pulls(painter: QPainter, scene: CanvasScene) -> None:
    """In a batch step, a stalk on each point shows which way it pulled the line, and how hard."""
    step, line, look = scene.frame.step, scene.pixel_line, scene.look
    if scene.frame.ending or scene.frame.rivals:
        return
    if not (step and line and scene.document.has_classes and 1 < step.size <= _MOST_PULLS):
        return
    # A point that wants a higher score draws the line to its No side.
    lengths = -step.errors / max(1.0, float(np.abs(step.errors).max())) * look.sizes.marker * 3.4
    felt = np.abs(lengths) > look.sizes.marker * 0.6
    tails = scene.pixels_of(step.points[felt])
    tips = tails + np.outer(lengths[felt], line.with_length(1)[:2])
    pen = ink.pen(look.colour("visit", 0.8), look.sizes.line * 0.55)
    # Round ends would make them several times slower to draw.
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    painter.setPen(pen)
    painter.drawLines([QLineF(*ends) for ends in np.hstack([tails, tips]).tolist()])
    if len(tails):
        scene.name_mark(trc("key", "pull on the line"), pen)


def blame(painter: QPainter, scene: CanvasScene) -> None:
    """The caption names the points that cannot all be right, so they wear their numbers."""
    if scene.frame.ending is Ending.NOT_SEPARABLE and not (scene.focus.cell or is_numbered(scene)):
        blamed, font = scene.frame.blamed[:_MOST_NUMBERED], scene.look.font(bold=True)
        for index, pixel in zip(blamed.tolist(), scene.pixels_of(blamed), strict=True):
            if scene.mapping.shows(pixel):
                at, text = (float(pixel[0]), float(pixel[1])), whole(index + 1)
                scene.labels.reserve(at, scene.look.sizes.marker * 0.75)
                size = ink.width_of(text, font) + 6, font.pixelSize()
                box = scene.labels.beside(painter, [at], size)
                ink.write(
                    painter,
                    (box.left() + 3, box.center().y()),
                    text,
                    font,
                    scene.look.colour("ink"),
                )


def selection(painter: QPainter, scene: CanvasScene) -> None:
    look, chosen = scene.look, scene.focus.selection
    if not 0 < len(chosen) <= MOST_MARKERS:
        return
    across, up = plotted(scene.seen)
    pixels = scene.mapping.pixels(across[chosen], up[chosen])
    seen = scene.mapping.shows(pixels)
    box_selected(painter, look, pixels[seen], marker_scale(scene))
    if len(chosen) > _MOST_NUMBERED:
        scene.name_mark(trc("key", "selected"), selection_box(look, _IN_KEY))


def selection_names(painter: QPainter, scene: CanvasScene) -> None:
    chosen = scene.focus.selection
    if not 0 < len(chosen) <= _MOST_NUMBERED:
        return
    pixels = scene.mapping.pixels(*(values[chosen] for values in plotted(scene.seen)))
    seen = scene.mapping.shows(pixels)
    for index, (x, y) in zip(chosen[seen].tolist(), pixels[seen].tolist(), strict=True):
        sentence = scene.points.texts[index] if scene.points.texts else ""
        scene.labels.reserve((x, y), scene.look.sizes.marker * marker_scale(scene))
        scene.labels.tag(
            painter, (x, y), sentence or tr("Point {number}", number=whole(index + 1)), "accent"
        )


def spot_pixel(scene: CanvasScene, spot: tuple[float, ...], answer: bool) -> Point | None:
    """Where a spot is, if it is in view."""
    if len(spot) != scene.document.features:
        return None
    first, second = pair_of(scene.document.viewport, len(spot))
    up = spot[second] if len(spot) > 1 else 0.0
    if len(spot) == 1 and answer and not scene.document.has_classes:
        up = float(scene.frame.scores_at(np.array([spot]))[0])
    x, y = scene.mapping.pixel((spot[first], up))
    return (x, y) if scene.mapping.shows(np.array([x, y])) else None


def probe(painter: QPainter, scene: CanvasScene, answer: bool = True) -> None:
    spot, look, frame = scene.focus.probe, scene.look, scene.frame
    if spot is None or not (at := spot_pixel(scene, spot, answer)):
        return
    x, y = at
    size, pen = look.sizes.marker, ink.pen(look.colour("visit"), look.sizes.line * 0.6)
    ink.ring(painter, (x, y), size * 0.6, pen)
    ink.stroke(painter, [(x - size, y), (x + size, y)], pen)
    ink.stroke(painter, [(x, y - size), (x, y + size)], pen)
    if scene.pointing.cites(Anchor("spot", spot=spot)):
        return
    scene.labels.reserve((x, y), size * 0.7)
    scene.labels.tag(
        painter, (x, y), verdict_words(frame, spot) if answer else place(spot), "visit"
    )
