"""One row of the panel: a name on the left, and a number on the right."""

import math

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gui.plotting import ink
from gui.theme.theme import theme
from gui.widgets.accessible import Painted, set_tip
from gui.widgets.typesetting import LEADING, TextRun, draw_runs, least_height

_MOST_LINES = 4


class Reading(Painted):
    """A quieter aside, such as the fraction behind a percentage, may stand before the number."""

    def __init__(self) -> None:
        super().__init__()
        self.name = self.value = self.aside = ""
        # Words that will not fit on one line get more.
        self._lines = 1
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set(self, name: str, value: str, aside: str = "", tip: str = "") -> None:
        if (name, value, aside) != (self.name, self.value, self.aside):
            if (name, bool(value)) != (self.name, bool(self.value)):
                self._set_lines(1)
            self.name, self.value, self.aside = name, value, aside
            self.setAccessibleName(" ".join(filter(None, (name, aside, tip or value))))
            set_tip(self, tip)
            self.update()

    def _set_lines(self, lines: int) -> None:
        if lines != self._lines:
            self._lines = lines
            self.updateGeometry()

    def restyle(self) -> None:
        self._set_lines(1)

    def sizeHint(self) -> QSize:
        look = theme()
        one_line = look.sizes.number * 1.25 + look.gaps(0.1 if look.presenting else 0.8)
        several = self._lines * LEADING * look.sizes.text
        return QSize(0, round(several if self._lines > 1 else one_line))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, width = theme(), float(self.width())
        font = look.font("number", bold=True)
        value = min(ink.width_of(self.value, font) + 1, width * 0.6)
        column = max(value, ink.width_of("100%", font)) + look.gaps(1.5) if self.value else 0
        name = width - value - look.gaps()
        parts = [(width - value, width, TextRun(self.value, bold=True), "number", 1)]
        if self.aside:
            aside = min(ink.width_of(self.aside, look.font("small")), width / 3) + look.gaps()
            name = min(width - column - aside, ink.width_of(self.name, look.font()) + 1)
            parts.append(
                (name + look.gaps(), width - column, TextRun(self.aside, "muted"), "small", 1)
            )
        parts.append((0, name, TextRun(self.name), "text", 0))
        height = self.height() if self._lines > 1 else 2
        self.all_shown = True
        with QPainter(self) as painter:
            for left, right, run, role, anchor in parts:
                box = QRectF(left, (self.height() - height) / 2, right - left, height)
                self.all_shown &= draw_runs(painter, box, [run], look, role, anchor)
        if not self.all_shown:
            needed = max(
                least_height([run], look, role, right - left) for left, right, run, role, _ in parts
            )
            lines = math.ceil(needed / (LEADING * look.sizes.text))
            self._set_lines(min(max(lines, self._lines, 2), _MOST_LINES))
