"""The Present menu."""

from collections.abc import Callable, Iterator, Sized
from functools import partial
from itertools import starmap
from typing import Protocol

from PySide6.QtGui import QGuiApplication, QScreen

from engine.language import tr
from engine.session.focus import NUMBERS
from engine.session.session import Session
from gui.canvas.canvas import Canvas
from gui.canvas.tools import POINTER
from gui.commands.parts import Projector
from gui.theme.theme import theme
from gui.widgets.actions import Command, Menu


class Ink(Protocol):
    in_hand: bool

    @property
    def strokes(self) -> Sized: ...

    def toggle(self) -> None: ...

    def clear(self) -> None: ...

    def can_travel(self, back: bool) -> bool: ...

    def travel(self, back: bool) -> None: ...


def menu(
    session: Session,
    projector: Projector,
    canvas: Canvas,
    pen: Ink,
    to_the_strip: Callable[[], None],
) -> Menu:
    def display(number: int, screen: QScreen) -> Command:
        size = screen.size()
        # Two displays may be of one model.
        title = f"{number}: {screen.model() or screen.name()} ({size.width()} × {size.height()})"
        present = partial(projector.present_on, screen)
        return Command(
            "display",
            title,
            present,
            checked=lambda: projector.display is screen,
            in_menu=lambda: len(QGuiApplication.screens()) > 1,
        )

    def displays() -> Iterator[Command]:
        return starmap(display, enumerate(QGuiApplication.screens(), 1))

    def hiding(name: str, title: str, parts: set[str], key: str) -> Command:
        def is_hidden() -> bool:
            return bool(parts & session.covered)

        return Command(
            name,
            title,
            lambda: session.cover(
                session.covered - parts if is_hidden() else session.covered | parts
            ),
            (key,),
            on_canvas=True,
            checked=is_hidden,
        )

    def blank() -> None:
        session.pause()
        projector.blank()

    def toggle_pen() -> None:
        pen.toggle()
        # While presenting, the strip shows that it is in hand.
        if pen.in_hand and not theme().presenting:
            session.on_remark(tr("Draw anywhere. Esc puts the pen down."))

    tip = tr("Full screen, with large type. Esc comes back.")
    return Menu(
        "present",
        tr("&Present"),
        [
            Command(
                "present",
                lambda: tr("Stop presenting") if theme().presenting else tr("Present"),
                projector.toggle_presenting,
                ("F5", "Shift+F5"),
                tip=tip,
            ),
            Menu("displays", tr("Present on"), displays),
            Command(
                "large pointer",
                tr("Large pointer when presenting"),
                projector.toggle_large_pointer,
                checked=lambda: projector.large_pointer,
            ),
            Command(
                "strip",
                tr("Go to the presenter's controls"),
                to_the_strip,
                ("F6",),
                visible=lambda: theme().presenting,
                why_not=tr("They are there only while presenting."),
            ),
            None,
            Command(
                POINTER.key,
                POINTER.title(),
                partial(canvas.choose, POINTER),
                (POINTER.shortcut,),
                on_canvas=True,
                checked=lambda: canvas.tool is POINTER,
                in_menu=lambda: theme().presenting or canvas.tool is POINTER,
                tip=POINTER.tip(),
            ),
            Command(
                "pen",
                tr("Pen"),
                toggle_pen,
                ("D",),
                on_canvas=True,
                checked=lambda: pen.in_hand,
                tip=tr("Draw over anything. The points stay as they are."),
            ),
            Command(
                "clear ink",
                tr("Clear the ink"),
                pen.clear,
                ("Shift+D",),
                on_canvas=True,
                visible=lambda: len(pen.strokes),
                why_not=tr("Nothing has been drawn with the pen."),
            ),
            None,
            hiding("hide line", tr("Hide the line"), {"line"}, "H"),
            hiding("hide numbers", tr("Hide the numbers"), set(NUMBERS), "Shift+H"),
            Command("blank", tr("Blank the screen"), blank, ("B", "."), on_canvas=True),
        ],
    )
