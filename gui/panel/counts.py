"""The confusion matrix. Clicking a cell lights its points."""

from itertools import product
from math import ceil
from typing import cast

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from engine.document.points import usual_label_name
from engine.language import Phrase, tr
from engine.maths.metrics import Confusion
from engine.session.session import Session
from engine.words.numbers import whole
from gui.plotting import ink
from gui.theme.theme import Theme, theme
from gui.widgets.button import Button
from gui.widgets.layout import row
from gui.widgets.text import Text
from gui.widgets.typesetting import SMALLEST, TextRun, draw_runs

_CELL_NAMES = {
    (1, 1): Phrase("true positive"),
    (1, 0): Phrase("false negative"),
    (0, 1): Phrase("false positive"),
    (0, 0): Phrase("true negative"),
}
_SHORT_NAMES = {
    (1, 1): Phrase("TP"),
    (1, 0): Phrase("FN"),
    (0, 1): Phrase("FP"),
    (0, 0): Phrase("TN"),
}


class Cell(Button):
    """It takes the tint of the side that its points are on, and a ring if they are wrong."""

    def __init__(self, session: Session, place: tuple[int, int], classes: int) -> None:
        super().__init__(on_click=self._toggle, tip=tr("Click to light these points"))
        self._session, self.place = session, place
        self.name = _CELL_NAMES[place]() if classes == 2 else ""
        self._initials = _SHORT_NAMES[place]() if classes == 2 else ""
        self.count = -1
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def _toggle(self) -> None:
        self._session.point_at(cell=None if self.isChecked() else self.place)

    def _full_height(self) -> int:
        sizes = theme().sizes
        return round(sizes.big + sizes.small * 1.8 if self.name else sizes.number * 1.15 + 4)

    def sizeHint(self) -> QSize:
        return QSize(0, self._full_height())

    def minimumSizeHint(self) -> QSize:
        """In a panel that is short of height, the name shrinks to initials beside the count."""
        return QSize(0, min(self.sizeHint().height(), round(theme().sizes.text * 1.55)))

    def restyle(self) -> None:
        self.setMaximumHeight(round(self.sizeHint().height() * 1.35))

    def show_count(self, confusion: Confusion, names: tuple[str, ...]) -> None:
        actual, predicted = self.place
        count = int(confusion.matrix[actual, predicted])
        meaning = tr(
            "Is {actual}, said {predicted}", actual=names[actual], predicted=names[predicted]
        )
        self.setChecked(self._session.focus.cell == self.place)
        if count != self.count:
            self.count = count
            self.update()
        self.setAccessibleName(f"{meaning}: {whole(count)} {self.name}".strip())

    def paintEvent(self, event: QPaintEvent) -> None:
        look, (actual, predicted) = theme(), self.place
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        tint = look.colours.tint * (1.6 if self.underMouse() else 1)
        edge = "visit" if self.hasFocus() else "ink" if actual != predicted and self.count else ""
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(
                ink.pen(look.colour(edge), look.sizes.hairline * 1.4) if edge else ink.NO_PEN
            )
            lit = look.wash("glow", 0.3)
            painter.setBrush(
                lit if self.isChecked() else look.wash(look.colours.classes[predicted], tint)
            )
            painter.drawRoundedRect(box, look.sizes.radius * 0.8, look.sizes.radius * 0.8)
            if self.isChecked():
                # A bar as well as the colour, so that it shows in greyscale.
                bar = QRectF(box.left() + 3, box.top() + 5, look.sizes.line, box.height() - 10)
                painter.fillRect(bar, look.colour("ink"))
            self.all_shown = self._paint_words(painter, box, look)

    def _paint_words(self, painter: QPainter, box: QRectF, look: Theme) -> bool:
        line = QRectF(box.left() + 2, box.center().y() - 1, box.width() - 4, 2)
        count = [TextRun(whole(self.count), bold=True)]
        if not self.name:
            return draw_runs(painter, line, count, look, "number", 0.5)
        # Rows may differ by a pixel, but must not differ in form.
        least = min(cell.height() for cell in cast(QWidget, self.parent()).findChildren(Cell))
        if least < self._full_height() - look.gaps(0.75):
            line.adjust(look.gaps(), 0, -look.gaps(), 0)
            draw_runs(painter, line, [TextRun(self._initials, "muted")], look, "text")
            return draw_runs(painter, line, count, look, "text", 1)
        above = line.translated(0, -look.sizes.small * 0.68)
        below = line.translated(0, look.sizes.big * 0.52)
        # All four cells have their names, or all have initials.
        font = look.font("small", shrink=SMALLEST)
        fits = all(ink.width_of(name(), font) <= line.width() for name in _CELL_NAMES.values())
        name = self.name if fits else self._initials
        named = draw_runs(painter, below, [TextRun(name, "muted")], look, "small", 0.5)
        return draw_runs(painter, above, count, look, "big", 0.5) and named


