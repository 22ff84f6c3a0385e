"""A walk through the whole window that finds everything by key. It yields at each thing to see."""

from functools import partial
from types import SimpleNamespace

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from engine.document.own_run import OwnRun
from engine.files.opening import Opened, from_table
from engine.lessons.challenges import KINDS
from engine.session import own_runs
from engine.tables import ColumnChoice, table_from_text, to_points
from engine.words.pages import PAGES
from gui.commands.help_pages import HelpWindow
from gui.export.homework_form import HomeworkForm
from gui.files.preview import Preview
from gui.lessons.question_rows import with_new_slip
from gui.window.explore import VIEWS
from gui.window.stage import DRAWERS
from tests.gui import students
from tests.gui.driver import LEFT, RIGHT
from tests.gui.filing import answer, awaited, open_file
from tests.samples import HOMEWORK, document_of, wide_rows

# The user's own words are Greek, so that any plain letter on screen is the app's.
TABLE = "α;β;γ;δ\n0.5;20;3;κ\n0.2;4;9;λ\n0.6;;5;κ\n0.1;1;2;μ\n0.3;5;7;λ\n"
# What each view has something to say about, where the usual example will not do.
EXAMPLES = {
    "sigmoid": "Hours of study",
    "3d": "Three features",
    "network": "XOR clusters",
    "latent": "XOR clusters",
    "sentences": "Reviews",
    "held back": "Overfitting",
}


def by_hand(app, folder):
    yield "the first screen"
    app.command("snap")
    for x, y in ((3, 3), (4, 3)):
        app.click(x, y)
    app.click(1, 1, RIGHT)
    app.type_weights(1, 1, -3)
    yield "a line by hand"
    for name in ("pin", "flip the sides", "pin", "undo", "redo", "form slope", "next", "next"):
        app.command(name)
    yield "a step"
    app.command("run to end")
    app.finish()
    app.command("pin")
    yield "the end of a run"
    for tool in ("erase", "probe"):
        app.tool(tool)
        app.click(4, 3)
    yield "the probe"
    app.command("view probe")
    for drawer in DRAWERS:
        app.drawer(drawer.key)
        yield f"the {drawer.key} drawer"
    app.key("Esc")


def mishaps(app, folder):
    app.type(app.panel.weights.rows[0].field, "ξ")
    yield "a refused number"
    app.key("Esc")
    app.canvas.setFocus()
    open_file(app, folder / "ω.boundary")
    awaited(app, QMessageBox)
    yield "unsaved work"
    answer(app, "Discard")
    app.activate()
    yield "a missing file"
    app.command("run steps")
    yield "a question"
    app.type(app.window.notice.answer, "2")
    app.finish()
    app.command("example XOR")
    yield "work put aside"
    app.command("run to end")
    app.finish()
    yield "no line can do it"


def a_table(app, folder):
    app.command("example AND")
    (folder / "π.csv").write_text(TABLE, "utf-8")
    open_file(app, folder / "π.csv")
    preview = awaited(app, Preview)
    app.settle()
    yield "the table preview"
    QTest.mouseClick(preview.opener, LEFT)
    app.activate()
    yield "an opened table"


def other_models(app, folder):
    for example in ("Sales and profit", "Three classes"):
        app.command(f"example {example}")
        app.command("next")
        yield f"a step on {example}"
        app.command("best fit")
        app.drawer("settings")
        yield f"the best fit to {example}"
        app.command("settings")


def an_own_run(app):
    def check(text):
        own_runs.check(app.session, OwnRun("α", text))
        app.settle()

    check("1 2 3 4 5 6 7\n2 3 4 5 6 7 8")
    yield "a run of the wrong width"
    app.window.files.adopt(Opened(document_of(HOMEWORK, classes=("κ", "λ"))), "α", ready_made=True)
    check(students.perceptron(labels=(0, 1)))
    yield "a run with a slip"
    app.command("learner logistic")
    app.session.configure(rate=0.1)
    check(students.descent(gather=np.sum))
    yield "a run by another convention"
    check(students.descent(steps=700, squash=False))
    app.session.seek(700)
    app.settle()
    yield "a run that blew up"
    check(students.descent())
    yield "a run that is right"


