"""What stands in the 3-D box. Its height is a third feature, an extra term, or the target."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from engine.document.document import Document
from engine.document.viewport import Range, Viewport, padded
from engine.language import tr
from engine.maths.arrays import Floats
from engine.maths.features import inputs_of
from engine.plots.borders import contours_at, curves
from engine.plots.box_cuts import Cuboid, Cut, borders, segments, sheet
from engine.plots.shown_points import Sample
from engine.training.frame import Frame
from engine.words import pictures
from engine.words.equations import bare_term_name

_SIDE = 33
_LEVELS = 7
Height = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Solid:
    """Everything is in the box's own units. Lines are segments `(n, 2, 3)`."""

    box: Cuboid
    names: tuple[str, ...]
    places: Floats
    words: str
    # The flat boundaries or the flat prediction, and the canvas's slice.
    sheets: list[Cut] = field(default_factory=list)
    slice: Cut | None = None
    # Lines by their part: "wires" of a curved surface, the "boundary" that the canvas shows, its
    # "shadow" on the floor, and the "misses" of a predicted number.
    lines: dict[str, Floats] = field(default_factory=dict)


def solid_of(frame: Frame, sample: Sample, view: Viewport, lift: float = 1.0) -> Solid:
    """`lift` is how far the points have risen towards their extra term, from 0 to 1."""
    if frame.document.features == 3:
        return _three_features(frame, sample, view.slice_at)
    return (
        _lifted(frame, sample, lift) if frame.document.has_classes else _regression(frame, sample)
    )


def span(values: Floats) -> Range:
    return padded(values, 0.08) if len(values) else Viewport().x_range


class _Floor:
    """A grid of spots under the points."""

    def __init__(self, X: Floats) -> None:
        self.ranges = span(X[:, 0]), span(X[:, 1])
        self.across, self.up = (np.linspace(*ends, _SIDE) for ends in self.ranges)
        self.spots = np.stack(np.meshgrid(self.across, self.up), axis=-1).reshape(-1, 2)

    def boundary(self, frame: Frame, third: float = 0.0) -> list[Floats]:
        document = frame.document
        scores = frame.scores_at(np.insert(self.spots, 2, third, axis=1)[:, : document.features])
        grid = np.nan_to_num(scores).reshape(*scores.shape[:-1], _SIDE, _SIDE)
        return curves(self.across, self.up, grid, document.cut)

    def wires(self, box: Cuboid, height: Height) -> Floats:
        """A surface, as its level curves and some cuts each way."""
        surface = np.column_stack([self.spots, height(self.spots)]).reshape(_SIDE, _SIDE, 3)
        lines = [*surface[::4], *surface.swapaxes(0, 1)[::4]]
        levels = np.linspace(*box.ranges[2], _LEVELS + 2)[1:-1].tolist()
        rings = contours_at(self.across, self.up, surface[..., 2], levels)
        for level, flat in zip(levels, rings, strict=True):
            lines += _raised(flat, level)
        return _boxed(box, lines)


def _raised(lines: list[Floats], level: float) -> list[Floats]:
    return [np.column_stack([line, np.full(len(line), level)]) for line in lines]


def _boxed(box: Cuboid, lines: list[Floats]) -> Floats:
    return segments([box.inside(line) for line in lines])


def _flat_boundaries(document: Document, box: Cuboid, rows: Floats) -> list[Cut]:
    """From rows of three weights and a bias. A single score competes with the cut."""
    rivals = [] if len(rows) > 1 else [np.array([0, 0, 0, document.cut])]
    return borders([box.plane(row) for row in (*rivals, *rows)])


def _three_features(frame: Frame, sample: Sample, slice_at: float) -> Solid:
    document, floor = frame.document, _Floor(sample.X)
    low, high = span(sample.X[:, 2])
    box = Cuboid((*floor.ranges, (min(low, slice_at), max(high, slice_at))))
    level = sheet(box.plane(np.array([0, 0, 1, -slice_at])) * [1, 1, 1, 1 - 1e-9])
    names, places = document.points.feature_names, box.inside(sample.X)
    if not document.has_classes:
        words = pictures.COLOUR_FOR_TARGET()
        return Solid(box, names, places, words, slice=level)
    lines = {"boundary": _boxed(box, _raised(floor.boundary(frame, slice_at), slice_at))}
    words = pictures.SLICED()
    if document.settings.hidden:
        levels = np.linspace(low, high, 2 * _LEVELS).tolist()
        stack = [line for z in levels for line in _raised(floor.boundary(frame, z), z)]
        return Solid(box, names, places, words, [], level, lines | {"wires": _boxed(box, stack)})
    sheets = _flat_boundaries(document, box, document.model.layers(frame.weights)[0])
    return Solid(box, names, places, words, sheets, level, lines)


def _lifted(frame: Frame, sample: Sample, lift: float) -> Solid:
    """One term is the height. Several make one between them: their weighted sum."""
    document, floor = frame.document, _Floor(sample.X)
    terms, rows = document.settings.terms, document.model.layers(frame.weights)[0]
    shares, upward = np.ones(len(terms)), rows[:, 2:-1].sum(axis=1)
    height_name = bare_term_name(terms[0], document.points.feature_names) if terms else ""
    if len(terms) > 1:
        shares, upward, height_name = rows[0, 2:-1], np.ones(1), tr("the terms' weighted sum")
    names = (*document.points.feature_names, height_name)

    def full_height(spots: Floats) -> Floats:
        return np.asarray(shares @ inputs_of(spots, terms)[2:-1])

    def height(spots: Floats) -> Floats:
        return lift * full_height(spots)

    heights = full_height(sample.X if len(sample.X) else floor.spots)
    box = Cuboid((*floor.ranges, span(np.append(heights, 0)) if heights.any() else (0, 1)))
    places = box.inside(np.column_stack([sample.X, height(sample.X)]))
    # The plane rises with the points, so that each stays on its own side.
    risen = np.column_stack([rows[:, :2], upward / max(lift, 1e-3), rows[:, -1]])
    sheets, edge = _flat_boundaries(document, box, risen), floor.boundary(frame)
    lines = {"boundary": _boxed(box, [np.column_stack([line, height(line)]) for line in edge])}
    if not terms:
        words = pictures.LYING_FLAT()
        return Solid(box, names, places, words, sheets, lines=lines)
    lines |= {"wires": floor.wires(box, height), "shadow": _boxed(box, _raised(edge, 0))}
    lines["shadow"][..., 2] = -1
    words = pictures.LIFTED()
    return Solid(box, names, places, words, sheets, lines=lines)


def _regression(frame: Frame, sample: Sample) -> Solid:
    document, floor = frame.document, _Floor(sample.X)
    box = Cuboid((*floor.ranges, span(sample.y)))
    names = (*document.points.feature_names, document.points.label_name)
    places = np.column_stack([sample.X, sample.y])
    predicted = np.column_stack([sample.X, frame.scores_at(sample.X)])
    lines = {"misses": _boxed(box, list(np.stack([places, predicted], axis=1)))}
    if document.settings.terms:
        lines["wires"] = floor.wires(box, frame.scores_at)
        return Solid(box, names, box.inside(places), pictures.PREDICTING_SURFACE(), lines=lines)
    flat = sheet(box.plane(np.insert(frame.weights, 2, -1)))
    words = pictures.PREDICTING_PLANE() if flat else pictures.OUT_OF_THE_BOX()
    return Solid(box, names, box.inside(places), words, [flat] if flat else [], lines=lines)
