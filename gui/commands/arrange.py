"""The commands that share out the window's room."""

from engine.language import tr
from gui.commands.parts import Arranger
from gui.widgets.actions import Command, Menu


def menu(arranger: Arranger) -> Menu:
    views = arranger.explore
    return Menu(
        "arrange",
        tr("Arrange"),
        [
            Command(
                "fold",
                tr("Fold the panel"),
                arranger.toggle_folded,
                ("Ctrl+Shift+P",),
                checked=lambda: arranger.is_folded,
            ),
            Command(
                "fill canvas",
                tr("Fill the stage with the canvas"),
                lambda: views.toggle_filling("canvas"),
                ("Ctrl+1",),
                checked=lambda: views.filling == "canvas",
            ),
            Command(
                "fill view",
                tr("Fill the stage with the view"),
                lambda: views.toggle_filling(views.front),
                ("Ctrl+2",),
                visible=views.opened,
                why_not=tr("No view is open."),
                checked=lambda: views.filling == "view",
            ),
            None,
            Command(
                "side by side",
                tr("Views side by side"),
                views.toggle_side_by_side,
                visible=lambda: len(views.opened()) > 1,
                why_not=tr("It needs two open views."),
                checked=lambda: len(views.on_show) > 1,
            ),
            Command(
                "next view",
                tr("Next view"),
                views.bring_next,
                ("Ctrl+Tab",),
                visible=lambda: len(views.opened()) > 1,
                why_not=tr("It needs two open views."),
            ),
            None,
            Command("usual layout", tr("Back to the usual layout"), arranger.reset),
        ],
    )
