import threading

import numpy as np
import pytest

from engine import history
from engine.errors import InputError
from engine.pace import FLAT_OUT, Pace
from engine.session import Session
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


def test_back_stops_at_an_edit_and_undo_goes_past_it(session):
    session.step(3)
    session.settle()
    session.configure(rate=0.5)
    session.step(3)
    session.settle()
    assert session.frame.curve.marks == (3,)
    assert session.frame.curve.steps.tolist() == list(range(7))
    session.seek(0)
    session.settle()
    assert session.frame.now.step == 3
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
