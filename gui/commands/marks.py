"""The marks on the canvas that can be switched off."""

from dataclasses import replace

from engine.language import Phrase, tr
from engine.session.session import Session
from gui.widgets.actions import Command, Menu

# By their names in the viewport.
_TITLES = {
    "crossing_labels": Phrase("Crossing labels"),
    "arrow": Phrase("The arrow of {w}"),
    "rings": Phrase("Rings on wrong points"),
    "point_numbers": Phrase("Point numbers"),
    "key": Phrase("The key"),
    "margin": Phrase("The margin"),
}


def menu(session: Session) -> Menu:
    def switch(name: str) -> Command:
        def is_on() -> bool:
            return bool(getattr(session.document.viewport, name))

        return Command(
            f"mark {name}",
            lambda: _TITLES[name](**session.document.symbols),
            lambda: session.look(**{name: not is_on()}),
            checked=is_on,
        )

    switches = {name: switch(name) for name in _TITLES}
    switches["margin"] = replace(
        switches["margin"],
        visible=lambda: session.document.has_straight_boundary,
        tip=tr("The distance to the nearest point and, for the perceptron, its mistake bound"),
        why_not=tr("It needs two classes and a straight boundary."),
    )
    return Menu("marks", tr("Marks"), list(switches.values()))
