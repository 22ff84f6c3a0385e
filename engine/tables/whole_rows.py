"""The rows that have a value in each chosen column, and what there is to say of the rest."""

from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from engine.document.points import LARGEST_VALUE, check_size
from engine.errors import InputError
from engine.language import Phrase, grouped, tr, trn
from engine.maths.arrays import Flags, Floats, Indices
from engine.progress import Progress, part, unwatched
from engine.tables.cells import (
    first_few,
    folded,
    is_gap,
    marks_that_fit,
    number,
    quoted,
    quoted_list,
)
from engine.tables.choice import ColumnChoice
from engine.tables.columns import Column
from engine.tables.table import Table

# By the table's own decimal mark.
_MIXED_MARKS = {
    ".": Phrase(
        "The table has decimal points, but {cell} on line {line} needs a decimal comma; "
        "write all its numbers one way."
    ),
    ",": Phrase(
        "The table has decimal commas, but {cell} on line {line} needs a decimal point; "
        "write all its numbers one way."
    ),
}
_DOUBTFUL_MARK = {
    ".": Phrase(
        "{cell} was read as {value}: nothing in the table shows whether its point marks "
        "decimals or thousands."
    ),
    ",": Phrase(
        "{cell} was read as {value}: nothing in the table shows whether its comma marks "
        "decimals or thousands."
    ),
}


class WholeRows(NamedTuple):
    # A column of words gives indexes into its values.
    X: Floats
    # The label's number, or an index into its values.
    y: Floats
    # Which of the table's rows these are.
    rows: Indices
    skipped_lines: tuple[int, ...]
    doubt: str
    remarks: list[str]


def whole_rows(
    table: Table, features: list[Column], label: Column, choice: ColumnChoice, progress: Progress
) -> WholeRows:
    """The rows with a value in each of these columns, and what there is to say about the rest."""
    parts = len(features) + 1
    stages = [part(progress, i / parts, (i + 1) / parts) for i in range(parts)]
    remarks: list[str] = []
    as_number = choice.reads_label_as_number
    y = _numbers(table, label, stages[0], remarks) if as_number else label.codes()
    unwanted = _left_out_rows(label, y, choice)
    kept = ~np.isnan(y) & ~unwanted
    # Before the features are read, which is the slow part.
    check_size(int(kept.sum()), len(features))
    read = [
        _numbers(table, column, stage, remarks) if column.is_numeric else column.codes()
        for column, stage in zip(features, stages[1:], strict=True)
    ]
    counts = _counts(table, table.column(choice.count), remarks) if choice.count else None
    for values in read if counts is None else [*read, counts]:
        kept &= ~np.isnan(values)
    if unwanted.all():
        raise InputError(tr("Every row is left out."))
    if not kept.any():
        names = quoted_list([column.name for column in (*features, label)])
        raise InputError(tr("No row has a value in each of {columns}.", columns=names))
    rows = np.flatnonzero(kept)
    if counts is not None:
        rows = _repeated(rows, counts[rows], len(features))
    lacking = table.lines[~kept & ~unwanted].tolist()
    numeric = [column for column in features if column.is_numeric] + ([label] if as_number else [])
    return WholeRows(
        X=np.column_stack([values[rows] for values in read]),
        y=y[rows],
        rows=rows,
        skipped_lines=tuple(table.lines[~kept].tolist()),
        doubt=_doubt(table, numeric),
        remarks=[*_left_out(table, lacking, int(unwanted.sum()), choice.leave_out), *remarks[:1]],
    )


def _left_out_rows(label: Column, y: Floats, choice: ColumnChoice) -> Flags:
    unwanted = np.zeros(len(y), bool)
    for value in choice.leave_out:
        size, words = label.key(value)
        if not choice.reads_label_as_number:
            found = y == (label.values or ()).index(value)
        elif words:
            found = np.array([folded(cell) == words for cell in label.cells()])
        else:
            found = y == size
        if choice.reads_label_as_number and not found.any():
            raise InputError(
                tr(
                    "The label {name} has no value {value}.",
                    name=quoted(label.name),
                    value=quoted(value),
                )
            )
        unwanted |= found
    return unwanted


