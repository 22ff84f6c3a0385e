"""The .boundary file: readable JSON that holds a Document exactly. See docs/files.md."""

import binascii
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.document import edits
from engine.document.document import Document
from engine.document.held_back import dealt
from engine.document.moment import Moment
from engine.document.notation import Notation
from engine.document.own_run import OwnRun
from engine.document.points import SAVED_LABEL, PointSet
from engine.document.rivals import Pin
from engine.document.settings import Settings, check
from engine.document.viewport import Viewport
from engine.errors import InputError
from engine.files.atomic import write_whole
from engine.files.json_reading import (
    MOST_TEXT_BYTES,
    opened,
    parsed,
    parsed_with_rows,
)
from engine.files.migration import first_format_rivals, from_first_format
from engine.files.point_rows import arrays_of, rows_as_text
from engine.files.records import Damage, dumps, is_plain_value, plain, read
from engine.files.rivals import read_lane, saved_lane
from engine.files.runs import SavedStretch, restored_stretches, saved_stretches
from engine.files.shipped import is_shipped, translated
from engine.files.soundness import check_lines, check_whole_run
from engine.language import tr
from engine.maths.arrays import Floats
from engine.progress import Progress, unwatched

SUFFIX = ".boundary"
VERSION = 2
# Base 64 can be cut after any three bytes.
_BYTES_AT_ONCE = 3 << 16
_SCRIPT_START = re.compile(rb'\{\s*"version": \d+,\s*"from_script": true')


@dataclass(frozen=True, kw_only=True)
class _TopLevel:
    """The file's top level, in the order written. Each point is its features, then its target."""

    version: int
    # Only Python's `save` writes this, so a file that has it holds no work done by hand.
    from_script: bool = False
    note: str = ""
    features: tuple[str, ...]
    feature_words: tuple[tuple[str, ...], ...] = ()
    label: str = SAVED_LABEL
    classes: tuple[str, ...]
    class_values: tuple[Any, ...] = ()
    notation: Notation = field(default_factory=Notation)
    view: Viewport = field(default_factory=Viewport)
    settings: Settings = field(default_factory=Settings)
    threshold: float = 0.5
    keep_fitting: bool = False
    start: Floats
    earlier: tuple[SavedStretch, ...] = ()
    mark: Moment
    now: Moment
    pins: tuple[Pin, ...] = ()
    rivals: tuple[Any, ...] = ()
    own_run: OwnRun | None = None
    sentences: tuple[str, ...] = ()
    # A 1 for each point that is held back and a 0 for each other; or nothing, to have them dealt.
    held_back: str = ""
    # The table that the points came from, if any. Its cells come last, as they may be long.
    table: Any = None
    points: Any
    cells: Any = ""


def save(document: Document, path: Path, report: Progress | None = None) -> None:
    write_whole(path, encode(document, report))


def is_from_script(path: Path) -> bool:
    with opened(path) as file:
        return bool(_SCRIPT_START.match(file.read(100)))


def entries_and_cells(document: Document) -> tuple[dict[str, Any], list[bytes]]:
    """The file's top level without the points; and the packed cells of its table, if it has one."""
    if not document.table:
        return entries(document), []
    # Only a document with a table pays for loading the table reader.
    from engine.files.kept_tables import saved_table

    table, cells = saved_table(document)
    return entries(document) | {"table": table}, cells


def entries(document: Document) -> dict[str, Any]:
    points = document.points.as_saved()
    contents = _TopLevel(
        version=VERSION,
        note=document.note,
        features=points.feature_names,
        feature_words=points.feature_words,
        label=points.label_name,
        classes=points.class_names,
        class_values=points.class_values,
        notation=document.notation,
        view=document.viewport,
        settings=document.settings,
        threshold=document.threshold,
        keep_fitting=document.keep_fitting,
        start=document.start,
        earlier=saved_stretches(document),
        mark=document.mark,
        now=document.now,
        pins=document.pins,
        rivals=tuple(map(saved_lane, document.rivals)),
        own_run=document.own_run,
        sentences=points.texts,
        held_back=_held_text(document),
        points=None,
    )
    apart = {"from_script", "table", "points", "cells"}
    if not points.class_values:
        apart.add("class_values")
    return {key: value for key, value in plain(contents).items() if key not in apart}


def _held_text(document: Document) -> str:
    digits = document.points.held.astype(np.uint8) + ord("0")
    return digits.tobytes().decode() if document.settings.holdout else ""


