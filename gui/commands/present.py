"""The Present menu."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QScreen

from engine.focus import NUMBERS
from gui.actions import Command, Menu
from gui.presenting import Blank

if TYPE_CHECKING:
    from gui.window import Window


def menu(window: "Window") -> Menu:
    session, looks = window.session, window.looks

    def display(screen: QScreen) -> Command:
        size = screen.size()
        title = f"{screen.model() or screen.name()} ({size.width()} × {size.height()})"
        present = partial(looks.present_on, screen)
        return Command("display", title, present, checked=lambda: looks.display is screen)

    def displays() -> Iterator[Command]:
        return map(display, QGuiApplication.screens())

    def hiding(what: str, parts: set[str], key: str) -> Command:
        def is_hidden() -> bool:
            return bool(parts & session.hidden)

        return Command(
            f"hide {what}",
            f"Hide the {what}",
            lambda: session.hide(session.hidden - parts if is_hidden() else session.hidden | parts),
            (key,),
            on_canvas=True,
            checked=is_hidden,
        )

    def blank() -> None:
        session.pause()
        Blank(window)

    tip = "Full screen, with large type. Esc comes back."
    return Menu(
        "&Present",
        [
            Command("present", "Present", looks.toggle_presenting, ("F5", "Shift+F5"), tip=tip),
            Menu("Present on", displays),
            Command(
                "large pointer",
                "Large pointer when presenting",
                looks.toggle_large_pointer,
                checked=lambda: looks.large_pointer,
            ),
            None,
            hiding("line", {"line"}, "H"),
            hiding("numbers", set(NUMBERS), "Shift+H"),
            Command("blank", "Blank the screen", blank, ("B", "."), on_canvas=True),
        ],
    )
