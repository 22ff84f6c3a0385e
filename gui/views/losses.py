"""Each loss against the margin, with the points as dots."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.language import Phrase, tr, trc
from engine.maths.arrays import Floats
from engine.maths.losses import SIGMOID_SQUARED
from engine.plots.margins import MARGIN_LOSSES, ZERO_ONE
from engine.plots.samples import Dots
from engine.session.layout import ViewState
from engine.session.session import Session
from engine.words.numbers import weight
from gui.plotting import ink, markers
from gui.plotting.axes import Axis, origin_of
from gui.plotting.axes_chart import ChartScene
from gui.plotting.labels import Labels
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme, theme
from gui.views.parts.dotted import DottedPlot
from gui.views.parts.legends import (
    Stroke,
    draw_legend,
    split_for_legend,
)
from gui.widgets.choices import Tick
from gui.widgets.layout import STRETCH, Box, row
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, unbroken

# Shares of the axis's reach: dense near 0, where the curves bend, and on both sides of the jump.
_SHARES = np.sort([*np.linspace(-1, 1, 61) * np.abs(np.linspace(-1, 1, 61)), 1e-9])


class _CurveTick(Tick):
    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), round(theme().sizes.text * 1.5))


def _name_curves(
    painter: QPainter, mapping: Mapping, look: Theme, curves: dict[Stroke, Floats]
) -> None:
    """Names go where the curves are furthest apart: to the left, or up the parabola's far side."""
    labels, font = Labels(mapping.box, look), look.font("small", bold=True)
    for stroke, pixels in curves.items():
        labels.add_lines(stroke.name, [pixels])
    for stroke in curves:
        if spots := labels.spots_on(stroke.name, (0.04, 0.96, 0.15, 0.85, 0.3)):
            spots.sort(key=lambda spot: round(spot[1], -2))
            size = ink.width_of(stroke.name, font), font.pixelSize()
            box = labels.beside(painter, spots, size, stroke.colour(look), owner=stroke.name)
            at = box.left(), box.center().y()
            ink.write(painter, at, stroke.name, font, look.colour(stroke.colour(look)))


