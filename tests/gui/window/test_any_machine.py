"""Damaged settings, small screens and long sessions."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from gui.widgets.text import Text
from tests.gui.driver import Driver
from tests.gui.filing import answer, awaited, save_as, type_path
from tests.samples import HOMEWORK, document_of

KEYS = ("geometry", "theme", "large%20pointer", "display", "recent")
DAMAGE = ("hello", "a, b", "@ByteArray(hello)", "@Size(1 2)", "@Variant(x)", "@Invalid()", r"/a\0b")


@pytest.mark.parametrize("value", DAMAGE)
def test_damaged_settings_still_give_a_working_window(app, tmp_path, value):
    file = tmp_path / "damaged.ini"
    file.write_text("[General]\n" + "".join(f"{key}={value}\n" for key in KEYS))
    other = Driver(QSettings(str(file), QSettings.Format.IniFormat))
    try:
        other.click(1, 1)
        other.key("F5", "Esc")
        for path in other.window.files.recent.paths():
            other.window.files.open(path)
            other.settle()
        save_as(other, tmp_path / "kept.boundary")
        assert (tmp_path / "kept.boundary").exists() and other.faults == []
    finally:
        other.close()


def test_the_window_fits_1080p_at_200_percent(app):
    app.load(document_of(HOMEWORK, learner="logistic"))
    app.resize(960, 460)
    app.key("Right")
    assert app.window.size().toTuple() == (960, 460)
    shown = [part for part in app.window.findChildren(QWidget) if part.isVisible()]
    assert [part.text for part in shown if isinstance(part, Text) and not part.all_shown] == []
    # The panel scrolls, and all else is in full view.
    fixed = [part for part in shown if not app.panel.isAncestorOf(part)]
    assert [part for part in fixed if not part.parent().rect().contains(part.geometry())] == []


def test_file_dialogs_are_used_again_and_start_afresh(app, tmp_path):
    app.click(1, 1)
    save_as(app, tmp_path / "first")
    for _ in range(2):
        app.command("open")
        assert awaited(app, QFileDialog).findChild(QLineEdit, "fileNameEdit").text() == ""
        type_path(app, tmp_path / "first.boundary")
        app.activate()
    app.command("save as")
    assert awaited(app, QFileDialog).selectedFiles() == [(tmp_path / "first.boundary").as_posix()]
    assert len(app.window.findChildren(QFileDialog)) == 2


@pytest.mark.parametrize("exists", [True, False])
def test_the_first_save_opens_in_documents_or_else_at_home(app, tmp_path, monkeypatch, exists):
    documents = tmp_path / "Dokumente"
    if exists:
        documents.mkdir()
    places = {QStandardPaths.DocumentsLocation: str(documents)}
    real = QStandardPaths.writableLocation
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda p: places.get(p) or real(p))
    app.click(1, 1)
    app.command("save")
    (offered,) = awaited(app, QFileDialog).selectedFiles()
    assert Path(offered).parent == (documents if exists else Path.home())


def test_a_name_typed_without_its_suffix_replaces_nothing_unasked(app, tmp_path):
    (theirs := tmp_path / "lecture.boundary").write_text("Last year's")
    app.click(1, 1)
    app.command("save as")
    # GTK's dialog checks the name as typed, and so does Qt's with this option.
    awaited(app, QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
    type_path(app, tmp_path / "lecture")
    assert answer(app, "Cancel") == "“lecture.boundary” already exists. Replace it?"
    app.activate()
    assert theirs.read_text() == "Last year's"


FREEING = """
import numpy, pathlib
from gui.window.memory import collect, return_large_blocks
def megabytes():
    return int(pathlib.Path("/proc/self/statm").read_text().split()[1]) / 256
return_large_blocks()
numpy.ones(2_000_000)
before = megabytes()
arrays = [numpy.ones({size}) for _ in range(12_500_000 // {size})]
del arrays[:-1]
{then}
print(megabytes() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only glibc keeps them")
@pytest.mark.parametrize(("size", "then"), [(500_000, ""), (5_000, "collect()")])
def test_freed_arrays_go_back_to_the_system(size, then):
    """Large ones go at once, and small ones at the next full collection."""
    script = FREEING.format(size=size, then=then)
    assert float(subprocess.check_output([sys.executable, "-c", script])) < 20
