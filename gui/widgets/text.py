"""A label that never reads its text as markup, never moves its neighbours, and is never clipped."""

import math

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy

from gui.theme.theme import theme
from gui.widgets.accessible import Painted, set_tip
from gui.widgets.typesetting import (
    LEADING,
    TextRun,
    draw_runs,
    least_height,
    line_height,
    runs_width,
    wrapped,
)

_MOST_EXTRA_LINES = 2


class Text(Painted):
    """`lines` fixes its height; with 0 it grows to hold whatever wraps.

    With `hug` it asks for its text's width; otherwise it takes the width that it is given.
    One that `grows` takes more lines sooner than cut its text short, and then keeps them.
    """

    def __init__(
        self,
        text: str = "",
        role: str = "text",
        colour: str = "ink",
        bold: bool = False,
        anchor: float = 0.0,
        lines: int = 1,
        hug: bool = False,
        grows: bool = False,
    ) -> None:
        super().__init__()
        self.role, self.colour, self.bold = role, colour, bold
        self.anchor, self.lines, self.hug = anchor, lines, hug
        self.runs: tuple[TextRun, ...] = ()
        self._tip = ""
        self._grows, self._extra_lines = grows, 0
        across = QSizePolicy.Policy.Preferred if hug else QSizePolicy.Policy.Ignored
        policy = QSizePolicy(
            across, QSizePolicy.Policy.Fixed if lines else QSizePolicy.Policy.Minimum
        )
        policy.setHeightForWidth(not lines)
        self.setSizePolicy(policy)
        self.set(text)

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).replace("\N{NO-BREAK SPACE}", " ")

    def set(self, *parts: str | TextRun, tip: str = "") -> None:
        runs = tuple(TextRun(p, self.colour, self.bold) if isinstance(p, str) else p for p in parts)
        if (runs, tip) != (self.runs, self._tip):
            self.runs, self._tip = runs, tip
            self.setAccessibleName(self.text)
            self.update()
            if self.hug or not self.lines:
                self.updateGeometry()

    def set_lines(self, lines: int) -> None:
        if lines != self.lines:
            self.lines, self._extra_lines = lines, 0
            self.updateGeometry()

    def shrink_back(self) -> None:
        """Gives up any lines that it has grown."""
        self._extra_lines = 0
        self.updateGeometry()

    def lines_needed(self) -> int:
        """The fewest lines in which all of the text shows, at its smallest."""
        height = least_height(self.runs, theme(), self.role, self.width())
        return math.ceil(height / line_height(theme(), self.role, 1))

    def _height(self, lines: int) -> int:
        size: float = getattr(theme().sizes, self.role)
        return round(size * LEADING * (lines + self._extra_lines))

    def heightForWidth(self, width: int) -> int:
        return self._height(self.lines or len(wrapped(self.runs, theme(), self.role, width)))

    def sizeHint(self) -> QSize:
        width = runs_width(self.runs, theme(), self.role, 1) + 1 if self.hug else 0
        return QSize(round(width), self._height(self.lines or 1))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self._height(self.lines or 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._extra_lines and event.size().width() > event.oldSize().width() + theme().gaps(2):
            # Wider by more than a scroll bar, which the extra lines may have brought themselves.
            self._extra_lines = 0
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            box = QRectF(self.rect())
            self.all_shown = draw_runs(painter, box, self.runs, theme(), self.role, self.anchor)
        if self._grows and not self.all_shown:
            self._extra_lines = min(max(self.lines_needed() - self.lines, 1), _MOST_EXTRA_LINES)
            self.updateGeometry()
        set_tip(self, self._tip or ("" if self.all_shown else self.text))
