"""The Lessons menu."""

from typing import TYPE_CHECKING

from gui.actions import Menu

if TYPE_CHECKING:
    from gui.window import Window


def menu(window: "Window") -> Menu:
    return Menu("Le&ssons", [])
