"""`lab.train`, and what its run gives."""

import json
import shutil
import subprocess
import sys

import boundary_lab as lab
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from engine.document import edits
from engine.document.presets import PRESETS
from engine.files import documents
from gui.cli import main
from gui.cli.arguments import parser_for
from tests.samples import document_of, trained

# Li Hang's example 2.1.
X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
PETS = {
    "weight": [4.0, 30, 5, 22, 3.5, 9, 7, 12],
    "coat": ["long", "short", "curly", "long", "short", "short", "curly", "long"],
    "barks": ["no", "yes", "no", "yes", "no", "no", "yes", "yes"],
    "pet": ["cat", "dog", "cat", "dog", "cat", "dog", "cat", "dog"],
}


def without_time(report):
    return {key: value for key, value in report.items() if key not in ("seconds", "remark")}


def test_it_follows_the_textbook():
    run = lab.train(X, Y)
    assert (run.weights.tolist(), run.bias) == ([1, 1], -3)
    assert run.history[:4].tolist() == [[0, 0, 0], [3, 3, 1], [3, 3, 1], [2, 2, 0]]
    assert len(run.history) == run.report["steps"] + 1
    assert run.predict([[0, 0], [9, 9]]).tolist() == [-1, 1]
    assert run.predict([9, 9]).tolist() == [1]
    assert lab.train(X, [-1] * 3).predict([[9, 9], [-9, -9]]).tolist() == [-1, 1]
    assert "Accuracy" in repr(run)


def test_the_options_are_the_command_lines():
    spelled = {word for action in parser_for("train")._actions for word in action.option_strings}
    only_there = {"-h", "--help", "--version", "--json", "--language"}
    ours = {"--" + name.replace("_", "-") for name in lab.Options.__annotations__}
    assert ours == spelled - only_there


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"passes": 3, "keep": "average"}, "--passes 3 --keep average"),
        ({"learner": "logistic", "best_fit": True}, "--learner logistic --best-fit"),
        (
            {"learner": "hinge", "best_fit": True, "folds": 3},
            "--learner hinge --best-fit --folds 3",
        ),
        (
            {"learner": "logistic", "rate": 1e-5, "sum": True, "standardise": False, "steps": 9},
            "--learner logistic --rate 1e-5 --sum --no-standardise --steps 9",
        ),
        (
            {"start": (np.array([-1, 0.5]), -2), "no_bias": True, "steps": 4, "holdout": 0.2},
            "--start -1 0.5 -2 --no-bias --steps 4 --holdout 0.2",
        ),
        ({"hidden": [3, 2], "steps": 5, "seed": 4}, "--hidden 3 2 --steps 5 --seed 4"),
        ({"degree": 2, "yes": 0, "steps": 70}, "--degree 2 --yes 0 --steps 70"),
        (
            {"textbook": PRESETS[1].key, "learner": "logistic", "steps": 3},
            f"--textbook {PRESETS[1].key} --learner logistic --steps 3",
        ),
        ({"task": "regress", "best_fit": True}, "--task regress --best-fit"),
        ({"yes_above": 0.5, "passes": 1}, "--yes-above 0.5 --passes 1"),
    ],
)
def test_it_gives_the_command_lines_numbers(clouds, tmp_path, capsys, options, words):
    frame = pd.DataFrame({"size": clouds[0][:, 0], "price": clouds[0][:, 1], "sold": clouds[1]})
    frame.to_csv(path := tmp_path / "shop.csv", index=False)
    columns = ["--features", "size", "price", "--label", "sold"]
    assert main(["train", str(path), "--json", *columns, *words.split()]) == 0
    expected = without_time(json.loads(capsys.readouterr().out))
    for given in (frame[["size", "price"]], frame["sold"]), (frame, "sold"), (path, "sold"):
        assert without_time(lab.train(*given, **options).report) == expected


def test_best_fit_is_scikit_learns(clouds):
    run = lab.train(*clouds, learner="logistic", best_fit=True)
    model = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-12).fit(*clouds)
    assert run.history.tolist() == [pytest.approx([*model.coef_[0], *model.intercept_])]
    assert (run.predict(clouds[0]) == model.predict(clouds[0])).all()


@pytest.mark.parametrize("keep", ["last", "best", "average"])
def test_each_row_of_the_history_is_the_run_of_that_length(clouds, keep):
    history = lab.train(*clouds, keep=keep, steps=70).history
    for steps in 0, 1, 17, 61, 70:
        run = lab.train(*clouds, keep=keep, steps=steps)
        assert history[steps].tolist() == [*run.weights, run.bias]


