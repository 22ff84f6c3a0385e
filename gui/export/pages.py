"""Words, tables and pictures set one under another on A4 pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPageSize, QPainter

from engine.export.worksheet import Answer
from engine.language import tr
from gui.export.pictures import DOTS_PER_INCH, PlainGlyphs, contents, new_buffer, pdf_writer
from gui.plotting import ink
from gui.theme.theme import LIGHT
from gui.widgets.typesetting import LEADING, TextRun, draw_runs, wrapped

# Paper is white whatever the window wears.
PAPER = PlainGlyphs(LIGHT)
_PAGE = QPageSize(QPageSize.PageSizeId.A4)
# These margins keep everything on US Letter too.
ROOM = QRectF(_PAGE.rectPixels(DOTS_PER_INCH)).adjusted(64, 60, -64, -96)
WIDTH = ROOM.width()
GAP, _ROW = 9, 26
_NARROWEST_COLUMN = 84
Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Block:
    """Something that paints itself down from the origin."""

    height: float
    paint: Callable[[QPainter], None]


def words(runs: Sequence[TextRun], role: str = "text", width: float = WIDTH) -> Block:
    lines = len(wrapped(runs, PAPER, role, width))
    box = QRectF(0, 0, width, lines * LEADING * getattr(PAPER.sizes, role))

    def paint(painter: QPainter) -> None:
        draw_runs(painter, box, runs, PAPER, role)

    return Block(box.height(), paint)


def name_and_date() -> Block:
    name = tr("Name {blank}", blank="_" * 46)
    date = tr("Date {blank}", blank="_" * 18)
    return words([TextRun(f"{name}      {date}", "muted")])


def table(rows: Rows, is_key: bool, width: float = WIDTH, row: float = _ROW) -> Block:
    """The first row holds the headings. Only a key shows the cells that are an `Answer`."""
    return Block(row * len(rows), partial(_paint_table, rows, is_key, width, row))


def stacked(blocks: Sequence[Block]) -> Block:
    def paint(painter: QPainter) -> None:
        top = 0.0
        for block in blocks:
            _paint_at(painter, 0, top, block)
            top += block.height + GAP

    return Block(sum(block.height + GAP for block in blocks) - GAP, paint)


def beside(left: Block, right: Block, across: float) -> Block:
    def paint(painter: QPainter) -> None:
        _paint_at(painter, 0, 0, left)
        _paint_at(painter, across, 0, right)

    return Block(max(left.height, right.height), paint)


def paginated(sections: Iterable[list[Block]], top: Sequence[Block] = ()) -> list[list[Block]]:
    """A section is never split between pages. Every page begins with `top`."""
    pages: list[list[Block]] = [[]]
    for section in sections:
        if stacked([*top, *pages[-1], *section]).height > ROOM.height():
            pages.append([])
        pages[-1] += [*section, Block(GAP / 2, lambda painter: None)]
    return [[*top, *page] for page in pages if page]


class Booklet:
    """A PDF that is painted a page at a time. Leave its `with` before taking its `pdf`."""

    def __init__(self, title: str) -> None:
        self._buffer = new_buffer()
        self._writer = pdf_writer(self._buffer, title, _PAGE)
        self._painter = QPainter(self._writer)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._is_begun = False

    def __enter__(self) -> "Booklet":
        return self

    def __exit__(self, *fault: object) -> None:
        self._painter.end()

    def add(self, page: Sequence[Block]) -> None:
        if self._is_begun:
            self._writer.newPage()
        self._is_begun = True
        _paint_at(self._painter, ROOM.left(), ROOM.top(), stacked(page))

    @property
    def pdf(self) -> bytes:
        return contents(self._buffer)


def pages_pdf(title: str, pages: Iterable[Sequence[Block]]) -> bytes:
    with Booklet(title) as booklet:
        for page in pages:
            booklet.add(page)
    return booklet.pdf


def outline(painter: QPainter, box: QRectF) -> None:
    painter.setPen(ink.pen(PAPER.colour("faint"), 0.7))
    painter.setBrush(ink.NO_BRUSH)
    painter.drawRect(box)


def _paint_at(painter: QPainter, left: float, top: float, block: Block) -> None:
    painter.save()
    painter.translate(left, top)
    block.paint(painter)
    painter.restore()


def _paint_table(rows: Rows, is_key: bool, room: float, height: float, painter: QPainter) -> None:
    edges = [0.0, *accumulate(_column_widths(rows, room))]
    whole = QRectF(0, 0, edges[-1], height * len(rows))
    painter.fillRect(QRectF(0, 0, whole.width(), height), PAPER.colour("window"))
    outline(painter, whole)
    painter.drawLines(
        [QLineF(x, 0, x, whole.height()) for x in edges[1:-1]]
        + [QLineF(0, i * height, whole.width(), i * height) for i in range(1, len(rows))]
    )
    for index, row in enumerate(rows):
        for text, (left, right) in zip(row, pairwise(edges), strict=True):
            is_answer = isinstance(text, Answer)
            if is_key or not is_answer:
                run = TextRun(text, "accent" if is_answer else "ink", is_answer or not index)
                box = QRectF(left + 4, index * height, right - left - 8, height)
                draw_runs(painter, box, [run], PAPER, "small", 0.5)


def _column_widths(rows: Rows, room: float) -> list[float]:
    """Room to write in each column. If that is too much, the widest give way first."""
    font = PAPER.font("small", bold=True)
    columns = list(zip(*rows, strict=True))
    needed = [max(ink.width_of(text, font) for text in column) + 2 * GAP for column in columns]
    widths = [max(_NARROWEST_COLUMN, width) for width in needed]
    if sum(widths) > room and not any(isinstance(cell, Answer) for row in rows for cell in row):
        widths = needed
    for taken, index in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[index] = min(widths[index], room / (len(widths) - taken))
        room -= widths[index]
    return widths
