"""Runs of styled text: measured, broken into lines, and drawn so as to fit a box."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, product
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import (
    QFont,
    QPainter,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from engine.words.abridging import abridged, lengths_to_try
from gui.plotting import ink
from gui.theme.theme import Theme

LEADING = 1.4
# For type that cannot get any smaller.
TIGHT_LEADING = 1.15
SMALLEST = 0.72
_SHRINKS = (1.0, 0.93, 0.86, 0.79, SMALLEST)
# A title starts large, so it can shrink further before it has to take a second line.
_TITLE_SHRINKS = (*_SHRINKS, 0.65)
# Pixels by which the sum of a line's runs may differ from Qt's measure of the whole line.
_SLACK = 1.0
# A subscript's size as a share of its line's, and its drop as a share of its own.
SUBSCRIPT, _SUBSCRIPT_DROP = 0.72, 0.42
_BETWEEN_WORDS = QTextOption.WrapMode.WordWrap
_ANYWHERE = QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere


class TextRun(NamedTuple):
    text: str
    colour: str = "ink"
    bold: bool = False
    # A colour to lay behind it.
    wash: str = ""
    italic: bool = False
    sub: bool = False

    def font(self, look: Theme, role: str, shrink: float = 1.0) -> QFont:
        font = look.font(role, self.bold, shrink)
        return _restyled(font, self.italic, self.sub) if self.italic or self.sub else font


@lru_cache(maxsize=64)
def _restyled(upright: QFont, italic: bool, sub: bool) -> QFont:
    font = QFont(upright)
    font.setItalic(italic)
    if sub:
        font.setPixelSize(round(font.pixelSize() * SUBSCRIPT))
    return font


Lines = Sequence[Sequence[TextRun]]


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def wrapped(
    runs: Sequence[TextRun],
    look: Theme,
    role: str,
    width: float,
    shrink: float = 1.0,
    breaks: QTextOption.WrapMode = _ANYWHERE,
) -> Lines:
    """Runs broken into lines by Unicode's rules. A word longer than a line is broken too."""
    if all("\n" not in run.text for run in runs) and runs_width(runs, look, role, shrink) <= width:
        return [runs]
    return _broken(tuple(runs), look, role, shrink, width, breaks)


