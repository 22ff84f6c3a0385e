"""All that can be found: read from the menus and the drawers, so that it needs no upkeep."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.document.document import Document
from engine.document.settings import learners_for
from engine.language import tr
from engine.session.session import Session
from engine.words.equations import weight_names
from engine.words.numbers import parse_number
from gui.commands.search import Item
from gui.drawers.drawer import Drawer
from gui.panel.panel import Panel
from gui.panel.weights import MOST_ROWS
from gui.transport.transport import Transport
from gui.views.view import ViewKind
from gui.widgets.actions import Actions, Command, key_of, state_of
from gui.widgets.button import Button
from gui.widgets.choices import Choice, Tick
from gui.widgets.field import Field


def place_of(titles: Iterable[str]) -> str:
    return " › ".join(re.sub(r"\(&\w\)|&", "", title) for title in titles)


def commands(actions: Actions, views: Mapping[str, ViewKind], document: Document) -> Iterator[Item]:
    kinds = {f"view {key}": kind for key, kind in views.items()}
    for menus, command in _with_exports_last(actions):
        title, enabled, checked, visible = state_of(command)
        kind = kinds.get(command.name)
        # What a menu leaves out is listed only if it can say why.
        if visible or command.why_not:
            yield Item(
                command.name,
                title,
                place_of(menus),
                run=command.run,
                aside=key_of(command),
                tip=command.tip,
                checked=checked,
                why_not="" if enabled and visible else _why_not(command),
                warning=(kind.why_not(document) if kind else None) or "",
            )


def _with_exports_last(actions: Actions) -> Iterator[tuple[tuple[str, ...], Command]]:
    """An open view's exports have its words in their titles, and must not be found before it."""
    exports = []
    for menus, command in actions.listed():
        if command.name.startswith(("export ", "copy ")):
            exports.append((menus, command))
        else:
            yield menus, command
    yield from exports


def _why_not(command: Command) -> str:
    return command.why_not or tr("It is not available just now.")


def settings(drawer: Drawer, session: Session) -> Iterator[Item]:
    drawer.refresh()
    for key, control in drawer.controls.items():
        why_not = "" if control.isVisibleTo(drawer) else _why_hidden(drawer, key, session.document)
        if why_not is None or not control.isEnabled():
            continue
        for item in of_control(f"{drawer.key}/{key}", control, drawer.title(), session):
            yield replace(item, aside="", checked=False, why_not=why_not) if why_not else item


def _why_hidden(drawer: Drawer, key: str, document: Document) -> str | None:
    """None for a control that is not worth listing, such as the name of a sixth class."""
    if not drawer.lists_hidden_controls:
        return None
    learners = [
        loss.title()
        for learner, loss in learners_for(document.points, document.settings).items()
        if drawer.applies(
            key, replace(document, settings=replace(document.settings, learner=learner))
        )
    ]
    if learners:
        return tr("It needs another learner, such as {learner}.", learner=learners[0])
    return drawer.why_not(key, document) or tr("It does not apply to these points and this model.")


def beside_the_canvas(session: Session, panel: Panel, transport: Transport) -> Iterator[Item]:
    """The numbers that are set in the panel and under the canvas, whether or not those show."""

    def set_weight(index: int, text: str) -> None:
        weights = session.document.now.weights.copy()
        weights[index] = parse_number(text)
        session.set_weights(tr("Set a weight"), weights)

    def set_speed(text: str) -> None:
        automatic = text.casefold() == tr("Auto").casefold()
        transport.speed.set_exactly(0 if automatic else parse_number(text))

    def taking(write: Callable[[str], None]) -> Callable[[str], bool]:
        return lambda text: session.attempt(lambda: write(text))

    yield from of_control("rate", panel.learner.rate, tr("Panel"), session)
    tip = tr("Updates a second, or Auto")
    yield Item("speed", tr("Speed"), tr("Under the canvas"), take=taking(set_speed), tip=tip)
    document = session.document
    if document.has_one_score and document.model.size <= MOST_ROWS:
        *symbols, _ = weight_names(document)
        names = [
            *(tr("Weight {symbol}", symbol=symbol) for symbol in symbols),
            tr("Bias {b}", **document.symbols),
        ]
        for index, name in enumerate(names):
            yield Item(
                f"weight {index}", name, tr("Panel"), take=taking(partial(set_weight, index))
            )


def of_control(name: str, control: QWidget, place: str, session: Session) -> Iterator[Item]:
    title = control.accessibleName()
    item = Item(name, title, place, tip=control.accessibleDescription())
    if isinstance(control, Field):
        # The start weights would give away an answer that is covered.
        value = "" if "weights" in session.covered else control.text()
        yield replace(item, take=control.submit, aside=value)
    elif isinstance(control, Tick) and title:
        yield replace(item, run=control.toggle, checked=control.isChecked())
    elif isinstance(control, Button):
        yield replace(item, run=control.click)
    elif isinstance(control, Choice):
        for index, (key, option) in enumerate(control.titles.items()):
            yield replace(
                item,
                name=f"{name}/{key}",
                title=tr("{setting}: {value}", setting=title, value=option),
                run=partial(control.activated.emit, index),
                checked=index == control.currentIndex(),
            )
