"""The exported script is run, and must print the weights that the engine reached."""

import ast
import contextlib
import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.document import edits
from engine.export.script import script
from engine.maths.features import known_terms
from engine.maths.losses import LOSSES
from engine.maths.models import ACTIVATIONS
from engine.progress import unwatched
from engine.training.runner import FitBest, Runner
from engine.words.report import report
from tests.samples import HOMEWORK, LI_HANG, XOR, document_of, noisy_rows, trained, without_curve

CLASSES = {"classify": ("No", "Yes"), "multiclass": ("A", "B", "C"), "regress": ()}
LEARNERS = [(task, learner) for task, learners in LOSSES.items() for learner in learners]


def text_of(frame):
    return "".join(script(frame, unwatched))


def values_in(printed):
    lines = (line.split(" = ") for line in printed.splitlines())
    return {name: ast.literal_eval(value) for name, value in lines}


def run(frame):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(text_of(frame), {})
    return values_in(printed.getvalue())


def flat(value):
    return [x for part in value for x in flat(part)] if isinstance(value, list) else [value]


def assert_repeats(frame):
    printed, reported = run(frame), report(frame, 0, 0)
    rounding = 1e-11 * np.abs(frame.weights).max()
    for name in ("weights", "bias"):
        assert flat(printed[name]) == pytest.approx(flat(reported[name]), rel=1e-9, abs=rounding)
        assert str(printed[name]).count("[") == str(reported[name]).count("[")


def test_it_runs_alone_and_prints_the_textbook_weights(tmp_path):
    text = text_of(trained(document_of(LI_HANG)))
    (tmp_path / "run.py").write_text(text, encoding="utf-8")
    done = subprocess.run([sys.executable, "-I", tmp_path / "run.py"], capture_output=True)
    assert values_in(done.stdout.decode()) == {"weights": [1, 1], "bias": -3}
    imports = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert list(map(ast.unparse, imports)) == ["import numpy as np"]
    assert len(text.splitlines()) < 45


def test_it_trains_and_does_not_just_print_the_answer():
    text = text_of(trained(document_of(HOMEWORK)))
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(text.replace("STEPS = 12", "STEPS = 1"), {})
    assert values_in(printed.getvalue()) == {"weights": [2, 8], "bias": 1}


@st.composite
def frames(draw, task, learner):
    """Points on a coarse grid, so that ties and margins of exactly 1 are common."""
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    count, features = int(random.integers(1, 14)), int(random.integers(1, 4))
    X = random.integers(-4, 5, (count, features)) * random.choice([1, 0.1])
    rows = np.column_stack([X, random.integers(0, len(CLASSES[task]) or 9, count)])

    def pick(*choices):
        return choices[random.integers(len(choices))]

    chosen = {
        "learner": learner,
        "rate": pick(None, 0.1, 0.01),
        "batch": pick(None, 0, 1, 3),
        "summed": pick(False, True),
        "standardise": pick(False, True),
        "learn_bias": pick(True, True, False),
        "tie": pick("mistake", "yes", "no"),
        "shuffle": pick(False, True),
        "seed": pick(0, 7),
        "decay": pick(0, 0.5),
        "l2": pick(None, 0.0, 0.2),
        "holdout": pick(0, 0.3),
    }
    if LOSSES[task][learner].has_probabilities and pick(False, True):
        chosen |= {"hidden": pick((2,), (3, 2)), "activation": pick(*ACTIVATIONS)}
    elif features < 3 and pick(False, True):
        terms = known_terms(features)
        chosen["terms"] = tuple({terms[0], pick(*terms[-3:])})
    document = document_of(rows, classes=CLASSES[task], **chosen)
    if pick(False, True):
        document = edits.with_start(
            document, edits.random_start(document.points, document.settings)
        )
    if pick(False, True):
        document = without_curve(document, pick(1, 5, 8)).document
        document = edits.with_points(document, document.points.added(X[0] + 1, 1))
        document = edits.with_settings(document, batch=pick(None, 2))
    return without_curve(document, 40)


@pytest.mark.parametrize(("task", "learner"), LEARNERS)
@settings(max_examples=40)
@given(data=st.data())
def test_every_learner_setting_and_model_is_repeated(task, learner, data):
    assert_repeats(data.draw(frames(task, learner)))


def test_a_point_on_the_line_is_a_tie_despite_rounding():
    frame = trained(document_of([(0.1, 0.2, 1)], start=[1, 1, -0.3]), 1)
    assert run(frame) == {"weights": [1.1, 1.2], "bias": 0.7}


def test_a_long_run_of_a_network_is_repeated():
    assert_repeats(trained(document_of(XOR, hidden=(3,)), 1000))


def test_many_points_keep_every_digit_and_stay_below_the_code():
    frame = trained(document_of(noisy_rows(20_000), learner="logistic"), 5)
    assert_repeats(frame)
    assert len(text_of(frame).partition("POINTS =")[0].splitlines()) < 35


def test_a_run_that_diverged_gives_its_last_finite_weights():
    frame = trained(document_of(HOMEWORK, learner="least-squares", rate=10), 500)
    assert frame.now.step < 500
    assert_repeats(frame)


def test_best_fit_is_said_to_have_no_steps():
    frame = Runner().frame(document_of(noisy_rows(30), learner="hinge"), FitBest())
    assert "Best fit solved for these weights" in text_of(frame)
    assert_repeats(frame)


@pytest.mark.parametrize("name", ['"""', "'''\nraise SystemExit", "a\rraise 1", "\\", "\0😀\u202e"])
def test_names_cannot_become_code(name):
    document = document_of(LI_HANG)
    names = {"feature_names": (name, "b"), "class_names": ("n", name), "label_name": name}
    frame = trained(replace(document, points=replace(document.points, **names)))
    assert run(frame) == {"weights": [1, 1], "bias": -3}
    assert text_of(frame).count(repr(name)) >= 3
