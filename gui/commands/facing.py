"""The menu that says how the canvas faces three features or more."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from engine.document import facing
from engine.document.viewport import Viewport, is_edge_on, pair_of
from engine.language import tr
from engine.maths.arrays import Floats
from engine.session.session import Session
from gui.commands.parts import ToggleDrawer
from gui.widgets.actions import Command, Menu


def menu(session: Session, toggle_drawer: ToggleDrawer) -> Menu:
    def show(view: Viewport) -> None:
        session.look(**vars(view))

    def edge_on() -> bool:
        return is_edge_on(session.document.viewport, session.document.features)

    def are_several() -> bool:
        return session.document.features > 2

    def are_many() -> bool:
        return session.document.points.has_many_features

    def put_on(axis: int, feature: int) -> None:
        show(facing.with_feature_on_axis(session.document, axis, feature))

    def is_on(axis: int, feature: int) -> bool:
        document = session.document
        return not edge_on() and pair_of(document.viewport, document.features)[axis] == feature

    def features(axis: int) -> Iterator[Command]:
        if not are_many():
            return
        for feature, name in enumerate(session.document.points.feature_names):
            chosen = partial(is_on, axis, feature)
            yield Command("feature", name, partial(put_on, axis, feature), checked=chosen)

    def hold_at(spot: Floats) -> None:
        view = facing.seen_by_pair(session.document) if edge_on() else session.document.viewport
        show(facing.held_at(view, spot))

    return Menu(
        "facing",
        tr("Many features"),
        [
            Command(
                "edge on",
                tr("Boundary edge on"),
                lambda: show(facing.seen_edge_on(session.document)),
                enabled=are_several,
                checked=edge_on,
            ),
            Command(
                "two features",
                tr("Two features, with the rest held still"),
                lambda: show(facing.seen_by_pair(session.document)),
                enabled=are_several,
                checked=lambda: are_several() and not edge_on(),
            ),
            None,
            Menu("across", tr("Feature across"), partial(features, 0)),
            Menu("up", tr("Feature up"), partial(features, 1)),
            Command(
                "other columns",
                tr("Use other columns of the table…"),
                partial(toggle_drawer, "columns"),
                visible=lambda: are_several() and session.document.table,
            ),
            None,
            Command(
                "hold at average",
                tr("Hold the rest at their averages"),
                lambda: hold_at(facing.average_point(session.document)),
                enabled=are_many,
            ),
            Command(
                "hold at zero",
                tr("Hold the rest at 0"),
                lambda: hold_at(np.zeros(session.document.features)),
                enabled=are_many,
            ),
            Command(
                "hold at point",
                tr("Hold the rest at the selected point"),
                lambda: hold_at(session.document.points.X[session.focus.selection[0]]),
                enabled=lambda: are_many() and len(session.focus.selection) == 1,
            ),
        ],
    )
