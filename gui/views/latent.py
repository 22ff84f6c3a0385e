"""The latent plane: the points move as the layers learn, until a straight line separates them."""

import numpy as np
from PySide6.QtGui import QPainter

from engine.language import joined, tr
from engine.plots.borders import regions, shared_edges
from engine.plots.latent import latent_of
from engine.plots.shown_points import sample_of
from engine.session.session import Session
from gui.plotting import ink
from gui.plotting.axes import Axis
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme
from gui.views.parts.dots import marks_of
from gui.views.parts.plot import Plot
from gui.widgets.text import Text


class LatentView(Plot):
    key = "latent"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chart.setAccessibleName(tr("The points, placed by the last hidden layer"))
        self.words = Text(role="small", colour="muted", lines=3)
        self.add((self.chart, 1), self.words)

    def prepare(self) -> None:
        self._sample = sample_of(self.frame)
        self.latent = latent_of(self.frame, self._sample.X, self._sample.y)
        self.words.set(joined((self.latent.words, self._sample.note)))

    def note_height(self, look: Theme) -> float:
        return 0

    def units(self) -> object:
        return self.frame.problem.model

    def axes(self) -> tuple[Axis, Axis]:
        across, up = map(Axis, self.latent.ranges, self.latent.titles)
        return across, up

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        latent, told = self.latent, not self.hides("line")
        parts = regions(mapping.corners, [mapping.line_in_pixels(s) for s in latent.scores if told])
        painter.setPen(ink.NO_PEN)
        for corners, colour in zip(parts, look.colours.classes, strict=False):
            painter.setBrush(look.colour(look.wash(colour, 1).name(), look.colours.tint))
            painter.drawPolygon(ink.polygon(corners))
        for edge in shared_edges(parts, mapping.corners):
            ink.stroke(painter, edge, ink.pen(look.colour("ink"), look.sizes.line))

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        pixels = mapping.pixels(*self.latent.places.T)
        marks = marks_of(self.frame.document, self._sample, look, not self.hides("line"))
        marks.paint(painter, pixels, np.flatnonzero(mapping.shows(pixels, 1)))
