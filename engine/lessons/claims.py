"""Numbers in a lesson's text. `{9 of 9|right}` shows as "9 of 9", and says where that comes from.

A claim can be checked against the engine, and a number outside any claim can be found.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from engine.errors import InputError
from engine.language import Phrase, has_decimal_comma, holds_words
from engine.lessons.facts import Query
from engine.words.numbers import number, parse_number

# A fact is of the state on show, unless one of these words says otherwise.
WHENS = {"was": -1, "next": 1}
_FEWEST_DIGITS, _MOST_DIGITS = 3, 15
_CLAIM = re.compile(r"\{([^{}|]+)\|([^{}|]+)\}")
# "Zero" and "one" are left out: they are far more often plain English than counts.
_WORDS = {
    Phrase("half"): 0.5,
    Phrase("twice"): 2,
    Phrase("two"): 2,
    Phrase("three"): 3,
    Phrase("four"): 4,
    Phrase("five"): 5,
    Phrase("six"): 6,
    Phrase("seven"): 7,
    Phrase("eight"): 8,
    Phrase("nine"): 9,
    Phrase("ten"): 10,
    Phrase("eleven"): 11,
    Phrase("twelve"): 12,
    Phrase("thirteen"): 13,
    Phrase("fourteen"): 14,
    Phrase("fifteen"): 15,
    Phrase("sixteen"): 16,
    Phrase("seventeen"): 17,
    Phrase("eighteen"): 18,
    Phrase("nineteen"): 19,
    Phrase("twenty"): 20,
    Phrase("dozen"): 12,
    Phrase("hundred"): 100,
    Phrase("thousand"): 1000,
}
# With a decimal point, and with a decimal comma. A lesson in either is checked by any reader.
_POINTED = r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?"
_WITH_COMMA = r"[0-9]+(?:[\u202f\xa0][0-9]{3})*(?:[.,][0-9]+)?"
_DIGITS = (
    r"(?P<minus>− ?|(?<![A-Za-z0-9_])-)?(?<![A-Za-z0-9])(?P<digits>{})"
    r"(?P<power> × 10[⁻⁰¹²³⁴-⁹]+)?(?P<percent>%)?"
)


@holds_words
@cache
def _number_words() -> dict[str, float]:
    """In the reader's language, and in English, in which a teacher's own lesson may be."""
    return {
        word.lower(): value
        for phrase, value in _WORDS.items()
        for word in (phrase.english, phrase())
    }


def _seems_to_have_commas(text: str) -> bool:
    """Only such as 1,250 could be either, and then the reader's own language decides."""
    if re.search(r"[0-9]\.[0-9]", text):
        return False
    sure = r"[0-9][\u202f\xa0][0-9]{3}|(?<![0-9,])0,[0-9]|[0-9],(?:[0-9]{1,2}|[0-9]{4,})(?![0-9])"
    return has_decimal_comma() or bool(re.search(sure, text))


@holds_words
@cache
def _any_number(commas: bool) -> re.Pattern[str]:
    digits = _DIGITS.format(_WITH_COMMA if commas else _POINTED)
    words = "|".join(map(re.escape, _number_words()))
    return re.compile(rf"{digits}|(?<!\w)(?P<word>{words})(?!\w)", re.IGNORECASE)


def numbers_in(text: str, commas: bool | None = None) -> Iterator[re.Match[str]]:
    return _any_number(_seems_to_have_commas(text) if commas is None else commas).finditer(text)


@dataclass(frozen=True)
class Claim:
    shown: str
    # Each fact, with how many presses of Next away its state is.
    sources: tuple[tuple[int, Query], ...]
    # The same, as written after the bar.
    cites: str

    def agrees_with(self, values: Sequence[float]) -> bool:
        """Whether the engine's numbers are the same in every digit shown."""
        return any(
            len(values) == len(numbers)
            and all(
                abs(v - said) <= slack for v, (said, slack) in zip(values, numbers, strict=True)
            )
            for numbers in (list(stated(self.shown, commas)) for commas in (False, True))
        )


def stated(text: str, commas: bool | None = None) -> Iterator[tuple[float, float]]:
    """Each number, with the rounding that it allows. Whole numbers are exact."""
    commas = _seems_to_have_commas(text) if commas is None else commas
    for match in numbers_in(text, commas):
        if match["word"]:
            yield _number_words()[match["word"].lower()], 0
            continue
        digits = "".join(match["digits"].replace(",", "." if commas else "").split())
        unit = parse_number(f"1{match['power'] or ''}") / (100 if match["percent"] else 1)
        rounded = "." in digits or match["percent"] or match["power"]
        place = 10.0 ** int(Decimal(digits).as_tuple().exponent)
        slack = ((0.5 * place if rounded else 0) + 1e-9) * unit
        yield float(digits) * unit * (-1 if match["minus"] else 1), slack


def as_stated(value: float, as_share: bool) -> str:
    """With the fewest digits that count as true. A whole number would claim to be exact."""
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        text = f"{number(100 * value, digits)}%" if as_share else number(value, digits)
        if Claim(text, (), "").agrees_with([value]):
            break
    return text


def restated(shown: str, values: Sequence[float], in_digits: bool = False) -> str:
    """With these numbers in place of any that differ. There is one for each that is shown."""
    for match, value in reversed(list(zip(numbers_in(shown), values, strict=True))):
        if (in_digits and match["word"]) or not Claim(match[0], (), "").agrees_with([value]):
            text = as_stated(value, bool(match["percent"]))
            if match["minus"] == "− ":
                text = f"− {text[1:]}" if value < 0 else f"+ {text}"
            shown = f"{shown[: match.start()]}{text}{shown[match.end() :]}"
    return shown


def parse_source(text: str) -> tuple[int, Query]:
    words, offset = text.split(), 0
    while words and words[0] in WHENS:
        offset += WHENS[words.pop(0)]
    return offset, Query.parse(" ".join(words))


def pieces(text: str) -> list[str | Claim]:
    """Plain text and claims, in order. Braces that cite no known fact are plain text."""
    found: list[str | Claim] = []
    used = 0
    for match in _CLAIM.finditer(text):
        try:
            claim = Claim(match[1], tuple(map(parse_source, match[2].split(","))), match[2])
        except InputError:
            continue
        found += [text[used : match.start()], claim]
        used = match.end()
    return [piece for piece in (*found, text[used:]) if piece]