class SmallCell(Cell):
    """For the folded panel: the initials and the count, on one line."""

    def __init__(self, session: Session, place: tuple[int, int]) -> None:
        super().__init__(session, place, 2)
        self._digits = 3
        self.setSizePolicy(QSizePolicy.Policy.Minimum, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        look = theme()
        words = ink.width_of(self._initials + "0".zfill(self._digits), look.font(bold=True))
        return QSize(round(words) + look.gaps(4), round(look.sizes.text * 1.55))

    def show_count(self, confusion: Confusion, names: tuple[str, ...]) -> None:
        super().show_count(confusion, names)
        # Room for every point, so that the width does not follow the count.
        if (digits := max(3, len(whole(int(confusion.matrix.sum()))))) != self._digits:
            self._digits = digits
            self.updateGeometry()


class Counts(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, theme().gaps(0.5))
        self._built: object = None
        self.cells: dict[tuple[int, int], Cell] = {}

    def _build(self, names: tuple[str, ...], label: str) -> None:
        for child in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            child.setParent(None)
            child.deleteLater()
        look, two = theme(), len(names) == 2
        order = [1, 0] if two else list(range(len(names)))
        self._grid.setSpacing(look.gaps(0.5 if two else 0.15))
        for line in range(max(self._grid.columnCount(), self._grid.rowCount())):
            self._grid.setColumnStretch(line, 0)
            self._grid.setRowStretch(line, 0)
        # A name too long to stand beside its row goes over it.
        font = look.font("small", bold=True, shrink=SMALLEST)
        longest = max(ink.width_of(word, font) for name in names for word in name.split() or [""])
        widest = max(ink.width_of(tr("Is {name}", name=name), font) for name in names)
        is_short = two and max(map(len, names)) < 6 and len(label) < 7
        is_short &= widest < look.sizes.panel * 0.17
        over = two and longest > look.sizes.panel * 0.23
        self._grid.setColumnStretch(0, 0 if over or is_short else 5)
        # Short names take only their own width, which leaves the cells' words a margin.
        full_size = look.font("small", bold=True)
        beside = [label, *(tr("Is {name}", name=name) for name in names)]
        width = ceil(max(ink.width_of(text, full_size) for text in beside)) + 1
        width = max(width, round(look.sizes.panel * 0.15))
        self._grid.setColumnMinimumWidth(0, width if is_short else 0)
        # The label's name heads the true classes.
        self.label = Text(label, "small", bold=True)
        said = [] if two else [Text(tr("Said"), "small", "muted", hug=True)]
        corner = row((self.label, 1), *said, spacing=0.5)
        self._grid.addWidget(corner, 0, 0)
        corner.setVisible(not over)
        rows = {index: 2 * line if over else line for line, index in enumerate(order, 1)}
        for line, index in enumerate(order, 1):
            heading = tr("Said {name}", name=names[index]) if two else names[index]
            # A name from a table's column may break where it would have had a space.
            heading = heading.replace("_", "_\N{ZERO WIDTH SPACE}")
            self._grid.addWidget(Text(heading, "small", "muted", anchor=0.5, grows=two), 0, line)
            words, colour = tr("Is {name}", name=names[index]), look.colours.classes[index]
            lines = 2 if two and not over and widest > look.sizes.panel * 0.23 else 1
            name = Text(words, "small", colour, bold=True, lines=lines, grows=two)
            if over:
                self._grid.addWidget(name, rows[index] - 1, 1, 1, 2)
            else:
                self._grid.addWidget(name, line, 0)
            self._grid.setColumnStretch(line, 6 if two else 4)
            self._grid.setRowStretch(rows[index], 1)
        if over:
            self._grid.setVerticalSpacing(0)
        self.cells = {
            place: Cell(self._session, place, len(names)) for place in product(order, order)
        }
        for (actual, predicted), cell in self.cells.items():
            self._grid.addWidget(cell, rows[actual], order.index(predicted) + 1)
            cell.restyle()
        tallest = sum(cell.maximumHeight() + self._grid.spacing() for cell in self.cells.values())
        headings = 1.4 * look.sizes.small * (4 if over else 1)
        self.setMaximumHeight(round(tallest / len(names) + headings) + look.gaps(0.5))

    def refresh(self) -> None:
        frame = self._session.frame
        names, confusion = frame.document.class_names, frame.tally.confusion
        self.setVisible(confusion is not None)
        if confusion is None:
            return
        label = frame.document.points.label_name
        if self._built != (names, label, theme()):
            self._built = names, label, theme()
            self._build(names, "" if label == usual_label_name() else label)
        for cell in self.cells.values():
            cell.show_count(confusion, names)
