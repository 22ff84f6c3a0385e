"""The canvas, panel and views with more features than axes, worked by hand."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.document.viewport import fitted
from engine.files import documents
from engine.files.opening import examples
from gui.export.figures import canvas_figure, scene_of
from gui.export.pictures import image_of
from gui.theme.theme import theme
from gui.window.explore import VIEWS
from tests.gui.driver import LEFT
from tests.samples import document_of, trained, wide_rows


def load_wide(app, count=30, task="classify", **settings):
    settings = {"learner": "logistic"} | settings if task == "classify" else settings
    document = trained(document_of(wide_rows(count, 6, task), **settings), 20).document
    app.load(replace(document, viewport=fitted(document.viewport, document.points)))


def spot_of(app, point):
    return app.canvas.shown.seen.X[point, :2].tolist()


def loneliest(app):
    pixels = app.canvas.shown.pixels
    gaps = np.linalg.norm(pixels[:, None] - pixels, axis=2) + 1e9 * np.eye(len(pixels))
    return int(gaps.min(axis=1).argmax())


def test_edge_on_nothing_is_placed_or_moved_and_it_says_why(app):
    load_wide(app)
    version, point = app.session.version, loneliest(app)
    app.click(3.5, -3)
    assert "none can be placed" in app.notice
    app.drag((0, -3.5), (1, -3.5))
    assert "keeps still" in app.notice
    app.drag(spot_of(app, point), (2, 2))
    assert "or moved" in app.notice
    for tool in ("spray", "line"):
        app.tool(tool)
        app.drag((2, 1), (3, -1))
    assert app.session.version is version


def test_a_click_chooses_the_point_that_the_probe_adds_up(app):
    load_wide(app)
    probe = app.view("probe")
    point = loneliest(app)
    app.click(*spot_of(app, point))
    assert probe.picker.point.text() == str(point + 1)
    assert probe.spot == tuple(app.document.points.X[point])
    app.type(probe.picker.point, "3")
    app.pick(probe.picker.feature, "x₅")
    app.type(probe.picker.value, "7")
    assert probe.spot == (*app.document.points.X[2, :4], 7, app.document.points.X[2, 5])
    assert app.document.points.X[2, 4] != 7


def test_the_eraser_takes_the_point_that_is_under_it(app):
    load_wide(app)
    point, before = loneliest(app), app.points
    app.tool("erase")
    app.click(*spot_of(app, point))
    assert before[point] not in app.points and len(app.points) > 25


def test_by_two_features_gestures_change_just_those_two(app):
    load_wide(app)
    version = app.session.version
    QTest.mouseClick(app.canvas.facing, LEFT)
    menu = QApplication.activePopupWidget()
    app.choose(menu, "Two features, with the rest held still")
    app.choose(app.window.commands.menu("across"), "x₅")
    app.session.point_at(selection=np.array([3]))
    app.settle()
    app.command("hold at point")
    assert app.canvas.shown.axis_names == ("x₅", "x₂") and app.session.version is version
    held = app.document.points.X[3]
    app.click(1, 1, keys=Qt.ShiftModifier)
    expected = [held[0], 1, held[2], held[3], 1, held[5]]
    assert app.document.points.X[-1] == pytest.approx(expected, abs=0.03)
    app.drag(spot_of(app, -1), (0, -1))
    expected[4], expected[1] = 0, -1
    assert app.document.points.X[-1] == pytest.approx(expected, abs=0.05)
    before = app.document.now.weights
    app.tool("line")
    app.drag((-1, -1), (1, 1))
    assert np.flatnonzero(app.document.now.weights != before).tolist() == [1, 4, 6]
    assert app.session.frame.scores_at(np.array([[*held[:1], 1, *held[2:4], 1, held[5]]])) == (
        pytest.approx(0, abs=0.05)
    )


def test_three_features_are_edge_on_when_asked(app):
    app.load(trained(documents.load(examples()["Three features"])).document)
    app.command("edge on")
    on_the_right = app.canvas.shown.pixels[:, 0] > app.canvas.mapping.px(0.0)
    assert (on_the_right == app.document.points.y).all()


def test_a_weight_is_typed_over_its_bar(app):
    load_wide(app)
    app.press(app.panel.weights.largest.every)
    view, largest = app.view("weights"), int(np.abs(app.weights[:-1]).argmax())
    cell = view.table.visualRect(view.rows.index(0, 2)).center()
    QTest.mouseClick(view.table.viewport(), LEFT, pos=cell)
    QTest.mouseDClick(view.table.viewport(), LEFT, pos=cell)
    app.type(QApplication.focusWidget(), "0")
    assert app.weights[largest] == 0
    assert view.rows.text(5, 0) == app.document.points.feature_names[largest]
    app.pick(view.choices.units, "Weights, standardised")
    shown = {bar.index: bar.value for bar, _ in app.panel.weights.largest.rows.bars}
    expected = app.weights[:-1] * app.document.points.X.std(axis=0)
    assert [shown[index] for index in range(6)] == pytest.approx(expected)


def test_a_typed_review_is_scored_word_by_word(app):
    app.load(documents.load(examples()["Film reviews"]))
    view = app.view("sentences")
    QTest.mouseClick(view.every_word, LEFT, pos=QPoint(8, 8))
    app.settle()
    app.command("best fit")
    QTest.keyClicks(view.entry, "Brilliant, boring popcorn")
    app.settle()
    assert view.scored.text.startswith("Brilliant +1.263  boring −1.414  popcorn (new) 0  bias")
    assert view.preview.text.startswith("Score −0.17") and view.preview.text.endswith("Disliked")
    brilliant, boring = (theme().colour(run.wash) for run in view.scored.runs if run.wash)
    assert brilliant.blue() > brilliant.red() and boring.red() > boring.blue()
    QTest.keyClick(view.entry, Qt.Key_Return)
    app.settle()
    assert app.document.points.feature_names[-1] == "popcorn"
    for _ in range(3):
        app.command("undo")
    assert app.document.features == 2 and not view.every_word.isChecked()


@pytest.mark.parametrize(
    "model",
    [
        {"learner": "hinge", "count": 1200, "holdout": 0.2},
        {"hidden": (3,)},
        {"task": "multiclass", "classes": tuple("ABC")},
        {"task": "regress", "classes": ()},
    ],
)
@pytest.mark.usefixtures("short_sweeps")
def test_every_view_and_the_picture_work_either_way(app, model):
    load_wide(app, **model)
    for way in ("two features", "edge on"):
        app.command(way)
        figure = canvas_figure(scene_of(app.session.frame, 400, 300, theme()))
        assert len(set(np.frombuffer(image_of(figure, 1).constBits(), np.uint32))) > 20
    for kind in VIEWS:
        app.view(kind.key)
        card = app.window.explore.cards[kind.key]
        assert card.view.isVisible() or card.reason.text
