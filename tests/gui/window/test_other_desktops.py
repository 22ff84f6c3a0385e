"""Two displays, GTK's dialog and a French keyboard for real; macOS as Qt's source describes it."""

import ctypes.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenuBar

from gui.widgets.keys import digit_on
from tests.gui.driver import Driver
from tests.gui.window.test_end_to_end import MAIN, await_title, launched, xdotool
from tests.samples import LI_HANG, document_of
from tests.screen import AVAILABLE, wait_until


def needs(program):
    return pytest.mark.skipif(not (AVAILABLE and shutil.which(program)), reason=f"needs {program}")


@pytest.mark.parametrize(
    "desktop",
    [pytest.param("x11", marks=needs("xrandr")), pytest.param("weston", marks=needs("weston"))],
)
def test_presenting_on_a_second_display_and_coming_back(desktop):
    command = [sys.executable, "-m", "tests.gui.window.two_displays", desktop]
    done = subprocess.run(command, cwd=MAIN.parent, capture_output=True, text=True, timeout=170)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr


@pytest.mark.skipif(not (AVAILABLE and ctypes.util.find_library("gtk-3")), reason="needs GTK 3")
def test_gtks_dialog_replaces_nothing_unasked(qapp, tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORMTHEME", "gtk3")
    monkeypatch.setenv("GSETTINGS_BACKEND", "memory")
    monkeypatch.setenv("NO_AT_BRIDGE", "1")
    (theirs := tmp_path / "lecture.boundary").write_text("Last year's")

    def is_asking():
        return xdotool("getactivewindow", "getwindowname") == "Boundary Lab"

    with launched():
        await_title("Untitled – Boundary Lab")
        xdotool("key", "ctrl+shift+s")
        process = xdotool("getwindowpid", await_title("Save as"))
        assert "libqgtk3" in Path("/proc", process, "maps").read_text()
        xdotool("key", "ctrl+a", "type", "--delay", 20, tmp_path / "lecture")
        # GTK completes the name when it has read the folder, and would then ask by itself.
        xdotool("sleep", 1, "key", "Delete", "Return")
        wait_until(is_asking, "the question")
        assert theirs.read_text() == "Last year's"
        xdotool("key", "alt+y")
        await_title("lecture.boundary – Boundary Lab")
    assert '"version"' in theirs.read_text()


@needs("setxkbmap")
def test_a_french_keyboard_chooses_classes_without_shift(app):
    app.load(document_of(LI_HANG))
    subprocess.run(["setxkbmap", "fr"], check=True)
    try:
        # These are X's codes for the keys marked & 1, é 2 and à 0.
        for code, name in ((10, "class 0"), (11, "class 1"), (19, "pointer")):
            assert not app.window.commands[name].isChecked()
            xdotool("key", code)
            app.wait(app.window.commands[name].isChecked, name)
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)


@pytest.mark.parametrize(
    ("system", "scan", "virtual", "digit"),
    [
        ("win32", 3, 0x32, 2),
        ("darwin", 0, 0x13, 2),
        ("darwin", 0, 0x16, 6),
        ("win32", 16, 65, None),
    ],
)
def test_the_top_row_is_known_on_other_systems(system, scan, virtual, digit):
    event = QKeyEvent(QEvent.KeyPress, Qt.Key_Eacute, Qt.NoModifier, scan, virtual, 0)
    assert digit_on(event, system) == digit


def press_on_a_mac(app, key):
    """The menu bar fires any entry with that key, unless the widget in focus claims it."""
    sequence = QKeySequence(key)
    claim = QKeyEvent(QEvent.ShortcutOverride, sequence[0].key(), sequence[0].keyboardModifiers())
    claim.ignore()
    QApplication.sendEvent(QApplication.focusWidget(), claim)
    actions = [app.window.commands[name] for name in app.window.commands.commands]
    fired = [each for each in actions if each.shortcut() == sequence and not claim.isAccepted()]
    for action in fired:
        action.trigger()
    app.settle()
    return bool(fired)


def test_a_macs_menu_bar_leaves_plain_keys_to_the_control_in_focus(app, preferences, monkeypatch):
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda bar: True)
    mac = Driver(preferences)
    try:
        mac.load(document_of(LI_HANG))
        mac.view("points").table.setFocus()
        assert not any(press_on_a_mac(mac, key) for key in ("N", "E", "Space", "End", "Ctrl+A"))
        assert press_on_a_mac(mac, "PgDown") and mac.weights == [3, 3, 1]
        mac.canvas.setFocus()
        assert press_on_a_mac(mac, "N") and mac.window.commands["class 0"].isChecked()
        assert mac.faults == []
    finally:
        mac.close()


STARTING = """
from gui.cli.application import start
application, window = start()
print(ascii(application.arguments()[1:]))
window.session.close()
"""


@pytest.mark.skipif(os.name == "nt", reason="names there are never bytes")
def test_qt_is_told_of_file_arguments_so_that_macos_does_not_open_them_again(qapp):
    arguments = ["点.csv", "--title", "Week 1", b"caf\xe9.csv"]
    told = subprocess.check_output([sys.executable, "-c", STARTING, *arguments], cwd=MAIN.parent)
    assert told.decode().strip() == ascii(["点.csv", "Week 1", "caf?.csv"])
