import json

import numpy as np
import pytest

from engine.document import edits
from engine.files.documents import load
from engine.files.opening import examples
from engine.maths.features import BOWL, inputs_of, known_terms, polynomial_terms
from engine.maths.models import ACTIVATIONS, Model
from engine.training.endings import Ending
from engine.training.problem import Problem
from engine.training.runner import FitBest, Runner, Train
from engine.training.verdict import verdict_on
from gui.cli import main
from tests.samples import document_of, noisy_rows, trained


def example(title, **settings):
    return edits.with_settings(load(examples()[title]), **settings)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("hidden", [(1,), (4,), (3, 2), (8, 5, 3)])
@pytest.mark.parametrize("classes", [2, 4])
def test_backpropagation_matches_finite_differences(activation, hidden, classes):
    rows = noisy_rows(30)
    rows[:, -1] = np.arange(30) % classes
    document = document_of(
        rows, classes=tuple("ABCD"[:classes]), hidden=hidden, activation=activation, l2=0.1
    )
    problem, weights = Problem(document.points, document.settings), document.start

    def objective(at):
        return problem.objective(at, problem.training_tally(at).loss)

    nudges = 1e-6 * np.eye(len(weights))
    slopes = [(objective(weights + by) - objective(weights - by)) / 2e-6 for by in nudges]
    pull = problem.pull(weights, problem.data.inputs, problem.data.targets)
    assert -pull == pytest.approx(slopes, abs=1e-7)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_stacked_layers_stay_linear_only_with_no_activation(activation):
    model = Model(2, 1, (8, 8, 8), activation)
    inputs = inputs_of(noisy_rows(50)[:, :2])
    scores = model.scores(model.random_weights(1), inputs)
    line = np.linalg.lstsq(inputs.T, scores)[0]
    assert np.allclose(line @ inputs, scores, rtol=0, atol=1e-9) == (activation == "none")


def test_linear_layers_cannot_learn_xor():
    assert trained(example("XOR", hidden=(6, 6), activation="none"), 500).tally.confusion.mistakes


def test_a_start_of_zeros_never_learns():
    document = example("XOR", hidden=(6,))
    frame = trained(edits.with_start(document, 0 * document.start), 200)
    assert not frame.weights.any()


@pytest.mark.parametrize("title", ["XOR", "Rings"])
def test_the_default_hidden_layer_solves_it_from_every_seed_tried(title):
    starts = (example(title, hidden=(6,), seed=seed) for seed in range(40))
    goal = Train(400, to_any_ending=False)
    ends = [Runner(draws_curve=False).frame(start, goal) for start in starts]
    assert [end.tally.confusion.mistakes for end in ends] == [0] * 40


def test_terms_take_their_values():
    assert len(polynomial_terms(2, 6)) == 25
    inputs = inputs_of(np.array([[2.0, -3.0]]), known_terms(2))[2:-1, 0]
    values = dict(zip(known_terms(2), inputs, strict=True))
    assert (values["x1*x2"], values["x1^3*x2^3"], values[BOWL]) == (-6, -216, 13)
    assert values["sin(x2)"] == pytest.approx(-0.14112, abs=1e-5)


@pytest.mark.parametrize(("title", "term"), [("XOR", "x1*x2"), ("Rings", BOWL)])
def test_the_simplest_term_that_helps_is_found(title, term):
    assert verdict_on(trained(example(title), 0), True).remedy == (term,)
    assert trained(example(title, terms=(term,))).ending is Ending.SEPARATED


def test_the_first_example_is_short_and_keeps_its_line_in_view():
    document = example("Separable clusters")
    end = trained(document)
    assert end.ending is Ending.SEPARATED and 7 <= end.now.updates <= 12
    for step in range(1, end.now.step):
        w1, w2, b = trained(document, step).weights
        assert abs(b) < 4 * np.hypot(w1, w2)


def test_least_squares_on_hours_of_study_is_pulled_by_a_far_point():
    document = example("Hours of study")
    line = trained(document, 0).line_through_codes
    assert line.height(np.array([0, 5.5])) == pytest.approx([-0.15, 1.14], abs=0.005)
    further = edits.with_points(document, document.points.added([20], 1))
    fit = Runner().frame(further, FitBest())
    cuts = line.cut, fit.line_through_codes.cut, -fit.weights[1] / fit.weights[0]
    assert cuts == pytest.approx([2.79, 3.18, 2.71], abs=0.005)


def test_the_penalty_tames_the_overfitting_example():
    free = trained(example("Overfitting"), 6000)
    tamed = Runner().frame(example("Overfitting", l2=0.1), FitBest())
    assert free.tally.confusion.mistakes < tamed.tally.confusion.mistakes
    assert free.test.confusion.mistakes >= 2 * tamed.test.confusion.mistakes


@pytest.mark.parametrize("title", list(examples())[12:])
def test_the_command_takes_the_same_steps_on_every_kind(title, capsys):
    assert main(["train", str(examples()[title]), "--steps", "5", "--json"]) == 0
    frame = Runner().frame(example(title), Train(5, to_any_ending=False))
    assert json.loads(capsys.readouterr().out)["loss"] == pytest.approx(frame.tally.loss)


@pytest.mark.parametrize(
    ("title", "options", "named"),
    [
        ("Sales and profit", "--hidden 3", "Hidden layers|regression"),
        ("Sales and profit", "--learner perceptron", "perceptron|regression"),
        ("Sales and profit", "--threshold 0.3", "--threshold"),
        ("Sales and profit", "--terms x1*x2", "x1*x2"),
        ("Three classes", "--learner hinge", "hinge|several classes"),
        ("Three classes", "--tie yes", "--tie"),
        ("Three features", "--degree 2", "terms|three"),
        ("XOR", "--hidden 3 --degree 2", "terms|hidden layers"),
        ("XOR", "--hidden 3 --learner perceptron", "perceptron|hidden layers"),
        ("XOR", "--hidden 3 --best-fit", "--best-fit|--hidden"),
        ("XOR", "--hidden 9", "hidden layers|8 units"),
        ("XOR", "--hidden 2 2 2 2", "3 hidden layers"),
        ("XOR", "--activation relu", "--activation|--hidden"),
        ("XOR", "--degree 7", "--degree"),
    ],
)
def test_the_command_refuses_invalid_combinations_by_name(title, options, named, capsys):
    assert main(["train", str(examples()[title]), *options.split()]) == 2
    (sentence,) = capsys.readouterr().err.splitlines()
    assert [name for name in named.split("|") if name not in sentence] == []
