"""Newton's method: fit a bowl to the loss where we stand, jump to its lowest point, and repeat."""

from collections.abc import Callable
from math import inf, sqrt

import numpy as np

from engine.maths.arrays import Floats

# The loss at some weights, its downhill slope and its curvature. Given a basis, whose columns are
# directions to move in, the slope and curvature are measured along those.
Bowl = tuple[float, Floats, Floats]
Measure = Callable[[Floats, Floats | None], Bowl]

MOST_STEPS = 300


def newton(
    measure: Measure,
    weights: Floats,
    basis: Floats | None = None,
    steps: int = MOST_STEPS,
    tolerance: float = 1e-9,
) -> tuple[Floats, float]:
    """The weights reached, and the length of the last step: infinite unless they clearly settled.

    It stops when a step promises less than `tolerance` of the loss. Each step doubles the number
    of correct digits, so the weights after that step are about as exact as the tolerance.
    """
    value, downhill, curvature = measure(weights, basis)
    for _ in range(steps):
        bends, axes = np.linalg.eigh(curvature)
        clear = bends[0] > 1e-11
        # Where the loss curves downwards (only sigmoid-squared can), still go downhill.
        bends = np.abs(bends)
        steepest = bends.max()
        bends = np.maximum(bends, 1e-15 * steepest + 1e-100)
        step = axes @ (downhill @ axes / bends)
        promise = downhill @ step
        if basis is not None:
            step = basis @ step
        length, size = sqrt(step @ step), 1 + sqrt(weights @ weights)
        if promise <= tolerance * value and length <= sqrt(tolerance) * size:
            return weights + step, length if clear else inf
        if bends[0] < 1e-10 * steepest:
            # The bowl is too narrow to measure in floats, so stretch the basis to make it round.
            stretch = axes * np.sqrt(bends.min() / bends)
            basis = stretch if basis is None else basis @ stretch
        if length > 4 * size:
            step *= 4 * size / length
        for _ in range(40):
            lower, downhill, curvature = measure(weights + step, basis)
            if lower < value:
                break
            if promise < 1e-14 * value:
                return weights, inf
            step, promise = step / 4, promise / 4
        else:
            break
        weights, value = weights + step, lower
    return weights, inf
