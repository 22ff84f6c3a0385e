"""A run that was worked out in a spreadsheet, whose cells spell numbers as any table's may."""

import csv
import re

from engine.checking.lines import uneven_line
from engine.errors import InputError
from engine.language import tr
from engine.tables.cells import OTHER_MARK, is_gap, marks_that_fit, plainly, quoted
from engine.tables.source import Row

# The rest may be headings, such as w1, or a title.
_SHARE_OF_NUMBERS = 0.8
_ACCOUNTANTS_MINUS = re.compile(r"\(.*\)|.*\d-")
# Three whole weights are likelier than ten million.
_LIST = re.compile(r"-?\d+(,\d+){2,}")
_COUNTED = re.compile(r"(?m)^ *(\([01]\)|[01]-) .*\n *(\([12]\)|[12]-) ")
_SIGNED_IN_BRACKETS = re.compile(r"\(-[\d.]+\)")


def with_plain_cells(text: str, start: str) -> str:
    """A sheet with its numbers as Python prints them, or any other text as it was.

    Only its `start` is looked at to tell which it is.
    """
    for separator in "\t;|, ":
        lines = csv.reader(start.splitlines(), delimiter=separator, skipinitialspace=True)
        rows = [row for row in lines if len(row) > 1] if separator in start else []
        if mark := _decimal_mark(rows):
            break
    else:
        return text
    if separator != " ":
        _check_first_row(rows, start)
    if _SIGNED_IN_BRACKETS.search(start) or (separator == " " and _are_remarks(rows, start)):
        return text
    if any(sign in text for sign in '("%$') or separator != "," or re.search(r"-(?![\d.])", text):
        text = _dressed_cell(separator, mark).sub(lambda cell: _plain(cell[0], mark), text)
    return re.sub(r",(?<=\d,)(?=\d)", ".", text) if mark == "," != separator else text


def _decimal_mark(rows: list[Row]) -> str:
    """The one with which nearly every cell that holds a digit is a number, if there is one."""
    cells = [cell for row in rows for cell in row if re.search(r"(?<!\w)\d", cell)]
    fits = ["" if _LIST.fullmatch(cell) else marks_that_fit(cell) for cell in cells]
    counts = {mark: sum(mark in marks for marks in fits) for mark in OTHER_MARK}
    # Weights are seldom in the thousands, so 1,234 is a decimal unless other cells say not.
    # Commas that stand only in brackets, as in (1,2), part a tuple.
    has_commas = any("," in cell and "(" not in cell and marks_that_fit(cell) for cell in cells)
    mark = "," if has_commas and counts[","] >= counts["."] else "."
    return mark if fits and counts[mark] >= _SHARE_OF_NUMBERS * len(fits) else ""


def _dressed_cell(separator: str, mark: str) -> re.Pattern[str]:
    edge = rf"{separator}\n"
    bare = rf" *-?\d*[{mark}]?\d*(?:e[-+]\d+)? *(?![^{edge}])"
    return re.compile(rf'(?<![^{edge}])(?!{bare})(?: *"[^"\n]*"|[^{edge}]+)')


def _plain(cell: str, mark: str) -> str:
    return plainly(cell.strip(' "'), mark) or cell


def _are_remarks(rows: list[Row], start: str) -> bool:
    """Whether brackets between spaces are a program's own, as in `(1) 0.5 1.5 (0.69)`.

    A spreadsheet's come and go with the sign, and take the place of every minus.
    """
    numeric = [row for row in rows if sum(map(bool, map(marks_that_fit, row))) > 1]
    signs = {tuple(bool(_ACCOUNTANTS_MINUS.fullmatch(cell)) for cell in row) for row in numeric}
    has_words = any(cell and not marks_that_fit(cell) for row in numeric for cell in row)
    if has_words or _COUNTED.search(start) or re.search(r"(?<!\w)-[\d.]", start):
        return True
    if len(signs) == 1 and any(*signs):
        raise InputError(
            tr(
                "{cell} may be a negative number, as accountants write one. Write it with a minus "
                "in front, or with no sign.",
                cell=quoted(next(filter(_ACCOUNTANTS_MINUS.fullmatch, numeric[0]))),
            )
        )
    return False


def _check_first_row(rows: list[Row], start: str) -> None:
    """With no heading above it, a row that lacks a number would pass for chatter."""
    if len(rows) < 2 or not len(rows[0]) == len(rows[1]) > 2:
        return
    first, second = rows[:2]
    lacking = [at for at, cell in enumerate(first) if not marks_that_fit(cell)]
    if len(lacking) != 1 or not marks_that_fit(second[at := lacking[0]]):
        return
    # The start's row, and pandas' headings, have nothing in the column that counts.
    is_counter = at == 0 and second[0].strip() in ("0", "1")
    blew_up = re.search("(?i)nan|inf", first[at])
    if is_gap(first[at]) and not (is_counter or blew_up):
        before = start[: start.index(first[at - 1])]
        raise uneven_line(before.count("\n") + 1)
