"""Guessing which columns are the features and which is the label."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from engine.files.tables.cells import folded
from engine.files.tables.columns import Column
from engine.files.tables.headings import LABEL_NAMES
from engine.files.tables.labels import is_yes_no, usual_yes
from engine.files.tables.table import Table
from engine.points import MOST_CLASSES, PLAIN_FEATURES

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?id|id[ _.-].*|index|idx|row(id|[ _.]?names?)?|no\.?|nr\.?|#|unnamed: 0)"
    r"|.*[a-z](Id|ID)"
)
_DATE_NAMES = {"day", "month", "year", "date"}
PLAIN_NAMES = {folded(name): name for name in PLAIN_FEATURES}


@dataclass(frozen=True)
class Choice:
    """Columns by name or by number from 1. Whatever is left empty is guessed."""

    features: tuple[str, ...] = ()
    label: str | None = None
    yes: tuple[str, ...] = ()
    task: str = "classify"


def guess(table: Table, task: str = "classify") -> Choice:
    """The best choice to start from. Its label is None where no column could be one."""
    label = guess_label(table, task)
    features = tuple(column.name for column in guess_features(table, label))
    if label is None:
        return Choice(features, task=task)
    yes = usual_yes(label, label.values) if task == "classify" and label.values else ()
    return Choice(features, label.name, yes, task)


def saved_label(table: Table) -> Column | None:
    """The label of a table that this app wrote, which follows the features."""
    marked = [c for c in table.columns[1:4] if c.heading.classes is not None]
    return marked[-1] if marked else None


def guess_label(table: Table, task: str, features: Sequence[Column] = ()) -> Column | None:
    numeric = {column for column in table.columns if column.is_numeric}
    free = [c for c in table.columns if c not in features and c.values != () and numeric - {c}]
    if (saved := saved_label(table)) in free:
        return saved
    named = [column for column in free if folded(column.name) in LABEL_NAMES]
    if task == "regress":
        numbers = [column for column in free if column.is_numeric]
        useful = [c for c in numbers if not is_id(table, c) and not _is_constant(c)]
        return next(reversed([c for c in numbers if c in named] or useful or numbers), None)
    named = [column for column in named if column.values]
    candidates = named or [c for c in free if not is_id(table, c) and _could_be_label(table, c)]
    return max(reversed(candidates), key=lambda c: _merit(table, c, task), default=None)


def guess_features(table: Table, label: Column | None) -> list[Column]:
    numeric = [column for column in table.columns if column.is_numeric and column is not label]
    if label and label is saved_label(table):
        before = table.columns[: table.columns.index(label)]
        if all(column in numeric for column in before):
            return list(before)
    plain = [column for column in numeric if folded(column.name) in PLAIN_NAMES]
    if len(plain) > 1:
        return plain[:2]
    useful = [column for column in numeric if not is_id(table, column)]
    if not _is_narrow(table):
        useful = [column for column in useful if not _is_constant(column)] or useful
    undated = [column for column in useful if folded(column.name) not in _DATE_NAMES]
    useful = undated if len(undated) > 1 else useful
    return (useful or numeric)[:2]


def is_id(table: Table, column: Column) -> bool:
    """Whether the column only names or numbers the rows."""
    if _ID_NAME.fullmatch(column.name):
        return True
    if column is not table.columns[0] or folded(column.name) in PLAIN_NAMES:
        return False
    if not column.heading.title and any(other.heading.title for other in table.columns):
        return True
    start = [column.key(cell)[0] for cell in islice(column.cells(), 50)]
    counts_up = start in (list(range(len(start))), list(range(1, len(start) + 1)))
    return counts_up and len(start) > 2 and len(table.numeric_names) > 2 and not _is_narrow(table)


def _could_be_label(table: Table, column: Column) -> bool:
    values = column.values or ()
    if not column.is_numeric:
        return 0 < len(values) <= max(MOST_CLASSES, table.row_count // 2)
    whole = all(column.key(value)[0].is_integer() or column.key(value)[1] for value in values)
    repeats = len(values) <= 2 or len(values) < table.row_count
    return whole and repeats and 0 < len(values) <= MOST_CLASSES


def _merit(table: Table, column: Column, task: str) -> tuple[bool, ...]:
    values = column.values or ()
    few = len(values) <= MOST_CLASSES
    two = len(values) == 2 or is_yes_no(values)
    return (
        # Words cannot be a feature, so in a narrow table they must be the label.
        _is_narrow(table) and not column.is_numeric and few,
        len(values) > 1 or (two and (_is_narrow(table) or column is table.columns[-1])),
        column is table.columns[-1] and few and not column.is_numeric,
        two if task == "classify" else few and not two,
        few,
    )


def _is_constant(column: Column) -> bool:
    return column.values is not None and len(column.values) < 2


def _is_narrow(table: Table) -> bool:
    return sum(column.values != () for column in table.columns) <= 3
