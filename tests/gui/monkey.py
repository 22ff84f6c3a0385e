"""A seeded monkey that works the real window, and checks it after every action.

python -m tests.gui.monkey [ACTIONS [SEED [MINUTES]]] runs it for longer than the tests do.
The seed fixes its choices, but training runs by the clock, so two runs can drift apart.
"""

import faulthandler
import gc
import os
import re
import sys
import tempfile
import time
import traceback
from collections import Counter, deque
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QEvent, QLocale, QPoint, QSettings, Qt, QTimer
from PySide6.QtGui import QDrag, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QMessageBox, QWidget

from engine.document.edits import with_notation
from engine.document.notation import CHOICES, Notation
from engine.document.own_run import OwnRun
from engine.files import documents
from engine.files.json_reading import parsed
from engine.files.opening import Opened
from engine.session import own_runs
from engine.tables import points_csv
from engine.training.problem import Problem
from engine.words.numbers import parse_number, weight
from gui.files.preview import Preview
from gui.lessons.prose import STYLE_KEYS, Prose
from gui.widgets.button import Button
from gui.widgets.choices import Choice, Tick
from gui.widgets.field import Field
from gui.widgets.text import Text
from gui.window.memory import collect, return_large_blocks
from gui.window.presenting import BlackScreen
from gui.window.stage import DRAWERS
from tests.awkward import NAMES, awkward_document, awkward_points
from tests.damage import hand_edited
from tests.gui.driver import LEFT, MIDDLE, RIGHT, Driver, spin
from tests.screen import private_screen

NUMBERS = ("0", "1", "-2", "3", "0,5", "0.01", "1e-9", "1e12", "1000000001", "1e30", "1e99", "nan")
NUMBERS += ("-1/3", "1/0", "25%", "all", "0.01; 0.1; 5", "2; 6")
LOCALES = ("en_GB", "de_DE", "fr_FR")
# No name that the monkey types holds any of these.
NOT_FOR_PEOPLE = re.compile(
    r"(?<![\w“])(nan|inf|None(?= )|[-−]0(\.0+)?(?![.\d]))(?![\w”])|\de[-+]\d"
)
MOST_POINTS = 1500
# The app never drops unsaved work, so a monkey that never saved any would fill memory with it.
MOST_PUT_ASIDE = 12
_SECONDS_OF_A_HANG = 180


