"""Every step since the last edit, as a table. Rows are replayed as they scroll into view."""

from time import perf_counter

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView

from engine.explain.numbers import counted
from engine.explain.tables import step_headings, step_rows
from engine.frame import Frame
from engine.session import Session
from engine.worker import Task
from gui.views.table import Rows, Table
from gui.views.view import View
from gui.widgets.button import Button
from gui.widgets.layout import row
from gui.widgets.text import Text

_PAGE = 40
# While steps fly by, the table moves on only this often.
_SECONDS_TO_READ = 0.2
# Qt keeps a record for every row, so a longer run is shown a stretch at a time, round its step.
MOST_ROWS = 100_000


class StepRows(Rows):
    def __init__(self, session: Session, view: "StepsView") -> None:
        super().__init__()
        self._session, self._view = session, view
        self.frame = session.frame
        self.first = 0
        self._pages: dict[int, list[list[str]]] = {}

    def show_frame(self, frame: Frame) -> None:
        mark, step = frame.timeline.mark.step, frame.now.step
        first = mark + max(0, (step - mark) // (MOST_ROWS // 2) * 2 - 1) * (MOST_ROWS // 4)
        same = (
            frame.timeline is self.frame.timeline and frame.document.cut == self.frame.document.cut
        )
        if first != self.first or not same:
            self._pages = {}
            self._session.worker.discard(self._view)
        self.frame, self.first = frame, first
        count = min(frame.furthest - first + 1, MOST_ROWS)
        self.show_shape(count, step_headings(frame.document, frame.timeline))

    def text(self, row: int, column: int) -> str:
        page, line = divmod(row, _PAGE)
        if line < len(self._pages.get(page, ())):
            return self._pages[page][line][column]
        self._fetch(page)
        return "" if column else str(self.first + row)

    def colour(self, row: int, column: int) -> str:
        return "muted" if column == 0 else "ink"

    def _fetch(self, page: int) -> None:
        worker, frame, pages = self._session.worker, self.frame, self._pages
        if worker.is_running(self._view):
            return
        first = self.first + page * _PAGE
        last = min(first + _PAGE - 1, frame.furthest)

        def arrived(rows: list[list[str]]) -> None:
            for old in list(pages)[:-50]:
                del pages[old]
            # A hand-edited run may blow up before it reaches these steps.
            pages[page] = rows + [["–"] * len(self.headings)] * (last - first + 1 - len(rows))
            self._view.table.fit_columns()
            self._view.table.viewport().update()

        worker.submit(
            self._view,
            lambda: list(step_rows(frame.document, frame.timeline, first, last)),
            arrived,
        )
        self._session.wake()


class StepsView(View):
    key, title = "steps", "Step table"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows = StepRows(session, self)
        self.table = Table("Steps", self.rows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.clicked.connect(self._go_to)
        self.table.activated.connect(self._go_to)
        self.remark = Text(role="small", colour="muted", lines=2)
        self.copy = Button(
            "Copy", self._copy, symbol="copy", tip="Copy, to paste into a spreadsheet"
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

    def _go_to(self, index: QModelIndex) -> None:
        self.session.seek(self.rows.first + index.row())

    def _copy(self) -> None:
        frame, first, count = self.rows.frame, self.rows.first, self.rows.count
        headings = [" ".join(heading.split()) for heading in self.rows.headings]

        def work(progress: Task) -> str:
            lines = ["\t".join(headings)]
            for cells in step_rows(frame.document, frame.timeline, first, first + count - 1, True):
                progress(len(lines) / count)
                lines.append("\t".join(cells))
            return "\n".join(lines) + "\n"

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.session.on_remark(f"Copied {counted(count, 'row')}.")

        self.session.begin_task("Copying the steps", work, done)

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
            self.table.selectRow(frame.now.step - self.rows.first)
        self.remark.set("Weights are those after the step. Click a row to go to it.")
        self.table.viewport().update()
