"""A label on the canvas can never seem to name another thing."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from engine.document import edits
from engine.files import documents
from engine.files.opening import examples
from engine.training.runner import FitBest, Runner
from gui.canvas import layers
from gui.canvas.layers.axes import axes_of
from gui.plotting import ink
from gui.plotting.labels import Labels
from gui.theme.theme import theme
from tests.samples import document_of


def painted(app, monkeypatch):
    """Each tag's box by its text, the ends of every straight stroke, and the scene."""
    tags, strokes, stroke = {}, [], ink.stroke

    def note(painter, points, pen):
        strokes.append(np.asarray(points, dtype=float))
        stroke(painter, points, pen)

    scene, image = app.canvas.compose(), QImage(8, 8, QImage.Format_RGB32)
    with monkeypatch.context() as patch, QPainter(image) as painter:
        patch.setattr(ink, "tag", lambda _, box, text, *rest: tags.update({text: box}))
        patch.setattr(ink, "stroke", note)
        layers.paint_all(painter, scene)
    return tags, [ends for ends in strokes if len(ends) == 2], scene


def test_an_arrow_to_a_crossing_out_of_view_keeps_off_the_numbers(app, monkeypatch):
    arrows = []
    monkeypatch.setattr(ink, "arrow", lambda _, tail, tip, *rest: arrows.append((tail, tip)))
    app.load(document_of([(12, 12, 0), (18, 18, 1)]))
    app.session.look(x_range=(10, 20), y_range=(10, 20), arrow=False)
    for crossing in np.arange(10.5, 19.5, 0.5).tolist():
        app.session.set_weights("Set", np.array([1, 0.001, -crossing]))
        app.settle()
        arrows.clear()
        *_, scene = painted(app, monkeypatch)
        shafts = [QRectF(QPointF(*a), QPointF(*b)).normalized() for a, b in arrows]
        assert len(shafts) == 2
        for text, box in axes_of(scene).numbers:
            assert not any(box.intersects(it.adjusted(-2, -2, 2, 2)) for it in shafts), text


def gap(box, line):
    """In pixels, from a box to a straight line; 0 if the line runs through it."""
    corners = box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()
    scores = [line.score(corner.toTuple()) / line.length for corner in corners]
    return max(0, min(scores), -max(scores))


def level(scene, score):
    return scene.pixel_line._replace(b=scene.pixel_line.b - score)


def assert_margins_are_named_on_their_own_sides(app, monkeypatch):
    tags, _, scene = painted(app, monkeypatch)
    for score, text in ((1, "margin: score +1"), (-1, "margin: score −1")):
        own, *others = (gap(tags[text], level(scene, at)) for at in (score, 0, -score))
        assert 0 < own < min(others)


@pytest.mark.parametrize("half_gap", [0.08, 0.25, 1])
def test_each_margin_s_label_is_nearest_its_own_margin(app, monkeypatch, half_gap):
    app.resize(1280, 720)
    for angle in np.linspace(0.1, 6.2, 9):
        w = np.array([np.cos(angle), np.sin(angle)]) / half_gap
        app.load(document_of([(4, 4, 1), (-4, -4, 0)], start=[*w, 0.3], learner="hinge"))
        assert_margins_are_named_on_their_own_sides(app, monkeypatch)


def test_a_margin_s_label_moves_along_when_its_own_side_has_no_room(app, monkeypatch):
    gap_example = documents.load(examples()["A narrow gap"])
    app.load(Runner().frame(edits.with_settings(gap_example, learner="hinge"), FitBest()).document)
    for size in ((1024, 640), (1280, 720), (1366, 768)):
        app.resize(*size)
        assert_margins_are_named_on_their_own_sides(app, monkeypatch)


def test_a_line_hemmed_in_by_others_is_tied_to_its_label(app, monkeypatch):
    document = document_of([(4, 4, 1), (-4, -4, 0)], start=[4, 3, 0.5], learner="hinge")
    document = edits.with_start(edits.with_pin(document, "Mine"), [4, 3, 0])
    app.load(Runner().frame(document).document)
    tags, strokes, scene = painted(app, monkeypatch)
    (box,) = [box for text, box in tags.items() if text.startswith("Mine")]
    assert all(gap(box, level(scene, score)) > 0 for score in (-1, 0, 1))
    pinned, reach = level(scene, -0.5), box.adjusted(-0.1, -0.1, 0.1, 0.1)
    assert any(abs(pinned.score(start)) < 1e-6 and reach.contains(*end) for start, end in strokes)


def test_a_crossing_s_label_keeps_off_the_margins_of_a_best_fit(app, monkeypatch):
    rows = [(1, 1, 0), (3, 2, 1), (2, 4, 1), (3, 4, 1), (2, 3, 0)]
    app.load(Runner().frame(document_of(rows, learner="hinge"), FitBest()).document)
    tags, _, scene = painted(app, monkeypatch)
    crossings = [box for text, box in tags.items() if text.startswith("−b/w₁")]
    assert crossings and all(gap(box, level(scene, at)) for box in crossings for at in (-1, 0, 1))


def test_a_point_s_label_is_nearer_to_it_than_to_its_neighbour(qapp):
    for angle in np.linspace(0, 6.2, 24):
        points = 200 + np.array([(0, 0), (np.cos(angle), np.sin(angle))]) * 22
        image = QImage(8, 8, QImage.Format_RGB32)
        with QPainter(image) as painter:
            box = Labels(QRectF(0, 0, 400, 400), theme(), points).tag(
                painter, (200, 200), "Point 1"
            )
        nearest = points.clip(box.topLeft().toTuple(), box.bottomRight().toTuple())
        own, other = np.hypot(*(nearest - points).T)
        assert own < other
