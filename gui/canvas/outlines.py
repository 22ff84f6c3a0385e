"""Where any weights put the boundary, as lines through pixels."""

import numpy as np

from engine import plane
from engine.maths.arrays import Floats
from engine.maths.geometry import Line, Point, chord, positive_part
from engine.problem import Problem
from gui.canvas.scene import Scene


def outlines(scene: Scene, problem: Problem, weights: Floats, level: float = 0.0) -> list[Floats]:
    """The lines along which the score equals `level`, or two classes' scores are equal."""
    document = scene.document
    if document.is_flat:
        return straight(scene, np.append(weights[:-1], weights[-1] - level))
    if has_straight_regions(scene):
        return _shared_edges(scene, class_regions(scene, weights))
    scores = scene.scores if weights is scene.weights else scene.grid_scores(problem, weights)
    if plane.is_graph(document):
        return [np.column_stack([scene.grid[0], scene.mapping.py(scores[0])])]
    if not document.has_classes:
        return []
    if scores.ndim == 2:
        return contours(scene, scores, level)
    leads = (scores[k] - np.delete(scores, k, axis=0).max(axis=0) for k in range(len(scores) - 1))
    return [line for lead in leads for line in contours(scene, lead, 0.0)]


def straight(scene: Scene, drawn: Floats) -> list[Floats]:
    """The line of a weight for each feature and a bias."""
    line = plane.line_of(scene.document, drawn)
    ends = line and chord(scene.mapping.corners, scene.mapping.line_in_pixels(line))
    return [np.array(ends)] if ends else []


def contours(scene: Scene, values: Floats, level: float) -> list[Floats]:
    from contourpy import contour_generator

    lines = contour_generator(*scene.grid, values, line_type="Separate").lines(level)
    return [np.asarray(line, dtype=float) for line in lines]


def has_straight_regions(scene: Scene) -> bool:
    settings = scene.document.settings
    return scene.document.model.outputs > 1 and not (settings.terms or settings.hidden)


def class_regions(scene: Scene, weights: Floats) -> list[list[Point]]:
    """For each class, the exact polygon in which its score is the highest."""
    rows = scene.document.model.layers(weights)[0]
    regions = []
    for index, own in enumerate(rows):
        corners = scene.mapping.corners
        for other_index, other in enumerate(rows):
            lead = plane.line_of(scene.document, own - other) or Line(0, 0, 0)
            # Of classes that tie everywhere, the first is predicted.
            beaten = other_index < index and not any(lead)
            corners = [] if beaten else positive_part(corners, scene.mapping.line_in_pixels(lead))
        regions.append(corners)
    return regions


def _shared_edges(scene: Scene, regions: list[list[Point]]) -> list[Floats]:
    """The regions' sides, leaving out those along the canvas's rim."""
    inside = scene.mapping.box.adjusted(0.01, 0.01, -0.01, -0.01)
    sides = [
        np.array([corners[i - 1], corners[i]]) for corners in regions for i in range(len(corners))
    ]
    return [side for side in sides if inside.contains(*side.mean(axis=0).tolist())]