def encode(
    document: Document, report: Progress | None = None, from_script: bool = False
) -> Iterator[str]:
    """The file's text, a little at a time, with one line for each entry and each point."""
    top, cells = entries_and_cells(document)
    if from_script:
        top = {"version": VERSION, "from_script": True} | top
    lines = (f'  "{key}": {dumps(value)},\n' for key, value in top.items())
    head = "{\n" + "".join(lines) + '  "points": ['
    tail = '"\n}\n' if cells else "\n  ]\n}\n"
    if len((head + tail).encode(errors="replace")) > MOST_TEXT_BYTES:
        limit = MOST_TEXT_BYTES // 10**6
        raise InputError(
            tr("The names and sentences come to over {limit} MB, too much to save.", limit=limit)
        )
    yield head
    yield from rows_as_text(document.points, report)
    if cells:
        yield '\n  ],\n  "cells": "'
        packed = b"".join(cells)
        for first in range(0, len(packed), _BYTES_AT_ONCE):
            yield binascii.b2a_base64(
                packed[first : first + _BYTES_AT_ONCE], newline=False
            ).decode()
    yield tail


@contextmanager
def naming_damage(name: str) -> Iterator[None]:
    try:
        yield
    except Damage as damage:
        raise InputError(tr("“{name}” is damaged. {reason}", name=name, reason=damage)) from damage


def load(path: Path, report: Progress | None = None) -> Document:
    with naming_damage(path.name), opened(path) as file:
        value = parsed_with_rows(file, report or unwatched)
        return decode(translated(value) if is_shipped(path) else value, path.name)


def read_json(path: Path) -> Any:
    """The value in one of our smaller files, such as a lesson."""
    with opened(path, MOST_TEXT_BYTES) as file:
        return parsed(file.read())


def check_version(value: Any, name: str, newest: int) -> None:
    version = value.get("version") if isinstance(value, dict) else None
    if type(version) is not int or version < 1:
        raise Damage(tr("It has no format version, so it may not be a Boundary Lab file."))
    if version > newest:
        raise InputError(
            tr("“{name}” was saved by a newer Boundary Lab; update this one to open it.", name=name)
        )


def decode(value: Any, name: str) -> Document:
    check_version(value, name, VERSION)
    try:
        return _document(read(_TopLevel, value))
    except InputError as error:
        raise Damage(str(error)) from error


def _document(contents: _TopLevel) -> Document:
    # The names and settings are checked first, since they say how much room the points need.
    no_points = np.empty((0, len(contents.features)))
    check(PointSet(no_points, np.empty(0), contents.features, contents.classes), contents.settings)
    points = _points(contents)
    edits.check_term_sizes(points, contents.settings)
    rivals = first_format_rivals(contents.rivals) if contents.version == 1 else contents.rivals
    at_mark = plain(contents.now) == plain(contents.mark)
    document = Document(
        points=points,
        settings=contents.settings,
        start=contents.start,
        mark=contents.mark,
        now=contents.mark if at_mark else contents.now,
        viewport=contents.view,
        threshold=contents.threshold,
        keep_fitting=contents.keep_fitting,
        pins=contents.pins,
        rivals=tuple(map(read_lane, rivals)),
        note=contents.note,
        notation=contents.notation,
        own_run=contents.own_run,
    )
    check_lines(document)
    if contents.version == 1:
        document = from_first_format(document, document.now.step > document.mark.step)
    else:
        document = replace(document, points=_with_sides(points, contents))
    document = replace(document, earlier=restored_stretches(contents.earlier, document))
    check_whole_run(document)
    if contents.table is not None:
        from engine.files.kept_tables import with_saved_table

        document = with_saved_table(document, contents.table, _cells(contents.cells))
    return edits.with_threshold(document, contents.threshold)


def _cells(cells: Any) -> bytes:
    """A recovery copy holds the bytes themselves."""
    try:
        return cells if isinstance(cells, bytes) else binascii.a2b_base64(cells, strict_mode=True)
    except (TypeError, ValueError) as error:
        raise Damage(tr("“cells” should be text in base 64.")) from error


def _points(contents: _TopLevel) -> PointSet:
    X, y = arrays_of(contents.points, len(contents.features), len(contents.classes))
    if contents.sentences and len(contents.sentences) != len(y):
        raise Damage(tr("There should be one sentence for each point."))
    words = contents.feature_words
    if words and (len(words) != len(contents.features) or not set(map(len, words)) <= {0, 2}):
        raise Damage(tr("“feature_words” should have two words, or none, for each feature."))
    values = contents.class_values
    if len(values) not in (0, len(contents.classes)) or not all(map(is_plain_value, values)):
        raise Damage(tr("“class_values” should have a number or some text for each class."))
    saved = PointSet(X, y, contents.features, contents.classes, contents.label, contents.sentences)
    return replace(saved, feature_words=words, class_values=values).as_shown()


def _with_sides(points: PointSet, contents: _TopLevel) -> PointSet:
    if not contents.held_back:
        return dealt(points, contents.settings)
    digits = np.frombuffer(contents.held_back.encode(), np.uint8) - ord("0")
    if len(digits) != len(points) or digits.max() > 1 or digits.all():
        raise Damage(tr("“held_back” should have a 0 or a 1 for each point, and at least one 0."))
    if digits.any() and not contents.settings.holdout:
        raise Damage(tr("It holds points back, but its held-back share is 0."))
    return replace(points, held=digits == 1)
