"""A lesson as landscape pages, each a scene as the window presents it. They serve as slides too."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QPageSize, QPainter
from PySide6.QtWidgets import QWidget

from engine.document.document import Document
from engine.export.saving import exported_words
from engine.files.atomic import write_whole
from engine.language import tr
from engine.lessons.beats import Beat, Storyboard
from engine.lessons.draft import Draft
from engine.lessons.lesson import Lesson
from engine.progress import Progress, part
from engine.session.session import Session
from engine.words.notation import in_notation
from engine.words.numbers import number
from gui.export.jobs import Job, run_behind
from gui.export.pictures import DOTS_PER_INCH, PlainGlyphs, contents, new_buffer, pdf_writer
from gui.export.tracing import is_only_for_hands, trace
from gui.files.dialogs import choose_file
from gui.files.files import Files
from gui.lessons.rehearsal import Lectern, Rehearsal
from gui.lessons.sheet import praise
from gui.lessons.wording import runs_of
from gui.theme.theme import LIGHT, PROJECTOR
from gui.views.view import View
from gui.widgets.typesetting import LEADING, TextRun, draw_runs, unbroken, wrapped

_LOOK = PlainGlyphs(LIGHT, PROJECTOR, presenting=True, on_paper=True)
_A4 = QPageSize(QPageSize.PageSizeId.A4)
_PAGE = QPageSize(_A4.size(QPageSize.Unit.Point).transposed(), QPageSize.Unit.Point)
_SIZE = _PAGE.sizePixels(DOTS_PER_INCH)
_STAGE = QRect(QPoint(), _SIZE).adjusted(14, 12, -14, -34)
_INSET, _LINE = 14, LEADING * PROJECTOR.prose
_FEWEST_LINES, _MOST_LINES = 3, 8
_APART = TextRun("       ")
_NEW_LINE = TextRun("\n")
# The share of the progress that working the scenes out takes.
_TRAINING = 0.1


def export_handout(
    lesson: Lesson,
    answers: bool,
    session: Session,
    files: Files,
    window: QWidget,
    lectern: Callable[[], Lectern],
) -> None:
    def write(path: Path) -> None:
        job, remark = handout_job(path, lesson, answers, lectern), exported_words([path])
        run_behind(
            session, tr("Writing {name}", name=path.name), job, partial(session.on_remark, remark)
        )

    name = tr("{title}, with answers", title=lesson.title) if answers else lesson.title
    suggestion = files.recent.suggestion(Draft(replace(lesson, title=name)), ".pdf")
    kinds = tr("{format} files ({patterns})", format="PDF", patterns="*.pdf")
    choose_file(window, tr("Export the handout"), suggestion, kinds, write, ".pdf")


def handout_job(path: Path, lesson: Lesson, answers: bool, lectern: Callable[[], Lectern]) -> Job:
    storyboard: Storyboard = yield lambda progress: Storyboard(lesson, part(progress, 0, _TRAINING))
    buffer = new_buffer()
    writer = pdf_writer(buffer, lesson.title, _PAGE)
    with (
        closing(Rehearsal(lectern, _LOOK, _STAGE.size())) as rehearsal,
        QPainter(writer) as painter,
    ):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rehearsal.begin(storyboard)
        for place, beat in enumerate(storyboard.beats):
            if beat.revealed and not answers:
                continue
            if place:
                writer.newPage()
            for _ in _scene_page(painter, rehearsal, place):
                yield partial(_report, place / len(storyboard.beats))
        if lesson.summary:
            writer.newPage()
            _summary_page(painter, lesson, rehearsal.document)
    pdf = contents(buffer)
    yield lambda _: write_whole(path, [pdf])


def _report(share: float, progress: Progress) -> None:
    part(progress, _TRAINING, 1)(share)


def _scene_page(painter: QPainter, rehearsal: Rehearsal, place: int) -> Iterator[None]:
    """The sheet keeps its place, but holds what paper needs and no more: no buttons, no hint."""
    yield from rehearsal.show(place)
    player = rehearsal.player
    beat, lesson, width = player.beat, player.storyboard.lesson, player.width() - 2 * _INSET
    runs, document = [*player.words.runs], rehearsal.document
    for line in (
        _choices(beat, document) + _blanks(player.storyboard, place, document),
        player.verdict.runs,
    ):
        # A task's verdict would only say whose turn it is.
        if line and not beat.goal:
            runs += [_NEW_LINE, *line]
    with_reasons = runs + _reasons(beat, document)
    if len(wrapped(with_reasons, _LOOK, "prose", width)) <= _MOST_LINES:
        runs = with_reasons
    lines = min(max(len(wrapped(runs, _LOOK, "prose", width)), _FEWEST_LINES), _MOST_LINES)
    with rehearsal.worn():
        # Their room goes to the charts.
        for view in rehearsal.window.findChildren(View):
            for control in filter(is_only_for_hands, view.findChildren(QWidget)):
                control.hide()
        player.setFixedHeight(round(lines * _LINE) + _INSET)
    yield from rehearsal.settle()
    with rehearsal.worn():
        painter.save()
        painter.translate(_STAGE.topLeft())
        box = QRectF(player.mapTo(rehearsal.window, QPoint()), player.size())
        trace(painter, rehearsal.window, without=player)
        draw_runs(painter, box.adjusted(_INSET, 0, -_INSET, 0), runs, _LOOK, "prose")
        painter.restore()
    count = f"{beat.number} / {len(lesson.scenes)}"
    _foot(painter, lesson, tr("{place}, continued", place=count) if beat.revealed else count)


def _runs(text: str, document: Document, colour: str = "ink") -> list[TextRun]:
    return runs_of(in_notation(text, document), colour)


def _choices(beat: Beat, document: Document) -> list[TextRun]:
    """Each has a letter, for a show of hands."""
    runs = []
    for place, choice in enumerate(beat.scene.vote):
        letter = unbroken(f"{ascii_uppercase[place]}  ")
        if beat.revealed and place == beat.scene.right_place:
            mark = praise(letter)
            words = [run._replace(bold=True) for run in _runs(choice, document, mark.colour)]
        else:
            mark = TextRun(letter, "muted" if beat.revealed else "accent", True)
            words = _runs(choice, document, "muted" if beat.revealed else "ink")
        runs += [mark, *words, _APART]
    return runs[:-1]


def _blanks(storyboard: Storyboard, place: int, document: Document) -> list[TextRun]:
    beat, runs = storyboard.beats[place], []
    found = storyboard.answers(place - 1 if beat.revealed else place)
    for blank, values in zip(beat.scene.blanks, found, strict=True):
        filled = TextRun("__________", "muted")
        if beat.revealed and values:
            filled = praise(number(values[0], 4))
        runs += [*_runs(blank.name, document), TextRun(unbroken("  ")), filled, _APART]
    return runs[:-1]


def _reasons(beat: Beat, document: Document) -> list[TextRun]:
    runs = []
    for letter, reason in zip(ascii_uppercase, beat.scene.reasons, strict=False):
        if reason and beat.revealed:
            runs += [
                _NEW_LINE,
                TextRun(f"{letter}  ", "muted", True),
                *_runs(reason, document, "muted"),
            ]
    return runs


def _summary_page(painter: QPainter, lesson: Lesson, last: Document) -> None:
    room = QRectF(_STAGE).adjusted(70, 40, -70, -40)
    runs = [TextRun(tr("Summary"), "accent", True)]
    for line in lesson.summary:
        runs += [_NEW_LINE, _NEW_LINE, TextRun("• "), *_runs(line, last)]
    fits = len(wrapped(runs, _LOOK, "big", room.width())) * LEADING * PROJECTOR.big <= room.height()
    draw_runs(painter, room, runs, _LOOK, "big" if fits else "title")
    _foot(painter, lesson, "")


def _foot(painter: QPainter, lesson: Lesson, place: str) -> None:
    box = QRectF(_STAGE.left(), _STAGE.bottom() - 6, _STAGE.width(), 26).adjusted(24, 0, -24, 0)
    draw_runs(
        painter, box.adjusted(0, 0, -260, 0), [TextRun(lesson.title, "muted")], _LOOK, "small"
    )
    draw_runs(painter, box, [TextRun(place, "muted")], _LOOK, "small", 1)
