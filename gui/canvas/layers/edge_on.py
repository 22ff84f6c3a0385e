"""The canvas with the boundary edge on. Here the boundary keeps still, and the points move."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from engine.language import tr, trc
from engine.maths.geometry import Line, chord
from engine.plots.density import dots_picture
from engine.words.facing import edge_words
from engine.words.probe import verdict_words
from engine.words.status import no_line_words, side_name, side_words
from gui.canvas.dense import colours_of
from gui.canvas.layers import axes, marks, own_run, point_labels, points, regions, words
from gui.canvas.scene import CanvasScene
from gui.plotting import ink, markers
from gui.plotting.point_marks import PointMarks

_UNLIT = 0.35


def _score_line(scene: CanvasScene, level: float = 0.0) -> Line:
    """The line whose own score, at each spot, is the model's less `level`."""
    return Line(scene.edge.unit if scene.edge else 0, 0, scene.document.cut - level)


def shading(painter: QPainter, scene: CanvasScene) -> None:
    if scene.document.is_yes_no and scene.line:
        regions.two_sides(painter, scene, _score_line(scene))
    else:
        painter.fillRect(scene.mapping.box, scene.look.colour("card"))


def rings(painter: QPainter, scene: CanvasScene) -> None:
    if not scene.is_dense:
        marks.rings(painter, scene)
        own_run.disputed_points(painter, scene)


def grid_and_points(painter: QPainter, scene: CanvasScene) -> None:
    if scene.still is None:
        axes.grid(painter, scene)
    else:
        painter.drawImage(0, 0, scene.still)
    painter.setOpacity(_UNLIT if scene.focus.cell else 1)
    if scene.is_dense:
        _dots(painter, scene, slice(None))
    else:
        look, scale, seen = scene.look, points.marker_scale(scene), scene.seen
        stamps = PointMarks(scene.document, look, seen.y, held=seen.held, scale=scale)
        in_view = np.flatnonzero(scene.mapping.shows(scene.pixels, look.sizes.marker))
        stamps.paint(painter, scene.pixels, in_view)
        point_labels.point_labels(painter, scene)
    painter.setOpacity(1)
    if scene.is_dense and scene.focus.cell and scene.points is scene.frame.document.points:
        _dots(painter, scene, scene.frame.in_cell(*scene.focus.cell))


def _dots(painter: QPainter, scene: CanvasScene, which: slice | np.ndarray) -> None:
    """A new picture is needed at every step, and one of density would take too long."""
    mapping, seen = scene.mapping, scene.seen
    pixels = mapping.pixels(*seen.X[which].T)
    kinds = markers.point_kinds(scene.document, seen.y[which])
    if not len(pixels):
        return
    side = round(scene.look.sizes.marker / (4.5 if len(seen) <= 20_000 else 7))
    # The picture need only cover the points.
    corner = np.floor(pixels.min(axis=0) - side).clip(0, (mapping.width, mapping.height))
    ends = (pixels.max(axis=0) + side).clip(0, (mapping.width, mapping.height))
    size = int(ends[0] - corner[0]) + 1, int(ends[1] - corner[1]) + 1
    rows = dots_picture(pixels - corner, kinds, colours_of(scene), size, side)
    painter.drawImage(
        QPointF(*corner), QImage(rows.data, *size, QImage.Format.Format_ARGB32_Premultiplied)
    )


def boundary(painter: QPainter, scene: CanvasScene) -> None:
    look = scene.look
    if scene.frame.problem.loss.has_margins and scene.line:
        for level, colour in zip((-1, 1), look.colours.classes, strict=False):
            pen = ink.pen(look.colour(colour), look.sizes.line * 0.5, ink.DOTTED)
            line = scene.mapping.line_in_pixels(_score_line(scene, level))
            if ends := chord(scene.mapping.corners, line):
                scene.draw_lines(painter, f"margin {level}", [np.array(ends)], pen)
    if scene.ends:
        pen = ink.pen(look.colour("ink"), look.sizes.line)
        scene.draw_lines(painter, "boundary", [np.array(scene.ends)], pen)


def side_names(painter: QPainter, scene: CanvasScene) -> None:
    document, look, mapping = scene.document, scene.look, scene.mapping
    if not (scene.line and document.has_classes):
        return
    font, inset, middle = look.font(bold=True), look.gaps(1.75), mapping.px(0.0)
    height = font.pixelSize() * 1.4
    for side, room in enumerate((middle, mapping.width - middle)):
        room = min(room, mapping.width) - 2 * inset
        text, colour = _side(scene, side, room)
        if room < 3 * font.pixelSize():
            continue
        text = ink.elided(text, font, room)
        width = ink.width_of(text, font)
        left = mapping.width - inset - width if side else inset
        tops = (inset * 0.7 + height * row for row in range(4))
        box = scene.labels.best([QRectF(left, top, width, height) for top in tops])
        ink.write(painter, (box.left(), box.center().y()), text, font, look.colour(colour))


def _side(scene: CanvasScene, side: int, room: float) -> tuple[str, str]:
    """Its name and colour. Side 1 is on the right."""
    document = scene.document
    if not document.is_yes_no:
        return trc("side", "Predicted rightly") if side else trc("side", "Predicted wrongly"), "ink"
    text, colour = side_words(document, side), scene.look.colours.classes[side]
    fits = ink.width_of(text, scene.look.font(bold=True)) <= room
    return text if fits else side_name(document, side), colour


def probe(painter: QPainter, scene: CanvasScene) -> None:
    """A spot that is not one of the points has a score, and so a line up the page."""
    spot, frame, document, edge = scene.focus.probe, scene.frame, scene.document, scene.edge
    if not (spot and edge and edge.unit and len(spot) == document.features):
        return
    if document.model.outputs > 1:
        return
    score = float(frame.scores_at(np.array([spot]))[0])
    x, height = scene.mapping.px((score - document.cut) / edge.unit), scene.mapping.height
    if 0 <= x <= scene.mapping.width:
        pen = ink.pen(scene.look.colour("visit"), scene.look.sizes.line * 0.6, ink.DASHED)
        scene.draw_lines(painter, "probe", [np.array([(x, 0), (x, height)])], pen)
        scene.labels.tag(painter, (x, height / 4), verdict_words(frame, spot), "visit")


def remarks(painter: QPainter, scene: CanvasScene) -> None:
    document, unit = scene.document, scene.edge.unit if scene.edge else 0.0
    said = [no_line_words(scene.frame)]
    if "scale" not in scene.pointing.unmarked:
        said.append(edge_words(document, unit))
    if document.pins or document.rivals:
        said.append(tr("Only the learner's own boundary is edge on, so no other is drawn"))
    for text in filter(None, said):
        words.put_remark(painter, scene, text)
    in_view = scene.mapping.shows(scene.mapping.pixels(*scene.seen.X.T), 1)
    words.offer_to_fit(painter, scene, len(in_view) - int(in_view.sum()))
