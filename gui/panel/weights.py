"""The equation, and each weight to read, slide or type."""

import math

from engine.document import Document
from engine.explain.equations import equation, input_names, score_lines, weight_names
from engine.explain.numbers import parse_number, weight
from engine.maths.geometry import round_step, round_to
from engine.points import PLAIN_FEATURES
from engine.session import Session
from gui.actions import Actions
from gui.theme import theme
from gui.widgets.button import Button
from gui.widgets.field import Field
from gui.widgets.layout import Box, row
from gui.widgets.slider import Slider
from gui.widgets.text import Run, Text, unbroken

MOST_ROWS = 4


def _reach(document: Document, index: int) -> float:
    """How far a slider goes each way: enough to turn the line about, and to hold its weight."""
    view, value = document.view, abs(float(document.now.weights[index]))
    spans = [high - low for low, high in (view.x_range, view.y_range)]
    unit = 10.0 if document.has_classes or document.features > 1 else spans[1]
    is_bias = index == document.model.size - 1
    usual = unit if is_bias else 5 * unit / spans[min(index, document.features - 1, 1)]
    reach = round_step(usual * 1.5)
    return reach if value <= reach else round_step(value * 2.5)


class WeightRow(Box):
    def __init__(self, session: Session, index: int) -> None:
        self._session, self._index, self._reach = session, index, 1.0
        self.name = Text()
        self.slider = Slider("", self._slid, fill_from=0.5)
        self.field = Field("", lambda text: self._set(parse_number(text)), session.refuse, 7.2)
        self.value = Text(role="number", bold=True, anchor=1)
        super().__init__((self.name, 4), (self.slider, 5), self.field, (self.value, 4), across=True)

    def _set(self, value: float, gesture: object = None) -> None:
        weights = self._session.document.now.weights.copy()
        if self._index < len(weights):
            weights[self._index] = value
            self._session.set_weights("Set a weight", weights, gesture)

    def _slid(self, share: float, gesture: object) -> None:
        self._set(round_to((2 * share - 1) * self._reach, round_step(self._reach / 50)), gesture)

    def show_weight(self, document: Document, name: str) -> None:
        value, presenting = float(document.now.weights[self._index]), theme().presenting
        self.name.set(name)
        for control in (self.slider, self.field):
            control.setVisible(not presenting)
            control.setAccessibleName(name)
        self.value.setVisible(presenting)
        self.value.set(text := weight(value))
        self.field.show_value(text)
        if not self.slider.gesture:
            self._reach = _reach(document, self._index)
        self.slider.show_share(0.5 + value / self._reach / 2)


class Weights(Box):
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self.equation = Text(role="title", bold=True)
        self.options = Button.bare("dots-three", "Line options").opens(actions.menu("Line"))
        self.rows = [WeightRow(session, index) for index in range(MOST_ROWS)]
        super().__init__(row((self.equation, 1), self.options, spacing=0), *self.rows, spacing=0.35)

    def refresh(self) -> None:
        document = self._session.frame.document
        size, has_rows = document.model.size, document.has_one_score
        has_rows &= size <= MOST_ROWS
        self.options.setVisible(not theme().presenting)
        self._show_equations(document, has_rows)
        names = _row_names(document) if has_rows else []
        for index, weight_row in enumerate(self.rows):
            weight_row.setVisible(index < len(names))
            if index < len(names):
                weight_row.show_weight(document, names[index])

    def _show_equations(self, document: Document, has_rows: bool) -> None:
        """The height depends on the model alone, so that nothing jumps as the numbers change."""
        form = self._session.document.view.equation
        lines = [equation(document, form)] if document.has_one_score else score_lines(document)
        letters = sum(len(name) + 8 for name in input_names(document)) + 8
        if document.settings.hidden:
            letters = 10 * document.settings.hidden[-1] + 8
        if has_rows:
            self.equation.role, count = "title", 1 + (letters > 32)
        else:
            self.equation.role, count = "text", len(lines) * math.ceil((letters + 4) / 38)
        self.equation.set_lines(min(count, 5 if theme().presenting else 8))
        colours = theme().colours.classes if len(lines) > 1 else ["ink"]
        # Lines break only before a sign, so that each weight stays beside its term.
        texts = (
            unbroken(line).replace("\xa0+\xa0", " +\xa0").replace("\xa0−\xa0", " −\xa0")
            for line in lines
        )
        self.equation.set(
            *(Run("\n" * bool(i) + text, colours[i], True) for i, text in enumerate(texts))
        )


def _row_names(document: Document) -> list[str]:
    *symbols, _ = weight_names(document)
    return [
        *(
            f"Weight {symbol}" if name in PLAIN_FEATURES else f"{symbol} {name}"
            for symbol, name in zip(symbols, input_names(document), strict=True)
        ),
        "Bias b",
    ]
