"""One table of commands feeds the menus, the buttons and the keys."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget, QWidgetAction

from gui.widgets.accessible import plain_tip
from gui.widgets.button import Popup, menu_text
from gui.widgets.field import finish_typing
from gui.widgets.keys import FocusedKeys
from gui.widgets.layout import Box
from gui.widgets.text import Text

Key = str | QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    """Code finds it by its name. Only people read its title."""

    name: str
    title: str | Callable[[], str]
    run: Callable[[], object]
    keys: tuple[Key, ...] = ()
    _: KW_ONLY
    # Plain keys work only on the canvas, so that they keep their usual jobs in other controls.
    on_canvas: bool = False
    enabled: Callable[[], object] | None = None
    checked: Callable[[], bool] | None = None
    visible: Callable[[], object] | None = None
    # Asked as a menu opens. While the menu leaves it out, its key and Find still run it.
    in_menu: Callable[[], object] | None = None
    tip: str = ""
    # What Find says while it is not enabled or not visible.
    why_not: str = ""


@dataclass(frozen=True)
class Menu:
    """Its entries are commands, menus, and None for a dividing line.

    Entries given by a function are listed afresh each time that the menu opens. A submenu or a
    section shows only while something in it can be used.
    """

    name: str
    title: str
    entries: "Sequence[Entry] | Callable[[], Iterable[Command]]"
    # How it stands in the menu that holds it. Find lists its commands in any case.
    form: Literal["submenu", "section", "unlisted"] = "submenu"


Entry: TypeAlias = Command | Menu | None


def never() -> bool:
    return False


class Actions:
    def __init__(self, window: QWidget, canvas: QWidget, wake: Callable[[], None]) -> None:
        self._window, self._canvas, self._wake = window, canvas, wake
        self._actions: dict[str, QAction] = {}
        self.menus: dict[str, Menu] = {}
        self._bar: Sequence[Menu] = ()
        self.commands: dict[str, Command] = {}
        self._states: dict[str, object] = {}
        # Told each command's name first.
        self.about_to_run: Callable[[str], None] = lambda name: None

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def register(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if isinstance(entry, Menu):
                self.menus[entry.name] = entry
                self.register(() if callable(entry.entries) else entry.entries)
            elif isinstance(entry, Command):
                self.commands[entry.name] = entry
                action = self._actions[entry.name] = self._action(entry, self._window)
                self._states[entry.name] = state_of(entry)
                if entry.on_canvas:
                    action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                # The menu bar is hidden while presenting, and its keys would go with it.
                (self._canvas if entry.on_canvas else self._window).addAction(action)

    def fill_bar(self, bar: QMenuBar, menus: Sequence[Menu]) -> None:
        self._bar = menus
        for menu in menus:
            bar.addMenu(self.menu(menu.name))
        if bar.isNativeMenuBar():
            for action in self._canvas.actions():
                FocusedKeys(action)

    def listed(self) -> Iterator[tuple[tuple[str, ...], Command]]:
        """Every command in the menu bar, with the titles of the menus that lead to it."""
        return _listed(self._bar, ())

    def entries(self, name: str) -> Iterable[Entry]:
        return _entries(self.menus[name])

    def menu(self, name: str) -> QMenu:
        return self._of(self.menus[name], None)

    def popup(
        self, entries: Iterable[Entry], title: str = "", parent: QMenu | None = None
    ) -> QMenu:
        menu = Popup(parent or self._window, title)
        rows = list(self._rows(entries, menu))
        menu.addActions([action for action, _ in rows])
        menu.aboutToShow.connect(
            lambda: _hold(menu, [action for action, entry in rows if _is_offered(entry)])
        )
        return menu

    def _of(self, listed: Menu, parent: QMenu | None) -> QMenu:
        if not callable(entries := listed.entries):
            return self.popup(entries, listed.title, parent)
        menu = Popup(parent or self._window, listed.title)

        def fill() -> None:
            menu.clear()
            menu.addActions([self._action(command, menu) for command in entries()])

        menu.aboutToShow.connect(fill)
        return menu

    def _rows(self, entries: Iterable[Entry], menu: QMenu) -> Iterator[tuple[QAction, Entry]]:
        for entry in entries:
            if entry is None:
                line = QAction(menu)
                line.setSeparator(True)
                yield line, entry
            elif isinstance(entry, Command):
                yield self[entry.name], entry
            elif entry.form == "submenu":
                yield self._of(entry, menu).menuAction(), entry
            elif entry.form == "section":
                yield _heading(entry.title, menu), entry
                yield from self._rows(_entries(entry), menu)

    def _action(self, command: Command, parent: QWidget) -> QAction:
        def prepare() -> None:
            # So the command's own time counts as waiting, and its frame is the next to be painted.
            self._wake()
            self.about_to_run(command.name)

        return _action(command, parent, prepare)

    def refresh(self) -> None:
        for name, command in self.commands.items():
            state = state_of(command)
            if state != self._states.get(name):
                self._states[name] = state
                _show_state(self._actions[name], command)


def _entries(menu: Menu) -> Iterable[Entry]:
    return menu.entries() if callable(menu.entries) else menu.entries


def _listed(
    entries: Iterable[Entry], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Command]]:
    for entry in entries:
        if isinstance(entry, Menu):
            yield from _listed(_entries(entry), (*path, entry.title))
        elif entry:
            yield path, entry


def _is_offered(entry: Entry) -> bool:
    if isinstance(entry, Menu):
        commands = (command for _, command in _listed(_entries(entry), ()))
        return any(_is_offered(it) and (not it.enabled or it.enabled()) for it in commands)
    return not entry or all(asks() for asks in (entry.visible, entry.in_menu) if asks)


def _hold(menu: QMenu, actions: list[QAction]) -> None:
    """The others are taken out, since an action that is hidden loses its key."""
    if menu.actions() != actions:
        for action in menu.actions():
            menu.removeAction(action)
        menu.addActions(actions)


def state_of(command: Command) -> tuple[str, bool, bool, bool]:
    return (
        command.title() if callable(command.title) else command.title,
        bool(command.enabled()) if command.enabled else True,
        command.checked() if command.checked else False,
        bool(command.visible()) if command.visible else True,
    )


def _show_state(action: QAction, command: Command) -> None:
    title, enabled, checked, visible = state_of(command)
    key = key_of(command)
    action.setText(menu_text(title))
    tip = command.tip or title
    action.setToolTip(plain_tip(f"{tip} ({key})" if key else tip))
    action.setEnabled(enabled)
    action.setChecked(checked)
    action.setVisible(visible)


def _sequences(command: Command) -> list[QKeySequence]:
    keys: list[QKeySequence] = []
    for key in command.keys:
        found = [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        # The same key given twice would count as ambiguous, and do nothing.
        keys += [sequence for sequence in found if sequence not in keys]
    return keys


def key_of(command: Command) -> str:
    """Its first key, as this system writes it."""
    keys = _sequences(command)
    return keys[0].toString(QKeySequence.SequenceFormat.NativeText) if keys else ""


def _heading(title: str, menu: QMenu) -> QAction:
    """Qt's own sections lose their words under a style sheet."""
    heading = QWidgetAction(menu)
    heading.setText(menu_text(title))
    words = Text(title, "small", "accent", bold=True, hug=True)
    heading.setDefaultWidget(Box(words, margins=(1, 0.4)))
    heading.setEnabled(False)
    return heading


def _action(command: Command, parent: QWidget, about_to_run: Callable[[], None]) -> QAction:
    action = QAction(parent, checkable=command.checked is not None)
    action.setShortcuts(_sequences(command))
    action.setMenuRole(
        QAction.MenuRole.QuitRole if command.name == "quit" else QAction.MenuRole.NoRole
    )

    def run() -> None:
        # A clicker or Ctrl+S should act on the number that is showing, Enter or no Enter.
        finish_typing()
        about_to_run()
        command.run()
        # Qt flips the tick by itself, whether or not the command had any effect.
        if command.checked:
            action.setChecked(command.checked())

    action.triggered.connect(run)
    _show_state(action, command)
    return action
