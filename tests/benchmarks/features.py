"""Every gesture, learner and view through a 1366×768 window, at each size.

A cell gives the milliseconds until the result was drawn, then in brackets the longest that the
window went without answering. At 100,000 points it is the worst of four shapes.
"""

import json
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.document import edits
from engine.document.own_run import OwnRun
from engine.files import documents
from engine.maths.losses import LOSSES
from engine.session import own_runs
from engine.session.columns import change_columns
from engine.tables import points_csv
from gui.canvas import tools
from gui.window.explore import VIEWS
from tests.benchmarks.rig import (
    SHAPES,
    SIZES,
    document_for,
    in_own_process,
    open_window,
    rows_of,
    table,
    table_document,
    wide_document,
)
from tests.benchmarks.stopwatch import Stopwatch, Timing
from tests.samples import document_of
from tests.stray_symbols import THETA

LEFT = Qt.LeftButton
# The size at which every gesture should answer within 50 ms, or show progress.
AIMED_AT = 100_000
METHODS = {
    "momentum": {"optimiser": "momentum"},
    "Adam": {"optimiser": "adam"},
    "L1": {"l1": 0.01},
    "balanced": {"balance": True},
    "pocket": {"learner": "perceptron", "keep": "best"},
    "averaged": {"learner": "perceptron", "keep": "average"},
}


def gestures(app, time):
    viewport, session = app.canvas.viewport(), app.session
    middle, aside = viewport.rect().center(), viewport.rect().center() * 1.15

    def stroke(name, tool, start, end):
        app.canvas.choose(tool)
        QTest.mousePress(viewport, LEFT, pos=start)
        time(name, lambda: QTest.mouseMove(viewport, end))
        QTest.mouseRelease(viewport, LEFT, pos=end)

    time("place", lambda: QTest.mouseClick(viewport, LEFT, Qt.ShiftModifier, middle))
    stroke("spray", tools.SPRAY, middle, aside)
    stroke("select", tools.SELECT, middle * 0.1, aside * 1.02)
    stroke("drag a selection", tools.SELECT, middle, aside)
    session.point_at(selection=session.focus.selection[:0])
    stroke("erase", tools.ERASE, middle, aside)
    time("undo", session.undo)
    stroke("draw the line", tools.LINE, middle * 0.5, aside)
    time("zoom", lambda: app.canvas.zoom(0.8))
    time("light a cell", lambda: session.point_at(cell=(1, 0)), whole=True)
    session.point_at(cell=None)
    app.canvas.choose(tools.PLACE)


def learners(app, time):
    session = app.session
    for key, loss in LOSSES["classify"].items():
        session.configure(learner=key)
        session.edit("Zeros", lambda document: edits.with_start(document, [0, 0, 0]))
        time(f"step: {key}", session.step)
        if not loss.mistake_driven:
            time(f"best fit: {key}", session.best_fit)
    session.configure(learner="logistic")
    session.keep_fitting(True)
    viewport = app.canvas.viewport()
    time(
        "place, keep fitting",
        lambda: QTest.mouseClick(viewport, LEFT, Qt.ShiftModifier, viewport.rect().center() * 0.7),
    )
    session.keep_fitting(False)
    session.reset()
    session.step(30)
    time("seek", lambda: session.seek(17))


def methods(app, time):
    """Each from zero: a step, or a thousand of a perceptron; and best fit, where it differs."""
    document, session = app.document, app.session
    for name, settings in METHODS.items():
        app.load(edits.with_settings(edits.reset(document), **settings))
        if "keep" in settings:
            time(f"1,000 steps: {name}", partial(session.step, 1000))
        else:
            time(f"step: {name}", session.step)
        if "optimiser" not in settings and "keep" not in settings:
            time(f"best fit: {name}", session.best_fit)
    app.load(document)


