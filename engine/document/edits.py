"""Every way of changing a Document. Each takes one and returns another."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from engine.document.document import MOST_PINS, MOST_RIVALS, Document
from engine.document.held_back import dealt, dealt_afresh, with_newcomers_dealt
from engine.document.moment import Moment
from engine.document.notation import Notation
from engine.document.points import PointSet
from engine.document.rivals import Pin, Rival, RivalLane
from engine.document.settings import Settings, check, with_usable_learner
from engine.document.stretches import affordable
from engine.errors import InputError
from engine.language import tr, trn
from engine.maths.arrays import Floats
from engine.maths.features import inputs_of, known_terms, term_degree
from engine.maths.scaling import Scaling

LARGEST_WEIGHT = 1e90
_LARGEST_TERM = 1e50


def with_points(document: Document, points: PointSet) -> Document:
    if points.shares_data_with(document.points):
        return replace(document, points=points)
    for lane in document.lanes:
        check_term_sizes(points, lane.settings)
    points = with_newcomers_dealt(points, document.points, document.settings)
    return replace(marked(document), points=points)


def with_settings(document: Document, **changes: Any) -> Document:
    """Carries on from the weights on screen or, where they no longer fit, starts afresh."""
    points, old = document.points, document.settings
    settings = replace(old, **changes)
    if "learner" not in changes:
        settings = with_usable_learner(points, settings)
    check(points, settings)
    if settings.terms:
        in_order = (term for term in known_terms(document.features) if term in settings.terms)
        settings = replace(settings, terms=tuple(in_order))
    if settings == old:
        return document
    check_term_sizes(points, settings)
    if settings.seed != old.seed:
        points = dealt_afresh(points, settings)
    elif settings.holdout != old.holdout:
        points = dealt(points, settings)
    changed = marked(with_rivals_that_suit(document, points, settings))
    changed = replace(changed, points=points, settings=replace(settings, first_rules=False))
    if settings.hidden != old.hidden or (settings.hidden and settings.activation != old.activation):
        return with_start(changed, fresh_start(points, settings))
    if settings.terms != old.terms:
        changed = _with_terms_matched(changed, old)
    # Points that have already moved the weights would be no test of them.
    leaks = points is not document.points and (points.held & ~document.points.held).any()
    return reset(changed) if leaks else changed


def _with_terms_matched(document: Document, old: Settings) -> Document:
    before = replace(document, settings=old).lanes
    marks = [
        replace(now, weights=weights_for_terms(document.features, now.weights, was.settings, new))
        for was, (new, _, now) in zip(before, document.lanes, strict=True)
    ]
    start = weights_for_terms(document.features, document.start, old, document.settings)
    return replace(document, start=start).at_marks(marks)


def weights_for_terms(features: int, weights: Floats, old: Settings, new: Settings) -> Floats:
    """Weights made for other terms. Each term keeps its weight, and a new term has 0."""
    old_terms, terms = old.terms, new.terms
    if terms == old_terms:
        return weights
    was = weights.reshape(-1, features + len(old_terms) + 1)
    now = np.zeros((len(was), features + len(terms) + 1))
    now[:, :features], now[:, -1] = was[:, :features], was[:, -1]
    for column, term in enumerate(old_terms, features):
        if term in terms:
            now[:, features + terms.index(term)] = was[:, column]
    return now.ravel()


def check_term_sizes(points: PointSet, settings: Settings) -> None:
    degree = max(map(term_degree, settings.terms), default=1)
    if degree > 1 and np.abs(points.X).max(initial=0) ** degree > _LARGEST_TERM:
        raise InputError(
            tr("These features are too large to raise to the power {power}.", power=degree)
        )


def marked(document: Document) -> Document:
    """Ends the stretch at the present step, so that an edit can begin the next."""
    earlier, step = document.stretches_so_far(), document.now.step
    closed = replace(
        document,
        earlier=document.earlier if earlier == document.earlier else affordable(earlier),
        settings=replace(document.settings, first_rules=False),
    )
    return closed.at_marks([replace(m.as_mark(), step=step) for m in document.moments])


def with_weights(document: Document, weights: ArrayLike) -> Document:
    """Weights set by hand keep the steps so far. Training goes on from them as from a start."""
    fresh, closed = with_start(document, weights), marked(document)
    pairs = zip(fresh.moments, closed.moments, strict=True)
    marks = [Moment(start.weights, moment.step, moment.updates) for start, moment in pairs]
    return replace(closed, start=fresh.start).at_marks(marks)


def with_start(document: Document, weights: ArrayLike) -> Document:
    """A new run from these weights, at step 0."""
    start = np.asarray(weights, dtype=float) + 0.0
    if start.shape != (document.model.size,):
        raise InputError(
            trn(
                "The start needs {count} number, the bias, but has {given}.",
                "The start needs {count} numbers, the weights and then the bias, but has {given}.",
                document.model.size,
                given=start.size,
            )
        )
    limit = LARGEST_WEIGHT ** (1 / len(document.model.shapes))
    if not (np.abs(start) <= limit).all():
        raise InputError(tr("Weights must lie within ±{most}.", most=f"{limit:.0e}"))
    marks = [Moment(start_for(document, start, lane.settings)) for lane in document.lanes]
    settings = replace(document.settings, first_rules=False)
    return replace(document, start=start, settings=settings, earlier=()).at_marks(marks)


def start_for(document: Document, start: Floats, settings: Settings) -> Floats:
    """A rival starts from the learner's own boundary, wherever its model can."""
    shared = document.settings
    if settings.hidden != shared.hidden or (settings.hidden and settings.seed != shared.seed):
        return fresh_start(document.points, settings)
    return weights_for_terms(document.features, start, shared, settings)


