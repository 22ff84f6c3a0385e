"""Rivals that change any setting, and pins of any boundary."""

import json

import pytest

from engine.document import edits
from engine.document.comparisons import COMPARISONS
from engine.document.rivals import Rival
from engine.errors import InputError
from engine.files import documents
from engine.files.opening import examples
from engine.files.records import plain
from engine.lessons import lesson
from engine.lessons.beats import Storyboard
from engine.maths.features import polynomial_terms
from engine.training.runner import Runner, Seek, Train
from engine.words.race import lane_names
from tests.samples import document_of, noisy_rows, trained

SQUARES, CUBES = polynomial_terms(2, 2), polynomial_terms(2, 3)
CHANGES = [
    ({"batch": 4}, ["all the points", "batches of 4"]),
    ({"l1": 0.05}, ["no penalty", "L1 penalty 0.05"]),
    ({"terms": CUBES}, ["straight", "degree 3"]),
    ({"standardise": True}, ["raw", "standardised"]),
    ({"optimiser": "adam", "rate": 0.2}, ["Plain descent · Auto rate", "Adam · rate 0.2"]),
    ({"hidden": (3, 2)}, ["straight", "hidden layers of 3, 2"]),
    ({"learner": "perceptron"}, ["Logistic", "Perceptron"]),
    ({"l2": 0.0}, ["Logistic", "Logistic (2)"]),
]


def given(**settings):
    return document_of(noisy_rows(24, 1), learner="logistic", holdout=0.25, **settings)


def on_by(document, steps):
    return Runner().frame(document, Train(document.now.step + steps, to_any_ending=False))


def reopened(document, tmp_path):
    documents.save(document, tmp_path / "race.boundary")
    return documents.load(tmp_path / "race.boundary")


def with_a_point(document):
    return edits.with_points(document, document.points.added([1, 2], 1))


@pytest.mark.parametrize(("changes", "names"), CHANGES)
def test_a_rival_is_named_by_its_difference_and_learns_as_it_would_alone(changes, names, tmp_path):
    race = edits.with_rivals(given(), [Rival.of(**changes)])
    assert lane_names(race) == names
    alone = edits.with_settings(given(), **changes)
    early, early_alone = on_by(race, 7), on_by(alone, 7)
    saved = reopened(on_by(with_a_point(early.document), 4).document, tmp_path)
    (rival,), own = on_by(saved, 5).rivals, on_by(with_a_point(early_alone.document), 9)
    assert rival.now.weights.tolist() == own.weights.tolist()
    assert (rival.test.count, rival.test.loss) == (own.test.count, own.test.loss)
    (back,) = Runner().frame(saved, Seek(3)).rivals
    assert back.now.weights.tolist() == on_by(alone, 3).weights.tolist()


def test_rivals_keep_their_own_terms_and_their_past_when_another_leaves(tmp_path):
    rivals = [Rival.of(hidden=(2,)), Rival.of(terms=CUBES), Rival.of(batch=2)]
    before = on_by(edits.with_rivals(given(), rivals), 5).document
    after = on_by(edits.with_settings(before, terms=SQUARES), 5).document
    assert [len(moment.weights) for moment in after.moments] == [6, 10, 6]
    cubic, batched = Runner().frame(reopened(after, tmp_path), Seek(4)).rivals
    _, cubic_then, batched_then = Runner().frame(before, Seek(4)).rivals
    assert cubic.now.weights.tolist() == cubic_then.now.weights.tolist()
    assert batched.now.weights[[0, 1, -1]].tolist() == batched_then.now.weights.tolist()


def test_a_copy_stays_as_it_was_while_the_learner_changes():
    race = edits.with_rivals(given(), [Rival.copying(given().settings)])
    changed = edits.with_settings(race, hidden=(4,), batch=3)
    assert lane_names(changed) == ["hidden layer of 4 · batches of 3", "straight · all the points"]
    assert on_by(changed, 3).rivals[0].now.weights.tolist() == on_by(given(), 3).weights.tolist()


@pytest.mark.parametrize(
    ("entry", "said"),
    [({"holdout": 0.5}, "its own “holdout”"), ({"batch": "a"}, "whole number"),
     ({"terms": ["x1^2"]}, "4 numbers"), ({"hidden": [99]}, "hidden layers")],
)  # fmt: skip
def test_a_damaged_rival_is_refused(entry, said, tmp_path):
    saved = json.loads("".join(documents.encode(edits.with_rivals(given(), [Rival.of(batch=2)]))))
    saved["rivals"][0] |= entry
    (tmp_path / "bad.boundary").write_text(json.dumps(saved))
    with pytest.raises(InputError, match=said):
        documents.load(tmp_path / "bad.boundary")


@pytest.mark.parametrize(("version", "rate"), [(1, None), (2, 0.3)])
def test_only_a_first_format_rival_with_no_rate_takes_auto(version, rate):
    state = {"example": "XOR", "settings": {"rate": 0.3}, "race": [{"learner": "hinge"}]}
    read = lesson.decode({"version": version, "title": "Race", "scenes": [{"state": state}]}, "")
    assert Storyboard(read).beats[0].setup.document.lanes[1].settings.rate == rate


@pytest.mark.parametrize("example", ["Rings", "Three classes"])
@pytest.mark.parametrize("model", [{"terms": SQUARES}, {"hidden": (3,)}, {}])
def test_any_boundary_is_pinned_saved_and_taken_up_again(example, model, tmp_path):
    document = edits.with_settings(documents.load(examples()[example]), learner="logistic")
    frame = trained(edits.with_settings(document, **{"terms": ()} | model), 30)
    pinned = edits.with_pin(frame.document, "Then")
    other = reopened(edits.with_settings(pinned, hidden=(), terms=("sin(x1)",)), tmp_path)
    (tally,) = Runner().frame(edits.with_zero_start(other)).pins
    assert tally.confusion.mistakes == frame.tally.confusion.mistakes
    again = Runner().frame(edits.from_pin(other, 0))
    assert again.tally.loss == pytest.approx(frame.tally.loss)


@pytest.mark.parametrize("comparison", COMPARISONS, ids=lambda comparison: comparison.key)
def test_each_comparison_can_be_set_up_on_every_example(comparison):
    for key, path in examples().items():
        if comparison.applies(before := documents.load(path)):
            after = comparison.set_up(before)
            names = lane_names(after)
            assert len(names) > 1 and not any("(2)" in name for name in names), key
            assert not after.loss.mistake_driven and after.points is before.points
            assert plain(comparison.set_up(after).rivals) == plain(after.rivals)


def test_a_reopened_race_knows_each_finish_however_slow_the_computer(tmp_path, monkeypatch):
    race = edits.with_rivals(given(l2=0.1), [Rival.of(rate=0.05)])
    frame = trained(race)
    finishes = [standing.finish for standing in frame.standings]
    assert finishes[0] < finishes[1]
    monkeypatch.setattr("engine.training.recall.SECONDS_TO_RECALL", 0)
    again = Runner().frame(reopened(frame.document, tmp_path))
    assert [standing.finish for standing in again.standings] == finishes
    back = Runner().frame(again.document, Seek(finishes[1] - 1))
    again = Runner().frame(reopened(back.document, tmp_path))
    assert [standing.finish for standing in again.standings] == [finishes[0], None]
    skipped = Runner().frame(race, Seek(finishes[1] + 3))
    assert [standing.finish for standing in skipped.standings] == finishes
