"""Momentum, Adam, L1, balanced classes, the pocket and the average, step by step."""

import json
import math
import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

from engine.document import edits
from engine.errors import InputError
from engine.export.worksheet import worksheet
from engine.files import documents
from engine.plots.loss_surface import FINE, LossSurface, gradient_of, height_of, section
from engine.training.endings import Ending
from engine.training.runner import FitBest, Runner, Seek, Train
from engine.words.run_table import RunTable
from engine.words.story import story
from tests.engine.export.test_script import assert_repeats
from tests.samples import LI_HANG, document_of, noisy_rows, trained, without_curve

ROWS = noisy_rows(11, seed=4).round(1)
MOMENTUM, ADAM, L1 = {"optimiser": "momentum"}, {"optimiser": "adam"}, {"l1": 0.08}
EVERYTHING = L1 | {"l2": 0.1, "balance": True}
each_rule = pytest.mark.parametrize(
    "rule", [L1, ADAM, MOMENTUM | EVERYTHING, ADAM | EVERYTHING], ids=str
)
each_run = pytest.mark.parametrize(
    "run",
    [
        {"learner": "logistic"},
        {"learner": "logistic", "batch": 1, "rate": 0.1, "decay": 0.5},
        {"learner": "hinge", "batch": 4, "summed": True, "shuffle": True, "standardise": True},
        {"learner": "logistic", "hidden": (3,)},
        {"learner": "logistic", "classes": ("A", "B", "C"), "learn_bias": False},
    ],
    ids=str,
)
each_optimiser = pytest.mark.parametrize("optimiser", ["plain", "momentum", "adam"])


def assert_replays(document, folder):
    """Through files, seeks, an edit and its script."""
    whole, path = without_curve(document, 200), folder / "run.boundary"
    for step in (1, 7, 160):
        documents.save(
            Runner(False).frame(document, Train(step, to_any_ending=False)).document, path
        )
        document = documents.load(path)
    assert without_curve(document, 40).weights.tobytes() == whole.weights.tobytes()
    edited = without_curve(edits.with_settings(whole.document, rate=0.01), 10)
    back = Runner().frame(edited.document, Seek(160))
    assert back.weights.tobytes() == document.now.weights.tobytes()
    assert_repeats(whole)
    assert_repeats(edited)


def calculated(text):
    keys = str.maketrans("−×⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-*-0123456789")
    typed = text.replace("10⁻", "10^⁻").translate(keys).replace("^", "**").replace("√", "sqrt")
    return eval(typed, {"sqrt": math.sqrt})


def assert_checks_by_calculator(document):
    for steps in (1, 2, 9):
        for arithmetic, result in story(trained(document, steps)).sums:
            if " = " in arithmetic:
                working = re.split(" [=≈] ", arithmetic)[1]
                assert calculated(working) == pytest.approx(calculated(result), rel=6e-3)


def gradient(w):
    X, y = np.column_stack([ROWS[:, :2], np.ones(len(ROWS))]), ROWS[:, 2]
    return X.T @ (1 / (1 + np.exp(-X @ w)) - y) / len(y) + 0.1 * w * [1, 1, 0]


def test_momentum_takes_the_textbook_steps():
    w, v = np.zeros(3), np.zeros(3)
    for _ in range(40):
        v = 0.9 * v - gradient(w)
        w = w + 0.2 * v
    document = document_of(ROWS, learner="logistic", rate=0.2, l2=0.1, **MOMENTUM)
    assert trained(document, 40).weights == pytest.approx(w, rel=1e-12)


def test_adam_takes_the_published_steps():
    w, m, v = np.zeros((3, 3))
    for t in range(1, 41):
        m, v = 0.9 * m + 0.1 * gradient(w), 0.999 * v + 0.001 * gradient(w) ** 2
        w = w - 0.2 * (m / (1 - 0.9**t)) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    document = document_of(ROWS, learner="logistic", rate=0.2, l2=0.1, **ADAM)
    assert trained(document, 40).weights == pytest.approx(w, rel=1e-11)


