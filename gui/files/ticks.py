"""A list of values to tick, which is one stop for Tab however long it is."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QSizePolicy

_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class TickList(QListWidget):
    """A click anywhere on a row, or Space, only asks. The ticks follow what is then shown."""

    def __init__(self, name: str, on_toggle: Callable[[str], object]) -> None:
        super().__init__()
        self._on_toggle = on_toggle
        self.values: Sequence[str] = ()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(lambda index: on_toggle(self.values[index.row()]))

    def show_values(self, values: Sequence[str], ticked: Sequence[str]) -> None:
        if values != self.values:
            self.values = values
            self.clear()
            self.addItems(values)
        for index, value in enumerate(values):
            self.item(index).setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
            self.item(index).setCheckState(_TICKS[value in ticked])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentRow() >= 0:
            self._on_toggle(self.values[self.currentRow()])
        else:
            super().keyPressEvent(event)
