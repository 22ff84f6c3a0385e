"""Where one prediction gives way to another: exactly for straight borders, on a grid for curves."""

from collections.abc import Sequence

import numpy as np

from engine.maths.arrays import Floats
from engine.maths.geometry import Line, Point, positive_part


def regions(corners: Sequence[Point], scores: Sequence[Line]) -> list[list[Point]]:
    """For each linear score, the part of a convex polygon in which it is the highest."""
    found = []
    for index, own in enumerate(scores):
        kept = list(corners)
        for other_index, other in enumerate(scores):
            lead = Line(own.w1 - other.w1, own.w2 - other.w2, own.b - other.b)
            # Of classes that tie everywhere, the first is predicted.
            kept = [] if other_index < index and not any(lead) else positive_part(kept, lead)
        found.append(kept)
    return found


def shared_edges(parts: Sequence[Sequence[Point]], box: Sequence[Point]) -> list[Floats]:
    """Each side that two regions of a box share, once."""
    sides = np.array([(part[i - 1], part[i]) for part in parts for i in range(len(part))])
    if not len(sides):
        return []
    (low, high), middles = np.sort(box, axis=0)[[0, -1]], sides.mean(axis=1)
    inside = (np.minimum(middles - low, high - middles) > 1e-6 * (high - low)).all(axis=1)
    # Neighbours go along their shared side in opposite directions.
    forwards = (sides[:, 1] - sides[:, 0]) @ [1, np.pi] > 0
    return list(sides[inside & forwards])


def contours(across: Floats, up: Floats, values: Floats, level: float) -> list[Floats]:
    """The lines along which values on a grid `(rows, columns)` equal a level."""
    return contours_at(across, up, values, [level])[0]


def contours_at(
    across: Floats, up: Floats, values: Floats, levels: Sequence[float]
) -> list[list[Floats]]:
    """The lines of each level. Reading the grid takes longer than tracing one."""
    from contourpy import contour_generator

    trace = contour_generator(across, up, values, line_type="Separate").lines
    return [[np.asarray(line, dtype=float) for line in trace(level)] for level in levels]


def lead_of(scores: Floats, index: int) -> Floats:
    """By how much one class's score is ahead of the best of the rest."""
    return np.asarray(scores[index] - np.delete(scores, index, axis=0).max(axis=0))


def curves(across: Floats, up: Floats, scores: Floats, cut: float) -> list[Floats]:
    """The boundary, from a grid of one score, or of a score for each class."""
    if scores.ndim == 2:
        return contours(across, up, scores, cut)
    leads = (lead_of(scores, index) for index in range(len(scores) - 1))
    return [line for lead in leads for line in contours(across, up, lead, 0.0)]
