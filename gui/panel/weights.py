"""The equation, and each weight to read, slide or type."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from engine.document.document import Document
from engine.document.points import PLAIN_FEATURES
from engine.language import tr, trn
from engine.maths.geometry import round_step, round_to
from engine.plots.weight_bars import has_bars
from engine.session.session import Session
from engine.training.shown import MOST_IN_ONE_LINE, Shown
from engine.words import listing
from engine.words.equations import equation, input_names, weight_names
from engine.words.numbers import parse_number, written
from gui.panel.largest_weights import LargestWeights
from gui.plotting import ink
from gui.theme.theme import theme
from gui.widgets.accessible import Painted
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.choices import Choice
from gui.widgets.field import Field
from gui.widgets.layout import Box, row
from gui.widgets.slider import Slider
from gui.widgets.text import Text
from gui.widgets.typesetting import SMALLEST, TextRun, draw_runs

MOST_ROWS = MOST_IN_ONE_LINE
_MOST_IN_A_LINE = 4
_USUAL_COLUMNS = 3
_MOST_LARGE_LINES = 4
# Any more lines of terms would push the measures off a projector.
_MOST_PROJECTED = 6
# A longer number takes the slider's room.
_MOST_BY_A_SLIDER = 15


def _reach(document: Document, index: int) -> float:
    """How far a slider goes each way: enough to turn the line about, and to hold its weight."""
    view, value = document.viewport, abs(float(document.now.weights[index]))
    spans = [high - low for low, high in (view.x_range, view.y_range)]
    unit = 10.0 if document.has_classes or document.features > 1 else spans[1]
    is_bias = index == document.model.size - 1
    usual = unit if is_bias else 5 * unit / spans[min(index, document.features - 1, 1)]
    reach = round_step(usual * 1.5)
    return reach if value <= reach else round_step(value * 2.5)


@dataclass
class Room:
    """What long numbers have needed so far. It is kept, so that nothing jumps as they change."""

    lines: int = 1
    longest: int = 1
    across: int = _MOST_IN_A_LINE + 1


class WeightRow(Box):
    def __init__(self, session: Session) -> None:
        self._session, self._reach = session, 1.0
        # Its weight's place in the flat vector.
        self.index = 0
        self.name = Text(grows=True)
        self.slider = Slider("", self._slid, fill_from=0.5, set_exactly=self._set)
        self.field = Field("", lambda text: self._set(parse_number(text)), session.attempt, 9.5)
        self.field.setObjectName("weight")
        super().__init__((self.name, 4), (self.slider, 5), self.field, across=True)

    def _set(self, value: float, gesture: object = None) -> None:
        weights = self._session.document.now.weights.copy()
        if self.index < len(weights):
            weights[self.index] = value
            self._session.set_weights(tr("Set a weight"), weights, gesture)

    def _slid(self, share: float, gesture: object) -> None:
        self._set(round_to((2 * share - 1) * self._reach, round_step(self._reach / 50)), gesture)

    def show_weight(self, document: Document, name: str, text: str, longest: int) -> None:
        value, presenting = float(document.now.weights[self.index]), theme().presenting
        dragged = bool(self.slider.gesture)
        self.name.set(name)
        self.slider.setVisible(not presenting and (longest <= _MOST_BY_A_SLIDER or dragged))
        for control in (self.slider, self.field):
            control.setAccessibleName(name)
        self.field.make_room(longest - 0.5)
        self.field.show_value(text)
        if not dragged:
            self._reach = _reach(document, self.index)
        self.slider.show_value(value, -self._reach, self._reach)


class TermGrid(Painted):
    """Long equations, with a place for each term, so that nothing moves as the numbers change."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[list[TextRun]] = []
        # Whether each line starts with the name of a class.
        self.is_named = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_cells(self, cells: list[list[TextRun]]) -> None:
        if cells != self.cells:
            resized, self.cells = len(cells) != len(self.cells), cells
            self.setAccessibleName(" ".join(run.text for line in cells for run in line))
            self.update()
            if resized:
                self.updateGeometry()

    @property
    def _role(self) -> str:
        return "text" if len(self.cells) <= _MOST_LARGE_LINES else "small"

    def sizeHint(self) -> QSize:
        leading = 1.15 if theme().presenting else 1.45
        return QSize(0, round(len(self.cells) * getattr(theme().sizes, self._role) * leading))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, columns = theme(), max(map(len, self.cells), default=1)
        height, font = self.height() / max(1, len(self.cells)), look.font(self._role, bold=True)
        # A column of short names, such as "A =", leaves more room for the terms.
        first = self.width() / columns
        if self.is_named:
            first = min(first, max(ink.width_of(line[0].text + "  ", font) for line in self.cells))
        edges = [0.0, *np.linspace(first, self.width(), columns).tolist()]
        self.all_shown = True
        with QPainter(self) as painter:
            for down, line in enumerate(self.cells):
                for run, (left, right) in zip(line, pairwise(edges), strict=False):
                    box = QRectF(left, (down + 0.5) * height - 1, right - left - look.gaps(0.5), 2)
                    self.all_shown &= draw_runs(painter, box, [run], look, self._role)


