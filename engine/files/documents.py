"""The .boundary file: readable JSON that holds a Document exactly. See docs/files.md."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from engine import edits
from engine.document import MOST_PINS, MOST_RIVALS, Document, Pin, Rival
from engine.errors import InputError
from engine.files.atomic import reason, write_whole
from engine.files.records import Damage, dumps, plain, read
from engine.maths.arrays import Floats, blocks
from engine.moment import Moment
from engine.points import LARGEST_VALUE, MOST_POINTS, PointSet
from engine.settings import Settings, check
from engine.view import View

SUFFIX = ".boundary"
VERSION = 1
MOST_BYTES = 250_000_000
_ROWS_AT_ONCE = 2048
Report = Callable[[float], None]


@dataclass(frozen=True, kw_only=True)
class _Contents:
    """The file's top level, in the order written. Each point is its features, then its target."""

    version: int
    note: str = ""
    features: tuple[str, ...]
    label: str = "label"
    classes: tuple[str, ...]
    view: View = field(default_factory=View)
    settings: Settings = field(default_factory=Settings)
    threshold: float = 0.5
    keep_fitting: bool = False
    start: Floats
    mark: Moment
    now: Moment
    pins: tuple[Pin, ...] = ()
    rivals: tuple[Rival, ...] = ()
    sentences: tuple[str, ...] = ()
    points: Any


def save(document: Document, path: Path, report: Report | None = None) -> None:
    write_whole(path, encode(document, report))


def encode(document: Document, report: Report | None = None) -> Iterator[str]:
    """The file's text, a little at a time, with one line for each entry and each point."""
    points = document.points
    contents = _Contents(
        version=VERSION,
        note=document.note,
        features=points.feature_names,
        label=points.label_name,
        classes=points.class_names,
        view=document.view,
        settings=document.settings,
        threshold=document.threshold,
        keep_fitting=document.keep_fitting,
        start=document.start,
        mark=document.mark,
        now=document.now,
        pins=document.pins,
        rivals=document.rivals,
        sentences=points.texts,
        points=None,
    )
    entries = (f'  "{k}": {dumps(v)},\n' for k, v in plain(contents).items() if k != "points")
    yield "{\n" + "".join(entries) + '  "points": ['
    row = "\n    [" + "%r, " * points.X.shape[1] + ("%d]" if points.class_names else "%r]")
    for first in range(0, len(points), _ROWS_AT_ONCE):
        span = slice(first, first + _ROWS_AT_ONCE)
        values = np.column_stack([points.X[span], points.y[span]])
        yield "," * bool(first) + ",".join([row] * len(values)) % tuple(values.ravel().tolist())
        if report:
            report(first / len(points))
    yield "\n  ]\n}\n"


def load(path: Path, report: Report | None = None) -> Document:
    try:
        return decode(read_json(path, report), path.name)
    except Damage as damage:
        raise InputError(f"“{path.name}” is damaged: {damage}.") from damage


def read_json(path: Path, report: Report | None = None) -> Any:
    seen = 0

    def number(text: str) -> float:
        # Running Python for each number lets the window draw, and the user cancel, meanwhile.
        nonlocal seen
        seen += len(text) + 6
        if report and seen % 4096 < 8:
            report(min(1.0, seen / size))
        return float(text)

    try:
        if (size := path.stat().st_size) > MOST_BYTES:
            raise InputError(f"“{path.name}” is larger than the limit of {MOST_BYTES // 10**6} MB.")
        return json.loads(path.read_bytes(), parse_float=number)
    except OSError as error:
        raise InputError(f"“{path.name}” could not be opened: {reason(error)}.") from error
    except json.JSONDecodeError as error:
        raise Damage(f"it stops making sense at line {error.lineno:,}") from error
    except RecursionError as error:
        raise Damage("its brackets are nested too deeply") from error
    except ValueError as error:
        raise Damage("it is not readable text") from error