@each_optimiser
@pytest.mark.parametrize("extra", [{}, {"l2": 0.2, "summed": True}, {"balance": True}], ids=str)
def test_with_l1_every_optimiser_ends_at_best_fit_with_its_exact_zero(optimiser, extra):
    rows = np.insert(noisy_rows(30), 1, np.random.default_rng(1).normal(0, 0.5, 30), axis=1)
    document = document_of(rows, learner="logistic", optimiser=optimiser, l1=0.1, **extra)
    end, best = trained(document), Runner().frame(document, FitBest())
    assert end.ending is Ending.CONVERGED
    assert end.weights == pytest.approx(best.weights, abs=1e-5)
    assert end.weights[1] == best.weights[1] == 0 != best.weights[0]


@pytest.mark.parametrize("optimiser", ["momentum", "adam"])
@pytest.mark.parametrize(
    "run", [{"learner": "hinge"}, {"learner": "logistic", "batch": 4}], ids=str
)
def test_auto_brings_jittery_steps_to_the_optimum(optimiser, run):
    document = document_of(noisy_rows(30), optimiser=optimiser, **run)
    end, best = trained(document), Runner().frame(document, FitBest())
    assert end.ending is Ending.CONVERGED
    assert height_of(end, False) < 1.01 * height_of(best, False)


@pytest.mark.parametrize("optimiser", ["momentum", "adam"])
def test_the_script_cuts_a_short_batchs_pull_as_auto_does(optimiser):
    document = document_of(ROWS, learner="logistic", batch=5, optimiser=optimiser, **L1)
    frame = trained(document, 600)
    assert frame.step.share == 1 / 5
    assert_repeats(frame)


@pytest.mark.parametrize("unit", [1e-4, 1e6])
def test_adams_auto_rate_follows_the_size_of_the_target(unit):
    X = noisy_rows(20)[:, :2]
    y = unit * (X @ [2, -1] + 5 + np.sin(7 * X[:, 0]))
    end = trained(document_of(np.column_stack([X, y]), classes=(), **ADAM))
    assert end.ending is Ending.CONVERGED
    assert end.now.step < 2000


def test_adam_converges_on_targets_that_are_all_the_same():
    end = trained(document_of([(1, 1), (2, 1)], classes=(), standardise=True, **ADAM, **L1))
    assert end.ending is Ending.CONVERGED


@pytest.mark.parametrize("seed", range(4))
def test_adams_script_makes_no_step_of_pulls_that_cancel(seed):
    settings = {"learner": "logistic", "balance": True, "summed": True, "standardise": True}
    assert_repeats(trained(document_of(noisy_rows(5, seed), **settings, **ADAM), 12))


def test_momentum_gathering_speed_in_l1s_corner_is_not_called_stuck():
    document = document_of([(-1, 0), (1, 1)], learner="logistic", l1=0.45, **MOMENTUM)
    assert not trained(document, 5).weights.any()
    assert trained(document).weights == pytest.approx([math.log(0.55 / 0.45), 0], abs=1e-5)


def test_with_no_best_fit_a_hinge_stops_and_claims_no_optimum():
    end = trained(document_of(ROWS, learner="hinge", **L1))
    assert end.ending is Ending.STUCK
    assert "no Best fit to check by" in story(end).headline


@each_rule
@each_run
def test_a_run_replays_and_its_captions_add_up(rule, run, tmp_path):
    document = document_of(ROWS, **run, **rule)
    assert_replays(document, tmp_path)
    assert_checks_by_calculator(document)


@pytest.mark.parametrize("keep", ["best", "average"])
@pytest.mark.parametrize(
    "run",
    [
        {},
        {"tie": "yes", "shuffle": True, "standardise": True},
        {"batch": 3, "decay": 0.5},
        {"balance": True},
        {"classes": ("A", "B", "C"), "learner": "perceptron"},
    ],
    ids=str,
)
def test_a_kept_perceptron_replays_and_its_captions_add_up(keep, run, tmp_path):
    document = document_of(noisy_rows(15, noise=3).round(1), keep=keep, **run)
    assert_replays(document, tmp_path)
    assert_checks_by_calculator(document)


def test_the_pocket_and_the_average_at_every_step_in_exact_fractions():
    rows = noisy_rows(9, noise=3).round(1)
    X = np.array([[*map(Fraction, map(str, row[:2])), 1] for row in rows])
    signs, history = 2 * rows[:, 2].astype(int) - 1, [np.array([Fraction(0)] * 3)]
    for step in range(1, 37):
        x, y, w = X[(step - 1) % 9], int(signs[(step - 1) % 9]), history[-1]
        history.append(w + y * x if y * (w @ x) <= 0 else w)
        best = min(history, key=lambda w: np.sum((X @ w > 0) != (signs > 0)))
        for keep, answer in (("best", best), ("average", sum(history[1:]) / step)):
            found = trained(document_of(rows, keep=keep), step).weights
            assert found == pytest.approx(answer.astype(float), abs=1e-12)


