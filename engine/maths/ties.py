"""Ties: finding them despite rounding, and deciding what they mean.

In floating point 0.1 + 0.2 − 0.3 is not 0, so a point that lies on the line on paper would fall to
one side by chance. Anything tiny beside the terms that made it is therefore taken to be zero.
The same goes for the gap between a margin and 1, or between the scores of two classes.
"""

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.losses import one_hot, sign, top_class

TOLERANCE = 1e-12
# A score of 0 always updates (and predicts No); or predicts Yes; or predicts No.
TIE_RULES = ("mistake", "yes", "no")
_NUDGE = 1e-300
_LAST_BITS = 2.0**-52


def zero_if_tiny(value: Floats, size: Floats, tolerance: float = TOLERANCE) -> Floats:
    """`value`, or 0 where it is only rounding left over from terms of total `size`."""
    return np.where(np.abs(value) <= tolerance * size, 0.0, value)


def settled_scores(
    scores: Floats, weights: Floats, inputs: Floats, largest: Floats, tolerance: float
) -> Floats:
    """Linear scores with their ties made exact. `largest` bounds the size of each input."""
    reach = tolerance * (np.abs(weights) @ largest)
    close = (np.abs(scores) <= reach).nonzero()[0]
    if reach and len(close):
        size = np.abs(weights) @ np.abs(inputs[:, close])
        scores[close] = zero_if_tiny(scores[close], size, tolerance)
    return scores


def settled_margins(
    scores: Floats, weights: Floats, inputs: Floats, largest: Floats, tolerance: float
) -> Floats:
    """Linear scores, with those that lie on a margin at exactly ±1."""
    gaps = np.abs(scores)
    gaps -= 1
    close = (np.abs(gaps, out=gaps) <= tolerance * (np.abs(weights) @ largest)).nonzero()[0]
    if len(close):
        tied = close[gaps[close] <= tolerance * (np.abs(weights) @ np.abs(inputs[:, close]))]
        scores[tied] = np.sign(scores[tied])
    return scores


def settled_rivals(
    scores: Floats, rows: Floats, inputs: Floats, largest: Floats, tolerance: float
) -> Floats:
    """A row of scores for each class, with those that tie for the top made exactly equal."""
    sizes = tolerance * np.abs(rows)
    reach = (sizes @ largest).max()
    near_top, near_zero = scores >= scores.max(axis=0) - reach, np.abs(scores) <= reach
    if not reach or (np.count_nonzero(near_top) == inputs.shape[1] and not near_zero.any()):
        return scores
    close = np.flatnonzero((near_top.sum(axis=0) > 1) | near_zero.any(axis=0))
    slack = (sizes @ np.abs(inputs[:, close])).max(axis=0)
    some = zero_if_tiny(scores[:, close], slack, 1)
    top = some.max(axis=0)
    scores[:, close] = np.where(some >= top - slack, top, some)
    return scores


def handicapped(scores: Floats, targets: Floats, share: float) -> Floats:
    """Several classes' scores, with the true one lowered by a share of the largest."""
    nudge: Floats = share * np.abs(scores).max(axis=0) + _NUDGE
    return scores - nudge * one_hot(targets, len(scores))


def break_ties(scores: Floats, targets: Floats, rule: str) -> Floats:
    """Scores with each tie nudged to the side that the rule gives it when learning."""
    if scores.ndim == 2:
        # Among several classes the true one must come strictly first.
        return handicapped(scores, targets, _LAST_BITS)
    side = -sign(targets) if rule == "mistake" else {"yes": 1.0, "no": -1.0}[rule]
    return np.where(scores == 0, side * _NUDGE, scores)


def predicted_classes(scores: Floats, rule: str) -> Floats:
    """The class with the top score; or, for a single score, its sign."""
    if scores.ndim == 2:
        return top_class(scores)
    return (scores >= 0 if rule == "yes" else scores > 0).astype(float)
