"""Numbers as people write and type them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from engine.document.points import FEW_FEATURES
from engine.errors import InputError
from engine.language import grouped, has_decimal_comma, holds_words, in_own_marks, tr, trc
from engine.maths.metrics import Share
from engine.maths.rounding import length, rounded, weight_digits

_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−–,", "0123456789---.", " \xa0\u2009\u202f")
# What a Chinese keyboard types.
_NARROWED = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("。、", ".,")
_TYPED = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_VULGAR = "¼-¾⅐-⅞"
_MIXED = re.compile(r"([+\-−–]?)\s*([0-9]{1,15})\s+([0-9]+)")
_LARGEST_DENOMINATOR = 1000


def superscript(value: int) -> str:
    return str(value).translate(_SUPERSCRIPTS)


def written(value: Decimal) -> str:
    if not value:
        return "0"
    power = value.adjusted()
    if -5 <= power < 12:
        return in_own_marks(f"{value:f}").replace("-", "−")
    return in_own_marks(f"{value.scaleb(-power):f} × 10{superscript(power)}").replace("-", "−")


def number(value: float, digits: int = 3) -> str:
    return _finite_number(value, digits) if math.isfinite(value) else tr("too large")


@holds_words
@lru_cache(maxsize=512)
def _finite_number(value: float, digits: int) -> str:
    return written(rounded(value, digits))


def whole(count: int) -> str:
    return grouped(count)


def weight(value: float) -> str:
    return number(value, weight_digits(value))


def exact(value: float) -> str:
    """With every digit that could have been typed."""
    return number(value, 15)


def as_typed(value: float) -> str:
    """For a box: every digit, or the simple fraction whose digits would never end."""
    text = exact(value)
    if not abs(value) < _LARGEST_DENOMINATOR or float(f"{value:.12g}") == value:
        return text
    ratio = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
    return str(ratio).replace("-", "−") if float(ratio) == value else text


def sign_of(value: Decimal) -> str:
    return "−" if value < 0 else "+"


def bracketed(text: str) -> str:
    """A factor, in brackets if it would be misread without them."""
    return f"({text})" if text.startswith("−") or "×" in text else text


def place(values: Iterable[float]) -> str:
    """A spot on the axes, such as (3, −1.5)."""
    texts = [number(value, 4) for value in islice(values, FEW_FEATURES + 1)]
    if len(texts) > FEW_FEATURES:
        texts[-1] = "…"
    return in_brackets(texts) if len(texts) > 1 else texts[0]


def components(texts: Iterable[str]) -> str:
    """A vector's numbers, which are not parted as a list of names is."""
    between = "; " if has_decimal_comma() else ", "
    return between.join(texts)


def in_brackets(texts: Iterable[str]) -> str:
    """(1.5, 2), or with decimal commas (1,5; 2)."""
    return f"({components(texts)})"


def separated(names: Iterable[str]) -> str:
    """a, b, c; but with semicolons among decimal commas."""
    items = list(names)
    if has_decimal_comma() and any(re.search(r"\d,\d", item) for item in items):
        return "; ".join(items)
    return trc("between the items of a list", ", ").join(items)


def listed(names: Sequence[str]) -> str:
    """a, b and c"""
    if len(names) < 2:
        return separated(names)
    return tr("{others} and {last}", others=separated(names[:-1]), last=names[-1])


def either(names: Sequence[str]) -> str:
    """a, b or c"""
    if len(names) < 2:
        return separated(names)
    return tr("{others} or {last}", others=separated(names[:-1]), last=names[-1])


def percent(share: Share) -> str:
    """A whole percentage, with more digits where it would wrongly say all or none."""
    if share.value is None:
        return tr("undefined")
    places = 0
    while True:
        value = (Decimal(100 * share.part) / share.whole).quantize(
            Decimal(1).scaleb(-places), ROUND_HALF_UP
        )
        if 0 < value < 100 or share.part in (0, share.whole):
            return in_own_marks(f"{value}%")
        places += 1


def fraction(share: Share) -> str:
    return f"{whole(share.part)} / {whole(share.whole)}"


def worked_share(share: Share) -> str:
    """Such as 3 / 4 = 75%."""
    return f"{fraction(share)} = {percent(share)}" if share.whole else tr("undefined")


def digits_to_tell(value: float, mark: float) -> int:
    """Enough digits that a value which just misses a positive mark does not seem to be on it."""
    if (gap := abs(value - mark)) <= 1e-11 * mark or not math.isfinite(gap):
        return 3
    return max(3, math.floor(math.log10(mark)) - math.floor(math.log10(gap)) + 1)


def probability(value: float, threshold: float | None = None) -> str:
    """Never a bare 1 or 0, which the sigmoid only approaches; nor a threshold that it misses."""
    if value > 0.9999995:
        return tr("almost 1")
    digits = 3 if value < 0.999 else 1 - math.floor(math.log10(1 - value))
    if threshold:
        digits = max(digits, digits_to_tell(value, threshold))
    return tr("almost 0") if value < 1e-99 else number(value, digits)


