import errno
import os
import shutil
import sys
import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from engine.document import edits
from engine.document.rivals import Rival
from engine.files import documents
from engine.files.opening import examples
from gui.cli.application import catch_faults
from tests.gui.driver import spin
from tests.gui.filing import answer, awaited, drop, open_file, save_as, showing, type_path
from tests.samples import LI_HANG, XOR, document_of, noisy_rows


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "stick" / "work.boundary"
    path.parent.mkdir()
    documents.save(document_of(LI_HANG), path)
    return path


@pytest.fixture
def edited(app, path):
    open_file(app, path)
    app.click(-2, 2)
    return app


@pytest.fixture
def gate(app, monkeypatch):
    """Holds up saving and loading, as a slow drive would, until it is set."""
    gate = threading.Event()

    def held(action):
        def slow(*arguments):
            while not gate.wait(0.002):
                arguments[-1](0.5)
            return action(*arguments)

        return slow

    for name in ("save", "load"):
        monkeypatch.setattr(documents, name, held(getattr(documents, name)))
    yield gate
    gate.set()


def count_in(path):
    return len(documents.read_json(path)["points"])


def test_the_title_names_the_file_and_marks_unsaved_work(app, tmp_path):
    assert app.window.windowTitle() == "Untitled – Boundary Lab"
    app.click(1, 1)
    assert app.window.windowTitle() == "Untitled • – Boundary Lab"
    app.key("Ctrl+S")
    # Windows allows no < in a name.
    name = "&amp;שלום 🐧.v2" if os.name == "nt" else "<b>שלום 🐧.v2"
    type_path(app, tmp_path / name)
    app.activate()
    assert app.window.windowTitle() == f"{name}.boundary – Boundary Lab"
    app.click(2, 2)
    assert "•" in app.window.windowTitle()
    app.key("Ctrl+Z")
    assert "•" not in app.window.windowTitle()
    assert count_in(tmp_path / f"{name}.boundary") == 1


@pytest.mark.parametrize(
    ("button", "on_show", "in_file"), [("Cancel", 4, 3), ("Discard", 0, 3), ("Save", 0, 4)]
)
def test_unsaved_work_is_asked_about(edited, path, button, on_show, in_file):
    edited.key("Ctrl+N")
    assert answer(edited, button) == "Save the changes to “work.boundary”?"
    edited.settle()
    assert (len(edited.points), count_in(path)) == (on_show, in_file)


def test_backing_out_of_save_as_keeps_the_window_open(app):
    app.click(1, 1)
    app.window.close()
    answer(app, "Save")
    awaited(app, QFileDialog).reject()
    app.settle()
    assert app.window.isVisible() and len(app.points) == 1


def test_recent_files_reopen_newest_first(app, path, tmp_path):
    other = tmp_path / "R&D.boundary"
    documents.save(document_of(XOR), other)
    app.key("Ctrl+O")
    type_path(app, path)
    app.activate()
    open_file(app, other)
    menu = app.window.commands.menu("recent")
    menu.aboutToShow.emit()
    titles = [action.text() for action in menu.actions()]
    assert titles == [f"R&&D.boundary  ({tmp_path.name})", "work.boundary  (stick)"]
    app.choose(menu, titles[1])
    assert len(app.points) == 3 and app.window.files.recent.paths() == [path, other]


def test_a_dropped_file_opens(app, path):
    drop(app, path)
    assert app.points == LI_HANG


def test_other_parts_open_their_own_files(app, tmp_path):
    seen = []
    app.window.files.openers[".quiz"] = seen.append
    app.command("open")
    assert "*.quiz" in awaited(app, QFileDialog).nameFilters()[0]
    (tmp_path / "a.QUIZ").touch()
    type_path(app, tmp_path / "a.QUIZ")
    assert seen == app.window.files.recent.paths() == [tmp_path / "a.QUIZ"]


def test_a_damaged_file_leaves_the_work_open(edited, path, tmp_path):
    (tmp_path / "cut.boundary").write_bytes(path.read_bytes()[:200])
    open_file(edited, tmp_path / "cut.boundary")
    answer(edited, "Discard")
    edited.settle()
    assert edited.notice.startswith("“cut.boundary” is damaged")
    assert len(edited.points) == 4 and edited.window.files.unsaved


@pytest.mark.parametrize("words", ["the disk is full", "is not there"])
def test_a_failed_save_says_why_and_stops_the_window_closing(edited, path, monkeypatch, words):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    if "full" in words:
        monkeypatch.setattr(os, "fsync", full)
    else:
        shutil.rmtree(path.parent)
    edited.window.close()
    answer(edited, "Save")
    edited.activate()
    assert words in edited.notice and edited.window.isVisible()
    assert len(edited.points) == 4 and edited.window.files.unsaved
    monkeypatch.undo()
    save_as(edited, path.parent.parent / "elsewhere")
    assert not edited.window.files.unsaved


