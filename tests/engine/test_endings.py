import numpy as np
import pytest

from engine.endings import Ending
from engine.explain.status import ending_words
from engine.explain.story import story
from engine.maths.losses import LOSSES
from engine.runner import FitBest, Runner
from tests.samples import HOMEWORK, LI_HANG, XOR, document_of, noisy_rows, trained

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
    frame = trained(document_of(HOMEWORK, learner="logistic"))
    assert (frame.ending, frame.tally.confusion.mistakes) == (Ending.WEIGHTS_GROWING, 0)
    assert trained(document_of(HOMEWORK, learner="logistic", l2=0.1)).ending is Ending.CONVERGED


@pytest.mark.parametrize("learner", ["logistic", "least-squares", "sigmoid-squared"])
def test_converged_means_five_digits_of_the_optimum(learner):
    document = document_of(noisy_rows(120, seed=3), learner=learner)
    frame = trained(document)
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
