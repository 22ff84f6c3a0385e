"""Dataclasses to and from JSON values, checking each field against its annotation."""

import dataclasses
import json
import math
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

from engine.maths.arrays import Floats

Record = TypeVar("Record")
_KINDS = {float: "a number", int: "a whole number", str: "text", bool: "true or false"}


class Damage(Exception):
    """What is wrong with a file's contents, to follow "is damaged:"."""


def plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, np.ndarray):
        return value.tolist()
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def read(kind: type[Record], value: Any, name: str) -> Record:
    """A record of this kind. Fields with defaults may be left out; unknown ones are refused."""
    if not isinstance(value, dict):
        raise Damage(f"{name} should be a group of named values")
    hints = get_type_hints(kind)
    if unknown := value.keys() - hints.keys():
        raise Damage(f"{name} has an unknown entry, “{min(unknown)[:40]}”")
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        required = field.default is field.default_factory is dataclasses.MISSING
        if required and field.name not in value:
            raise Damage(f"{name} lacks “{field.name}”")
    return kind(**{key: _typed(hints[key], item, f"“{key}”") for key, item in value.items()})


def _typed(hint: Any, value: Any, name: str) -> Any:
    if hint is Any:
        return value
    if hint == Floats:
        return np.array(_typed(tuple[float, ...], value, name), dtype=float)
    if NoneType in get_args(hint) and (
        isinstance(hint, UnionType) or get_origin(hint) is not tuple
    ):
        return None if value is None else _typed(get_args(hint)[0], value, name)
    if get_origin(hint) is tuple:
        kinds = get_args(hint)
        if not isinstance(value, list) or (kinds[-1] is not ... and len(value) != len(kinds)):
            raise Damage(f"{name} should be a list{'' if kinds[-1] is ... else ' of two'}")
        return tuple(_typed(kinds[0], item, name) for item in value)
    if isinstance(hint, type) and dataclasses.is_dataclass(hint):
        return read(hint, value, name)
    if hint is float and type(value) in (int, float) and abs(value) < 1e300:
        return float(value)
    if type(value) is not hint or hint is float or (hint is int and abs(value) >= math.pow(2, 63)):
        raise Damage(f"{name} should be {_KINDS[hint]}")
    # JSON can spell half of a surrogate pair, which no file or label could then hold.
    return value.encode(errors="replace").decode() if hint is str else value


def dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)