@lru_cache(maxsize=256)
def _broken(
    runs: tuple[TextRun, ...],
    look: Theme,
    role: str,
    shrink: float,
    width: float,
    breaks: QTextOption.WrapMode,
) -> Lines:
    # Qt counts in UTF-16 units, of which an emoji or a rare Chinese character takes two.
    units = [run.text.encode("utf-16-le", "replace") for run in runs]
    spans = list(pairwise([0, *accumulate(len(text) // 2 for text in units)]))
    text = "".join(run.text for run in runs).replace("\n", "\N{LINE SEPARATOR}")
    layout, option = QTextLayout(text, look.font(role, shrink=shrink)), QTextOption()
    option.setWrapMode(breaks)
    layout.setTextOption(option)
    layout.setFormats(
        [
            _in_font(run.font(look, role, shrink), *span)
            for run, span in zip(runs, spans, strict=True)
            if run.bold or run.italic or run.sub
        ]
    )
    lines = []
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        first, last = line.textStart(), line.textStart() + line.textLength()
        pieces = [
            run._replace(
                text=text[2 * max(0, first - start) : 2 * (last - start)].decode("utf-16-le")
            )
            for run, text, (start, end) in zip(runs, units, spans, strict=True)
            if start < last and first < end
        ]
        lines.append(_without_end_spaces(pieces))
    layout.endLayout()
    return lines


def _in_font(font: QFont, start: int, end: int) -> QTextLayout.FormatRange:
    span, style = QTextLayout.FormatRange(), QTextCharFormat()
    style.setFont(font)
    span.start, span.length, span.format = start, end - start, style
    return span


def _without_end_spaces(line: list[TextRun]) -> list[TextRun]:
    while line:
        last = line.pop()
        if text := last.text.rstrip(" \n"):
            return [*line, last._replace(text=text)]
    return line


def _shrinks(role: str) -> tuple[float, ...]:
    return _TITLE_SHRINKS if role == "title" else _SHRINKS


def runs_width(line: Sequence[TextRun], look: Theme, role: str, shrink: float) -> float:
    return sum(ink.width_of(run.text, run.font(look, role, shrink)) for run in line)


def line_height(look: Theme, role: str, shrink: float) -> float:
    size = look.type_size(role, shrink)
    return max(look.type_size(role) * shrink * LEADING, size * TIGHT_LEADING)


def least_height(runs: Sequence[TextRun], look: Theme, role: str, width: float) -> float:
    """The least height of a box in which `draw_runs` shows all of the text."""
    smallest = _shrinks(role)[-1]
    count = len(wrapped(runs, look, role, width, smallest))
    return (count - 0.2) * line_height(look, role, smallest)


def draw_runs(
    painter: QPainter,
    box: QRectF,
    runs: Sequence[TextRun],
    look: Theme,
    role: str,
    anchor: float = 0.0,
) -> bool:
    """Wraps, then shrinks, then cuts text short to fit a box. Returns whether all of it showed."""
    if len(runs) == 1 and "\n" not in runs[0].text and not (runs[0].wash or runs[0].sub):
        # Most text is one run that fits, and is drawn many times a second.
        text, colour, font = runs[0].text, runs[0].colour, runs[0].font(look, role)
        if ink.width_of(text, font) <= box.width():
            at = box.left() + anchor * box.width(), box.center().y()
            ink.write(painter, at, text, font, look.colour(colour), anchor)
            return True
    # Smaller type is easier to read than a broken word.
    for breaks, shrink in product((_BETWEEN_WORDS, _ANYWHERE), _shrinks(role)):
        height = line_height(look, role, shrink)
        room = max(1, int(box.height() / height + 0.25))
        lines: Lines = [runs]
        # A title looks better a little smaller than with one word on a second line.
        squeezes = role == "title" and runs_width(runs, look, role, _SHRINKS[2]) <= box.width()
        if room > 1 and not (squeezes and all("\n" not in run.text for run in runs)):
            lines = wrapped(runs, look, role, box.width(), shrink, breaks)
        widths = [runs_width(line, look, role, shrink) for line in lines]
        if fits := len(lines) <= room and max(widths) <= box.width() + _SLACK:
            break
    if not fits:
        lines = _shortened(tuple(runs), look, role, box.width(), room)
        widths = [runs_width(line, look, role, shrink) for line in lines]
    y = box.center().y() - height * (len(lines) - 1) / 2
    for line, width in zip(lines, widths, strict=False):
        x = box.left() + anchor * max(0.0, box.width() - width)
        for run in line:
            font = run.font(look, role, shrink)
            text = run.text if fits else ink.elided(run.text, font, box.right() + _SLACK - x)
            if run.wash:
                behind = QRectF(
                    x - 1, y - 0.45 * height, ink.width_of(text, font) + 2, 0.9 * height
                )
                painter.fillRect(behind, look.colour(run.wash))
            drop = _SUBSCRIPT_DROP * font.pixelSize() if run.sub else 0
            ink.write(painter, (x, y + drop), text, font, look.colour(run.colour))
            x += ink.width_of(run.text, font)
        y += height
    return fits


@lru_cache(maxsize=64)
def _shortened(runs: tuple[TextRun, ...], look: Theme, role: str, width: float, room: int) -> Lines:
    """What fits in so many lines of the smallest type. Words give way before any number does."""

    def broken(some: Sequence[TextRun]) -> Lines:
        return wrapped(some, look, role, width, _shrinks(role)[-1])

    if any(character.isdecimal() for run in runs for character in run.text):
        for longest in lengths_to_try("".join(run.text for run in runs)):
            lines = broken([run._replace(text=abridged(run.text, longest)) for run in runs])
            if len(lines) <= room:
                return lines
    lines = broken(runs) if room > 1 else [runs]
    return lines if len(lines) <= room else _cut_short(lines, room)


def _cut_short(lines: Lines, room: int) -> Lines:
    *whole, last = lines[:room]
    *start, end = last or [TextRun("")]
    return [*whole, [*start, end._replace(text=f"{end.text}…")]]
