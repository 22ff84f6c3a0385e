"""One card of the gallery: a picture that the canvas's own layers draw, a title and a line."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QPushButton

from engine.document.viewport import Viewport, fitted
from engine.training.frame import Frame
from gui.canvas.small import paint_small
from gui.plotting import ink
from gui.theme.theme import theme
from gui.widgets.typesetting import LEADING, TextRun, draw_runs, wrapped

# In gaps.
_INSET, _BAR = 1.25, 0.5
_FEW_POINTS = 6


def _view_of(frame: Frame) -> Viewport:
    """Close to the points, since the picture is small."""
    view, points = frame.document.viewport, frame.document.points
    if len(points) <= _FEW_POINTS or not view.equal_scales:
        return view
    return fitted(view, points)


class Tile(QPushButton):
    """`cover` works out what the picture shows, which may take a while. It arrives as `frame`."""

    def __init__(
        self, title: str, cover: Callable[[], Frame], chosen: Callable[[], object]
    ) -> None:
        super().__init__()
        self.title, self.cover = title, cover
        self.frame: Frame | None = None
        self.line = TextRun("")
        # How much of a lesson is behind the student.
        self.share = 0.0
        self.all_shown = True
        self._picture_size, self._beside = QSizeF(), False
        self._picture, self._pictured = QPixmap(), object()
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: chosen())

    def say(self, line: str, colour: str = "muted", share: float = 0.0) -> None:
        self.line, self.share = TextRun(line, colour), share
        self.setAccessibleDescription(line)
        self.update()

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        self.update()

    def _words(self, width: float) -> list[tuple[TextRun, str, float]]:
        """Each text, with its role and its height."""
        look = theme()
        return [
            (run, role, len(wrapped([run], look, role, width)) * look.type_size(role) * LEADING)
            for run, role in ((TextRun(self.title, bold=True), "text"), (self.line, "small"))
            if run.text
        ]

    def words_height(self, width: float) -> float:
        """With their margins, in a space of this width."""
        inset = theme().gaps(_INSET)
        return sum(height for *_, height in self._words(width - 2 * inset)) + 1.5 * inset

    def place_picture(self, size: QSizeF, beside: bool) -> None:
        self._picture_size, self._beside = size, beside
        self.update()

    def picture(self) -> QPixmap:
        look, ratio, size = theme(), self.devicePixelRatioF(), self._picture_size
        if self._pictured != (pictured := (self.frame, look, ratio, size)):
            self._pictured = pictured
            self._picture = QPixmap((size * ratio).toSize())
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(look.wash("faint", 0.06))
            if self.frame:
                is_sparse = len(self.frame.document.points) <= _FEW_POINTS
                scale = 0.75 if self._beside else 1.5 if is_sparse else 1.1
                small = replace(look, sizes=replace(look.sizes, marker=look.sizes.marker * scale))
                box = QRectF(-0.5, -0.5, size.width(), size.height())
                with QPainter(self._picture) as painter:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    paint_small(painter, box, small, self.frame, _view_of(self.frame), False)
        return self._picture

    def paintEvent(self, event: QPaintEvent) -> None:
        look, outline = theme(), QPainterPath()
        edge, thickness = "accent" if self.underMouse() else "border", 1
        if self.hasFocus():
            edge, thickness = "visit", 3
        box, inset = QRectF(self.rect()), thickness / 2
        radius = look.sizes.radius
        outline.addRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            painter.fillRect(box, look.colour("card"))
            painter.drawPixmap(0, 0, self.picture())
            bar = look.gaps(_BAR)
            done = QRectF(0, box.height() - bar, box.width() * self.share, bar)
            painter.fillRect(done, look.colour("accent"))
            painter.setClipping(False)
            painter.strokePath(outline, ink.pen(look.colour(edge), thickness))
            self._paint_words(painter)

    def _paint_words(self, painter: QPainter) -> None:
        look, size = theme(), self._picture_size
        left, inset = size.width() if self._beside else 0, look.gaps(_INSET)
        width = self.width() - left
        top = (self.height() - self.words_height(width)) / 2 if self._beside else size.height()
        top += 0.7 * inset
        self.all_shown = True
        for run, role, height in self._words(width - 2 * inset):
            box = QRectF(left + inset, top, width - 2 * inset, height)
            self.all_shown &= draw_runs(painter, box, [run], look, role)
            top += height
