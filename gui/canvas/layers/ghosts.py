"""Other lines beside the boundary: the one before, pinned ones, margins, hidden units."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from engine import plane
from engine.beyond.network import unit_names
from engine.explain.status import pin_words
from engine.maths.arrays import Floats
from engine.maths.geometry import Point
from gui.canvas.outlines import outlines, straight
from gui.canvas.scene import Scene
from gui.drawing import ink, markers


def _stroke_all(painter: QPainter, lines: list[Floats], pen: QPen) -> None:
    for line in lines:
        ink.stroke(painter, line, pen)


def _along(line: Floats, share: float) -> Point:
    steps = np.arange(len(line))
    x, y = (float(np.interp(share * steps[-1], steps, values)) for values in line.T)
    return x, y


def _name(
    painter: QPainter, scene: Scene, lines: list[Floats], text: str, colour: str, turn: int
) -> QRectF:
    """Labels a line, each at a different place along its own, or says that it is not in view."""
    if not lines:
        corner = 0.0, scene.mapping.height - 4 * scene.look.sizes.small * (turn + 1)
        return scene.labels.tag(painter, corner, f"{text} · not in view", colour)
    anchor = _along(max(lines, key=len), (0.8, 0.2, 0.65, 0.35, 0.9, 0.1)[turn % 6])
    return scene.labels.tag(painter, scene.mapping.clamp(anchor), text, colour)


def previous(painter: QPainter, scene: Scene) -> None:
    frame, look = scene.frame, scene.look
    # A dashed curve is slow to draw, and small steps of a curve would hide it anyway.
    worth_it = scene.document.is_flat or frame.problem.batch == 1
    if frame.now.last and worth_it and not frame.rivals:
        weights = frame.problem.to_axis(frame.now.last.before)
        pen = ink.pen(look.colour("faint"), look.sizes.line * 0.65, ink.DASHED)
        _stroke_all(painter, outlines(scene, frame.problem, weights, scene.document.cut), pen)


def margins(painter: QPainter, scene: Scene) -> None:
    """The lines where the score is ±1, and the support vectors on or inside them."""
    frame, look = scene.frame, scene.look
    if not frame.problem.loss.has_margins:
        return
    for level, colour in zip((-1, 1), look.colours.classes, strict=False):
        pen = ink.pen(look.colour(colour), look.sizes.line * 0.5, ink.DOTTED)
        lines = outlines(scene, frame.problem, scene.weights, level)
        _stroke_all(painter, lines, pen)
        if lines:
            anchor = _along(max(lines, key=len), 0.85)
            scene.labels.tag(painter, anchor, f"margin: score {'+−'[level < 0]}1", colour)
    if not scene.is_dense and frame.weights[:-1].any():
        box = markers.Marker("square", look.sizes.marker * 1.75, None, look.colours.muted, 1.2)
        markers.stamp(painter, box, scene.pixels_of(frame.support_vectors()))


def pins(painter: QPainter, scene: Scene) -> None:
    document, look = scene.document, scene.look
    for turn, (pin, tally) in enumerate(zip(document.pins, scene.frame.pins, strict=False)):
        colour = look.colours.series[(turn + len(document.rivals)) % len(look.colours.series)]
        lines = straight(scene, pin.weights)
        _stroke_all(painter, lines, ink.pen(look.colour(colour, 0.8), look.sizes.line * 0.6))
        line = plane.line_of(document, pin.weights)
        if line and line.w1 and line.w2:
            spots = scene.mapping.pixels(*np.diag([-line.b / line.w1, -line.b / line.w2]))
            mark = markers.dot(colour, look, "square", hollow=True, scale=0.65)
            markers.stamp(painter, mark, spots[scene.mapping.shows(spots)])
        text = pin_words(document, pin, tally)
        scene.hotspots[f"pin {turn}"] = _name(painter, scene, lines, text, colour, turn + 1)


def hidden_units(painter: QPainter, scene: Scene) -> None:
    """Each unit of the first layer is a linear score, with a line of its own."""
    document, look = scene.document, scene.look
    if not document.settings.hidden:
        return
    font, first = look.font("small", bold=True), document.model.layers(scene.weights)[0]
    # Qt draws a line one pixel wide several times faster than any other.
    pen = ink.pen(look.colour("visit", 0.8), round(look.sizes.hairline))
    for name, weights in zip(unit_names(document)[1], first, strict=True):
        lines = straight(scene, weights)
        _stroke_all(painter, lines, pen)
        if lines:
            side = 1.4 * font.pixelSize()
            box = scene.labels.beside(_along(lines[0], 0.06), side, side)
            ink.write(painter, (box.left(), box.center().y()), name, font, look.colour("visit"))
