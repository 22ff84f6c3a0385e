"""From a file, pasted text or an array to a student's run."""

import codecs
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from engine.checking.lines import MARK, find_rows
from engine.checking.names import BIAS, OTHER, column_meaning
from engine.checking.printed import MOST_NUMBERS, PrintedRun, check_size, slack_of
from engine.checking.sheets import with_plain_cells
from engine.errors import InputError, reason
from engine.language import tr
from engine.maths.arrays import Floats
from engine.progress import stop_if_unwanted, unwatched
from engine.tables import read_table
from engine.tables.binary import ARRAY_SIGNATURE, array_source, refuse_by_name
from engine.tables.cells import quoted
from engine.tables.encodings import decoded
from engine.tables.workbooks import SIGNATURES, Workbook

_NUMBER = re.compile(
    r"(?=[-+.\dnNiI])(?<![\w.])([-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
    r"|(?:nan|NaN|NAN|inf|Inf|INF|Infinity)\b))",
    re.ASCII,
)
# Each holds digits that are not the run's. The first string is a quick sign of the pattern.
_TIDYING = (
    ("\r", r"\r\n?", "\n"),
    ("\x1b[", r"\x1b\[[\d;]*[A-Za-z]", ""),
    ("#DIV/0!", r"#DIV/0!", "?"),
    ("sep=", r"^sep=.", ""),
    ("Warning: ", r"(?m)^.*Warning: .*(\n  [^\s\d.+\[-].*)?", ""),
    ("grad", r",?\s*(grad_fn=<\w+>|requires_grad=True)", ""),
    ("device", r",?\s*device='[\w:]+'", ""),
    ("Out[", r"Out\[\d+\]:", ""),
    # R numbers its rows and columns, and wraps a long vector.
    ("[1] ", r"\n *\[(?!1\])\d+\](?= +\S)", " "),
    ("[1] ", r"(?m)^ *\[1\](?= +\S)", ""),
    ("[1,]", r"\[\d+,\]|\[,\d+\]", ""),
    ("w[", r"\bw\[(\d+)\]", r"w\1"),
    ("theta[", r"\btheta\[(\d+)\]", r"theta\1"),
    ("weights[", r"\bweights\[(\d+)\]", r"w\1"),
)
_WIDE = str.maketrans("−–－＋．０１２３４５６７８９", "---+.0123456789")
# As a log or an export stamps them.
_DATE = re.compile(r"\b20\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+|,\d{3}(?= ))?)?)?")
# MATLAB writes a common factor above small or large numbers.
_FACTOR = re.compile(r"1\.0e([-+]\d+) \*\n([-\d.\s]+)")
_LONGEST_NUMBER = 400
_GLANCE = 4000
_MOST_ROUNDED = 10


def read_run(path: Path) -> PrintedRun:
    return run_from_text(run_text(path), path.name)


def run_text(path: Path) -> str:
    """A text file in any usual encoding, or the cells of an array or of a workbook's table."""
    try:
        check_size(size=path.stat().st_size)
        if not path.is_file():
            raise InputError(tr("{name} is not a file.", name=quoted(path.name)))
        content = path.read_bytes()
        refuse_by_name(path, content[:_GLANCE])
        if content.startswith(ARRAY_SIGNATURE):
            source = array_source(path, unwatched)
        elif content.startswith(SIGNATURES):
            book = Workbook(io.BytesIO(content), unwatched)
            sheet = book.sheets[0] if len(book.sheets) == 1 else read_table(path).sheet
            source = book.source(str(sheet), unwatched)
        elif content.isascii() and b"\0" not in content:
            return content.decode()
        else:
            return decoded(io.BytesIO(content), unwatched, len(content), None).read()
    except OSError as error:
        raise InputError(
            tr("{name} cannot be read: {reason}.", name=quoted(path.name), reason=reason(error))
        ) from error
    except UnicodeError as error:
        raise InputError(
            tr("The file's text encoding is mixed or damaged; save it as UTF-8.")
        ) from error
    rows = [source.names or [], *(row for _, batch in source.batches for row in batch)]
    return "\n".join(map("\t".join, rows))