def test_a_balanced_perceptron_is_scikit_learns():
    rows = noisy_rows(25, noise=2)
    peer = SGDClassifier("perceptron", penalty=None, learning_rate="constant", eta0=1, tol=None)
    peer.set_params(max_iter=3, shuffle=False, class_weight="balanced").fit(rows[:, :2], rows[:, 2])
    found = trained(document_of(rows, balance=True), 75).weights
    assert found == pytest.approx([*peer.coef_[0], *peer.intercept_])


def test_an_average_ends_when_its_perceptron_does():
    end = trained(document_of(LI_HANG, keep="average"))
    assert (end.ending, end.now.updates) == (Ending.SEPARATED, 7)


def test_the_landscape_is_the_one_that_the_steps_descend():
    document = document_of(ROWS, learner="logistic", l1=0.3, balance=True)
    best = Runner().frame(document, FitBest())
    assert 0 in best.weights[:2]
    assert gradient_of(best) == pytest.approx([0, 0, 0], abs=1e-9)
    cut = section(LossSurface.of(best, False), 2, (-3, 3), FINE)
    assert cut.height == pytest.approx(height_of(best, False)) == cut.heights.min()


def test_a_worksheet_gives_all_that_its_steps_need():
    frame = trained(document_of(LI_HANG, learner="logistic", rate=0.5, **ADAM, **EVERYTHING), 2)
    (steps,) = (asked for asked in worksheet(frame).questions if "The rule is" in asked.words)
    for needed in ("α is 0.08", "v = 0.999 × v", "t starts at 0", "A class weight is", "r × α"):
        assert needed in steps.words
    key = [calculated(cell) for cell in steps.table[-1][-3:]]
    assert key == pytest.approx(frame.weights, rel=1e-3)


def test_the_step_table_follows_the_perceptron_behind_an_average():
    averaged, plain = (trained(document_of(LI_HANG, keep=k), 9) for k in ("average", "last"))
    assert list(RunTable(averaged).rows(0, 9)) == list(RunTable(plain).rows(0, 9))


def test_captions_give_the_whole_rule():
    document = document_of([(2, 1)], [1, 0], (), rate=0.1, l2=0.5, l1=0.2, **MOMENTUM)
    caption = story(trained(document, 1))
    assert caption.rule == (
        "v = 0.9 × v + ((true − predicted) × input − λ × old); new = old + rate × v, "
        "then 10 × rate × α nearer to 0"
    )
    assert "".join(caption.sums[0]).endswith(
        "= 1 + 0.1×(0.9×0 + (−1)×2 − 0.5×1) − 10×0.1×0.2 = 0.55"
    )
    stopped = story(trained(document_of([(2, 1)], [1, 0], (), rate=0.1, l1=9), 1))
    assert "".join(stopped.sums[0]).endswith("= max(0, 1 + 0.1×(−1)×2 − 0.1×9) = 0")


@pytest.mark.parametrize(
    ("settings", "entry", "value"),
    [
        (MOMENTUM, "memory", []),
        (MOMENTUM, "memory", [[1, 2]]),
        (ADAM, "memory", [[1, 1, 1], [1, -1, 1], [5, 5, 5]]),
        (ADAM, "memory", [[1, 1, 1], [1, 1, 1], [-1, 5, 5]]),
        (ADAM, "keeping", {"running": [1, 2, 3]}),
        ({"keep": "best"}, "keeping", None),
        ({"keep": "best"}, "keeping", {"running": [1, 2]}),
        ({"keep": "average"}, "keeping", {"running": [1, 2, 3]}),
    ],
)
def test_a_damaged_memory_is_refused(settings, entry, value, tmp_path):
    path, learner = tmp_path / "run.boundary", "perceptron" if "keep" in settings else "logistic"
    documents.save(trained(document_of(ROWS, learner=learner, **settings), 5).document, path)
    contents = json.loads(path.read_text("utf-8"))
    contents["now"][entry] = value
    path.write_text(json.dumps(contents), "utf-8")
    with pytest.raises(InputError, match="damaged"):
        documents.load(path)
