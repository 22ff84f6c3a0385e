"""Sentences to type and label. Each lands on the canvas at its counts of some words."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import QLineEdit, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.document import edits
from engine.document.document import Document
from engine.document.points import MOST_CLASSES, MOST_FEATURES
from engine.language import tr, trn
from engine.plots import reviews, sentences
from engine.session.session import Session
from engine.words.numbers import place
from engine.words.probe import worked_out
from gui.plotting import markers
from gui.theme.theme import theme
from gui.views.parts.tinted_words import Tints
from gui.views.view import View
from gui.widgets.button import Button
from gui.widgets.choices import Tick
from gui.widgets.field import Field
from gui.widgets.layout import STRETCH, Box, row
from gui.widgets.table import Index, Role, TableRows, TableView
from gui.widgets.text import Text
from gui.widgets.typesetting import LEADING, TextRun, draw_runs, wrapped

_MOST_LINES = 3
_ROWS_MEASURED = 8


class SentenceRows(TableRows):
    """A row for each point, so that rows and points have the same numbers."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.working_lines = 1
        self.follow()

    def follow(self) -> None:
        self.frame = self._session.frame
        self.is_covered = bool(self._session.covered & {"line", "weights"})
        self.tints = Tints(self.frame, self.is_covered)

    def text(self, row: int, column: int) -> str:
        return self.frame.document.points.texts[row]

    def working(self, row: int) -> str:
        spot = tuple(self.frame.document.points.X[row].tolist())
        if not self.is_covered:
            return worked_out(self.frame, spot)
        return "" if self.frame.document.points.has_many_features else place(spot)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.AccessibleDescriptionRole:
            return self.working(index.row())
        return super().data(index, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        def reword(old: Document) -> Document:
            points = sentences.reworded(old.points, index.row(), str(value))
            return reviews.with_new_words(edits.with_points(old, points))

        return value != self.data(index) and self._session.edit(tr("Edit sentence"), reword)


class SentencePainter(QStyledItemDelegate):
    def __init__(self, table: TableView, rows: SentenceRows) -> None:
        super().__init__(table)
        self._rows = rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, at, points = theme(), index.row(), self._rows.frame.document.points
        box, size = QRectF(option.rect), look.sizes.marker
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, look.wash("accent"))
        painter.fillRect(
            QRectF(box.left(), box.bottom() - 1, box.width(), 1), look.colour("border")
        )
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        below = look.sizes.small * LEADING * self._rows.working_lines
        centre = np.array([[box.left() + size, box.center().y() - below / 2]])
        marker = markers.class_marker(int(points.y[at]), look, hollow=bool(points.held[at]))
        markers.stamp(painter, marker, centre)
        box.adjust(2.2 * size, look.gaps(0.5), -look.gaps(0.5), -look.gaps(0.5))
        runs = self._rows.tints.runs(points.texts[at])
        runs = runs or [TextRun(tr("A point with no sentence"), "muted")]
        draw_runs(painter, box.adjusted(0, 0, 0, -below), runs, look, "text")
        box.setTop(box.bottom() - below)
        # The working starts under the marker, which leaves it room for large type.
        box.setLeft(option.rect.left() + size / 2)
        draw_runs(painter, box, [TextRun(self._rows.working(at), "muted")], look, "small")


