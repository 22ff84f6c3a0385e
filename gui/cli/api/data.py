"""From X and y to a Document, by the rules that the window has for a table."""

import os
from argparse import Namespace
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.document.document import Document
from engine.document.points import MOST_CLASSES, PLAIN_FEATURES, PointSet, usual_label_name
from engine.document.settings import Settings
from engine.errors import InputError
from engine.files.opening import (
    Opened,
    from_table,
    standardises_unasked,
    standardising_words,
    table_view,
)
from engine.files.records import is_plain_value
from engine.language import tr
from engine.maths.arrays import Floats
from engine.maths.losses import LOSSES
from engine.tables import EVERY_FEATURE, Column, ColumnChoice, Imported, Table, to_points
from engine.tables.features import feature_called
from engine.tables.headings import Heading
from engine.tables.kinds import PLAIN_NAMES
from engine.words.numbers import whole
from gui.cli.api.columns import (
    GivenColumn,
    Values,
    cells_of,
    columns_of,
    lack,
    numbers_of,
    table_column,
)
from gui.cli.api.labels import LabelColumn, answers, classes_of, labels_of, saved_answers
from gui.cli.setup import choice_of, configured, is_paper_work, opened_by


class _Sorted(NamedTuple):
    """The caller's different labels, and the class that each went to."""

    values: Values
    classes: Floats


@dataclass(frozen=True)
class Data:
    opened: Opened
    labels: _Sorted | None = None
    # Choosing the axes takes a look at every point, so plain arrays wait until they are drawn.
    has_axes: bool = True
    # The file that the points were read from.
    source: Path | None = None

    @cached_property
    def answers(self) -> Values:
        """What `predict` says for each class."""
        document = self.opened.document
        if self.labels:
            return answers(*self.labels, document.points.class_names)
        return saved_answers(document)

    def to_keep(self, document: Document) -> Document:
        """The document as it is saved or drawn."""
        points = document.points
        if self.labels and all(map(is_plain_value, values := tuple(self.answers.tolist()))):
            points = replace(points, class_values=values)
        view = document.viewport if self.has_axes else table_view(points)
        return replace(document, points=points, viewport=view)


def data_of(X: Any, y: Any, options: Namespace) -> Data:
    """Untrained, unless X names a saved document. Nothing in it is shared with the caller."""
    if isinstance(y, str):
        options, y = Namespace(**vars(options) | {"label": y}), None
    if isinstance(X, str | os.PathLike):
        if y is not None:
            raise InputError(tr("A file holds its own labels; y can only name their column."))
        path = Path(X).expanduser()
        return Data(opened_by(Namespace(**vars(options) | {"file": path})), source=path.absolute())
    if options.sheet is not None or options.encoding is not None:
        raise InputError(tr("The options sheet and encoding are for reading a file."))
    if (y is None) == (options.label is None):
        raise InputError(tr("Give the labels once: as y, or as the name of a column of X."))
    columns, choice = columns_of(X), choice_of(options)
    label = None if y is None else _label_column(y, len(columns[0].values))
    found = label and _from_numbers(columns, label, choice, options)
    return found or _through_a_table(columns, label, choice, options)


def _label_column(y: Any, rows: int) -> GivenColumn:
    label, *more = columns_of(y, "y")
    if more:
        raise InputError(tr("y must hold one label for each point."))
    if len(label.values) != rows:
        raise InputError(
            tr(
                "X and y must have a row for each point, but their lengths are {X} and {y}.",
                X=whole(rows),
                y=whole(len(label.values)),
            )
        )
    return label


def _from_numbers(
    columns: list[GivenColumn], label: GivenColumn, choice: ColumnChoice, options: Namespace
) -> Data | None:
    """The usual case, with no detour through text. None if only a table's reader can do it."""
    picks = choice.features or choice.leave_out or choice.count or choice.yes_above is not None
    if picks or not all(column.is_numeric for column in columns):
        return None
    if choice.task == "regress":
        if not label.is_numeric:
            return None
        y = numbers_of([GivenColumn(label.name or "y", label.values)])[:, 0]
        classes: tuple[str, ...] = ()
        sorting = None
    else:
        labels = labels_of(label)
        most = 2 if choice.task == "classify" else MOST_CLASSES
        found = len(labels.cells) <= most and classes_of(labels.heading, labels.cells, choice)
        if not found:
            return None
        y, classes, sorting = found.y[labels.places], found.classes, _Sorted(labels.values, found.y)
    names = tuple(
        PLAIN_NAMES.get(column.name.lower(), column.name or plain)
        for column, plain in zip(columns, PLAIN_FEATURES, strict=False)
    )
    title = label.name or (usual_label_name() if classes else "y")
    points = PointSet(numbers_of(columns), y, names, classes, title)
    unasked = options.standardise is None and standardises_unasked(points, is_paper_work(options))
    learner = options.learner or next(iter(LOSSES[points.task]))
    document = configured(Document.of(points, Settings(learner, standardise=unasked)), options)
    return Data(Opened(document, standardising_words() if unasked else ""), sorting, False)


def _through_a_table(
    columns: list[GivenColumn], label: GivenColumn | None, choice: ColumnChoice, options: Namespace
) -> Data:
    names = [column.name or tr("Column {number}", number=n) for n, column in enumerate(columns, 1)]
    made = [
        table_column(Heading(column.name), name, cells_of(column))
        for column, name in zip(columns, names, strict=True)
    ]
    table = Table(tuple(made), np.arange(len(columns[0].values)), [], "")
    features: tuple[str, ...]
    if label is None:
        name = table.column(choice.label or "").name
        label, features = columns[names.index(name)], EVERY_FEATURE
    else:
        name = label.name or usual_label_name()
        while name in names:
            name += f" ({len(names) + 1})"
        counts = choice.count and table.column(choice.count).name
        features = tuple(other for other in names if other != counts)
    labels = None if choice.reads_label_as_number else labels_of(label)
    by_name = dict(zip(names, made, strict=True)) | {name: _label_cells(label, labels, name)}
    table = replace(table, columns=tuple(by_name.values()))
    imported = to_points(table, replace(choice, label=name, features=choice.features or features))
    _refuse_gaps(imported)
    opened = from_table(imported, options.standardise, is_paper_work(options))
    opened = replace(opened, document=configured(opened.document, options))
    return Data(opened, labels and _sorting(labels, imported))


def _label_cells(label: GivenColumn, labels: LabelColumn | None, name: str) -> Column:
    if labels is None:
        return table_column(Heading(label.name), name, cells_of(label))
    return table_column(labels.heading, name, [labels.cells[i] for i in labels.places.tolist()])


def _sorting(labels: LabelColumn, imported: Imported) -> _Sorted:
    classes = np.full(len(labels.values), np.nan)
    classes[labels.places[imported.rows]] = imported.points.y
    return _Sorted(labels.values, classes)


def _refuse_gaps(imported: Imported) -> None:
    """The window says which rows it left out. Here nobody might read that, so it is an error."""
    if not imported.skipped:
        return
    table, choice = imported.table, imported.choice
    label = table.column(choice.label or "")
    unwanted, cells = set(map(label.key, choice.leave_out)), list(label.cells())
    for row in (row for row in imported.skipped_lines if label.key(cells[row]) not in unwanted):
        others = [feature_called(table, name).column for name in choice.features]
        for column in [*others, *([table.column(choice.count)] if choice.count else [])]:
            if np.isnan((column.numbers() if column.is_numeric else column.codes())[row]):
                raise lack(column.name, row)
        raise lack(label.name, row)
