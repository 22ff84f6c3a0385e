"""The 3-D view, which turns by dragging or by keys."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QKeySequence, QPainter, QShortcut

from engine.document.document import Document
from engine.document.points import checked_values
from engine.language import joined, tr
from engine.maths.features import BOWL
from engine.maths.geometry import Point, round_step, round_to
from engine.plots.box_cuts import Camera
from engine.plots.shown_points import sample_of
from engine.plots.solid import solid_of, span
from engine.session.layout import ViewState
from engine.session.session import Session
from engine.words.equations import term_name
from engine.words.numbers import number, parse_number
from gui.plotting.chart import Chart, Paint
from gui.theme.theme import Theme, theme
from gui.views.parts.dots import marks_of
from gui.views.parts.scenery import Scenery
from gui.views.view import View
from gui.widgets.button import Button
from gui.widgets.field import Field
from gui.widgets.layout import Flow, row
from gui.widgets.slider import Slider
from gui.widgets.text import Text

_KEY_TURNS = {"Left": (6, 0), "Right": (-6, 0), "Up": (0, -6), "Down": (0, 6)}
_DEGREES_PER_PIXEL = 0.5
_RISE_MILLISECONDS = 900


class Turntable(Chart):
    """Arrows turn it while it has the focus; with Alt they do so wherever the focus is."""

    def __init__(self, paint: Paint) -> None:
        super().__init__(tr("The points in three dimensions"), paint, self._drag)
        self.camera = Camera()
        self._last: tuple[object, Point] = None, (0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        for key, angles in _KEY_TURNS.items():
            turn = partial(self._turn, *angles)
            QShortcut(QKeySequence(f"Alt+{key}"), self, turn)
            QShortcut(QKeySequence(key), self, turn, context=Qt.ShortcutContext.WidgetShortcut)

    def _turn(self, turn: float, tilt: float) -> None:
        self.camera = self.camera.turned(turn, tilt)
        self.update()

    def _drag(self, at: Point, gesture: object) -> None:
        (held, (x, y)), self._last = self._last, (gesture, at)
        if held is gesture:
            self._turn((x - at[0]) * _DEGREES_PER_PIXEL, (at[1] - y) * _DEGREES_PER_PIXEL)


class SolidView(View):
    key = "3d"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.lift = 1.0
        self._built: object = None
        self.chart = self.turntable = Turntable(self._paint)
        self.words = Text(role="small", colour="muted", lines=3, grows=True)
        self._slice_name = Text(hug=True)
        self.slice_slider = Slider(tr("Slice"), self._slide_slice)
        self.slice_field = Field(tr("Slice"), self._type_slice, session.attempt)
        self.lift_slider = Slider(tr("Lift"), self._slide_lift, fill_from=0)
        self.lifters = {t: Button(on_click=partial(self._lift_by, t)) for t in (BOWL, "x1*x2")}
        self._slicing = row(self._slice_name, (self.slice_slider, 1), self.slice_field)
        self._lifting = row(Text(tr("Lift"), hug=True), (self.lift_slider, 1))
        self._offers = Flow(*((button, 1) for button in self.lifters.values()))
        self.add((self.chart, 1), self._slicing, self._lifting, self._offers, self.words)
        self.rise = QVariantAnimation(self)
        self.rise.setKeyValues([(0.0, 0.0), (1.0, 1.0)])
        self.rise.setDuration(_RISE_MILLISECONDS)
        self.rise.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self.rise.valueChanged.connect(self._set_lift)

    def state(self) -> ViewState:
        camera = self.turntable.camera
        return ViewState(angle=(camera.turn, camera.tilt), lift=self.lift)

    def set_state(self, state: ViewState) -> None:
        if state.angle:
            self.turntable.camera = Camera(0, 0).turned(*state.angle)
        self._set_lift(min(max(state.lift, 0.0), 1.0))

    def _lift_by(self, term: str) -> None:
        if self.session.configure(terms=(term,)):
            self.lift = 0.0
            self.rise.start()

    def _slide_lift(self, share: float, gesture: object) -> None:
        self.rise.stop()
        self._set_lift(share)

    def _set_lift(self, share: float) -> None:
        self.lift = share
        self.session.on_change()

    def _slide_slice(self, share: float, gesture: object) -> None:
        low, high = span(self._sample.X[:, 2])
        step = round_step((high - low) / 80)
        self.session.look(slice_at=round_to(low + share * (high - low), step))

    def _type_slice(self, text: str) -> None:
        self.session.look(slice_at=float(checked_values(parse_number(text))))

    def refresh(self) -> None:
        frame, view = self.session.frame, self.session.document.viewport
        if self._built != (built := (frame, view.slice_at, self.lift)):
            self._document, self._sample = frame.document, sample_of(frame)
            self.solid, self._built = solid_of(frame, self._sample, view, self.lift), built
        hint = "" if theme().presenting else tr("Drag or Alt+arrows turn it.")
        self.words.set(joined((self.solid.words, self._sample.note, hint)))
        self._show_controls(frame.document, view.slice_at)
        super().refresh()

    def _show_controls(self, document: Document, slice_at: float) -> None:
        names, lifted = document.points.feature_names, bool(document.settings.terms)
        liftable = document.features == 2 and document.has_classes
        self._slicing.setVisible(document.features == 3)
        self._lifting.setVisible(liftable and lifted)
        self._offers.setVisible(liftable and not lifted)
        self.lift_slider.show_value(self.lift)
        for term, button in self.lifters.items():
            button.set_label(tr("Lift by {term}", term=term_name(term, names).strip("()")))
        self._offers.reflow()
        if document.features == 3:
            low, high = span(self._sample.X[:, 2])
            self._slice_name.set(tr("Slice at {feature}", feature=names[2]))
            self.slice_slider.show_value(slice_at, low, high)
            self.slice_field.show_value(number(slice_at, 6))

    def _paint(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        solid, told = self.solid, "line" not in self.session.covered
        if not told:
            bowl = self._document.features == 2 and self._document.has_classes
            wires = {part: kept for part, kept in solid.lines.items() if bowl and part == "wires"}
            solid = replace(solid, sheets=[], lines=wires)
        dots = marks_of(self._document, self._sample, look, told)
        Scenery(painter, box, look, self.turntable.camera).paint(solid, dots)