def parse_number(text: str, as_in_english: bool = False) -> float:
    """A typed number: a decimal, or a fraction such as −1/2, 1 1/2 or ¾.

    What stands in a file or a command is read `as_in_english`, so that it works for anyone.
    """
    text = text.translate(_NARROWED)
    doubtful = "." if has_decimal_comma() and not as_in_english else ","
    if not is_fraction(text):
        return _decimal(text, text, doubtful)
    top, _, bottom = _with_slashes(text).partition("/")
    mixed = _MIXED.fullmatch(top.strip())
    # In exact arithmetic, so that 0.1/0.3 is the same as 1/3.
    parts = mixed[3] if mixed else top, bottom
    over, under = (Fraction(repr(_decimal(part, text, doubtful))) for part in parts)
    if not under:
        raise InputError(tr("“{typed}” divides by zero.", typed=text.strip()[:40]))
    value = over / under
    if mixed and 0 <= value < 1:
        value = (int(mixed[2]) + value) * (1 if mixed[1] in ("", "+") else -1)
    elif mixed or re.search(r"[\d.,]\s+[\d.,]", f"{top}/{bottom}") or abs(value) > 1e308:
        raise _not_a_number(text)
    return float(value)


def parse_amount(text: str, as_in_english: bool = False) -> float:
    """A number, or a percentage."""
    text = text.strip()
    if text.endswith(("%", "％")):
        # In exact arithmetic, so that 12.3% is the same as 0.123.
        return float(Fraction(repr(parse_number(text[:-1], as_in_english))) / 100)
    return parse_number(text, as_in_english)


def is_fraction(text: str) -> bool:
    return "/" in _with_slashes(text)


def _with_slashes(text: str) -> str:
    spelt = re.sub(f"[{_VULGAR}]", lambda sign: f" {unicodedata.normalize('NFKC', sign[0])}", text)
    return re.sub("[⁄∕÷]", "/", spelt)


def _not_a_number(text: str) -> InputError:
    return InputError(tr("“{typed}” is not a number.", typed=text.strip()[:40]))


def _decimal(text: str, typed: str, doubtful: str) -> float:
    """With either decimal mark, unless the `doubtful` one could be grouping thousands."""
    plain = text.translate(_PLAIN).strip().replace("×10", "e")
    if re.fullmatch(rf"\s*[+\-−]?[1-9]\d{{0,2}}[{doubtful}]\d{{3}}\s*", text):
        raise InputError(
            tr(
                "“{typed}” could be a decimal or thousands: type {decimal} or {thousands}.",
                typed=text.strip(),
                decimal=plain.replace(".", ",") if doubtful == "." else plain,
                thousands=plain.replace(".", ""),
            )
        )
    if not _TYPED.fullmatch(plain) or not math.isfinite(value := float(plain)):
        raise _not_a_number(typed)
    return value + 0.0


def parse_whole(text: str) -> int:
    """A typed count. Commas or spaces may group its thousands, and so may a language's points."""
    text, marks = text.translate(_NARROWED), "[.,]" if has_decimal_comma() else ","
    is_grouped = re.fullmatch(rf"[1-9]\d{{0,2}}({marks}\d{{3}})+", text.strip())
    value = parse_number(re.sub(marks, "", text) if is_grouped else text)
    if value < 0 or value != int(value) or value > 1e15:
        raise InputError(
            tr("“{typed}” is not a whole number from 0 to 10¹⁵.", typed=text.strip()[:40])
        )
    return int(value)


def batch_size(size: int) -> str:
    """As `parse_batch` reads it."""
    return whole(size) if size else trc("batch size", "all")


def parse_batch(text: str) -> int:
    """A batch size, with 0 for all the points."""
    if text.strip().casefold() in ("all", batch_size(0).casefold()):
        return 0
    if not (size := parse_whole(text)):
        raise InputError(tr("The batch size must be 1 or more, or {all}.", all=batch_size(0)))
    return size


def parse_numbers(text: str) -> list[float]:
    """Numbers between semicolons or spaces; or between commas that cannot be decimal marks."""
    text = text.translate(_NARROWED).replace("\N{NARROW NO-BREAK SPACE}", "")
    text = re.sub(r"\s*([×/])\s*", r"\1", text.strip(" ()[]"))
    if re.search(r";|,\s", text):
        # Where something else parts the numbers, 1 1/2 is one of them.
        parts = re.split(r"\s*;\s*|,\s+|\s+(?!\s|\d+/)", text)
    elif re.search(r"\s", text) or (has_decimal_comma() and re.fullmatch("[^.,]*,[^.,]*", text)):
        parts = text.split()
    else:
        parts = text.split(",")
    return [parse_number(part) for part in parts if part]


def for_machines(value: float) -> str:
    """As a spreadsheet or a script would read it."""
    return f"{value + 0.0:.12g}"


def in_digits(value: Decimal) -> str:
    """The same, keeping every digit that the number has."""
    return f"{float(value) + 0.0:.{max(12, length(value))}g}"
