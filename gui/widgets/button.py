"""Buttons, which may follow an action, open a menu, or stay on."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent, QTextDocumentFragment
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from gui.plotting import ink, markers
from gui.plotting.focus import focus_canvas
from gui.theme.style import draw_icon
from gui.theme.theme import Theme, mix, theme
from gui.widgets.accessible import set_tip
from gui.widgets.typesetting import TextRun, draw_runs

# For each kind: its fill, its outline and its lettering.
_KINDS = {
    "flat": (None, None, "ink"),
    "quiet": (None, None, "muted"),
    "link": (None, None, "accent"),
    "outline": ("card", "border", "ink"),
    "primary": ("accent", "accent", "card"),
    "strong": ("ink", "ink", "card"),
}
# In letter heights.
_LONGEST_LABEL = 22


def menu_text(text: str) -> str:
    """Menus and buttons take & for a shortcut mark, and a tab for a column."""
    return text.replace("&", "&&").replace("\t", " ")


class Button(QPushButton):
    def __init__(
        self,
        label: str = "",
        on_click: Callable[[], object] | None = None,
        kind: str = "outline",
        symbol: str = "",
        tip: str = "",
    ) -> None:
        super().__init__()
        self.label, self.kind, self.symbol = "", kind, symbol
        self.shows_label = self.shows_symbol = self.all_shown = True
        # A class whose marker stands in for the symbol, and a symbol to follow the label.
        self.marker: int | None = None
        self.trailing = ""
        # Another label that it may take, so that it keeps one width for both.
        self.as_wide_as = ""
        self.set_label(label)
        set_tip(self, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.toggled.connect(self._toggled_by_screen_reader)
        if on_click:
            self.clicked.connect(lambda: on_click())

    @classmethod
    def bare(cls, symbol: str, name: str, on_click: Callable[[], object] | None = None) -> "Button":
        """A symbol alone, with its name as a tooltip."""
        button = cls(name, on_click, "quiet", symbol, name)
        button.shows_label = False
        return button

    def follow(self, action: QAction) -> "Button":
        """Triggers the action, and mirrors whether it is enabled and ticked."""
        self._action = action
        self.clicked.connect(action.trigger)
        # A bound method, unlike a closure, is disconnected when its button goes.
        action.changed.connect(self._mirror)
        self._mirror()
        return self

    def _mirror(self) -> None:
        self.setEnabled(self._action.isEnabled())
        self.setCheckable(self._action.isCheckable())
        self.setChecked(self._action.isChecked())
        set_tip(self, QTextDocumentFragment.fromHtml(self._action.toolTip()).toPlainText())

    def opens(self, menu: QMenu) -> "Button":
        self.setMenu(menu)
        menu.aboutToHide.connect(self._forget_mouse)
        self.trailing = "caret-down" if self.shows_label else ""
        return self

    def _forget_mouse(self) -> None:
        """The mouse leaves while the menu has hold of it, so no leave event ever comes."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    def nextCheckState(self) -> None:
        """A click only asks. The tick follows the document, once it has changed."""

    def setChecked(self, on: bool, /) -> None:
        if on != self.isChecked():
            with QSignalBlocker(self):
                super().setChecked(on)

    def _toggled_by_screen_reader(self, on: bool) -> None:
        """Its Toggle flips the tick without a click, and nothing else does."""
        self.setChecked(not on)
        self.click()

    def set_label(self, label: str) -> None:
        if label != self.label:
            self.label = label
            self.setText(menu_text(label))
            self.setAccessibleName(label)

    def show_parts(self, label: bool, symbol: bool) -> None:
        if (label, symbol) != (self.shows_label, self.shows_symbol):
            self.shows_label, self.shows_symbol = label, symbol
            self.updateGeometry()

    def _widths(self, look: Theme, label: str) -> list[float]:
        """Of the symbol, the label and the trailing symbol."""
        size = look.sizes.text
        leading = self.marker is not None or (bool(self.symbol) and self.shows_symbol)
        bold = self.isCheckable() or self.kind in ("primary", "strong")
        text = ink.width_of(label, look.font(bold=bold)) + 1 if self.shows_label and label else 0
        return [
            size * 1.25 if leading else 0,
            min(text, size * _LONGEST_LABEL),
            size * 0.8 if self.trailing else 0,
        ]

    def sizeHint(self) -> QSize:
        look = theme()
        widths = self._widths(look, self.label)
        if self.as_wide_as:
            widths = max(widths, self._widths(look, self.as_wide_as), key=sum)
        spaces = look.gaps(0.6) * (sum(map(bool, widths)) - 1)
        padding = look.gaps(2.5 if _KINDS[self.kind][1] else 1.75 if widths[1] else 1.5)
        return QSize(round(sum(widths) + spaces + padding), round(look.sizes.control))

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(hint.width(), 2 * hint.height()), hint.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        focus_canvas(self)
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_contents(painter, look, self._paint_plate(painter, look))

    def _paint_plate(self, painter: QPainter, look: Theme) -> str:
        """Returns the colour for what goes on it."""
        fill_role, edge, lettering = _KINDS[self.kind]
        fill = look.colour(fill_role or "card")
        if self.isChecked():
            edge = look.colours.accent if self.marker is None else look.colours.classes[self.marker]
            fill, lettering = look.wash(edge), "ink"
        if not self.isEnabled():
            fill, edge, lettering = look.colour("card"), edge and "border", "faint"
        elif self.underMouse() or self.isDown():
            fill = mix(fill, look.colour(lettering), 0.14 if self.isDown() else 0.07)
        edge, thickness = ("visit", 2) if self.hasFocus() else (edge, 1)
        painter.setPen(ink.pen(look.colour(edge), thickness) if edge else ink.NO_PEN)
        painter.setBrush(fill)
        inset, radius = thickness / 2, look.sizes.radius * 0.8
        box = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
        painter.drawRoundedRect(box, radius, radius)
        return lettering

    def _paint_contents(self, painter: QPainter, look: Theme, colour: str) -> None:
        leading, text, trailing = self._widths(look, self.label)
        space, middle = look.gaps(0.6), self.height() / 2
        others = leading + trailing + space * (sum(map(bool, (leading, text, trailing))) - 1)
        self.all_shown = not text
        text = max(0.0, min(text, self.width() - others - look.gaps()))
        x = (self.width() - others - text) / 2
        if self.marker is not None:
            centre = np.array([[x + leading / 2, middle]])
            markers.stamp(painter, markers.class_marker(self.marker, look, scale=0.92), centre)
        elif leading:
            self._paint_symbol(painter, self.symbol, x, leading, look.colour(colour).name())
        if leading:
            x += leading + space
        if text:
            run = TextRun(
                self.label, colour, self.isChecked() or self.kind in ("primary", "strong")
            )
            line = QRectF(x, middle - 1, text, 2)
            self.all_shown = draw_runs(painter, line, [run], look, "text", 0.5)
        if trailing:
            x += text + space
            self._paint_symbol(painter, self.trailing, x, trailing, look.colour(colour).name())

    def _paint_symbol(
        self, painter: QPainter, name: str, x: float, side: float, colour: str
    ) -> None:
        side = round(side)
        box = QRect(round(x), round((self.height() - side) / 2), side, side)
        draw_icon(painter, name, box, colour)


class Popup(QMenu):
    """The click that closes it does nothing else. On Windows, Qt would pass that click on."""

    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(title, parent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