class Weights(Box):
    """A few weights get a slider each. More are listed, one class at a time if need be."""

    def __init__(self, session: Session, actions: Actions) -> None:
        self._session, self._owner = session, 0
        self._room, self._made_for = Room(), tuple[object, ...]()
        self.equation = Text(role="title", bold=True)
        self.options = Button.bare("dots-three", tr("Line options")).opens(actions.menu("line"))
        self.owner = Choice(tr("Class"), self._choose_owner)
        self.rows = [WeightRow(session) for _ in range(MOST_ROWS)]
        self.grid = TermGrid()
        self.legend = Text(role="small", colour="muted", grows=True)
        heading = row((self.equation, 1), self.owner, self.options, spacing=0)
        self._written = Box(heading, *self.rows, self.grid, self.legend, spacing=0.35)
        self._actions = actions
        # Made when first wanted.
        self.largest: LargestWeights | None = None
        super().__init__(self._written)

    def _choose_owner(self, key: str) -> None:
        self._owner = int(key)
        self.refresh()

    def refresh(self) -> None:
        document, shown = self._session.frame.document, self._session.frame.shown
        self._written.setVisible(not has_bars(document))
        if self.largest:
            self.largest.setVisible(has_bars(document))
        if has_bars(document):
            self._show_bars()
            return
        made_for = document.model, document.points.feature_names, theme().sizes, self.width()
        if made_for != self._made_for or not document.now.weights.any():
            self._room, self._made_for = Room(), made_for
        has_rows = document.has_one_score and document.model.size <= MOST_ROWS
        self.options.setVisible(not theme().presenting)
        self.grid.setVisible(not has_rows)
        (self._show_equation if has_rows else self._show_terms)(document, shown)
        self.equation.setVisible(bool(self.equation.text))
        names = _row_names(document) if has_rows else []
        texts = [written(value) for value in shown.weights[: len(names)]]
        self._room.longest = max([self._room.longest, *map(len, texts)])
        for index, weight_row in enumerate(self.rows):
            weight_row.setVisible(index < len(names))
        for index, weight_row in zip(
            document.notation.ordered(range(len(names))), self.rows, strict=False
        ):
            weight_row.index = index
            weight_row.show_weight(document, names[index], texts[index], self._room.longest)

    def _show_bars(self) -> None:
        if not self.largest:
            self.largest = LargestWeights(self._session, self._actions)
            self.add(self.largest)
        self.largest.refresh()

    def _show_equation(self, document: Document, shown: Shown) -> None:
        letters = sum(len(name) + 8 for name in input_names(document)) + 8
        text = equation(document, self._session.document.viewport.equation, shown)
        self.owner.hide()
        self.legend.hide()
        self.equation.role = "title"
        self.equation.set(listing.broken_at_signs(text))
        if self.equation.isVisible():
            self._room.lines = max(self._room.lines, self.equation.lines_needed())
        self.equation.set_lines(max(2 if letters > 32 else 1, self._room.lines))

    def _show_terms(self, document: Document, shown: Shown) -> None:
        names, colours = document.class_names, theme().colours.classes
        sums = listing.terms_of_scores(document, shown.brief)
        across = self._terms_across(sums)
        heading = listing.heading(document)
        # With a line for each class, its name takes a place too.
        too_long = len(sums) > 1 and len(sums[0]) >= across
        across = min(across, _USUAL_COLUMNS)
        self.owner.setVisible(too_long)
        self.grid.is_named = len(sums) > 1 and not too_long
        if too_long:
            owner = min(self._owner, len(sums) - 1)
            self.owner.show_choice({str(i): name for i, name in enumerate(names)}, str(owner))
            heading, cells = tr("The score of"), _block(sums[owner], colours[owner], across)
        elif len(sums) > 1:
            cells = [
                [TextRun(text, colour, True) for text in (f"{name} =", *terms)]
                for name, terms, colour in zip(names, sums, colours, strict=False)
            ]
        elif theme().presenting and len(sums[0]) > 3 * _MOST_LARGE_LINES:
            # On a projector the heading joins the terms, to leave room for the measures.
            heading, cells = "", _block([heading, *sums[0]], "ink", across)
        else:
            cells = _block(sums[0], "ink", across)
        self.equation.role = "text"
        self.equation.set_lines(1)
        self.equation.set(heading)
        legend = listing.legend(document)
        if theme().presenting and len(cells) > _MOST_PROJECTED:
            kept = _MOST_PROJECTED - 2
            cells, more = cells[:kept], sum(map(len, cells[kept:]))
            legend = trn("and {count} more term", "and {count} more terms", more)
        self.grid.show_cells(cells)
        self.legend.set(legend)
        self.legend.setVisible(bool(legend))

    def _terms_across(self, sums: list[list[str]]) -> int:
        """How many of the widest term fit on a line, at their smallest."""
        look, room = theme(), self._room
        font = look.font("text" if len(sums[0]) <= 12 else "small", True, SMALLEST)
        widest = max(ink.width_of(term, font) for terms in sums for term in terms)
        if self.isVisible():
            fitting = int(self.width() / (widest + look.gaps(0.5)))
            room.across = min(room.across, max(1, fitting))
        return room.across


def _block(terms: list[str], colour: str, across: int) -> list[list[TextRun]]:
    runs = [TextRun(term, colour, len(terms) <= 3 * _MOST_LARGE_LINES) for term in terms]
    return [runs[first : first + across] for first in range(0, len(runs), across)]


def _row_names(document: Document) -> list[str]:
    *symbols, _ = weight_names(document)
    return [
        *(
            tr("Weight {symbol}", symbol=symbol) if name in PLAIN_FEATURES else f"{symbol} {name}"
            for symbol, name in zip(symbols, input_names(document), strict=True)
        ),
        tr("Bias {b}", **document.symbols),
    ]
