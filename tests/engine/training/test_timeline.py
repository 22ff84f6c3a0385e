import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as budget
from hypothesis import strategies as st

from engine.document import edits
from engine.document.rivals import Rival
from engine.maths.losses import LOSSES
from engine.training.describing import Describer
from engine.training.problem import Problem
from engine.training.runner import FitBest, Runner, Seek, Train
from engine.training.timeline import Timeline
from tests.samples import HOMEWORK, LI_HANG, XOR, document_of, noisy_rows, trained

SETTINGS = st.fixed_dictionaries(
    {
        "learner": st.sampled_from(list(LOSSES["classify"])),
        "batch": st.sampled_from([None, 1, 7, 0]),
        "standardise": st.booleans(),
        "shuffle": st.booleans(),
        "learn_bias": st.booleans(),
        "decay": st.sampled_from([0.0, 0.3]),
        "holdout": st.sampled_from([0.0, 0.25]),
    }
)


def timeline_of(document):
    return Timeline(Problem(document.points, document.settings), document.mark)


def facts(moment):
    return moment.weights.tobytes(), moment.step, moment.updates, moment.passes, moment.position


@budget(max_examples=60)
@given(SETTINGS, st.lists(st.integers(1, 250), min_size=1, max_size=5))
def test_any_step_comes_back_bit_for_bit_however_it_is_reached(settings, steps):
    document = document_of(noisy_rows(60), **settings)
    one_by_one = [facts(moment) for moment in timeline_of(document).replay(0, max(steps))]
    timeline = timeline_of(document)
    assert [facts(timeline.seek(step)) for step in steps] == [one_by_one[s - 1] for s in steps]


@budget(max_examples=30)
@given(SETTINGS, st.sampled_from(["mistake", "yes", "no"]))
def test_the_quick_perceptron_takes_the_steps_of_the_general_rule(settings, tie):
    rows = noisy_rows(300, noise=0.05).round(0)
    document = document_of(rows, tie=tie, **settings | {"learner": "perceptron", "batch": 1})
    quick, general = timeline_of(document), timeline_of(document)
    general.trainer.walks = False
    assert facts(quick.seek(700)) == facts(general.seek(700))


def test_a_long_run_keeps_little_history_and_no_long_gap():
    timeline = timeline_of(document_of(noisy_rows(500)))
    end, _ = timeline.run(timeline.mark, 400_000, to_any_ending=False)
    assert end.step == 400_000
    assert len(timeline.checkpoints) < 5000
    assert np.diff([checkpoint.step for checkpoint in timeline.checkpoints]).max() <= 2048
    fresh = timeline_of(document_of(noisy_rows(500)))
    assert facts(timeline.seek(31_337)) == facts(fresh.trainer.advance(fresh.mark, 31_337))


def test_small_bursts_end_where_one_long_run_does():
    document = document_of(noisy_rows(80), learner="logistic")
    runner = Runner()
    frame = runner.frame(document, Train(), seconds=0)
    while not frame.arrived:
        frame = runner.frame(frame.document, Train(), seconds=0)
    assert facts(frame.now) == facts(trained(document).now)


def test_an_edit_carries_on_from_the_same_weights_step_and_point():
    before = trained(document_of(HOMEWORK), 2).document
    after = edits.with_settings(before, rate=0.5)
    assert after.now.weights.tolist() == [-5, 5, 0]
    frame = trained(after, 1)
    assert (frame.now.step, frame.step.points.tolist()) == (3, [2])
    assert Runner().frame(frame.document, Seek(1)).weights.tolist() == [2, 8, 1]
    assert edits.reset(frame.document).now.weights.tolist() == [0, 0, 0]


def test_switching_standardise_or_the_learner_leaves_the_line_still():
    document = trained(document_of(HOMEWORK), 9).document
    switched = edits.with_settings(document, learner="logistic", standardise=True)
    frame = Runner().frame(switched)
    assert frame.weights.tolist() == document.now.weights.tolist()
    assert frame.scores_at(np.array([[2.0, 8.0]])) == pytest.approx(frame.weights @ [2, 8, 1])


def test_a_new_term_starts_at_zero_and_the_others_keep_their_weights():
    document = document_of(XOR, start=[1, 2, 3, 4], terms=("x2^2",))
    grown = edits.with_settings(document, terms=("x2^2", "x1^2"))
    assert grown.now.weights.tolist() == grown.start.tolist() == [1, 2, 0, 3, 4]


def test_random_starts_and_shuffles_follow_the_seed():
    document = document_of(HOMEWORK)
    first, again = edits.with_new_random_start(document), edits.with_new_random_start(document)
    assert first.start.tolist() == again.start.tolist() != [0, 0, 0]
    assert edits.with_new_random_start(first).start.tolist() != first.start.tolist()
    shuffled = edits.with_points_shuffled(document).points
    assert shuffled.X.tolist() == edits.with_points_shuffled(document).points.X.tolist()
    rows = np.column_stack([shuffled.X, shuffled.y]).tolist()
    assert rows != list(map(list, HOMEWORK)) and sorted(rows) == sorted(map(list, HOMEWORK))