class Monkey:
    def __init__(self, preferences, folder, seed):
        self.preferences, self.folder, self.random = preferences, folder, Random(seed)
        self.app = Driver(preferences)
        self.done = deque(maxlen=12)
        self.tally = Counter()
        self.odds = {
            self.click: 16,
            self.drag: 14,
            self.scroll: 2,
            self.take_tool: 8,
            self.command: 22,
            self.train: 12,
            self.undo: 6,
            self.press_button: 10,
            self.type_in_field: 8,
            self.find: 4,
            self.fill_in_a_form: 4,
            self.follow_a_lesson: 2,
            self.write_a_lesson: 3,
            self.drag_anywhere: 8,
            self.browse: 2,
            self.load: 2,
            self.open_hand_edited: 2,
            self.open_table: 1,
            self.change_columns: 3,
            self.change_notation: 2,
            self.paste: 1,
            self.check_a_run: 2,
            self.save_and_reopen: 1,
            self.close_and_start_again: 0.2,
        }

    def act(self):
        (action,) = self.random.choices(list(self.odds), list(self.odds.values()))
        action = self.load if len(self.app.document.points) > MOST_POINTS else action
        if len(self.app.window.files.workspaces.aside) > MOST_PUT_ASIDE:
            action = self.save_what_was_put_aside
        self.done.append(action.__name__)
        self.tally[action.__name__] += 1
        action()
        self.catch_up()
        while self.answer():
            self.catch_up()
        faults, self.app.faults[:] = self.app.faults[:], []
        for fault in faults:
            raise fault
        check_agreement(self.app)

    def note(self, *details):
        self.done[-1] += f" {details}"

    def catch_up(self):
        """Until the last edit is drawn. Training and gliding carry on."""
        deadline = time.monotonic() + 60
        while True:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
            self.start_again_if_closed()
            session = self.app.session
            self.app.window.frame_loop.tick()
            drawn, wanted = session.frame.document, session.document
            is_drawn = drawn.points is wanted.points and drawn.mark is wanted.mark
            if (is_drawn and not session.worker.tasks) or self.app.faults:
                return
            assert time.monotonic() < deadline, "The window never caught up."
            spin(1)

    def answer(self):
        """Deals with one menu or dialog, if any is open."""
        if popup := QApplication.activePopupWidget():
            popup.close()
            self.pick_from(popup)
            return True
        for child in self.app.window.children():
            if isinstance(child, BlackScreen) and child.isVisible():
                QTest.mouseClick(child, LEFT)
                return True
        for dialog in self.app.window.findChildren(QDialog):
            if dialog.isVisible():
                if isinstance(dialog, QMessageBox):
                    self.random.choice(dialog.buttons()).click()
                    return True
                if isinstance(dialog, Preview) and self.random.random() < 0.9:
                    self.press_button(dialog)
                    self.app.wait(lambda d=dialog: not self.app.session.worker.is_running(d))
                else:
                    dialog.reject()
                return True
        return False

    def pick_from(self, menu):
        menu.aboutToShow.emit()
        entries = [a for a in menu.actions() if a.isEnabled() and a.isVisible() and a.text()]
        if entries:
            entry = self.random.choice(entries)
            self.note(entry.text())
            self.pick_from(entry.menu()) if entry.menu() else entry.trigger()

    def spot(self, widget):
        return QPoint(*(self.random.randrange(max(1, side)) for side in widget.size().toTuple()))

    def spot_on_canvas(self):
        """Often on a point, which chance alone would seldom hit."""
        X, canvas = self.app.document.points.X, self.app.canvas
        if len(X) and X.shape[1] > 1 and self.random.random() < 0.3:
            pixel = canvas.mapping.clamp(canvas.mapping.pixel(self.random.choice(X)[:2]), 1)
            return QPoint(*map(round, pixel))
        return self.spot(canvas.viewport())

    def click(self):
        button = self.random.choice((LEFT, LEFT, RIGHT))
        QTest.mouseClick(self.app.canvas.viewport(), button, pos=self.spot_on_canvas())

    def drag(self):
        button = self.random.choice((LEFT, LEFT, LEFT, LEFT, RIGHT, MIDDLE))
        self.stroke(self.app.canvas.viewport(), self.spot_on_canvas(), button)

    def scroll(self):
        at, turn = self.spot_on_canvas().toPointF(), self.random.choice((120, -120, 7))
        wheel = QWheelEvent(
            at, at, QPoint(), QPoint(0, turn), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        )
        QApplication.sendEvent(self.app.canvas.viewport(), wheel)

    def stroke(self, widget, start, button=LEFT):
        end = self.spot(widget)
        QTest.mousePress(widget, button, pos=start)
        # Drag and drop waits for the real mouse, which never lets go.
        giving_up = QTimer(interval=50)
        giving_up.timeout.connect(QDrag.cancel)
        giving_up.start()
        for share in (0.5, 1):
            QTest.mouseMove(widget, start + (end - start) * share)
        giving_up.stop()
        QTest.mouseRelease(widget, button, pos=end)

    def run(self, names):
        actions = self.app.window.commands
        if usable := [n for n in names if actions[n].isEnabled() and actions[n].isVisible()]:
            self.note(name := self.random.choice(usable))
            actions[name].trigger()

    def take_tool(self):
        self.run(("class 0", "class 1", "spray", "erase", "select", "line", "probe"))

    def command(self):
        """Examples and lessons are so many that they would crowd out everything else."""
        rare = ("quit", "example", "lesson", "new", "help", "theme", "challenge", "export")
        skipped = rare if self.random.random() < 0.85 else rare[0]
        self.run([n for n in self.app.window.commands.commands if not n.startswith(skipped)])

    def browse(self):
        """A few clicks in the gallery, which may lead out of it."""
        self.run(("gallery", "gallery examples"))
        lobby = self.app.window.lobby
        for _ in range(self.random.randrange(4)):
            if button := self.some(QAbstractButton, lobby.gallery):
                QTest.mouseClick(button, LEFT)
            self.catch_up()
        lobby.close()

    def train(self):
        self.run(("play", "play", "next", "back", "next mistake", "run to end", "best fit"))

    def undo(self):
        self.run(("undo", "undo", "redo"))

    def some(self, kind, within=None, wanted=lambda widget: True):
        widgets = _on_show(within or self.app.window.centralWidget())
        usable = [w for w in widgets if isinstance(w, kind) and w.isEnabled() and wanted(w)]
        if widget := usable and self.random.choice(usable):
            self.note(type(widget).__name__, widget.accessibleName())
        return widget

    def press_button(self, within=None):
        control = self.some(QWidget, within, lambda w: isinstance(w, Button | Tick | Choice))
        if isinstance(control, Choice):
            QTest.keyClick(control, self.random.choice((Qt.Key_Up, Qt.Key_Down, Qt.Key_End)))
        elif isinstance(control, Button) and control.menu():
            self.pick_from(control.menu())
        elif control:
            QTest.mouseClick(control, LEFT)

    def type_in_field(self, within=None):
        if field := self.some(Field, within):
            is_for_numbers = field.alignment() & Qt.AlignRight and self.random.random() < 0.9
            self.note(text := self.random.choice(NUMBERS if is_for_numbers else NAMES))
            field.selectAll()
            field.insert(text)
            QTest.keyClick(field, Qt.Key_Return)

    def find(self):
        """Any setting by its name, with a value if it takes one."""
        aids = self.app.window.aids
        settings = [item for item in aids.items() if item.take or "/" in item.name]
        item = self.random.choice(settings)
        is_a_name = item.name.startswith(("names/", "pins/"))
        value = self.random.choice(NAMES if is_a_name else NUMBERS) if item.take else ""
        self.note(words := f"{item.title} {value}")
        aids.find(words)
        QTest.keyClick(aids.finder.typed, Qt.Key_Return)
        aids.finder.dismiss()

    def fill_in_a_form(self):
        """Several of its controls in a row, since some show only once another is set."""
        stage, key = self.app.window.stage, self.random.choice(DRAWERS).key
        if not stage.is_open(key):
            self.run([key])
        for _ in range(3):
            self.catch_up()
            if stage.is_open(key):
                self.random.choice((self.press_button, self.type_in_field))(stage.drawers[key].form)

    def follow_a_lesson(self):
        if sheet := self.app.window.classroom.sheet:
            self.type_in_field(sheet)
            self.press_button(sheet)
        elif self.random.random() < 0.3:
            self.run([n for n in self.app.window.commands.commands if n.startswith("lesson ")])

    def write_a_lesson(self):
        if not self.app.window.stage.is_open("lesson"):
            self.run(["capture"])
        elif self.random.random() < 0.6:
            self.press_button(self.app.window.stage.drawers["lesson"])
        elif box := self.some(Prose):
            box.insertPlainText(self.random.choice(NAMES))
            QTest.keyClicks(box, self.random.choice((" **a**", "*", "_{1}", "{1|b}", "\\")))
            box.selectAll()
            box.toggle(self.random.choice(list(STYLE_KEYS)))

    def drag_anywhere(self):
        """Sliders, the scrubber, charts and tables."""

        def is_touchable(widget):
            is_leaf = not any(_on_show(widget))
            return is_leaf and not isinstance(widget, Text | Field | Choice | QAbstractButton)

        if widget := self.some(QWidget, wanted=is_touchable):
            self.stroke(widget, self.spot(widget))

    def load(self):
        QLocale.setDefault(QLocale(self.random.choice(LOCALES)))
        self.app.window.files.adopt(Opened(awkward_document(self.random)), "Monkey")

    def open_hand_edited(self):
        self.note(seed := self.random.getrandbits(32))
        path, random = self.folder / "edited.boundary", Random(seed)
        path.write_bytes(hand_edited(random, awkward_document(random)))
        self.app.window.files.open(path)

    def open_table(self):
        path = self.folder / "table.csv"
        _, *lines = "".join(points_csv(awkward_points(self.random, 30))).splitlines()
        path.write_text("\n".join(f"{line},{n % 3}" for n, line in enumerate(lines)), "utf-8")
        self.app.window.files.open(path)

    def change_columns(self):
        if self.app.document.table:
            axis = self.random.randrange(2)
            self.app.canvas.axis_clicked.emit(axis, self.app.window.geometry().center())

    def change_notation(self):
        parts = {part: self.random.choice(keys) for part, keys in CHOICES.items()}
        self.note(parts)
        self.app.session.edit("Notation", lambda old: with_notation(old, Notation(**parts)))

    def paste(self):
        self.run(["copy"])
        self.catch_up()
        self.run(["paste"])

    def check_a_run(self):
        """The rule's own weights, until they go astray. Now and then there is one too many."""
        frame = self.app.session.frame
        moments = frame.timeline.replay(frame.timeline.mark.step, frame.timeline.mark.step + 5)
        rows = [frame.document.start, *(moment.weights for moment in moments)]
        rows += [rows[-1] * self.random.choice((1, -1, 0, 1e200, np.nan)) for _ in range(3)]
        extra = [1.5] * self.random.choice((0, 0, 0, 1))
        text = "\n".join(str(row.tolist() + extra) for row in rows)
        own_runs.check(self.app.session, OwnRun("mine.txt", text))

    def save_and_reopen(self):
        path, files = self.folder / "work.boundary", self.app.window.files
        documents.save(self.app.document, path)
        files.adopt(Opened(self.app.document, path=path), path.name)
        self.click()
        self.run(["save"])
        files.open(path)

    def save_what_was_put_aside(self):
        files, path = self.app.window.files, self.folder / "aside.boundary"
        files.bring_back(files.workspaces.aside[-1])
        self.catch_up()
        path.unlink(missing_ok=True)
        with patch("gui.files.saving.choose_file", lambda *details: details[-2](path)):
            files.save_as()

    def close_and_start_again(self):
        self.app.window.close()

    def start_again_if_closed(self):
        """Closing may come some moments after it was asked for, once questions are answered."""
        if not self.app.window.isVisible():
            faults = self.app.faults
            self.app.close()
            self.app = Driver(self.preferences)
            self.app.faults += faults


