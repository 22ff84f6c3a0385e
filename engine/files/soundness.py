"""Whether the lines and the run in a file are ones that the app could have saved."""

import math

import numpy as np

from engine.document import edits
from engine.document.document import MOST_PINS, MOST_RIVALS, Document
from engine.document.moment import Moment
from engine.document.points import LARGEST_VALUE
from engine.files.records import Damage
from engine.language import tr, trn
from engine.maths.arrays import Floats
from engine.maths.models import Model
from engine.maths.optimisers import ADAM, Optimiser
from engine.training.endings import Ending

_MOST_STEPS = 10**16
# Beyond any weight that training reaches, in any units, yet its square is still a number.
_LARGEST_GAIN = 1e150


def check_lines(document: Document) -> None:
    if len(document.pins) > MOST_PINS or len(document.rivals) > MOST_RIVALS:
        raise Damage(tr("It has too many pinned or racing lines."))
    for pin in document.pins:
        settings = pin.settings(document.points, document.settings)
        edits.check_usable(document.points, settings)
        model = settings.model(document.points)
        if len(pin.weights) != model.size:
            raise Damage(tr("A pinned line has the wrong number of weights."))
        if _gain(model, pin.weights) > _LARGEST_GAIN:
            raise Damage(tr("A pinned line's weights are far too large."))
    if abs(document.viewport.slice_at) > 100 * LARGEST_VALUE:
        raise Damage(tr("The slice on show lies far beyond any point."))
    for rival in document.rivals:
        edits.check_usable(document.points, rival.settings(document.settings))
    edits.with_start(document, document.start)


def _gain(model: Model, weights: Floats) -> float:
    return math.prod(max(1.0, float(np.abs(layer).max())) for layer in model.layers(weights))


def check_whole_run(document: Document) -> None:
    for index in range(len(document.earlier)):
        _check_stretch(document, document.as_it_was(index))
    _check_run(document)


def _check_stretch(document: Document, then: Document) -> None:
    for settings, _, _ in then.lanes:
        edits.check_usable(then.points, settings)
    if then.settings.hidden != document.settings.hidden or then.points.held.all():
        raise Damage(
            tr("An earlier stretch of its run has other layers, or no points to train on.")
        )
    _check_run(then)


def _check_run(document: Document) -> None:
    for settings, mark, now in document.lanes:
        for moment in (mark, now):
            _check_moment(settings.model(document.points), moment)
        if (
            now.step < (document.first_step if document.earlier else mark.step)
            or (now.last is not None and not mark.step < now.last.step <= now.step)
            or (now.scaled is not None and not settings.standardise)
            or (now.step > mark.step and not len(document.points))
            or mark.last
            or mark.memory
            or not _memory_fits(settings.optimiser_for(settings.loss(document.points)), mark, now)
            or mark.keeping
            or mark.finish
            or not _finish_fits(mark, now)
            or not _keeping_fits(settings.keep_for(settings.loss(document.points)), mark, now)
            or mark.scaled is not None
            or not mark.schedule.lies_between(mark.step, mark.step)
            or not now.schedule.lies_between(mark.step, max(mark.step, now.step))
        ):
            raise Damage(tr("Its present step does not follow from its last edit."))


def _memory_fits(optimiser: Optimiser, mark: Moment, now: Moment) -> bool:
    """Only a moment that no step has led to may have an empty memory."""
    memories = [now.memory] if now.memory or now.step > mark.step else []
    if now.last:
        memories.append(now.last.memory)
    if any(len(memory) != len(optimiser.remembers) for memory in memories):
        return False
    # Adam takes the root of its mean square, and counts its steps.
    return optimiser is not ADAM or all(
        (v >= 0).all() and (t >= 0).all() and (t <= now.step).all() for _, v, t in memories
    )


def _finish_fits(mark: Moment, now: Moment) -> bool:
    if now.finish is None:
        return True
    is_known = now.finish.ending in [ending.value for ending in Ending]
    return is_known and mark.step <= now.finish.step <= now.step


def _keeping_fits(keep: str, mark: Moment, now: Moment) -> bool:
    if now.keeping is None:
        return keep == "last" or now.step <= mark.step
    has_total = now.keeping.total is not None
    return keep != "last" and now.step > mark.step and has_total == (keep == "average")


def _check_moment(model: Model, moment: Moment) -> None:
    update = (
        () if moment.last is None else (moment.last.before, moment.last.pull, *moment.last.memory)
    )
    review = moment.schedule.weights, moment.schedule.heading
    kept = (moment.keeping.running, moment.keeping.total) if moment.keeping else ()
    vectors = moment.weights, moment.scaled, *update, *review, *moment.memory, *kept
    if any(w is not None and len(w) != model.size for w in vectors):
        raise Damage(
            trn(
                "Each set of weights should be {count} number.",
                "Each set of weights should be {count} numbers.",
                model.size,
            )
        )
    for weights in (moment.weights, moment.scaled, *update[:1], *kept):
        if weights is not None and _gain(model, weights) > _LARGEST_GAIN:
            raise Damage(tr("Its weights are far too large."))
    counts = moment.step, moment.updates, moment.passes, moment.position
    if not all(0 <= count <= _MOST_STEPS for count in counts):
        raise Damage(tr("A count of steps is negative or far too large."))
