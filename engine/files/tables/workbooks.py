"""From an xlsx, xls or ods workbook to rows."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from engine.errors import InputError
from engine.files.tables.source import (
    SPARE_LINES,
    Batch,
    Progress,
    Source,
    check_size,
    in_batches,
)

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SIGNATURES = (_ZIP, _OLD_EXCEL)
# calamine sets aside 32 bytes for every cell between a sheet's corners, filled or not.
_MOST_CELLS = 20_000_000
# Cells that only carry formatting close themselves, and calamine passes over them.
_XLSX_CELL = re.compile(rb"""c\s(?:[^<>]{0,99}\s)?r=["']([A-Za-z]+)(\d{1,12})[^<>]{0,99}(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")
_BLOCK = 1 << 17


class Workbook:
    def __init__(self, file: BinaryIO, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        if file.read(len(_ZIP)) == _ZIP:
            _check_unpacked(file, progress)
        file.seek(0)
        with _damage_reported():
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)

    def source(self, name: str, progress: Progress) -> Source:
        with _damage_reported():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        check_size(rows=sheet.height - SPARE_LINES, columns=sheet.width)

        def text(cell: object) -> str:
            if not isinstance(cell, float):
                return str(cell)
            if not cell.is_integer():
                source.decimal_mark = "."
            return repr(cell).removesuffix(".0")

        def batches(last_row: int) -> Iterator[Batch]:
            done = 0
            for rows in in_batches(list(map(text, row)) for row in sheet.iter_rows()):
                yield range(done + 1, done + 1 + len(rows)), rows
                done += len(rows)
                progress(done / (last_row + 1))

        source = Source(batches(sheet.end[0]) if sheet.end else ())
        return source


def _check_unpacked(file: BinaryIO, progress: Progress) -> None:
    """Refuse, before calamine loads it, a workbook that would fill the memory."""
    with _damage_reported():
        archive = zipfile.ZipFile(file)
    size = sum(member.file_size for member in archive.infolist())
    check_size(size=size)
    done = 0

    def watched(member: zipfile.ZipInfo) -> Iterator[bytes]:
        nonlocal done
        for block in _whole_tags(archive, member):
            done += len(block)
            progress(done / size)
            yield block

    for member in archive.infolist():
        is_ods = member.filename == "content.xml"
        if is_ods or "worksheets/" in member.filename:
            for rows, columns in (_ods_spans if is_ods else _xlsx_spans)(watched(member)):
                check_size(rows=rows - SPARE_LINES, columns=columns)
                if rows * columns > _MOST_CELLS:
                    raise InputError(f"A sheet spans more cells than the limit of {_MOST_CELLS:,}.")


def _whole_tags(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    with _damage_reported(), archive.open(member) as content:
        rest = b""
        while block := content.read(_BLOCK):
            tags, end, rest = (rest[-_BLOCK:] + block).rpartition(b">")
            yield tags + end


def _xlsx_spans(blocks: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    """The rows and columns that a sheet's filled cells reach, as it is read."""
    rows = columns = 0
    for block in blocks:
        if places := _XLSX_CELL.findall(block):
            letters, digits = zip(*places, strict=True)
            rows = max(rows, *map(int, set(digits)))
            columns = max(columns, *map(_column_number, set(letters)))
            yield rows, columns


def _ods_spans(blocks: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    """The same for every sheet of an ods file, in which one tag may stand for many rows."""
    row = column = columns = 0
    for block in blocks:
        for kind, attributes in _ODS_TAG.findall(block):
            repeated = _ODS_REPEAT.search(attributes)
            count = int(repeated[1]) if repeated else 1
            if not kind:
                row = columns = 0
            elif kind == b"-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes:
                    columns = max(columns, column)
                    yield row, columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters[:4].upper()[::-1]))


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    # A panic in calamine arrives as a BaseException that cannot be imported by name.
    except BaseException as error:
        if type(error).__name__ == "PasswordError":
            raise InputError("The workbook has a password; save a copy without one.") from error
        raise InputError("The file is damaged, or is not an xlsx, xls or ods workbook.") from error
