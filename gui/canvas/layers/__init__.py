"""What the canvas draws, from back to front. A layer is a function of a painter and a Scene.

Labels take their places in this order too, so the ones that matter most come early.
"""

from collections.abc import Callable

from PySide6.QtGui import QPainter

from gui.canvas.layers import axes, boundary, ghosts, marks, one_feature, points, regions, words
from gui.canvas.scene import Scene

Layer = Callable[[QPainter, Scene], None]

BEHIND: tuple[Layer, ...] = (regions.shading,)
# These do not depend on the weights, so the canvas keeps them as one image.
STILL: tuple[Layer, ...] = (axes.grid, points.all_points, points.stacks)
IN_FRONT: tuple[Layer, ...] = (
    points.lit_points,
    axes.names,
    words.side_names,
    ghosts.hidden_units,
    ghosts.margins,
    ghosts.previous,
    one_feature.residuals,
    one_feature.overlay,
    boundary.boundary,
    marks.pulls,
    marks.rings,
    marks.selection,
    boundary.arrow,
    boundary.crossings,
    one_feature.slope_triangle,
    ghosts.rivals,
    ghosts.pins,
    marks.probe,
    words.remarks,
)
# What "hide the line" leaves, for a class to guess at.
WITHOUT_THE_ANSWER: tuple[Layer, ...] = (axes.names, marks.selection)


def paint_all(painter: QPainter, scene: Scene) -> None:
    for layer in (*BEHIND, *STILL, *IN_FRONT):
        layer(painter, scene)