def _on_show(parent):
    for child in parent.children():
        if isinstance(child, QWidget) and child.isVisible():
            yield child
            yield from _on_show(child)


def check_agreement(app):
    """The panel, the canvas and the file that would be saved all tell of the same moment."""
    frame, panel = app.session.frame, app.panel
    document = frame.document
    assert app.canvas.compose().frame is frame
    reopened = documents.decode(parsed("".join(documents.encode(document)).encode()), "it")
    assert documents.entries(reopened) == documents.entries(document)
    assert np.array_equal(reopened.points.X, app.canvas.compose().points.X) or app.session.busy
    if not app.session.busy:
        newest = documents.entries(app.document)
        assert newest | {"view": None} == documents.entries(document) | {"view": None}

    problem = Problem(reopened.points, reopened.settings)
    with np.errstate(over="ignore", invalid="ignore"):
        tally = problem.training_tally(problem.trained(reopened.now), reopened.cut)
    if tally.confusion and panel.counts.isVisible():
        shown = {place: cell.count for place, cell in panel.counts.cells.items()}
        assert shown == dict(np.ndenumerate(tally.confusion.matrix))
        held = problem.data.held
        assert np.count_nonzero(~held[frame.wrong]) == tally.confusion.mistakes
    # In a fast run the weights wait for their turn.
    for row in panel.weights.rows if app.window.rota.is_due("panel") else ():
        if row.field.isVisible() and not row.field.is_refused:
            value = reopened.now.weights[row.index]
            # A box may show more digits than usual, or 0 for a speck of rounding, but no others.
            speck = 1e-9 * np.abs(reopened.now.weights).max()
            typed_back = parse_number(row.field.text())
            allowed = abs(parse_number(weight(value)) - value) + speck
            assert abs(typed_back - value) <= allowed, (row.field.text(), value)
    check_words(app)


