"""What the benchmarks share: points of several shapes, a real window, and a stopwatch on it."""

import gc
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

SIZES = (100, 10_000, 100_000, 1_000_000)
SHAPES = ("not separable", "imbalanced", "duplicated", "badly scaled")


def rows_of(count, shape="not separable", seed=11):
    generator = np.random.default_rng(seed)
    X = generator.normal(0, 1.6, (count, 2))
    X = X.round(0) if shape == "duplicated" else X
    offset = -5 if shape == "imbalanced" else 0.4
    noise = 0 if shape == "separable" else generator.logistic(size=count)
    y = X @ [1.2, -0.8] + offset + noise > 0
    if shape == "badly scaled":
        X = X * [1e-3, 2e4] + [0.5, 1e6]
    return np.column_stack([X, y])


def wide_document(count, **settings):
    """Of 50 features."""
    from engine.document.viewport import fitted
    from tests.samples import document_of, wide_rows

    wide = document_of(wide_rows(count, 50), **settings)
    return replace(wide, viewport=fitted(wide.viewport, wide.points))


def table_document(count):
    """Two of a table's six columns of numbers."""
    from engine.files.opening import from_table
    from engine.tables import table_from_text, to_points
    from tests.samples import wide_rows

    rows = ("%g," * 6 + "%d\n") * count % tuple(wide_rows(count, 6).ravel().tolist())
    return from_table(to_points(table_from_text("a,b,c,d,e,f,label\n" + rows))).document


def document_for(view, document):
    """The document, with the least change that gives a view something to show.

    Pairs gets a table of 100,000 rows at most, and Weights 50 features of 10,000.
    """
    from engine.document import edits
    from engine.document.own_run import OwnRun
    from engine.document.rivals import Rival

    if view.key == "pairs":
        read = table_document(min(len(document.points), 100_000))
        return edits.with_settings(read, learner="logistic", rate=0.0005)
    if view.key == "own run":
        rows = [[step / 100] * document.model.size for step in range(20)]
        return replace(document, own_run=OwnRun("mine.txt", "\n".join(map(str, rows))))
    if view.key == "weights":
        return wide_document(min(len(document.points), 10_000), learner="logistic", rate=0.0005)
    if view.key == "compare":
        return edits.with_rivals(document, [Rival.of(rate=0.01), Rival.of(learner="hinge")])
    changes = ({"holdout": 0.2},) if view.key == "held back" else ({}, {"hidden": (4,)})
    changes = ({"terms": ("x1^2",)},) if view.key == "3d" else changes
    changed = (edits.with_settings(document, **change) for change in changes)
    return next(each for each in changed if not view.why_not(each))


def table(headings, rows):
    for row in [headings, ["---"] * len(headings), *rows]:
        print("| " + " | ".join(f"{c:,}" if isinstance(c, int) else str(c) for c in row) + " |")
    print(flush=True)


def peak_megabytes():
    return round(int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024)


def in_own_process(module, *arguments):
    """The JSON that a benchmark prints when given arguments. Memory is only honest that way."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def best_of(times, action):
    def once():
        began = time.perf_counter()
        action()
        return time.perf_counter() - began

    return min(once() for _ in range(times))


def open_window(size):
    from PySide6.QtCore import QSettings
    from PySide6.QtWidgets import QApplication

    from gui.window.memory import return_large_blocks
    from tests.gui.driver import Driver, spin

    # As in the app.
    gc.disable()
    return_large_blocks()
    # Or an offer to recover the last benchmark's work would take some of the window.
    os.environ["XDG_DATA_HOME"] = tempfile.mkdtemp()
    QApplication.instance() or QApplication([])
    app = Driver(QSettings(str(Path(tempfile.mkdtemp(), "bench.ini")), QSettings.IniFormat), size)
    if app.window.screen().size().toTuple() == size:
        app.window.showFullScreen()
        spin(200)
    gc.freeze()
    return app


class Watch:
    """Notes each drawing of the canvas, the window thread's own work, and its longest silence."""

    def __init__(self, app):
        self.app = app
        self.drawings = []
        self._beats = []

    def __enter__(self):
        from PySide6.QtCore import Qt, QTimer

        def note(painter, scene):
            type(self.app.canvas).paint_on_top(self.app.canvas, painter, scene)
            self.drawings.append((time.perf_counter(), len(scene.points)))

        self.app.canvas.paint_on_top = note
        self._timer = QTimer(interval=4, timerType=Qt.PreciseTimer)
        self._timer.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        self._timer.start()
        self.began, self._work = time.perf_counter(), time.thread_time()
        return self

    @property
    def elapsed(self):
        return time.perf_counter() - self.began

    def __exit__(self, *_):
        self._timer.stop()
        del self.app.canvas.paint_on_top
        self.seconds = self.elapsed
        self.fps = len(self.drawings) / self.seconds
        self.frame_ms = 1000 * (time.thread_time() - self._work) / max(1, len(self.drawings))
        self.stall_ms = 1000 * np.diff([self.began, *self._beats, self.began + self.seconds]).max()
