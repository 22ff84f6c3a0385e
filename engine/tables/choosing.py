"""How a choice of columns starts, and how the rest of it follows each change."""

from dataclasses import replace
from itertools import islice

import numpy as np

from engine.document.points import FEW_FEATURES, MOST_CLASSES, PointSet
from engine.tables.cells import numbers
from engine.tables.choice import ColumnChoice
from engine.tables.columns import Column
from engine.tables.features import feature_called, single_features
from engine.tables.guessing import guess, guess_features, guess_label, saved_label, usable_features
from engine.tables.kinds import has_few_words, is_id, is_names
from engine.tables.labels import class_values, is_yes_no, stray_words, usual_yes
from engine.tables.table import Table

# Among the things to predict: yes or no, by whether the label is above some number.
ABOVE = "above"
_PIECES_FOR_A_MIDDLE = 8


def first_choice(table: Table) -> ColumnChoice:
    """The guessed label decides the task. With no label, a number is there to be predicted."""
    guessed = guess(table)
    if guessed.label is None:
        return guess(table, "regress")
    return with_label(table, ColumnChoice(count=guessed.count), guessed.label)


def aim_of(choice: ColumnChoice) -> str:
    return choice.task if choice.yes_above is None else ABOVE


def with_label(table: Table, choice: ColumnChoice, name: str) -> ColumnChoice:
    label = table.column(name)
    values = class_values(label)
    if label is saved_label(table) and label.heading.classes is not None:
        aim = PointSet(class_names=label.heading.classes).task
    elif label.is_numeric and (label.values is None or len(values) > MOST_CLASSES):
        aim = ABOVE if aim_of(choice) == ABOVE else "regress"
    elif 2 < len(values) <= MOST_CLASSES and not is_yes_no(values):
        aim = "multiclass"
    else:
        aim = "classify"
    return _completed(table, choice, label, aim)


def with_task(table: Table, choice: ColumnChoice, aim: str) -> ColumnChoice:
    """`aim` is a task, or `ABOVE`. The label stays if it can do the job."""
    label = table.column(choice.label) if choice.label else None
    task = "regress" if aim == ABOVE else aim
    if label is None or not _suits(label, task):
        label = guess_label(table, task, _counts(table, choice)) or label
    return _completed(table, choice, label, aim) if label else replace(choice, task=task)


def _suits(label: Column, task: str) -> bool:
    values = len(label.values or ())
    if task == "regress":
        return label.is_numeric and not 0 < values <= 2
    if task == "multiclass":
        return 2 < values <= MOST_CLASSES
    return values > 0 and (values <= MOST_CLASSES or not label.is_numeric)


def _completed(table: Table, choice: ColumnChoice, label: Column, aim: str) -> ColumnChoice:
    is_same = label.name == choice.label
    leave_out = choice.leave_out if is_same else ()
    if aim == "classify":
        leave_out = tuple(dict.fromkeys([*leave_out, *stray_words(label)]))
    completed = ColumnChoice(
        features=choice.features,
        label=label.name,
        task="classify" if aim == ABOVE else aim,
        leave_out=leave_out,
        count=None if choice.count == label.name else choice.count,
    )
    if aim == ABOVE:
        limit = choice.yes_above if is_same else None
        completed = replace(completed, yes_above=_middle(label) if limit is None else limit)
    if choice.label and len(choice.features) > FEW_FEATURES and has_every_feature(table, choice):
        completed = with_every_feature(table, completed)
    return _with_usual_yes(table, _making_way(table, completed))


def _making_way(table: Table, choice: ColumnChoice) -> ColumnChoice:
    """A feature that has become the label, or the counts, gives way to another."""
    label, counts = table.column(choice.label or ""), _counts(table, choice)
    columns = {name: feature_called(table, name).column for name in choice.features}
    guessed = guess_features(table, label, counts)
    spare = (column.name for column in guessed if column not in columns.values())
    kept = (next(spare, "") if c is label or c in counts else name for name, c in columns.items())
    return replace(choice, features=tuple(filter(None, kept)) or tuple(c.name for c in guessed))


def _with_usual_yes(table: Table, choice: ColumnChoice) -> ColumnChoice:
    values = kept_values(table, choice)
    if aim_of(choice) != "classify" or not values:
        return choice
    still = tuple(value for value in choice.yes if value in values)
    is_split = 0 < len(still) < len(values)
    label = table.column(choice.label or "")
    return replace(choice, yes=still if is_split else usual_yes(label, values))