def views(app, folder):
    for kind in VIEWS:
        app.command(f"example {EXAMPLES.get(kind.key, 'Overlapping clusters')}")
        if kind.key == "pairs":
            table = to_points(table_from_text(TABLE), ColumnChoice(yes=("κ",)))
            app.window.files.adopt(from_table(table), "α", ready_made=True)
            app.drawer("columns")
            yield "the columns of a table"
            app.command("columns")
        if kind.key == "weights":
            app.window.files.adopt(
                Opened(document_of(wide_rows(20, 9), classes=("κ", "λ"))), "α", ready_made=True
            )
            app.settle()
            app.command("two features")
            yield "two of many features"
            app.command("edge on")
        if kind.key == "own run":
            yield from an_own_run(app)
        elif kind.key == "compare":
            app.find("race hinge")
        elif kind.key not in EXAMPLES:
            app.command("learner logistic")
        app.view(kind.key)
        app.command("next")
        assert not kind.why_not(app.document), kind.key
        yield f"the {kind.key} view"
        app.command(f"view {kind.key}")


def lessons(app, folder):
    app.command("tour")
    sheet = app.window.classroom.sheet
    for position in range(len(sheet.storyboard.beats)):
        sheet.go_to(position)
        app.settle()
        yield f"beat {position} of the tour"
    app.command("go next")
    yield "the end of the tour"
    for kind in KINDS:
        app.window.classroom.challenge(kind(123))
        app.settle()
        yield f"challenge {kind.key}"
        app.command("go next")
        yield f"the answer to {kind.key}"
    app.command("leave")


def writing(app, folder):
    app.command("write lesson")
    yield "the empty editor"
    app.command("capture")
    author = app.window.classroom.author
    editor = app.window.stage.drawers["lesson"]
    app.press(editor.controls["add summary"])
    for kind in ("task", "blanks", "vote"):
        author.attempt(lambda kind=kind: author.draft.set_kind(kind))
        if kind == "vote":
            author.attempt(lambda: author.draft.change(right=author.draft.scene.vote[1]))
        else:
            author.rewrite(partial(with_new_slip, condition="accuracy = 100%"))
        app.wait(lambda: editor.proof.is_done, "the scene to be checked")
        app.settle()
        yield f"writing a {kind}"
    app.command("try lesson")
    yield "a vote"
    app.press(app.window.classroom.sheet.choices[0])
    yield "a wrong vote"
    app.command("leave")
    app.window.stage.close_drawers()


def homework(app, folder):
    app.command("example AND")
    app.command("export homework")
    form = awaited(app, HomeworkForm)
    app.press(form.answers)
    yield "the homework form"
    form.reject()
    app.activate()


def help_pages(app, folder):
    for key in PAGES:
        app.command(f"help {key}")
        yield f"help: {key}"
    app.window.findChild(HelpWindow).close()
    app.activate()


def presenting(app, folder):
    app.command("example Separable clusters")
    # The tests' own screen is larger, so the window is told of a projector of its own size.
    appearance, size = app.window.appearance, app.window.size()
    appearance.presenting, appearance._stage = True, SimpleNamespace(size=lambda: size)
    appearance.dress()
    app.command("next")
    yield "presenting"
    app.command("strip")
    yield "the strip"
    app.command("find")
    yield "all that can be found"
    app.key("Esc")
    app.command("hide numbers")
    yield "presenting with the numbers hidden"
    app.command("hide numbers")
    app.command("tour")
    yield "presenting a lesson"
    appearance.toggle_presenting()


def tour(app, folder):
    parts = (
        by_hand,
        mishaps,
        a_table,
        other_models,
        views,
        lessons,
        writing,
        homework,
        help_pages,
        presenting,
    )
    for part in parts:
        yield from part(app, folder)
