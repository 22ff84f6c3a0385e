import numpy as np
import pytest

from engine.document import edits
from engine.document.settings import learners_for
from engine.files import documents
from engine.files.opening import examples
from engine.maths.losses import LOSSES
from engine.training.endings import Ending
from engine.training.optimum import objective_at
from engine.training.runner import FitBest, Runner, Train
from engine.words.endings import ending_words
from engine.words.story import story
from tests.samples import HOMEWORK, LI_HANG, XOR, document_of, noisy_rows, trained, without_curve
from tests.tables import KINDS, floats, table

MARKS = noisy_rows(100) * [12, 12, 1] + [65, 65, 0]


def said_at_the_end(frame):
    return ending_words(frame, frame.ending or frame.timeline.judge.at_the_end(frame.now))


def test_separated_counts_updates_and_passes_and_cuts_a_long_run_short():
    frame = trained(document_of(LI_HANG), 1000)
    assert frame.now.step == 18
    assert said_at_the_end(frame) == "Separated after 7 updates: pass 6 had no mistakes."


def test_hopeless_points_play_for_fifty_passes_and_name_the_culprits():
    frame = trained(document_of([*LI_HANG, (5, 5, 0)]))
    assert (frame.ending, frame.now.step) == (Ending.NOT_SEPARABLE, 200)
    assert story(frame).rule == "Points 1, 3 and 4 cannot all be right."
    assert trained(frame.document).now.step == 400
    assert trained(document_of(XOR), 1000).now.step == 1000


def test_a_large_hopeless_table_stops_sooner():
    frame = trained(document_of(noisy_rows(200_000, noise=0.02)))
    assert (frame.ending, frame.now.passes) == (Ending.NOT_SEPARABLE, 2)


def test_a_narrow_gap_is_never_called_hopeless():
    frame = trained(document_of([(1, 1, 0), (1.000001, 1, 1), (5, 2, 1)]), 3000)
    assert "separable, but not there yet" in said_at_the_end(frame)


def test_mistakes_that_cancel_in_a_batch_are_not_success():
    assert trained(document_of(XOR, batch=0)).ending is Ending.NOT_SEPARABLE


def test_a_fixed_bias_can_make_separable_points_hopeless():
    frame = trained(document_of([(1, 1, 0), (2, 2, 1)], learn_bias=False))
    assert "No straight line with this fixed bias" in said_at_the_end(frame)


def test_logistic_weights_grow_on_separable_points_until_a_penalty_stops_them():
    frame = without_curve(document_of(HOMEWORK, learner="logistic"))
    assert (frame.ending, frame.tally.confusion.mistakes) == (Ending.WEIGHTS_GROWING, 0)
    assert (
        without_curve(document_of(HOMEWORK, learner="logistic", l2=0.1)).ending is Ending.CONVERGED
    )


@pytest.mark.parametrize("learner", ["logistic", "least-squares", "sigmoid-squared"])
def test_converged_means_five_digits_of_the_optimum(learner):
    document = document_of(noisy_rows(120, seed=3), learner=learner)
    frame = without_curve(document)
    assert frame.ending is Ending.CONVERGED
    assert frame.weights == pytest.approx(Runner().frame(document, FitBest()).weights, rel=1e-5)


@pytest.mark.parametrize(
    ("rows", "rate"), [(noisy_rows(30), 1e-13), (noisy_rows(20) + [1e9, 1e9, 0], None)]
)
def test_weights_that_only_creep_have_not_converged(rows, rate):
    frame = trained(document_of(rows, start=[1e-9, -1e-9, 1], learner="logistic", rate=rate), 500)
    assert frame.timeline.judge.at_the_end(frame.now) is Ending.LIMIT


def test_a_leaping_loss_is_reported_at_once_and_ends_an_open_run():
    document = document_of(MARKS, learner="logistic", rate=0.1)
    assert story(trained(document, 1)).headline.startswith("The loss rose from 0.693 to")
    assert trained(document).ending is Ending.LOSS_RISING
    assert trained(document, 500).now.step == 500


def test_divergence_keeps_the_last_finite_weights():
    frame = trained(document_of(MARKS, learner="least-squares", rate=1000), 500)
    assert frame.ending is Ending.DIVERGED
    assert 0 < frame.now.step < 500
    assert np.isfinite([*frame.weights, frame.tally.loss]).all()


@pytest.mark.parametrize("learner", ["logistic", "least-squares", "sigmoid-squared"])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
@pytest.mark.parametrize("summed", [False, True])
def test_the_auto_rate_never_raises_the_loss(learner, scale, summed):
    frame = trained(document_of(MARKS * [scale, scale, 1], learner=learner, summed=summed), 60)
    assert (np.diff(frame.curve.losses) <= 1e-12).all()
    assert frame.curve.losses[-1] < frame.curve.losses[0]


@pytest.mark.parametrize("learner", LOSSES["classify"])
@pytest.mark.parametrize(
    "rows",
    [[(1, 2, 1)], [(1, 2, 0), (3, 1, 0)], [(1, 1, 0), (1, 1, 1)], [(0, 0, 1)]],
    ids=["one point", "one class", "one spot", "the origin"],
)
@pytest.mark.parametrize("standardise", [False, True])
def test_degenerate_points_get_a_sentence(learner, rows, standardise):
    frame = trained(document_of(rows, learner=learner, standardise=standardise), 60)
    words = said_at_the_end(frame) + story(frame).headline
    assert np.isfinite(frame.weights).all()
    assert "nan" not in words and "inf" not in words and "e-" not in words


