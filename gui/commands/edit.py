"""The Edit menu, with the canvas's tools."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QKeySequence

from engine.document.points import MOST_CLASSES, NO, YES
from engine.language import tr
from engine.session.session import Session
from gui.canvas.buttons import toggle_lock
from gui.canvas.canvas import Canvas
from gui.canvas.tools import PLACE, PROBE, SPRAY, TOOLS, Tool
from gui.commands.parts import Views
from gui.files.clipboard import Clipboard
from gui.widgets.actions import Command, Menu

Standard = QKeySequence.StandardKey


def menu(
    session: Session,
    canvas: Canvas,
    clipboard: Clipboard,
    views: Views,
    history: list[Command],
    find: Callable[[], None],
) -> Menu:
    def chosen() -> int:
        return len(session.focus.selection)

    def count() -> int:
        return len(session.document.points)

    def relabel() -> None:
        which, classes = session.focus.selection, len(session.document.points.class_names)
        session.edit_points(
            tr("Relabel"), lambda p: p.relabelled(which, (p.y[which] + 1) % classes)
        )

    def clear() -> None:
        session.edit_points(tr("Delete all points"), lambda p: p.removed(np.arange(len(p))))

    no_points = tr("There are no points yet.")
    return Menu(
        "edit",
        tr("&Edit"),
        [
            *history,
            None,
            Command(
                "find",
                tr("Find…"),
                find,
                ("Ctrl+F",),
                tip=tr("Find any command, view, example, lesson or setting"),
            ),
            None,
            Command(
                "copy",
                tr("Copy points"),
                clipboard.copy,
                (Standard.Copy,),
                on_canvas=True,
                enabled=count,
                why_not=no_points,
            ),
            Command(
                "paste", tr("Paste points"), clipboard.paste, (Standard.Paste,), on_canvas=True
            ),
            Command(
                "select all",
                tr("Select all"),
                lambda: session.point_at(selection=np.arange(count())),
                (Standard.SelectAll,),
                on_canvas=True,
                enabled=count,
                why_not=no_points,
            ),
            Command(
                "relabel",
                tr("Relabel the selection"),
                relabel,
                ("R",),
                on_canvas=True,
                visible=lambda: chosen() and session.document.has_classes,
                why_not=tr("Select some points that have classes first."),
            ),
            Command(
                "delete",
                tr("Delete the selection"),
                session.delete_selection,
                (Standard.Delete, "Backspace"),
                on_canvas=True,
                visible=chosen,
                why_not=tr("Select some points first."),
            ),
            Command("clear", tr("Delete all points"), clear, enabled=count, why_not=no_points),
            None,
            Menu(
                "tool",
                tr("Tool"),
                [
                    *(_class(session, canvas, i) for i in (YES, NO, *range(2, MOST_CLASSES))),
                    None,
                    *(_tool(canvas, views, tool) for tool in TOOLS),
                ],
            ),
            Command(
                "keyboard",
                tr("Point with the keyboard"),
                canvas.keyboard.toggle,
                ("K",),
                on_canvas=True,
            ),
            Command(
                "snap",
                tr("Snap to grid"),
                lambda: session.look(snap=not session.document.viewport.snap),
                ("G",),
                on_canvas=True,
                checked=lambda: session.document.viewport.snap,
            ),
            Command(
                "lock",
                tr("Lock the points"),
                lambda: toggle_lock(session),
                checked=lambda: session.document.viewport.locked,
            ),
        ],
    )


def _class(session: Session, canvas: Canvas, index: int) -> Command:
    """Choosing a class keeps the spray in hand, since that places points too."""

    def title() -> str:
        names = session.document.class_names
        return tr("Place {name}", name=names[index]) if index < len(names) else tr("Place a point")

    def is_chosen() -> bool:
        return canvas.tool in (PLACE, SPRAY) and max(0, canvas.chosen_class) == index

    return Command(
        f"class {index}",
        title,
        lambda: canvas.choose(SPRAY if canvas.tool is SPRAY and not is_chosen() else PLACE, index),
        (*{YES: "Y", NO: "N"}.get(index, ""), str(index + 1)),
        on_canvas=True,
        checked=is_chosen,
        visible=lambda: index < max(1, len(session.document.points.class_names)),
    )


def _tool(canvas: Canvas, views: Views, tool: Tool) -> Command:
    def pick_up_or_put_down() -> None:
        canvas.choose(canvas.resting_tool if canvas.tool is tool else tool)
        if canvas.tool is PROBE:
            views.open("probe")

    return Command(
        tool.key,
        tool.title(),
        pick_up_or_put_down,
        (tool.shortcut,),
        on_canvas=True,
        checked=lambda: canvas.tool is tool,
        tip=tool.tip(),
    )
