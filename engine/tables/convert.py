"""From a table and a choice of columns to points, with a note on what was guessed or left out."""

from dataclasses import dataclass, replace

from engine.document.points import SAVED_LABEL, PointSet, check_size
from engine.errors import InputError
from engine.language import joined, tr
from engine.maths.arrays import Indices
from engine.progress import Progress, unwatched
from engine.tables import notes
from engine.tables.cells import quoted
from engine.tables.choice import EVERY_FEATURE, ColumnChoice
from engine.tables.columns import Column
from engine.tables.features import (
    Feature,
    check_feature,
    coded,
    feature_called,
    feature_names,
    feature_values,
)
from engine.tables.guessing import (
    guess_features,
    guess_label,
    rival_labels,
    saved_label,
    usable_features,
)
from engine.tables.kinds import has_two, is_id, tally_column
from engine.tables.table import Table
from engine.tables.targets import check_label, targets, values_left_out
from engine.tables.whole_rows import whole_rows

_ALL_GUESSED = ColumnChoice()


@dataclass(frozen=True)
class Imported:
    points: PointSet
    # With every guess filled in, and columns and values as the table spells them.
    choice: ColumnChoice
    # For each point, the row of the table that it came from, from 0. Counts repeat a row.
    rows: Indices
    # For each of the points' features, the name that chooses it alone.
    sources: tuple[str, ...]
    skipped_lines: tuple[int, ...]
    note: str
    # The note without the guesses: what was doubtful or left out.
    cautions: str
    # Nothing is left for a dialog to ask.
    unambiguous: bool
    table: Table

    @property
    def skipped(self) -> int:
        return len(self.skipped_lines)


def to_points(
    table: Table, choice: ColumnChoice = _ALL_GUESSED, progress: Progress | None = None
) -> Imported:
    """Make a point of each row that has a value in every chosen column."""
    try:
        return _imported(table, choice, progress or unwatched)
    except InputError as error:
        if table.lack:
            raise InputError(f"{error} {table.lack}") from error
        raise


def _imported(table: Table, choice: ColumnChoice, progress: Progress) -> Imported:
    asked = replace(choice, task=_task(table, choice))
    features, label, count = _columns(table, asked)
    columns = [feature.column for feature in features]
    used = replace(
        asked,
        features=tuple(feature.name for feature in features),
        label=label.name,
        leave_out=values_left_out(label, asked),
        count=count.name if count else None,
    )
    whole = whole_rows(table, columns, label, used, progress)
    made = coded(features, whole.X)
    check_size(len(whole.y), len(made))
    target = targets(label, whole.y, used)
    points = PointSet(
        feature_values(made, whole.X),
        target.y,
        feature_names([one.feature for one in made]),
        target.classes,
        label.heading.title or (SAVED_LABEL if target.classes else "y"),
        feature_words=tuple(one.words for one in made),
    ).as_shown()
    used = replace(used, yes=target.yes, task=points.task)

    rivals = _rivals(table, asked, columns, label)
    obvious = _is_obvious(table, columns, label, used)
    # Where it has rivals, the label gets a sentence of its own.
    stated = replace(asked, label=label.name) if rivals else asked
    said = list(notes.guesses(table, stated, used, obvious, target.classes))
    if _wants_every_feature(table, asked):
        said.append(notes.passed_over(table, [*columns, label, *filter(None, [count])]))
    doubts = [table.lack, whole.doubt, target.caution, notes.unused_counts(table, used)]
    cautions = joined([*doubts, *table.remarks, *whole.remarks, *notes.codings(made)])
    progress(1)
    return Imported(
        points=points,
        table=table,
        choice=used,
        rows=whole.rows,
        sources=tuple(one.feature.name for one in made),
        skipped_lines=whole.skipped_lines,
        note=joined([*said, notes.rivals_words(label.name, rivals), cautions]),
        cautions=cautions,
        unambiguous=obvious and not (any(doubts) or rivals or used.leave_out),
    )


def _task(table: Table, choice: ColumnChoice) -> str:
    if choice.task not in ("classify", "multiclass", "regress"):
        raise InputError(
            tr("The task is classify, multiclass or regress, not {task}.", task=quoted(choice.task))
        )
    if choice.task == "regress" and choice.yes:
        raise InputError(tr("Values that mean Yes cannot be given for a number to predict."))
    if choice.yes_above is not None and (choice.yes or choice.task != "classify"):
        raise InputError(
            tr("A number to cut the label at cannot go with other Yes values, or another task.")
        )
    saved = saved_label(table)
    if choice == _ALL_GUESSED and saved and saved.heading.classes is not None:
        return PointSet(class_names=saved.heading.classes).task
    return choice.task


def _wants_every_feature(table: Table, choice: ColumnChoice) -> bool:
    return choice.features == EVERY_FEATURE and EVERY_FEATURE[0] not in table.names


def _columns(table: Table, choice: ColumnChoice) -> tuple[list[Feature], Column, Column | None]:
    """The features, the label and the counts."""
    wants_all = _wants_every_feature(table, choice)
    features = [] if wants_all else [feature_called(table, name) for name in choice.features]
    count = table.column(choice.count) if choice.count else None
    label = None if choice.label is None else table.column(choice.label)
    if not (count or features or choice.reads_label_as_number) and tally_column(table) is not label:
        count = tally_column(table)
    taken = [feature.column for feature in features] + ([count] if count else [])
    label = label or _guessed_label(table, choice, taken)
    if not features:
        pick = usable_features if wants_all else guess_features
        features = [Feature(column) for column in pick(table, label, taken)]
    if not features:
        raise InputError(
            tr("No feature was found: a column of numbers is needed besides the label and any ID.")
        )
    columns = [feature.column for feature in features]
    is_doubled = any(feature.word and Feature(feature.column) in features for feature in features)
    if is_doubled or len(set(features)) < len(features) or label in columns:
        raise InputError(tr("A column cannot be used twice among the features and the label."))
    if count is label or count in columns:
        raise InputError(tr("The column of counts cannot also be a feature or the label."))
    check_size(0, len(features))
    for column in columns:
        check_feature(column)
    if label.values == ():
        raise InputError(tr("The column {name} holds no values.", name=quoted(label.name)))
    check_label(label, choice)
    return features, label, count


def _guessed_label(table: Table, choice: ColumnChoice, taken: list[Column]) -> Column:
    task = "regress" if choice.reads_label_as_number else choice.task
    if label := guess_label(table, task, taken):
        return label
    if task == "regress":
        raise InputError(
            tr("No label column was found; choose or add one that holds a number to predict.")
        )
    raise InputError(
        tr("No label column was found; choose or add one that holds a few values such as 0 and 1.")
    )


def _rivals(table: Table, asked: ColumnChoice, features: list[Column], label: Column) -> list[str]:
    if asked.label is not None or asked.reads_label_as_number:
        return []
    chosen = features if asked.features and not _wants_every_feature(table, asked) else []
    return [c.name for c in rival_labels(table, label, features) if c not in chosen]


def _is_obvious(table: Table, features: list[Column], label: Column, used: ColumnChoice) -> bool:
    if label is saved_label(table) and label.heading.classes is not None:
        return True
    chosen = {*features, label}
    spare = [c for c in table.columns if c not in chosen and c.values != () and not is_id(table, c)]
    two_valued = not used.reads_label_as_number and (has_two(label) or len(label.values or ()) < 2)
    return len(features) == 2 and two_valued and not spare
