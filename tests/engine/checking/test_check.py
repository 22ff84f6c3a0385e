import itertools

import numpy as np
import pytest

from engine.checking.check import check_run
from engine.checking.reading import run_from_array, run_from_text
from engine.checking.replay import Bench
from engine.checking.report import finding_lines
from engine.errors import InputError
from engine.export.steps import steps_csv
from engine.progress import unwatched
from engine.training.problem import Problem
from engine.training.runner import Runner, Train
from engine.training.trainer import Trainer
from tests.engine.checking.test_students import LOGISTIC, SMALL, cloud
from tests.samples import document_of


def history(document, steps):
    """By the app's own Trainer, in the learner's units."""
    trainer = Trainer(Problem(document.points, document.settings), document.mark)
    moments = [document.mark]
    for step in range(1, steps + 1):
        moments.append(trainer.advance(moments[-1], step))
    return np.array([trainer.problem.trained(moment) for moment in moments])


def check(rows, document=None, **more):
    return check_run(document or document_of(SMALL), run_from_array(rows), **more)


LEARNERS = ["perceptron", "logistic", "hinge", "least-squares", "sigmoid-squared"]
METHODS = [
    {"batch": 1},
    {"batch": 0, "summed": True, "tie": "yes"},
    {"batch": 1, "shuffle": True, "decay": 0.5, "l2": 0.1, "tie": "no"},
    {"batch": 3, "shuffle": True, "l2": 0.1, "learn_bias": False},
    {"batch": 3, "decay": 0.1, "standardise": True, "holdout": 0.25},
    {"optimiser": "adam", "keep": "average"},
    {"rate": None, "batch": 2},
]


@pytest.mark.parametrize(("learner", "method"), list(itertools.product(LEARNERS, METHODS)))
def test_the_replay_is_the_apps_own_run(learner, method):
    document = document_of(SMALL, learner=learner, **{"rate": 0.002} | method)
    found = check(history(document, 120), document)
    assert found.message == "All 120 steps match the rule."
    np.testing.assert_allclose(found.expected, found.weights, rtol=1e-9, atol=1e-13)


@pytest.mark.parametrize("settings", [{}, LOGISTIC, {"standardise": True, **LOGISTIC}])
def test_the_apps_own_table_of_steps_matches(settings):
    document = document_of(SMALL, **settings)
    table = "".join(steps_csv(Runner().frame(document, Train(20)), unwatched))
    assert check_run(document, run_from_text(table)).matches


def test_rows_are_called_all_the_same_only_if_they_are():
    settled = [[-3, 7, 4]] * 6
    assert "same weights" in check(np.array(settled)).message
    assert "same weights" in check(np.array([[0, 0, 0], *settled])).message
    assert "same weights" not in check(np.array([[5, -1, 2], *settled])).message


def test_several_classes_and_hidden_layers_are_checked():
    rows = [[x1, x2, index % 3] for index, (x1, x2, _) in enumerate(SMALL)]
    for document in (
        document_of(rows, classes=("a", "b", "c"), **LOGISTIC),
        document_of(SMALL, hidden=(2,), **LOGISTIC),
    ):
        run = history(document, 20)
        assert check(run, document).matches
        run[7:, 4] += 0.01
        assert check(run, document).first_difference == 7


def test_both_sums_are_written_out():
    lines = finding_lines(check([[2, 3, 1], [7, 11, 2]]))
    assert lines[1:3] == [
        "The rule: w₁ = 2 + 1×(−1)×5 = −3;  w₂ = 3 + 1×(−1)×8 = −5;  b = 1 + 1×(−1)×1 = 0",
        "Yours: w₁ = 2 + 5 = 7;  w₂ = 3 + 8 = 11;  b = 1 + 1 = 2",
    ]


@pytest.mark.parametrize("form", ["{:.2f}", "{:.4f}", "{:.3g}", "{:g}", "{:.2e}"])
def test_numbers_match_to_their_printed_digits_and_no_further(form):
    document = document_of(cloud(2), **LOGISTIC)
    run = history(document, 60)

    def checked():
        text = "\n".join(" ".join(map(form.format, row)) for row in run)
        return check_run(document, run_from_text(text))

    assert checked().matches
    run[40, 0] += 0.02
    assert (checked().first_difference, checked().cause) == (40, None)


def test_whole_numbers_are_exact():
    assert check([[0, 0, 0]] * 5, document_of(SMALL, **LOGISTIC)).first_difference == 1


def test_two_slips_that_give_the_same_rows_are_both_told_and_neither_is_the_cause():
    found = check([[0, 0, 0], [-2, -3, -1]])
    assert found.cause is None
    assert "wrong way" in found.message
    assert "changed places" in found.message


def test_a_slip_that_explains_all_but_the_last_row_is_not_named():
    run = history(document_of(SMALL, learn_bias=False), 40)
    assert check(run).cause == "no-bias"
    run[-1, 0] += 1
    assert (check(run).cause, check(run).first_difference) == (None, 1)


