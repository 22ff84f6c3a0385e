"""A view round one chart, with a note under it, and results worked out behind it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from engine.language import Phrase, joined, tr
from engine.maths.geometry import Point
from engine.session.latest import Latest
from engine.session.layout import ViewState
from engine.session.session import Session
from gui.plotting import markers
from gui.plotting.axes import Axis
from gui.plotting.axes_chart import AxesChart, ChartScene, Layer
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme, theme
from gui.views.parts.legends import split
from gui.views.view import View
from gui.widgets.button import Button
from gui.widgets.layout import Box
from gui.widgets.typesetting import LEADING, TextRun, draw_runs, least_height

WORKING = Phrase("Working it out…")


class Plot(View):
    """A subclass gets ready in `prepare`, names its `axes`, and paints in the `draw_…` layers."""

    chart: AxesChart

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        layers: dict[str, Layer] = {
            "curves": self._paint_curves,
            "marks": self._paint_marks,
            "words": self._paint_words,
        }
        self.chart = AxesChart(self.title(), self._lay_out, layers, self._touch, self._is_on_handle)
        self.chart.held_changed.connect(self.ranges_changed)
        self._floating: Button | None = None
        self.fit = self.add_fit_button()
        # The frame that was prepared for. The session's may move on before the next paint.
        self.frame = session.frame
        # Why there is no picture; and what to say under it, when there is one.
        self.excuse, self.note = WORKING(), ""
        # Names and values, for a view that lists some beside its chart.
        self.readings: dict[str, str] = {}
        self._note_room: tuple[object, float] = None, 0
        self._jobs: list[Latest[Any]] = []
        self._gesture: object = None
        self._held_for: object = None

    def add_fit_button(self) -> Button:
        self._floating = Button.bare("corners-out", tr("Fit the axes again"), self.chart.fit)
        self._floating.setParent(self.chart)
        self._floating.hide()
        return self._floating

    def _place_fit_button(self, button: Button) -> None:
        """It shows at the corner of the axes, once they have been zoomed or panned."""
        box, size = QRectF(self.chart.rect()), button.sizeHint()
        axes = self._lay_out(box, theme()).axes if self.chart.held else None
        button.setVisible(axes is not None)
        if axes:
            top = max(0, round(axes.mapping.top - 2 * theme().sizes.small))
            button.setGeometry(QRect(QPoint(self.chart.width() - size.width(), top), size))

    def job(self) -> Latest[Any]:
        self._jobs.append(Latest(self.session.worker, lambda _: self.session.on_change()))
        return self._jobs[-1]

    def prepare(self) -> None:
        raise NotImplementedError

    def axes(self) -> tuple[Axis, Axis]:
        """Across and up, with the ranges that they have until the user chooses others."""
        raise NotImplementedError

    def units(self) -> object:
        """What the axes measure. When that changes, the user's ranges no longer mean anything."""
        return None

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF | None, QRectF]:
        """The room for the axes, if there is any, and the room for `draw_beside`."""
        return box, QRectF()

    def note_height(self, look: Theme) -> float:
        """The note has two lines, so that the axes keep their size as it changes."""
        return look.sizes.small * LEADING * (1.6 if look.presenting else 2)

    def reading_of(self, fact: str, arguments: tuple[float, ...]) -> int | None:
        """Which of its `readings` gives a fact that a lesson cites, if any does."""
        return None

    def place_of(self, fact: str, arguments: tuple[float, ...]) -> QRect:
        """Where in the view that reading is. It is empty if there is none."""
        if self.excuse or (index := self.reading_of(fact, arguments)) is None:
            return QRect()
        box = self._lay_out(QRectF(self.chart.rect()), theme()).beside
        box.setHeight(box.height() / len(self.readings))
        return box.translated(0, index * box.height() - 1).toRect().translated(self.chart.pos())

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        """What is cut off at the edge of the axes."""

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        """What goes over the curves, and may overhang that edge."""

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        """A legend, readings or a table."""

    @property
    def handle_reach(self) -> float:
        return theme().sizes.marker * self.chart.reach

    def gap_to_handle(self, mapping: Mapping, pixel: Point) -> float:
        """How far it is to something that can be dragged. Anywhere else a drag pans."""
        return math.inf

    def press(self, mapping: Mapping, pixel: Point) -> None:
        """A click, or a press on a handle. `drag` follows at once, and with each move."""

    def drag(self, mapping: Mapping, pixel: Point, gesture: object) -> None:
        pass

    def ranges_changed(self) -> None:
        self.session.on_change()

    def state(self) -> ViewState:
        return ViewState(spans=self.chart.held)

    def set_state(self, state: ViewState) -> None:
        # Spans that come with `axes` are those of weights, and meant for a view beside this one.
        self.restore_ranges(() if state.axes else state.spans)

    def restore_ranges(self, spans: tuple[tuple[float, float], ...]) -> None:
        """They are taken to be in whatever units the axes have next."""
        self._held_for = None
        if spans or self.chart.held:
            self.chart.hold(spans)

    @property
    def is_narrow(self) -> bool:
        """As on a 4:3 projector, where a row of controls does not fit in large type."""
        return self.width() < 19 * theme().sizes.text

    def fold(self, controls: Box, spacing: float) -> None:
        """Turns a row into a column while the view is narrow."""
        ways = QBoxLayout.Direction
        controls.box.setDirection(ways.TopToBottom if self.is_narrow else ways.LeftToRight)
        controls.box.setSpacing(theme().gaps(0.25 if self.is_narrow else spacing))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.session.on_change()

    def hides(self, *parts: str) -> bool:
        return not self.session.covered.isdisjoint(parts)

    def say(self, *sentences: str) -> None:
        """Adds to the note."""
        self.note = joined((self.note, *sentences))

    def refresh(self) -> None:
        self.frame, self.excuse, self.note = self.session.frame, "", ""
        self.prepare()
        # Opening another document starts another history.
        held_for, self._held_for = self._held_for, (self.units(), self.session.history)
        if self.chart.held and held_for not in (None, self._held_for):
            self.chart.fit()
        if self._floating:
            self._place_fit_button(self._floating)
        self.chart.setAccessibleDescription(self.excuse or self.note)
        super().refresh()

    def closing(self) -> None:
        for job in self._jobs:
            job.forget()

    def _room_for_note(self, width: float, look: Theme) -> float:
        """A long note gets more, and keeps it for as long as the width and the type last."""
        if not (usual := self.note_height(look)):
            return 0
        made_for, height = self._note_room
        needed = least_height([TextRun(self.note)], look, "small", width)
        height = max(needed, height if made_for == (width, look) else usual)
        self._note_room = (width, look), height
        return height

    def _lay_out(self, box: QRectF, look: Theme) -> ChartScene:
        if self.excuse:
            return ChartScene(look, box, None, QRectF(), box)
        height = self._room_for_note(box.width(), look)
        rest, note = split(box, height, look.gaps(0.5) if height else 0)
        room, beside = self.divide(rest, look)
        axes = None if room is None else self.chart.axes(room, look, *self.axes())
        return ChartScene(look, box, axes, beside, note)

    def _paint_curves(self, painter: QPainter, scene: ChartScene) -> None:
        if scene.axes:
            with clipped(painter, scene.axes.mapping):
                self.draw_curves(painter, scene.axes.mapping, scene.look)

    def _paint_marks(self, painter: QPainter, scene: ChartScene) -> None:
        if scene.axes:
            self.draw_marks(painter, scene.axes.mapping, scene.look)

    def _paint_words(self, painter: QPainter, scene: ChartScene) -> None:
        if self.excuse:
            draw_runs(painter, scene.box, [TextRun(self.excuse, "muted")], scene.look, "text", 0.5)
            return
        self.draw_beside(painter, scene)
        if self.note:
            draw_runs(painter, scene.note, [TextRun(self.note, "muted")], scene.look, "small")

    def _is_on_handle(self, pixel: Point) -> bool:
        mapping = self.chart.mapping
        if mapping is None or self.excuse:
            return False
        return self.gap_to_handle(mapping, pixel) <= self.handle_reach

    def _touch(self, pixel: Point, gesture: object) -> None:
        mapping = self.chart.mapping
        if mapping is None or self.excuse:
            return
        if gesture is not self._gesture:
            if not mapping.shows(np.array(pixel), mapping.width / 25):
                self.chart.gesture = None
                return
            self._gesture = gesture
            self.press(mapping, pixel)
        self.drag(mapping, mapping.clamp(pixel), gesture)


@contextmanager
def clipped(painter: QPainter, mapping: Mapping) -> Iterator[None]:
    painter.save()
    painter.setClipRect(mapping.box.adjusted(-2, -2, 2, 2).toAlignedRect())
    yield
    painter.restore()


def draw_now(
    painter: QPainter, mapping: Mapping, look: Theme, pixel: Point, colour: str = "visit"
) -> None:
    """The dot that marks where things stand, if that is in view."""
    if mapping.shows(at := np.array([pixel]), 1).all():
        markers.stamp(painter, markers.dot(colour, look), at)
