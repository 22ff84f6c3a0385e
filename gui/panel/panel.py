"""The panel's sections, top to bottom."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSizePolicy

from engine.language import Phrase
from engine.lessons.state_names import PANEL_PARTS
from engine.session.offers import more_terms
from engine.session.session import Session
from engine.words.separability import separability_words
from gui.panel.counts import Counts
from gui.panel.crossings import Crossings
from gui.panel.learner import Learner
from gui.panel.measures import Measures
from gui.panel.weights import Weights
from gui.theme.theme import theme
from gui.widgets.actions import Actions
from gui.widgets.curtain import Curtain
from gui.widgets.layout import STRETCH, Box, Card, Hairline, Scroller
from gui.widgets.offers import OfferButtons
from gui.widgets.text import Text

COVERED = {
    "weights": Phrase("Weights: hidden"),
    "crossings": Phrase("Crossings: hidden"),
    "counts": Phrase("Counts: hidden"),
    "measures": Phrase("Measures: hidden"),
}


class Outlook(Box):
    """Whether a line could get every point right, and a way forward if not."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.words = Text(role="small", colour="muted", lines=2, grows=True)
        self.offers = OfferButtons(kind="link")
        super().__init__((self.words, 1), self.offers, across=True)

    def refresh(self) -> None:
        session = self._session
        self.words.set(separability_words(session.frame.document, session.verdict))
        self.offers.show_offers(more_terms(session))


class Panel(Card):
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self.learner = Learner(session, actions)
        self.weights = Weights(session, actions)
        self.crossings = Crossings(session)
        self.counts = Counts(session)
        self.measures = Measures(session)
        self.outlook = Outlook(session)
        # The sections that a lesson's scene leaves on show.
        self.parts: Collection[str] = PANEL_PARTS
        self._rules = {name: Hairline() for name in ("weights", "crossings", "counts")}
        self._foot = Box(Hairline(), self.outlook, spacing=0)
        self._body = Box(
            self.learner,
            self._rules["weights"],
            self.weights,
            self._rules["crossings"],
            self.crossings,
            self._rules["counts"],
            (self.counts, 20),
            self.measures,
            self._foot,
            STRETCH,
            spacing=0.4,
            margins=(1.5, 0.9),
        )
        self._curtains = {
            name: Curtain(getattr(self, name), words(), partial(self._reveal, name))
            for name, words in COVERED.items()
        }
        self.scroller = Scroller(self._body)
        super().__init__(self.scroller, margins=(0.4, 0.4))
        self.setObjectName("panel")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)

    def _reveal(self, name: str) -> None:
        self._session.cover(self._session.covered - {name})

    def sizeHint(self) -> QSize:
        return QSize(round(theme().sizes.panel), 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def refresh_tally(self) -> None:
        """Only what the canvas's shading could be seen to contradict."""
        for section in (self.counts, self.measures):
            if not section.isHidden():
                section.refresh()

    def refresh(self) -> None:
        shown = [name for name in PANEL_PARTS if name in self.parts]
        if self._session.frame.document.points.has_many_features:
            # A hyperplane has too many crossings to list, and the bars need the room.
            shown = [name for name in shown if name != "crossings"]
        for name in PANEL_PARTS:
            section = getattr(self, name)
            if name not in shown:
                section.hide()
                continue
            # The counts decide for themselves, since regression has none.
            if section is not self.counts:
                section.show()
            section.refresh()
        for name, rule in self._rules.items():
            heads = (name, "measures") if name == "counts" else (name,)
            rule.setVisible(any(head in shown for head in heads) and shown[0] not in heads)
        has_outlook = "outlook" in shown and bool(self.outlook.words.text)
        self._foot.setVisible(has_outlook and not theme().presenting)
        for name, curtain in self._curtains.items():
            curtain.draw_across(name in self._session.covered)