def test_the_history_of_a_saved_run_goes_through_its_edits(tmp_path):
    before = trained(document_of([(3, 3, 1), (4, 3, 1), (1, 1, 0)]), 2).document
    after = trained(edits.with_settings(before, rate=2.0, terms=("x1^2",)), 1).document
    documents.save(after, path := tmp_path / "edited.boundary")
    assert lab.load(path).history.tolist() == [[0] * 4, [3, 3, 0, 1], [3, 3, 0, 1], [1, 1, -2, -1]]


@pytest.mark.parametrize(
    "pair",
    [
        (0, 1),
        (-1, 1),
        (1, 2),
        (False, True),
        (0.25, -7.5),
        ("no", "yes"),
        ("spam", "ham"),
        ("NA", "EU"),
        ("a", "A"),
        ("1", "1.0"),
        ("", "x"),
        ("-ve", "+ve"),
        (1, "one"),
        ("<b>", "猫"),
    ],
)
def test_any_two_labels_come_back_as_they_were_even_from_a_file(pair, tmp_path):
    y = [pair[0], pair[0], pair[1]]
    run = lab.train(X, y)
    run.save(path := tmp_path / "mine.boundary")
    for said in run.predict(X).tolist(), lab.load(path).predict(X).tolist():
        assert said == y and list(map(type, said)) == list(map(type, y))


def test_yes_is_the_class_that_a_high_score_speaks_for():
    for yes, signs in ("-ve", [1, 1]), ("+ve", [-1, -1]):
        assert np.sign(lab.train(X, ["-ve", "-ve", "+ve"], yes=yes).weights).tolist() == signs


def test_several_classes_and_numbers():
    line, kinds = [0, 1, 5, 6, 10, 11], ["c", "c", "a", "a", "b", "b"]
    run = lab.train(line, kinds, task="multiclass", best_fit=True)
    assert run.predict(line).tolist() == kinds
    assert (run.weights.shape, run.bias.shape) == ((3, 1), (3,))
    assert lab.train(line, kinds, yes="b").predict([0, 11]).tolist() == ["not b", "b"]
    assert lab.train(line, kinds, leave_out="a").predict([0, 11]).tolist() == ["c", "b"]
    fitted = lab.train(line, 2 * np.array(line) + 1, task="regress", best_fit=True)
    assert fitted.predict([100]) == pytest.approx([201])


@pytest.mark.parametrize(
    "make",
    [np.array, np.asfortranarray, csr_matrix, pd.DataFrame, iter, lambda x: np.array(x, object)],
)
def test_any_kind_of_array(make):
    assert lab.train(make(X), np.array(Y)[:, None]).history[-1].tolist() == [1, 1, -3]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, dict])
def test_a_frame_keeps_its_names_and_its_words(frame, tmp_path):
    run = lab.train(frame(PETS), "pet")
    assert run.report["features"] == ["weight", "coat: long", "coat: short", "barks"]
    assert (run.report["label"], run.report["classes"]) == ("pet", {"cat": 4, "dog": 4})
    run.save(path := tmp_path / "pets.boundary")
    for each in run, lab.load(path):
        assert each.predict(frame(dict(reversed(PETS.items())))).tolist() == PETS["pet"]
        assert each.predict([[30, "short", "yes"]]).tolist() == ["dog"]
    with pytest.raises(ValueError, match="“coat” has no usable value in row 0"):
        run.predict([[30, "woolly", "yes"]])
    with pytest.raises(ValueError, match="no column “coat”"):
        run.predict(frame({"weight": [1], "hair": [0], "barks": [0]}))


