"""Lays homework out on paper: each variant's sheet, and the key to them all."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from engine.export.worksheet import Answer
from engine.language import tr
from engine.lessons.homework.dealing import Homework, title_of
from engine.lessons.homework.exercise import Asking, Exercise, Passage
from engine.lessons.homework.markup import PICTURE_SIDE
from engine.words.numbers import written
from gui.canvas import layers
from gui.export import pages
from gui.export.figures import Figure, scene_of
from gui.export.pages import GAP, PAPER, WIDTH, Block, words
from gui.theme.theme import Theme
from gui.widgets.typesetting import TextRun

Pages = list[list[Block]]
_PICTURE, _ROW = 320, 19
_BESIDE = WIDTH - _PICTURE - 2 * GAP
_MOST_BLANKS_BESIDE = 3
_MOST_KEPT_WHOLE = 0.8 * pages.ROOM.height()
_ANSWERS_TO_A_PAGE = 30


def figure(exercise: Exercise) -> Figure:
    def paint(painter: QPainter, look: Theme) -> None:
        scene = scene_of(exercise.picture, PICTURE_SIDE, PICTURE_SIDE, look)
        scene.stands_alone = True
        for level in layers.LEVELS:
            # On paper, a handle would be taken for a point.
            if level != "handles":
                layers.paint_level(painter, scene, level, line_hidden=not exercise.shows_line)

    return Figure(exercise.picture_words, QSize(PICTURE_SIDE, PICTURE_SIDE), PAPER, paint)


def key_title(homework: Homework) -> str:
    return tr("Answer key: {title}", title=homework.title)


def question(
    kind: str, number: int, exercise: Exercise, asking: Asking, is_key: bool = False
) -> list[Block]:
    conventions, *given = exercise.given
    left = [words([TextRun(text)], width=_BESIDE) for text in given]
    if exercise.points:
        left.append(pages.table(exercise.points, is_key=False, width=_BESIDE, row=_ROW))
    left.append(words([TextRun(asking.task, bold=True)], width=_BESIDE))
    names = [each.name for each in asking.wanted]
    blanks: list[str] = [Answer(written(each.value)) for each in asking.wanted]
    below = []
    if len(blanks) <= _MOST_BLANKS_BESIDE:
        left.append(pages.table([names, blanks], is_key, _BESIDE))
    else:
        below.append(pages.table([names, blanks], is_key))
    picture = Block(_PICTURE, partial(_paint_picture, exercise))
    body = pages.beside(pages.stacked(left), picture, WIDTH - _PICTURE)
    return [_heading(kind, number), words([TextRun(conventions)]), body, *below]


def passage(parts: Passage) -> list[Block]:
    return [
        words([TextRun(part)], "small")
        if isinstance(part, str)
        else pages.table(part, is_key=True, row=_ROW)
        for part in parts
    ]


def sheet(title: str, number: int, variant: dict[str, Exercise]) -> Pages:
    """It starts a page, and every page says whose it is, in case they come apart."""
    first, *others = (
        question(kind, place, exercise, exercise.in_parts)
        for place, (kind, exercise) in enumerate(variant.items(), 1)
    )
    return pages.paginated([[pages.name_and_date(), *first], *others], _top(title, number))


def solutions(title: str, number: int, variant: dict[str, Exercise]) -> Pages:
    sections = []
    for place, (kind, exercise) in enumerate(variant.items(), 1):
        first, *others = passage(exercise.in_parts.solution)
        opening = [_heading(kind, place), first]
        if pages.stacked(opening + others).height < _MOST_KEPT_WHOLE:
            sections.append(opening + others)
        else:
            sections += [opening, *([block] for block in others)]
    return pages.paginated(sections, _top(tr("Answer key: {title}", title=title), number))


def answers(homework: Homework) -> Iterator[list[Block]]:
    """For marking: each question's answers, a variant to a row."""
    for place, (kind, exercises) in enumerate(homework.exercises.items(), 1):
        wanted = exercises[0].in_parts.wanted
        rows = [
            [str(number), *(Answer(written(each.value)) for each in exercise.in_parts.wanted)]
            for number, exercise in enumerate(exercises, 1)
        ]
        top = [words([TextRun(key_title(homework), bold=True)], "big"), _heading(kind, place)]
        if tolerance := wanted[0].tolerance:
            top.append(
                words([TextRun(tr("Allow {tolerance} either way.", tolerance=written(tolerance)))])
            )
        headings = [tr("variant"), *(each.name for each in wanted)]
        for first in range(0, len(rows), _ANSWERS_TO_A_PAGE):
            some = rows[first : first + _ANSWERS_TO_A_PAGE]
            yield [*top, pages.table([headings, *some], is_key=True)]


def _top(title: str, number: int) -> list[Block]:
    variant = tr("Variant {number}", number=number)
    return [words([TextRun(f"{variant}    ", bold=True), TextRun(title, "muted")], "big")]


def _heading(kind: str, number: int) -> Block:
    return words([TextRun(f"{number}.  {title_of(kind)}", bold=True)])


def _paint_picture(exercise: Exercise, painter: QPainter) -> None:
    box = QRectF(0, 0, _PICTURE, _PICTURE)
    painter.save()
    painter.setClipRect(box)
    painter.scale(_PICTURE / PICTURE_SIDE, _PICTURE / PICTURE_SIDE)
    figure(exercise).paint(painter, PAPER)
    painter.restore()
    pages.outline(painter, box)
