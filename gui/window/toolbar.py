"""The strip along the top. In a narrow window it drops words or symbols, never buttons."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent

from engine.document.points import MOST_CLASSES, YES, checked_values
from engine.language import tr
from engine.session.session import Session
from engine.words.numbers import as_typed, parse_number
from gui.canvas.canvas import Canvas
from gui.canvas.tools import TOOLS
from gui.theme.theme import theme
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.field import Field
from gui.widgets.layout import STRETCH, Box, Hairline, row


class Toolbar(Box):
    def __init__(self, session: Session, actions: Actions, canvas: Canvas) -> None:
        self._session, self._canvas = session, canvas
        self._fitted: object = None
        self.buttons: dict[str, Button] = {}

        def button(name: str, label: str, symbol: str = "", kind: str = "flat") -> Button:
            self.buttons[name] = Button(label, kind=kind, symbol=symbol).follow(actions[name])
            return self.buttons[name]

        explore = self.buttons["explore"] = Button(tr("Explore"), kind="flat", symbol="compass")
        self._menus = [
            button("gallery examples", tr("Examples"), "squares-four"),
            explore.opens(actions.menu("explore")),
            button("gallery", tr("Lessons"), "graduation-cap"),
        ]
        self._files = [
            button("open", tr("Open"), "folder-open"),
            button("save", tr("Save"), "floppy-disk"),
        ]
        self._classes = [button(f"class {index}", "") for index in range(MOST_CLASSES)]
        self._class_row = row(*self._classes, spacing=0.25)
        self._tools = [button(tool.key, tool.title(), tool.symbol) for tool in TOOLS]
        self._history = [
            button("undo", tr("Undo"), "arrow-u-up-left"),
            button("redo", tr("Redo"), "arrow-u-up-right"),
        ]
        self.value = Field(
            tr("Value of new points"),
            self._set_value,
            session.attempt,
            4,
            tip=tr("The number that new points get"),
        )
        super().__init__(
            self._menus[0],
            *self._files,
            Hairline(upright=True),
            self._class_row,
            self.value,
            *self._tools,
            Hairline(upright=True),
            *self._history,
            STRETCH,
            *self._menus[1:],
            button("present", tr("Present"), "presentation", "strong"),
            across=True,
            spacing=0.25,
            margins=(1.25, 0.75),
        )

    def _set_value(self, text: str) -> None:
        self._canvas.value = float(checked_values(parse_number(text)))
        self._session.on_change()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("card"))
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme().colour("border"))

    def refresh(self) -> None:
        document = self._session.document
        names = document.class_names
        self.value.show_value(as_typed(self._canvas.value))
        if self._fitted == (fitted := (names, document.features, self.width(), theme())):
            return
        self._fitted = fitted
        self.value.setVisible(not names and document.features > 1)
        self._class_row.box.insertWidget(0, self._classes[YES if len(names) == 2 else 0])
        for index, button in enumerate(self._classes):
            button.setVisible(index < max(1, len(names)))
            button.set_label(names[index] if index < len(names) else tr("Point"))
            button.marker = index if names else 1
        self._fit()

    def _fit(self) -> None:
        groups = self._history, self._files, self._menus, self._tools, self._classes
        for button in (button for group in groups for button in group):
            button.show_parts(label=True, symbol=True)
        savings = [
            (self._history, False, True),
            (self._menus + self._tools, True, False),
            (self._files, False, True),
            (self._tools, False, True),
            (self._classes, False, True),
        ]
        for group, label, symbol in savings:
            # A nested row would otherwise answer with the width that it had before.
            self._class_row.box.invalidate()
            self._class_row.updateGeometry()
            self.box.invalidate()
            if self.box.sizeHint().width() <= self.width():
                break
            for button in group:
                button.show_parts(label, symbol)
