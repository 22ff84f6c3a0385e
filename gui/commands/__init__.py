"""Every command, by menu. Each file here lists one menu."""

from typing import TYPE_CHECKING

from gui.actions import Menu
from gui.commands import edit, file, help, lessons, line, present, train, view

if TYPE_CHECKING:
    from gui.window import Window


def menu_bar(window: "Window") -> list[Menu]:
    return [
        module.menu(window) for module in (file, edit, line, train, view, present, lessons, help)
    ]
