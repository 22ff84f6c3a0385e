"""A table that stays quick at a million rows, because it only ever looks at those on screen."""

import math
from itertools import accumulate
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
)
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gui.plotting import ink
from gui.theme.theme import Theme, theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
Hint = QAbstractItemDelegate.EndEditHint
ROOT = QModelIndex()
# In letter heights. The longest number that is ever written fits in a cell; long names may not.
_WIDEST_HEADING, _WIDEST_CELL = 9, 17
# The room round a cell's text, in gaps.
_LEAST_AIR, _USUAL_AIR = 0.7, 1.1
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class TableRows(QAbstractTableModel):
    """Subclasses give each cell's text, and call `show_shape` whenever anything has changed."""

    def __init__(self) -> None:
        super().__init__()
        self.count = 0
        self.headings: list[str] = []

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def colour(self, row: int, column: int) -> str:
        return "ink"

    def show_shape(self, count: int, headings: list[str]) -> None:
        if headings != self.headings or count < self.count:
            self.beginResetModel()
            self.count, self.headings = count, headings
            self.endResetModel()
        elif count > self.count:
            self.beginInsertRows(ROOT, self.count, count - 1)
            self.count = count
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.headings):
            if role == Role.DisplayRole:
                return self.headings[section]
            return _RIGHT if role == Role.TextAlignmentRole else None
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role in (Role.DisplayRole, Role.EditRole):
            return self.text(index.row(), index.column())
        return None


class CellPainter(QStyledItemDelegate):
    """Qt's own painter asks the model seven questions for each cell, which is slow from Python."""

    def __init__(self, table: QTableView, rows: TableRows) -> None:
        super().__init__(table)
        self._table, self._rows = table, rows
        self.refused: QWidget | None = None

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        taken = editor.text() == index.data(Role.EditRole) or model.setData(index, editor.text())
        self.refused = None if taken else editor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, row, column = theme(), index.row(), index.column()
        box = QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
            painter.fillRect(box, look.wash("accent", look.colours.tint * (2 if focused else 1)))
        font = look.font(shrink=0.93)
        text = ink.elided(self._rows.text(row, column), font, box.width() - look.gaps(0.6))
        right, room = box.right() - look.gaps(0.5), self._table.viewport().width()
        colour = self._rows.colour(row, column)
        if text and (right > room or right < ink.width_of(text, font)):
            # Half a number reads as another number. The rest is a scroll away.
            text, colour, right = "…", "muted", min(right, room)
            if right - max(0.0, box.left()) < ink.width_of(text, font) + look.gaps(0.5):
                return
        ink.write(painter, (right, box.center().y()), text, font, look.colour(colour), 1)


class TableView(QTableView):
    def __init__(self, name: str, rows: TableRows) -> None:
        super().__init__()
        self.rows = rows
        self._needed: list[float] = []
        self._fitted: object = None
        self._measured: set[int] = set()
        self.setModel(rows)
        self._cells = CellPainter(self, rows)
        self.setItemDelegate(self._cells)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setMinimumSectionSize(0)
        self.verticalScrollBar().valueChanged.connect(self.fit_columns)
        self.horizontalScrollBar().valueChanged.connect(lambda: self.viewport().update())
        self.restyle()

    def is_refused(self, editor: QWidget) -> bool:
        return editor is self._cells.refused

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        """A refused entry stays to be mended, until Esc or a click elsewhere gives it up."""
        given_up = hint == Hint.RevertModelCache or (hint == Hint.NoHint and self.isActiveWindow())
        if not self.is_refused(editor) or given_up:
            self._cells.refused = None
            super().closeEditor(editor, hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_out_the_width()

    def restyle(self) -> None:
        self.verticalHeader().setDefaultSectionSize(round(theme().sizes.text * 1.75))

    def fit_columns(self) -> None:
        """Makes each column as wide as the rows in view have needed, and shares out the rest."""
        self._measured.clear()
        self.share_out_the_width()

    def share_out_the_width(self) -> None:
        """Opening a view brings several sizes, so only rows that are new to it are measured."""
        look, rows = theme(), self.rows
        font, first = look.font(shrink=0.93), max(0, self.rowAt(0))
        if self._fitted != (fitted := (rows.headings, look)):
            self._fitted, self._measured = fitted, set()
            self._needed = [
                min(ink.width_of(heading, font) + 2, _WIDEST_HEADING * look.sizes.text)
                for heading in rows.headings
            ]
        in_view = 2 + self.viewport().height() // self.verticalHeader().defaultSectionSize()
        shown = set(range(first, min(first + in_view, rows.count))) - self._measured
        self._measured |= shown
        for column, needed in enumerate(self._needed):
            texts = {rows.text(row, column) for row in shown}
            widest = max((ink.width_of(text, font) for text in texts), default=0)
            self._needed[column] = max(needed, min(widest, _WIDEST_CELL * look.sizes.text))
        for column, width in enumerate(_widths(self._needed, self.viewport().width(), look)):
            self.setColumnWidth(column, width)


def _widths(needed: list[float], room: int, look: Theme) -> list[int]:
    """As many whole columns as fit fill the room, so that its edge cuts through none."""
    tight = [math.ceil(width) + look.gaps(_LEAST_AIR) for width in needed]
    fitting = sum(edge <= room for edge in accumulate(tight))
    spare, odd = divmod(room - sum(tight[:fitting]), max(1, fitting))
    filling = [width + spare + int(column < odd) for column, width in enumerate(tight[:fitting])]
    return filling + [math.ceil(width) + look.gaps(_USUAL_AIR) for width in needed[fitting:]]
