"""The loss, or the mistakes, against the step, for the learner and its rivals."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.language import tr
from engine.session.layout import ViewState
from engine.session.session import Session
from engine.training.endings import Ending
from engine.training.frame import Standing
from engine.training.timeline import CURVE_POINTS
from engine.words.numbers import number, whole
from engine.words.pictures import sample_words
from engine.words.race import lane_names
from engine.words.status import learner_words
from gui.plotting import ink
from gui.plotting.axes_chart import ChartScene
from gui.theme.theme import Theme
from gui.views.parts.controls import Switch
from gui.views.parts.legends import (
    Stroke,
    draw_legend,
    split_for_legend,
)
from gui.views.parts.run_plot import RunPlot, Series
from gui.views.view import on_screen
from gui.widgets.choices import Tick
from gui.widgets.layout import STRETCH, row


class CurveView(RunPlot):
    key = "curve"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.measure = Switch((tr("Loss"), tr("Mistakes")), session.on_change)
        self.log = Tick(tr("Log scale"), self._set_log)
        self.add(row(self.measure, STRETCH, self.log), (self.chart, 1))

    def state(self) -> ViewState:
        return replace(super().state(), second=self.measure.second, log=self.log.isChecked())

    def set_state(self, state: ViewState) -> None:
        self.measure.choose(state.second)
        self._set_log(state.log)
        super().set_state(state)

    def _set_log(self, on: bool) -> None:
        self.log.setChecked(on)
        self.session.on_change()

    @property
    def _shows_mistakes(self) -> bool:
        return self.measure.second and self.frame.document.has_classes

    def _series(self, standing: Standing, turn: int, name: str) -> Series:
        confusion, curve = standing.tally.confusion, standing.curve
        if confusion and self._shows_mistakes:
            values, now = curve.mistakes, float(confusion.mistakes)
            words = whole(confusion.mistakes)
        else:
            values, now = curve.losses, standing.tally.loss or 0.0
            words = tr("diverged") if standing.ending is Ending.DIVERGED else number(now)
        steps = curve.steps
        if standing.now.step > steps[-1]:
            steps, values = np.append(steps, standing.now.step), np.append(values, now)
        stroke = Stroke(name, turn, ink.series_dashes(turn), words)
        return Series(stroke, steps, values, now)

    def prepare(self) -> None:
        frame, counts = self.frame, self._shows_mistakes
        self.measure.setVisible(frame.document.has_classes)
        if counts and self.hides("counts", "measures"):
            self.excuse = tr("The mistakes are hidden.")
            return
        names = (
            lane_names(frame.document)
            if frame.rivals
            else [learner_words(frame.problem, frame.document.notation)]
        )
        series = [self._series(each, n, names[n]) for n, each in enumerate(frame.standings)]
        self.show_series(series, counts, self.log.isChecked())
        unlike = not counts and any(r.problem.loss is not frame.problem.loss for r in frame.rivals)
        self.say(sample_words(CURVE_POINTS, frame.tally.count))
        if unlike:
            self.say(tr("Each learner has its own loss: compare their mistakes."))
        if frame.trail.marks:
            self.say(tr("Blue lines mark edits."))
        if not unlike:
            if frame.furthest:
                self.say(on_screen(tr("Click to go to any step.")))
            else:
                self.say(on_screen(tr("Press Play to draw the curve.")))

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF, QRectF]:
        return split_for_legend(box, look, len(self.series))

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        draw_legend(painter, scene.beside, scene.look, [series.stroke for series in self.series])