def decode(value: Any, name: str) -> Document:
    version = value.get("version") if isinstance(value, dict) else None
    if type(version) is not int or version < 1:
        raise Damage("it has no format version, so it may not be a Boundary Lab file")
    if version > VERSION:
        raise InputError(f"“{name}” was saved by a newer Boundary Lab; update this one to open it.")
    try:
        return _document(read(_Contents, value, "the file"))
    except InputError as error:
        words = str(error).rstrip(".")
        raise Damage(words[0].lower() + words[1:]) from error


def _document(contents: _Contents) -> Document:
    points = _points(contents)
    check(points, contents.settings)
    edits.check_term_sizes(points, contents.settings)
    at_mark = plain(contents.now) == plain(contents.mark)
    document = Document(
        points,
        contents.settings,
        contents.start,
        contents.mark,
        contents.mark if at_mark else contents.now,
        contents.view,
        contents.threshold,
        contents.keep_fitting,
        contents.pins,
        contents.rivals,
        contents.note,
    )
    _check_runs(document)
    return edits.with_threshold(document, contents.threshold)


def _points(contents: _Contents) -> PointSet:
    rows, width = contents.points, len(contents.features) + 1
    if not isinstance(rows, list) or len(rows) > MOST_POINTS:
        raise Damage(f"“points” should be a list of at most {MOST_POINTS:,} points")
    table = np.empty((len(rows), width))
    for block in blocks(len(rows)):
        for number, row in enumerate(rows[block], block.start + 1):
            if (
                type(row) is not list
                or len(row) != width
                or not _NUMERIC.issuperset(map(type, row))
            ):
                raise Damage(f"point {number:,} should be {width} numbers")
        try:
            table[block] = rows[block]
        except OverflowError as error:
            raise Damage("a point's value is far too large") from error
        # Freeing the rows as they are used avoids one long pause at the end.
        rows[block] = [None] * len(rows[block])
    X, y = table[:, :-1].copy(), table[:, -1].copy()
    if not (np.abs(table) <= LARGEST_VALUE).all():
        raise Damage(f"a point's value is not a number within ±{LARGEST_VALUE:g}")
    if contents.classes and not np.isin(y, np.arange(len(contents.classes))).all():
        raise Damage("a point belongs to a class that is not listed")
    if contents.sentences and len(contents.sentences) != len(y):
        raise Damage("there should be one sentence for each point")
    return PointSet(X, y, contents.features, contents.classes, contents.label, contents.sentences)


_NUMERIC = frozenset({int, float})


def _check_runs(document: Document) -> None:
    if len(document.pins) > MOST_PINS or len(document.rivals) > MOST_RIVALS:
        raise Damage("it has too many pinned or racing lines")
    if any(len(pin.weights) != document.features + 1 for pin in document.pins):
        raise Damage("a pinned line has the wrong number of weights")
    if any(np.abs(pin.weights).max() > 1e200 for pin in document.pins):
        raise Damage("a pinned line's weights are far too large")
    edits.with_start(document, document.start)
    for rival in document.rivals:
        check(document.points, rival.settings(document.settings))
    for mark, now in [(document.mark, document.now), *((r.mark, r.now) for r in document.rivals)]:
        for moment in (mark, now):
            update = () if moment.last is None else (moment.last.before, moment.last.pull)
            for weights in (moment.weights, moment.scaled, *update):
                if weights is not None and len(weights) != document.model.size:
                    raise Damage(f"each set of weights should be {document.model.size} numbers")
            if min(moment.step, moment.updates, moment.passes, moment.position) < 0:
                raise Damage("a count of steps is negative")
        scaled_by_mistake = now.scaled is not None and not document.settings.standardise
        late_update = now.last is not None and not mark.step < now.last.step <= now.step
        if (
            now.step < mark.step
            or late_update
            or scaled_by_mistake
            or mark.last
            or mark.scaled is not None
        ):
            raise Damage("its present step does not follow from its last edit")