@pytest.mark.parametrize("library", [pd, pl])
def test_a_series_keeps_its_name(library):
    frame = library.DataFrame(PETS)
    report = lab.train(frame["weight"], frame["pet"], steps=1).report
    assert (report["features"], report["label"]) == (["weight"], "pet")


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        ((X, Y), {"rate": -1}, "The learning rate must be above 0"),
        ((X, Y), {"rate": float("nan")}, "is not a number"),
        ((X, Y), {"steps": 2.5}, "not a whole number"),
        ((X, Y), {"steps": 2, "passes": 1}, "not allowed with"),
        ((X, Y), {"learner": "forest"}, "invalid choice"),
        ((X, Y), {"optimizer": "adam"}, "did you mean optimiser"),
        ((X, Y), {"help": True}, "no option help"),
        ((X, Y), {"shuffle": "no"}, "True or False"),
        ((X, Y), {"best_fit": True}, "cannot go with the perceptron"),
        ((X, Y), {"start": [1, 2]}, "The start needs 3 numbers"),
        ((X, Y), {"yes": 7}, "has no value “7”"),
        ((X, Y[:2]), {}, "lengths are 3 and 2"),
        ((X,), {}, "Give the labels once"),
        ((X, [1, 2, 3]), {}, 'choose which of them mean Yes.*task="multiclass"'),
        ((X, X), {}, "one label for each point"),
        ((X, [1, None, 0]), {}, "no usable value in row 1"),
        ((X, [1, 0, np.nan]), {}, "no usable value in row 2"),
        ((X, pd.array(["a", "b", pd.NA])), {}, "no usable value in row 2"),
        (([[1, 2], [3, np.nan]], [0, 1]), {}, "“x₂” has no usable value in row 1"),
        (([[1, 2], [None, 3]], [0, 1]), {}, "no usable value in row 1"),
        ((np.ma.masked_equal(X, 4), Y), {}, "no usable value in row 1"),
        (
            (PETS | {"weight": [*PETS["weight"][:7], np.nan]}, "pet"),
            {},
            "“weight” has no usable .* row 7",
        ),
        (([[1, 2], [3, np.inf]], [0, 1]), {}, "must lie within"),
        (([[1, 2], [3]], [0, 1]), {}, "rows of one length"),
        ((np.zeros((2, 2, 2)), [0, 1]), {}, "rows of one length"),
        (([{"a": 1}, {"a": 2}], [0, 1]), {}, "not a list or a dict"),
        ((None, Y), {}, "rows of one length"),
        (([], []), {}, "X is empty"),
        (([1j, 2], [0, 1]), {}, "neither real numbers nor text"),
        ((np.zeros((2, 201)), [0, 1]), {}, "1 to 200 features"),
        (("nowhere.csv",), {}, "cannot be read"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(given, options, words):
    with pytest.raises(ValueError, match=words):
        lab.train(*given, **options)


def test_a_run_shares_nothing_with_its_caller(clouds):
    for X, y in (clouds[0], clouds[1] + 0.0), (clouds[0][:, 0].copy(), clouds[0][:, 1].copy()):
        options = {"task": "regress", "best_fit": True}
        untouched, run = lab.train(X.copy(), y.copy(), **options), lab.train(X, y, **options)
        X[:], y[:], run.weights[:] = 0, 0, 0
        run.report.clear()
        assert without_time(run.report) == without_time(untouched.report)
    labels = np.array(Y)
    run, labels[:] = lab.train([[3], [4], [1]], labels), 9
    assert run.predict([0, 9]).tolist() == [-1, 1]


def test_a_damaged_list_of_labels_is_refused(tmp_path):
    lab.train(X, Y).save(path := tmp_path / "mine.boundary")
    saved = json.loads(path.read_text("utf-8"))
    for values in [1], [None, 1], [[0], [1]]:
        path.write_text(json.dumps(saved | {"class_values": values}))
        with pytest.raises(ValueError, match=r"is damaged.*class_values"):
            lab.load(path)


def test_only_a_boundary_file_is_saved(tmp_path):
    with pytest.raises(ValueError, match=r"must end in \.boundary"):
        lab.train(X, Y).save(tmp_path / "mine.png")
    assert not list(tmp_path.iterdir())


UNDISTURBED = """
import gc, locale, os, random, signal, sys, threading, warnings
import boundary_lab as lab
assert "numpy" not in sys.modules
import numpy as np

def settings():
    return (
        sys.getswitchinterval(), gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(),
        np.geterr(), np.get_printoptions(), dict(os.environ), list(warnings.filters),
        locale.setlocale(locale.LC_ALL), signal.getsignal(signal.SIGINT), sys.excepthook,
        threading.active_count(), random.getstate(), np.random.get_state()[1].tolist(),
        list(sys.path), os.getcwd(), __import__,
    )

np.seterr(all="raise")
np.random.seed(0)
warnings.simplefilter("error")
before, X, y = settings(), [[1, 900], [2, -900], [3, 5]], [0, 1, 1]
run = lab.train(X, y, learner="logistic", rate=50, steps=9, start="random", shuffle=True)
run.report, run.predict(X), repr(run), run._repr_png_()
lab.check(X, y, run.history, learner="logistic", rate=50)
lab.train({"a": ["u", "v", "v"]}, y).report
assert settings() == before
assert not [name for name in sys.modules if name.startswith(("PySide", "pyqtgraph", "pandas"))]
"""


def test_the_process_is_left_as_it_was_and_without_qt():
    done = subprocess.run([sys.executable, "-c", UNDISTURBED], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_saving_again_replaces_only_what_a_script_saved(tmp_path):
    path = tmp_path / "mine.boundary"
    for steps in 1, 2:
        lab.train(X, Y, steps=steps).save(path)
        assert lab.load(path).report["steps"] == steps
    assert lab.load(shutil.copy(path, tmp_path / "no ending")).report["steps"] == 2
    with pytest.raises(ValueError, match="the file that these points came from"):
        lab.train(path, steps=1).save(path, force=True)
    documents.save(edits.with_pin(documents.load(path), "By hand"), path)
    with pytest.raises(ValueError, match="force=True"):
        lab.train(X, Y).save(path)
    assert documents.load(path).pins[0].name == "By hand"
    lab.train(X, Y).save(path, force=True)
    assert not documents.load(path).pins
