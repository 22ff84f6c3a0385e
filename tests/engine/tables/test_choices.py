import pytest

from engine.errors import InputError
from engine.tables import ColumnChoice, guess, table_from_text
from engine.tables.choosing import axis_features
from tests.engine.tables.pets import CLEAN, imported

WIDE = "id,sex,age,pay,kind\n1,m,30,1.5,b\n2,f,41,2.5,a\n3,f,25,0.5,c\n4,m,52,3.5,a\n"


def labelled(values, **choice):
    rows = "".join(f"{i}.5;{i * i}.25;{value}\n" for i, value in enumerate(values.split(",")))
    return imported(rows, **choice)


@pytest.mark.parametrize(
    ("values", "y", "names"),
    [
        ("0,1", [0, 1], ("No", "Yes")),
        ("+1,−1,1.0", [1, 0, 1], ("No", "Yes")),
        ("TRUE,false, True ", [1, 0, 1], ("No", "Yes")),
        ("Y,no,yes,N", [1, 0, 1, 0], ("No", "Yes")),
        ("+,-", [1, 0], ("No", "Yes")),
        ("100,99", [1, 0], ("99", "100")),
        ("Dog,cat,dog ", [1, 0, 1], ("cat", "Dog")),
        ("M,F", [1, 0], ("F", "M")),
        ("fire,not fire", [1, 0], ("not fire", "fire")),
        ("1", [1], ("No", "Yes")),
        ("0,0", [0, 0], ("No", "Yes")),
        ("cat,cat", [1, 1], ("not cat", "cat")),
    ],
)
def test_two_valued_labels(values, y, names):
    found = labelled(values)
    assert (found.points.y.tolist(), found.points.class_names) == (y, names)
    assert found.unambiguous


@pytest.mark.parametrize(
    ("values", "yes", "y", "names"),
    [
        ("0,1", ("0",), [1, 0], ("1", "0")),
        ("0,0", ("1",), [0, 0], ("No", "Yes")),
        ("no,yes", ("1",), [0, 1], ("No", "Yes")),
        ("a,b,c", ("B",), [0, 1, 0], ("not b", "b")),
        ("a,b,c", ("a", "c"), [1, 0, 1], ("b", "a or c")),
        ("1,2,3,3", ("2.0",), [0, 1, 0, 0], ("not 2", "2")),
    ],
)
def test_chosen_yes(values, yes, y, names):
    points = labelled(values, yes=yes).points
    assert (points.y.tolist(), points.class_names) == (y, names)


def test_several_classes_are_sorted():
    points = labelled("10,9,2,9", task="multiclass").points
    assert (points.y.tolist(), points.class_names) == ([2, 1, 0, 1], ("2", "9", "10"))
    assert labelled("a,b", task="multiclass").choice.task == "classify"


def test_a_number_to_predict():
    found = imported(WIDE, task="regress")
    assert found.choice == ColumnChoice(("age", "sex"), "pay", (), "regress")
    assert (found.points.y.tolist(), found.points.class_names) == ([1.5, 2.5, 0.5, 3.5], ())


def test_guesses_are_reported():
    found = imported(WIDE, label="2")
    assert found.choice == ColumnChoice(("age", "pay"), "sex", ("m",))
    assert found.note == "Using “age” and “pay” as features. Using “m” as Yes."
    assert not found.unambiguous


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WIDE, ColumnChoice(("age", "pay"), "kind", ("c",))),
        ("Class,a,b\n0,0,1\n1,1,0\n", ColumnChoice(("a", "b"), "Class", ("1",))),
        ("a,b,c\n0,0,1\n1,1,0\n", ColumnChoice(("a", "b"), "c", ("1",))),
        ("a,b,c\n0,5,1\n1,5,1\n", ColumnChoice(("a", "b"), "c", ("1",))),
        ("a,b,c\n0,1.5,5\n1,2.5,5\n", ColumnChoice(("b", "c"), "a", ("1",))),
        ("a,b\n1.5,2.5\n3.5,4.5\n", ColumnChoice(("a", "b"))),
        ("a\n1\n0\n", ColumnChoice(("a",))),
    ],
)
def test_the_starting_choice(text, expected):
    assert guess(table_from_text(text)) == expected


@pytest.mark.parametrize(
    ("text", "choice", "cause"),
    [
        (WIDE, {}, "which of them mean Yes"),
        (WIDE, {"yes": ("z",)}, "no value “z”"),
        (WIDE, {"features": ("size",)}, "no column “size”"),
        (
            "".join(f"m{i},{i / 7},{i % 2}\n" for i in range(13)),
            {"features": ("1",)},
            "text such as “m0”",
        ),
        (WIDE, {"features": ("age", "3")}, "twice"),
        (WIDE, {"task": "multiclass", "yes": ("a",)}, "its own class"),
        (CLEAN, {"task": "regress", "yes": ("a",)}, "number to predict"),
        ("1.5 2.5\n3.5 4.5\n", {}, "No label column"),
        ("".join(f"1,{i}\n" for i in range(7)), {"label": "2", "task": "multiclass"}, "at most 6"),
        ("".join(f"1,{i}\n" for i in range(400)), {"label": "2"}, "over 300"),
    ],
)
def test_choices_that_are_refused(text, choice, cause):
    with pytest.raises(InputError, match=cause):
        imported(text, **choice)


def test_dates_are_passed_over_and_a_label_s_namesake_is_yes():
    choice = guess(table_from_text("day,month,heat,wind,rain\n3,5,20,7,sun\n9,6,14,3,rain\n"))
    assert (choice.features, choice.yes) == (("heat", "wind"), ("rain",))


def test_an_axis_is_offered_the_numbers_before_anyones_name():
    table = table_from_text("who,age,pay,ok\nA,23,2,no\nB,45,8,yes\nC,31,4,no\nD,52,9,yes\n")
    offered = axis_features(table, ColumnChoice(label="ok", features=("age", "pay")))
    assert offered == ["age", "pay", "who: A", "who: B", "who: C", "who: D"]
