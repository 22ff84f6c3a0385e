"""The views of loss, probability and evaluation, worked by hand."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from engine.document import edits
from engine.document.rivals import Rival
from engine.files.opening import blank
from gui.plotting import ink
from gui.theme.theme import DARK, Theme
from gui.views.parts.plot import Plot
from gui.widgets.button import Button
from gui.window import explore
from tests.gui.driver import LEFT
from tests.samples import HOMEWORK, LI_HANG, XOR, document_of, noisy_rows

VIEWS = [view for view in explore.VIEWS if issubclass(view.load(), Plot)]
ROWS = noisy_rows(60)
KEYS = [view.key for view in VIEWS]


def logistic(rows=ROWS, start=(1, -0.7, 0.6), **settings):
    return document_of(rows, start, learner="logistic", **settings)


def opened(app, key, document):
    app.load(document)
    return app.view(key)


def pixel(view, x, y):
    return QPoint(*map(round, view.chart.mapping.pixel((x, y))))


def click(app, view, x, y):
    QTest.mouseClick(view.chart.viewport(), LEFT, pos=pixel(view, x, y))
    app.settle()


def drag(app, view, start, end):
    app.drag_pixels(view.chart.viewport(), pixel(view, *start), pixel(view, *end))


def run(app, steps):
    app.session.step(steps)
    app.settle()


def lettering(view, monkeypatch):
    """Everything that the chart writes, when it is painted into a picture."""
    written, write = [], ink.write
    image = QImage(500, 600, QImage.Format_RGB32)
    with monkeypatch.context() as patch, QPainter(image) as painter:
        patch.setattr(ink, "write", lambda *args: (written.append(args[2]), write(*args)))
        view.chart.paint(painter, QRectF(image.rect()), Theme(DARK))
    return " ".join(written)


def test_the_loss_diagram_reads_each_loss_at_a_typed_margin(app):
    view = opened(app, "losses", logistic())
    for key in ("least-squares", "hinge"):
        app.press(view.ticks[key])
    for margin, expected in (("-2", "1 9 2.127 3"), ("3", "0 4 0.0486 0")):
        app.type(view.field, margin)
        shown = [value.text for value in view.values.values() if value.text]
        assert shown == [f"= {value}" for value in expected.split()]
    app.press(view.ticks["zero-one"])
    assert view.values["zero-one"].text == ""


def test_a_dot_selects_its_point_and_the_reading_follows_it(app):
    view = opened(app, "losses", document_of(HOMEWORK, start=[-1, 1, -1]))
    click(app, view, 3, 0)
    assert app.session.focus.selection.tolist() == [3]
    assert (view.whose.text, view.field.text()) == ("Point 4, No", "3")
    app.type_weights(-1, 1, 4)
    assert (view.field.text(), view.values["perceptron"].text) == ("−2", "= 2")
    app.session.point_at(probe=(1.0, 0.5))
    app.settle()
    assert (view.whose.text, view.field.text()) == ("Probe, as Yes", "3.5")


def test_the_sigmoid_gives_its_slope_and_both_pulls(app):
    view = opened(app, "sigmoid", logistic())
    assert view.readings["Slope p × (1 − p)"] == "0.25"
    drag(app, view, (0, 0.9), (-4, 0.9))
    assert list(view.readings.values()) == ["0.018", "0.0177", "0.982", "0.0173"]
    assert app.document.threshold == 0.5


def test_the_sigmoids_ring_can_be_dragged_off_the_threshold_and_off_a_dot(app):
    view = opened(app, "sigmoid", logistic())
    drag(app, view, (0, 0.5), (-4, 0.2))
    assert (view.reading, app.document.threshold) == (-4, 0.5)
    score = view.dots.scores[abs(view.dots.scores).argmin()]
    drag(app, view, (score, view.height_at(score)), (4, 0.9))
    assert (view.reading, app.document.threshold) == (4, 0.5)


def test_dragging_the_sigmoids_threshold_is_one_undo_step(app):
    view = opened(app, "sigmoid", logistic())
    drag(app, view, (-5, 0.5), (-5, 0.8))
    assert (app.document.threshold, app.weights) == (0.8, [1, -0.7, 0.6])
    app.command("undo")
    assert app.document.threshold == 0.5 and not app.session.history.past
    app.type(view.threshold.field, "1")
    assert "between 0 and 1" in app.notice


def test_the_precision_dot_goes_where_it_is_dragged(app):
    view = opened(app, "roc", logistic())
    app.press(view.kind.buttons[1])
    drag(app, view, view.dot, (0.3, 1))
    tp, fp, fn, _ = app.counts
    assert view.dot == (tp / (tp + fn), tp / (tp + fp))
    assert view.dot == pytest.approx((0.3, 1), abs=0.1)


def test_a_learner_without_probabilities_has_a_curve_but_no_threshold(app):
    view = opened(app, "roc", document_of(HOMEWORK, start=[-1, 1, -1]))
    click(app, view, 0.8, 0.8)
    assert view.strokes[0].value == "area 1" and not view.threshold.isVisible()
    assert app.document.threshold == 0.5


def test_dragging_along_the_curve_goes_to_that_step(app):
    view = opened(app, "curve", logistic(start=None))
    run(app, 40)
    drag(app, view, (30, view.series[0].values[30]), (10, 0.3))
    assert app.session.frame.now.step == 10
    click(app, view, 48, 0.3)
    assert app.session.frame.now.step == 40


def test_every_racer_has_a_curve_that_outlasts_an_edit(app):
    race = edits.with_rivals(
        logistic(start=None),
        [Rival.of(learner="hinge", rate=None), Rival.of(learner="least-squares", rate=0.01)],
    )
    view = opened(app, "curve", race)
    run(app, 20)
    app.click(4, 4)
    run(app, 5)
    app.press(view.measure.buttons[1])
    frame = app.session.frame
    mistakes = [racer.tally.confusion.mistakes for racer in (frame, *frame.rivals)]
    assert [series.values[-1] for series in view.series] == mistakes
    assert [series.steps.tolist() for series in view.series] == [list(range(26))] * 3


@pytest.mark.parametrize("standardise", [False, True])
def test_clicking_the_landscape_starts_there(app, standardise):
    view = opened(app, "landscape", logistic(standardise=standardise))
    spans, bias = view.spans, app.session.frame.trained[2]
    drag(app, view, app.session.frame.trained[:2], (1.2, -1))
    assert app.session.frame.trained == pytest.approx([1.2, -1, bias], abs=0.03)
    assert app.document.start.tolist() == app.weights and view.spans == spans
    app.command("undo")
    assert app.weights == [1, -0.7, 0.6]


def test_the_landscapes_axes_can_be_chosen_and_zoomed(app):
    view = opened(app, "landscape", logistic())
    app.pick(view.choices[0], "b")
    assert view.indices == (2, 1) and "w₁ is held at 1." in view.note
    app.pick(view.choices[0], "w₂")
    assert view.indices == (1, 2)
    whole = view.spans
    app.press(view.zoom_in)
    assert np.ptp(view.picture.spans, axis=1) == pytest.approx(np.ptp(whole, axis=1) / 2)
    app.press(view.fit)
    assert view.spans == whole


def test_the_landscape_holds_still_while_training_runs_off_it(app):
    view = opened(app, "landscape", logistic(start=None, rate=500))
    spans = view.spans
    app.session.play()
    app.wait(lambda: view.frame.now.step >= 1)
    assert view.spans == spans and view.frame.trained[0] > spans[0][1]
    app.session.pause()
    app.settle()
    assert view.spans[0][0] < view.frame.trained[0] < view.spans[0][1]


def test_the_slice_walks_down_a_parabola(app):
    view = opened(app, "slice", document_of([(0, 0)], classes=(), rate=0.5))
    run(app, 3)
    assert (view.readings["b"], view.readings["Slope"]) == ("0", "0")
    click(app, view, 2, 1)
    assert list(view.readings.values()) == ["2", "2", "2", "4"]
    run(app, 2)
    assert list(view.readings.values()) == ["0.5", "0.125", "0.5", "0.25"]
    assert "b − rate × slope" in view.note and "½ mean squared error" in view.readings


def test_held_back_figures_stand_beside_the_training_ones(app):
    view = opened(app, "held back", logistic())
    app.type(view.field, "25%")
    held = app.session.frame.problem.data.held
    right = (ROWS[:, :2] @ [1, -0.7] + 0.6 > 0) == ROWS[:, 2]
    expected = [f"{right[~held].sum()} / 45", f"{right[held].sum()} / 15"]
    assert [figure.aside for figure in view.figures["Accuracy"]] == expected
    app.type(view.field, "95")
    assert "90%" in app.notice and view.field.text() == "95"
    app.key("Esc")
    assert view.field.text() == "25%"
    app.drag_pixels(view.slider, QPoint(20, 5), QPoint(round(view.slider.x_of(5 / 9)), 5))
    assert app.document.settings.holdout == 0.5
    app.command("undo")
    assert app.document.settings.holdout == 0.25


def test_pictures_from_a_sample_say_so_and_counts_stay_exact(app, monkeypatch):
    app.load(logistic(noisy_rows(30_000), holdout=0.2))
    for key in ("losses", "curve", "landscape", "slice", "sigmoid"):
        assert re.search(r"Drawn from [\d,]+ of (24|30),000 points", app.view(key).note), key
    tp, _, fn, _ = app.counts
    assert f"{tp:,} / {tp + fn:,}" in app.view("roc").note
    assert "figures are exact" in lettering(app.view("held back"), monkeypatch)


@pytest.mark.parametrize(
    ("part", "key", "secret"),
    [
        ("weights", "slice", "1.25"),
        ("weights", "landscape", "held at 0.6"),
        ("measures", "roc", "area"),
        ("counts", "roc", "Recall"),
        ("counts", "held back", "Accuracy"),
        ("line", "losses", "beyond"),
    ],
)
def test_hidden_numbers_are_not_given_away(app, monkeypatch, part, key, secret):
    view = opened(app, key, logistic(start=(1.25, -0.7, 0.6)))
    assert secret in lettering(view, monkeypatch)
    app.session.cover({part})
    app.settle()
    assert secret not in lettering(view, monkeypatch)


AWKWARD = {
    "no points": blank(),
    "one class": logistic(LI_HANG[:2], None),
    "zero weights": document_of(XOR, learn_bias=False),
    "diverged": document_of(ROWS, learner="least-squares", rate=1e20, holdout=0.2),
    "huge": logistic(ROWS * [1e29, 1e29, 1], (1e89, 0, 0)),
    "far away": logistic(ROWS + np.array([1e9, 1e9, 0]), (1, 0, -1e9), standardise=True),
    "one feature": document_of(ROWS[:, 1:], learner="sigmoid-squared", terms=("x1^2",)),
    "three features": document_of(np.column_stack([ROWS[::-1, 0], ROWS]), learner="hinge"),
    "classes": document_of([*XOR, (0, 0, 2)], classes=("A", "B", "C"), holdout=0.2),
    "regression": document_of(ROWS[:, :2], classes=(), holdout=0.2),
    "layers": document_of(XOR, hidden=(3, 2)),
}


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.usefixtures("short_sweeps")
def test_awkward_documents_get_a_picture_or_a_reason(app, monkeypatch, key):
    view = app.view(key)
    for name, document in AWKWARD.items():
        app.session.load(document)
        run(app, 8)
        card = app.window.explore.cards[key]
        words = card.reason.text or lettering(view, monkeypatch)
        assert len(words) > 20 and "Working" not in words, name
        assert not re.search(r"\b(nan|inf)\b|too large", words, re.IGNORECASE), name


@pytest.mark.parametrize("key", ["landscape", "slice"])
def test_a_paint_straight_after_refitting_the_axes_has_axes_to_draw_on(app, key):
    app.load(document_of(noisy_rows(30), learner="logistic"))
    view = app.view(key)
    spans = view.spans
    (button,) = [b for b in view.findChildren(Button) if b.label.startswith("Fit the weights")]
    button.click()
    view.chart.repaint()
    assert view.spans == spans
