"""The Help menu."""

from PySide6.QtWidgets import QWidget

from engine.errors import InputError
from engine.language import tr
from engine.session.session import Session
from engine.words.pages import PAGES
from gui.widgets.actions import Command, Menu


def menu(session: Session, window: QWidget) -> Menu:
    def open_at(key: str) -> None:
        from gui.commands.help_pages import HelpWindow

        HelpWindow.open_at(window, key)

    def page(key: str) -> Command:
        keys = ("F1",) if key == "keys" else ()
        return Command(f"help {key}", PAGES[key](), lambda: open_at(key), keys)

    def add_shortcut() -> None:
        from gui.commands import shortcut

        try:
            session.on_remark(shortcut.add_shortcut())
        except InputError as error:
            session.on_error(error)

    *guides, about = map(page, PAGES)
    shortcut = Command("add shortcut", tr("Add a desktop shortcut"), add_shortcut)
    return Menu("help", tr("&Help"), [*guides, None, shortcut, about])