def test_the_rate_decays_with_each_pass():
    frame = trained(document_of(LI_HANG, learner="logistic", rate=0.6, decay=0.5, batch=1), 7)
    assert frame.step.rate == pytest.approx(0.3)
    assert frame.step.after == pytest.approx(frame.step.before + 0.3 * frame.step.pull)


def test_held_back_points_take_no_part_in_training():
    document = document_of(noisy_rows(80), learner="logistic", holdout=0.25, standardise=True)
    frame = trained(document, 30)
    held = frame.problem.data.held
    alone = document_of(noisy_rows(80)[~held], learner="logistic", standardise=True)
    assert frame.weights.tolist() == trained(alone, 30).weights.tolist()
    assert (frame.tally.count, frame.test.count) == (60, 20)


def test_the_best_so_far_is_the_best_of_every_update():
    document = document_of(noisy_rows(40))
    frame = trained(document)
    every = [
        trained(document, m.step).tally.confusion.mistakes
        for m in frame.timeline.replay(0, 200, True)
    ]
    best = frame.timeline.fewest_mistakes()
    assert trained(document, best.step).tally.confusion.mistakes <= min(every) < max(every)


def test_each_rival_runs_as_it_would_alone():
    document = document_of(noisy_rows(40), learner="logistic")
    race = edits.with_rivals(
        document,
        [Rival.of(learner="perceptron", rate=None), Rival.of(learner="logistic", rate=0.01)],
    )
    runner = Runner()
    frame = runner.frame(race, Train(90, to_any_ending=False))
    for step, shown in [(90, frame), (33, runner.frame(frame.document, Seek(33)))]:
        for rival, changes in zip(
            shown.rivals, [{"learner": "perceptron"}, {"rate": 0.01}], strict=True
        ):
            alone = trained(edits.with_settings(document, **changes), step)
            assert facts(rival.now) == facts(alone.now)


def test_a_far_correct_point_spoils_only_least_squares():
    rows = noisy_rows(40)
    far = np.vstack([rows, [60, -10, 1]])

    def lines(rows):
        race = edits.with_rivals(
            document_of(rows, learner="logistic"), [Rival.of(learner="least-squares", rate=None)]
        )
        frame = Runner().frame(race, FitBest())
        return frame.weights, frame.rivals[0].now.weights

    (logistic, squares), (logistic_after, squares_after) = lines(rows), lines(far)
    assert logistic_after == pytest.approx(logistic, rel=1e-5)
    assert abs(squares_after[0] / squares[0]) < 0.5


def test_no_points_is_a_run_that_goes_nowhere():
    document = document_of(np.empty((0, 3)), learner="logistic", standardise=True)
    frame = Runner().frame(document, Train(sys.maxsize))
    assert (frame.now.step, frame.arrived, frame.tally.loss) == (0, True, None)


def test_a_race_stops_once_all_have_ended_and_can_be_played_on():
    race = edits.with_rivals(document_of(LI_HANG), [Rival.of(learner="logistic", rate=None)])
    runner = Runner()
    over = runner.frame(race, Train())
    assert all(standing.timeline.endings for standing in (over, *over.rivals))
    assert 1000 <= runner.frame(over.document, Train()).now.step < 1100


def test_the_last_tally_is_kept_only_for_the_same_weights_and_cut():
    document = document_of(noisy_rows(200), learner="logistic")
    problem, weights = Problem(document.points, document.settings), np.array([1.0, -1, 0])
    assert problem.training_tally(weights) is problem.training_tally(weights.copy())
    for bias, cut in ((0, 0), (0, 1), (2, 1)):
        weights[-1] = bias
        afresh = problem.tally(weights, problem.data.inputs, problem.data.targets, cut)
        kept = problem.training_tally(weights, cut)
        assert (kept.loss, kept.confusion.counts) == (afresh.loss, afresh.confusion.counts)


def test_the_time_that_describing_takes_comes_out_of_the_next_burst(monkeypatch):
    clock, deadlines = [0.0], []
    describe, run = Describer.frame, Timeline.run

    def slowly(*arguments):
        clock[0] += 2
        return describe(*arguments)

    def noting(timeline, now, stop, updates, deadline, to_any_ending):
        deadlines.append(deadline - clock[0])
        return run(timeline, now, stop, updates)

    monkeypatch.setattr("engine.training.runner.perf_counter", lambda: clock[0])
    monkeypatch.setattr(Describer, "frame", slowly)
    monkeypatch.setattr(Timeline, "run", noting)
    runner, document = Runner(), document_of(HOMEWORK)
    for seconds in (5, 5, 3):
        runner.frame(document, Train(1), seconds)
    assert deadlines == [5, 3, 3]
