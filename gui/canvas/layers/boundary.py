"""The boundary, with the handles that move it."""

import math

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.document import plane
from engine.language import tr, trc
from engine.maths.geometry import Line, Point, axis_crossing
from engine.session.pointing import Anchor
from engine.words.equations import crossing_label
from gui.canvas.layers.axes import axes_of
from gui.canvas.layers.points import marker_scale
from gui.canvas.outlines import outlines
from gui.canvas.scene import CanvasScene
from gui.plotting import ink


def boundary(painter: QPainter, scene: CanvasScene) -> None:
    look, document = scene.look, scene.document
    width = look.sizes.line * (1.35 if scene.hovered == "line" else 1)
    stroke = ink.pen(look.colour("ink"), width)
    if document.features == 1 and document.has_classes:
        # With one feature the boundary is a point. This thin line only carries it up the page.
        stroke = ink.pen(look.colour("ink"), width / 2, ink.DASHED)
    lines = outlines(scene, scene.frame.problem, scene.weights, document.cut)
    if marker_scale(scene) < 1:
        # A pale edge sets the line off from a crowd.
        edge = ink.pen(look.colour("card"), stroke.widthF() + 3 * look.sizes.hairline)
        scene.draw_lines(painter, "boundary", lines, edge)
    name = trc("key", "boundary") if document.has_classes else trc("key", "prediction")
    scene.draw_lines(painter, "boundary", lines, stroke, name if scene.stands_alone else "")


def arrow(painter: QPainter, scene: CanvasScene) -> None:
    if not scene.arrow:
        return
    look, (foot, tip) = scene.look, scene.arrow
    colour = look.colour("accent" if scene.hovered == "arrow" else "ink")
    ink.arrow(painter, foot, tip, ink.pen(colour, look.sizes.line * 0.72), look.sizes.marker)
    beyond = tip[0] + (tip[0] - foot[0]) * 0.2, tip[1] + (tip[1] - foot[1]) * 0.2
    font, aside = look.font(bold=True), np.array([foot[1] - tip[1], tip[0] - foot[0]]) * 0.28
    letter = scene.document.notation.weights
    box = QRectF(0, 0, ink.width_of(letter, font), font.pixelSize() * 0.8)
    spots = np.array([beyond, tip + aside, tip - aside]).tolist()
    box = scene.labels.best([box.translated(QPointF(*spot) - box.center()) for spot in spots])
    scene.write(painter, box, letter, font, colour)


def crossings(painter: QPainter, scene: CanvasScene) -> None:
    # A line that is wholly out of view has one pointer of its own.
    if not scene.ends:
        return
    shown = {axis: at for axis, at in scene.crossings.items() if scene.mapping.shows(np.array(at))}
    for axis, at in shown.items():
        handle(painter, scene, at, f"crossing {axis}")
    if not scene.document.viewport.crossing_labels:
        return
    true_line = plane.line_of(scene.document, scene.document.drawn(scene.frame.weights))
    for axis, at in scene.crossings.items():
        # A label gives the real step's value, so it waits until the gliding line has all but come.
        if not true_line or not _has_arrived(scene, true_line, axis, at):
            continue
        if axis in shown and scene.pointing.cites(Anchor("crossing", axis)):
            continue
        # A line through the origin crosses both axes there, so one arrow is enough.
        if axis not in shown and axis and scene.crossings.get(0) == at:
            continue
        anchor = at if axis in shown else pointer(painter, scene, at)
        has_room = scene.mapping.width > 36 * scene.look.sizes.small
        text = crossing_label(scene.document, true_line, axis)
        if axis not in shown and has_room:
            text = tr("{crossing}, out of view", crossing=text)
        # Each label leans away from the other crossing, so that it is clear whose it is.
        other = scene.crossings.get(1 - axis, at) if axis in shown else at
        way = at[0] - other[0], at[1] - other[1]
        # In the window, the panel gives the crossings too.
        optional = scene.document.has_classes and not scene.stands_alone
        scene.labels.tag(painter, anchor, text, way=way, owner="boundary", optional=optional)


def _has_arrived(scene: CanvasScene, line: Line, axis: int, at: Point) -> bool:
    crossing = axis_crossing(line[axis], line.b)
    if crossing is None:
        return False
    true = scene.mapping.pixel((0.0, crossing) if axis else (crossing, 0.0))
    return math.dist(*map(scene.mapping.clamp, (true, at))) < scene.look.sizes.marker


def handle(painter: QPainter, scene: CanvasScene, at: Point, name: str) -> None:
    look, hovered = scene.look, scene.hovered == name
    half = look.sizes.marker * (0.55 if hovered else 0.42)
    painter.setPen(ink.pen(look.colour("accent" if hovered else "ink"), look.sizes.line * 0.66))
    painter.setBrush(look.colour("card"))
    if (
        marker_scale(scene) == 1
        and (np.abs(scene.pixels - at) < look.sizes.marker * 0.6).all(axis=1).any()
    ):
        # It frames a point instead of hiding it.
        half = look.sizes.marker * 0.9
        painter.setBrush(ink.NO_BRUSH)
    painter.drawRoundedRect(
        QRectF(at[0] - half, at[1] - half, 2 * half, 2 * half), half / 3, half / 3
    )
    scene.labels.reserve(at, half)
    scene.labels.handles.append(at)


def _way_off_the_numbers(box: QRectF, scene: CanvasScene) -> Point:
    """An axis that is out of view has its numbers at the edge, just where an arrow would go."""
    numbers, step = [box for _, box in axes_of(scene).numbers], scene.look.sizes.small
    room = scene.mapping.box.marginsAdded(QMarginsF() + 1)
    for far in (0, step, 2 * step, 3 * step):
        for shift in ((0, -far), (far, 0), (0, far), (-far, 0)):
            moved = box.translated(*shift)
            if room.contains(moved) and not any(map(moved.intersects, numbers)):
                return shift
    return 0, 0


def pointer(painter: QPainter, scene: CanvasScene, towards: Point) -> Point:
    """An arrow at the canvas's edge, pointing at something beyond it. Returns its tail."""
    look = scene.look
    tip = scene.mapping.clamp(towards, look.sizes.marker * 0.6)
    angle, length = math.atan2(towards[1] - tip[1], towards[0] - tip[0]), look.sizes.marker * 1.5
    tail = tip[0] - length * math.cos(angle), tip[1] - length * math.sin(angle)
    shaft = QRectF(QPointF(*tail), QPointF(*tip)).normalized()
    x, y = _way_off_the_numbers(shaft.marginsAdded(QMarginsF() + length * 0.2), scene)
    tip, tail = (tip[0] + x, tip[1] + y), (tail[0] + x, tail[1] + y)
    ink.arrow(painter, tail, tip, ink.pen(look.colour("ink"), look.sizes.line * 0.6), length * 0.45)
    scene.labels.reserve(((tip[0] + tail[0]) / 2, (tip[1] + tail[1]) / 2), length * 0.4)
    scene.labels.tags.append(scene.labels.taken[-1].adjusted(-8, -8, 8, 8))
    return tail
