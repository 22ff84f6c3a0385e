"""Which of the table's columns are the features and the label."""

from functools import partial

from engine.document.document import Document
from engine.language import Phrase, tr
from gui.drawers.drawer import Drawer
from gui.widgets.button import Button
from gui.widgets.layout import Hairline


def has_table(document: Document) -> bool:
    return document.table is not None


class ColumnsDrawer(Drawer):
    key, title = "columns", Phrase("Columns and label")

    def build(self) -> None:
        # The table reader is loaded only once there is a table.
        from engine.session.columns import change_columns
        from engine.tables.choice import ColumnChoice
        from engine.tables.kept import table_of, without_table
        from gui.widgets.column_controls import ColumnControls

        session = self.session
        self._shown: object = None

        def choose(choice: ColumnChoice) -> None:
            # If it is refused, the controls go back to the choice that stands.
            self._shown = None
            change_columns(session, choice)
            session.on_change()

        def show(document: Document) -> None:
            if (kept := table_of(document)) and kept is not self._shown:
                self._shown = kept
                controls.show_choice(kept.table, kept.choice)
                session.on_change()

        controls = self.controls["choice"] = ColumnControls(choose, session.refuse)
        self.add_row(controls, has_table, show)
        self.add_row(Hairline(), has_table)
        title = tr("Forget the other columns")
        forget = self.controls["forget"] = Button(
            title, partial(session.edit, title, without_table), "flat"
        )
        self.add_row(forget, has_table)
        self.add_words(_about)


def _about(document: Document) -> str:
    if has_table(document):
        return tr("Every column is saved with the document, unless you forget the others.")
    return tr("These points have no table behind them, so there are no other columns.")
