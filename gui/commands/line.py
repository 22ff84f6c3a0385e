"""The Line menu: things to do with the weights by hand."""

from functools import partial
from itertools import count

from engine.document import edits
from engine.document.document import Document
from engine.language import Phrase, tr
from engine.session.session import Change, Session
from engine.words.methods import has_odds_ratios
from engine.words.numbers import whole
from gui.commands.parts import ToggleDrawer
from gui.widgets.actions import Command, Menu

_FORMS = {
    "score": Phrase("Show as score = {wxb}"),
    "hurdle": Phrase("Show as {w}·x = −{b}"),
    "slope": Phrase("Show as x₂ = slope × x₁ + crossing"),
}


def _name_for_pin(document: Document) -> str:
    learner, now = document.loss.title(), document.now
    if now.fit in ("optimum", "growing"):
        return tr("{learner}, best fit", learner=learner)
    if now.step:
        return tr("{learner}, step {step}", learner=learner, step=whole(now.step))
    taken = {pin.name for pin in document.pins}
    names = (tr("My line {number}", number=n) if n > 1 else tr("My line") for n in count(1))
    return next(name for name in names if name not in taken)


def menu(session: Session, toggle_drawer: ToggleDrawer) -> Menu:
    def by_hand(name: str, title: str, change: Change) -> Command:
        def run() -> None:
            session.pause()
            session.edit(title, change)

        return Command(
            name,
            title,
            run,
            enabled=lambda: session.document.has_one_score,
            why_not=tr("It needs a model with one score and no hidden layers."),
        )

    def scaling(name: str, title: str, factor: float, bias_too: bool) -> Command:
        change = partial(edits.with_weights_scaled, factor=factor, bias_too=bias_too)
        return by_hand(name, title, change)

    def form(key: str) -> Command:
        return Command(
            f"form {key}",
            lambda: _FORMS[key](**session.document.symbols),
            lambda: session.look(equation=key),
            enabled=lambda: session.document.is_yes_no and session.document.has_one_score,
            checked=lambda: session.document.viewport.equation == key,
            why_not=tr("It needs two classes and no hidden layers."),
        )

    def pin() -> None:
        session.edit(tr("Pin the line"), lambda old: edits.with_pin(old, _name_for_pin(old)))

    return Menu(
        "line",
        tr("&Line"),
        [
            Command("pin", tr("Pin the line"), pin, ("Ctrl+L",)),
            Command(
                "pins",
                tr("Pinned lines…"),
                lambda: toggle_drawer("pins"),
                in_menu=lambda: session.document.pins,
            ),
            None,
            by_hand("flip the sides", tr("Flip the sides"), edits.with_sides_flipped),
            scaling("double the weights", tr("Double the weights"), 2, bias_too=False),
            scaling("halve the weights", tr("Halve the weights"), 0.5, bias_too=False),
            scaling("double weights and bias", tr("Double weights and bias"), 2, bias_too=True),
            scaling("halve weights and bias", tr("Halve weights and bias"), 0.5, bias_too=True),
            None,
            *map(form, _FORMS),
            Command(
                "odds ratios",
                tr("Show odds ratios"),
                lambda: session.look(odds_ratios=not session.document.viewport.odds_ratios),
                checked=lambda: session.document.viewport.odds_ratios,
                visible=lambda: has_odds_ratios(session.document),
                tip=tr("One more of a feature multiplies the odds by e to the power of its weight"),
                why_not=tr("It needs Logistic, with two classes and no hidden layers."),
            ),
        ],
    )
