"""A look at a table before it opens: its first rows, the choice of columns, and their points."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QVBoxLayout, QWidget

from engine.errors import InputError
from engine.files.opening import Opened
from engine.language import tr, trc, trn
from engine.session.latest import Latest
from engine.session.session import Session
from engine.session.worker import Task
from engine.tables import ColumnChoice
from engine.tables.encodings import ENCODINGS, encoding_title
from engine.tables.features import feature_called
from engine.words.numbers import separated, whole
from gui.files.importing import Proposal, propose_file, revise
from gui.files.scatter import Scatter
from gui.theme.theme import theme
from gui.widgets.button import Button
from gui.widgets.choices import Choice
from gui.widgets.column_controls import ColumnControls, named_row
from gui.widgets.layout import Box, Card, row
from gui.widgets.table import TableRows, TableView
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun

# Below this, a change shows before anyone could read that it is on its way.
_ROWS_TO_WAIT_FOR = 50_000


class FirstRows(TableRows):
    def __init__(self, proposal: Proposal) -> None:
        super().__init__()
        self.proposal = proposal
        self.in_use: set[str | None] = set()

    def text(self, row: int, column: int) -> str:
        proposal = self.proposal
        return proposal.first_rows[row][column - 1] if column else whole(proposal.table.lines[row])

    def colour(self, row: int, column: int) -> str:
        name = self.headings[column] if column else ""
        if name == self.proposal.choice.label:
            return "accent"
        return "ink" if name in self.in_use else "muted"


class Preview(QDialog):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        proposal: Proposal,
        name: str,
        path: Path | None,
        chosen: Callable[[Opened], object],
    ) -> None:
        super().__init__(window)
        self._session, self._path, self._chosen = session, path, chosen
        self.proposal, self._name = proposal, name
        # The sheet on show, which may be one that holds no table.
        self._sheet = proposal.table.sheet
        # The encoding that was asked for, in which the file may not be readable.
        self._encoding: str | None = None
        self._latest = Latest(session.worker, self._arrived, self._failed)
        self._task: Task | None = None
        self._open_when_ready = False
        self.setWindowTitle(tr("Choose the columns"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._build()
        self._show()
        look = theme()
        room = window.screen().availableSize() * 0.9
        self.resize(QSize(look.gaps(116), look.gaps(82)).boundedTo(room))
        self.opener.setFocus()

    def _build(self) -> None:
        self.heading = Text(role="title")
        self.sheet = Choice(tr("Sheet"), self._choose_sheet)
        self.encoding = Choice(tr("Encoding"), self._choose_encoding)
        self.controls = ColumnControls(self._revise, self._refuse)
        self._sheet_row = named_row(tr("Sheet"), self.sheet)
        self._encoding_row = named_row(tr("Encoding"), self.encoding)
        parts = (self._sheet_row, self._encoding_row, (self.controls, 1))
        choices = Card(*parts, spacing=0.6, margins=(1.5, 1.25))
        choices.setFixedWidth(round(theme().sizes.panel * 1.05))
        self.scatter = Scatter()
        self.rows = TableView(tr("The first rows"), FirstRows(self.proposal))
        self.note = Text(lines=4)
        self.cancel = Button(tr("Cancel"), self.reject)
        self.opener = Button(tr("Open"), self.accept, "primary")
        foot = row((self.note, 1), self.cancel, self.opener)
        table = Card(self.rows, margins=(0.5, 0.5))
        self.rows.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        data = Box((Card(self.scatter, margins=(1.5, 1)), 9), (table, 4), spacing=1.25)
        middle = row(choices, (data, 1), spacing=1.25)
        body = Box(self.heading, (middle, 1), foot, spacing=1.25, margins=(1.75, 1.25))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(body)
        order = (
            self.sheet,
            self.encoding,
            *self.controls.in_tab_order,
            self.rows,
            self.cancel,
            self.opener,
        )
        for first, second in pairwise(order):
            self.setTabOrder(first, second)

    def _show(self) -> None:
        proposal = self.proposal
        table, choice = proposal.table, proposal.choice
        has_table = self._sheet == table.sheet and self._encoding in (None, table.encoding)
        rows = trn("{count} row", "{count} rows", table.row_count)
        columns = trn("{count} column", "{count} columns", len(table.columns))
        size = f"   {separated([rows, columns])}" if has_table else ""
        self.heading.set(TextRun(self._name, bold=True), TextRun(size, "muted"))
        self._sheet_row.setVisible(len(table.sheets) > 1)
        self.sheet.show_choice({name: name for name in table.sheets}, self._sheet or "")
        encoding = self._encoding or table.encoding or ""
        self._encoding_row.setVisible(bool(self._encoding) or encoding not in ("", "utf-8"))
        encodings = {name: encoding_title(name) for name in (*ENCODINGS, table.encoding) if name}
        self.encoding.show_choice(encodings, encoding)
        self.controls.show_choice(table, choice)
        self.controls.setEnabled(has_table)
        self._show_rows(has_table)
        is_stale = bool(self._task) and (table.row_count > _ROWS_TO_WAIT_FOR or not has_table)
        opened = proposal.opened
        self.scatter.show_document(opened.document if opened else None, is_stale)
        self.opener.setEnabled(bool(opened or self._task))
        count = len(opened.document.points) if opened else 0
        self.opener.set_label(
            trn("Open {count} point", "Open {count} points", count) if count else tr("Open")
        )
        words = tr("Reading…") if is_stale else proposal.note or tr("Every row becomes a point.")
        self.note.set(TextRun(words, "ink" if opened or self._task else "alarm"))

    def _show_rows(self, has_table: bool) -> None:
        model, proposal = self.rows.rows, self.proposal
        assert isinstance(model, FirstRows)
        model.proposal = proposal
        features = (feature_called(proposal.table, name) for name in proposal.choice.features)
        model.in_use = {proposal.choice.count, *(feature.column.name for feature in features)}
        headings = [trc("of a file", "Line"), *proposal.table.names] if has_table else []
        model.show_shape(len(proposal.first_rows) if has_table else 0, headings)
        self.rows.fit_columns()
        self.rows.viewport().update()

    def _refuse(self, error: InputError) -> None:
        self.note.set(TextRun(str(error), "alarm"))

    def _revise(self, choice: ColumnChoice) -> None:
        self.proposal = replace(self.proposal, choice=choice)
        self._work_out(partial(revise, self.proposal, choice))

    def _choose_sheet(self, sheet: str) -> None:
        if self._path:
            self._sheet = sheet
            self._work_out(partial(propose_file, self._path, sheet))

    def _choose_encoding(self, encoding: str) -> None:
        if self._path:
            self._encoding = encoding
            self._work_out(partial(propose_file, self._path, None, encoding=encoding))

    def _work_out(self, work: Callable[[Task], Proposal]) -> None:
        self._drop_task()
        task = self._task = Task("")
        self._latest.ask(task, lambda: work(task))
        self._session.wake()
        self._show()

    def _drop_task(self) -> None:
        if self._task:
            self._task.cancelled = True
        self._latest.forget()
        self._task, self._open_when_ready = None, False

    def _arrived(self, proposal: Proposal) -> None:
        self.proposal, self._task = proposal, None
        self._show()
        if self._open_when_ready:
            self.accept()

    def _failed(self, error: BaseException) -> None:
        if not isinstance(error, InputError):
            self._session.on_error(error)
        words = (
            str(error) if isinstance(error, InputError) else tr("This choice could not be read.")
        )
        self._arrived(replace(self.proposal, opened=None, note=words))

    def accept(self) -> None:
        if not self.controls.finish():
            return
        self._open_when_ready = bool(self._task)
        if not self._task and (opened := self.proposal.opened):
            super().accept()
            self._chosen(opened)

    def done(self, result: int) -> None:
        self._drop_task()
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        else:
            (self.cancel if self.cancel.hasFocus() else self.opener).click()
