"""Starting and ending the application."""

import gc
import logging
import math
import signal
import sys
import time
import traceback
from argparse import Namespace
from collections.abc import Callable
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from engine import language
from engine.errors import InputError
from engine.files.languages import translations_in
from engine.language import tr
from gui.cli.setup import goal_of, has_overrides, opened_by
from gui.commands.languages import have_qt_follow, preferred
from gui.commands.shortcut import COMMAND, ICON, NAME
from gui.files.copies import data_folder
from gui.widgets.overrides import guard_overrides
from gui.window.memory import return_large_blocks
from gui.window.shutdown import guard_the_work
from gui.window.window import Window

_QUIET_SECONDS = 10


class Application(QApplication):
    open_file: Callable[[Path], None] | None = None

    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file this way, not as an argument.
        if isinstance(event, QFileOpenEvent) and self.open_file:
            self.open_file(Path(event.file()))
        return super().event(event)


def start() -> tuple[Application, Window]:
    """The application, and its window, which is not yet shown."""
    return_large_blocks()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    guard_overrides()
    application = Application(_arguments_for_qt())
    application.setApplicationName(NAME)
    application.setDesktopFileName(COMMAND)
    application.setWindowIcon(QIcon(str(ICON)))
    _keep_a_log()
    have_qt_follow()
    window = Window(_preferences())
    catch_faults(window)
    # A change of language gives the window new parts.
    guard_the_work(application, lambda: window.files)
    application.open_file = lambda path: window.files.open(path)
    return application, window


def _arguments_for_qt() -> list[str]:
    """macOS sends arguments again as files to open, and Qt drops only those that it was told of.

    It is told of no option, since it would take some for its own. Bytes that are not UTF-8 would
    crash PySide.
    """
    words = sys.argv[:1] + [word for word in sys.argv[1:] if not word.startswith("-")]
    return [word.encode(errors="replace").decode() for word in words]


def _preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, NAME, NAME)


def _speak_as_preferred() -> InputError | None:
    """A broken file must not keep the window from opening."""
    QApplication.setApplicationName(NAME)
    try:
        language.use(translations_in(preferred(_preferences())))
    except InputError as error:
        return error
    return None


def run(options: Namespace) -> int:
    trouble = None if options.language else _speak_as_preferred()
    # Options that cannot be followed are refused before any window opens. A bare file's problems
    # are shown in the window instead, since whoever double-clicked it has no terminal.
    opened = opened_by(options) if has_overrides(options) else None
    application, window = start()
    window.session.pace.speed = options.speed
    window.show()
    if opened:
        name = options.file.name if options.file else tr("Untitled")
        window.files.adopt(opened, name, options.file)
        window.session.pursue(goal_of(options, opened.document))
    elif options.file:
        window.files.open(options.file)
    if trouble:
        window.report(trouble)
    if options.present:
        window.appearance.toggle_presenting()
    # What exists by now lasts for the whole run, so collections need never look at it again.
    gc.freeze()
    return application.exec()


def catch_faults(window: Window) -> None:
    """Has the window report whatever goes wrong, in either thread."""
    last_seen: dict[object, float] = {}

    def caught(error: BaseException) -> None:
        # Reporting redraws the window, so a fault in drawing would report itself for ever.
        lines = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        fault, now = (type(error), *lines[-1:]), time.monotonic()
        is_echo = now - last_seen.get(fault, -math.inf) < _QUIET_SECONDS
        last_seen[fault] = now
        if isinstance(error, InputError) or not is_echo:
            # Not at once, since this may be the middle of painting.
            QTimer.singleShot(0, window, lambda: window.report(error))

    window.session.on_error = caught
    sys.excepthook = lambda kind, error, trace: caught(error)


def _keep_a_log() -> None:
    folder = data_folder()
    handlers: list[logging.Handler] = [logging.StreamHandler()] if sys.stderr else []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        log = folder / "errors.log"
        handlers.append(
            RotatingFileHandler(log, maxBytes=10**6, backupCount=1, encoding="utf-8", delay=True)
        )
    except OSError as error:
        logging.getLogger(__name__).warning("Errors will not be logged to a file: %s", error)
    logging.basicConfig(format="%(asctime)s %(message)s", handlers=handlers, force=True)