def run_from_text(text: str, name: str = "") -> PrintedRun:
    check_size(size=len(text), rows=text.count("\n") // 5)
    if re.search(r"(?m)^\s*\.\.\.?[,\s.]*$|, \.\.\., ", text if ".." in text else ""):
        raise InputError(
            tr("Some rows were left out as “...”. Print the weights inside your loop instead.")
        )
    pieces = _NUMBER.split(_tidied(text), maxsplit=MOST_NUMBERS + 1)
    check_size(numbers=len(pieces) // 2)
    stop_if_unwanted()
    places, headings = find_rows(MARK.join(pieces[::2]))
    check_size(rows=len(places))
    # An absent number's place is the last.
    written = [*pieces[1::2], "nan"]
    if (longest := max(map(len, written))) > _LONGEST_NUMBER:
        raise InputError(tr("A number in the run is far too long to be a weight."))
    if _is_numbered_header([written[at] for at in places[0]], written[places[-1, -1]]):
        places = places[1:]
    numbers = np.fromiter(map(float, written), float, len(written))[places]
    texts = np.array(written, dtype=f"S{longest}")[places]
    return PrintedRun(numbers, _slack(numbers, texts), headings, name)


def _tidied(text: str) -> str:
    text = text.replace(MARK, " ").lstrip("\ufeff")
    if not text.isascii():
        text = text.translate(_WIDE)
    if _DATE.search(text, endpos=_GLANCE):
        text = _DATE.sub("", text)
    for sign, pattern, replacement in _TIDYING:
        if sign in text:
            text = re.sub(pattern, replacement, text)
    if " *\n" in text:
        text = _FACTOR.sub(lambda found: re.sub(r"[\d.]+", rf"\g<0>e{found[1]}", found[2]), text)
    text = with_plain_cells(text, _start_of(text))
    return re.sub(r"(?<=\d),(?=\d)", ".", text) if _has_decimal_commas(text[:_GLANCE]) else text


def _start_of(text: str) -> str:
    """Its first whole lines."""
    return text if len(text) <= _GLANCE else text[:_GLANCE].rpartition("\n")[0] or text[:_GLANCE]


def _has_decimal_commas(text: str) -> bool:
    """Only where something other than a bare comma parts the numbers."""
    has_others = re.search(r"\d\.\d|\d,-|\d,\d+,\d", text)
    return not has_others and bool(re.search(r"\d\"?,?[;\t ]+\"?-?\d", text))


def _is_numbered_header(first_row: list[str], last: str) -> bool:
    """pandas calls unnamed columns 0, 1, 2."""
    return "." in last and len(first_row) > 1 and first_row == [*map(str, range(len(first_row)))]


def _slack(numbers: Floats, texts: Any) -> Floats:
    point, length = np.strings.find(texts, b"."), np.strings.str_len(texts)
    exponent = np.maximum(np.strings.find(texts, b"e"), np.strings.find(texts, b"E"))
    has_exponent = exponent >= 0
    places = np.where(point < 0, 0.0, np.where(has_exponent, exponent, length) - point - 1)
    powers = [float(text.lower().partition(b"e")[2]) for text in texts[has_exponent].tolist()]
    places[has_exponent] -= np.clip(powers, -300, 300)
    return slack_of(numbers, places, has_exponent)


def run_from_array(rows: Any, headings: Iterable[str] = ()) -> PrintedRun:
    """Each row is a list of weights, or holds some, as (w, b) does."""
    try:
        numbers = _as_numbers(rows)
    except (TypeError, ValueError, OverflowError):
        raise InputError(tr("The run must be rows of numbers, all of one length.")) from None
    if not numbers.size:
        raise InputError(tr("No weights were found. Print them on a line for each step."))
    check_size(rows=len(numbers), numbers=numbers.size)
    names = [column_meaning(str(heading)) for heading in headings] or [""] * numbers.shape[1]
    kept = [column for column, name in enumerate(names) if name != OTHER]
    numbers = numbers[:, kept]
    # Rounded numbers match to the places that they kept.
    places = np.full(numbers.shape, np.inf)
    with np.errstate(all="ignore"):
        for count in range(_MOST_ROUNDED, -1, -1):
            is_rounded = (numbers.round(count) == numbers) | ~np.isfinite(numbers)
            places[:, is_rounded.all(axis=0)] = count
    slack = slack_of(numbers, places, np.zeros(numbers.shape, bool))
    return PrintedRun(numbers, slack, tuple(names[column] for column in kept))


def _as_numbers(rows: Any) -> Floats:
    try:
        numbers = np.array(rows, dtype=float, ndmin=2)
    except ValueError:
        numbers = np.array([np.hstack([np.ravel(part) for part in row]) for row in rows], float)
    return numbers.reshape(len(numbers), -1) if numbers.size else numbers


def looks_like_run(text: str) -> bool:
    """Whether text is more likely printed weights than points. Only its beginning is read."""
    start = _start_of(text)
    try:
        run = run_from_text(start)
    except InputError:
        return False
    numbers, has_bias = run.numbers, BIAS in run.headings
    # Points may well have a column called weight, or b.
    numbered = sum(name[1:].isdigit() for name in run.headings)
    if numbered and numbered + has_bias > 1:
        return True
    if has_bias and re.search(r"(?i)\b(bias|intercept|step|epoch|iter\w*)\b", start):
        return True
    if re.search(r"(?i)\b(w|weights|theta)\s*[=:]|\b(epoch|step|iter\w*) *[=:]? *\d", start):
        return True
    if len(re.findall(r"array\(|tensor\(", start)) > 2:
        return True
    if start.lstrip().startswith(("[", "(")) and numbers.shape[1] > 2:
        return not looks_like_points(numbers)
    # Bare numbers: a run begins at zero, and its last column is no label.
    from_zero = numbers.shape[1] > 2 and len(numbers) > 2 and not numbers[0].any()
    if not from_zero or re.search(r"[a-df-z]", start):
        return False
    # Counted points repeat too, but a perceptron's weights soon go below 0.
    return not looks_like_points(numbers) and bool(((numbers < 0) | (numbers % 1 > 0)).any())


def looks_like_points(numbers: Floats) -> bool:
    """Points end in a label, and seldom come twice running as a perceptron's weights do."""
    last = set(numbers[:, -1].tolist())
    return (last <= {-1, 1} or last <= set(range(10))) and not _repeats(numbers)


def _repeats(numbers: Floats) -> bool:
    return bool((numbers[1:] == numbers[:-1]).all(axis=1).any())


def file_looks_like_run(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(2 * _GLANCE)
    # PowerShell sends what a program prints to a file as UTF-16.
    is_wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = start.decode("utf-16" if is_wide else "utf-8", "replace")
    return MARK not in text and looks_like_run(text)
