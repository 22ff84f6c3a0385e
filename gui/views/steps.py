"""Every step of the run, as a table. Rows are replayed as they scroll into view."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView

from engine.language import tr, trn
from engine.session.latest import Latest
from engine.session.session import Session
from engine.session.worker import Task
from engine.training.frame import Frame
from engine.words.run_table import RunTable
from gui.views.view import View, on_screen
from gui.widgets.button import Button
from gui.widgets.layout import row
from gui.widgets.table import TableRows, TableView
from gui.widgets.text import Text

_PAGE = 40
# While steps fly by, the table moves on only this often.
_SECONDS_TO_READ = 0.2
# Qt keeps a record for every row, so a longer run is shown a stretch at a time, round its step.
MOST_ROWS = 100_000


class StepRows(TableRows):
    def __init__(self, session: Session, changed: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._changed = session, changed
        self.latest = Latest(session.worker, self._arrived)
        self.frame = session.frame
        self.run = RunTable(self.frame)
        # The row of the whole run that stands first here.
        self.first = 0
        self._pages: dict[int, list[list[str]]] = {}

    def show_frame(self, frame: Frame) -> None:
        run = RunTable(frame)
        first = max(0, run.row_of(frame.now.step) // (MOST_ROWS // 2) * 2 - 1) * (MOST_ROWS // 4)
        new, old = ((f.timeline, f.document.cut, f.document.notation) for f in (frame, self.frame))
        if first != self.first or new != old:
            self._pages = {}
            self.latest.forget()
        self.frame, self.run, self.first = frame, run, first
        self.show_shape(min(run.count - first, MOST_ROWS), run.headings)

    def text(self, row: int, column: int) -> str:
        page, line = divmod(row, _PAGE)
        if line < len(self._pages.get(page, ())):
            return self._pages[page][line][column]
        self._fetch(page)
        return "" if column else str(self.run.step_at(self.first + row))

    def colour(self, row: int, column: int) -> str:
        return "muted" if column == 0 else "ink"

    def _fetch(self, page: int) -> None:
        if self.latest.is_waiting:
            return
        run, first = self.run, self.first + page * _PAGE
        last = min(first + _PAGE - 1, run.count - 1)
        self.latest.ask((page, last - first + 1), lambda: list(run.rows(first, last)))
        self._session.wake()

    def _arrived(self, rows: list[list[str]]) -> None:
        page, count = self.latest.question
        self._pages = dict(list(self._pages.items())[-50:])
        # A hand-edited run may blow up before it reaches these steps.
        self._pages[page] = rows + [["–"] * len(self.headings)] * (count - len(rows))
        self._changed()


class StepsView(View):
    key = "steps"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows = StepRows(session, self._show_rows)
        self.table = TableView(tr("Steps"), self.rows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.clicked.connect(self._go_to)
        self.table.activated.connect(self._go_to)
        self.remark = Text(role="small", colour="muted", lines=2, grows=True)
        self.copy = Button(
            tr("Copy"), self._copy, symbol="copy", tip=tr("Copy, to paste into a spreadsheet")
        )
        self._shown: object = None
        self._shown_at = 0.0
        self.add((self.table, 1), row((self.remark, 1), self.copy))
        QShortcut(
            QKeySequence.StandardKey.Copy,
            self.table,
            self._copy,
            context=Qt.ShortcutContext.WidgetShortcut,
        )

    def _show_rows(self) -> None:
        self.table.fit_columns()
        self.table.viewport().update()

    def closing(self) -> None:
        self.rows.latest.forget()

    def _go_to(self, index: QModelIndex) -> None:
        self.session.seek(self.rows.run.step_at(self.rows.first + index.row()))

    def _copy(self) -> None:
        run, first, count = self.rows.run, self.rows.first, self.rows.count
        headings = [" ".join(heading.split()) for heading in self.rows.headings]

        def work(progress: Task) -> str:
            lines = ["\t".join(headings)]
            for cells in run.rows(first, first + count - 1, in_full=True):
                progress(len(lines) / count)
                lines.append("\t".join(cells))
            return "\n".join(lines) + "\n"

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.session.on_remark(trn("Copied {count} row.", "Copied {count} rows.", count))

        self.session.begin_task(tr("Copying the steps"), work, done)

    def refresh(self) -> None:
        frame, clock = self.session.frame, perf_counter()
        racing_by = self.session.playing and self.session.pace.current * _SECONDS_TO_READ > 2
        if racing_by and clock - self._shown_at < _SECONDS_TO_READ:
            return
        self._shown_at = clock
        self.rows.show_frame(frame)
        self.table.fit_columns()
        if self._shown != (frame.timeline, frame.now.step):
            self._shown = frame.timeline, frame.now.step
            self.table.selectRow(self.rows.run.row_of(frame.now.step) - self.rows.first)
        self.remark.set(on_screen(tr("Weights are those after the step. Click a row to go to it.")))
        self.table.viewport().update()
