"""A document's table as the Pairs view sees it: every usable feature, on the points' own sides."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from engine.document.document import Document
from engine.document.points import LARGEST_VALUE, MOST_FEATURES
from engine.errors import InputError
from engine.language import tr
from engine.maths.arrays import Floats, Indices
from engine.maths.sampling import some_of
from engine.plots.pairs import Candidates, Fits, fitted_sets, ranked_pairs
from engine.progress import stop_if_unwanted, unwatched
from engine.tables.choice import ColumnChoice
from engine.tables.columns import Column
from engine.tables.features import Coded, coded, feature_values, single_features
from engine.tables.guessing import usable_features
from engine.tables.hand_edits import apply_labels, apply_moves, class_meanings, gathered
from engine.tables.kept import KeptTable, numbered, places_in, table_of
from engine.tables.targets import targets
from engine.tables.whole_rows import whole_rows

MOST_ROWS = 5_000


@dataclass(frozen=True, eq=False)
class PairSurvey:
    # For each feature, the name that chooses it, and whether it is made of words.
    names: tuple[str, ...]
    is_worded: tuple[bool, ...]
    candidates: Candidates
    rows: Indices
    is_sampled: bool
    pairs: Fits
    # The columns that `everything` uses. It is None if they make too many features.
    columns: tuple[str, ...]
    everything: Fits | None

    @property
    def pair_count(self) -> int:
        return len(self.names) * (len(self.names) - 1) // 2

    def rank_of(self, names: tuple[str, ...]) -> int | None:
        if len(names) != 2 or not set(names) <= set(self.names):
            return None
        found = np.flatnonzero(
            (self.pairs.sets == sorted(map(self.names.index, names))).all(axis=1)
        )
        return int(found[0]) if len(found) else None


def usable_columns(kept: KeptTable) -> list[Column]:
    table, choice = kept.table, kept.choice
    taken = [table.column(choice.count)] if choice.count else []
    return usable_features(table, table.column(choice.label or ""), taken)


def survey(document: Document) -> PairSurvey:
    kept = table_of(document)
    assert kept
    kept, _ = gathered(kept, document)
    table, choice, columns = kept.table, kept.choice, usable_columns(kept)
    rows, y, is_sampled = _labelled_rows(kept, choice)
    in_table = rows[rows >= 0] % table.row_count
    made = [_features_of(kept, column, in_table) for column in columns]
    features = [one for found, _ in made for one in found]
    if len(features) < 2:
        raise InputError(tr("This table does not have two columns that could be features."))
    names = tuple(one.feature.name for one in features)
    X = np.full((len(rows), len(names)), np.nan)
    X[rows >= 0] = np.column_stack([values for _, values in made])
    apply_moves(kept, names, rows, X)
    # A row that has never been a point has no side yet, so it is neither trained on nor tested.
    side = places_in(kept.sides.rows, rows)
    used = ~np.isnan(y) & ((side >= 0) | (not document.settings.holdout))
    held = np.append(kept.sides.held, False)[side]
    if held[used].all():
        raise InputError(tr("There are no training rows to rank the pairs on."))
    classes = max(len(document.points.class_names), int(y[used].max()) + 1)
    candidates = Candidates(X[used], y[used], classes if document.has_classes else 0, held[used])
    # Together with the others, a column's first word adds nothing.
    is_needed = [one.feature.word is None or one is not f[0] for f, _ in made for one in f]
    every = np.flatnonzero(is_needed)[None]
    return PairSurvey(
        names=names,
        is_worded=tuple(bool(one.words) for one in features),
        candidates=candidates,
        rows=rows[used],
        is_sampled=is_sampled,
        pairs=ranked_pairs(candidates),
        columns=tuple(column.name for column in columns),
        everything=fitted_sets(candidates, every) if every.size <= MOST_FEATURES else None,
    )


def _labelled_rows(kept: KeptTable, choice: ColumnChoice) -> tuple[Indices, Floats, bool]:
    """The rows that have a label, whichever features they lack; or a sample of them."""
    table = kept.table
    label = table.column(choice.label or "")
    whole = whole_rows(table, [label], label, choice, unwatched)
    y = targets(label, whole.y, choice).y
    meanings = class_meanings(kept, choice, whole.rows, y)
    some = some_of(len(y), MOST_ROWS)
    rows = np.append(numbered(whole.rows, table.row_count)[some], kept.placed[:MOST_ROWS])
    y = np.append(y[some], np.full(len(rows) - len(some), np.nan))
    apply_labels(kept, label.name, meanings, rows, y)
    there = ~np.isin(rows, kept.deleted)
    return rows[there], y[there], len(some) < len(whole.y)


def _features_of(kept: KeptTable, column: Column, rows: Indices) -> tuple[list[Coded], Floats]:
    stop_if_unwanted()
    cells = kept.cells.once(("cells", column.name), partial(_read, column))[rows]
    known = np.abs(cells) <= LARGEST_VALUE
    singles = single_features(column)
    # Each word is shown once, so that the coding does not depend on the sample.
    every_word = np.arange(len(column.values or ()), dtype=float)[:, None]
    found = [coded([single], every_word)[0] for single in singles]
    values = feature_values(found, np.where(known, cells, 0)[:, None])
    return found, np.where(known[:, None], values, np.nan)


def _read(column: Column) -> Floats:
    return column.numbers() if column.is_numeric else column.codes()
