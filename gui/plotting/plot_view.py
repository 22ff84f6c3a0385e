"""What the canvas and every 2-D chart stand on, so that all of them zoom and pan alike.

A pyqtgraph ViewBox works out the ranges, and the layers are items in it. pyqtgraph's own handling
of the mouse takes a slightly shaky click for a drag, and every second quick click for a double
one, so presses and releases are handled here.
"""

import math
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QSinglePointEvent,
    QTouchEvent,
    QWheelEvent,
)

from engine.document.viewport import Range
from engine.maths.geometry import Point
from gui.plotting.hands import NOTCH, Fingers, Scrolling
from gui.plotting.items import PixelItem
from gui.plotting.mapping import Mapping

Buttons = Qt.MouseButton
_CONTROL = Qt.KeyboardModifier.ControlModifier
# For one press of a key or a button.
ZOOM_STEP = 0.8
_ZOOM_PER_NOTCH = 0.85
_PIXELS_PER_NOTCH = 60
# A fingertip is so many times less exact than a mouse.
_FINGER_REACH = 1.6


def new_view_box() -> pg.ViewBox:
    box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
    box.disableAutoRange()
    return box


def ranges_of(box: pg.ViewBox) -> tuple[Range, Range]:
    (left, right), (bottom, top) = box.viewRange()
    return (float(left), float(right)), (float(bottom), float(top))


def pixel_of(event: QSinglePointEvent) -> Point:
    return event.position().x(), event.position().y()


class PlotView(pg.GraphicsView):  # type: ignore[misc]
    """A subclass says where things are in `mapping`, and keeps the ranges given to `show_ranges`.

    Its first layer must cover every pixel.
    """

    def __init__(self) -> None:
        super().__init__(background=None)
        self.box = new_view_box()
        self.setCentralItem(self.box)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        # Qt would follow each change of size or range with a painting of its own, after ours.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        # A dropped file belongs to the window.
        self.setAcceptDrops(False)
        self.viewport().setAcceptDrops(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        self.levels: dict[str, PixelItem] = {}
        self._panning_from: Point | None = None
        self._fingers, self._scrolling = Fingers(self, self), Scrolling()
        self.by_finger = False

    @property
    def reach(self) -> float:
        """How much further than usual a press may be from what it takes hold of."""
        return _FINGER_REACH if self.by_finger else 1.0

    @property
    def is_panning(self) -> bool:
        return self._panning_from is not None

    @property
    def mapping(self) -> Mapping | None:
        """None while there are no axes on show."""
        raise NotImplementedError

    def show_ranges(self, x_range: Range, y_range: Range) -> None:
        """The user has zoomed or panned to these."""
        raise NotImplementedError

    def fit(self) -> None:
        raise NotImplementedError

    def pressed(self, at: Point, other: bool = False, shifted: bool = False) -> None:
        """A button or a finger has gone down. `other` is the right button, or a long press."""

    def moved(self, at: Point) -> None:
        pass

    def released(self) -> None:
        """The last button has come up."""

    def add_level(self, name: str, draw: Callable[[QPainter], None]) -> None:
        """An item that paints in front of those added before it."""
        self.levels[name] = PixelItem(self.box, draw)

    def redraw(self) -> None:
        self.viewport().update()

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """The value under the pixel `about`, or else in the middle, stays where it is."""
        if mapping := self._mapping_in_the_box():
            middle = mapping.box.center()
            centre = mapping.value(mapping.clamp(about or (middle.x(), middle.y())))
            self.box.scaleBy((factor, factor), center=centre)
            self.show_ranges(*ranges_of(self.box))

    def pan(self, across: float, down: float) -> None:
        """Moves the picture by so many pixels."""
        if mapping := self._mapping_in_the_box():
            self.box.translateBy((-across * mapping.x_per_pixel, down * mapping.y_per_pixel))
            self.show_ranges(*ranges_of(self.box))

    def _mapping_in_the_box(self) -> Mapping | None:
        """A chart's axes can change at every frame, so the box hears of them only when needed."""
        mapping = self.mapping
        if mapping and (mapping.x_range, mapping.y_range) != ranges_of(self.box):
            self.box.setRange(xRange=mapping.x_range, yRange=mapping.y_range, padding=0)
        return mapping

    def start_panning(self, at: Point) -> None:
        """What is at this pixel follows the hand, until it lets go."""
        self._panning_from = at
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def _stop_panning(self) -> None:
        if self._panning_from:
            self._panning_from = None
            self.viewport().unsetCursor()

    def follow(self, at: Point) -> None:
        if not self._panning_from:
            self.moved(at)
        # That move may have been the one to begin a pan.
        if self._panning_from:
            self.pan(at[0] - self._panning_from[0], at[1] - self._panning_from[1])
            self._panning_from = at

    def let_go(self) -> None:
        self._stop_panning()
        self.released()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A release can go astray, to a menu or another window, so a first button starts afresh.
        if event.buttons() != event.button():
            return
        self._stop_panning()
        self.by_finger = False
        if event.button() == Buttons.MiddleButton or event.modifiers() & _CONTROL:
            self.start_panning(pixel_of(event))
        elif event.button() in (Buttons.LeftButton, Buttons.RightButton):
            shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.pressed(pixel_of(event), event.button() == Buttons.RightButton, shifted)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.by_finger = False
        if not event.buttons():
            self._stop_panning()
        self.follow(pixel_of(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self.let_go()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.buttons():
            # A drag goes by the axes that it began on.
            return
        # Windows sends a touchpad's pinch as the wheel with Ctrl.
        if event.modifiers() & _CONTROL or not self._scrolling.is_a_stroke(event):
            self.zoom(_ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH), pixel_of(event))
            return
        by = event.pixelDelta().toPointF()
        if by.isNull():
            by = event.angleDelta().toPointF() * (_PIXELS_PER_NOTCH / NOTCH)
        if not by.isNull():
            self.pan(by.x(), by.y())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent):
            # A Mac also reports fingers on its touchpad, which are only moving the pointer.
            event.setAccepted(event.deviceType() == QInputDevice.DeviceType.TouchScreen)
            if event.isAccepted():
                self.by_finger = True
                self._fingers.take(event)
            return event.isAccepted()
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(math.exp(-event.value()), pixel_of(event))
            elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
                self.pan(event.delta().x(), event.delta().y())
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
