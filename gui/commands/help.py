"""The Help menu."""

from typing import TYPE_CHECKING

from gui.actions import Command, Menu
from gui.help import PAGES, HelpWindow

if TYPE_CHECKING:
    from gui.window import Window


def menu(window: "Window") -> Menu:
    def page(key: str) -> Command:
        keys = ("F1",) if key == "keys" else ()
        return Command(f"help {key}", PAGES[key], lambda: HelpWindow.open_at(window, key), keys)

    return Menu("&Help", list(map(page, PAGES)))
