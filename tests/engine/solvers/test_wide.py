"""The short cuts that large problems take give the answers of the long way round."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from engine.maths.arrays import BLOCK
from engine.maths.features import inputs_of, polynomial_terms
from engine.maths.losses import LOGISTIC, SOFTMAX, logistic_total, sign
from engine.solvers import best_fit, logistic
from engine.solvers.large_logistic import fit_large_logistic
from engine.solvers.separability import separability
from engine.solvers.span import ColumnSpace
from tests.samples import noisy_rows, wide_rows


def split(rows):
    return inputs_of(rows[:, :-1]), rows[:, -1]


def oracle(rows, l2):
    strength = 1 / (l2 * len(rows)) if l2 else 1e15
    model = LogisticRegression(C=strength, solver="newton-cholesky", tol=1e-13)
    model.fit(rows[:, :-1], rows[:, -1])
    return np.column_stack([model.coef_, model.intercept_]).ravel()


@pytest.mark.parametrize("l2", [0, 0.05])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (30, 1000)])
def test_the_short_cut_reaches_the_optimum(l2, scale, offset):
    rows = wide_rows(3000, 40)
    rows[:, 0] = rows[:, 0] * scale + offset
    assert fit_large_logistic(*split(rows), l2) == pytest.approx(oracle(rows, l2), abs=1e-6)


@pytest.mark.parametrize("size", [1, 1e-25, 1e25])
def test_a_feature_that_only_yes_points_have_grows_for_ever(size):
    rows = wide_rows(3000, 40)
    rows[:, 0] = 0
    rows[np.flatnonzero(rows[:, -1])[1:30:4], 0] = size
    assert best_fit(LOGISTIC, *split(rows), start=np.zeros(41)).outcome == "growing"


def test_a_copied_feature_shares_its_weight():
    rows = wide_rows(3000, 40)
    rows[:, 0] = rows[:, 1]
    weights = best_fit(LOGISTIC, *split(rows), start=np.zeros(41)).weights
    assert weights[:2] == pytest.approx([oracle(rows[:, 1:], 0)[0] / 2] * 2, abs=1e-6)


def test_softmax_reaches_the_optimum():
    rows = wide_rows(600, 35, "multiclass")
    fit = best_fit(SOFTMAX, *split(rows), classes=3, l2=0.01, start=np.zeros(108))
    assert fit.weights == pytest.approx(oracle(rows, 0.01), abs=1e-5)


@pytest.mark.parametrize("count", range(150, 450, 30))
@pytest.mark.parametrize("sparse", [False, True])
def test_separability_agrees_with_a_linear_programme(count, sparse):
    rows = wide_rows(count // 2 if sparse else count, 40)
    if sparse:
        rows[:, :-1] = rows[:, :-1] > 1
    inputs, targets = split(rows)
    columns = inputs * sign(targets)
    expected = linprog(np.zeros(41), -columns.T, -np.ones(len(rows)), bounds=(None, None)).success
    found = separability(inputs, targets)
    assert found.separable == expected
    if expected:
        assert (found.weights @ columns > 0).all()
    else:
        assert not separability(inputs[:, found.blame], targets[found.blame]).separable


def test_a_span_follows_its_columns():
    generator = np.random.default_rng(0)
    span = ColumnSpace(40, 40)
    for _ in range(300):
        if span.count < 2 or (span.count < 40 and generator.random() < 0.6):
            span.add(generator.normal(size=40))
        else:
            span.drop(generator.integers(span.count))
    mix = generator.normal(size=span.count)
    along = span.columns @ mix @ span.axes
    assert span.trades(along[: span.count]) == pytest.approx(mix)
    assert span.axes.T @ span.axes == pytest.approx(np.eye(40))


@pytest.mark.parametrize(("noise", "l2"), [(1, 0), (0.05, 0), (1, 0.05), (0, 0.001)])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (30, 1000)])
def test_the_short_cut_serves_many_points_of_two_features(noise, l2, scale, offset):
    rows = noisy_rows(24_000, noise=noise)
    rows[:, 0] = rows[:, 0] * scale + offset
    assert fit_large_logistic(*split(rows), l2) == pytest.approx(oracle(rows, l2), rel=1e-6)


@pytest.mark.parametrize("kind", ["separable", "one class", "a few Yes apart"])
def test_many_points_can_still_grow_for_ever(kind):
    rows = noisy_rows(25_000, noise=0 if kind == "separable" else 1)
    if kind == "one class":
        rows[:, -1] = 1
    if kind == "a few Yes apart":
        rows[:, 0] = 0
        rows[np.flatnonzero(rows[:, -1])[:5], 0] = 1
    assert best_fit(LOGISTIC, *split(rows), start=np.zeros(3)).outcome == "growing"


@pytest.mark.parametrize(("margin", "spread"), [(0, 1), (0, 500), (-39, 0.1), (200, 1)])
def test_the_quick_total_is_the_sum_of_the_losses(margin, spread):
    generator = np.random.default_rng(0)
    targets = generator.integers(2, size=BLOCK).astype(float)
    scores = sign(targets) * generator.normal(margin, spread, BLOCK)
    expected = np.logaddexp(0, -sign(targets) * scores).sum()
    assert logistic_total(scores, targets) == pytest.approx(expected, rel=1e-13, abs=0)


@pytest.mark.parametrize(("spread", "l2"), [(0.5, 0), (0.5, 0.01), (6, 0)])
def test_a_refit_after_a_drag_is_the_fit_from_nothing(spread, l2, monkeypatch):
    targets = np.arange(240.0) % 6
    places = 3 * np.column_stack([np.cos(targets), np.sin(targets)])
    places += np.random.default_rng(1).normal(0, spread, places.shape)

    def fit(start):
        inputs = inputs_of(places / places.std(), polynomial_terms(2, 5 if spread < 1 else 4))
        return best_fit(SOFTMAX, inputs, targets, classes=6, l2=l2, start=start)

    nothing = np.zeros(6 * (21 if spread < 1 else 15))
    before = fit(nothing)
    places[0] = (places[0] + places[1]) / 2
    afresh = fit(nothing)
    with monkeypatch.context() as patch:
        patch.delattr(logistic, "_first_guess")
        again = fit(before.weights)
    for found in (again, fit(np.linspace(-50, 50, len(nothing)))):
        assert found.outcome == afresh.outcome
        assert found.weights == pytest.approx(afresh.weights, abs=1e-6 * abs(afresh.weights).max())
