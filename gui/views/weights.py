"""Every weight of a hyperplane, as sorted bars whose numbers can be typed over."""

from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from engine.language import tr
from engine.plots.weight_bars import WeightBars
from engine.session.session import Session
from engine.words.numbers import parse_number
from gui.plotting import ink
from gui.plotting.bars import paint_bar, sign_colour
from gui.theme.theme import theme
from gui.views.view import View, on_screen
from gui.widgets.bar_choices import BarChoices
from gui.widgets.table import CellPainter, Index, Role, TableRows, TableView
from gui.widgets.text import Text

_NAME, _BAR, _NUMBER = range(3)
# The name's share of the room that the number leaves.
_NAME_SHARE = 0.6
_ROWS_MEASURED = 40


class WeightRows(TableRows):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.frame = session, session.frame
        self.bars: WeightBars | None = None

    @property
    def is_covered(self) -> bool:
        return "weights" in self.session.covered

    def text(self, row: int, column: int) -> str:
        if self.bars is None or column == _BAR:
            return ""
        return self.bars[row].name if column == _NAME else self.bars[row].text

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == _NUMBER else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        def set_weight() -> None:
            if bars := self.bars:
                weights = bars.with_value(bars[index.row()].index, parse_number(str(value)))
                self.session.set_weights(tr("Set a weight"), weights)

        return self.session.attempt(set_weight)


class BarPainter(CellPainter):
    def __init__(self, table: TableView, rows: WeightRows) -> None:
        super().__init__(table, rows)
        self._weights = rows

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        # Steps would sort another weight into the row that is being typed in.
        self._weights.session.pause()
        return super().createEditor(parent, option, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        bars, look = self._weights.bars, theme()
        if bars and index.column() == _BAR and index.row() < len(bars) - 1:
            value, box = bars[index.row()].value, QRectF(option.rect)
            colour = sign_colour(self._weights.frame.document, look, value, bars.owner)
            paint_bar(painter, box, look, (0, value), (-bars.reach, bars.reach), colour)


class BarTable(TableView):
    def __init__(self, rows: WeightRows) -> None:
        super().__init__(tr("Weights, largest first"), rows)
        self._cells = BarPainter(self, rows)
        self.setItemDelegate(self._cells)

    def share_out_the_width(self) -> None:
        look, first, width = theme(), max(0, self.rowAt(0)), self.viewport().width()
        in_view = range(first, min(first + _ROWS_MEASURED, self.rows.count))
        longest = max((len(self.rows.text(row, _NUMBER)) for row in in_view), default=0)
        # In steps, so that the bars seldom move as the numbers change.
        letters = max(8, longest + -longest % 3)
        number = int(min(ink.width_of("0" * letters, look.font()) + look.gaps(), width * 0.6))
        name = int((width - number) * _NAME_SHARE)
        for column, room in enumerate((name, width - number - name, number)):
            self.setColumnWidth(column, room)


class WeightsView(View):
    key = "weights"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.choices, self.rows = BarChoices(session), WeightRows(session)
        self.table = BarTable(self.rows)
        self.note = Text(role="small", colour="muted", lines=2, grows=True)
        self.add(self.choices, (self.table, 1), self.note)

    def refresh(self) -> None:
        rows, bars = self.rows, self.choices.refreshed_bars()
        rows.frame, rows.bars = self.session.frame, bars
        rows.show_shape(0 if rows.is_covered else len(bars), [tr("Feature"), "", tr("Weight")])
        self.table.fit_columns()
        self.table.viewport().update()
        if rows.is_covered:
            self.note.set(tr("Weights: hidden"))
        elif self.session.document.viewport.standardised_bars:
            self.note.set(tr("Each is for one standard deviation, so they can be compared."))
        else:
            self.note.set(
                on_screen(tr("Each is for one unit of its feature. Double-click one to set it."))
            )
