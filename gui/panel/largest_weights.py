"""The largest of many weights, as bars."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from engine.language import trn
from engine.plots.weight_bars import Bar
from engine.session.session import Session
from gui.plotting import ink
from gui.plotting.bars import paint_bar, sign_colour
from gui.theme.theme import theme
from gui.widgets.accessible import Painted
from gui.widgets.actions import Actions
from gui.widgets.bar_choices import BarChoices
from gui.widgets.button import Button
from gui.widgets.layout import STRETCH, Box, row
from gui.widgets.typesetting import TextRun, draw_runs

_MOST_BARS, _MOST_BARS_PRESENTING = 7, 3
# The name's share of the room that the number leaves.
_NAME = 0.63


class BarRows(Painted):
    def __init__(self) -> None:
        super().__init__()
        # Each bar has a colour. The bias, which is only written, has none.
        self.bars: list[tuple[Bar, str]] = []
        self._reach = 1.0
        # The letters in the longest number so far, so that the bars keep still as numbers change.
        self._longest = 0
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_bars(self, bars: list[tuple[Bar, str]], reach: float) -> None:
        if bars != self.bars:
            resized, self.bars, self._reach = len(bars) != len(self.bars), bars, reach
            so_far = self._longest if any(bar.value for bar, _ in bars) else 0
            self._longest = max(so_far, 6, *(len(bar.text) for bar, _ in bars))
            self.setAccessibleName("; ".join(f"{bar.name}: {bar.text}" for bar, _ in bars))
            self.update()
            if resized:
                self.updateGeometry()

    def sizeHint(self) -> QSize:
        leading = 1.25 if theme().presenting else 1.45
        return QSize(0, round(len(self.bars) * theme().sizes.text * leading))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, width, height = theme(), self.width(), self.height() / max(1, len(self.bars))
        font, scale = look.font(), (-self._reach, self._reach)
        rest = width - min(ink.width_of("0" * self._longest, look.font(bold=True)), width * 0.6)
        self.all_shown = True
        with QPainter(self) as painter:
            for rank, (bar, colour) in enumerate(self.bars):
                middle = (rank + 0.5) * height
                name = ink.elided(bar.name, font, rest * _NAME - look.gaps(0.5))
                ink.write(painter, (0, middle), name, font, look.colour("ink"))
                left = rest * _NAME
                if colour:
                    box = QRectF(left, rank * height, rest - left - look.gaps(0.5), height)
                    paint_bar(painter, box, look, (0, bar.value), scale, colour)
                    left = box.right() + look.gaps(0.25)
                room, number = (
                    QRectF(left, middle - 1, width - left, 2),
                    TextRun(bar.text, bold=True),
                )
                self.all_shown &= draw_runs(painter, room, [number], look, "text", 1)


class LargestWeights(Box):
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self.choices, self.rows = BarChoices(session), BarRows()
        self.every = Button(on_click=lambda: actions["view weights"].trigger(), kind="link")
        self._foot = row(self.every, STRETCH)
        super().__init__(self.choices, self.rows, self._foot, spacing=0.35)

    def refresh(self) -> None:
        bars, look, document = self.choices.refreshed_bars(), theme(), self._session.frame.document
        most = _MOST_BARS_PRESENTING if look.presenting else _MOST_BARS
        largest = (bars[rank] for rank in range(min(most, document.features)))
        shown = [(bar, sign_colour(document, look, bar.value, bars.owner)) for bar in largest]
        self.rows.show_bars(document.notation.ordered([*shown, (bars[-1], "")]), bars.reach)
        self.every.set_label(
            trn("See or set the {count} weight", "See or set all {count} weights", len(bars) - 1)
        )
        self._foot.setVisible(not look.presenting)
