import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.tables import read_table, to_points
from engine.tables.cells import number, numbers
from engine.words.numbers import parse_amount
from tests.engine.tables.pets import imported


def read(*cells, separator="\t"):
    rows = "".join(f'"{cell}"{separator}{i % 2}\n' for i, cell in enumerate(cells))
    return imported(f"x{separator}label\n{rows}")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["888,242", "0,7376"], [888.242, 0.7376]),
        (["56,276", "1,234.5"], [56276, 1234.5]),
        (["56,276", "1,234,567"], [56276, 1234567]),
        (["1.234", "2.345,6"], [1234, 2345.6]),
        (["1 234,5", "2\xa0000", "3’000"], [1234.5, 2000, 3000]),
        (["12,34,567", ".5"], [1234567, 0.5]),
        (["1e3", "2.5E−2"], [1000, 0.025]),
        (["12%", "3.5 %", "0", "(12.3%)", "1,250%", "1e1%"], [0.12, 0.035, 0, -0.123, 12.5, 0.1]),
        (["$1,200.50", "-$3", "£-4", "5 €"], [1200.5, -3, -4, 5]),
        (["−1.5", "(2.5)", "3-", "+4"], [-1.5, -2.5, -3, 4]),
        (["１．５", "2"], [1.5, 2]),
    ],
)
def test_ways_of_writing_numbers(cells, values):
    found = read(*cells)
    assert found.points.X[:, 0].tolist() == values
    assert "was read as" not in found.note


def test_one_late_cell_settles_the_whole_table():
    found = read(*(f"{i % 900 + 1},242" for i in range(5000)), "0,5")
    assert found.points.X[0, 0] == 1.242


@pytest.mark.parametrize(("separator", "value"), [(",", 56276), ("\t", 56276), (";", 56.276)])
def test_an_unsettled_comma_is_reported(separator, value):
    found = imported('"56,276"|1|0\n"1,000"|2|1\n'.replace("|", separator))
    assert found.points.X[0, 0] == value
    assert f"“56,276” was read as {value}" in found.note
    assert not found.unambiguous


@pytest.mark.parametrize("cell", ["nan", "-inf", "1_000", "14.6 9", "1.2.3", "2024-01-02", "2²"])
def test_what_is_not_a_number(cell):
    assert read("1.5", cell, "2").skipped_lines == (3,)


@pytest.mark.parametrize(("cell", "cause"), [("2,5", "decimal comma"), ("1e400", "beyond")])
def test_numbers_that_are_refused(cell, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read("1.5", cell, "2.5")
    assert "line 3" in str(refusal.value)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.text("000112345.,,-−e$% (_)", max_size=7), min_size=1), st.sampled_from(".,"))
def test_the_quick_reading_agrees_with_the_careful_one(cells, mark):
    careful = np.array([number(cell, mark) for cell in cells])
    careful[np.isinf(careful)] = np.nan
    np.testing.assert_array_equal(numbers("\n".join(cells), mark), careful)


def test_percentages_are_the_same_in_a_workbook_as_in_its_text_and_as_typed(tmp_path):
    shares, shown = [0.123, 0.07, 0.574], ["12.3%", "7.0%", "57.4%"]
    book = openpyxl.Workbook()
    for row in [("x", "label"), *zip(shares, [0, 1, 0], strict=True)]:
        book.active.append(row)
    for cell in book.active["A"]:
        cell.number_format = "0.0%"
    book.save(tmp_path / "shares.xlsx")
    from_book = to_points(read_table(tmp_path / "shares.xlsx")).points
    assert from_book.X[:, 0].tolist() == read(*shown).points.X[:, 0].tolist() == shares
    assert list(map(parse_amount, shown)) == shares


def test_a_bare_number_among_percentages_is_refused():
    with pytest.raises(InputError, match="“15” on line 3 has no % sign"):
        read("12%", "15", "20%")
