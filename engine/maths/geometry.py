"""Where the line w₁x₁ + w₂x₂ + b = 0 lies, and the weights of a line placed by hand."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Line(NamedTuple):
    w1: float
    w2: float
    b: float

    @property
    def length(self) -> float:
        """The length of w. It sets how confident the scores are, and not where the line lies."""
        return math.hypot(self.w1, self.w2)

    def score(self, point: Point) -> float:
        return self.w1 * point[0] + self.w2 * point[1] + self.b

    def scaled(self, factor: float) -> "Line":
        return Line(self.w1 * factor, self.w2 * factor, self.b * factor)

    def through(self, point: Point) -> "Line":
        """The parallel line through a point: only the bias changes."""
        return self._replace(b=-(self.w1 * point[0] + self.w2 * point[1]))

    def with_length(self, length: float) -> "Line":
        return self.scaled(length / self.length)


def axis_crossing(weight: float, bias: float) -> float | None:
    """Where the boundary meets one feature's axis, or None if it runs parallel to it."""
    return _finite(-bias / weight) if weight else None


def slope(w1: float, w2: float) -> float | None:
    """The line's rise over its run, or None if it is vertical."""
    return _finite(-w1 / w2) if w2 else None


def _finite(value: float) -> float | None:
    # Adding 0 turns −0 into 0.
    return value + 0.0 if math.isfinite(value) else None


def threshold_score(probability: float) -> float:
    """The score at which the sigmoid gives this probability."""
    return math.log(probability / (1 - probability))


def line_between(first: Point, second: Point) -> Line:
    return Line(first[1] - second[1], second[0] - first[0], 0).through(first)


def with_crossing(line: Line, axis: int, crossing: float) -> Line:
    """The line with one crossing moved, keeping the other crossing and the length of w."""
    other = axis_crossing(line[1 - axis], line.b)
    moved = (crossing, 0.0) if axis == 0 else (0.0, crossing)
    if not other:
        # The other crossing is missing or at the origin, so there is nothing to turn about.
        return line.through(moved)
    turned = line_between(moved, (0.0, other) if axis == 0 else (other, 0.0))
    same_way = math.copysign(1, turned[axis] * line[axis])
    return turned.with_length(line.length * same_way)


def positive_part(corners: Sequence[Point], line: Line) -> list[Point]:
    """The part of a convex polygon where the score is at least 0."""
    kept = []
    for here, there in zip(corners, [*corners[1:], *corners[:1]], strict=True):
        if line.score(here) >= 0:
            kept.append(here)
        kept.extend(_meeting(here, there, line))
    return kept


def chord(corners: Sequence[Point], line: Line) -> tuple[Point, Point] | None:
    """The ends of the stretch of line inside a convex polygon, or None if it misses it."""
    sides = zip(corners, [*corners[1:], *corners[:1]], strict=True)
    ends = sorted(end for here, there in sides for end in _meeting(here, there, line))
    return (ends[0], ends[-1]) if ends and ends[0] != ends[-1] else None


def _meeting(here: Point, there: Point, line: Line) -> list[Point]:
    first, second = line.score(here), line.score(there)
    if (first >= 0) == (second >= 0):
        return []
    along = first / (first - second)
    return [(here[0] + along * (there[0] - here[0]), here[1] + along * (there[1] - here[1]))]


def round_step(most: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is no more than `most`."""
    power = math.floor(math.log10(most) + 1e-9)
    steps = (float(f"{digit}e{power}") for digit in (5, 2, 1))
    return next(step for step in steps if step <= most * (1 + 1e-8))


def round_to(value: float, step: float) -> float:
    """The nearest multiple of a round step, as the decimal that a person would write."""
    return round(round(value / step) * step, 1 - math.floor(math.log10(step))) + 0.0