def _middle(label: Column) -> float:
    """A round number near the median, judged from all along the column."""
    some = label.pieces[:: len(label.pieces) // _PIECES_FOR_A_MIDDLE + 1]
    values = np.concatenate([numbers(piece, label.decimal_mark) for piece in some])
    if not len(values := values[~np.isnan(values)]):
        return 0.0
    low, middle, high = np.quantile(values, [0.4, 0.5, 0.6], method="lower").tolist()
    if middle == values.max() and len(lower := values[values < middle]):
        return float(lower.max())
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next(
        (value for value in rounded if low <= value <= high and value != values.max()), middle
    )


def _counts(table: Table, choice: ColumnChoice) -> list[Column]:
    return [table.column(choice.count)] if choice.count else []


def kept_values(table: Table, choice: ColumnChoice) -> tuple[str, ...]:
    """The label's values that are not left out."""
    values = table.column(choice.label or "").values or ()
    return tuple(value for value in values if value not in choice.leave_out)


def feature_columns(table: Table, choice: ColumnChoice) -> list[Column]:
    """The columns that may be chosen as features, IDs included."""
    free = (column for column in table.columns if column.name not in (choice.label, choice.count))
    return [column for column in free if column.is_numeric or has_few_words(column)]


def axis_features(table: Table, choice: ColumnChoice) -> list[str]:
    """The features that each take one axis. People's names, each a feature, come last."""
    columns = sorted(feature_columns(table, choice), key=lambda column: is_names(table, column))
    return [one.name for column in columns for one in single_features(column)]


def count_columns(table: Table, choice: ColumnChoice) -> list[str]:
    """The columns that begin with whole numbers, none below 0."""

    def could_count(column: Column) -> bool:
        sizes = (size for size, words in map(column.key, islice(column.sample, 20)) if not words)
        return column.is_numeric and all(size >= 0 and size.is_integer() for size in sizes)

    others = [c for c in table.columns if c.name != choice.label and not is_id(table, c)]
    found = [c.name for c in others if c.name == choice.count or could_count(c)]
    return found if len(others) > 1 else []


def with_feature(choice: ColumnChoice, place: int, name: str) -> ColumnChoice:
    """No name empties the place. A column already in use changes places with the one there."""
    features = [*choice.features, "", ""]
    if name and name in features:
        features[features.index(name)] = features[place]
    features[place] = name
    return replace(choice, features=tuple(filter(None, features)))


def with_feature_toggled(table: Table, choice: ColumnChoice, name: str) -> ColumnChoice:
    """The last feature stays."""
    others = tuple(f for f in choice.features if feature_called(table, f).column.name != name)
    if len(others) == len(choice.features):
        return replace(choice, features=(*others, name))
    return replace(choice, features=others or choice.features)


def with_every_feature(table: Table, choice: ColumnChoice) -> ColumnChoice:
    usable = usable_features(table, table.column(choice.label or ""), _counts(table, choice))
    return replace(choice, features=tuple(column.name for column in usable) or choice.features)


def has_every_feature(table: Table, choice: ColumnChoice) -> bool:
    return set(choice.features) == set(with_every_feature(table, choice).features)


def with_two_features(table: Table, choice: ColumnChoice) -> ColumnChoice:
    """The first two that each take one axis."""
    on_axes = axis_features(table, choice)
    features = [name for name in choice.features if name in on_axes] or on_axes
    return replace(choice, features=tuple(features[:2]))


def with_yes_toggled(table: Table, choice: ColumnChoice, value: str) -> ColumnChoice:
    """Where values fall into two sides, such as yes and no, the sides change over."""
    values = kept_values(table, choice)
    two_sided = len(values) == 2 or is_yes_no(values)
    flipped = values if two_sided else (value,)
    return replace(choice, yes=tuple(v for v in values if (v in choice.yes) != (v in flipped)))


def with_left_out_toggled(table: Table, choice: ColumnChoice, value: str) -> ColumnChoice:
    """No value brings them all back. Two classes that remain are a yes and a no."""
    label = table.column(choice.label or "")
    values = label.values or ()
    out = tuple(v for v in values if (v in choice.leave_out) != (v == value)) if value else ()
    choice = replace(choice, leave_out=out)
    if choice.task == "multiclass" and len(values) - len(out) <= 2:
        choice = replace(choice, task="classify")
    if aim_of(choice) == "classify" and set(stray_words(label)) - {*out, *choice.yes}:
        # Brought back among 0s and 1s, a word is a class of its own, and never a No.
        choice = replace(choice, task="multiclass", yes=())
    return _with_usual_yes(table, choice)


def with_count(table: Table, choice: ColumnChoice, name: str) -> ColumnChoice:
    """With no name, each row is one point."""
    return _making_way(table, replace(choice, count=name or None))
