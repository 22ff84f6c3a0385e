"""The run's curve of mistakes or loss, which can be dragged to any step."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from engine.language import tr
from engine.maths.arrays import Floats
from engine.session.session import Session
from engine.training.frame import Frame
from engine.words.numbers import number, whole
from gui.plotting import ink
from gui.plotting.mapping import Mapping
from gui.plotting.run_curve import HIGHEST, draw_edits, draw_run_curve, has_blown_up
from gui.theme.theme import Theme, theme
from gui.widgets.accessible import set_tip
from gui.widgets.slider import Slider
from gui.widgets.typesetting import SMALLEST, TextRun, draw_runs


class Scrubber(Slider):
    def __init__(self, session: Session) -> None:
        super().__init__(tr("Timeline"), self._scrub)
        self._session = session
        self.legend = ""
        self._parts: list[str] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(theme().gaps(16), round(theme().sizes.control * 1.6))

    @property
    def _last_step(self) -> int:
        """A student's run may go further than the rule has yet been played."""
        furthest, beside = self._session.frame.furthest, self._session.checker.beside
        return max(furthest, int(beside.steps[-1])) if beside else furthest

    def _scrub(self, share: float, gesture: object) -> None:
        frame = self._session.frame
        step = round(share * self._last_step)
        if gesture is None and step == frame.now.step:
            # A key press must move, even when a notch is less than a step.
            step += int(np.sign(share * self._last_step - step))
        self._session.seek(step)

    def refresh(self) -> None:
        frame = self._session.frame
        step = frame.now.step
        self._parts = [_curve_name(frame), tr("step {step}", step=whole(step))]
        if frame.step and frame.problem.steps_per_pass > 1:
            self._parts.append(tr("pass {number}", number=whole(frame.step.pass_number)))
        self.legend = " · ".join(self._parts)
        set_tip(self, self.legend)
        self.show_value(step, 0, self._last_step)
        self.update()

    def paint(self, painter: QPainter, look: Theme, x: float) -> None:
        frame = self._session.frame
        top, floor = look.sizes.small * 1.5, self.height() - look.sizes.marker * 0.65
        self._paint_legend(painter, look, QRectF(0, 0, self.width(), top - 3))
        ink.stroke(
            painter,
            [(self.x_of(0), floor), (self.x_of(1), floor)],
            ink.pen(look.colour("border"), 2),
        )
        end, curve = max(1, self._last_step), frame.curve
        if (beside := self._session.checker.beside) and not beside.finding.matches:
            astray = [(self.x_of(step / end), floor) for step in beside.steps_astray]
            ink.stroke(painter, astray, ink.pen(look.colour("own"), 3))
        left, width = self.x_of(0), max(1, self.x_of(1) - self.x_of(0))
        if frame.furthest:
            counts = frame.problem.loss.mistake_driven
            shares = _shares(curve.mistakes if counts else curve.losses)
            draw_run_curve(
                painter,
                Mapping((0, end), (0, 1), width, max(1, floor - top - 3), left, top),
                (np.append(curve.steps, frame.furthest), np.append(shares, shares[-1])),
                now=frame.now.step,
                past=ink.pen(look.colour("ink")),
                to_come=ink.pen(look.colour("faint")),
                counts=counts,
            )
        track = Mapping((0, end), (0, 1), width, floor - top - 4, left, top + 4)
        draw_edits(painter, look, track, curve.marks)
        x = self.x_of(frame.now.step / end)
        ink.stroke(painter, [(x, top + 2), (x, floor)], ink.pen(look.colour("visit"), 1.6))
        self.paint_knob(painter, look, QPointF(x, floor), "visit")

    def _paint_legend(self, painter: QPainter, look: Theme, box: QRectF) -> None:
        """Where it is crowded, the pass and then the curve's name are left to the tooltip."""
        font = look.font("small", shrink=SMALLEST)
        choices = self.legend, " · ".join(self._parts[:2]), *self._parts[1:2]
        words = next((w for w in choices if ink.width_of(w, font) <= box.width()), choices[-1])
        self.all_shown = draw_runs(painter, box, [TextRun(words, "muted")], look, "small", 1)


def _curve_name(frame: Frame) -> str:
    is_sampled, loss = frame.timeline.is_sampled, frame.tally.loss
    if frame.problem.loss.mistake_driven:
        return tr("mistakes (curve sampled)") if is_sampled else tr("mistakes")
    if loss is None:
        return tr("loss (curve sampled)") if is_sampled else tr("loss")
    if is_sampled:
        return tr("loss {value} (curve sampled)", value=number(loss))
    return tr("loss {value}", value=number(loss))


def _shares(values: Floats) -> Floats:
    """Heights from 0 to 1. A run that blows up is shown by its order of magnitude."""
    values = np.nan_to_num(values, posinf=HIGHEST)
    values = np.log1p(values) if has_blown_up(values[0], values.max()) else values
    return np.asarray(values / (values.max() or 1))
