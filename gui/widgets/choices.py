"""Qt's tick box and drop-down list, which show the document and leave the keys to the canvas.

The style sheet dresses them. It cannot colour an icon or shrink a long name to fit, so they do.
"""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionButton,
    QStyleOptionComboBox,
    QWidget,
)

from engine.language import tr
from gui.plotting import ink
from gui.plotting.focus import focus_canvas
from gui.theme.style import draw_icon
from gui.theme.theme import theme
from gui.widgets.accessible import set_tip
from gui.widgets.button import menu_text
from gui.widgets.typesetting import TIGHT_LEADING, TextRun, draw_runs

# In letter heights.
_WIDEST = 22
_MOST_ROWS_LISTED = 16


def _size_for(label: str) -> QSize:
    """With room for the box or the caret."""
    look = theme()
    words = min(ink.width_of(label, look.font()), _WIDEST * look.sizes.text)
    return QSize(round(words + look.sizes.text + look.gaps(2.5)), round(look.sizes.control))


def _draw_label(
    painter: QPainter, control: QWidget, label: str, room: QRect, wraps: bool = False
) -> bool:
    line = QRectF(room.left(), 0, room.width(), control.height())
    if not wraps:
        line = QRectF(room.left(), line.center().y() - 1, room.width(), 2)
    run = TextRun(label, "ink" if control.isEnabled() else "faint")
    return draw_runs(painter, line, [run], theme(), "text")


class Tick(QCheckBox):
    """`on_toggle` hears from people and screen readers, but never from `setChecked`."""

    def __init__(self, label: str, on_toggle: Callable[[bool], object], tip: str = "") -> None:
        super().__init__()
        self.label, self._tip, self.all_shown = "", tip, True
        self._has_second_line = False
        self.set_label(label)
        set_tip(self, tip)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.toggled.connect(lambda on: on_toggle(on))

    def set_label(self, label: str) -> None:
        if label != self.label:
            self.label = label
            self.setText(menu_text(label))
            self.setAccessibleName(label)

    def setChecked(self, on: bool, /) -> None:
        if on != self.isChecked():
            with QSignalBlocker(self):
                super().setChecked(on)

    def sizeHint(self) -> QSize:
        return _size_for(self.label)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme().gaps(8), self.sizeHint().height())

    def restyle(self) -> None:
        self._has_second_line = False
        self.setMinimumHeight(0)

    def hitButton(self, spot: QPoint, /) -> bool:
        return self.rect().contains(spot)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        focus_canvas(self)
        super().mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        option, part = QStyleOptionButton(), QStyle.SubElement
        self.initStyleOption(option)
        option.text, style = "", self.style()
        with QPainter(self) as painter:
            style.drawControl(QStyle.ControlElement.CE_CheckBox, option, painter, self)
            if self.isChecked():
                box = style.subElementRect(part.SE_CheckBoxIndicator, option, self)
                draw_icon(painter, "tick", box, theme().colours.card)
            room = style.subElementRect(part.SE_CheckBoxContents, option, self)
            self.all_shown = _draw_label(painter, self, self.label, room, self._has_second_line)
        if not (self.all_shown or self._has_second_line):
            self._has_second_line = True
            self.setMinimumHeight(round(2 * TIGHT_LEADING * theme().sizes.text))
        set_tip(self, self._tip or ("" if self.all_shown else self.label))


class Choice(QComboBox):
    """Lists titles, and tells `on_choose` the key of the one that was chosen."""

    def __init__(self, name: str, on_choose: Callable[[str], object]) -> None:
        super().__init__()
        self.titles: dict[str, str] = {}
        self.all_shown = True
        self.setAccessibleName(name)
        # On Linux, Qt tells a screen reader the name of a list only by way of a label.
        label = QLabel(menu_text(name), self, textFormat=Qt.TextFormat.PlainText)
        label.setBuddy(self)
        label.hide()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(_MOST_ROWS_LISTED)
        # The usual painter of its rows ignores the style sheet.
        self.setItemDelegate(QStyledItemDelegate(self))
        self.activated.connect(lambda index: on_choose(self.itemData(index)))

    @property
    def label(self) -> str:
        return self.currentText() if self.currentIndex() >= 0 else self.placeholderText()

    def show_choice(self, titles: dict[str, str], chosen: str, otherwise: str = "") -> None:
        """`otherwise` shows while none of the titles is the chosen one."""
        before = self.label
        self.setPlaceholderText(otherwise or tr("Choose"))
        if list(titles.items()) != list(self.titles.items()):
            self.titles = dict(titles)
            self.clear()
            for key, title in titles.items():
                self.addItem(title, key)
        if (index := self.findData(chosen)) != self.currentIndex():
            self.setCurrentIndex(index)
        if self.label != before:
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return _size_for(self.label)

    def minimumSizeHint(self) -> QSize:
        hint = self.sizeHint()
        return QSize(min(hint.width(), 2 * hint.height()), hint.height())

    def showPopup(self) -> None:
        widest = max((_size_for(title).width() for title in self.titles.values()), default=0)
        self.view().setMinimumWidth(widest + theme().gaps())
        super().showPopup()
        # The click that closes the list does nothing else.
        self.view().window().setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        focus_canvas(self)
        super().mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, option = theme(), QStyleOptionComboBox()
        self.initStyleOption(option)
        with QPainter(self) as painter:
            style = self.style()
            style.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            room = self._part(option, QStyle.SubControl.SC_ComboBoxEditField)
            self.all_shown = _draw_label(painter, self, self.label, room)
            side = round(look.sizes.text * 0.8)
            caret = QRect(0, 0, side, side)
            caret.moveCenter(self._part(option, QStyle.SubControl.SC_ComboBoxArrow).center())
            colour = look.colours.ink if self.isEnabled() else look.colours.faint
            draw_icon(painter, "caret-down", caret, colour)
        set_tip(self, "" if self.all_shown else self.label)

    def _part(self, option: QStyleOptionComboBox, part: QStyle.SubControl) -> QRect:
        return self.style().subControlRect(QStyle.ComplexControl.CC_ComboBox, option, part, self)
