"""The loss over two weights, as a map, with the path that training took across it."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from engine.document.document import Document
from engine.language import Phrase, tr
from engine.maths.arrays import Floats
from engine.maths.geometry import Point
from engine.plots.loss_surface import Effort, LossSurface, Relief, height_of, relief
from engine.plots.weight_paths import path_of
from engine.training.frame import Standing
from engine.words.numbers import number
from engine.words.pictures import sample_words
from gui.plotting import ink, markers
from gui.plotting.axes import Axis
from gui.plotting.axes_chart import ChartScene
from gui.plotting.curves import simplified
from gui.plotting.labels import Labels
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme, mix
from gui.views.parts.legends import (
    split,
)
from gui.views.parts.loss_surface import LossSurfacePlot
from gui.views.parts.plot import draw_now
from gui.views.view import on_screen

_MOST_STEPS_DOTTED = 40
# Past this length, in pixels, a path is drawn with Qt's quick, thin pen.
_LONGEST_THICK = 2000


@lru_cache(maxsize=4)
def _palette(look: Theme) -> list[int]:
    """Low ground is the colour of the card, so that the path shows best where it ends."""
    low, high = look.colour("card"), look.colour(look.colours.series[0])
    return [mix(low, high, 0.62 * shade / 255).rgb() for shade in range(256)]


def _image(shades: Floats, look: Theme) -> QImage:
    colours = np.array(_palette(look), dtype=np.uint32)[(255 * shades[::-1]).astype(np.intp)]
    rows, columns = colours.shape
    return QImage(colours.tobytes(), columns, rows, QImage.Format.Format_RGB32).copy()


class LandscapeView(LossSurfacePlot[Relief]):
    key = "landscape"
    axis_names = Phrase("Across"), Phrase("Up")

    def first_indices(self, document: Document) -> tuple[int, ...]:
        return 0, 1

    def picture_job(self, surface: LossSurface, effort: Effort) -> Callable[[], Relief]:
        return partial(relief, surface, self.indices, (self.spans[0], self.spans[1]), effort)

    def question(self, surface: LossSurface) -> object:
        return np.delete(surface.weights, self.indices).tobytes()

    def prepare(self) -> None:
        super().prepare()
        if self.excuse or self.picture is None:
            return
        frame = self.frame
        others = [index for index in range(len(self.names)) if index not in self.indices]
        if len(others) == 1:
            name, value = self.names[others[0]], number(frame.trained[others[0]])
            self.say(tr("{weight} is held at {value}.", weight=name, value=value))
        elif others:
            self.say(tr("The other weights are held as they are now."))
        if not all(map(self._is_on_the_map, frame.rivals)):
            self.say(tr("A rival with other weights or units is not drawn."))
        sample = sample_words(self.picture.points, frame.tally.count)
        no_best = self.survey.why_no_best if self.survey else ""
        self.say(sample or no_best or on_screen(tr("Click to start there.")))

    def axes(self) -> tuple[Axis, Axis]:
        return Axis(self.spans[0], self.axis_title(0)), Axis(self.spans[1], self.axis_title(1))

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF, QRectF]:
        return split(box, look.sizes.small * 1.4, look.gaps(0.5))

    def _standings(self, look: Theme) -> list[tuple[Standing, str]]:
        """Each learner and its colour, with the main one last."""
        rivals = zip(self.frame.rivals, look.colours.series, strict=False)
        return [*(pair for pair in rivals if self._is_on_the_map(pair[0])), (self.frame, "visit")]

    def _is_on_the_map(self, rival: Standing) -> bool:
        ours, theirs = self.frame.problem, rival.problem
        units = (ours.model, ours.settings.terms, ours.settings.standardise)
        return units == (theirs.model, theirs.settings.terms, theirs.settings.standardise)

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        if self.picture:
            self._draw_ground(painter, mapping, look, self.picture)
        for standing, colour in self._standings(look):
            _draw_path(painter, look, mapping.pixels(*path_of(standing)[:, self.indices].T), colour)

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        labels = Labels(mapping.box, look)
        if self.survey and self.survey.best is not None:
            best = mapping.pixels(*self.survey.best[None, self.indices].T)
            if mapping.shows(best).all():
                markers.stamp(painter, markers.dot("ink", look, "star", scale=1.15), best)
                labels.tag(painter, tuple(best[0]), tr("best fit"))
        for standing, colour in self._standings(look):
            across, up = standing.problem.trained(standing.now)[list(self.indices)].tolist()
            now = mapping.pixel((across, up))
            if standing is self.frame and not mapping.shows(np.array(now)):
                labels.tag(painter, mapping.clamp(now), tr("out of view"), "visit")
            draw_now(painter, mapping, look, mapping.clamp(now), colour)

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        box, look = scene.box, scene.look
        if self.picture:
            self._draw_scale(painter, scene.beside, look, self.picture)
        value = number(height_of(self.frame, self.zero_one))
        height = f"{self.height_name} {value}"
        at = box.right(), box.top() + look.sizes.small * 0.7
        font = look.font("small", bold=True)
        if ink.width_of(f"{self.axis_title(1)}  {height}", font) < box.width():
            ink.write(painter, at, height, font, look.colour("visit"), 1)

    def _draw_ground(self, painter: QPainter, mapping: Mapping, look: Theme, map_: Relief) -> None:
        (left, right), (bottom, top) = map_.spans
        area = QRectF(
            QPointF(*mapping.pixel((left, top))), QPointF(*mapping.pixel((right, bottom)))
        )
        side = len(map_.shades)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        # Each height belongs to the middle of its cell.
        cells = QRectF(0.5, 0.5, side - 1, side - 1)
        if max(area.width(), area.height()) < 20 * mapping.width:
            painter.drawImage(area, _image(map_.shades, look), cells)
        pen = ink.pen(look.colour("ink", 0.2), 1)
        for contour in map_.contours:
            ink.stroke(painter, simplified(mapping.pixels(*contour.T)), pen)

    def _draw_scale(self, painter: QPainter, box: QRectF, look: Theme, map_: Relief) -> None:
        font, colour, y = look.font("small"), look.colour("muted"), box.center().y()
        bar = box.adjusted(box.width() * 0.35, box.height() / 4, 0, -box.height() / 4)
        bar.setWidth(box.width() * 0.3)
        painter.drawImage(bar, _image(np.linspace(0, 1, 64)[None], look))
        painter.setPen(ink.pen(look.colour("border")))
        painter.setBrush(ink.NO_BRUSH)
        painter.drawRect(bar)
        low, high = (number(float(f"{h:.3g}")) for h in (map_.heights.min(), map_.heights.max()))
        ink.write(painter, (bar.left() - look.gaps(), y), low, font, colour, 1)
        ink.write(painter, (bar.right() + look.gaps(), y), high, font, colour)

    def gap_to_handle(self, mapping: Mapping, pixel: Point) -> float:
        if len(self.indices) < 2:
            return math.inf
        across, up = self.frame.trained[list(self.indices)].tolist()
        return math.dist(pixel, mapping.clamp(mapping.pixel((across, up))))

    def drag(self, mapping: Mapping, pixel: Point, gesture: object) -> None:
        self.start_at(mapping.value(pixel), gesture)


def _draw_path(painter: QPainter, look: Theme, pixels: Floats, colour: str) -> None:
    strides = np.abs(np.diff(pixels, axis=0)).sum(axis=1)
    width = 1 if strides.sum() > _LONGEST_THICK else look.sizes.line * 0.7
    ink.stroke(painter, simplified(pixels), ink.pen(look.colour(colour), width))
    near = pixels.clip(-1e4, 1e4)
    apart = near[1:][strides > look.sizes.marker * 0.8][:_MOST_STEPS_DOTTED]
    markers.stamp(painter, markers.dot(colour, look, scale=0.45), apart)
    markers.stamp(painter, markers.dot(colour, look, hollow=True, scale=0.8), near[:1])
