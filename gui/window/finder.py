"""The searchable list. It is not modal: training goes on, and a click elsewhere puts it away."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from engine.language import tr
from engine.session.session import Session
from gui.canvas.canvas import Canvas
from gui.commands.search import Hit, Index, Item, prompt_for
from gui.plotting import ink
from gui.theme.style import draw_icon
from gui.theme.theme import theme
from gui.widgets.accessible import Announcer
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.layout import Card, row
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, draw_runs

_MOST_ROWS = 7
# At a time, with the window answering in between.
_SECONDS_OF_READING = 0.008
# In letter heights.
_WIDTH, _ROW_HEIGHT = 40, 2.9
_MOVES: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
_AnyIndex = QModelIndex | QPersistentModelIndex


def _title(match: Hit) -> str:
    if match.value:
        return tr("{setting}: {value}", setting=match.item.title, value=match.value)
    return match.item.title


def _detail(item: Item) -> str:
    return item.why_not or item.warning or item.place


def _aside(item: Item) -> str:
    return tr("now {value}", value=item.aside) if item.take and item.aside else item.aside


def _row_height() -> int:
    return round(theme().sizes.text * _ROW_HEIGHT)


class _Rows(QStyledItemDelegate):
    def __init__(self, finder: "Finder") -> None:
        super().__init__(finder)
        self._finder = finder

    def sizeHint(self, option: QStyleOptionViewItem, index: _AnyIndex) -> QSize:
        return QSize(0, _row_height())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _AnyIndex) -> None:
        look, match = theme(), self._finder.matches[index.row()]
        item, box, side = match.item, QRectF(option.rect), round(look.sizes.text)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(ink.NO_PEN)
            painter.setBrush(look.wash("accent", 0.16))
            painter.drawRoundedRect(box, look.sizes.radius, look.sizes.radius)
        box.adjust(side + look.gaps(1.5), look.gaps(0.3), -look.gaps(), -look.gaps(0.3))
        upper = box.adjusted(0, 0, 0, -box.height() / 2)
        if item.checked:
            square = QRect(look.gaps(0.75), round(upper.center().y() - side / 2), side, side)
            draw_icon(painter, "tick", square, look.colours.accent)
        font = look.font("small")
        aside = ink.elided(_aside(item), font, box.width() / 3)
        ink.write(
            painter, (upper.right(), upper.center().y()), aside, font, look.colour("muted"), 1
        )
        title = TextRun(_title(match), "muted" if item.why_not else "ink", bold=not item.why_not)
        room = upper.adjusted(0, 0, -ink.width_of(aside, font) - look.gaps(), 0)
        draw_runs(painter, room, [title], look, "text")
        lower = upper.translated(0, upper.height())
        draw_runs(painter, lower, [TextRun(_detail(item), "muted")], look, "small")


class _Box(QLineEdit):
    def __init__(self, left: Callable[[], object]) -> None:
        super().__init__(placeholderText=tr("A command, a view, a lesson, or “rate 5”"))
        self._left = left
        self.setAccessibleName(tr("Find"))

    def sizeHint(self) -> QSize:
        return QSize(0, round(theme().sizes.control * 1.1))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self._left()


class _Cover(QWidget):
    """Unseen over the canvas, so that the click that puts the list away places no point."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.window())
        self._canvas = canvas

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._canvas.setFocus()


