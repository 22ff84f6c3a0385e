"""The loss along one weight, with the tangent that gradient descent follows."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.document.document import Document
from engine.language import Phrase, tr
from engine.maths.arrays import Floats
from engine.maths.geometry import Point
from engine.plots.loss_surface import Effort, LossSurface, Section, height_of, section
from engine.plots.ranges import snug_top
from engine.plots.weight_paths import path_of
from engine.session.session import Session
from engine.words.numbers import number, weight
from engine.words.pictures import sample_words
from gui.plotting import ink, markers
from gui.plotting.axes import Axis
from gui.plotting.axes_chart import ChartScene
from gui.plotting.curves import simplified, stairs
from gui.plotting.labels import Labels
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme
from gui.views.parts.legends import (
    draw_readings,
    split_for_readings,
)
from gui.views.parts.loss_surface import LossSurfacePlot
from gui.views.parts.plot import draw_now
from gui.views.view import on_screen

_QUICK_WORK = 1000


def _pixels(mapping: Mapping, values: Floats, heights: Floats) -> Floats:
    """A loss can be beyond any pixel, so it is stopped well above the axes."""
    low, high = mapping.y_range
    return mapping.pixels(values, np.minimum(heights, high + 30 * (high - low)))


class SliceView(LossSurfacePlot[Section]):
    key = "slice"
    axis_names = (Phrase("Weight"),)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        for button in self.measure.buttons:
            button.clicked.connect(self._free_the_height)
        self.top = 1.0
        self._topped: object = None

    def _free_the_height(self) -> None:
        """The other measure has other heights, over the same range of the weight."""
        if self.chart.held:
            self.chart.hold(self.chart.held[:1])

    def first_indices(self, document: Document) -> tuple[int, ...]:
        return (0 if document.has_classes else document.model.size - 1,)

    def picture_job(self, surface: LossSurface, effort: Effort) -> Callable[[], Section]:
        return partial(section, surface, self.indices[0], self.spans[0], effort)

    def question(self, surface: LossSurface) -> object:
        return surface.weights.tobytes()

    def is_quick(self) -> bool:
        problem = self.frame.problem
        return problem.data.count * problem.model.size <= _QUICK_WORK

    def prepare(self) -> None:
        super().prepare()
        if self.excuse or (cut := self.picture) is None:
            return
        frame, name = self.frame, self.names[self.indices[0]]
        highest, subject = float(cut.heights.max()), (cut.values[0], cut.values[-1], self.zero_one)
        ill_fitting = not self.top / 4 < highest <= self.top * 1.5 or cut.height > self.top
        if subject != self._topped or (ill_fitting and not self.is_moving):
            self._topped, self.top = subject, 1 if self.zero_one else snug_top(highest)
        self.readings = {
            self.axis_title(0): weight(frame.trained[self.indices[0]]),
            self.height_name: number(height_of(frame, self.zero_one)),
            tr("Slope"): "?" if self._slope_hidden else number(cut.exact_slope),
        }
        if not frame.document.has_classes:
            total = (frame.tally.loss or 0) * frame.tally.count
            self.readings[tr("Σ(true − predicted)²")] = number(total)
        way = "" if self._slope_hidden else self._way_words(cut.exact_slope, name)
        self.say(
            way,
            sample_words(cut.points, frame.tally.count)
            or on_screen(tr("Drag the dot to move it.")),
        )

    def reading_of(self, fact: str, arguments: tuple[float, ...]) -> int | None:
        index, problem = self.indices[0], self.frame.problem
        is_its_weight = arguments == (index + 1,) or (fact, index + 1) == ("b", problem.model.size)
        if fact in ("w", "b") and is_its_weight and not self.frame.document.settings.standardise:
            return 0
        if fact == "height" and not self.zero_one:
            return 1
        if fact == "gradient" and is_its_weight and not self._slope_hidden:
            return 2
        return 3 if fact == "total-loss" and not self.frame.document.has_classes else None

    @property
    def _slope_hidden(self) -> bool:
        """The slope is the next step's working, so it is covered along with the caption."""
        return self.hides("caption")

    def _way_words(self, slope: float, name: str) -> str:
        problem = self.frame.problem
        if self.zero_one:
            return tr("Each terrace is flat, so it gives no direction.")
        if problem.model.is_bias[self.indices[0]] and not problem.settings.learn_bias:
            return tr("Steps leave {weight} where it is, as Settings asks.", weight=name)
        if problem.steps_per_pass > 1:
            return tr(
                "This is the slope for all the points. A step follows only the ones it visits."
            )
        if not problem.follows_the_slope:
            return tr("A step starts from this slope, and the caption shows what it makes of it.")
        if not slope:
            return tr("It is flat here, so nothing pulls {weight} either way.", weight=name)
        return tr(
            "A step goes downhill, to {weight} − {eta} × slope.",
            weight=name,
            **self.frame.document.symbols,
        )

    def axes(self) -> tuple[Axis, Axis]:
        heights = -self.top / 8, self.top * 1.02
        return Axis(self.spans[0], self.axis_title(0)), Axis(heights, self.height_name)

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF, QRectF]:
        return split_for_readings(box, look, len(self.readings))

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        draw_readings(painter, scene.beside, scene.look, self.readings)

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        if (cut := self.picture) is None:
            return
        self._draw_best(painter, mapping, look)
        pixels = _pixels(mapping, cut.values, cut.heights)
        pen = ink.pen(look.colour("ink"), look.sizes.line * 0.8)
        ink.stroke(painter, simplified(stairs(pixels) if self.zero_one else pixels), pen)
        self._draw_past(painter, mapping, look, cut)
        now = mapping.pixel((cut.value, cut.height))
        if mapping.shows(np.array(now)) and not self._slope_hidden:
            self._draw_tangent(painter, mapping, look, now, cut.slope)

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        if (cut := self.picture) is None:
            return
        now = mapping.pixel((cut.value, cut.height))
        if not mapping.shows(np.array(now)):
            Labels(mapping.box, look).tag(painter, mapping.clamp(now), tr("out of view"), "visit")
        draw_now(painter, mapping, look, mapping.clamp(now))

    def _draw_best(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        if self.survey is None or self.survey.best is None or self._slope_hidden:
            return
        x = mapping.px(float(self.survey.best[self.indices[0]]))
        if mapping.left <= x <= mapping.left + mapping.width:
            pen = ink.pen(look.colour("muted"), 1, ink.DASHED)
            ink.stroke(painter, [(x, mapping.top), mapping.clamp((x, mapping.py(0.0)))], pen)
            words = tr("{weight} in the best fit", weight=self.names[self.indices[0]])
            Labels(mapping.box, look).tag(painter, (x, mapping.top), words, "muted")

    def _draw_past(self, painter: QPainter, mapping: Mapping, look: Theme, cut: Section) -> None:
        """Earlier steps lie on this curve only for as long as the other weights have not moved."""
        path, index = path_of(self.frame), self.indices[0]
        values = path[np.delete(path == path[-1], index, axis=1).all(axis=1), index]
        values = values[(cut.values[0] <= values) & (values <= cut.values[-1])]
        pixels = _pixels(mapping, values, np.interp(values, cut.values, cut.heights))
        ink.stroke(painter, pixels, ink.pen(look.colour("visit", 0.6), 1))
        markers.stamp(painter, markers.dot("visit", look, hollow=True, scale=0.6), pixels)

    def _draw_tangent(
        self, painter: QPainter, mapping: Mapping, look: Theme, at: Point, slope: float
    ) -> None:
        """Its arrow points downhill."""
        angle = math.atan2(-slope * mapping.x_per_pixel, mapping.y_per_pixel)
        way = np.array([math.cos(angle), math.sin(angle)]) * look.sizes.marker * 4.5
        tail, tip = (tuple(at + way * side * (-1 if slope > 0 else 1)) for side in (-1, 1))
        pen = ink.pen(look.colour("visit"), look.sizes.line * 0.65)
        ink.arrow(painter, tail, tip, pen, look.sizes.marker * 0.8 if slope else 0)

    def gap_to_handle(self, mapping: Mapping, pixel: Point) -> float:
        if not (cut := self.picture) or not len(cut.values):
            return math.inf
        height = float(np.interp(mapping.x_at(pixel[0]), cut.values, cut.heights))
        dot = mapping.clamp(mapping.pixel((cut.value, cut.height)))
        return min(math.dist(pixel, dot), abs(pixel[1] - mapping.py(height)))

    def drag(self, mapping: Mapping, pixel: Point, gesture: object) -> None:
        self.start_at((mapping.x_at(pixel[0]),), gesture)