def test_save_never_overwrites_a_table_or_an_example(app, tmp_path):
    table = tmp_path / "marks.csv"
    table.write_text("1,2,0\n3,4,1\n")
    for source in (table, examples()["XOR"]):
        before = source.read_bytes()
        open_file(app, source)
        if app.document.viewport.locked:
            app.command("lock")
        app.click(0.3, 0.4)
        app.command("save")
        assert awaited(app, QFileDialog).selectedFiles()[0].endswith(f"{source.stem}.boundary")
        type_path(app, tmp_path / f"my {source.name}")
        app.activate()
        assert source.read_bytes() == before
    assert count_in(tmp_path / "my marks.csv.boundary") == 3
    save_as(app, source.with_name("mine.boundary"))
    assert "save somewhere else" in app.notice and not source.with_name("mine.boundary").exists()


def test_a_file_that_another_window_has_saved_is_not_replaced_unasked(edited, path):
    documents.save(document_of(noisy_rows(9)), path)
    edited.command("save")
    assert "changed outside this window" in answer(edited, "Cancel")
    assert count_in(path) == 9
    edited.command("save")
    answer(edited, "Yes")
    edited.settle()
    assert count_in(path) == 4


def test_closing_waits_for_a_save_and_asks_about_edits_made_meanwhile(edited, path, gate):
    edited.window.files.save()
    edited.session.edit_points("Place", lambda points: points.added([0, 4], 0))
    edited.window.close()
    spin(20)
    assert edited.window.isVisible() and not showing(edited, QMessageBox)
    gate.set()
    awaited(edited, QMessageBox)
    assert count_in(path) == 4
    answer(edited, "Save")
    edited.wait(edited.window.isHidden)
    assert count_in(path) == 5


def test_closing_mid_run_saves_the_step_on_screen(app, path):
    documents.save(document_of(noisy_rows(300)), path)
    open_file(app, path)
    app.key("Space")
    app.wait(lambda: app.document.now.step)
    app.window.close()
    answer(app, "Save")
    app.wait(app.window.isHidden)
    assert documents.load(path).now.weights.tolist() == app.weights


def test_a_slow_file_shows_progress_and_can_be_cancelled(app, path, gate):
    app.window.files.open(path)
    app.wait(lambda: app.notice == "Opening work.boundary… 50%")
    app.press(app.window.notice.cancel)
    assert (app.points, app.notice, app.window.files.name) == ([], "", "Untitled")


def test_work_done_while_a_file_loads_is_asked_about(app, path, gate):
    app.window.files.open(path)
    app.session.edit_points("Place", lambda points: points.added([0, 4], 0))
    gate.set()
    answer(app, "Cancel")
    assert app.points == [(0, 4, 0)]


def test_only_the_last_file_asked_for_opens(app, path, gate, tmp_path):
    (tmp_path / "quick.csv").write_text("1,2,0\n3,4,1\n")
    app.window.files.open(path)
    app.window.files.open(tmp_path / "quick.csv")
    gate.set()
    app.settle()
    assert app.window.files.name == "quick.csv"


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("where", ["painting", "refreshing", "the engine"])
def test_a_lasting_fault_is_reported_once_and_the_app_carries_on(app, monkeypatch, caplog, where):
    def broken(*arguments):
        raise ZeroDivisionError

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_faults(app.window)
    owner, name = {
        "painting": (app.canvas, "paint_on_top"),
        "refreshing": (app.canvas, "refresh"),
        "the engine": (app.session._runner, "frame"),
    }[where]
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, broken)
        app.click(1, 1)
        app.wait(lambda: app.notice)
        app.settle()
    assert app.notice == "Something went wrong (ZeroDivisionError), but your work is still here."
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    app.click(2, 2)
    assert sum(app.counts) == 2


def test_a_run_too_long_to_replay_holds_up_neither_the_next_file_nor_closing(app):
    document = edits.with_rivals(
        document_of(XOR, learner="logistic"), [Rival.of(learner="hinge", rate=None)]
    )
    app.load(replace(document, now=replace(document.now, step=10**15)))
    app.window.explore.open("steps")
    app.session.step()
    app.wait(
        lambda: app.session.worker.is_running(app.window.explore.cards["steps"].view.rows.latest)
    )
    app.load(document_of(LI_HANG))
    assert sum(app.counts) == 3