class Finder(Card):
    edge = "accent"

    def __init__(
        self,
        session: Session,
        canvas: Canvas,
        items: Callable[[], Iterable[Item]],
        spelt_by: Callable[[str], Iterable[Item]],
        actions: Actions,
    ) -> None:
        self._session, self._canvas, self._items = session, canvas, items
        self._spelt_by, self._actions = spelt_by, actions
        self._over: QWidget | None = None
        self.matches: list[Hit] = []
        self._index, self._indexed = Index(()), object()
        self.typed, self.rows = _Box(self._put_away), QListWidget()
        self.remark = Text(colour="muted", lines=0)
        closer = Button.bare("x", tr("Dismiss"), self.dismiss)
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        heading = row((self.typed, 1), closer, spacing=0.5)
        super().__init__(heading, (self.rows, 1), self.remark, margins=(1, 1))
        self._cover, self._announcer = _Cover(canvas), Announcer(self)
        self._reading = QTimer(self, interval=0)
        self._reading.timeout.connect(self._read_on)
        self.setParent(canvas.window())
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.typed)
        self.rows.setAccessibleName(tr("What was found"))
        self.rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.rows.setUniformItemSizes(True)
        self.rows.setItemDelegate(_Rows(self))
        self.rows.clicked.connect(self._choose)
        self.rows.currentTextChanged.connect(self._announcer.follow)
        self.typed.textChanged.connect(self._search)

    def open(self, words: str, over: QWidget | None) -> None:
        """`over` is a search box, whose place it takes."""
        self._over = over
        for widget in (self._cover, self):
            widget.show()
            widget.raise_()
        # Taking the focus first takes in whatever was half typed elsewhere.
        self.typed.setFocus()
        self.typed.setText(words)
        self._indexed = None
        self.refresh()

    @property
    def is_reading(self) -> bool:
        return self._reading.isActive()

    def dismiss(self) -> None:
        self._canvas.setFocus()
        self._put_away()

    def _put_away(self) -> None:
        self._cover.hide()
        self.hide()

    def refresh(self) -> None:
        if self.isHidden():
            return
        # A clicker can change the scene, or a run can end, while the list is open.
        if self._indexed != (state := (self._session.version, self._session.running)):
            self._index, self._indexed = Index(self._items()), state
            self._index.read_on(_SECONDS_OF_READING)
            self._search()
            self._reading.start()
        self._place()

    def _read_on(self) -> None:
        if self._index.is_whole or self.isHidden():
            self._reading.stop()
            return
        self._index.read_on(_SECONDS_OF_READING)
        self._list(self._index.search("")[len(self.matches) :])
        self._place()

    def _search(self) -> None:
        self.rows.clear()
        typed, self.matches = self.typed.text(), []
        self._list([*self._index.search(typed), *map(Hit, self._spelt_by(typed))])
        self.rows.setCurrentRow(0)
        self.rows.setVisible(bool(self.matches))
        self._say("" if self.matches else tr("Nothing has those words. Try fewer."))

    def _list(self, more: list[Hit]) -> None:
        self.matches += more
        # These words are for a screen reader. The rows are painted from the matches.
        self.rows.addItems([f"{_title(m)}\n{_detail(m.item)}\n{_aside(m.item)}" for m in more])

    def _say(self, remark: str) -> None:
        self.remark.set(remark)
        self.remark.setVisible(bool(remark))
        if remark:
            self._announcer.follow(remark)
        self._place()

    def _place(self) -> None:
        look, window = theme(), self.window()
        width = min(round(look.sizes.text * _WIDTH), window.width() - look.gaps(4))
        # Below any notice, which may say why a value was refused.
        top = round(look.sizes.control * (2.6 if look.presenting else 5))
        left = (window.width() - width) // 2
        covered = QRect(self._canvas.mapTo(window, QPoint()), self._canvas.size())
        if self._over:
            corner = self._over.mapTo(window, self._over.rect().topRight())
            left, top = max(0, corner.x() + look.gaps() - width), corner.y() - look.gaps()
            covered = window.rect()
        height = self.typed.sizeHint().height() + look.gaps(2.5)
        if self.remark.text:
            height += self.remark.heightForWidth(width - look.gaps(2)) + look.gaps(0.5)
        room = (window.height() - top - height - round(look.sizes.control * 1.5)) // _row_height()
        listed = _row_height() * min(len(self.matches), _MOST_ROWS, max(1, room))
        self.rows.setFixedHeight(listed)
        self.setGeometry(left, top, width, height + listed)
        self._cover.setGeometry(covered)

    def _choose(self) -> None:
        if not self.matches:
            return
        match = self.matches[self.rows.currentRow()]
        item = match.item
        if item.why_not:
            self._say(item.why_not)
        elif item.run:
            self.dismiss()
            self._actions.about_to_run(item.name)
            item.run()
        elif item.take and not match.value:
            self.typed.setText(prompt_for(item))
            self._say(tr("Type its value, and press Enter."))
        elif item.take:
            # First, so that a refusal, or anything else that the change has to say, replaces it.
            self._session.on_remark(_title(match))
            if item.take(match.value):
                self.dismiss()
                self._actions.about_to_run(item.name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        elif event.key() in _MOVES and self.matches:
            moved = self.rows.currentRow() + _MOVES[event.key()]
            self.rows.setCurrentRow(moved % len(self.matches))
        else:
            super().keyPressEvent(event)
