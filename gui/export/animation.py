"""A film's pictures: the canvas with the line gliding, above a strip that says the step."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PIL import Image
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from engine.export.film import PICTURE_MILLISECONDS, Shot
from engine.maths.arrays import Floats
from engine.session.focus import Focus
from gui.canvas import layers
from gui.canvas.glide import Glide
from gui.canvas.scene import CanvasScene
from gui.export.figures import Figure
from gui.export.pictures import image_of
from gui.theme.theme import Theme
from gui.widgets.typesetting import LEADING, TextRun, draw_runs

# The canvas of a large screen is scaled down to this, which is enough for a slide.
_WIDEST = 1600


def strip_height(look: Theme) -> int:
    return round(2 * LEADING * look.sizes.text) + look.gaps(2)


def fitting_ratio(scene: CanvasScene) -> float:
    return min(1.0, _WIDEST / scene.mapping.width)


class Animation:
    def __init__(self, scene: CanvasScene, shots: list[Shot], ratio: float = 1.0) -> None:
        self._scene = replace(scene, focus=Focus(), dense_lit=None, hovered="", stands_alone=True)
        self._shots, self._ratio = shots, ratio
        self._still = layers.still_image(self._scene, ratio)
        self._still_of = scene.points
        self._size = scene.mapping.box.size().toSize() + QSize(0, strip_height(scene.look))
        self.count = sum(shot.pictures for shot in shots)

    def samples(self) -> list[Image.Image]:
        """A few pictures that between them hold the film's colours."""
        shots = self._shots[1], self._shots[len(self._shots) // 2], self._shots[-1]
        return [self.at_rest(shot) for shot in (self._shots[0], *shots)]

    def at_rest(self, shot: Shot) -> Image.Image:
        return self._picture(shot, shot.frame.weights)

    def pictures(self) -> Iterator[tuple[Image.Image, int]]:
        """Each picture, and how many milliseconds it stays. The glide is the canvas's own."""
        glide, clock, tick = Glide(self._shots[0].frame), 0.0, PICTURE_MILLISECONDS / 1000
        for shot in self._shots:
            clock += shot.pictures * tick
            glide.aim(shot.frame, clock, shot.pictures * tick)
            for index in range(shot.pictures - 1):
                yield self._picture(shot, glide.weights(clock + index * tick)), PICTURE_MILLISECONDS
            yield self.at_rest(shot), shot.hold_milliseconds

    def _picture(self, shot: Shot, weights: Floats) -> Image.Image:
        document = replace(shot.frame.document, viewport=self._scene.document.viewport)
        scene = replace(
            self._scene,
            frame=shot.frame,
            document=document,
            points=document.points,
            weights=weights,
            hotspots={},
        )
        # A race's key changes its size, and with that the numbers that it leaves in view.
        if shot.frame.rivals or not document.points.shares_data_with(self._still_of):
            self._still, self._still_of = layers.still_image(scene, self._ratio), document.points
        figure = Figure("", self._size, scene.look, partial(self._paint, scene, shot))
        return _for_pillow(image_of(figure, self._ratio))

    def _paint(self, scene: CanvasScene, shot: Shot, painter: QPainter, look: Theme) -> None:
        canvas = scene.mapping.box
        layers.paint_all(painter, scene, still=self._still)
        strip = QRectF(0, canvas.bottom(), canvas.width(), strip_height(look))
        painter.fillRect(strip, look.colour("card"))
        painter.fillRect(QRectF(0, strip.top(), strip.width(), 1), look.colour("border"))
        step, standing, said = shot.words
        height, inset = LEADING * look.sizes.text, look.gaps(1.5)
        line = QRectF(inset, strip.top() + look.gaps(), strip.width() - 2 * inset, height)
        headline = [TextRun(step, bold=True), TextRun(f"   {standing}", "muted")]
        draw_runs(painter, line, headline, look, "text")
        draw_runs(painter, line.translated(0, height), [TextRun(said)], look, "text")


def _for_pillow(image: QImage) -> Image.Image:
    size = image.width(), image.height()
    return Image.frombytes("RGB", size, image.constBits(), "raw", "BGRX")
