"""The window: it puts the parts together, and has them drawn when the session changes."""

import logging
from functools import partial
from gettext import NullTranslations
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QMenuBar, QWidget

from engine.document.edits import with_notation
from engine.document.notation import Notation
from engine.errors import InputError
from engine.files.languages import faults_in_use, name_of, translations_in
from engine.files.opening import blank
from engine.language import tr
from engine.session.focus import Focus
from engine.session.rewording import change_language
from engine.session.session import Session
from engine.session.workspace import Workspaces
from gui.canvas.canvas import Canvas
from gui.commands import (
    edit,
    export,
    file,
    help,
    languages,
    lessons,
    line,
    present,
    train,
    undo,
    view,
)
from gui.files.clipboard import Clipboard
from gui.files.files import Files, dropped_path
from gui.lessons.classroom import Classroom
from gui.lessons.rehearsal import Lectern
from gui.panel.panel import Panel
from gui.theme.style import need_letters, wear
from gui.theme.theme import theme
from gui.widgets.actions import Actions, Command, Menu
from gui.widgets.keys import press_as_digit
from gui.widgets.layout import Box
from gui.widgets.notice import Notice
from gui.window.aids import Aids
from gui.window.appearance import Appearance, Unseen
from gui.window.arrangement import WindowScreen
from gui.window.body import Body
from gui.window.explore import Explore
from gui.window.frame_loop import FrameLoop
from gui.window.geometry import recall_geometry, remember_geometry
from gui.window.lobby import Lobby
from gui.window.proportions import Proportions
from gui.window.rota import Rota
from gui.window.stage import Stage
from gui.window.toolbar import Toolbar
from gui.window.usual_notation import recalled_notation, remember_notation

log = logging.getLogger(__name__)