class LossesView(DottedPlot):
    key = "losses"
    quantity, reaches = Phrase("Margin"), (4, 10, 40, 400)
    too_far = Phrase("The margin must lie within ±{limit}.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.shown, self._learner = {ZERO_ONE}, ""
        self.ticks = {
            key: _CurveTick(loss.title(), partial(self._switch, key), loss.formula())
            for key, loss in MARGIN_LOSSES.items()
        }
        self._given_reading: float | None = None
        self.values = {key: Text(hug=True) for key in MARGIN_LOSSES}
        self._cells = {
            k: row(self.ticks[k], self.values[k], STRETCH, spacing=0.5) for k in self.ticks
        }
        cells = list(self._cells.values())
        halves = (Box(*half, STRETCH, spacing=0.25) for half in (cells[:3], cells[3:]))
        self._table = row(*((half, 1) for half in halves))
        self._table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add(self._table, (self.chart, 1))

    def state(self) -> ViewState:
        return replace(super().state(), curves=tuple(sorted(self.shown)))

    def set_state(self, state: ViewState) -> None:
        super().set_state(state)
        if state.curves is not None:
            self.show_curves(state.curves)
        self._given_reading = state.reading

    def show_curves(self, keys: Iterable[str]) -> None:
        self.shown, self._learner = set(keys), self.session.document.settings.learner
        self.session.on_change()

    def place_of(self, fact: str, arguments: tuple[float, ...]) -> QRect:
        places: dict[str, QWidget] = {f"{key}-loss": self.values[key] for key in self._keys}
        place = (places | {"reading": self.field}).get(fact)
        if self.excuse or arguments or place is None:
            return QRect()
        return QRect(place.mapTo(self, QPoint()), place.size())

    def _switch(self, key: str, on: bool) -> None:
        self.show_curves(self.shown | {key} if on else self.shown - {key})

    @property
    def _keys(self) -> list[str]:
        return [key for key in MARGIN_LOSSES if key in self.shown]

    @property
    def _ridden(self) -> str | None:
        """The dots sit on the learner's own curve or, while that is off, on another."""
        return self._learner if self._learner in self.shown else next(reversed(self._keys), None)

    def along(self, dots: Dots) -> Floats:
        return dots.margins

    def height_at(self, values: Floats) -> Floats:
        return MARGIN_LOSSES[self._ridden].at(values) if self._ridden else 0 * values

    def _loss(self, key: str) -> float:
        return float(MARGIN_LOSSES[key].at(np.array([self.reading]))[0])

    def _stroke(self, key: str) -> Stroke:
        turn = list(MARGIN_LOSSES).index(key)
        return Stroke(
            MARGIN_LOSSES[key].title(),
            turn,
            ink.series_dashes(turn),
            weight(self._loss(key)),
        )

    def prepare(self) -> None:
        learner = self.frame.document.settings.learner
        if learner != self._learner:
            self.shown, self._learner = self.shown | {learner}, learner
        super().prepare()
        self.fold(self._table, 2)
        for key, tick in self.ticks.items():
            tick.setChecked(on := key in self.shown)
            self._cells[key].setVisible(on or key != SIGMOID_SQUARED.key or key == learner)
            stroke = self._stroke(key)
            self.values[key].set(
                TextRun(f"= {stroke.value}" if on else "", stroke.colour(theme()), True)
            )
        if not self.note and self._ridden:
            loss = MARGIN_LOSSES[self._ridden]
            halved = self._ridden == learner and self.frame.problem.loss.share != 1
            words = tr(
                "Each dot is a point, on the curve for {loss}: {formula}.",
                loss=loss.title(),
                formula=unbroken(loss.formula()),
            )
            self.say(words, tr("Steps descend half of it.") if halved else "")

    def axes(self) -> tuple[Axis, Axis]:
        top = self.reach * 1.25
        if self._given_reading is not None and abs(self._given_reading) <= self.reach:
            # A scene speaks of the losses at its reading, so the axis makes room for them.
            margin = np.array([self._given_reading])
            top = max([top, *(1.1 * float(MARGIN_LOSSES[key].at(margin)[0]) for key in self._keys)])
        margins = Axis((-self.reach, self.reach), tr("Margin = ±1 × score"))
        return margins, Axis((-top / 30, top * 1.05), tr("Loss"))

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF, QRectF]:
        # On screen the tick boxes are the legend.
        if self.chart.on_screen:
            return box, QRectF()
        return split_for_legend(box, look, len(self._keys))

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        if not self.chart.on_screen:
            draw_legend(
                painter, scene.beside, scene.look, [self._stroke(key) for key in self._keys]
            )

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        wrong, (low, high) = mapping.box, mapping.y_range
        wrong.setRight(origin_of(mapping)[0])
        painter.fillRect(wrong, look.colour("ink", 0.04))
        margins = self.spread_over(mapping, np.append(_SHARES * self.reach, 1))
        curves: dict[Stroke, Floats] = {}
        for key in self._keys:
            stroke, heights = self._stroke(key), MARGIN_LOSSES[key].at(margins)
            curves[stroke] = mapping.pixels(margins, heights.clip(2 * low - high, 2 * high - low))
            ink.stroke(
                painter, curves[stroke], stroke.pen(look, 1 if key == self._ridden else 0.65)
            )
        if self.chart.on_screen:
            _name_curves(painter, mapping, look, curves)

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        box, (zero, floor), font = mapping.box, origin_of(mapping), look.font("small")
        for words, edge in (
            (trc("margin", "wrong"), box.left()),
            (trc("margin", "right"), box.right()),
        ):
            if abs(edge - zero) > ink.width_of(words, font):
                at = zero + 0.45 * (edge - zero), box.top() - look.sizes.small * 0.8
                ink.write(painter, at, words, font, look.colour("muted"), 0.5)
        if mapping.x_range[0] <= self.reading <= mapping.x_range[1]:
            x = mapping.px(self.reading)
            pen = ink.pen(look.colour("visit"), look.sizes.hairline * 1.5, ink.DASHED)
            ink.stroke(painter, [(x, box.top()), (x, floor)], pen)
            for key in self._keys:
                if box.top() <= (y := mapping.py(self._loss(key))) <= box.bottom():
                    mark = markers.dot(self._stroke(key).colour(look), look, "diamond", scale=0.6)
                    markers.stamp(painter, mark, np.array([[x, y]]))
        super().draw_marks(painter, mapping, look)