def test_a_late_tie_is_found():
    document = document_of(SMALL, start=[1, 1, 0])
    found = check(history(document_of(SMALL, start=[1, 1, 0], tie="no"), 400), document)
    assert found.cause == "tie"
    assert found.first_difference > 8
    assert found.offer.changes == {"tie": "no"}


def test_a_tie_that_rounding_decided_is_no_bug():
    rows = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1]]
    w1 = w2 = b = 0.0
    run = []
    for _ in range(12):
        for x1, x2, y in rows:
            error = y - (w1 * x1 + w2 * x2 + b >= 0)
            w1, w2, b = w1 + 0.1 * error * x1, w2 + 0.1 * error * x2, b + 0.1 * error
        run.append([w1, w2, b])
    for settings in ({"rate": 0.1, "tie": "yes"}, {}):
        found = check(run, document_of(rows, **settings))
        assert "Your run is right" in found.message
        assert "speck" in found.message


def test_a_run_that_blows_up_is_checked_as_far_as_it_goes():
    document = document_of(SMALL, learner="least-squares", rate=1)
    table = np.array(SMALL, float)
    A, y, run = np.c_[table[:, :2], np.ones(8)], 2 * table[:, 2] - 1, [np.zeros(3)]
    with np.errstate(all="ignore"):
        for _ in range(300):
            run.append(run[-1] + A.T @ (y - A @ run[-1]) / 8)
    found = check_run(document, run_from_text("\n".join(map(str, run))))
    assert found.matches
    assert "so does the rule" in found.message
    run[5] = run[5] * 1.01
    assert check(run, document).first_difference == 5


def test_nan_where_the_rule_has_a_number_is_a_difference():
    document = document_of(SMALL, **LOGISTIC)
    run = history(document, 10)
    run[6:] = np.nan
    found = check(run, document)
    assert (found.first_difference, found.cause) == (6, None)
    assert "overflow" in found.message


def test_a_rate_that_magnifies_rounding_is_checked_only_as_far_as_it_can_be():
    document = document_of(cloud(1), learner="logistic", rate=9)
    run = history(document, 1500)
    found = check(run, document)
    assert found.matches
    assert "magnifies rounding" in found.message
    run[9, 1] += 0.001
    assert check(run, document).first_difference == 9


def test_a_run_must_be_as_long_as_was_asked():
    run = history(document_of(SMALL), 8)
    assert check(run, steps=9).matches
    assert check(run, steps=16).first_difference == 10


def test_a_run_without_its_bias_is_compared_on_the_weights():
    found = check(history(document_of(SMALL), 20)[:, :2])
    assert found.matches
    assert "no bias" in found.message


def test_too_much_work_is_refused_at_once():
    rows = np.c_[np.random.default_rng(0).normal(size=(50_000, 2)), np.arange(50_000) % 2]
    with pytest.raises(InputError, match="too long"):
        check_run(document_of(rows, **LOGISTIC), run_from_text("step 900000: 1 2 3"))


def test_a_zero_among_numbers_with_exponents_is_exact():
    document = document_of(SMALL, learner="logistic", rate=1e-6)
    rows = history(document_of(SMALL, learner="logistic", rate=3e-6), 8)
    run = run_from_text("\n".join(map(str, rows.tolist())))
    assert not run.slack[0].any()
    assert check_run(document, run).offer.changes == {"rate": 3e-6}


def test_right_passes_beyond_the_limit_are_refused_and_not_called_wrong(monkeypatch):
    monkeypatch.setattr("engine.checking.replay.MOST_STEPS", 100)
    with pytest.raises(InputError, match="too long"):
        check(history(document_of(SMALL), 160)[8::8])


def many_points(count):
    random = np.random.default_rng(0)
    X = random.normal(size=(count, 2))
    return np.c_[X, X @ [1, -1] + random.normal(size=count) > 0]


def test_more_junk_buys_no_more_work(monkeypatch):
    spent, spend = [], Bench.spend
    monkeypatch.setattr(
        Bench, "spend", lambda bench, work: (spend(bench, work), spent.append(work))
    )
    monkeypatch.setattr("engine.checking.check._SEARCH_WORK", 20_000)
    monkeypatch.setattr("engine.checking.check._COMPARING_WORK", 0)
    document = document_of(many_points(20_000), **LOGISTIC)
    found = check(np.arange(1000)[:, None] * [1, 2, 3], document)
    assert found.first_difference == 1 and sum(spent) < 25_000
    compared = np.isfinite(found.expected).all(axis=1)
    assert compared[:100].all() and not compared[-1]
    assert found.expected[:4] == pytest.approx(history(document, 3))


def test_a_slip_that_goes_on_agreeing_earns_the_work_to_reach_the_end(monkeypatch):
    monkeypatch.setattr("engine.checking.check._SEARCH_WORK", 6000)
    rows = many_points(20_000)
    run = history(document_of(rows, **LOGISTIC, learn_bias=False), 300)
    assert check(run, document_of(rows, **LOGISTIC)).cause == "no-bias"
