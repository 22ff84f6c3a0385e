"""One spot's score, worked out term by term, with the evidence beside the hurdle."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.document.points import checked_values
from engine.language import tr
from engine.session.session import Session
from engine.words.numbers import number, parse_number, written
from engine.words.probe import Spot, printed_sum, probe_lines, running_totals, working
from gui.plotting import ink
from gui.plotting.bars import paint_bar, sign_colour
from gui.plotting.chart import Chart
from gui.theme.theme import Theme
from gui.views.parts.row_picker import RowPicker
from gui.views.view import View
from gui.widgets.field import Field
from gui.widgets.layout import Box, row
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, draw_runs

_BAR_TINT = 0.35


class ProbeView(View):
    key = "probe"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.names = [Text(role="small", colour="muted") for _ in range(3)]
        self.fields = [Field("", partial(self._type, axis), session.attempt) for axis in range(3)]
        self._inputs = [Box(*pair, spacing=0) for pair in zip(self.names, self.fields, strict=True)]
        self.chart = Chart(tr("The score, term by term"), self._paint)
        self._few = row(*((box, 1) for box in self._inputs))
        self.picker = RowPicker(session, self._type)
        self.add(self._few, self.picker, (self.chart, 1))

    @property
    def point(self) -> int | None:
        """The point being scored, unless some other spot is."""
        focus, points = self.session.focus, self.session.frame.document.points
        if focus.probe and len(focus.probe) == len(points.feature_names):
            return None
        if len(focus.selection) and focus.selection[0] < len(points):
            return int(focus.selection[0])
        return 0 if points.has_many_features and len(points) else None

    @property
    def spot(self) -> Spot:
        """The probed spot; failing that the selected point, or the origin."""
        focus, document = self.session.focus, self.session.frame.document
        if (point := self.point) is not None:
            return tuple(document.points.X[point].tolist())
        if focus.probe and len(focus.probe) == document.features:
            return focus.probe
        return (0.0,) * document.features

    def _type(self, axis: int, text: str) -> None:
        spot = list(self.spot)
        spot[axis] = float(checked_values(parse_number(text)))
        self.session.point_at(probe=tuple(spot))

    def closing(self) -> None:
        self.session.point_at(probe=None)

    def refresh(self) -> None:
        points = self.session.frame.document.points
        names = points.feature_names
        self._few.setVisible(not points.has_many_features)
        self.picker.setVisible(points.has_many_features)
        if points.has_many_features:
            self.picker.show_spot(self.spot, self.point)
        for axis, box in enumerate(self._inputs):
            box.setVisible(axis < len(names))
        for name, value, label, field in zip(
            names, self.spot, self.names, self.fields, strict=False
        ):
            label.set(name)
            field.setAccessibleName(tr("Probe's {feature}", feature=name))
            field.show_value(number(value, 6))
        if self.chart:
            lines = probe_lines(self.session.frame, self.spot)
            self.chart.setAccessibleDescription("; ".join(" ".join(line) for line in lines))
        super().refresh()

    def _paint(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        frame = self.session.frame
        lines = probe_lines(frame, self.spot)
        document = frame.document
        adds_up = document.has_one_score and document.points.has_many_features
        bars = 8.5 * look.sizes.small if document.has_one_score and not adds_up else 0
        height = min(look.sizes.text * 1.95, (box.height() - bars) / len(lines))
        if adds_up:
            self._paint_running_total(painter, box, look, height)
        for index, (name, value) in enumerate(lines):
            line = QRectF(box.left(), box.top() + height * (index + 0.5), box.width(), 2)
            room = min(ink.width_of(value, look.font(bold=True)) + 1, box.width() / 2)
            draw_runs(
                painter, line.adjusted(0, 0, -room - look.gaps(), 0), [TextRun(name)], look, "text"
            )
            draw_runs(
                painter,
                line.adjusted(box.width() - room, 0, 0, 0),
                [TextRun(value, bold=True)],
                look,
                "text",
                1,
            )
        if bars:
            top = box.top() + height * len(lines) + look.gaps(1.5)
            self._paint_bars(
                painter, QRectF(box.left(), top, box.width(), bars - look.gaps(1.5)), look
            )

    def _paint_running_total(
        self, painter: QPainter, box: QRectF, look: Theme, height: float
    ) -> None:
        """Behind each line of the sum, a bar that carries on from where the last one ended."""
        frame = self.session.frame
        totals = running_totals(working(frame, self.spot))
        scale = min(map(min, totals)), max(map(max, totals))
        for index, (start, end) in enumerate(totals):
            strip = QRectF(box.left(), box.top() + height * index, box.width() - 1, height)
            colour = look.wash(sign_colour(frame.document, look, end - start), _BAR_TINT).name()
            paint_bar(painter, strip, look, (start, end), scale, colour, thickness=0.86)

    def _paint_bars(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        """For classes, evidence against the hurdle. For a number, w·x stacked on the fixed bias."""
        frame = self.session.frame
        worked, document = working(frame, self.spot), frame.document
        printed = printed_sum(worked, frame.shown.weights)
        evidence, bias, symbols = written(printed.evidence), written(printed.bias), document.symbols
        if document.has_classes:
            said = look.colours.classes[int(frame.predictions_at(np.array([self.spot]))[0])]
            hurdle = tr("cut − {b}", **symbols) if document.cut else f"−{symbols['b']}"
            bars = [
                (
                    tr("Evidence {w}·x = {value}", value=evidence, **symbols),
                    0.0,
                    worked.evidence,
                    said,
                ),
                (
                    tr("Hurdle {formula} = {value}", formula=hurdle, value=written(printed.hurdle)),
                    0.0,
                    worked.hurdle,
                    "muted",
                ),
            ]
        else:
            bars = [
                (
                    tr("{b} = {value}, the same everywhere", value=bias, **symbols),
                    0.0,
                    worked.bias,
                    "muted",
                ),
                (
                    tr("{w}·x = {value} on top", value=evidence, **symbols),
                    worked.bias,
                    worked.score,
                    "accent",
                ),
            ]
        ends = [0.0, *(end for _, _, end, _ in bars)]
        # With the points' own range in the scale, the bias keeps its length as the probe moves.
        ends += [] if document.has_classes else document.points.y[:2000].tolist()
        low, span = min(ends), (max(ends) - min(ends)) or 1.0

        def x_of(value: float) -> float:
            return box.left() + 2 + (value - low) / span * (box.width() - 4)

        half, to_beat = box.height() / 2, worked.hurdle if document.has_classes else worked.bias
        for index, (words, start, end, colour) in enumerate(bars):
            top = box.top() + index * half
            line = QRectF(box.left(), top + half * 0.2, box.width(), 2)
            draw_runs(painter, line, [TextRun(words, colour, True)], look, "small")
            bar = QRectF(x_of(start), top + half * 0.48, x_of(end) - x_of(start), half * 0.36)
            painter.fillRect(bar.normalized(), look.colour(colour))
            for value, dashes in ((0.0, ()), (to_beat, ink.DOTTED)):
                mark = [(x_of(value), top + half * 0.4), (x_of(value), top + half * 0.92)]
                ink.stroke(
                    painter, mark, ink.pen(look.colour("ink"), look.sizes.hairline * 1.5, dashes)
                )