def check_words(app):
    for text in app.window.centralWidget().findChildren(Text):
        if text.isVisible() and text is not app.window.notice.words:
            assert not NOT_FOR_PEOPLE.search(text.text), text.text


def _memory():
    """Counts of objects show a small leak long before the megabytes do."""
    collect()
    size = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE")
    objects, widgets = len(gc.get_objects()), len(QApplication.allWidgets())
    return f"{size // 2**20} MB, {objects:,} objects, {widgets:,} widgets"


def main(actions=100_000, seed=0, minutes=600):
    """Carries on past faults, printing each kind once, and reports memory as it goes."""
    with private_screen(), tempfile.TemporaryDirectory() as folder:
        gc.disable()
        return_large_blocks()
        application = QApplication([])
        preferences = QSettings(str(Path(folder, "monkey.ini")), QSettings.IniFormat)
        monkey, faults = Monkey(preferences, Path(folder), seed), Counter()
        # A new window would hide whatever the old one had gathered.
        del monkey.odds[monkey.close_and_start_again]
        sys.excepthook = lambda kind, error, trace: monkey.app.faults.append(error)
        deadline = time.monotonic() + 60 * minutes
        for count in range(1, actions + 1):
            faulthandler.dump_traceback_later(_SECONDS_OF_A_HANG, exit=True)
            try:
                monkey.act()
            except Exception as error:
                where = traceback.extract_tb(error.__traceback__)[-1][:2]
                if not faults[where]:
                    print(f"Action {count}, after", *monkey.done, sep="\n  ")
                    traceback.print_exception(error, limit=-6, file=sys.stdout)
                faults[where] += 1
            is_over = count == actions or time.monotonic() > deadline
            if count % 500 == 0 or is_over:
                print(f"{count:,} actions, {faults.total()} faults, {_memory()}", flush=True)
            if is_over:
                break
        monkey.app.close()
        application.clipboard().clear()
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
