"""Finds the rows of weights in whatever a program printed.

Each number is cut out and leaves a mark. The lines that remain are nearly all alike, so each
different one is read only once.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from engine.checking.names import (
    BIAS,
    COUNTERS,
    OTHER,
    WEIGHTS,
    column_meaning,
    is_weight,
    meaning,
    words_in,
)
from engine.errors import InputError
from engine.language import tr
from engine.maths.arrays import Indices
from engine.progress import stop_if_unwanted

MARK = "\0"
# Stands in for the step of a start row that has none.
ABSENT = -1
_SUMMARY = re.compile(r"\b(final|finales|learned|learnt|trained|converged|result)\b|最终", re.I)
_BRACKETS = re.compile(r"[][(){}]")


# Its number in the text, and what is left of it.
Line = tuple[int, str]


class Part(NamedTuple):
    """Numbers that stand together under one name. A line's second such part has `turn` 1."""

    name: str
    size: int
    turn: int


class Header(NamedTuple):
    separator: str | None
    names: tuple[str, ...]


def find_rows(marked: str) -> tuple[Indices, tuple[str, ...]]:
    """For each row and column, which of the text's numbers stands there; and the headings."""
    lines = _with_history_split(list(_whole_lines(marked)), marked.count(MARK))
    header, alike = _header(lines), defaultdict[str, list[int]](list)
    for index, (_, text) in enumerate(lines):
        alike[text].append(index)
    counts = np.zeros(len(lines) + 1, np.intp)
    for text, indices in alike.items():
        counts[np.add(indices, 1)] = text.count(MARK)
    seen, found = counts.cumsum(), defaultdict[Part, list[Indices]](list)
    for text, indices in alike.items():
        stop_if_unwanted()
        # The final weights are often printed once more.
        if MARK in text and not (found and _SUMMARY.search(text)):
            for part, offset in _parts(text, header):
                found[part].append(seen[indices] + offset)
    starts = {part: np.sort(np.concatenate(at)).tolist() for part, at in found.items()}
    kept = _kept(starts, lambda at: lines[seen.searchsorted(at, "right") - 1][0])
    columns = [np.add.outer(at, np.arange(part.size)) for part, at in kept.items()]
    headings = (_heading(part) for part in kept for _ in range(part.size))
    return np.hstack(columns), tuple(headings)


def _heading(part: Part) -> str:
    is_known = part.name in (*COUNTERS, BIAS) or is_weight(part.name)
    return part.name if is_known and part.size == 1 else ""


def _kept(starts: dict[Part, list[int]], line_of: Callable[[int], int]) -> dict[Part, list[int]]:
    """The part that holds most of the weights, and those that were printed along with it."""
    weights = [part for part in starts if part.name not in COUNTERS]
    if not weights:
        raise InputError(tr("No weights were found. Print them on a line for each step."))
    main = max(weights, key=lambda part: len(starts[part]) * part.size)
    rows, kept = starts[main], {}
    for part, at in starts.items():
        if len(at) == len(rows):
            kept[part] = at
        elif part.name in COUNTERS:
            if len(at) == len(rows) - 1 and at[0] > rows[0]:
                kept[part] = [ABSENT, *at]
        elif (odd := _odd_place(part, at, rows)) is not None:
            raise uneven_line(line_of(odd))
    return kept


def uneven_line(line: int) -> InputError:
    return InputError(
        tr("Line {line} of the run does not have the same numbers as the other rows.", line=line)
    )


def _odd_place(part: Part, at: list[int], rows: list[int]) -> int | None:
    """Where a part that is not printed with every row breaks the run. Most are only chatter."""
    if not part.name:
        is_stray = rows[0] < at[0] < rows[-1] and (part.size > 1 or len(at) == 1)
        return at[0] if is_stray else None
    if (part.name != BIAS and not is_weight(part.name)) or len(at) <= len(rows) / 2:
        return None
    first, last = at[0] - rows[0], at[-1] - rows[-1]
    if first != last and abs(last) <= abs(first):
        return min(at[0], rows[0])
    pairs = zip(at, rows, strict=False)
    shifted = (min(own, row) for own, row in pairs if own - row != first)
    return next(shifted, max(at[-1], rows[-1]))


