"""Where on the canvas a notice hides least."""

from PySide6.QtCore import QPoint, QRectF, QSize

from gui.canvas.scene import CanvasScene
from gui.plotting.crowding import coords, costs_of

# As shares of the room, in order of preference: along the top, then along the foot.
_PLACES = [(across, down) for down in (0, 1) for across in (0.5, 0.25, 0.75, 0, 1)]


def clearest_corner(size: QSize, scene: CanvasScene, words: list[QRectF]) -> QPoint:
    """The notice's top left corner. It would sooner cover words than points or buttons."""
    mapping, look, gap = scene.mapping, scene.look, scene.look.gaps(1.5)
    # An axis that is out of view has its numbers along the foot.
    foot = 2 * look.sizes.text
    spare = mapping.box.adjusted(gap, gap, -gap - size.width(), -foot - size.height())
    boxes = [
        QRectF(
            gap + across * spare.width(), gap + down * spare.height(), size.width(), size.height()
        )
        for across, down in _PLACES
    ]
    costs = 8 * costs_of(boxes, scene.seen_at_rest, mapping, look, coords(scene.controls))
    costs += [sum(map(box.intersects, words)) for box in boxes]
    return boxes[int(costs.argmin())].topLeft().toPoint()
