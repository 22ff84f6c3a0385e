import pytest

from engine.files import documents
from engine.files.opening import examples
from engine.lessons.citing import citations, single_numbers
from engine.lessons.facts import Condition
from engine.lessons.lesson import Blank, KnownSlip, Scene, State
from engine.lessons.markup import Span, spans, written
from engine.lessons.scenes import with_choices, with_condition, without_blank
from engine.lessons.setups import setup_for


@pytest.mark.parametrize("example", examples())
def test_every_number_on_offer_is_true_as_written(example):
    features = documents.load(examples()[example]).features
    setup = setup_for(State(example=example, steps=3, probe=(0.7,) * features, select=(1,)))
    groups = citations(setup)
    assert len(groups) == 5
    for citation in (one for _, members in groups for one in members):
        (span,) = spans(written([Span(citation.claim.shown, claim=citation.claim)]))
        ((_, query),) = span.claim.sources
        assert span.claim.agrees_with(query.values(setup.sight))
    for citation in (one for _, members in single_numbers(groups) for one in members):
        assert Condition.parse(citation.condition).holds(setup.sight)


@pytest.mark.parametrize(
    ("choices", "right", "reasons"),
    [
        (("c", "b", "a"), "b", ("not c", "", "not a")),
        (("A", "B", "c"), "B", ("not a", "", "not c")),
        (("c", "d"), "", ("not c", "")),
    ],
)
def test_reasons_follow_their_choices(choices, right, reasons):
    scene = Scene(vote=("a", "b", "c"), right="b", reasons=("not a", "", "not c"))
    assert with_choices(scene, choices) == Scene(vote=choices, right=right, reasons=reasons)


@pytest.mark.parametrize(
    ("typed", "picked", "expected"),
    [
        ("", "fn = 2", "fn = 2"),
        ("fn = 0; recall = 50%", "fn = 2", "recall = 50%; fn = 2"),
        ("mistakes<=2", "mistakes = 3", "mistakes = 3"),
        ("Recall ≥ 90%", "recall = 50%", "recall = 50%"),
        ("score 2 1 > 0", "score = 4", "score 2 1 > 0; score = 4"),
        ("precis", "fn = 2", "precis; fn = 2"),
    ],
)
def test_a_picked_condition_replaces_only_one_on_the_same_number(typed, picked, expected):
    assert with_condition(typed, picked) == expected


def test_a_slip_loses_its_number_with_the_blank():
    blanks = Blank("first", "w 1"), Blank("second", "b")
    scene = without_blank(Scene(blanks=blanks, slips=(KnownSlip("No.", typed=(1, 2)),)), 0)
    assert (scene.blanks, scene.slips[0].typed) == (blanks[1:], (2,))