class Window(QMainWindow):
    def __init__(self, preferences: QSettings, unseen: bool = False) -> None:
        super().__init__()
        self.preferences = preferences
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, unseen)
        self._begin_a_session(recalled_notation(preferences))
        kind = Unseen if unseen else Appearance
        self.appearance = kind(self, preferences, lambda: self.frame_loop.changed())
        self.appearance.dress()
        self._assemble()
        self._screen.recall(preferences)
        self.setAcceptDrops(True)
        recall_geometry(self, preferences)
        self.canvas.setFocus()
        self._draw(changed=True, prompted=True)

    def _begin_a_session(self, notation: Notation) -> None:
        session = self.session = Session(with_notation(blank(), notation))
        session.usual_notation = notation
        session.on_usual_notation = partial(remember_notation, self.preferences)
        self.rota = Rota(session)
        self.frame_loop = FrameLoop(session, self, self._draw)

    def _assemble(self, workspaces: Workspaces | None = None) -> None:
        session, preferences = self.session, self.preferences
        self.canvas, self.notice = Canvas(session), Notice(session)
        self.explore = Explore(session, Proportions.recalled(preferences))
        self.body = Body(session, self.explore)
        screen = self._screen = WindowScreen(self.canvas, self.explore, self.body)
        self.files = Files(self, session, workspaces or Workspaces(session, screen), preferences)
        self.clipboard = Clipboard(session, self.files)
        self.commands = Actions(self, self.canvas, self.frame_loop.wake)
        self.classroom = Classroom(
            session, self.files, screen, self.body, self.notice, self.commands, Window.lectern
        )
        self.aids = Aids(
            session,
            self.commands,
            self.canvas,
            self.body,
            self.files.workspaces,
            self.classroom.challenge,
        )
        self.lobby = Lobby(
            session, self.files, self.classroom, self.commands, self.aids, self.body, preferences
        )
        self._build()
        session.on_change, session.wake = self.frame_loop.changed, self.frame_loop.wake
        session.on_error, session.on_remark = self.report, self.notice.tell
        self.canvas.axis_clicked.connect(self._choose_axis)
        self.canvas.pin_clicked.connect(lambda: self.stage.open_drawer("pins"))

    def speak(self, path: Path | None) -> None:
        """Changes to the language in a .po file, once the menu that asked for it has gone."""
        translations = translations_in(path)
        need_letters(name_of(path))
        QTimer.singleShot(0, self, lambda: self._rebuild(translations))

    def _rebuild(self, translations: NullTranslations) -> None:
        """Every part took its words when it was made. New parts take over the old ones' work."""
        session, files, classroom = self.session, self.files, self.classroom
        was_writing, was_in_lobby = classroom.is_writing, self.lobby.is_open
        files.keep_everything()
        files.recovery.offer.release()
        self.lobby.close()
        self.body.proportions.remember(self.preferences)
        files.workspaces.put_down()
        self._take_apart()
        change_language(translations, files.workspaces.all, classroom.came_with_the_app)
        languages.have_qt_follow()
        self._begin_a_session(session.usual_notation)
        self._assemble(files.workspaces)
        self.session.on_error, self.session.pace.speed = session.on_error, session.pace.speed
        files.workspaces.take_up(self.session, self._screen)
        files.hand_over(self.files)
        self.classroom.carry_on_from(classroom)
        wear(theme(), self)
        self.canvas.setFocus()
        if was_writing:
            self.classroom.open_editor()
        if was_in_lobby:
            self.lobby.open()
        self.session.on_remark(faults_in_use())
        self.frame_loop.changed()

    def _take_apart(self) -> None:
        self.frame_loop.stop()
        self.session.close()
        for action in self.actions():
            self.removeAction(action)
        for part in self.children():
            if isinstance(part, QWidget):
                part.hide()
            if part not in (self.layout(), self.appearance):
                part.deleteLater()
        self.setMenuBar(QMenuBar(self))

    @classmethod
    def lectern(cls, notation: Notation) -> Lectern:
        """Another window, to rehearse a lesson in. Its preferences have no file."""
        window = cls(QSettings("", QSettings.Format.IniFormat), unseen=True)
        window.session.usual_notation = notation
        window.frame_loop.stop()
        window.files.recovery.offer.release()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.appearance.presenting = True
        draw = partial(window._draw, changed=True, prompted=True)
        return Lectern(window, window.session, window.classroom.play, draw)

    def _menus(self) -> list[Menu]:
        session, canvas, files, classroom = self.session, self.canvas, self.files, self.classroom
        toggle_drawer, aids, lobby = self.body.toggle_drawer, self.aids, self.lobby
        exports = export.menu(session, files, canvas, self.explore, self.notice)
        tongues = languages.menu(
            session, self, self.preferences, lambda: files.suggestion("").parent, self.speak
        )
        history = undo.commands(session, files, classroom, aids.pen)
        return [
            file.menu(
                session, files, classroom, exports, partial(lobby.open, "examples"), self.close
            ),
            edit.menu(session, canvas, self.clipboard, self.explore, history, aids.find),
            line.menu(session, toggle_drawer),
            train.menu(session, self.notice, toggle_drawer, self.explore),
            view.menu(
                session, canvas, self.body, self.appearance, toggle_drawer, tongues, aids.find
            ),
            present.menu(session, self.appearance, canvas, aids.pen, aids.go_to_the_strip),
            lessons.menu(session, classroom, lobby.open, lobby.forget_progress),
            help.menu(session, self),
        ]

    def _build(self) -> None:
        session, commands = self.session, self.commands
        menus = self._menus()
        escape = Command("escape", tr("Leave"), self._escape, ("Esc",), on_canvas=True)
        commands.register([*menus, *lessons.clicker_keys(self.classroom), escape])
        commands.fill_bar(self.menuBar(), menus)
        for tool in (commands["pointer"], *commands.menu("tool").actions()):
            tool.triggered.connect(self.aids.pen.put_down)
        self.toolbar = Toolbar(session, commands, self.canvas)
        self.stage = Stage(session, commands, self.canvas, self.explore, self.notice)
        self.panel = Panel(session, commands)
        self.body.fill(self.stage, self.panel)
        bars = self.files.recovery.offer, self.files.warning
        self.setCentralWidget(Box(self.toolbar, *bars, (self.body, 1), spacing=0))

    def _draw(self, changed: bool, prompted: bool) -> bool:
        self.notice.refresh()
        rota = self.rota
        if rota.next_frame(changed, prompted, self.canvas.is_dragged):
            self.menuBar().setVisible(not self.appearance.presenting)
            self.lobby.refresh()
            self.toolbar.setVisible(not (self.appearance.presenting or self.lobby.is_open))
            self.setWindowTitle(self.files.title)
            self.classroom.refresh()
            self.files.refresh()
            if not self.lobby.is_open:
                self.body.refresh(rota)
            if not isinstance(self.appearance, Unseen):
                self.aids.refresh()
            if rota.is_due("commands"):
                self.commands.refresh()
                self.toolbar.refresh()
        return self.canvas.refresh(changed) or rota.needs_a_frame

    def _choose_axis(self, axis: int, place: QPoint) -> None:
        if not self.session.document.table:
            self.stage.open_drawer("names")
            return
        from gui.canvas.axis_menu import axis_menu

        menu = axis_menu(self.canvas, self.session, axis, self.stage.open_drawer, self.explore.open)
        menu.popup(place)

    def _escape(self) -> None:
        """Backs out of one thing at a time, innermost first."""
        focus = self.session.focus
        if self.aids.put_something_down() or self.stage.close_drawers():
            return
        if self.explore.filling:
            self.explore.fill(None)
        elif self.appearance.presenting:
            self.appearance.toggle_presenting()
        elif len(focus.selection) or focus.cell or focus.probe:
            self.session.point_at(**vars(Focus()))
        else:
            self.notice.dismiss()

    def report(self, error: BaseException) -> None:
        """Any problem becomes one sentence in the window, and the work stays."""
        if isinstance(error, InputError):
            self.notice.warn(str(error))
        else:
            log.error("Unexpected error", exc_info=error)
            self.notice.warn(
                tr(
                    "Something went wrong ({kind}), but your work is still here.",
                    kind=type(error).__name__,
                )
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        press_as_digit(event, self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.appearance.dress()

    def changeEvent(self, event: QEvent) -> None:
        # The desktop has its own ways of leaving full screen.
        if (
            event.type() == QEvent.Type.WindowStateChange
            and self.appearance.presenting
            and not self.isFullScreen()
        ):
            self.appearance.toggle_presenting()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dropped_path(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := dropped_path(event):
            self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.ready_to_close(self.close):
            event.ignore()
            return
        if not self.appearance.presenting:
            remember_geometry(self, self.preferences)
        own = self.files.workspaces.own
        layout = own.layout if self.files.workspaces.waiting else self._screen.layout()
        self._screen.remember(layout.without(own.own_view), self.preferences)
        self.frame_loop.stop()
        self.session.close()
