"""Works the real window as a person would, with clicks and keys."""

import time
from unittest.mock import patch

from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QCursor, QEnterEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from engine.errors import InputError
from engine.files.opening import Opened
from engine.session import playback
from gui.canvas import glide
from gui.window.window import Window

LEFT, RIGHT, MIDDLE = Qt.LeftButton, Qt.RightButton, Qt.MiddleButton


def spin(milliseconds):
    """QTest.qWait would starve the engine's threads."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def brief_glide(*frames, usual=glide._seconds_to_glide):
    """Long enough for one frame on the way."""
    return min(usual(*frames), 0.02)


def hover_over(widget, spot):
    """Given a widget, QTest would only move the screen's pointer, which Wine does not report."""
    window = widget.window()
    at = widget.mapTo(window, spot)
    if not window.underMouse():
        QApplication.sendEvent(window.windowHandle(), QEnterEvent(at, at, window.mapToGlobal(at)))
    QTest.mouseMove(window.windowHandle(), at)


class Driver:
    def __init__(self, preferences, size=(1366, 768)):
        # The screen's own pointer starts in the middle, where it would light whatever lay under it.
        QCursor.setPos(QApplication.primaryScreen().geometry().bottomRight())
        self.window = Window(preferences)
        self.session, self.canvas = self.window.session, self.window.canvas
        self.panel, self.transport = self.window.panel, self.window.stage.transport
        self.faults = []
        report = self.session.on_error

        def record(error):
            if not isinstance(error, InputError):
                self.faults.append(error)
            report(error)

        self.session.on_error = record
        self.window.setWindowState(Qt.WindowNoState)
        self.window.resize(*size)
        self.window.show()
        self.activate()

    def activate(self):
        self.wait(self._asks_for_the_keyboard, "the window to get the keyboard")
        # On Windows it gets the keyboard before it is first painted.
        self.wait(self.window.windowHandle().isExposed, "the window to appear")
        self.settle()

    def _asks_for_the_keyboard(self):
        """The window manager may drop a request that comes while a dialog is going."""
        self.window.activateWindow()
        deadline = time.monotonic() + 0.5
        while not self.window.isActiveWindow() and time.monotonic() < deadline:
            spin(2)
        return self.window.isActiveWindow()

    def close(self):
        for popup in self.window.findChildren(QMenu) + self.window.findChildren(QDialog):
            popup.close()
        self.window.frame_loop.stop()
        self.session.close()
        self.window.hide()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)

    @property
    def document(self):
        return self.session.document

    @property
    def weights(self):
        return self.session.frame.weights.tolist()

    @property
    def points(self):
        points = self.document.points
        return [
            (*place, target)
            for place, target in zip(points.X.tolist(), points.y.tolist(), strict=True)
        ]

    @property
    def caption(self):
        box = self.transport.caption
        return "\n".join(text.text for text in (box.headline, box.rule, box.sums))

    @property
    def notice(self):
        return self.window.notice.text

    @property
    def counts(self):
        """TP, FP, FN and TN as the panel shows them."""
        return tuple(
            self.panel.counts.cells[cell].count for cell in ((1, 1), (0, 1), (1, 0), (0, 0))
        )

    def wait(self, condition, what="the window", seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"Gave up waiting for {what}."
            spin(2)

    @patch.object(glide, "_seconds_to_glide", brief_glide)
    def settle(self):
        """Until the window has drawn all that was asked for, or, while playing, for a moment.

        Only the outcome is wanted, so fewer frames are drawn on the way than a person would see.
        """
        spin(1)
        if self.session.playing:
            self.wait(lambda: self.session.frame.document.points is self.document.points)
            spin(20)
        else:
            with patch.object(playback, "BURST_SECONDS", 0.1):
                self.wait(lambda: self.window.frame_loop.idle, "the window to go idle")

    def finish(self):
        """Until Play has come to an ending."""
        self.wait(lambda: not self.session.playing, "training to end")
        self.settle()

    def load(self, document):
        self.window.files.adopt(Opened(document), "Test")
        self.settle()

    def resize(self, width, height):
        self.window.resize(width, height)
        spin(60)
        self.settle()

    def pixel(self, x, y):
        return QPoint(*map(round, self.canvas.mapping.pixel((x, y))))

    def click(self, x, y, button=LEFT, keys=Qt.NoModifier):
        """On the canvas, at these values of the axes."""
        QTest.mouseClick(self.canvas.viewport(), button, keys, self.pixel(x, y))
        self.settle()

    def drag(self, start, end, button=LEFT, keys=Qt.NoModifier):
        self.drag_pixels(self.canvas.viewport(), self.pixel(*start), self.pixel(*end), button, keys)

    def drag_pixels(self, widget, start, end, button=LEFT, keys=Qt.NoModifier):
        QTest.mousePress(widget, button, keys, start)
        for share in (0.3, 0.6, 1):
            QTest.mouseMove(widget, start + (end - start) * share)
            spin(1)
        QTest.mouseRelease(widget, button, keys, end)
        self.settle()

    def press(self, button):
        assert button.isVisible() and button.isEnabled()
        QTest.mouseClick(button, LEFT)
        self.settle()

    def tool(self, name):
        self.press(self.window.toolbar.buttons[name])

    def key(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(sequence))
            self.settle()

    def type(self, field, text):
        assert field.isVisible()
        QTest.mouseClick(field, LEFT)
        field.setFocus(Qt.MouseFocusReason)
        field.selectAll()
        field.insert(text)
        QTest.keyClick(field, Qt.Key_Return)
        self.settle()

    def type_weights(self, *values):
        """The weights and then the bias, in whatever order the panel has them."""
        rows = [row for row in self.panel.weights.rows if row.isVisible()]
        for row, value in zip(sorted(rows, key=lambda row: row.index), values, strict=False):
            self.type(row.field, str(value))

    def command(self, name):
        """As if chosen from its menu."""
        action = self.window.commands[name]
        assert action.isEnabled() and action.isVisible()
        action.trigger()
        self.settle()

    def find(self, words):
        """Types into Find, and takes what it offers first."""
        self.key("Ctrl+F")
        self.window.aids.finder.typed.insert(words)
        self.key("Return")

    def choose(self, menu, title):
        """Clicks an entry of a menu, opening it first if need be."""
        if not menu.isVisible():
            menu.popup(self.window.mapToGlobal(QPoint(100, 100)))
        (action,) = [action for action in menu.actions() if action.text() == title]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.activate()

    def pick(self, choice, title):
        """Opens a drop-down list, and clicks an entry."""
        assert choice.isVisible() and choice.isEnabled()
        choice.showPopup()
        rows, entry = choice.view(), choice.model().index(choice.findText(title), 0)
        assert entry.isValid()
        rows.scrollTo(entry)
        QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualRect(entry).center())
        self.wait(choice.isActiveWindow, "the list to close")
        self.settle()

    def drawer(self, key):
        if not self.window.stage.is_open(key):
            self.command(key)
        return self.window.stage.drawers[key].controls

    def view(self, key):
        if key not in self.window.explore.on_show:
            self.command(f"view {key}")
        return self.window.explore.cards[key].view

    def offer(self, title):
        (button,) = [
            b for b in self.transport.caption.offers.buttons if b.isVisible() and b.label == title
        ]
        self.press(button)