def test_weights_that_are_zero_on_paper_are_zero():
    mirrored = [
        (x, y, int(y > 0.2) ^ (y == 0.9)) for y in (-0.7, 0.1, 0.3, 0.9) for x in (0.1, 0.2, -0.3)
    ]
    document = document_of(mirrored, learner="logistic")
    assert trained(document, 25).weights[0] == 0
    assert Runner().frame(document, FitBest()).weights[0] == 0


def test_weights_do_not_grow_when_only_a_fixed_bias_makes_them_right():
    rows = [(1, 0, 1), (-1, 0, 1), (0, 1, 1), (0, -1, 1), (9, 0, 0)]
    frame = trained(document_of(rows, start=[0, 0, 2], learner="logistic", learn_bias=False))
    assert frame.ending is Ending.CONVERGED


OVERLAP = [(2, 3, 0), (2, 1, 0), (0, 4, 0), (2, 3, 0), (0, 1, 1), (1, 4, 1), (4, 0, 1)]


def test_a_cycle_is_not_convergence():
    frame = trained(document_of(OVERLAP, learner="logistic", batch=1, rate=0.1))
    assert frame.ending is Ending.STUCK
    assert "each pass ends where it began" in said_at_the_end(frame)


def test_a_flat_sigmoid_is_not_convergence():
    rows = [(3e5, 2.5e5, 1), (4.5e5, 2e5, 0), (2.8e5, 1.5e5, 0), (5e5, 4.2e5, 1), (3.5e5, 3e5, 1)]
    frame = trained(document_of(rows, learner="sigmoid-squared", rate=0.1))
    assert (frame.ending, frame.tally.confusion.mistakes) == (Ending.STUCK, 2)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("learner", ["logistic", "hinge", "least-squares", "sigmoid-squared"])
def test_whatever_the_rate_converged_is_near_the_optimum_and_stuck_is_not(kind, learner):
    for rate, batch in ((0.5, 0), (0.3, 1), (0.02, 3)):
        document = document_of(floats(table(kind, batch)), learner=learner, rate=rate, batch=batch)
        frame = Runner(False).frame(document, Train(500))
        best = Runner().frame(document, FitBest())
        reached, least = (objective_at(f.problem, f.trained) for f in (frame, best))
        assert frame.ending is not Ending.CONVERGED or reached <= 1.01 * least + 1e-9
        assert frame.ending is not Ending.STUCK or reached > least


@pytest.mark.parametrize("learner", ["logistic", "sigmoid-squared"])
@pytest.mark.parametrize("batch", [0, 1])
def test_classes_that_only_touch_have_growing_weights(learner, batch):
    rows = [(1, 0), (2, 0), (3, 0), (3, 1), (4, 1), (5, 1)]
    frame = without_curve(document_of(rows, learner=learner, batch=batch))
    assert frame.ending is Ending.WEIGHTS_GROWING
    assert "right" not in said_at_the_end(frame)


def test_a_penalty_does_not_stop_the_bias_of_one_class_growing():
    frame = trained(document_of([(1, 2, 1), (3, 1, 1)], learner="logistic", l2=0.1))
    assert frame.ending is Ending.WEIGHTS_GROWING


def test_a_local_minimum_is_not_called_the_best():
    rows = [(-3, 0), (-2, 1), (-1, 0), (0, 0), (1, 1), (1, 1)]
    found = Runner().frame(document_of(rows, learner="sigmoid-squared"), FitBest())
    elsewhere = trained(document_of(rows, start=[10, -5], learner="sigmoid-squared"), 0)
    assert elsewhere.tally.loss < found.tally.loss
    assert "can have other, lower dips" in story(found).headline
    alike = trained(document_of(XOR, start=np.zeros(9), hidden=(2,)))
    assert alike.ending is Ending.STUCK


def test_an_ending_after_an_edit_says_so():
    begun = trained(document_of(LI_HANG), 3).document
    frame = trained(edits.with_settings(begun, tie="yes"))
    since = frame.now.updates - 2
    assert said_at_the_end(frame) == (
        f"Separated {since} updates after the edit at step 3, and {since + 2} in all."
    )


@pytest.mark.parametrize("title", examples())
def test_every_example_ends_soon_with_every_learner(title):
    example = documents.load(examples()[title])
    for learner in learners_for(example.points, example.settings):
        frame = Runner(False).frame(edits.with_settings(example, learner=learner), Train(15_000))
        assert frame.ending not in (None, Ending.STUCK, Ending.LOSS_RISING, Ending.DIVERGED)


@pytest.mark.parametrize("learner", LOSSES["classify"])
def test_the_overfitting_example_overfits_however_it_is_trained(learner):
    example = documents.load(examples()["Overfitting"])
    line = Runner().frame(edits.with_settings(example, terms=()), FitBest())
    document = edits.with_settings(example, learner=learner)
    goals = [Train(4000)] if learner == "perceptron" else [Train(4000), FitBest()]
    for frame in (Runner(False).frame(document, goal) for goal in goals):
        assert frame.tally.confusion.mistakes < line.tally.confusion.mistakes
        assert frame.test.confusion.mistakes >= 2 * line.test.confusion.mistakes