def _whole_lines(marked: str) -> Iterator[Line]:
    """Joins lines that were wrapped inside brackets, and Octave's `w =` to its numbers."""
    opened = cache(lambda text: sum(map(text.count, "[({")) - sum(map(text.count, "])}")))
    awaits = cache(lambda text: text.rstrip().endswith(("=", ":")) and bool(meaning(text)))
    is_lone = cache(lambda text: text.strip() == MARK)
    texts = marked.split("\n")
    if not any(opened(text) or awaits(text) for text in set(texts)):
        yield from enumerate(texts, 1)
        return
    pieces: list[str] = []
    first = depth = 0
    for number, text in enumerate(texts, 1):
        if not text or text.isspace():
            continue
        is_column = pieces and is_lone(text) and awaits(pieces[0])
        is_awaited = len(pieces) == 1 and awaits(pieces[0]) and not words_in(text)
        if pieces and not (depth > 0 or is_column or is_awaited):
            yield first, " ".join(pieces)
            pieces, depth = [], 0
        if not pieces:
            first = number
        pieces.append(text)
        depth += opened(text)
    yield first, " ".join(pieces)


def _with_history_split(lines: list[Line], numbers: int) -> list[Line]:
    """A list of rows that was printed all at once becomes a line for each row."""
    index = int(np.argmax([len(text) for _, text in lines]))
    number, text = lines[index]
    if 2 * text.count(MARK) <= numbers:
        return lines
    groups: defaultdict[int, list[str]] = defaultdict(list)
    opened = []
    for bracket in _BRACKETS.finditer(text):
        if bracket[0] in "[({":
            opened.append(bracket.end())
        elif opened:
            groups[len(opened)].append(text[opened.pop() : bracket.start()])
    for depth in sorted(groups):
        sizes = [group.count(MARK) for group in groups[depth]]
        if len(sizes) > 1 and min(sizes) > 1 and sum(sizes) == text.count(MARK):
            rows = [(number, group) for group in groups[depth]]
            return [*lines[:index], *rows, *lines[index + 1 :]]
    return lines


def _header(lines: list[Line]) -> Header | None:
    """The last line of words before a table's numbers."""
    is_row = cache(_is_table_row)
    first = next((at for at, (_, text) in enumerate(lines) if is_row(text)), 0)
    titles = (text.lstrip("#% ") for _, text in reversed(lines[:first]) if words_in(text))
    if not (title := next(titles, "")) or MARK in title:
        return None
    separator = next((mark for mark in "\t;,|" if mark in title), None)
    return Header(separator, tuple(title.split(separator)))


def _is_table_row(text: str) -> bool:
    return text.count(MARK) > 1 and text.lstrip(" \t|\"'[(").startswith(MARK)


def _parts(text: str, header: Header | None) -> list[tuple[Part, int]]:
    """A line's parts, each with the count of the numbers before it."""
    names = (header and _names_by_column(text, header)) or _names_by_words(text)
    has_weights = any(map(is_weight, names))
    parts: list[tuple[Part, int]] = []
    offset = 0
    for name, group in groupby(names):
        size = len(list(group))
        is_known = name in (*COUNTERS, BIAS) or is_weight(name)
        if is_known or not (has_weights or name == OTHER):
            # "Weights: [0, 0]" and "Step 1: [2, 3]" are rows of the same run.
            key = "" if name == WEIGHTS or (size > 1 and not is_known) else name
            turn = sum(part.name == key for part, _ in parts)
            parts.append((Part(key, size, turn), offset))
        offset += size
    return parts


def _names_by_column(text: str, header: Header) -> list[str]:
    cells, titles = text.split(header.separator), header.names
    # pandas and R put a row's number first, under no heading.
    if len(cells) == len(titles) + 1 and titles[-1]:
        titles = ("index", *titles)
    if len(cells) != len(titles):
        return []
    names = [column_meaning(title) or f"?{title}" for title in titles]
    if names[0] in ("?", '?""'):
        names[0] = "step"
    return [name for name, cell in zip(names, cells, strict=True) for _ in range(cell.count(MARK))]


def _names_by_words(text: str) -> list[str]:
    """A name covers its number, or its brackets. A name for the weights covers all that follow."""
    names: list[str] = []
    name, depth, named_depth = "", 0, 0
    for before in text.split(MARK)[:-1]:
        closed = depth - sum(map(before.count, "])}"))
        words = words_in(before)
        if words:
            name = meaning(before) or f"?{words[-1]}"
            named_depth = closed + _opened_before_name(before)
        elif before.strip() == "/":
            name = OTHER
        elif name != WEIGHTS and (closed <= named_depth or name in COUNTERS):
            name = ""
        depth = closed + sum(map(before.count, "[({"))
        names.append(name)
    return names


def _opened_before_name(before: str) -> int:
    lead = re.split(r"\w", before, maxsplit=1)[0]
    return sum(map(lead.count, "[({"))