class SentencesView(View):
    key = "sentences"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._label = 1
        self._measured_for: object = None
        self._word_names = [Text(role="small", bold=True) for _ in range(2)]
        self.word_fields = [
            Field(name, partial(self._set_word, index), session.attempt, numeric=False)
            for index, name in enumerate((tr("First word"), tr("Second word")))
        ]
        self.rows = SentenceRows(session)
        self.table = self._build_table()
        self._hint = Text(colour="muted", anchor=0.5, lines=0)
        self.entry = QLineEdit(placeholderText=tr("Type a review, then give it a label"))
        self.entry.setAccessibleName(tr("New sentence"))
        self.entry.textChanged.connect(lambda: session.on_change())
        self.entry.returnPressed.connect(lambda: self._add(self._label))
        self.scored = Text(lines=2, grows=True)
        self.preview = Text(role="small", colour="muted")
        self.every_word = Tick(tr("Count every word"), self._count_every_word)
        self.adders = [Button(on_click=partial(self._add, i)) for i in range(MOST_CLASSES)]
        self.relabel = Button.bare("arrows-left-right", tr("Change the label"), self._relabel)
        self.delete = Button.bare("trash", tr("Delete the sentence"), session.delete_selection)
        self.start = Button(tr("Start with sentences"), self._start, "primary")
        pairs = zip(self._word_names, self.word_fields, strict=True)
        adders = ((self.adders[index], 1) for index in (1, 0, *range(2, MOST_CLASSES)))
        self._two_words = row(*((Box(*pair, spacing=0), 1) for pair in pairs))
        self._page = Box(
            self._two_words,
            row((self.every_word, 1), self.relabel, self.delete, spacing=0.4),
            (self.table, 1),
            (self._hint, 1),
            self.scored,
            self.entry,
            self.preview,
            row(*adders, spacing=0.4),
        )
        words = tr(
            "Sentences need a canvas of their own, whose axes count two words. Undo comes back."
        )
        self._invitation = Box(
            STRETCH,
            Text(words, colour="muted", anchor=0.5, lines=0),
            self.start,
            STRETCH,
            spacing=2,
        )
        self.add((self._page, 1), (self._invitation, 1))

    def _build_table(self) -> TableView:
        table = TableView(tr("Sentences"), self.rows)
        table.setItemDelegate(SentencePainter(table, self.rows))
        table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        table.setVerticalScrollMode(TableView.ScrollMode.ScrollPerPixel)
        table.horizontalHeader().hide()
        table.horizontalHeader().setStretchLastSection(True)
        table.selectionModel().selectionChanged.connect(self._selected)
        only_here = Qt.ShortcutContext.WidgetShortcut
        delete = self.session.delete_selection
        QShortcut(QKeySequence.StandardKey.Delete, table, delete, context=only_here)
        return table

    def _start(self) -> None:
        self.session.pause()
        self.session.edit(tr("Start with sentences"), lambda _: sentences.blank_page())

    def _count_every_word(self, on: bool) -> None:
        self.session.pause()
        if on:
            self.session.edit(tr("Count every word"), reviews.with_every_word)
        else:
            self.session.edit(tr("Count two words"), reviews.with_two_words)
        self.session.on_change()

    def _set_word(self, index: int, text: str) -> None:
        self.session.edit(tr("Change word"), lambda old: sentences.with_word(old, index, text))

    def _add(self, label: int) -> None:
        """Return repeats the last label, so that a list can be typed without the mouse."""
        session, text = self.session, self.entry.text()
        label = self._label = min(label, len(session.document.points.class_names) - 1)

        def add(old: Document) -> Document:
            return reviews.with_new_words(sentences.with_sentence(old, text, label))

        if session.edit(tr("Add sentence"), add):
            session.point_at(selection=np.array([len(session.document.points) - 1]))
            self.entry.clear()
        self.entry.setFocus()

    def _relabel(self) -> None:
        chosen = self.session.focus.selection
        self.session.edit_points(
            tr("Relabel"), lambda p: p.relabelled(chosen, (p.y[chosen] + 1) % len(p.class_names))
        )

    def _selected(self) -> None:
        rows = [index.row() for index in self.table.selectionModel().selectedRows()]
        chosen = self.session.focus.selection
        if rows and rows[0] not in chosen and rows[0] < len(self.session.document.points):
            self.session.point_at(selection=np.array(rows))

    def refresh(self) -> None:
        self.rows.follow()
        frame = self.rows.frame
        usable = sentences.takes_sentences(frame.document.points)
        self._page.setVisible(usable)
        self._invitation.setVisible(not usable)
        self.rows.show_shape(len(frame.document.points.texts), [tr("Sentence")])
        if usable:
            self._show_list(frame.document)
            self._show_controls(frame.document)

    def _show_list(self, document: Document) -> None:
        look, points, chosen = theme(), document.points, self.session.focus.selection
        longest = self.rows.tints.runs(max(points.texts[:500], key=len, default=""))
        width = self.width() - look.sizes.marker * 2.2 - look.gaps(3)
        lines = min(len(wrapped(longest, look, "text", width)), _MOST_LINES)
        self._make_room_for_working()
        below = self.rows.working_lines * look.sizes.small
        height = (lines * look.sizes.text + below) * LEADING + look.gaps()
        self.table.verticalHeader().setDefaultSectionSize(round(height))
        if len(chosen) != 1 or chosen[0] >= self.rows.count:
            self.table.clearSelection()
        elif not self.table.selectionModel().isRowSelected(int(chosen[0])):
            self.table.selectRow(int(chosen[0]))
            self.table.scrollTo(self.rows.index(int(chosen[0]), 0))
        self.table.viewport().update()

    def _make_room_for_working(self) -> None:
        """Rows only grow while the view keeps its width, so that training does not shake them."""
        look, rows, first = theme(), self.rows, max(0, self.table.rowAt(0))
        width = self.width() - look.sizes.marker / 2 - look.gaps(2.5)
        if self._measured_for != (width, look):
            self._measured_for, rows.working_lines = (width, look), 1
        shown = range(first, min(first + _ROWS_MEASURED, rows.count))
        longest = max(map(rows.working, shown), key=len, default="")
        needed = len(wrapped([TextRun(longest)], look, "small", width))
        rows.working_lines = min(max(rows.working_lines, needed), _MOST_LINES)

    def _preview_words(self, document: Document, typed: str) -> str:
        words, names = sentences.words_of(document.points), document.class_names
        spot, usual = sentences.counts(typed, words), names[min(self._label, len(names) - 1)]
        if not reviews.counts_every_word(document.points):
            if not typed:
                return tr("Every other word weighs 0.")
            return tr(
                "It lands at {place}. Return adds it as {label}.", place=place(spot), label=usual
            )
        if typed and not self.rows.is_covered:
            return worked_out(self.rows.frame, spot)
        if len(words) == MOST_FEATURES:
            return tr("Only {limit} words can be counted; the rest weigh 0.", limit=MOST_FEATURES)
        return trn(
            "{count} word, tinted by its weight.",
            "{count} words, each tinted by its weight.",
            len(words),
        )

    def _show_controls(self, document: Document) -> None:
        words, names = sentences.words_of(document.points), document.class_names
        ways = tr("Across counts"), tr("Up counts")
        for index, (word, way) in enumerate(zip(words[:2], ways, strict=True)):
            self._word_names[index].set(TextRun(way, theme().colours.series[index], True))
            self.word_fields[index].show_value(word)
        self._hint.set(
            tr(
                "Each sentence becomes a point, by counting “{first}” and “{second}”.",
                first=words[0],
                second=words[1],
            )
        )
        self._hint.setVisible(not self.rows.count)
        self.table.setVisible(bool(self.rows.count))
        self.entry.setFixedHeight(round(theme().sizes.control))
        every_word, typed = reviews.counts_every_word(document.points), self.entry.text().strip()
        self._two_words.setVisible(not every_word)
        self.every_word.setVisible(bool(self.rows.count))
        self.every_word.setChecked(every_word)
        self.scored.setVisible(every_word and bool(typed))
        if every_word and typed:
            self.scored.set(*self.rows.tints.word_by_word(typed))
        self.preview.set(self._preview_words(document, typed))
        for index, button in enumerate(self.adders):
            button.setVisible(index < len(names))
            if index < len(names):
                button.marker = index
                name = names[index]
                button.set_label(tr("Add as {label}", label=name) if len(names) == 2 else name)
        for button in (self.relabel, self.delete):
            button.setEnabled(bool(len(self.session.focus.selection)))
