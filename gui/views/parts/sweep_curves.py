"""The sweep's two pictures: errors, and the path of each weight."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.document.document import Document
from engine.language import tr
from engine.maths.arrays import Floats
from engine.plots.ranges import snug_top
from engine.plots.sweep import LOSS, MISTAKES, Sweep
from engine.words.equations import input_names, weight_names
from engine.words.sweep import error_words, folds_words, share_words, zeros_words
from gui.plotting import ink, markers
from gui.plotting.axes import Axis
from gui.plotting.labels import Labels
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme
from gui.views.parts.legends import draw_readings, training_and_held_back
from gui.widgets.legend import LegendEntry, draw_across
from gui.widgets.typesetting import TextRun

# The axis stops at this many times a usual value, so that a few huge ones cannot flatten the rest.
_HIGHEST = 4
_MOST_NAMED = 3
_MOST_PATHS = 60


def _pixels(mapping: Mapping, places: Floats, heights: Floats) -> Floats:
    """What is beyond any pixel is stopped well outside the axes."""
    pixels = mapping.pixels(places, heights)[~np.isnan(heights)]
    return np.clip(pixels, -30 * mapping.height, 30 * mapping.height)


def _dot(painter: QPainter, mapping: Mapping, dot: markers.Marker, pixels: Floats) -> None:
    markers.stamp(painter, dot, pixels[mapping.shows(pixels, 1)])


class Errors:
    """`here` is a sweep of the present value alone, or holds it at `index`."""

    def __init__(
        self, sweep: Sweep, measure: int, here: Sweep | None, index: int, *, marks_lowest: bool
    ) -> None:
        self._sweep, self._measure = sweep, measure
        self._marks_lowest = marks_lowest
        self._curves = sweep.training(measure), sweep.test(measure)
        self._now = [here.training(measure)[index], here.test(measure)[index]] if here else []
        training, test = training_and_held_back()
        if sweep.folds:
            test = test._replace(name=folds_words(len(sweep.folds)))
        values = [error_words(error, measure == MISTAKES) for error in self._now] or ["", ""]
        self.strokes = [training._replace(value=values[0]), test._replace(value=values[1])]

    def draw_key(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        entries = [
            LegendEntry(
                TextRun(each.name), each.pen(look), TextRun(each.value, each.colour(look), True)
            )
            for each in self.strokes
        ]
        draw_across(painter, box, look, entries)

    def axis(self) -> Axis:
        training, test = (curve[np.isfinite(curve)] for curve in self._curves)
        highest = float(np.concatenate([training, test]).max(initial=0))
        if self._measure == LOSS and len(training) and len(test):
            highest = min(highest, _HIGHEST * float(max(test.min(), np.median(training))))
        top = snug_top(highest)
        span = -top / 30, top * 1.04
        if self._measure == MISTAKES:
            return Axis(span, tr("Mistakes"), label=share_words)
        return Axis(span, tr("Loss"))

    def draw(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        sweep = self._sweep
        faint = ink.pen(look.colour(self.strokes[1].colour(look), 0.25), look.sizes.hairline)
        for errors in sweep.each_test(self._measure) if sweep.folds else ():
            ink.stroke(painter, _pixels(mapping, sweep.places, errors), faint)
        for stroke, errors in zip(self.strokes, self._curves, strict=True):
            ink.stroke(painter, _pixels(mapping, sweep.places, errors), stroke.pen(look))

    def mark(self, painter: QPainter, mapping: Mapping, look: Theme, place: float | None) -> None:
        sweep, labels = self._sweep, Labels(mapping.box, look)
        for stroke, errors in zip(self.strokes, self._curves, strict=True):
            labels.add_lines(stroke.name, [_pixels(mapping, sweep.places, errors)])
        if self._marks_lowest and (best := sweep.lowest(self._measure)) is not None:
            at = mapping.pixel((sweep.places[best], self._curves[1][best]))
            if mapping.shows(np.array(at)):
                colour = self.strokes[1].colour(look)
                ink.ring(painter, at, look.sizes.marker * 0.8, ink.pen(look.colour(colour), 1.5))
                labels.reserve(at, look.sizes.marker)
                labels.tag(painter, at, tr("lowest"), colour)
        for stroke, error in zip(
            self.strokes, self._now if place is not None else (), strict=False
        ):
            dot = markers.dot(stroke.colour(look), look, scale=0.8)
            _dot(painter, mapping, dot, _pixels(mapping, np.array([place]), np.array([error])))


class Paths:
    """The weights that last longest are named, and the rest are grey. The bias is left out."""

    def __init__(self, sweep: Sweep, document: Document, here: Sweep | None, index: int) -> None:
        priced = np.flatnonzero(~document.model.is_bias)
        sizes = np.abs(sweep.paths[:, priced])
        shares = sizes / np.maximum(sizes.max(axis=1, keepdims=True), 1e-300)
        order = priced[np.argsort(-shares[len(shares) // 2 :].sum(axis=0), kind="stable")]
        drawn = order[:_MOST_PATHS]
        self._places, self._paths = sweep.places, sweep.paths[:, drawn].T
        self._now = here.whole[index].trained[drawn] if here else np.empty(0)
        self._is_standardised = document.settings.standardise
        names = input_names(document) if document.has_one_score else weight_names(document)
        self._names = [names[place] for place in order[:_MOST_NAMED]]
        self.left_out = len(order) - len(drawn)
        zeros = int(np.count_nonzero(here.whole[index].trained[priced] == 0)) if here else 0
        self._zeros = zeros_words(zeros, len(priced)) if here else ""

    def draw_key(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        draw_readings(painter, box, look, {tr("Weights at 0"): self._zeros})

    def axis(self) -> Axis:
        """The weakest penalties may leave huge weights, which would flatten the rest."""
        sizes = np.abs(self._paths).max(axis=0)
        usual = float(np.median(sizes[sizes > 0])) if sizes.any() else 0.0
        top = snug_top(min(float(sizes.max()), _HIGHEST * usual))
        low, high = max(float(self._paths.min()), -top), min(float(self._paths.max()), top)
        span = min(low, 0) - top / 12, max(high, 0) + top / 12
        return Axis(span, tr("Standardised weight") if self._is_standardised else tr("Weight"))

    def _colour(self, look: Theme, turn: int) -> str:
        return look.series(turn + 1) if turn < len(self._names) else "faint"

    def draw(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        for turn, path in reversed(list(enumerate(self._paths))):
            width = look.sizes.line * 0.7 if turn < len(self._names) else look.sizes.hairline
            pen = ink.pen(look.colour(self._colour(look, turn)), width)
            ink.stroke(painter, _pixels(mapping, self._places, path), pen)

    def mark(self, painter: QPainter, mapping: Mapping, look: Theme, place: float | None) -> None:
        labels = Labels(mapping.box, look)
        for turn, weight in reversed(list(enumerate(self._now if place is not None else ()))):
            dot = markers.dot(self._colour(look, turn), look, hollow=not weight, scale=0.6)
            _dot(painter, mapping, dot, _pixels(mapping, np.array([place]), np.array([weight])))
        for name, path in zip(self._names, self._paths, strict=False):
            labels.add_lines(name, [_pixels(mapping, self._places, path)])
        for turn, (name, path) in enumerate(zip(self._names, self._paths, strict=False)):
            pixels = _pixels(mapping, self._places, path)[path != 0]
            if spots := [(x, y) for x, y in pixels[mapping.shows(pixels)][::2].tolist()]:
                short = ink.elided(name, look.font("small", bold=True), mapping.width / 2)
                labels.tag(painter, spots, short, self._colour(look, turn), owner=name)
