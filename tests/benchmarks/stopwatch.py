"""Times what is done in a real window, until it has been drawn."""

from time import perf_counter
from typing import NamedTuple
from unittest.mock import patch

from PySide6.QtCore import QEvent, QObject

from tests.benchmarks.rig import Watch
from tests.gui.driver import spin


class Timing(NamedTuple):
    """In milliseconds."""

    drawn: int
    # The longest that the window went without answering.
    stall: int
    # Until it was drawn, or until the wait line was first painted.
    answered: int

    def __str__(self):
        return f"{self.drawn:,} ({self.stall})"


class Paintings(QObject):
    """The times at which a widget is painted. Qt leaves out one that has nothing on show."""

    def __init__(self, widget):
        super().__init__()
        self.times = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Paint:
            self.times.append(perf_counter())
        return False


class Stopwatch:
    def __init__(self, app):
        self.app, self.results = app, {}

    def __call__(self, name, action, whole=False):
        """Times until the canvas shows the new frame; or, if `whole`, until all is idle."""
        app = self.app
        app.settle()
        shown, line = None, Paintings(app.window.frame_loop.wait_line)
        with Watch(app) as watch:
            action()
            while not app.window.frame_loop.idle or self._is_finding():
                if not shown and watch.drawings and self._has_caught_up():
                    shown = watch.drawings[-1][0] - watch.began
                spin(1)
        drawn = shown if shown and not whole else watch.seconds
        answered = min([drawn, *(time - watch.began for time in line.times)])
        milliseconds = 1000 * drawn, watch.stall_ms, 1000 * answered
        self.results[name] = Timing(*map(round, milliseconds))

    def _is_finding(self):
        finder = self.app.window.aids.finder
        return finder and finder.is_reading

    def _has_caught_up(self):
        session, drawn = self.app.session, self.app.canvas.shown
        is_newest = drawn.frame.document.now is session.document.now and not session.pursuing
        return is_newest and drawn.mapping == self.app.canvas.mapping

    def command(self, name, key, whole=False):
        action = self.app.window.commands[key]
        self.app.settle()
        assert action.isEnabled(), key
        self(name, action.trigger, whole)

    def export(self, name, key, folder):
        """The file is chosen at once."""

        def choose_file(parent, title, start, kinds, chosen, suffix):
            chosen(folder / f"export{suffix}")

        with (
            patch("gui.export.exports.choose_file", choose_file),
            patch("gui.lessons.handout.choose_file", choose_file),
        ):
            self.command(name, key, whole=True)
        assert self.app.notice.startswith("Exported"), self.app.notice
