"""The controls that say which of a table's columns make the points, and how."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.errors import InputError
from engine.language import Phrase, tr, trc
from engine.tables import ColumnChoice, Table, choosing
from engine.tables.features import feature_called
from engine.tables.targets import short_number
from engine.words.numbers import listed, parse_amount
from gui.widgets.choices import Choice
from gui.widgets.field import Field
from gui.widgets.layout import STRETCH, Box, Hairline, row
from gui.widgets.text import Text
from gui.widgets.ticks import TickList

_AIMS = {
    "classify": Phrase("Yes or no"),
    choosing.ABOVE: Phrase("Yes above a number"),
    "multiclass": Phrase("A class for each value"),
    "regress": Phrase("A number"),
}
_HOW_MANY = {"few": Phrase("Up to three"), "all": Phrase("All"), "ticked": Phrase("Those ticked")}
_PLACES = (Phrase("Across"), Phrase("Up"), Phrase("Third feature"))
_MOST_VALUES_SHOWN, _MOST_FEATURES_SHOWN = 5, 12


def named_row(name: str, control: QWidget) -> Box:
    control.setSizePolicy(QSizePolicy.Policy.Ignored, control.sizePolicy().verticalPolicy())
    title = Text(name, colour="muted")
    beside = Box(title, STRETCH) if isinstance(control, TickList) else title
    return row((beside, 1), (control, 2))


class ColumnControls(Box):
    """Tells `on_choice` each new choice. What it shows follows `show_choice`.

    Only the controls that bear on this table and this label are shown.
    """

    def __init__(
        self,
        on_choice: Callable[[ColumnChoice], object],
        on_refusal: Callable[[InputError], object],
    ) -> None:
        super().__init__(spacing=0.6)
        self._on_choice, self._on_refusal = on_choice, on_refusal
        self._table: Table | None = None
        self._choice = ColumnChoice()
        # The list of features stays once it is asked for, however few are ticked.
        self._is_ticking = False
        self.task = Choice(tr("Predict"), self._changing(choosing.with_task))
        self.label = Choice(tr("Label"), self._changing(choosing.with_label))
        self.yes = TickList(
            tr("Values that mean Yes"),
            self._changing(choosing.with_yes_toggled),
            _MOST_VALUES_SHOWN,
        )
        self.above = Field(tr("Yes above"), self._choose_limit, self._attempt)
        self.leave_out = Choice(tr("Leave out"), self._changing(choosing.with_left_out_toggled))
        self.how_many = Choice(tr("Features"), self._choose_how_many)
        self.features = [
            Choice(name(), partial(self._choose_feature, place))
            for place, name in enumerate(_PLACES)
        ]
        self.ticked = TickList(tr("Columns that are features"), self._tick, _MOST_FEATURES_SHOWN)
        self.count = Choice(tr("Count"), self._changing(choosing.with_count))
        names: dict[QWidget, str] = {
            self.task: tr("Predict"),
            self.label: tr("Label"),
            self.yes: tr("Means Yes"),
            self.above: tr("Yes above"),
            self.leave_out: tr("Leave out"),
            self.how_many: tr("Features"),
            **{control: name() for control, name in zip(self.features, _PLACES, strict=True)},
            self.ticked: "",
            self.count: tr("Count"),
        }
        self._rows = {control: named_row(name, control) for control, name in names.items()}
        for control, line in self._rows.items():
            if control is self.how_many:
                self.add(Hairline())
            self.add(line)
        self.add(STRETCH)
        self.in_tab_order = list(names)
        for first, second in pairwise(self.in_tab_order):
            self.setTabOrder(first, second)

    def show_choice(self, table: Table, choice: ColumnChoice) -> None:
        """The choice has its label and its features filled in."""
        self._table, self._choice = table, choice
        aims = {key: title() for key, title in _AIMS.items()}
        self.task.show_choice(aims, choosing.aim_of(choice))
        self.label.show_choice({name: name for name in table.names}, choice.label or "")
        self._show_values(table, choice)
        self._show_features(table, choice)
        counts = {name: name for name in choosing.count_columns(table, choice)}
        self.count.show_choice({"": tr("One point a row")} | counts, choice.count or "")
        self._rows[self.count].setVisible(bool(counts))

    def finish(self) -> bool:
        """Takes in a number that is still being typed. Returns False if it was refused."""
        return self.above.finish()

    def _show_values(self, table: Table, choice: ColumnChoice) -> None:
        kept, out = choosing.kept_values(table, choice), choice.leave_out
        self.yes.show_values(kept, choice.yes)
        self._rows[self.yes].setVisible(choosing.aim_of(choice) == "classify" and len(kept) > 1)
        self.above.show_value(short_number(choice.yes_above or 0))
        self._rows[self.above].setVisible(choice.yes_above is not None)
        values = table.column(choice.label or "").values or ()
        titles = {v: tr("Bring back {value}", value=v) if v in out else v for v in values}
        if out:
            # No key is a space, so the box itself lists the values that are out.
            self.leave_out.show_choice({"": tr("Bring all back")} | titles, " ", listed(list(out)))
        else:
            self.leave_out.show_choice({"": trc("left out", "Nothing")} | titles, "")
        self._rows[self.leave_out].setVisible(len(values) > 2 or bool(out))

    def _show_features(self, table: Table, choice: ColumnChoice) -> None:
        on_axes = {name: name for name in choosing.axis_features(table, choice)}
        fits_axes = len(choice.features) <= len(_PLACES) and on_axes.keys() >= set(choice.features)
        has_list = self._is_ticking or not fits_axes
        how_many = "few"
        if has_list:
            how_many = "all" if choosing.has_every_feature(table, choice) else "ticked"
        self.how_many.show_choice({key: title() for key, title in _HOW_MANY.items()}, how_many)
        self._rows[self.how_many].setVisible(has_list or len(on_axes) > 2)
        for place, control in enumerate(self.features):
            titles = ({"": tr("None")} if place else {}) | on_axes
            control.show_choice(titles, (*choice.features, "", "", "")[place])
            control.setEnabled(place <= len(choice.features))
            self._rows[control].setVisible(not has_list and place < len(on_axes))
        self.ticked.show_values(
            [column.name for column in choosing.feature_columns(table, choice)],
            [feature_called(table, name).column.name for name in choice.features],
        )
        self._rows[self.ticked].setVisible(has_list)

    def _changing(
        self, change: Callable[[Table, ColumnChoice, str], ColumnChoice]
    ) -> Callable[[str], None]:
        def tell(value: str) -> None:
            if self._table:
                self._on_choice(change(self._table, self._choice, value))

        return tell

    def _choose_feature(self, place: int, name: str) -> None:
        self._on_choice(choosing.with_feature(self._choice, place, name))

    def _tick(self, name: str) -> None:
        self._is_ticking = True
        self._changing(choosing.with_feature_toggled)(name)

    def _choose_how_many(self, key: str) -> None:
        had_list, self._is_ticking = not self._rows[self.ticked].isHidden(), key != "few"
        if not (table := self._table):
            return
        if key == "all":
            self._on_choice(choosing.with_every_feature(table, self._choice))
        elif key == "few" and had_list:
            self._on_choice(choosing.with_two_features(table, self._choice))
        else:
            self.show_choice(table, self._choice)

    def _choose_limit(self, text: str) -> None:
        self._on_choice(replace(self._choice, yes_above=parse_amount(text)))

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except InputError as error:
            self._on_refusal(error)
            return False
        return True
