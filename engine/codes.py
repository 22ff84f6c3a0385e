"""Least squares through the classes' numbers, as if they were measurements."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.metrics import Share


@dataclass(frozen=True)
class CodeLine:
    slope: float
    at_zero: float
    # How many points get their own class when the line's height is rounded to a class number.
    right: Share


def line_through_codes(x: Floats, codes: Floats, classes: int) -> CodeLine | None:
    """With two classes it leaves 0 to 1. With more it also invents an order among them."""
    if not len(x) or x.min() == x.max():
        return None
    offsets = x - x.mean()
    slope = float(offsets @ codes / (offsets @ offsets))
    rounded = np.floor(codes.mean() + slope * offsets + 0.5).clip(0, classes - 1)
    right = Share(int(np.count_nonzero(rounded == codes)), len(x))
    return CodeLine(slope, float(codes.mean() - slope * x.mean()), right)
