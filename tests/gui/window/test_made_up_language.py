"""The real window in a language 40% longer than English, of which the code knows not a word."""

import re
from pathlib import Path
from tempfile import mkdtemp

import pytest
from PySide6.QtCore import QLocale, QSettings
from PySide6.QtGui import QGuiApplication, QKeySequence

from engine.document.notation import Notation
from engine.files import documents
from engine.language import tr
from engine.lessons.challenges import KINDS
from gui.commands.help_pages import licences
from gui.lessons.prose import STYLE_KEYS
from gui.widgets.text import Text
from gui.window.usual_notation import remember_notation
from tests.gui.driver import Driver
from tests.gui.monkey import Monkey
from tests.gui.proofreader import Proofreader
from tests.gui.window.tour import tour
from tests.made_up_language import speaking_made_up
from tests.screen import keep_data_in
from tests.stray_symbols import THETA, strays_in

SMALL, USUAL = (1024, 768), (1366, 768)
SYMBOLS = [
    "Boundary Lab",
    "PNG",
    "SVG",
    "PDF",
    "CSV",
    "Markdown",
    "sin",
    "LaTeX",
    ".csv",
    ".boundary",
]
# For whoever cannot read the language on show.
SYMBOLS += ["/ Language", "English", "Español"]
# A file keeps its name, which shows when opening it is slow.
SYMBOLS += ["01-A-quick-tour.lesson"]
# Challenge codes, and goals as lesson files have them.
SYMBOLS += [
    *(kind.key for kind in KINDS),
    "accuracy = 100%",
    "next b",
    "recall = 100%; mistakes <= 2",
]
# What is plain in any notation: the choice of one, a vote's answers, reading a table as yes or
# no, advice about Python, and a fact as lesson files have it.
MEANT = re.compile(
    r"([\w' ]+: )?([wb]|b, last|Yes / No)|Yes(; No)?|Yes (or no|above.*)|.*[Mm]eans? Yes"
    r"|.*(append\(w\)|w\.copy).*|next b|Why “Yes”.*"
)
# The proofreader takes a closing … for a cut, which in English it need not be.
WHOLE = {"Notation…", "Find…"}


def keys_in_tips(app):
    """Plain keys keep their brackets, so that a button called End is not taken for a key."""
    actions = app.window.commands
    keys = [actions[name].shortcut().toString(QKeySequence.NativeText) for name in actions.commands]
    return {f"({key})" for key in keys if key} | {
        key for key in [*keys, *STYLE_KEYS.values()] if "+" in key
    }


def state_of(app):
    """All that the clicks have led to, leaving out only words."""
    session, window, frame = app.session, app.window, app.session.frame
    entries = documents.entries(app.document)
    sheet, actions = window.classroom.sheet, window.commands
    return {
        "points": app.points,
        "weights": app.weights,
        "step": frame.now.step,
        "wrong": frame.wrong.tolist(),
        "settings": entries["settings"],
        "pins": len(app.document.pins),
        "undo": (len(session.history.past), len(session.history.future)),
        "covered": session.covered,
        "tool": app.canvas.tool.key,
        "views": window.explore.arrangement()[0],
        "notice": window.notice.isVisible() and window.notice.edge == "alarm",
        "sheet": sheet and (sheet.next.isVisible(), getattr(sheet, "position", None)),
        "commands": {
            name: (actions[name].isEnabled(), actions[name].isChecked(), actions[name].isVisible())
            for name in actions.commands
            # These follow the size of the window.
            if name not in ("fold", "side by side")
        },
    }


@pytest.fixture
def walk(qtbot, tmp_path, monkeypatch):
    """Takes a new window along a route, and gives its state at each stop."""

    def walk(route, size, reader=None, notation=None):
        folder = Path(mkdtemp(dir=tmp_path))
        keep_data_in(folder, monkeypatch)
        preferences = QSettings(str(folder / "preferences.ini"), QSettings.IniFormat)
        remember_notation(preferences, notation or Notation())
        app = Driver(preferences, size)
        states = {}
        if reader:
            reader.allowed += [str(folder), folder.name, *keys_in_tips(app)]
        try:
            for place in route(app, folder):
                states[place] = state_of(app)
                if reader:
                    reader.read(place, size)
            for menu in app.window.menuBar().actions() if reader else ():
                reader.read_menu(menu.menu(), size)
        finally:
            app.close()
        assert app.faults == []
        return states

    return walk


def proofreader(monkeypatch):
    displays = [screen.model() or screen.name() for screen in QGuiApplication.screens()]
    return Proofreader(monkeypatch, [*SYMBOLS, *displays, *licences()])


def differences(states, expected):
    assert list(states) == list(expected)
    return [
        (place, name)
        for place, state in states.items()
        for name, value in state.items()
        if value != expected[place][name]
    ]


def test_nothing_is_english_or_clipped_and_the_same_clicks_do_the_same(walk, monkeypatch):
    # The walk in English is in θ notation, so it shows too that symbols change nothing else.
    with monkeypatch.context() as patch:
        symbols = Proofreader(patch, finder=strays_in)
        in_english = walk(tour, SMALL, symbols, THETA)
    reader = proofreader(monkeypatch)
    with speaking_made_up():
        changed = [differences(walk(tour, size, reader), in_english) for size in (SMALL, USUAL)]
    faults = [f"English: {text} {places}" for text, places in reader.found.items()]
    faults += [f"Clipped: {text} {places[:4]}" for text, places in reader.clipped.items()]
    faults += [f"Clipped: {text} {symbols.clipped[text]}" for text in set(symbols.clipped) - WHOLE]
    faults += [
        f"Plain notation: {text} {places}"
        for text, places in symbols.found.items()
        if not (MEANT.fullmatch(text) or "help" in places[0])
    ]
    assert not faults, "\n".join(faults)
    assert changed == [[], []]
    assert len(reader.seen) > 1000


def test_each_kind_of_fault_is_found(walk, monkeypatch):
    def faulty(app, folder):
        app.click(1, 1)
        app.window.toolbar.buttons["open"].setToolTip("Tipped")
        app.panel.setAccessibleName("Spoken")
        # A menu lists its entries afresh as it opens.
        menu = app.window.menuBar().actions()[0].menu()
        menu.aboutToShow.connect(lambda: menu.addAction("Listed"))
        painted, squeezed = Text("Painted"), Text(tr("Take the two-minute tour"))
        painted.setAccessibleName("")
        squeezed.setFixedWidth(40)
        app.window.body.add(painted, squeezed)
        if app.window.commands["next"].text() == "Step":
            app.command("next")
        app.settle()
        yield "here"

    in_english = walk(faulty, USUAL)
    reader = proofreader(monkeypatch)
    with speaking_made_up():
        assert ("here", "step") in differences(walk(faulty, USUAL, reader), in_english)
        assert tr("Take the two-minute tour") in reader.clipped
    assert set(reader.found) == {"Tipped", "Spoken", "Listed", "Painted"}


def test_the_window_survives_a_monkey(qapp, preferences, tmp_path, monkeypatch):
    keep_data_in(tmp_path / "data", monkeypatch)
    with speaking_made_up():
        monkey = Monkey(preferences, tmp_path, seed=3)
        try:
            monkey.load()
            for _ in range(40):
                monkey.act()
        finally:
            print(*monkey.done, sep="\n")
            monkey.app.close()
            qapp.clipboard().clear()
            QLocale.setDefault(QLocale.system())
    assert len(monkey.tally) > 5
