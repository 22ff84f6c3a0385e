"""The small buttons at the canvas's edge: zoom and fit, and the lock and snap while they are on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from engine.document.viewport import Viewport
from engine.language import tr
from engine.session.session import Session
from gui.plotting import ink
from gui.plotting.plot_view import ZOOM_STEP, PlotView
from gui.theme.theme import Theme, theme
from gui.widgets.accessible import set_tip
from gui.widgets.button import Button


def toggle_lock(session: Session) -> None:
    """Its words take the place of any that said that the points were locked."""
    session.look(locked=not session.document.viewport.locked)
    if not session.document.viewport.locked:
        session.on_remark(tr("The points are unlocked."))


class _Quiet(Button):
    def __init__(self, parent: QWidget, symbol: str, name: str, act: Callable[[], object]) -> None:
        super().__init__(name, act, "quiet", symbol, name)
        self.shows_label = False
        self.setParent(parent)

    def _paint_plate(self, painter: QPainter, look: Theme) -> str:
        if self.isChecked() or self.underMouse():
            return super()._paint_plate(painter, look)
        painter.setPen(ink.NO_PEN)
        painter.setBrush(look.colour("card", 0.7))
        radius = look.sizes.radius * 0.8
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), radius, radius)
        return "muted"


class CanvasButtons(QWidget):
    """A click between two buttons stops here, and places no point."""

    def __init__(self, canvas: PlotView, session: Session) -> None:
        super().__init__(canvas)
        self._canvas, self._session = canvas, session
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.zoom_in = _Quiet(self, "plus", tr("Zoom in"), partial(canvas.zoom, ZOOM_STEP))
        self.zoom_out = _Quiet(self, "minus", tr("Zoom out"), partial(canvas.zoom, 1 / ZOOM_STEP))
        self.fit = _Quiet(self, "corners-out", tr("Fit to the points"), canvas.fit)
        self.lock = _Quiet(self, "lock", tr("Lock the points"), partial(toggle_lock, session))
        self.snap = _Quiet(self, "magnet", tr("Snap to grid"), self._toggle_snap)
        self._switches = {"locked": self.lock, "snap": self.snap}
        for switch in self._switches.values():
            switch.setCheckable(True)
        # A switch that is turned off stays for this document, so that a second click finds it.
        self._kept: dict[str, object] = {}
        self._arranged: object = None

    def _toggle_snap(self) -> None:
        self._kept["snap"] = self._session.history
        self._session.look(snap=not self._session.document.viewport.snap)

    def refresh(self) -> None:
        view, history, look = self._session.document.viewport, self._session.history, theme()
        if view.locked:
            self._kept["locked"] = history
        wanted = [
            switch
            for setting, switch in self._switches.items()
            if getattr(view, setting) or self._kept.get(setting) is history
        ]
        document, home = self._session.document, Viewport()
        has_moved = (view.x_range, view.y_range) != (home.x_range, home.y_range)
        # The first screen has nothing to zoom in on.
        if len(document.points) or document.now.weights.any() or has_moved:
            wanted = [self.zoom_in, self.zoom_out, self.fit, *wanted]
        if self._arranged == (state := (view.locked, view.snap, wanted, self._canvas.size(), look)):
            return
        self._arranged = state
        self.lock.symbol = "lock" if view.locked else "lock-open"
        if view.locked:
            set_tip(self.lock, tr("The points are locked. Click to unlock them."))
        else:
            set_tip(self.lock, tr("Lock the points"))
        for setting, switch in self._switches.items():
            switch.setChecked(getattr(view, setting))
        for button in self.findChildren(_Quiet):
            button.setVisible(button in wanted)
        self._stack(wanted, look)

    def _stack(self, buttons: list[_Quiet], look: Theme) -> None:
        """Down the right edge, leaving the corner for the name of its side."""
        side = round(look.sizes.control * 0.9)
        for place, button in enumerate(buttons):
            button.setGeometry(0, place * side, side, side)
        height = side * len(buttons)
        top = min(round(look.sizes.text * 2.8), max(0, self._canvas.height() - height))
        self.setGeometry(self._canvas.width() - side - look.gaps(0.75), top, side, height)
        self.update()
