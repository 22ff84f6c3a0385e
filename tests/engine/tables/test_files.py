import zipfile
from pathlib import Path

import openpyxl
import pytest

from engine.errors import InputError
from engine.files.tables import read_table, to_points
from tests.engine.tables.pets import CLEAN, HEADER, ROWS, X, assert_pets

CELLS = [
    ["height", "mass", "pet"],
    *([*x, pet] for x, pet in zip(X, ["cat", "dog"] * 2, strict=True)),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table"


def write_xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_ods(path, rows, repeats=1, across=1):
    def cell(value):
        repeated = f'table:number-columns-repeated="{across}"'
        if isinstance(value, str):
            kind = f'office:value-type="string" office:string-value="{value}"'
        else:
            kind = f'office:value-type="float" office:value="{value}"'
        return f"<table:table-cell {repeated} {kind}/>"

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Pets">{body}</table:table>')


@pytest.mark.parametrize("filler", [0, 4000])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman"]
)
def test_encodings(path, encoding, filler):
    text = HEADER + ROWS.replace("cat", "dog") * filler + ROWS.replace("cat", "bête à cornes")
    path.write_bytes(text.encode(encoding))
    points = to_points(read_table(path)).points
    assert points.class_names == ("bête à cornes", "dog")
    assert points.feature_names == ("height", "mass")


def test_xlsx_opens_at_the_first_sheet_with_a_table(path):
    lower = [[], [], *([None, *row] for row in CELLS), [None, 1, None, "cat"]]
    write_xlsx(path, Empty=[], About=[["Pets"], ["Year", 2024]], Pets=CELLS, Lower=lower)
    table = read_table(path)
    assert (table.sheet, table.sheets) == ("Pets", ("Empty", "About", "Pets", "Lower"))
    assert_pets(to_points(table))
    assert to_points(read_table(path, "lower")).skipped_lines == (8,)
    with pytest.raises(InputError, match="no sheet “Cats”"):
        read_table(path, "Cats")


def test_a_workbooks_numbers_are_never_thousands(path):
    write_xlsx(path, Data=[[1.234, 1, "1,5", 0], [2.345, 2, "2,5", 1]])
    assert to_points(read_table(path)).points.X[:, 0].tolist() == [1.234, 2.345]


def test_xls():
    assert_pets(to_points(read_table(Path(__file__).with_name("pets.xls"))))


def test_ods(path):
    write_ods(path, CELLS)
    assert_pets(to_points(read_table(path)))


@pytest.mark.parametrize(("repeats", "across"), [(1_000_000, 90), (1, 2000)])
def test_ods_that_repeats_itself_past_the_limits(path, repeats, across):
    write_ods(path, [[1]], repeats, across)
    with pytest.raises(InputError, match="limit"):
        read_table(path)


def test_a_far_cell_counts_only_if_it_holds_something(path):
    book = openpyxl.Workbook()
    for row in CELLS:
        book.active.append(row)
    book.active["ALL900000"].number_format = "0.0"
    book.save(path)
    assert_pets(to_points(read_table(path)))
    book.active["ALL900000"] = 1
    book.save(path)
    with pytest.raises(InputError, match="spans more cells"):
        read_table(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither a text table"),
        (b"1,0\n" * 2_002_000, "2,000,000"),
        (b"1," * 200_000, "too long"),
        ("1,é\n".encode() * 60_000 + "1,é\n".encode("cp1252"), "encoding"),
    ],
    ids=["empty", "cut", "picture", "rows", "line", "encodings"],
)
def test_files_that_are_refused(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_table(path)


def test_the_size_limit_applies_unpacked_too(path, monkeypatch):
    monkeypatch.setattr("engine.files.tables.source.MOST_BYTES", 10_000)
    write_xlsx(path, Pets=CELLS)
    assert path.stat().st_size < 10_000
    with pytest.raises(InputError, match="larger than the limit"):
        read_table(path)


def test_a_missing_file(path):
    with pytest.raises(InputError, match="cannot be read"):
        read_table(path)


def test_progress_rises_to_one(path):
    path.write_text(CLEAN + ROWS * 5000)
    shares = []
    read_table(path, progress=shares.append)
    assert shares == sorted(shares)
    assert len(set(shares)) > 5
    assert shares[-1] == 1


@pytest.mark.parametrize("workbook", [False, True])
@pytest.mark.parametrize("after", [0, 0.3])
def test_cancelling_passes_through(path, workbook, after):
    class Cancelled(Exception):
        pass

    def cancel(share):
        if share >= after:
            raise Cancelled

    write_xlsx(path, Pets=CELLS) if workbook else path.write_text(CLEAN)
    with pytest.raises(Cancelled):
        read_table(path, progress=cancel)