def _counts(table: Table, column: Column, remarks: list[str]) -> Floats:
    counts = _numbers(table, column, unwatched, remarks)
    if len(wrong := np.flatnonzero((counts < 0) | (counts % 1 > 0))):
        raise InputError(
            tr(
                "A count must be a whole number, 0 or more, but {name} has {cell} on line {line}.",
                name=quoted(column.name),
                cell=quoted(next(islice(column.cells(), int(wrong[0]), None))),
                line=grouped(table.lines[wrong[0]]),
            )
        )
    return counts


def _repeated(rows: Indices, counts: Floats, features: int) -> Indices:
    if not counts.any():
        raise InputError(tr("Every count is 0, so there are no points."))
    check_size(int(counts.sum()), features)
    return np.repeat(rows, counts.astype(np.intp))


def _numbers(table: Table, column: Column, progress: Progress, remarks: list[str]) -> Floats:
    if not column.is_numeric:
        name = quoted(column.name)
        if found := column.first_words:
            raise InputError(
                tr(
                    "The column {name} holds text such as {cell}, where numbers are needed.",
                    name=name,
                    cell=quoted(found),
                )
            )
        raise InputError(
            tr("The column {name} holds no values, where numbers are needed.", name=name)
        )
    values = column.numbers(progress)
    _check_percentages(table, column, values)
    unusable = ~(np.abs(values) <= LARGEST_VALUE)
    if not unusable.any():
        return values
    seen = set()
    for row, cell in compress(enumerate(column.cells()), unusable.tobytes()):
        if cell in seen:
            continue
        seen.add(cell)
        progress(1)
        shown, line = quoted(cell), grouped(table.lines[row])
        if abs(number(cell, column.decimal_mark)) > LARGEST_VALUE:
            limit = f"{LARGEST_VALUE:g}"
            raise InputError(
                tr(
                    "The value {cell} on line {line} lies beyond ±{limit}.",
                    limit=limit,
                    cell=shown,
                    line=line,
                )
            )
        if marks_that_fit(cell):
            raise InputError(_MIXED_MARKS[column.decimal_mark](cell=shown, line=line))
        if not remarks and not is_gap(cell):
            remarks.append(tr("{cell} on line {line} is not a number.", cell=shown, line=line))
    return values


def _check_percentages(table: Table, column: Column, values: Floats) -> None:
    """Beside 12%, a bare 15 may be 15 or 0.15."""
    if not any("%" in piece or "％" in piece for piece in column.pieces):
        return
    has_sign = np.array(["%" in cell or "％" in cell for cell in column.cells()])
    counted = np.abs(values) > 0
    if (counted & has_sign).any() and len(bare := np.flatnonzero(counted & ~has_sign)):
        raise InputError(
            tr(
                "The column {name} holds percentages, but {cell} on line {line} has no % sign; "
                "write all its numbers one way.",
                name=quoted(column.name),
                cell=quoted(next(islice(column.cells(), int(bare[0]), None))),
                line=grouped(table.lines[bare[0]]),
            )
        )


def _doubt(table: Table, columns: Sequence[Column]) -> str:
    for column in columns:
        for mark in table.doubtful_marks:
            for piece in (piece for piece in column.pieces if mark in piece):
                cell = next(cell for cell in piece.split("\n") if mark in cell)
                if marks_that_fit(cell):
                    value = f"{number(cell, column.decimal_mark):g}"
                    return _DOUBTFUL_MARK[mark](cell=quoted(cell), value=value)
    return ""


def _left_out(
    table: Table, skipped: Sequence[int], unwanted: int, labels: Sequence[str]
) -> Iterator[str]:
    if unwanted:
        yield trn(
            "{count} row was left out for its label: {labels}.",
            "{count} rows were left out for their labels: {labels}.",
            unwanted,
            labels=quoted_list(labels),
        )
    if skipped:
        yield trn(
            "{count} row was left out for lack of a value: line {lines}.",
            "{count} rows were left out for lack of a value: lines {lines}.",
            len(skipped),
            lines=first_few(skipped, 12),
        )
    if table.asides:
        yield trn(
            "Headings, comments or totals were passed over: line {lines}.",
            "Headings, comments or totals were passed over: lines {lines}.",
            len(table.asides),
            lines=first_few(table.asides, 12),
        )
