import subprocess
import sys
from pathlib import Path

import pytest

from engine.files import documents, recovery
from engine.opening import Opened
from gui.files import autosave
from tests.gui.driver import Driver
from tests.gui.filing import answer, save_as
from tests.samples import LI_HANG, XOR, document_of

# Another window, in a process that can be killed. It says when its copy is on the disk.
OTHER_WINDOW = """
import sys
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from gui.files import autosave
from tests.gui.driver import Driver

application = QApplication([])
application.setApplicationName(sys.argv[1])
autosave.MILLISECONDS_AFTER_EDIT = 1
app = Driver(QSettings(sys.argv[2], QSettings.IniFormat))
app.click(1, 1)
app.wait(app.window.files.autosave.copy.path.exists)
print(flush=True)
application.exec()
"""


@pytest.fixture
def folder(app):
    app.window.files.autosave.timer.setInterval(1)
    return autosave.data_folder() / "recovery"


@pytest.fixture
def start(app, preferences):
    """Opens another window."""
    started = []
    yield lambda: started.append(Driver(preferences)) or started[-1]
    for driver in started:
        driver.close()
        assert driver.faults == []


def copies(app, folder):
    app.wait(lambda: not app.window.files.autosave.timer.isActive())
    app.settle()
    return sorted(len(recovery.load(path).points) for path in folder.glob("*.recovery"))


def leave_behind(folder, name, rows, path=""):
    folder.mkdir(parents=True, exist_ok=True)
    recovery.write(folder / f"{name}.recovery", recovery.Origin(name, str(path)), document_of(rows))


def test_a_copy_is_kept_for_as_long_as_work_is_unsaved(app, folder, tmp_path):
    app.command("example XOR")
    app.command("next")
    assert not app.window.files.autosave.timer.isActive() and not folder.exists()
    app.click(0.4, 0.4)
    assert copies(app, folder) == [5]
    app.click(0.2, 0.7)
    assert copies(app, folder) == [6]
    app.command("zoom in")
    assert not app.window.files.autosave.timer.isActive()
    save_as(app, tmp_path / "work")
    assert list(folder.iterdir()) == []
    app.command("undo")
    assert copies(app, folder) == [5]
    app.window.close()
    answer(app, "Discard")
    assert app.window.isHidden() and list(folder.iterdir()) == []


def test_work_is_offered_only_once_its_window_has_died(qapp, folder, start, tmp_path):
    command = [sys.executable, "-c", OTHER_WINDOW, qapp.applicationName(), tmp_path / "other.ini"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as other:
        try:
            assert other.stdout.readline()
            assert start().window.files.offer.isHidden()
        finally:
            other.kill()
    first, second = start(), start()
    offer = first.window.files.offer
    assert "your work on “Untitled”" in offer.words.text and offer.isVisible()
    assert second.window.files.offer.isHidden()
    first.press(offer.recover)
    assert len(first.points) == 1 and "•" in first.window.windowTitle() and offer.isHidden()
    assert copies(first, folder) == [1] and len(list(folder.iterdir())) == 2
    assert start().window.files.offer.isHidden()


def test_the_offer_loses_neither_the_open_work_nor_the_kept(folder, start):
    leave_behind(folder, "Homework", XOR)
    app = start()
    app.window.files.autosave.timer.setInterval(1)
    offer = app.window.files.offer
    app.click(1, 1)
    app.press(offer.recover)
    answer(app, "Cancel")
    app.press(offer.discard)
    answer(app, "Cancel")
    assert len(app.points) == 1 and offer.isVisible() and copies(app, folder) == [1, 4]
    app.window.close()
    answer(app, "Discard")
    app = start()
    app.press(app.window.files.offer.later)
    assert app.window.files.offer.isHidden() and copies(app, folder) == [4]
    app = start()
    app.press(app.window.files.offer.discard)
    answer(app, "Discard")
    assert app.window.files.offer.isHidden() and list(folder.iterdir()) == []


def test_each_copy_is_offered_in_turn_and_saves_to_its_own_file(folder, start, tmp_path):
    for name, rows in [("one", XOR), ("two", LI_HANG)]:
        leave_behind(folder, name, rows, tmp_path / f"{name}.boundary")
    app = start()
    for _ in range(2):
        app.press(app.window.files.offer.recover)
        app.command("save")
    counts = [len(documents.load(tmp_path / f"{name}.boundary").points) for name in ("one", "two")]
    assert counts == [4, 3] and list(folder.iterdir()) == []


def test_a_damaged_copy_says_so_and_stays(folder, start):
    leave_behind(folder, "Homework", XOR)
    path = folder / "Homework.recovery"
    path.write_bytes(path.read_bytes()[:-9])
    app = start()
    app.press(app.window.files.offer.recover)
    assert app.notice == "“The copy of Homework” is damaged: it is cut short." and path.exists()


def test_work_put_aside_keeps_its_copy(app, folder):
    files = app.window.files
    app.click(1, 1)
    bring_back = files.put_aside()
    files.adopt(Opened(document_of(XOR)), "A scene", ready_made=True)
    files.autosave.timer.setInterval(1)
    app.click(3, 2)
    assert copies(app, folder) == [1, 5]
    bring_back()
    assert copies(app, folder) == [1] and app.window.windowTitle().startswith("Untitled •")


def test_autosave_that_cannot_write_says_so_once(app, folder):
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.touch()
    app.click(1, 1)
    app.wait(lambda: app.notice.startswith("Autosave is not working"))
    app.click(2, -2)
    assert copies(app, folder) == [] and app.notice == "" and len(app.points) == 2
