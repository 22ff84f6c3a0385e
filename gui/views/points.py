"""The points as a table, in visiting order."""

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from engine.document import plane
from engine.document.viewport import is_edge_on
from engine.language import tr
from engine.maths.arrays import Indices
from engine.session.session import Session
from gui.plotting.focus import canvas_beside
from gui.plotting.plot_view import PlotView
from gui.theme.theme import theme
from gui.views.parts.point_rows import PointRows
from gui.views.parts.point_table import PointTable
from gui.views.view import View
from gui.widgets.button import Button
from gui.widgets.choices import Tick
from gui.widgets.layout import STRETCH, Flow, row

# Qt's selection slows down with the number of separate stretches of rows.
_MOST_STRETCHES = 500


class PointsView(View):
    key = "points"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.rows = PointRows(session)
        self.table = PointTable(self.rows)
        self.table.selectionModel().selectionChanged.connect(self._selected)
        self.rows.modelReset.connect(self._forget_selection)
        self.rows.typed.connect(self._follow)
        self._shown: Indices | None = None
        self._fitted: object = None
        self._mirroring = False
        self.earlier = Button.bare("arrow-up", tr("Visit earlier"), lambda: self._shift(-1))
        self.later = Button.bare("arrow-down", tr("Visit later"), lambda: self._shift(1))
        self.delete = Button.bare("trash", tr("Delete the selected points"), self._delete)
        self.append = Button.bare("plus", tr("Type a new point"), self.table.start_a_row)
        self.reverse = Button(
            tr("Reverse"), self._reverse, "quiet", tip=tr("Reverse the visiting order")
        )
        self.snap = Tick(tr("Snap to grid"), lambda on: session.look(snap=on))
        buttons = self.append, self.delete, self.earlier, self.later, self.reverse
        self.add(
            (self.table, 1), Flow((row(*buttons, STRETCH, spacing=0), 1), self.snap, spacing=0)
        )
        QShortcut(
            QKeySequence.StandardKey.Delete,
            self.table,
            self._delete,
            context=Qt.ShortcutContext.WidgetShortcut,
        )

    def _shift(self, by: int) -> None:
        chosen, count = self.session.focus.selection, len(self.session.document.points)
        first = min(max(int(chosen.min()) + by, 0), count - len(chosen))
        self.session.edit_points(tr("Reorder"), lambda points: points.sent_to(chosen, first))

    def _reverse(self) -> None:
        order = np.arange(len(self.session.document.points))[::-1]
        self.session.edit_points(tr("Reorder"), lambda points: points.reordered(order))

    def _delete(self) -> None:
        self.session.delete_selection()

    def _follow(self, point: int) -> None:
        """A point that is typed beyond the canvas's edge is brought into view."""
        canvas, document = canvas_beside(self), self.session.document
        if is_edge_on(document.viewport, document.features):
            return
        points = document.points
        across, up, *_ = *points.X[point, plane.on_axes(document)], points.y[point]
        if isinstance(canvas, PlotView) and (mapping := canvas.mapping):
            pixel = np.array(mapping.pixel((across, up)))
            if not mapping.shows(pixel, -theme().sizes.marker / 2):
                canvas.fit()

    def _selected(self) -> None:
        if not self._mirroring:
            chosen = self.table.selectionModel().selection()
            stretches = map(chosen.at, range(chosen.count()))
            spans = [np.arange(rows.top(), rows.bottom() + 1) for rows in stretches]
            self._shown = np.unique(np.concatenate([*spans, []])).astype(np.intp)
            self.session.point_at(
                selection=self._shown[self._shown < len(self.session.document.points)]
            )
            self._shown = self.session.focus.selection

    def _forget_selection(self) -> None:
        self._shown, self.rows.draft = None, {}

    def _mirror(self, chosen: Indices) -> None:
        """Selects the rows of the points that are selected on the canvas."""
        self._shown, selection = chosen, QItemSelection()
        breaks = np.flatnonzero(np.diff(chosen) != 1)[:_MOST_STRETCHES] + 1
        for stretch in np.split(chosen, breaks)[:_MOST_STRETCHES] if len(chosen) else []:
            last = len(self.rows.headings) - 1
            selection.select(
                self.rows.index(int(stretch[0]), 0), self.rows.index(int(stretch[-1]), last)
            )
        self._mirroring = True
        self.table.selectionModel().select(
            selection, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )
        self._mirroring = False
        if len(chosen):
            self.table.scrollTo(self.rows.index(int(chosen[0]), 0))

    def refresh(self) -> None:
        frame, chosen = self.session.frame, self.session.focus.selection
        self.rows.show_frame(frame)
        if self._fitted != (fitted := (frame, self.rows.count, dict(self.rows.draft), theme())):
            self._fitted = fitted
            self.table.fit_columns()
        if chosen is not self._shown and chosen.max(initial=-1) < self.rows.blank_row:
            self._mirror(chosen)
        for button in (self.earlier, self.later, self.delete):
            button.setEnabled(bool(len(chosen)))
        self.snap.setChecked(self.session.document.viewport.snap)
        self.table.viewport().update()