def comparing(app, time):
    document, session = app.document, app.session

    def set_up(key):
        app.window.commands[f"compare {key}"].trigger()
        if session.playing:
            session.pause()

    time.command("pin the line", "pin")
    time("step, with a pin", session.step)
    theta = partial(edits.with_notation, notation=THETA)
    time("change the notation", partial(session.edit, "Notation", theta))
    app.window.aids.find("rate 0.5")
    time("a rate from Find", partial(QTest.keyClick, app.window.aids.finder.typed, Qt.Key_Return))
    for key in ("batches", "penalties", "degrees", "scaling"):
        app.load(document)
        time(f"compare {key}", partial(set_up, key), whole=True)
        if not app.document.keep_fitting:
            time(f"step, comparing {key}", session.step)
        app.window.explore.shut("compare")
    for steps in (20, 1000):
        app.load(edits.reset(document))
        # No slip explains these rows, so the search goes on for as long as it may.
        run = OwnRun("mine.txt", "\n".join(str([step / 100] * 3) for step in range(steps)))
        time(f"check a run of {steps:,} steps", partial(own_runs.check, session, run), whole=True)
        app.window.explore.shut("own run")
    app.load(document)


def changing_columns(app, time, count):
    app.load(table_document(count))
    choice = replace(app.document.table.choice, features=("c", "e"))
    time("change the columns", partial(change_columns, app.session, choice), whole=True)
    assert app.document.points.feature_names == ("c", "e")
    time("undo the columns", app.session.undo)


def hyperplanes(app, time, count):
    app.load(wide_document(count, learner="logistic"))
    time("50 features: step", app.session.step)
    time("50 features: best fit", app.session.best_fit)
    time.command("50 features: two of them", "two features")
    time.command("50 features: edge on", "edge on")


def views(app, time):
    document = app.document
    for view in VIEWS:
        app.load(document_for(view, document))
        time(f"open: {view.title()}", partial(app.window.explore.open, view.key), whole=True)
        app.window.explore.shut(view.key)
    app.load(document)


def files(app, time, folder):
    table_path, saved = folder / "points.csv", folder / "points.boundary"
    table_path.write_text("".join(points_csv(app.document.points)), "utf-8")
    documents.save(app.document, saved)
    app.load(app.document)
    time("open a CSV", lambda: app.window.files.open(table_path), whole=True)
    time("open a saved file", lambda: app.window.files.open(saved), whole=True)
    time("save", app.window.files.save, whole=True)


def exports(app, time, folder):
    app.session.configure(learner="logistic")
    app.session.reset()
    app.session.step(30)
    for name in ("canvas png", "canvas svg", "canvas pdf", "gif", "points", "steps csv", "script"):
        time.export(f"export: {name}", f"export {name}", folder)


def measure(count, shape):
    app = open_window((1366, 768))
    app.load(document_of(rows_of(count, shape), standardise=shape == "badly scaled"))
    app.command("fit")
    time = Stopwatch(app)
    for part in (gestures, learners, methods, comparing, views):
        part(app, time)
    if shape == SHAPES[0]:
        with tempfile.TemporaryDirectory() as folder:
            files(app, time, Path(folder))
            exports(app, time, Path(folder))
        changing_columns(app, time, count)
        hyperplanes(app, time, min(count, 100_000))
    app.close()
    return time.results


def worst_at(count):
    shapes = SHAPES if count == AIMED_AT else SHAPES[:1]
    runs = [in_own_process(__spec__.name, count, shape) for shape in shapes]
    return {
        name: Timing(*map(max, zip(*(run[name] for run in runs if name in run), strict=True)))
        for name in runs[0]
    }


def main():
    worst = {count: worst_at(count) for count in SIZES}
    table(
        ["", *SIZES, f"First answer at {AIMED_AT:,}"],
        [
            [name, *(worst[count][name] for count in SIZES), timing.answered]
            for name, timing in worst[AIMED_AT].items()
        ],
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(int(sys.argv[1]), sys.argv[2])))
    else:
        main()
