"""A student's run under the rule's, row by row, with what the check made of it."""

from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex
from PySide6.QtWidgets import QAbstractItemView

from engine.checking.beside import Beside
from engine.checking.finding import Finding
from engine.language import tr, trc
from engine.session import own_runs
from engine.session.session import Session
from engine.words.equations import weight_names
from engine.words.numbers import whole
from gui.theme.theme import theme
from gui.views.view import OWN_RUN, View
from gui.widgets.button import Button
from gui.widgets.layout import Flow, row
from gui.widgets.offers import OfferButtons
from gui.widgets.table import TableRows, TableView
from gui.widgets.text import Text

# Qt keeps a record for every line, so a longer run is shown a stretch at a time, round its step.
_MOST_ROWS = 10_000
_MOST_WEIGHTS = 12
_SELECT_ROWS = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows


class PairedRows(TableRows):
    """Each row of the run takes two lines, so that its digits stand under the rule's."""

    def __init__(self) -> None:
        super().__init__()
        self.beside: Beside | None = None
        self.first = 0
        # For each column, the weight that it holds, or else its key.
        self._columns: list[int | str] = []

    def show_run(self, beside: Beside, around: int) -> None:
        half = _MOST_ROWS // 2
        self.beside, self.first = beside, max(0, (around - half // 2) // half * half)
        names = weight_names(beside.finding.document)
        headings: dict[int | str, str] = {"step": tr("step")}
        if beside.visits_points and not theme().presenting:
            headings["point"] = tr("point")
        headings["whose"] = ""
        headings |= {weight: names[weight] for weight in beside.columns[:_MOST_WEIGHTS]}
        self._columns = [*headings, "verdict"]
        rows = min(len(beside.steps) - self.first, _MOST_ROWS)
        self.show_shape(2 * rows, [*headings.values(), ""])

    def text(self, row: int, column: int) -> str:
        assert self.beside
        beside, key = self.beside, self._columns[column]
        printed, is_own = self.first + row // 2, row % 2
        if isinstance(key, int):
            rule, own = beside.written(printed, key)
            return own if is_own else rule
        if key == "whose":
            return trc("whose weights", "yours") if is_own else trc("whose weights", "rule")
        if key == "verdict" and is_own and beside.is_compared(printed):
            return "✓" if beside.numbers_agree[printed].all() else "≠"
        if key == "step" and not is_own:
            return whole(int(beside.steps[printed]))
        if key == "point" and not is_own and (point := beside.point_at(printed)):
            return whole(point)
        return ""

    def colour(self, row: int, column: int) -> str:
        """What follows the first difference is faded, since it may only be the result of that."""
        assert self.beside
        key, printed = self._columns[column], self.first + row // 2
        agree, first = self.beside.numbers_agree[printed], self.beside.finding.first_row
        differs = not agree[key] if isinstance(key, int) else key == "verdict" and not agree.all()
        if row % 2 and differs:
            return "own"
        is_later = first is not None and printed > first
        return "muted" if is_later or key in ("step", "point", "whose") else "ink"


def _heading(finding: Finding | None, is_waiting: bool) -> str:
    if not finding:
        return tr("Checking your run…") if is_waiting else tr("This run cannot be checked yet.")
    if finding.first_difference is None:
        return finding.headline
    if finding.cause and not finding.offer:
        return tr("A likely cause")
    return tr("The first difference is at step {step}.", step=whole(finding.first_difference))


class OwnRunView(View):
    key = OWN_RUN

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.name = Text(role="small", colour="muted")
        self.remove = Button(tr("Remove"), partial(own_runs.remove, session), "quiet")
        self.rows = PairedRows()
        self.table = TableView(tr("Your run beside the rule"), self.rows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.table.clicked.connect(self._go_to)
        self.table.activated.connect(self._go_to)
        self.headline, self.explanation = Text(bold=True, lines=0), Text(lines=0)
        self.offers = OfferButtons("primary")
        self.first = Button(tr("First difference"), self._go_to_the_first)
        self.next = Button(tr("Next difference"), partial(own_runs.go_to_next_difference, session))
        self._source = row((self.name, 1), self.remove)
        self._differences = Flow((self.first, 1), (self.next, 1), spacing=0.75)
        self._shown: object = None
        self.add(self._source, (self.table, 1000), self.headline, self.explanation)
        self.add(self.offers, self._differences, None)

    def _go_to(self, index: QModelIndex) -> None:
        if beside := self.rows.beside:
            self._shown = None
            own_runs.go_to(self.session, int(beside.steps[self.rows.first + index.row() // 2]))

    def _go_to_the_first(self) -> None:
        if beside := self.session.checker.beside:
            own_runs.go_to(self.session, beside.verdict_step)

    def refresh(self) -> None:
        session, presenting = self.session, theme().presenting
        checker, document = session.checker, session.frame.document
        beside = checker.beside
        finding = beside.finding if beside else None
        self.name.set(document.own_run.name if document.own_run else "")
        self._source.setVisible(not presenting)
        self.headline.set(_heading(finding, checker.is_waiting))
        self.explanation.set(finding.explanation if finding else checker.trouble)
        self.explanation.setVisible(bool(self.explanation.text))
        self.offers.show_offers(own_runs.conventions(session))
        differs = finding is not None and not finding.matches
        self._differences.setVisible(differs and not presenting)
        self.table.setVisible(beside is not None)
        if beside:
            self._show_rows(beside, beside.row_at(document))

    def _show_rows(self, beside: Beside, printed: int | None) -> None:
        rows, table = self.rows, self.table
        rows.show_run(beside, printed or 0)
        table.fit_columns()
        if self._shown != (shown := (beside, printed, table.height())):
            self._shown = shown
            table.clearSelection()
            if printed is not None:
                top = 2 * (printed - rows.first)
                first, last = rows.index(top, 0), rows.index(top + 1, 0)
                table.selectionModel().select(QItemSelection(first, last), _SELECT_ROWS)
                table.scrollTo(last)
                table.scrollTo(first)
        table.viewport().update()
