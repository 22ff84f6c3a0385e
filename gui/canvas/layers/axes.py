"""The grid, the axes and their names. An axis that is out of view keeps its numbers at the edge."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine import plane
from engine.maths.geometry import Point, round_step
from gui.canvas.scene import Scene
from gui.drawing import ink
from gui.drawing.mapping import Mapping
from gui.drawing.ticks import tick_labels, tick_step, ticks
from gui.theme import Theme


def grid_steps(mapping: Mapping, look: Theme) -> tuple[float, float]:
    """The spacing of the grid's lines, which is also what points snap to."""
    apart = look.sizes.text * 1.9
    across = tick_step(mapping.x_range, mapping.width, apart)
    up = tick_step(mapping.y_range, mapping.height, apart)
    # On paper, points stand on whole numbers. Keep to them for as long as they are not sparse.
    return 1.0 if across == 0.5 else across, 1.0 if up == 0.5 else up


def _numbered(step: float, per_pixel: float, room: float) -> float:
    """The smallest round multiple of a grid step that leaves room for its number."""
    multiples = (step * times for times in (1, 2, 4, 5, 10, 20, 50))
    round_ones = (value for value in multiples if abs(round_step(value) / value - 1) < 1e-6)
    return next((value for value in round_ones if value / per_pixel >= room), 100 * step)


def _origin(scene: Scene) -> Point:
    return scene.mapping.clamp(scene.mapping.pixel((0.0, 0.0)))


def _shows_levels(scene: Scene) -> bool:
    return scene.document.features == 1 and scene.document.has_classes


def grid(painter: QPainter, scene: Scene) -> None:
    mapping, look = scene.mapping, scene.look
    steps, thickness = grid_steps(mapping, look), max(1, round(look.sizes.hairline))
    for colour, xs, ys in (
        (
            look.colour("ink", 0.07),
            ticks(mapping.x_range, steps[0]),
            ticks(mapping.y_range, steps[1]),
        ),
        (look.colour("muted", 0.85), [0.0], [0.0]),
    ):
        for x in filter(lambda x: 0 <= x < mapping.width, map(mapping.px, xs)):
            painter.fillRect(QRectF(int(x), 0, thickness, mapping.height), colour)
        for y in filter(lambda y: 0 <= y < mapping.height, map(mapping.py, ys)):
            painter.fillRect(QRectF(0, int(y), mapping.width, thickness), colour)
    _numbers(painter, scene, steps)


def _numbers(painter: QPainter, scene: Scene, steps: tuple[float, float]) -> None:
    mapping, look = scene.mapping, scene.look
    font, colour, (origin_x, origin_y) = look.font("small"), look.colour("muted"), _origin(scene)
    size = font.pixelSize()
    widest = max(
        (ink.width_of(t, font) for _, t in tick_labels(mapping.x_range, steps[0])), default=0
    )
    room = 5 * size
    across = _numbered(steps[0], mapping.x_per_pixel, max(room, widest + 1.5 * size))
    up = tick_labels(mapping.y_range, _numbered(steps[1], mapping.y_per_pixel, room))
    if _shows_levels(scene):
        up = [(float(code), str(code)) for code in range(len(scene.points.class_names))]
    tallest = max((ink.width_of(text, font) for _, text in up), default=0)
    to_the_right = origin_x < tallest + size
    row = origin_y + size if origin_y < mapping.height - 2 * size else origin_y - size
    column = origin_x + size / 2 if to_the_right else origin_x - size / 2
    for value, text in tick_labels(mapping.x_range, across):
        x, half = mapping.px(value), ink.width_of(text, font) / 2
        if abs(x - origin_x) > half + size / 2 and half < x < mapping.width - half:
            ink.write(painter, (x, row), text, font, colour, 0.5)
    for value, text in up:
        y = mapping.py(value)
        if min(abs(y - origin_y), abs(y - row)) > size and size < y < mapping.height - size:
            ink.write(painter, (column, y), text, font, colour, 0 if to_the_right else 1)


def names(painter: QPainter, scene: Scene) -> None:
    mapping, look = scene.mapping, scene.look
    font, (origin_x, origin_y), gap = look.font(bold=True), _origin(scene), look.gaps()
    height = font.pixelSize() * 1.5
    for axis, name in enumerate(plane.axis_names(scene.document)):
        text = ink.elided(name, font, mapping.width / 3)
        width = ink.width_of(text, font)
        if axis == 0:
            clear = 2 * look.sizes.small * (origin_y > mapping.height - 2 * look.sizes.small)
            box = QRectF(mapping.width - width - gap, origin_y - height - 2 - clear, width, height)
        else:
            clear = 3.5 * look.sizes.small * (origin_x < 3.5 * look.sizes.small)
            box = QRectF(origin_x + gap + clear, gap / 2, width, height)
        # It steps aside for a point or the line.
        aside = (
            [(0, -height), (-4 * gap, 0)] if axis == 0 else [(-width - 2 * gap, 0), (4 * gap, 0)]
        )
        places = [box, *(box.translated(*shift) for shift in aside)]
        box = scene.hotspots[f"axis {axis}"] = scene.labels.best(places)
        colour = look.colour("accent" if scene.hovered == f"axis {axis}" else "ink")
        ink.write(painter, (box.left(), box.center().y()), text, font, colour)
