"""Lays out a worksheet, or its answer key."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.export.worksheet import Question, Worksheet
from engine.language import tr
from gui.export import pages
from gui.export.figures import canvas_figure, scene_of
from gui.export.pages import PAPER, WIDTH, Block, words
from gui.plotting import markers
from gui.widgets.legend import LegendEntry, draw_across
from gui.widgets.typesetting import TextRun

_PICTURE = 340


def worksheet_pdf(sheet: Worksheet, is_key: bool) -> bytes:
    return pages.pages_pdf(_title(sheet, is_key), pages.paginated(_sections(sheet, is_key)))


def _title(sheet: Worksheet, is_key: bool) -> str:
    if is_key:
        return tr("Answer key: {title}", title=sheet.title)
    return tr("Worksheet: {title}", title=sheet.title)


def _sections(sheet: Worksheet, is_key: bool) -> list[list[Block]]:
    opening = [words([TextRun(_title(sheet, is_key), bold=True)], "big")]
    if not is_key:
        opening.append(pages.name_and_date())
    sections, number = [[*opening, words([TextRun(sheet.introduction)])]], 0
    for question in sheet.questions:
        if question.words:
            number += 1
        sections.append(_question(sheet, question, number, is_key))
    return sections


def _question(sheet: Worksheet, question: Question, number: int, is_key: bool) -> list[Block]:
    blocks = []
    if question.words:
        blocks.append(words([TextRun(f"{number}.  ", bold=True), TextRun(question.words)]))
    if question.with_picture:
        blocks.append(Block(_PICTURE, partial(_paint_picture, sheet, is_key)))
        if names := sheet.frame.document.class_names:
            blocks.append(Block(PAPER.sizes.marker, partial(_paint_legend, names)))
    if question.table:
        blocks.append(pages.table(question.table, is_key))
    return blocks


def _paint_picture(sheet: Worksheet, is_key: bool, painter: QPainter) -> None:
    # Only the model's own line is the answer.
    document = replace(sheet.frame.document, pins=())
    now = replace(sheet.frame.now, last=None)
    frame = replace(sheet.frame, document=document, now=now, step=None, rivals=(), pins=())
    scene = scene_of(frame, WIDTH, _PICTURE, PAPER)
    painter.save()
    painter.setClipRect(scene.mapping.box)
    canvas_figure(scene, line_hidden=not is_key).paint(painter, PAPER)
    painter.restore()
    pages.outline(painter, scene.mapping.box)


def _paint_legend(names: tuple[str, ...], painter: QPainter) -> None:
    entries = [
        LegendEntry(TextRun(name), markers.class_marker(i, PAPER)) for i, name in enumerate(names)
    ]
    draw_across(painter, QRectF(2, 0, WIDTH - 2, PAPER.sizes.marker), PAPER, entries)
