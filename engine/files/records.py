"""Dataclasses to and from JSON values, checking each field against its annotation."""

import dataclasses
import json
import math
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from engine.language import Phrase, tr
from engine.maths.arrays import Floats

Record = TypeVar("Record")
_hints_of: Callable[[type], dict[str, Any]] = cache(get_type_hints)
_WRONG_KIND = {
    float: Phrase("“{key}” should be a number."),
    int: Phrase("“{key}” should be a whole number."),
    str: Phrase("“{key}” should be text."),
    bool: Phrase("“{key}” should be true or false."),
}


class Damage(Exception):
    """A sentence on what is wrong with a file's contents. Whoever catches it names the file."""


def plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, np.ndarray):
        return value.tolist()
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def read(kind: type[Record], value: Any, key: str = "") -> Record:
    """A record of this kind, from the entry with this key or else from the file's top level.

    Fields with defaults may be left out; unknown ones are refused.
    """
    if not isinstance(value, dict):
        if key:
            raise Damage(tr("“{key}” should be a group of named values.", key=key))
        raise Damage(tr("The file should be a group of named values."))
    hints = _hints_of(kind)
    if unknown := value.keys() - hints.keys():
        entry = min(unknown)[:40]
        if key:
            raise Damage(tr("“{key}” has an unknown entry, “{entry}”.", key=key, entry=entry))
        raise Damage(tr("The file has an unknown entry, “{entry}”.", entry=entry))
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        required = field.default is field.default_factory is dataclasses.MISSING
        if required and field.name not in value:
            if key:
                raise Damage(tr("“{key}” lacks “{entry}”.", key=key, entry=field.name))
            raise Damage(tr("The file lacks “{entry}”.", entry=field.name))
    return kind(**{name: _typed(hints[name], item, name) for name, item in value.items()})


def _typed(hint: Any, value: Any, key: str) -> Any:
    if hint is Any:
        return value
    if hint == Floats:
        return np.array(_typed(tuple[float, ...], value, key), dtype=float)
    if NoneType in get_args(hint) and (
        isinstance(hint, UnionType) or get_origin(hint) is not tuple
    ):
        return None if value is None else _typed(get_args(hint)[0], value, key)
    if get_origin(hint) is tuple:
        kinds = get_args(hint)
        if kinds[-1] is not ... and not (isinstance(value, list) and len(value) == 2):
            raise Damage(tr("“{key}” should be a list of two.", key=key))
        if not isinstance(value, list):
            raise Damage(tr("“{key}” should be a list.", key=key))
        return tuple(_typed(kinds[0], item, key) for item in value)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return read(hint, value, key)
    if hint is float and type(value) in (int, float) and abs(value) < 1e300:
        return float(value)
    if type(value) is not hint or hint is float or (hint is int and abs(value) >= math.pow(2, 63)):
        raise Damage(_WRONG_KIND[hint](key=key))
    # JSON can spell half of a surrogate pair, which no file or label could then hold.
    return value.encode(errors="replace").decode() if hint is str else value


def is_plain_value(value: object) -> bool:
    """Whether a file can hold it exactly: printable text, True, False or a finite number."""
    if type(value) is str:
        return value.isprintable()
    return isinstance(value, int | float) and abs(value) < 1e300


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
