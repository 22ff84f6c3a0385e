"""The rows of Settings for the other ways of learning. Each shows only where it applies."""

from engine.document.document import Document
from engine.document.settings import KEEPS
from engine.language import tr
from engine.maths.optimisers import OPTIMISERS
from engine.maths.penalties import L1
from engine.words.numbers import as_typed, parse_number
from gui.drawers.drawer import Drawer


def descends(document: Document) -> bool:
    return not document.loss.mistake_driven


def add_method(drawer: Drawer) -> None:
    session = drawer.session
    drawer.add_choice(
        "optimiser",
        tr("Optimiser"),
        {key: optimiser.title() for key, optimiser in OPTIMISERS.items()},
        lambda document: document.settings.optimiser,
        lambda key: session.configure(optimiser=key),
        when=descends,
    )
    drawer.add_choice(
        "keep",
        tr("Keep"),
        {key: title() for key, title in KEEPS.items()},
        lambda document: document.settings.keep,
        lambda key: session.configure(keep=key),
        when=lambda document: document.loss.mistake_driven,
    )


def add_l1_and_balance(drawer: Drawer) -> None:
    session = drawer.session
    drawer.add_field(
        "l1",
        lambda d: tr("L1 penalty {symbol}", symbol=d.notation.penalty_symbol(L1.symbol)),
        lambda document: as_typed(document.settings.l1 or 0),
        lambda text: session.configure(l1=(parse_number(text) or None) if text.strip() else None),
        when=descends,
        tip=tr("Adds this × the weights' total size to the mean loss. Weak weights become 0."),
    )
    drawer.add_tick(
        "balance",
        tr("Balance the classes"),
        lambda document: document.settings.balance,
        lambda on: session.configure(balance=on),
        when=lambda document: document.has_classes,
        tip=tr("Each point counts n / (classes × its class's size)"),
    )
