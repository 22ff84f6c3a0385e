"""A title over a figure, and the equation under it. Both take as many lines as they need."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from engine.errors import InputError
from engine.export.lettering import Lettering, equations_of
from engine.language import tr
from engine.training.frame import Frame
from engine.words.listing import broken_at_signs
from gui.export.figures import Figure
from gui.theme.theme import Theme
from gui.widgets.typesetting import LEADING, Lines, TextRun, draw_runs, wrapped


@dataclass(frozen=True)
class Band:
    lines: Lines
    role: str
    look: Theme

    @property
    def _pitch(self) -> float:
        return LEADING * self.look.font(self.role).pixelSize()

    @property
    def height(self) -> int:
        return round(self._pitch * len(self.lines)) + self.look.gaps(2) if self.lines else 0

    def paint(self, painter: QPainter, top: float, width: float, look: Theme) -> None:
        painter.fillRect(QRectF(0, top, width, self.height), look.colour("card"))
        for number, line in enumerate(self.lines):
            box = QRectF(0, top + look.gaps() + number * self._pitch, width, self._pitch)
            draw_runs(painter, box, line, look, self.role, 0.5)


@dataclass(frozen=True)
class Bands:
    title: str
    over: Band
    under: Band

    @property
    def height(self) -> int:
        return self.over.height + self.under.height


def bands_for(lettering: Lettering, frame: Frame, size: QSize, look: Theme) -> Bands:
    def band(texts: list[str], role: str, bold: bool) -> Band:
        room = size.width() - look.gaps(4)
        each = (wrapped([TextRun(text, bold=bold)], look, role, room) for text in texts if text)
        return Band([line for lines in each for line in lines], role, look)

    title = " ".join(lettering.title.split())
    equations = [broken_at_signs(text) for text in equations_of(frame) if lettering.equation]
    bands = Bands(title, band([title], "big", True), band(equations, "title", False))
    if bands.height > size.height() * 0.6:
        raise InputError(
            tr("The title and the equation leave no room for the picture at this size.")
        )
    return bands


def lettered(figure: Figure, bands: Bands) -> Figure:
    """The figure between its bands, and so taller by their height."""
    width, height = figure.size.width(), figure.size.height()

    def paint(painter: QPainter, look: Theme) -> None:
        painter.save()
        painter.translate(0, bands.over.height)
        figure.paint(painter, look)
        painter.restore()
        # The bands go on last, over whatever ran past the figure's edge.
        bands.over.paint(painter, 0, width, look)
        bands.under.paint(painter, bands.over.height + height, width, look)

    size = figure.size + QSize(0, bands.height)
    return replace(figure, title=bands.title or figure.title, size=size, paint=paint)
