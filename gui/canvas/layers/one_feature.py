"""With one feature the canvas is a graph, and what the model predicts is drawn over the points."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from engine import plane
from engine.document import Document
from engine.explain.numbers import fraction, number
from engine.maths.arrays import Floats
from engine.maths.geometry import Point
from engine.maths.losses import sigmoid
from engine.maths.ties import predicted_classes
from gui.canvas.layers.axes import grid_steps
from gui.canvas.layers.boundary import handle
from gui.canvas.scene import Scene
from gui.drawing import ink

_MOST_RESIDUALS = 400


def residuals(painter: QPainter, scene: Scene) -> None:
    """Each point's miss, as a line or as the square that the loss adds up."""
    if not plane.is_graph(scene.document) or not 0 < len(scene.pixels) <= _MOST_RESIDUALS:
        return
    look, pixels = scene.look, scene.pixels
    predicted = scene.mapping.py(scene.scores_at(pixels))
    ends = np.column_stack([pixels, predicted]).clip(-1e4, 1e4).tolist()
    painter.setPen(ink.pen(look.colour("alarm", 0.8), look.sizes.hairline * 1.3))
    painter.setBrush(look.colour("alarm", 0.1))
    for x, y, on_line in ends:
        if scene.document.view.residual_squares:
            painter.drawRect(QRectF(x, y, abs(on_line - y), on_line - y).normalized())
        else:
            painter.drawLine(QLineF(x, y, x, on_line))


def overlay_kind(document: Document) -> str:
    """What Auto means for each learner."""
    if document.view.overlay != "auto":
        return document.view.overlay
    if document.loss.has_probabilities:
        return "sigmoid"
    return "sign" if document.loss.mistake_driven else "score"


def overlay(painter: QPainter, scene: Scene) -> None:
    """The score, its sign or its sigmoid, beside the least-squares line through the labels."""
    document, mapping, look = scene.document, scene.mapping, scene.look
    if document.features != 1 or not document.has_classes:
        return
    across = np.linspace(0, mapping.width, 241)
    kind = overlay_kind(document)
    squares = document.loss.key == "least-squares" and kind == "score"
    if (codes := scene.frame.line_through_codes) and not (squares and scene.frame.fit):
        rounding = f"regression on the codes: {fraction(codes.right)} right after rounding"
        name = "least squares" if document.is_yes_no else rounding
        _curve(painter, scene, across, codes.slope * mapping.x_at(across) + codes.at_zero, name)
    if not document.is_yes_no or not scene.weights.any():
        return
    scores = scene.scores_at(np.column_stack([across, across]))
    heights, name = {
        "sigmoid": (sigmoid(scores), "sigmoid(score)"),
        "sign": (predicted_classes(scores - document.cut, document.settings.tie), "prediction"),
        # Its targets are ±1, and the points stand at 0 and 1.
        "score": ((scores + 1) / 2, "(score + 1) / 2") if squares else (scores, "score"),
    }[kind]
    _curve(painter, scene, across, heights, name, look.colours.ink)


def _curve(
    painter: QPainter, scene: Scene, across: Floats, heights: Floats, name: str, colour: str = ""
) -> None:
    look = scene.look
    pixels = np.column_stack([across, scene.mapping.py(heights)])
    width = look.sizes.line * (1 if colour else 0.55)
    ink.stroke(painter, pixels, ink.pen(look.colour(colour or look.colours.series[0]), width))
    seen = pixels[scene.mapping.shows(pixels, -2 * look.sizes.marker)].tolist()
    if seen:
        anchor = seen[len(seen) * (13 if colour else 2) // 16]
        scene.labels.tag(painter, tuple(anchor), name, colour or look.colours.series[0])


def slope_corner(scene: Scene) -> tuple[Point, Point] | None:
    """Two pixels on the line, a round run apart: the slope triangle's foot and its top."""
    if not (plane.is_graph(scene.document) and scene.line and scene.ends):
        return None
    mapping, line = scene.mapping, scene.line
    run = 2 * grid_steps(mapping, scene.look)[0]
    (left, _), (right, _) = scene.ends
    start = round(mapping.x_at(left + 0.62 * (right - left)) / run * 2) * run / 2
    foot, top = (mapping.pixel((x, line.w1 * x + line.b)) for x in (start, start + run))
    return (foot, top) if mapping.shows(np.array([foot, top])).all() else None


def slope_triangle(painter: QPainter, scene: Scene) -> None:
    if not (corners := slope_corner(scene)):
        return
    (foot, top), look = corners, scene.look
    corner = top[0], foot[1]
    ink.stroke(painter, [foot, corner, top], ink.pen(look.colour("visit"), look.sizes.line * 0.6))
    handle(painter, scene, top, "slope")
    run, slope = 2 * grid_steps(scene.mapping, look)[0], float(scene.frame.weights[0])
    text = f"w = rise / run = {number(slope * run)} / {number(run)}"
    scene.labels.tag(painter, corner, text, "visit")
