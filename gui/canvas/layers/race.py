"""A race: each rival's line, and a key that tells them apart without colour."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from engine.explain.status import standing_words
from gui.canvas.outlines import outlines
from gui.canvas.scene import Scene
from gui.drawing import ink
from gui.theme import Theme
from gui.widgets.text import Run, draw_runs


def _pen(look: Theme, turn: int) -> QPen:
    width = look.sizes.line * (0.8 if turn else 1)
    return ink.pen(look.colour(look.series(turn)), width, ink.SERIES_DASHES[turn])


def rivals(painter: QPainter, scene: Scene) -> None:
    for turn, rival in enumerate(scene.frame.rivals, 1):
        cut = scene.document.cut_for(rival.problem.loss)
        for line in outlines(scene, rival.problem, rival.now.weights, cut):
            ink.stroke(painter, line, _pen(scene.look, turn))


def key(painter: QPainter, scene: Scene) -> None:
    frame, look, mapping = scene.frame, scene.look, scene.mapping
    if not frame.rivals:
        return
    texts = [standing_words(standing) for standing in (frame, *frame.rivals)]
    size, gap = look.sizes.small, look.gaps()
    sample, height = 2.8 * size, 1.4 * size
    # Widths go up in steps, so that the key keeps still as its numbers change.
    words = max(ink.width_of(text, look.font("small")) for text in texts)
    width = min((words // (3 * size) + 1) * 3 * size + sample + 2.5 * gap, mapping.width - 2 * gap)
    whole = height * len(texts) + gap
    lefts, tops = (
        (mapping.width - width - gap, gap),
        (mapping.height - whole - 3.2 * size, 3.2 * size),
    )
    box = scene.labels.best([QRectF(left, top, width, whole) for top in tops for left in lefts])
    ink.tag(painter, box, "", look)
    for turn, text in enumerate(texts):
        left, y = box.left() + gap, box.top() + gap / 2 + height * (turn + 0.5)
        ink.stroke(painter, [(left, y), (left + sample, y)], _pen(look, turn))
        line = QRectF(left + sample + gap, y - 1, width - sample - 2.5 * gap, 2)
        draw_runs(painter, line, [Run(text, look.series(turn))], look, "small")