def reset(document: Document) -> Document:
    return with_start(document, document.start)


def with_zero_start(document: Document) -> Document:
    return with_start(document, np.zeros(document.model.size))


def fresh_start(points: PointSet, settings: Settings) -> Floats:
    """Zeros, except for hidden layers, whose units would all stay alike."""
    if settings.hidden:
        return random_start(points, settings)
    return np.zeros(settings.model(points).size)


def random_start(points: PointSet, settings: Settings) -> Floats:
    """Seeded weights whose boundary passes among the points."""
    model = settings.model(points)
    scaling = Scaling.of(inputs_of(points.X, settings.terms), settings.learn_bias)
    weights = scaling.to_axis(model, model.random_weights(settings.seed))
    if not settings.learn_bias:
        weights[model.is_bias] = 0
    on_paper = not (settings.hidden or settings.standardise)
    return np.array([float(f"{weight:.2g}") for weight in weights]) if on_paper else weights


def with_new_random_start(document: Document) -> Document:
    """Drawn from the seed and the start before it. The seed stays, and so do held-back points."""
    seed = document.settings.seed + zlib.crc32(document.start.tobytes())
    return with_start(
        document, random_start(document.points, replace(document.settings, seed=seed))
    )


def with_points_shuffled(document: Document) -> Document:
    """Each point keeps its side of the held-back split."""
    settings = replace(document.settings, seed=(document.settings.seed + 1) % 2**63)
    order = np.random.default_rng(settings.seed).permutation(len(document.points))
    return reset(replace(document, settings=settings, points=document.points.reordered(order)))


def with_weights_scaled(document: Document, factor: float, bias_too: bool) -> Document:
    factors = np.where(document.model.is_bias & (not bias_too), 1, factor)
    return with_weights(document, document.now.weights * factors)


def with_sides_flipped(document: Document) -> Document:
    """The same boundary, with Yes on the other side."""
    weights = -document.now.weights
    weights[-1] += 2 * document.cut
    return with_weights(document, weights)


def with_threshold(document: Document, threshold: float) -> Document:
    if not 0 < threshold < 1:
        raise InputError(tr("The threshold is a probability, so it must lie between 0 and 1."))
    return replace(document, threshold=threshold)


def with_notation(document: Document, notation: Notation) -> Document:
    return document if notation == document.notation else replace(document, notation=notation)


def with_usual_notation(document: Document, usual: Notation) -> Document:
    """The reader's notation, unless the document's maker chose one."""
    return with_notation(document, usual) if document.notation == Notation() else document


def with_viewport(document: Document, **changes: Any) -> Document:
    return replace(document, viewport=replace(document.viewport, **changes))


def with_pin(document: Document, name: str) -> Document:
    if len(document.pins) >= MOST_PINS:
        raise InputError(
            tr("At most {most} lines can be pinned; remove one first.", most=MOST_PINS)
        )
    if not document.now.weights[~document.model.is_bias].any() and document.has_classes:
        raise InputError(tr("There is no line to pin yet."))
    settings, weights = document.settings, document.drawn(document.now.weights)
    pin = Pin(name, weights, settings.terms, settings.hidden, settings.activation)
    return replace(document, pins=(*document.pins, pin))


def from_pin(document: Document, index: int) -> Document:
    """Takes a pinned boundary up again, with its own model if the present one cannot draw it."""
    pin = document.pins[index]
    own = pin.settings(document.points, document.settings)
    if pin.hidden or document.settings.hidden or set(pin.terms) - set(document.settings.terms):
        document = with_settings(
            document, terms=pin.terms, hidden=pin.hidden, activation=pin.activation
        )
    weights = weights_for_terms(document.features, pin.weights, own, document.settings).copy()
    weights[-1] += document.cut
    return with_weights(document, weights)


def with_rivals(document: Document, rivals: Sequence[Rival]) -> Document:
    """A race between the learner and these rivals, all from the start weights."""
    if len(rivals) > MOST_RIVALS:
        raise InputError(tr("A race has at most {most} learners.", most=MOST_RIVALS + 1))
    for rival in rivals:
        check_usable(document.points, rival.settings(document.settings))
    lanes = (RivalLane(rival.changes, mark=document.mark, now=document.mark) for rival in rivals)
    raced = replace(document, rivals=tuple(lanes))
    return reset(raced) if rivals else raced


def check_usable(points: PointSet, settings: Settings) -> None:
    check(points, settings)
    check_term_sizes(points, settings)


def can_train(points: PointSet, settings: Settings) -> bool:
    try:
        check_usable(points, settings)
    except InputError:
        return False
    return True


def with_rivals_that_suit(document: Document, points: PointSet, settings: Settings) -> Document:
    """Any rival that could not follow a change to these leaves the race, and so does its past."""
    stays = [can_train(points, rival.settings(settings)) for rival in document.rivals]
    if all(stays):
        return document
    earlier = (replace(s, marks=tuple(compress(s.marks, [True, *stays]))) for s in document.earlier)
    return replace(document, rivals=tuple(compress(document.rivals, stays)), earlier=tuple(earlier))
