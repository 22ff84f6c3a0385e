"""Every threshold at once: the ROC curve, and precision against recall."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.language import tr
from engine.maths.geometry import Point
from engine.maths.metrics import Confusion, Share
from engine.plots.samples import dots_of
from engine.plots.thresholds import ThresholdSweep, operating_point, sweeps
from engine.session.latest import Latest
from engine.session.layout import ViewState
from engine.session.session import Session
from engine.words.numbers import fraction, number
from gui.plotting import ink, markers
from gui.plotting.axes import Axis
from gui.plotting.axes_chart import ChartScene
from gui.plotting.curves import cropped, simplified
from gui.plotting.mapping import Mapping
from gui.plotting.point_marks import PointMarks, box_selected
from gui.theme.theme import Theme
from gui.views.parts.controls import Switch, Threshold
from gui.views.parts.legends import (
    Stroke,
    draw_legend,
    split_for_legend,
    training_and_held_back,
)
from gui.views.parts.plot import WORKING, Plot, draw_now
from gui.widgets.layout import STRETCH, row

_FEW_POINTS = 2000
_SHARES = -0.03, 1.03


class RocView(Plot):
    key = "roc"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.kind = Switch((tr("ROC"), tr("Precision and recall")), session.on_change)
        self.threshold = Threshold(session)
        self.add(row(self.kind, STRETCH), self.threshold, (self.chart, 1))
        self._sweeps: Latest[list[ThresholdSweep]] = self.job()
        self.strokes: list[Stroke] = []
        # Where the counts in the panel stand on the curve.
        self.dot: Point | None = None

    @property
    def is_roc(self) -> bool:
        return not self.kind.second

    def state(self) -> ViewState:
        return replace(super().state(), second=self.kind.second)

    def set_state(self, state: ViewState) -> None:
        self.kind.choose(state.second)
        super().set_state(state)

    def prepare(self) -> None:
        frame = self.frame
        self.threshold.refresh()
        confusion, names = frame.tally.confusion, frame.document.class_names
        if confusion is None or not confusion.matrix.sum(axis=1).all():
            self.excuse = tr(
                "These curves need training points of both {yes} and {no}.",
                yes=names[1],
                no=names[0],
            )
            return
        question = frame.problem.data, frame.problem.model, frame.trained.tobytes()
        self._sweeps.ask(question, lambda: sweeps(frame), len(frame.document.points) <= _FEW_POINTS)
        if not self._sweeps.answer or self._sweeps.answer[0].ranking.auc is None:
            self.excuse = WORKING()
            return
        hidden = self.hides("counts", "measures")
        self.dot = None if hidden else operating_point(confusion, self.is_roc)
        self.strokes = [
            stroke._replace(value=self._area_words(sweep))
            for sweep, stroke in zip(self._sweeps.answer, training_and_held_back(), strict=False)
        ]
        self.say(tr("The dot is hidden with the counts.") if hidden else self._dot_words(confusion))
        if len(self._sweeps.answer[0].ranking.thresholds) == 1:
            self.say(tr("Every score is tied."))
        elif not frame.document.has_threshold:
            self.say(tr("Choose Logistic to move the threshold."))

    def _area_words(self, sweep: ThresholdSweep) -> str:
        if sweep.ranking.auc is None:
            return tr("only one class")
        if self.hides("measures") or not self.is_roc:
            return ""
        return tr("area {area}", area=number(sweep.ranking.auc))

    def _dot_words(self, confusion: Confusion) -> str:
        recall = fraction(confusion.recall)
        if self.is_roc:
            alarms = Share(confusion.counts["fp"], int(confusion.matrix[0].sum()))
            return tr(
                "Recall {recall}, false positives {alarms}.", recall=recall, alarms=fraction(alarms)
            )
        if not confusion.precision.whole:
            return tr("Recall {recall}; precision is undefined, so there is no dot.", recall=recall)
        precision = fraction(confusion.precision)
        return tr("Recall {recall}, precision {precision}.", recall=recall, precision=precision)

    def units(self) -> object:
        return self.is_roc

    def axes(self) -> tuple[Axis, Axis]:
        if self.is_roc:
            across, up = tr("False positive rate"), tr("True positive rate (recall)")
        else:
            across, up = tr("Recall"), tr("Precision")
        return Axis(_SHARES, across), Axis(_SHARES, up)

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF, QRectF]:
        return split_for_legend(box, look, len(self.strokes))

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        draw_legend(painter, scene.beside, scene.look, self.strokes)

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        roc, found = self.is_roc, self._sweeps.answer or []
        yes_share = float(found[0].precision_recall[1][-1])
        guessing = np.array([0.0, 1.0]), np.array([0.0, 1.0] if roc else [yes_share] * 2)
        pen = ink.pen(look.colour("faint"), 1, ink.DASHED)
        ink.stroke(painter, cropped(mapping.pixels(*guessing), mapping), pen)
        at = mapping.px(0.6), mapping.py(0.55 if roc else yes_share) + look.sizes.small
        words, font = tr("guessing"), look.font("small")
        ends = np.array([at, (at[0] + ink.width_of(words, font) + look.sizes.small, at[1])])
        if mapping.shows(ends, look.sizes.small).all():
            at = mapping.clamp(at, look.sizes.small / 2)
            ink.write(painter, at, words, font, look.colour("muted"))
        curves = [cropped(mapping.pixels(*sweep.curve(roc)), mapping) for sweep in found]
        if roc and len(curves[0]):
            floor = mapping.py(0.0)
            area = np.vstack([curves[0], (curves[0][-1, 0], floor), (curves[0][0, 0], floor)])
            painter.save()
            # The curve covers this edge, and smoothing it would double the time to paint.
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.setPen(ink.NO_PEN)
            painter.setBrush(look.colour("ink", 0.06))
            painter.drawPolygon(ink.polygon(area))
            painter.restore()
        for pixels, stroke in reversed(list(zip(curves, self.strokes, strict=False))):
            ink.stroke(painter, simplified(pixels), stroke.pen(look, 0.75))

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        self._draw_selected(painter, mapping, look, self._sweeps.answer or [])
        if not self.dot:
            return
        test = self.frame.test
        if test and test.confusion and (held := operating_point(test.confusion, self.is_roc)):
            pixels = np.array([mapping.pixel(held)])
            hollow = markers.dot("visit", look, hollow=True)
            markers.stamp(painter, hollow, pixels[mapping.shows(pixels)])
        draw_now(painter, mapping, look, mapping.pixel(self.dot))

    def _draw_selected(
        self, painter: QPainter, mapping: Mapping, look: Theme, found: list[ThresholdSweep]
    ) -> None:
        """The selected point stands at the corner where a falling threshold first takes it in."""
        frame = self.frame
        dots = dots_of(frame, self.session.focus.selection[:1])
        held = frame.problem.data.held[dots.numbers]
        sweeps_of_its_side = found[1:] if held.any() else found[:1]
        for sweep, score in zip(sweeps_of_its_side, dots.scores, strict=False):
            if sweep.ranking.auc is None:
                continue
            pixels = mapping.pixels(*sweep.places(np.array([sweep.corner_of(score)]), self.is_roc))
            if mapping.shows(pixels).all():
                PointMarks(frame.document, look, dots.targets, held=held).paint(painter, pixels)
                box_selected(painter, look, pixels)

    def gap_to_handle(self, mapping: Mapping, pixel: Point) -> float:
        return math.dist(pixel, mapping.pixel(self.dot)) if self.dot else math.inf

    def drag(self, mapping: Mapping, pixel: Point, gesture: object) -> None:
        if self._sweeps.answer and self.session.document.has_threshold:
            sweep = self._sweeps.answer[0]
            corners = sweep.corners()
            distances = np.hypot(*(mapping.pixels(*sweep.places(corners, self.is_roc)) - pixel).T)
            self.threshold.set(sweep.threshold_at(int(corners[distances.argmin()])), gesture)
