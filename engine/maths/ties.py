"""Scores of exactly zero: finding them despite rounding, and deciding what they mean.

In floating point 0.1 + 0.2 − 0.3 is not 0, so a point that lies on the line on paper would fall to
one side by chance. Anything tiny beside the terms that made it is therefore taken to be zero.
"""

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.losses import one_hot, sign

TOLERANCE = 1e-12
# A score of 0 always updates (and predicts No); or predicts Yes; or predicts No.
TIE_RULES = ("mistake", "yes", "no")
_NUDGE = 1e-300


def zero_if_tiny(value: Floats, size: Floats, tolerance: float = TOLERANCE) -> Floats:
    """`value`, or 0 where it is only rounding left over from terms of total `size`."""
    return np.where(np.abs(value) <= tolerance * size, 0.0, value)


def settled_scores(
    scores: Floats, weights: Floats, inputs: Floats, largest: Floats, tolerance: float
) -> Floats:
    """Linear scores with their ties made exact. `largest` bounds the size of each input."""
    close = np.flatnonzero(np.abs(scores) <= tolerance * (np.abs(weights) @ largest))
    if len(close):
        size = np.abs(weights) @ np.abs(inputs[:, close])
        scores[close] = zero_if_tiny(scores[close], size, tolerance)
    return scores


def break_ties(scores: Floats, targets: Floats, rule: str, tolerance: float) -> Floats:
    """Scores with each tie nudged to the side that the rule gives it when learning."""
    if scores.ndim == 2:
        # Among several classes the true one must come strictly first.
        nudge: Floats = tolerance * np.abs(scores).max(axis=0) + _NUDGE
        return scores - nudge * one_hot(targets, len(scores))
    side = -sign(targets) if rule == "mistake" else {"yes": 1.0, "no": -1.0}[rule]
    return np.where(scores == 0, side * _NUDGE, scores)


def predicted_classes(scores: Floats, rule: str) -> Floats:
    """The class with the top score; or, for a single score, its sign."""
    if scores.ndim == 2:
        return np.asarray(scores.argmax(axis=0), dtype=float)
    return (scores >= 0 if rule == "yes" else scores > 0).astype(float)
