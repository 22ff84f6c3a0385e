"""The points as the canvas sees them: with just the features, or the directions, of its axes."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.document import plane
from engine.document.document import Document
from engine.document.points import LARGEST_VALUE, PLAIN_FEATURES, PointSet
from engine.document.viewport import Viewport, fitted, is_edge_on, padded, pair_of, plotted
from engine.language import holds_words
from engine.maths.arrays import Floats
from engine.maths.features import inputs_of
from engine.maths.models import Model
from engine.plots.edge_on import EdgeOn, edge_on
from engine.plots.jitter import jittered, seeds_of
from engine.training.frame import MOST_MARKERS


def edge_of(document: Document, points: PointSet, weights: Floats) -> EdgeOn | None:
    """None unless the boundary is seen edge on."""
    if not is_edge_on(document.viewport, document.features):
        return None
    return _edge(document.model, document.cut, points, weights.tobytes())


@holds_words
@lru_cache(maxsize=3)
def _edge(model: Model, cut: float, points: PointSet, weights: bytes) -> EdgeOn:
    return edge_on(model, cut, points, np.frombuffer(weights))


def seen(
    document: Document, points: PointSet, weights: Floats, at_leisure: bool = False
) -> PointSet:
    """The same object for as long as nothing moves, so that what is drawn from it can be kept.

    Keeping very many jittered points on their own sides is slow, and done only `at_leisure`.
    """
    if edge := edge_of(document, points, weights):
        return _from_the_edge(points, edge)
    pair = pair_of(document.viewport, document.features)
    flat = points if pair == (0, 1) else _by_pair(points, pair)
    if not any(words_on_axes(document, points)):
        return flat
    if not (document.has_classes and weights.any()):
        return _spread(flat, None)
    if len(points) > MOST_MARKERS and not at_leisure:
        return _spread(flat, None)
    terms, spot = document.settings.terms, plane.held_spot(document)
    return _spread(flat, _Sides(document.model, terms, weights.tobytes(), document.cut, pair, spot))


def words_on_axes(document: Document, points: PointSet) -> tuple[tuple[str, ...], ...]:
    """Across and up: what 0 and 1 stand for there, or nothing."""
    if is_edge_on(document.viewport, document.features):
        return (), ()
    across, up = pair_of(document.viewport, document.features)
    return points.words_of(across), points.words_of(up) if document.features > 1 else ()


class _Sides(NamedTuple):
    """The boundary as the canvas draws it."""

    model: Model
    terms: tuple[str, ...]
    weights: bytes
    cut: float
    pair: tuple[int, int]
    held_spot: tuple[float, ...]

    def class_at(self, across: Floats, up: Floats) -> Floats:
        inputs = inputs_of(plane.spots(across, up, self.pair, self.held_spot), self.terms)
        scores = self.model.scores(np.frombuffer(self.weights), inputs)
        return np.asarray(scores.argmax(axis=0) if scores.ndim > 1 else np.sign(scores - self.cut))


@lru_cache(maxsize=3)
def _spread(flat: PointSet, sides: _Sides | None) -> PointSet:
    worded = bool(flat.words_of(0)), flat.X.shape[1] > 1 and bool(flat.words_of(1))
    places = jittered(plotted(flat), worded, seeds_of(flat), sides.class_at if sides else None)
    X = flat.X.copy()
    X[:, :2] = np.column_stack(places)[:, : X.shape[1]]
    if sides and np.array_equal(X, (free := _spread(flat, None)).X):
        return free
    return replace(flat, X=X)


@holds_words
@lru_cache(maxsize=3)
def _from_the_edge(points: PointSet, edge: EdgeOn) -> PointSet:
    X = np.column_stack([edge.across, edge.up])
    return replace(points, X=X, feature_names=PLAIN_FEATURES[:2], feature_words=())


@lru_cache(maxsize=2)
def _by_pair(points: PointSet, pair: tuple[int, int]) -> PointSet:
    return replace(
        points,
        X=points.X[:, pair],
        feature_names=tuple(points.feature_names[feature] for feature in pair),
        feature_words=tuple(map(points.words_of, pair)),
    )


def showing_every_point(document: Document) -> Viewport:
    view, points = fitted(document.viewport, document.points), document.points
    edge = edge_of(document, points, document.now.weights)
    if not (edge and len(points)):
        return view
    # The boundary stays in view too.
    across, up = np.append(edge.across, view.x_range), np.append(edge.up, view.y_range)
    return replace(
        view, x_range=_at_least(view.x_range, across), y_range=_at_least(view.y_range, up)
    )


def _at_least(usual: tuple[float, float], values: Floats) -> tuple[float, float]:
    # A prediction may lie further out than any axis can reach.
    values = values.clip(-10 * LARGEST_VALUE, 10 * LARGEST_VALUE)
    return usual if (values.min(), values.max()) == usual else padded(values, 0.05)
