"""The panel folded to a strip: the equation, the crossings, and how well the line does."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.document.document import Document
from engine.language import tr, trn
from engine.lessons.state_names import PANEL_PARTS
from engine.session.session import Session
from engine.training.frame import Frame
from engine.words import listing
from engine.words.equations import crossing_words, equation, score_lines
from engine.words.numbers import fraction, number, percent
from engine.words.report import MEASURES, measures
from engine.words.status import batch_and_penalty_words
from gui.panel.counts import SmallCell
from gui.panel.panel import COVERED
from gui.theme.theme import theme
from gui.widgets.button import Button
from gui.widgets.curtain import Curtain
from gui.widgets.layout import Box, Card, row
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, unbroken

_MOST_WEIGHTS, _MOST_SCORES = 9, 3
# In letter heights. In a strip any narrower, the equation needs the counts' room.
_WIDTH_FOR_COUNTS = 44

Fact = tuple[str, str]


def _runs(facts: list[Fact], between: str = "    ") -> list[TextRun]:
    """A line breaks between facts sooner than inside one."""
    runs = []
    for name, value in facts:
        runs += [
            TextRun(unbroken(f"{name} "), "muted"),
            TextRun(unbroken(value), bold=True),
            TextRun(between),
        ]
    return runs[:-1]


def _equations(frame: Frame, form: str) -> list[str]:
    document = frame.document
    model = document.model
    if model.hidden or model.size > _MOST_WEIGHTS or model.outputs > _MOST_SCORES:
        return [trn("{count} weight", "{count} weights", model.size)]
    if document.has_one_score:
        return [equation(document, form, frame.shown)]
    return score_lines(document, frame.shown.weights)


def _crossings(document: Document) -> list[Fact]:
    if not document.has_straight_boundary or document.features > 2:
        return []
    drawn, facts = document.drawn(document.now.weights), []
    for axis, feature in enumerate(document.points.feature_names):
        value, reason = crossing_words(drawn, axis)
        if reason:
            facts.append((tr("Crosses {feature}:", feature=feature), value))
        else:
            facts.append((tr("Crosses {feature} at", feature=feature), value))
    return facts


def _chief_measures(frame: Frame) -> list[Fact]:
    tally, facts = frame.tally, []
    if tally.confusion and tally.count:
        facts.append((tr("Correct"), fraction(tally.confusion.accuracy)))
    if tally.loss is not None and not frame.problem.loss.mistake_driven:
        facts.append((tr("Loss"), number(tally.loss)))
    if tally.r2 is not None:
        facts.append(("R²", number(tally.r2)))
    return facts


def _other_measures(frame: Frame, all_of_them: bool) -> list[Fact]:
    shares = measures(frame.tally) if all_of_them and frame.tally.confusion else {}
    facts = [(MEASURES[key](), percent(share)) for key, share in shares.items() if share.whole]
    if frame.test and frame.test.confusion:
        facts.append((tr("Held-back accuracy"), percent(frame.test.confusion.accuracy)))
    elif frame.test and frame.test.loss is not None:
        facts.append((tr("Held-back mean"), number(frame.test.loss)))
    return facts


class Summary(Card):
    def __init__(self, session: Session, unfold: Callable[[], object]) -> None:
        self._session = session
        self.parts: Collection[str] = PANEL_PARTS
        # A lesson may speak of any measure.
        self.lists_every_measure = False
        self._made_for: object = None
        self.equation = Text(bold=True, grows=True)
        self.crossings = Text(grows=True)
        self.measures = [Text(hug=True), Text(hug=True)]
        self.others = Text(grows=True)
        self._measures = Box(*self.measures, spacing=0.5)
        self._counts = QWidget()
        grid = QGridLayout(self._counts)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        places = (1, 1), (1, 0), (0, 1), (0, 0)
        self.cells = {place: SmallCell(session, place) for place in places}
        for (actual, predicted), cell in self.cells.items():
            grid.addWidget(cell, 1 - actual, 1 - predicted)
        self.unfold = Button.bare("caret-left", tr("Unfold the panel"), unfold)
        line = Box(self.equation, self.crossings, spacing=0.5)
        top = row((line, 1), self._measures, self._counts, self.unfold, spacing=2)
        super().__init__(top, self.others, spacing=0.25, margins=(1.75, 0.9))
        covered = {
            "weights": self.equation,
            "crossings": self.crossings,
            "counts": self._counts,
            "measures": self._measures,
        }
        self._curtains = {
            name: Curtain(part, COVERED[name](), partial(self._reveal, name))
            for name, part in covered.items()
        }
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def _reveal(self, name: str) -> None:
        self._session.cover(self._session.covered - {name})

    def refresh(self) -> None:
        session, look = self._session, theme()
        frame, document = session.frame, session.frame.document
        if self._made_for != (made_for := (look, document.model, document.points.feature_names)):
            self._made_for = made_for
            self._measures.setMinimumWidth(round(look.sizes.text * 9))
            for text in (self.equation, self.crossings, self.others):
                text.shrink_back()
        lines = _equations(frame, session.document.viewport.equation)
        self.equation.set("\n".join(map(listing.broken_at_signs, lines)))
        self.equation.set_lines(len(lines))
        self.equation.setVisible("weights" in self.parts)
        _show(self.crossings, _runs(_crossings(document)), "crossings" in self.parts)
        self._show_measures(frame)
        self._show_counts(frame)
        self.unfold.setVisible(not look.presenting)
        parts = self.equation, self.crossings, self._measures, self._counts, self.others
        self.setVisible(any(part.isVisibleTo(self) for part in parts))
        for name, curtain in self._curtains.items():
            curtain.draw_across(name in session.covered)

    def _show_measures(self, frame: Frame) -> None:
        chief = _chief_measures(frame) if "measures" in self.parts else []
        self._measures.setVisible(bool(chief))
        for index, text in enumerate(self.measures):
            _show(text, _runs(chief[index : index + 1]), True)
        # It only ever widens, so that the equation keeps still as the numbers change.
        widest = max(text.sizeHint().width() for text in self.measures)
        self._measures.setMinimumWidth(max(widest, self._measures.minimumWidth()))
        are_known = chief and "measures" not in self._session.covered
        runs = _runs(_other_measures(frame, self.lists_every_measure)) if are_known else []
        if "learner" in self.parts and (settings := batch_and_penalty_words(frame.problem)):
            runs = [TextRun(" · ".join(settings), "muted"), TextRun("    "), *runs]
        _show(self.others, runs, True)

    def _show_counts(self, frame: Frame) -> None:
        confusion, names = frame.tally.confusion, frame.document.class_names
        has_room = self.width() >= _WIDTH_FOR_COUNTS * theme().sizes.text
        self._counts.setVisible("counts" in self.parts and len(names) == 2 and has_room)
        if confusion and len(names) == 2:
            for cell in self.cells.values():
                cell.show_count(confusion, names)


def _show(text: Text, runs: list[TextRun], wanted: bool) -> None:
    text.set(*runs)
    text.setVisible(wanted and bool(runs))
