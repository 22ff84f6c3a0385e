"""Training points beside held-back points, which show whether what was learned carries over."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.document import edits
from engine.errors import InputError
from engine.language import tr
from engine.maths.arrays import Floats
from engine.maths.geometry import round_to
from engine.plots.held_back import CURVE_POINTS, HeldBackCurve, ShownFigure, figures
from engine.session.latest import Latest
from engine.session.session import Session
from engine.words.numbers import is_fraction, number, parse_number
from gui.plotting import ink
from gui.plotting.axes_chart import ChartScene
from gui.theme.theme import Theme
from gui.views.parts.legends import (
    split,
    training_and_held_back,
)
from gui.views.parts.run_plot import RunPlot, Series
from gui.widgets.field import Field
from gui.widgets.layout import row
from gui.widgets.slider import Slider
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, draw_runs

_MOST_PERCENT = 90


class HeldBackView(RunPlot):
    key = "held back"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.slider = Slider(tr("Share held back"), self._slide, fill_from=0)
        self.field = Field(tr("Percentage held back"), self._type, session.attempt, 5)
        self.add(
            row(Text(tr("Hold back"), hug=True), (self.slider, 1), self.field), (self.chart, 1)
        )
        self.figures: dict[str, list[ShownFigure]] = {}
        self._curve = HeldBackCurve()
        self._losses: Latest[Floats] = self.job()

    def _hold(self, percent: float, gesture: object = None) -> None:
        share = round(percent / 100, 12)
        self.session.edit(tr("Hold back"), lambda d: edits.with_settings(d, holdout=share), gesture)

    def _slide(self, share: float, gesture: object) -> None:
        # An arrow key moves the slider by less than the five per cent that the mouse keeps to.
        self._hold(round_to(share * _MOST_PERCENT, 5 if gesture else 1), gesture)

    def _type(self, text: str) -> None:
        percent = parse_number(text.replace("%", ""))
        # Whoever types 1/4 means a quarter of the points.
        if is_fraction(text) and percent < 1 and "%" not in text:
            percent *= 100
        if not 0 <= percent <= _MOST_PERCENT:
            raise InputError(tr("Hold back from 0% to {most}% of the points.", most=_MOST_PERCENT))
        self._hold(percent)

    def prepare(self) -> None:
        frame = self.frame
        percent = 100 * frame.document.settings.holdout
        self.slider.show_value(percent, 0, _MOST_PERCENT)
        self.field.show_value(f"{number(percent)}%")
        if self.hides("counts", "measures"):
            self.excuse = tr("The figures are hidden.")
            return
        self.figures = figures(frame)
        curve, (training, held_back) = frame.curve, training_and_held_back()
        series = [Series(training, curve.steps, curve.losses, frame.tally.loss or 0)]
        if frame.test:
            series.append(Series(held_back, *self._held_losses(), frame.test.loss or 0))
        self.show_series(series)
        if not frame.test:
            self.say(tr("Nothing is held back yet. Slide to keep some points from training."))
            return
        self.say(tr("Held-back points are drawn hollow. Holding more back starts the run again."))
        if frame.timeline.is_sampled or frame.test.count > CURVE_POINTS:
            self.say(tr("The curves are from samples; the figures are exact."))

    def _held_losses(self) -> tuple[Floats, Floats]:
        """Steps and losses. After an edit the old curve is still true, and stays meanwhile."""
        frame, latest = self.frame, self._losses
        if latest.question and latest.question[0] is not frame.timeline and not frame.trail.marks:
            latest.forget()
        latest.ask((frame.timeline, frame.furthest), lambda: self._curve.of(frame))
        steps, losses = np.empty((2, 0)) if latest.answer is None else latest.answer.T
        return steps[steps <= frame.furthest], losses[steps <= frame.furthest]

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF | None, QRectF]:
        lines = len(self.figures) + 1
        table, rest = split(box, box.height() - min(look.sizes.text * 1.55 * lines, box.height()))
        if rest.height() >= 11 * look.sizes.small:
            return rest.adjusted(0, look.gaps(), 0, 0), table
        table.setHeight(min(look.sizes.text * 2 * lines, box.height()))
        return None, table

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        box, look = scene.beside, scene.look
        width, height = box.width() * 0.35, box.height() / (len(self.figures) + 1)

        def cell(line: int, column: int) -> QRectF:
            left = box.right() - (2 - column) * width + look.gaps()
            return QRectF(left, box.top() + height * (line + 0.5) - 1, width - look.gaps(), 2)

        for column, stroke in enumerate(training_and_held_back()):
            heading = [TextRun(stroke.name, stroke.colour(look), True)]
            draw_runs(painter, cell(0, column), heading, look, "small", 1)
        rule = [(box.left(), box.top() + height), (box.right(), box.top() + height)]
        ink.stroke(painter, rule, ink.pen(look.colour("border")))
        for line, (name, pair) in enumerate(self.figures.items(), 1):
            label = cell(line, 0)
            label.setLeft(box.left())
            label.setWidth(box.width() - (2 if self.frame.tally.confusion else 1.6) * width)
            draw_runs(painter, label, [TextRun(name)], look, "text")
            for column, figure in enumerate(pair):
                self._draw_figure(painter, cell(line, column), look, figure)

    def _draw_figure(
        self, painter: QPainter, box: QRectF, look: Theme, figure: ShownFigure
    ) -> None:
        draw_runs(painter, box, [TextRun(figure.value, bold=True)], look, "text", 1)
        font, small = look.font(bold=True), look.font("small")
        taken = max(ink.width_of(text, font) for text in (figure.value, "100%")) + look.gaps(0.5)
        if figure.aside and ink.width_of(figure.aside, small) <= box.width() - taken:
            at = box.right() - taken, box.center().y()
            ink.write(painter, at, figure.aside, small, look.colour("muted"), 1)
