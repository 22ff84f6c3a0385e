import threading
import time

import numpy as np
import pytest

from engine.document import edits
from engine.document.rivals import Rival
from engine.errors import InputError
from engine.files import documents
from engine.session import history
from engine.session.pace import FLAT_OUT, Pace
from engine.session.session import Session
from engine.training.runner import Runner
from engine.words.story import story
from tests.samples import HOMEWORK, LI_HANG, document_of, noisy_rows


@pytest.fixture
def session():
    session = Session(document_of(LI_HANG))
    yield session
    session.close()


def test_quick_presses_each_count(session):
    for _ in range(3):
        session.step()
    session.back()
    session.settle()
    assert session.frame.now.step == 2
    session.next_mistake()
    session.next_mistake()
    session.settle()
    assert session.frame.weights.tolist() == [1, 1, -1]


def test_back_and_undo_both_go_past_an_edit(session):
    session.step(3)
    session.settle()
    session.configure(rate=0.5)
    session.step(3)
    session.settle()
    assert session.frame.curve.marks == (3,)
    assert session.frame.curve.steps.tolist() == list(range(7))
    session.seek(0)
    session.settle()
    assert session.frame.now.step == 0
    session.undo()
    session.back()
    session.settle()
    assert (session.frame.now.step, session.frame.weights.tolist()) == (2, [3, 3, 1])


def test_an_edit_discards_steps_in_flight(session):
    session.load(document_of(noisy_rows(200_000), learner="logistic"))
    session.run_to_end()
    session.work_on(0)
    session.set_weights("By hand", [1, 2, 3])
    session.settle()
    assert (session.frame.now.step, session.frame.weights.tolist()) == (0, [1, 2, 3])


def test_a_refused_edit_changes_nothing(session):
    problems = []
    session.on_error = problems.append
    before = session.document
    assert not session.configure(rate=-1)
    assert session.document is before and not session.history.past
    assert isinstance(problems[0], InputError)


def test_keep_fitting_follows_an_edit_and_is_undone_with_it(session):
    session.load(document_of(noisy_rows(50), learner="least-squares"))
    session.keep_fitting(True)
    session.settle()
    before = session.frame.weights.tolist()
    session.edit_points("Place", lambda points: points.added([4, 4], 0))
    session.settle()
    points = session.document.points
    expected = np.linalg.lstsq(np.column_stack([points.X, np.ones(51)]), 2 * points.y - 1)[0]
    assert session.frame.weights == pytest.approx(expected)
    session.undo()
    session.settle()
    assert session.frame.weights.tolist() == before


def test_history_forgets_the_oldest_edits_once_points_fill_its_memory(session, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 2000)
    session.load(document_of(HOMEWORK))
    for _ in range(50):
        session.edit_points("Place", lambda points: points.added([0, 0], 1))
    assert len(session.history.past) == 1
    for rate in range(1, 30):
        session.configure(rate=rate)
    assert len(session.history.past) >= 29


def test_a_cancelled_task_is_dropped_without_complaint(session):
    began, results = threading.Event(), []

    def work(progress):
        began.set()
        while True:
            progress(0.5)

    session.begin_task("Waiting", work, results.append, lambda: results.append("abandoned"))
    began.wait()
    session.worker.tasks[0].cancelled = True
    session.settle()
    assert results == ["abandoned"]


def test_auto_speed_starts_at_one_a_second_and_is_flat_out_within_twenty():
    pace = Pace()
    pace.start()
    due = [pace.due(frame / 60) for frame in range(20 * 60)]
    assert due[0] == 1
    assert sum(due[:170]) == 3
    assert due[-1] == FLAT_OUT


def test_a_long_replay_shows_progress_and_can_be_cancelled(session):
    session.load(document_of(noisy_rows(50), learner="logistic"))
    session.settle()
    session.seek(10**9)
    session.tick(wait=5)
    (task,) = session.tasks
    assert 0 < task.share < 1
    task.cancelled = True
    session.settle()
    assert session.frame.now.step == 0


def race_of(rows):
    return edits.with_rivals(document_of(rows), [Rival.of(learner="logistic", rate=None)])


def test_a_race_ends_on_the_same_step_however_it_got_there(session):
    session.load(race_of(HOMEWORK))
    for first_steps in (0, 7, 100):
        session.reset()
        session.settle()
        session.step(first_steps)
        session.settle()
        assert first_steps < 100 or "weights growing at step 30" in story(session.frame).rule
        if first_steps < 100:
            session.run_to_end()
            session.settle()
            assert session.frame.now.step == session.frame.rivals[0].now.step == 30
    assert story(Runner().frame(session.document)) == story(session.frame)


def test_next_mistake_in_a_race_goes_to_the_main_learner_s_mistakes(session):
    session.load(race_of(LI_HANG))
    steps = []
    for _ in range(4):
        session.next_mistake()
        session.settle()
        steps.append((session.frame.now.step, session.frame.rivals[0].now.step))
    assert steps == [(1, 1), (3, 3), (6, 6), (9, 9)]


def test_reset_takes_rivals_back_from_their_best_fit(session):
    session.load(race_of(noisy_rows(20)))
    session.best_fit()
    session.settle()
    assert session.frame.rivals[0].now.weights.any()
    session.reset()
    session.settle()
    assert not session.frame.rivals[0].now.weights.any()


def test_best_fit_leaves_a_perceptron_s_run_alone_and_says_why(session):
    remarks = []
    session.on_remark = remarks.append
    session.step(5)
    session.settle()
    session.best_fit()
    assert session.document.mark.step == 0 and "no best fit" in remarks[0]


def test_a_best_fit_is_still_one_after_saving(session, tmp_path):
    session.load(document_of(noisy_rows(20), learner="logistic"))
    session.best_fit()
    session.settle()
    documents.save(session.document, tmp_path / "fit.boundary")
    reopened = Runner().frame(documents.load(tmp_path / "fit.boundary"))
    assert story(reopened).headline.startswith("Best fit")


def test_play_stops_when_the_last_point_goes(session):
    session.play()
    session.edit_points("Delete", lambda points: points.removed(np.arange(3)))
    session.settle()
    assert not session.playing


def test_random_actions_keep_the_held_back_points_and_the_selection_follows_its_point(session):
    session.load(document_of(noisy_rows(20), holdout=0.3))
    session.settle()
    held = session.frame.problem.data.held.tolist()
    session.edit("Random start", edits.with_new_random_start)
    session.settle()
    assert session.frame.problem.data.held.tolist() == held
    session.point_at(selection=np.array([0]))
    first = session.document.points.X[0].tolist()
    session.edit("Shuffle", edits.with_points_shuffled)
    assert session.document.points.X[session.focus.selection].tolist() == [first]
    session.undo()
    assert session.focus.selection.tolist() == [0]
    session.delete_selection()
    assert not len(session.focus.selection)


def test_a_far_step_is_reached_in_longer_bursts_than_play_takes(session, monkeypatch):
    given, frame = [], Runner.frame

    def one_step_at_a_time(runner, document, goal, seconds):
        given.append(seconds)
        return frame(runner, document, goal, 0)

    session.edit("Load", lambda _: document_of(noisy_rows(50), learner="logistic"))
    session.settle()
    monkeypatch.setattr(Runner, "frame", one_step_at_a_time)
    session.step(300)
    session.settle()
    first, *rest = given
    assert rest and min(rest) > first

    given.clear()
    session.pace.speed = FLAT_OUT
    session.play()
    while len(given) < 4:
        session.work_on(time.perf_counter())
        session.tick(0.01)
    assert set(given) == {first}
