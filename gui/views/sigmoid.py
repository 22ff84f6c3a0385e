"""From score to probability to decision, and how hard a point pulls on the way."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.language import Phrase, tr
from engine.maths.arrays import Floats
from engine.maths.geometry import Point
from engine.maths.losses import sigmoid
from engine.plots.margins import pulls_at
from engine.plots.samples import Dots
from engine.session.session import Session
from engine.words.numbers import exact, number, probability
from gui.plotting import ink, markers
from gui.plotting.axes import Axis
from gui.plotting.axes_chart import ChartScene
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme
from gui.views.parts.controls import Threshold
from gui.views.parts.dotted import DottedPlot
from gui.views.parts.legends import (
    draw_readings,
    split_for_readings,
)
from gui.views.parts.plot import clipped


def _small(value: float) -> str:
    """The sigmoid's slope and the pulls only ever approach 0."""
    return tr("almost 0") if abs(value) < 1e-99 else number(value)


class SigmoidView(DottedPlot):
    key = "sigmoid"
    quantity, reaches = Phrase("Score"), (6, 15, 40)
    too_far = Phrase("The score must lie within ±{limit}.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.threshold = Threshold(session)
        self.add(self.threshold, (self.chart, 1))
        self._moves_threshold = False

    def along(self, dots: Dots) -> Floats:
        return dots.scores

    def height_at(self, values: Floats) -> Floats:
        return sigmoid(values)

    def prepare(self) -> None:
        super().prepare()
        self.threshold.refresh()
        names = self.frame.document.class_names
        pulls, name = pulls_at(self.reading, self.target), names[self.target]
        self.readings = {
            tr("Probability p of {label}", label=names[1]): probability(pulls.probability),
            tr("Slope p × (1 − p)"): _small(pulls.slope),
        }
        if "pulls" in self.unmarked:
            return
        self.readings |= {
            tr("{label} pulls: log loss", label=name): _small(pulls.log_loss),
            tr("{label} pulls: ½ squared error", label=name): _small(pulls.squared),
        }
        if not self.note:
            self.say(tr("Only squared error is scaled by the slope."))

    def reading_of(self, fact: str, arguments: tuple[float, ...]) -> int | None:
        facts = "sigmoid", "sigmoid-slope", "logistic-error", "sigmoid-squared-error"
        is_shown = fact in facts[: len(self.readings)]
        return facts.index(fact) if is_shown and not arguments and self.target else None

    def axes(self) -> tuple[Axis, Axis]:
        title = tr("Score, cut at {cut}", cut=number(self.frame.document.cut))
        return Axis((-self.reach, self.reach), title), Axis((-0.05, 1.05), tr("Probability"))

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF, QRectF]:
        return split_for_readings(box, look, len(self.readings))

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        pulls = pulls_at(self.reading, self.target)
        bars = () if "pulls" in self.unmarked else (abs(pulls.log_loss), abs(pulls.squared))
        draw_readings(painter, scene.beside, scene.look, self.readings, bars)

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        self._draw_threshold(painter, mapping, look)
        scores = self.spread_over(mapping, np.linspace(-6, 6, 49))
        pen = ink.pen(look.colour("ink"), look.sizes.line * 0.8)
        ink.stroke(painter, mapping.pixels(scores, sigmoid(scores)), pen)

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        super().draw_marks(painter, mapping, look)
        pulls = pulls_at(self.reading, self.target)
        at = mapping.pixel((self.reading, pulls.probability))
        if not mapping.shows(np.array(at), 1):
            return
        ends = (self.reading + np.array([-2.2, 2.2])).clip(*mapping.x_range)
        tangent = mapping.pixels(ends, pulls.probability + pulls.slope * (ends - self.reading))
        with clipped(painter, mapping):
            ink.stroke(painter, tangent, ink.pen(look.colour("visit"), look.sizes.line * 0.6))
        ring = ink.pen(look.colour("visit"), look.sizes.line * 0.7)
        ink.ring(painter, at, look.sizes.marker * 0.6, ring)

    def _draw_threshold(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        document, inside = self.frame.document, mapping.box
        cut, level = mapping.pixel((document.cut, document.threshold))
        x, y = mapping.clamp((cut, level))
        for colour, (left, right) in zip(
            look.colours.classes, ((inside.left(), x), (x, inside.right())), strict=False
        ):
            side = QRectF(left, inside.top(), right - left, inside.height())
            painter.fillRect(side, look.colour(colour, look.colours.tint * 0.7))
        pen = ink.pen(look.colour("ink"), look.sizes.hairline * 1.4, ink.DASHED)
        if x == cut:
            ink.stroke(painter, [(x, y), (x, inside.bottom())], pen)
        if y != level:
            return
        ink.stroke(painter, [(inside.left(), y), (inside.right(), y)], pen)
        # The handle and its label keep to the end that the curve leaves empty.
        high, size = document.threshold >= 0.5, look.sizes.marker
        end = inside.left() + size if high else inside.right() - size
        markers.stamp(painter, markers.dot("ink", look, "square", True), np.array([[end, y]]))
        font, words = look.font("small", bold=True), exact(document.threshold)
        at = end + size * (-0.5 if high else 0.5), y + size * (1.1 if high else -1.1)
        ink.write(painter, at, words, font, look.colour("ink"), 0 if high else 1)

    def gap_to_handle(self, mapping: Mapping, pixel: Point) -> float:
        off_line = abs(pixel[1] - mapping.py(self.session.document.threshold))
        return min(off_line, super().gap_to_handle(mapping, pixel))

    def press(self, mapping: Mapping, pixel: Point) -> None:
        super().press(mapping, pixel)
        off_line = abs(pixel[1] - mapping.py(self.session.document.threshold))
        ring = mapping.pixel((self.reading, pulls_at(self.reading, self.target).probability))
        is_on_a_mark = self.is_on_a_dot or math.dist(pixel, ring) <= self.handle_reach
        self._moves_threshold = not is_on_a_mark and off_line <= self.handle_reach

    def drag(self, mapping: Mapping, pixel: Point, gesture: object) -> None:
        if self._moves_threshold:
            self.threshold.slide(mapping.y_at(pixel[1]), gesture)
        else:
            super().drag(mapping, pixel, gesture)
