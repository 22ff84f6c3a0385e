"""The Export menu."""

from typing import TYPE_CHECKING

from gui.actions import Command, Menu

if TYPE_CHECKING:
    from gui.window import Window


def menu(window: "Window") -> Menu:
    return Menu(
        "Export", [Command("export points", "The points as CSV…", window.files.export_points)]
    )
