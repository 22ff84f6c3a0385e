"""Ink over the window, as on a sheet of glass. It is no part of the document."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from engine.language import tr
from engine.maths.geometry import Point
from gui.canvas.canvas import Canvas
from gui.plotting import ink
from gui.plotting.mapping import Mapping
from gui.plotting.plot_view import pixel_of
from gui.theme.theme import theme
from gui.window.body import Body


@dataclass(frozen=True, eq=False)
class PenStroke:
    pixels: list[Point]
    # For one begun on the canvas, where the axes then were, so that it can follow them.
    axes: Mapping | None


class Pen(QWidget):
    """While in hand it takes every click on the body. Put down, it lets them all through."""

    def __init__(self, body: Body, canvas: Canvas, changed: Callable[[], object]) -> None:
        super().__init__(body)
        self._body, self._canvas, self._changed = body, canvas, changed
        self.in_hand = False
        self.strokes: tuple[PenStroke, ...] = ()
        self._past: list[tuple[PenStroke, ...]] = []
        self._future: list[tuple[PenStroke, ...]] = []
        self._drawing: PenStroke | None = None
        # The finished strokes, since the canvas beneath may be painted at every frame.
        self._picture = QPixmap()
        self._inked = QRectF()
        self._pictured: object = None
        self._subject: object = None
        self._arrangement: object = None
        self.setAccessibleName(tr("Ink"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.hide()

    def toggle(self) -> None:
        self.in_hand, self._drawing = not self.in_hand, None
        self._canvas.end_gesture()
        self._changed()

    def put_down(self) -> None:
        if self.in_hand:
            self.toggle()

    def clear(self) -> None:
        self._record(())

    def can_travel(self, back: bool) -> bool:
        return bool(self._past if back else self._future)

    def travel(self, back: bool) -> None:
        source, other = (self._past, self._future) if back else (self._future, self._past)
        other.append(self.strokes)
        self.strokes = source.pop()
        self._changed()

    def _record(self, strokes: tuple[PenStroke, ...]) -> None:
        self._past.append(self.strokes)
        self.strokes, self._future = strokes, []
        self._changed()

    def refresh(self, subject: object, arrangement: object) -> None:
        """Ink lasts as long as what it is about. Off the canvas, that must also stay in place."""
        if subject != self._subject:
            self.strokes, self._past, self._future = (), [], []
        elif arrangement != self._arrangement and not all(s.axes for s in self.strokes):
            self.strokes = tuple(stroke for stroke in self.strokes if stroke.axes)
            self._past, self._future = [], []
        self._subject, self._arrangement = subject, arrangement
        self.setVisible(self.in_hand or bool(self.strokes))
        if self.isVisible():
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not self.in_hand)
            self.setGeometry(self._body.rect())
            self.raise_()
            self._keep_the_picture()

    def _axes(self) -> Mapping | None:
        """The canvas's, in this widget's pixels."""
        if not self._canvas.isVisible():
            return None
        mapping, corner = self._canvas.mapping, self._canvas.mapTo(self._body, QPointF())
        return Mapping.onto(mapping.box.translated(corner), mapping.x_range, mapping.y_range)

    def _keep_the_picture(self) -> None:
        axes, ratio = self._axes(), self.devicePixelRatioF()
        if self._pictured == (wanted := (self.strokes, axes, self.size(), ratio, theme())):
            return
        self._pictured, self._inked = wanted, QRectF()
        self._picture = QPixmap(self.size() * ratio)
        self._picture.setDevicePixelRatio(ratio)
        self._picture.fill(Qt.GlobalColor.transparent)
        with QPainter(self._picture) as painter:
            for stroke in self.strokes:
                if stroke.axes in (None, axes):
                    painter.setClipping(False)
                    self._inked |= _draw(painter, stroke.pixels)
                elif stroke.axes and axes:
                    painter.setClipRect(axes.box)
                    moved = [axes.pixel(stroke.axes.value(pixel)) for pixel in stroke.pixels]
                    self._inked |= _draw(painter, moved)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._canvas.setFocus()
        if event.button() == Qt.MouseButton.LeftButton:
            axes = self._axes()
            is_on_canvas = axes and axes.box.contains(event.position())
            self._drawing = PenStroke([pixel_of(event)], axes if is_on_canvas else None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drawing:
            self._drawing.pixels.append(pixel_of(event))
            self.update(_box_around(self._drawing.pixels[-2:]).toAlignedRect())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        stroke, self._drawing = self._drawing, None
        if not stroke:
            return
        if button := self._lesson_button_tapped(stroke):
            self.update()
            button.click()
        else:
            self._record((*self.strokes, stroke))
            self._keep_the_picture()

    def _lesson_button_tapped(self, stroke: PenStroke) -> QAbstractButton | None:
        """So that a guess can be drawn and the answer revealed without putting the pen down."""
        sheet, first = self._body.sheet, stroke.pixels[0]
        if not sheet or any(math.dist(first, at) > theme().gaps() for at in stroke.pixels):
            return None
        under = sheet.childAt(sheet.mapFrom(self._body, QPointF(*first)))
        return under if isinstance(under, QAbstractButton) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.strokes:
                painter.setClipRect(self._inked.toAlignedRect())
                painter.drawPixmap(0, 0, self._picture)
                painter.setClipping(False)
            if self._drawing:
                _draw(painter, self._drawing.pixels)


def _box_around(pixels: list[Point]) -> QRectF:
    air = theme().sizes.line * 2
    return ink.polygon(pixels).boundingRect().adjusted(-air, -air, air, air)


def _draw(painter: QPainter, pixels: list[Point]) -> QRectF:
    """Returns the box that it covers."""
    look = theme()
    pen = ink.pen(look.colour("pen"), look.sizes.line)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    ink.stroke(painter, np.array(pixels), pen)
    # A tap leaves a dot.
    painter.drawPoint(QPointF(*pixels[0]))
    return _box_around(pixels)
