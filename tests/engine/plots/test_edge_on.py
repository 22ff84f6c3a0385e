"""Many features on a canvas of two axes."""

from dataclasses import replace

import numpy as np
import pytest

from engine.document import edits, facing, plane
from engine.files import documents
from engine.maths.geometry import Line
from engine.plots.density import dots_picture
from engine.plots.seen import edge_of, seen, showing_every_point
from engine.plots.weight_bars import WeightBars
from engine.training.runner import Runner
from engine.words.probe import probe_lines, running_totals, working
from tests.samples import document_of, trained, wide_rows


def edge(frame):
    return edge_of(frame.document, frame.document.points, frame.weights)


@pytest.mark.parametrize(
    "settings", [{}, {"learner": "hinge"}, {"learner": "logistic", "hidden": (3,)}]
)
@pytest.mark.parametrize("standardise", [False, True])
def test_each_point_is_on_the_side_that_it_is_predicted(settings, standardise):
    document = document_of(wide_rows(200, 9), standardise=standardise, **settings)
    frame = trained(edits.with_threshold(document, 0.7), 30)
    said = frame.predictions_at(document.points.X)
    assert 0 < said.sum() < 200
    assert ((edge(frame).across > 0) == said).all()
    scores = frame.scores_at(document.points.X) - frame.document.cut
    assert edge(frame).across * edge(frame).unit == pytest.approx(scores)


def test_of_several_classes_the_wrong_points_are_on_the_left():
    frame = trained(document_of(wide_rows(200, 9, "multiclass"), classes=tuple("ABC")), 30)
    assert len(frame.wrong)
    assert np.flatnonzero(edge(frame).across < 0).tolist() == frame.wrong.tolist()


def test_regression_plots_the_target_against_the_prediction():
    frame = trained(document_of(wide_rows(50, 6, "regress"), classes=()), 30)
    assert edge(frame).across == pytest.approx(frame.predictions_at(frame.document.points.X))
    assert edge(frame).up is frame.document.points.y


@pytest.mark.parametrize("rows", [np.ones((1, 6)), np.ones((5, 6)), wide_rows(2, 5)])
@pytest.mark.parametrize("size", [0, 1e-80, 1, 1e80])
def test_awkward_points_and_weights_can_all_be_brought_into_view(rows, size):
    document = document_of(rows, start=np.full(6, size))
    view, X = showing_every_point(document), seen(document, document.points, document.start).X
    for values, (low, high) in zip(X.T, (view.x_range, view.y_range), strict=True):
        assert (low <= values).all() and (values <= high).all()


@pytest.mark.parametrize("size", [1e40, -1e80])
def test_fitting_goes_as_far_as_it_can_towards_absurd_predictions(size):
    document = document_of(wide_rows(20, 5, "regress"), classes=(), start=np.full(6, size))
    view = showing_every_point(document)
    assert view.x_range[0] < -1e30 and view.x_range[1] > 1e30
    assert view.y_range[0] < document.points.y.min() < document.points.y.max() < view.y_range[1]


def test_a_slice_has_the_scores_of_the_spots_that_it_stands_for(tmp_path):
    document = trained(document_of(wide_rows(80, 7), learner="logistic"), 20).document
    for axis, feature in enumerate((5, 2)):
        document = replace(document, viewport=facing.with_feature_on_axis(document, axis, feature))
    spot = plane.places(document, np.array([3.0]), np.array([-1.0]))
    expected = document.points.X.mean(axis=0)
    expected[[5, 2]] = 3, -1
    assert spot[0] == pytest.approx(expected, abs=0.01)
    line = plane.line_of(document, document.now.weights)
    assert line.score((3, -1)) == pytest.approx(Runner().frame(document).scores_at(spot)[0])
    weights = plane.weights_of(document, Line(1, 2, 3))
    assert plane.line_of(document, weights) == pytest.approx((1, 2, 3))
    assert np.flatnonzero(weights != document.now.weights).tolist() == [2, 5, 7]
    documents.save(document, tmp_path / "slice.boundary")
    assert documents.load(tmp_path / "slice.boundary").viewport == document.viewport


def test_bars_are_sorted_in_whichever_units_are_shown():
    rows = np.array([[0, 0, 0, 0, 0], [2, 200, 2, 2, 1]])
    frame = Runner().frame(document_of(rows, start=[1, 0.1, -3, 0, 5]))
    raw, standard = ([(bar.name, bar.text) for bar in WeightBars(frame, s)] for s in (False, True))
    assert raw == [("x₃", "−3"), ("x₁", "1"), ("x₂", "0.1"), ("x₄", "0"), ("Bias b", "5")]
    assert standard == [("x₂", "10"), ("x₃", "−3"), ("x₁", "1"), ("x₄", "0"), ("Bias b", "13")]
    assert WeightBars(frame, True).with_value(1, 20).tolist() == [1, 0.2, -3, 0, -5]


def test_the_probe_adds_up_the_largest_terms_first():
    frame = Runner().frame(document_of(wide_rows(5, 9), start=[*range(1, 10), -4]))
    spot = (1, 1, 1, 1, 1, 1, -1, 1, 0)
    assert [value for _, value in probe_lines(frame, spot)] == [
        *("8", "−7", "6", "5", "4", "3", "3"),
        *("22", "−4", "18", "Yes"),
    ]
    ends = [end for _, end in running_totals(working(frame, spot))]
    assert ends == [8, 1, 7, 12, 16, 19, 22, 22, 18, 18]


def test_no_kind_of_dot_buries_another():
    pixels = np.tile(np.column_stack([np.arange(200) * 2 + 1.0, np.ones(200)]), (2, 1))
    kinds = np.repeat([0.0, 1.0], 200)
    picture = dots_picture(pixels, kinds, np.array([[255.0, 0, 0], [0, 0, 255]]), (400, 2), 2)
    assert set(picture.ravel()) == {0xFFFF0000, 0xFF0000FF}
    assert 0.35 < (picture == 0xFFFF0000).mean() < 0.65
