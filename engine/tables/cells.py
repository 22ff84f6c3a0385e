"""What the text of one cell means: a number, a gap, or words."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import orjson

from engine.language import tr, trn
from engine.maths.arrays import Floats
from engine.words.numbers import listed, separated

OTHER_MARK = {".": ",", ",": "."}

_GAP = re.compile(
    r"|n\.?a\.?|n/a|<na>|null|missing|\\n|\?+|\.+|[-—]+|[-+]?(nan|inf|infinity|∞)"
    r"|#(n/a|nv|name\?|[\w/¡]+!)|err:\d+",
    re.IGNORECASE,
)
_UNIT = r"(?:(?:US|R|A|C)?\$|[¢-¥₠-₿%]|EUR|USD|GBP|CHF|kr|zł)"
_SIGN = "[-+]"


def _grammar(mark: str) -> re.Pattern[str]:
    group = rf"[{OTHER_MARK[mark]}\s'’]"
    # Groups of two are the Indian way: 12,34,567.
    whole = rf"\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}}"
    return re.compile(
        rf"(\()?({_SIGN})?(?:{_UNIT}\s?({_SIGN})?)?(?=[{mark}]?\d)({whole})?(?:[{mark}](\d*))?"
        rf"(?:[eE]({_SIGN}?\d+))?(-)?(?:\s?{_UNIT})?(?(1)\))"
    )


_NUMBER = {mark: _grammar(mark) for mark in OTHER_MARK}
_NOT_DIGIT = re.compile(r"\D")
_INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\u200b\u200e\u200f\ufeff"))
_AS_TYPED = _INVISIBLE | str.maketrans("−–－＋．，％", "---+.,%")
_BARE = {
    mark: str.maketrans(mark + "−", ".-", other + "$€£ \xa0\u202f") | {ord("%"): "e-2"}
    for mark, other in OTHER_MARK.items()
}
_PLAIN_BYTES = {mark: f"0123456789+-eE \n{mark}".encode() for mark in OTHER_MARK}
_AS_JSON = bytes.maketrans(b",\n", b".,")
_LEADING_ZERO = re.compile(r"0(?<![\d.,]0)")
_SHAPE = str.maketrans("023456789\1", "1111111110")


def number(cell: str, mark: str) -> float:
    """The cell's value with this decimal mark, or NaN."""
    return float(plainly(cell, mark) or math.nan)


def plainly(cell: str, mark: str) -> str:
    """The cell's number as Python spells it, digit for digit; or nothing.

    A currency is dropped, and 12% is 0.12, as in a spreadsheet.
    """
    found = _NUMBER[mark].fullmatch(_typed(cell))
    if not found:
        return ""
    bracket, before, inside, whole, fraction, exponent, after = found.groups("")
    signs = bracket + before + inside + after
    if len(signs) > 1:
        return ""
    if not whole.isdigit():
        whole = _NOT_DIGIT.sub("", whole)
    if "%" in found[0]:
        whole = whole.zfill(3)
        whole, fraction = whole[:-2], whole[-2:] + fraction
    digits = f"{whole}.{fraction}" if fraction else whole
    digits = f"{digits}e{exponent}" if exponent else digits
    return digits if signs in ("", "+") else f"-{digits}"


def numbers(piece: str, mark: str) -> Floats:
    """`number` for each line of the text, several times quicker. Infinities become NaN."""
    values = _as_json(piece, mark)
    if values is not None:
        return values
    cells = piece.split("\n")
    if mark == "." and "_" not in piece:
        with suppress(ValueError):
            values = np.array(cells, dtype=float)
    if values is None:
        # Cells that differ only in their digits share a shape. Where float() reads a shape right
        # once it is stripped of signs and separators, it reads every cell of that shape right.
        shapes = _LEADING_ZERO.sub("\1", piece.replace("\1", "?")).translate(_SHAPE).split("\n")
        simple = {shape for shape in set(shapes) if _is_simple(shape, mark)}
        stripped = piece.translate(_BARE[mark]).split("\n")
        values = np.array(
            [
                float(bare) if shape in simple else number(cell, mark)
                for cell, shape, bare in zip(cells, shapes, stripped, strict=True)
            ]
        )
    values[np.isinf(values)] = np.nan
    return values


def _as_json(piece: str, mark: str) -> Floats | None:
    """Most numbers are spelled as JSON spells them, and orjson reads those four times quicker."""
    raw = piece.encode(errors="replace")
    if not raw.strip() or raw.translate(None, _PLAIN_BYTES[mark]):
        return None
    try:
        return np.fromiter(orjson.loads(b"[%s]" % raw.translate(_AS_JSON)), float)
    except orjson.JSONDecodeError:
        return None


def _is_simple(shape: str, mark: str) -> bool:
    try:
        return float(shape.translate(_BARE[mark])) == number(shape, mark)
    except ValueError:
        return False


def _typed(cell: str) -> str:
    return (cell if cell.isascii() and cell.isprintable() else cell.translate(_AS_TYPED)).strip()


def marks_that_fit(cell: str) -> str:
    """The decimal marks with which the cell is a number: none, one or both."""
    return "".join(mark for mark in OTHER_MARK if _NUMBER[mark].fullmatch(_typed(cell)))


def is_gap(cell: str) -> bool:
    return _GAP.fullmatch(_typed(cell)) is not None


def is_words(cell: str) -> bool:
    return not is_gap(cell) and not marks_that_fit(cell)


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).split())


def folded(cell: str) -> str:
    """The same for any case, padding, or way of storing accents and subscripts."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold()


def quoted(cell: str) -> str:
    """A cell for a message."""
    text = tidy(cell)
    return tr("“{text}”", text=text if len(text) <= 40 else text[:39] + "…")


def first_few(items: Sequence[object], most: int = 8) -> str:
    """Such as "3, 7 and 9", or "3, 7 and 20 more"."""
    words = [str(item) for item in items[:most]]
    if len(items) <= most:
        return listed(words)
    more = len(items) - most
    return trn("{items} and {count} more", "{items} and {count} more", more, items=separated(words))


def quoted_list(cells: Sequence[str], most: int = 8) -> str:
    return first_few([quoted(cell) for cell in cells], most)
