"""What a fresh process has loaded when its window is first painted."""

import json
import subprocess
import sys

import pytest

from resources.packaging import ROOT
from tests.screen import keep_data_in

PROGRAM = """
import json, os, sys
from PySide6 import QtCore, QtGui, QtWidgets
from gui.cli import main

def report(window):
    loaded = {
        "modules": list(sys.modules),
        "classes": [name for part in (QtCore, QtGui, QtWidgets) for name in vars(part)],
        "listed": dir(QtCore),
    }
    from PySide6.QtTest import QTest
    QTest.mouseClick(window.canvas.viewport(), QtCore.Qt.LeftButton)
    print(json.dumps({**loaded, "points": len(window.session.document.points)}), flush=True)
    os._exit(0)

class Watch(QtCore.QObject):
    def eventFilter(self, watched, event):
        if event.type() == QtCore.QEvent.Paint:
            window = watched.window()
            QtCore.QTimer.singleShot(0, lambda: report(window))
        return False

def run_and_watch(application):
    application.installEventFilter(Watch(application))
    return run()

run, QtWidgets.QApplication.exec = QtWidgets.QApplication.exec, run_and_watch
main([])
"""
# Each stands for all that begin with it.
WANTED_LATER = (
    *("engine.checking", "engine.tables", "engine.lessons.homework", "gui.export", "gui.cli.api"),
    *("gui.commands.help_pages", "gui.commands.search", "gui.window.finder", "gui.window.strip"),
    *("gui.window.gallery.gallery", "gui.lessons.editor", "gui.lessons.handout", "gui.views.parts"),
    "engine.plots.loss_surface",
    *("PIL", "chardet", "clevercsv", "contourpy", "python_calamine", "importlib.metadata"),
)


@pytest.fixture(scope="module")
def first_screen(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        keep_data_in(tmp_path_factory.mktemp("data"), patch)
        command = [sys.executable, "-c", PROGRAM]
        return json.loads(subprocess.check_output(command, cwd=ROOT, timeout=60))


def test_code_for_later_commands_is_not_loaded(first_screen):
    modules = first_screen["modules"]
    assert [name for name in modules if name.startswith(WANTED_LATER)] == []
    assert [name for name in modules if name.startswith("gui.views.")] == ["gui.views.view"]


def test_classes_of_qt_that_nothing_uses_are_not_built(first_screen):
    built = set(first_screen["classes"])
    assert "QPainter" in built
    assert not built & {"QCborParserError", "QRhiSampler", "QStyleOptionTitleBar"}
    assert "QCborParserError" in first_screen["listed"]


def test_a_click_straight_after_the_first_painting_places_a_point(first_screen):
    assert first_screen["points"] == 1
