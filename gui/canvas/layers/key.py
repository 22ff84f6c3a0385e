"""The key: a name for each mark that is on the canvas now."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.document.points import PointSet
from engine.language import tr, trc
from engine.maths.arrays import Floats
from gui.canvas.layers import point_labels
from gui.canvas.layers.axes import axes_of
from gui.canvas.scene import CanvasScene
from gui.plotting import ink, markers
from gui.plotting.axes import Axes, clear_of_numbers
from gui.plotting.boxes import edges_of, overlaps
from gui.plotting.crowding import Coords, coords, costs_of
from gui.theme.theme import Theme
from gui.widgets.legend import LegendEntry, draw_sample
from gui.widgets.typesetting import TextRun

# A sample's width and a row's height, in letter heights.
_SAMPLE, _LEADING = 1.4, 1.4
# It costs more to hide that than any numbers and points.
_OVER_A_RACE_KEY = 100
# Places to try, as shares of the room: the corners, and then along the edges.
_PLACES = np.array(
    [(0, 1), (1, 0), (1, 1), (0, 0), (0.2, 1), (0.8, 0), (0, 0.8), (1, 0.2), (1, 0.8), (0, 0.2)]
)


class _Layout(NamedTuple):
    box: QRectF
    # Where each entry starts, from the box's top left corner.
    starts: list[tuple[float, float]]


def keep_clear(painter: QPainter, scene: CanvasScene) -> None:
    """Labels stay off the words that do not move with the line, and off the canvas's buttons."""
    numbers = [box for _, box in axes_of(scene).numbers]
    scene.labels.keep_off(numbers + [label.box for label in point_labels.placed(scene)])
    scene.labels.taken.extend(scene.controls)


def name_points(painter: QPainter, scene: CanvasScene) -> None:
    document, look, points = scene.document, scene.look, scene.points
    kinds = markers.point_markers(document, look, scale=0.85)
    # In the window, the toolbar names the classes.
    if document.has_classes and scene.stands_alone:
        for name, marker in zip(document.class_names, kinds, strict=True):
            scene.name_mark(name, marker)
    if not document.has_classes and len(kinds) > 1 and len(points):
        scene.name_mark(tr("low {label}", label=points.label_name), kinds[0])
        scene.name_mark(tr("high {label}", label=points.label_name), kinds[-1])
    if not scene.is_dense and points.held.any():
        scene.name_mark(trc("key", "held back"), markers.dot("muted", look, hollow=True))


def room_for_key(painter: QPainter, scene: CanvasScene) -> None:
    if layout := _layout_of(scene):
        scene.labels.taken.append(layout.box)


def key(painter: QPainter, scene: CanvasScene) -> None:
    if not (layout := _layout_of(scene)):
        return
    look, box = scene.look, layout.box
    font, size = look.font("small"), look.sizes.small
    painter.setPen(ink.NO_PEN)
    painter.setBrush(look.colour("card", 0.88))
    painter.drawRoundedRect(box, look.sizes.radius * 0.6, look.sizes.radius * 0.6)
    for (name, sample), (across, down) in zip(scene.marks.items(), layout.starts, strict=True):
        x, y = box.left() + across, box.top() + down
        draw_sample(painter, LegendEntry(TextRun(name), sample), x, _SAMPLE * size, y)
        text = _fitted(name, look, scene.mapping.width)
        ink.write(painter, (x + (_SAMPLE + 0.35) * size, y), text, font, look.colour("muted"))


def _layout_of(scene: CanvasScene) -> _Layout | None:
    if not (scene.marks and scene.document.viewport.key):
        return None
    avoided = [label.box for label in point_labels.placed(scene)]
    axis_names = (scene.hotspots.get(name) for name in ("axis 0", "axis 1"))
    places = coords([*avoided, *axis_names, *scene.controls])
    names, points = tuple(scene.marks), scene.seen_at_rest
    layouts, edges, costs = _laid_out(names, points, axes_of(scene), scene.look, places)
    if scene.key_box:
        costs = costs + _OVER_A_RACE_KEY * overlaps(edges, edges_of([scene.key_box]))[:, 0]
    # It would sooner cover the line's end than a point.
    return layouts[int((costs + 0.5 * scene.labels.crossed_by("boundary", edges)).argmin())]


def _fitted(name: str, look: Theme, canvas_width: float) -> str:
    return ink.elided(name, look.font("small"), canvas_width * 0.8)


def _shapes(widths: list[float], look: Theme, canvas_width: float) -> Iterator[_Layout]:
    """The entries in rows of half the canvas, in a column, and in rows of all of it."""
    size = look.sizes.small
    for widest in (canvas_width * 0.5, 0, canvas_width * 0.85):
        starts: list[tuple[float, float]] = []
        right, x, y = 0.0, 0.4 * size, (_LEADING / 2 + 0.15) * size
        for width in widths:
            if starts and x + width > widest:
                x, y = 0.4 * size, y + _LEADING * size
            starts.append((x, y))
            right = max(right, x + width + 0.5 * size)
            x += width + size
        yield _Layout(QRectF(0, 0, right, y + (_LEADING / 2 + 0.15) * size), starts)


@lru_cache(maxsize=32)
def _laid_out(
    names: tuple[str, ...],
    points: PointSet,
    axes: Axes,
    look: Theme,
    avoided: Coords,
) -> tuple[list[_Layout], Floats, Floats]:
    """Each way to lay the key out, with its edges and what it would hide of all that is still."""
    mapping, size, gap = axes.mapping, look.sizes.small, look.gaps(0.75)
    texts = (_fitted(name, look, mapping.width) for name in names)
    widths = [(_SAMPLE + 0.35) * size + ink.width_of(text, look.font("small")) for text in texts]
    room = clear_of_numbers(mapping, look, gap)
    shapes = list(_shapes(widths, look, mapping.width))
    layouts = [
        shape._replace(
            box=shape.box.translated(
                room.left() + across * (room.width() - shape.box.width()),
                room.top() + down * (room.height() - shape.box.height()),
            )
        )
        for across, down in _PLACES.tolist()
        for shape in shapes
    ]
    words = (*avoided, *coords(box for _, box in axes.numbers))
    boxes = [layout.box for layout in layouts]
    return layouts, edges_of(boxes), costs_of(boxes, points, mapping, look, words)
