"""Auto reaches scikit-learn's optimum, shows the rates that it used, and replays exactly."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from engine.document import edits
from engine.errors import InputError
from engine.files import documents
from engine.training.endings import Ending
from engine.training.optimum import objective_at
from engine.training.runner import FitBest, Runner, Seek, Train
from engine.words.peers import matching_estimator
from engine.words.report import report
from engine.words.story import story
from engine.words.tables import step_keys, step_rows
from tests.engine.export.test_script import assert_repeats
from tests.samples import LI_HANG, document_of, noisy_rows, trained, without_curve
from tests.tables import KINDS, floats, table

ESTIMATORS = {kind.__name__: kind for kind in (LogisticRegression, Ridge, RidgeClassifier, SVC)}
ROWS = noisy_rows(11, seed=4)
JITTERY = [
    {"learner": "hinge"},
    {"learner": "least-squares", "batch": 1},
    {"learner": "logistic", "batch": 4, "shuffle": True, "l2": 0.1, "standardise": True},
]


def peer_weights(frame):
    """The fit of the very estimator that Settings names, in standardised units."""
    call = matching_estimator(frame.problem).removeprefix("Matches scikit-learn's ")
    peer = eval(call.removesuffix(", after StandardScaler."), dict(ESTIMATORS))
    points = frame.document.points
    peer.set_params(tol=1e-9).fit(StandardScaler().fit_transform(points.X), points.y)
    return np.column_stack([np.atleast_2d(peer.coef_), np.ravel(peer.intercept_)]).ravel()


@pytest.mark.parametrize(
    ("learner", "classes"),
    [("logistic", "NY"), ("hinge", "NY"), ("least-squares", "NY"), ("logistic", "ABC"),
     ("least-squares", "")],
)  # fmt: skip
def test_the_named_estimator_has_the_same_optimum(learner, classes):
    rows = floats(table("years", 2, len(classes) or 4, count=20, levels=30))
    document = document_of(rows, None, tuple(classes), learner=learner, l2=0.1, standardise=True)
    frame = Runner().frame(document, FitBest())
    assert frame.trained == pytest.approx(peer_weights(frame), abs=1e-5)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("learner", "batch"), [("hinge", 0), ("hinge", 1), ("logistic", 1), ("least-squares", 3)]
)
def test_auto_converges_to_within_a_hundredth_of_scikit_learn(kind, learner, batch):
    rows = floats(table(kind, batch, count=10))
    frame = without_curve(
        document_of(rows, learner=learner, batch=batch, l2=0.02, standardise=True)
    )
    assert frame.ending is Ending.CONVERGED
    best = objective_at(frame.problem, peer_weights(frame))
    assert objective_at(frame.problem, frame.trained) <= 1.01 * best


def test_a_short_last_batch_does_not_pull_the_fit_its_way():
    rows = [(-1, 0), (0, 1), (1, 1), (2, 3), (-2, -1), (0.5, 0), (1.5, 9)]
    frame = trained(document_of(rows, classes=(), batch=6))
    x, y = np.transpose(rows)
    least = np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2)
    assert frame.ending is Ending.CONVERGED
    assert frame.tally.loss <= 1.01 * least


def test_a_run_of_long_passes_converges():
    document = document_of(noisy_rows(2500), learner="logistic", batch=1)
    frame = trained(document)
    assert frame.ending is Ending.CONVERGED
    assert frame.tally.loss <= 1.01 * Runner().frame(document, FitBest()).tally.loss


@pytest.mark.parametrize("settings", JITTERY)
def test_changing_rates_replay_bit_for_bit_through_pauses_seeks_and_files(settings, tmp_path):
    document, runner = document_of(ROWS, **settings), Runner()
    whole = without_curve(document, 900)
    assert len(whole.now.schedule.changes) > 2
    path = tmp_path / "run.boundary"
    for step in (1, 149, 150, 151, 333, 700):
        documents.save(runner.frame(document, Train(step, to_any_ending=False)).document, path)
        document = documents.load(path)
    assert without_curve(document, 200).weights.tobytes() == whole.weights.tobytes()
    assert Runner().frame(whole.document, Seek(700)).weights.tobytes() == (
        document.now.weights.tobytes()
    )
    assert_repeats(whole)
    assert_repeats(
        without_curve(edits.with_settings(without_curve(document, 1).document, seed=5), 600)
    )


@pytest.mark.parametrize("settings", JITTERY)
def test_every_place_shows_the_rate_that_the_step_used(settings):
    document = document_of(ROWS, **settings)
    change = trained(document, 900).now.schedule.changes[1]
    rates = []
    for step in (change.step, change.step + 1):
        frame = trained(document, step)
        taken = frame.step
        assert taken.after == pytest.approx(taken.before + taken.rate * taken.pull, rel=1e-14)
        (row,) = step_rows(document, frame.timeline, step, step, in_full=True)
        assert float(row[step_keys(document, frame.timeline).index("rate")]) == taken.rate
        assert report(frame, 0, 0)["rate"] == taken.rate
        rates.append(taken.rate)
    assert rates[0] != rates[1] == change.rate
    assert f" + {change.rate:g}×" in story(frame).sums[0][0]


@pytest.mark.parametrize("settings", JITTERY)
def test_a_typed_rate_and_an_old_run_keep_one_rate(settings):
    auto = document_of(ROWS, **settings)
    rate = trained(auto, 1).step.rate
    typed = trained(edits.with_settings(auto, rate=rate), 600)
    old = trained(replace(auto, settings=replace(auto.settings, first_rules=True)), 600)
    assert typed.step.rate == old.step.rate == rate
    assert old.weights.tobytes() == typed.weights.tobytes()


@pytest.mark.parametrize(
    "damage",
    [{"step": 10**6}, {"heading": [1]}, {"weights": None}, {"changes": [{"step": 150, "rate": 0}]}],
)
def test_a_damaged_schedule_is_refused(damage, tmp_path):
    path = tmp_path / "run.boundary"
    documents.save(trained(document_of(LI_HANG, learner="hinge"), 400).document, path)
    contents = json.loads(path.read_text(encoding="utf-8"))
    contents["now"]["schedule"] |= damage
    path.write_text(json.dumps(contents), encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        documents.load(path)
