"""The numbers that a teacher can pick from a scene, each written as a claim that is true."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine.document.document import Document
from engine.language import tr
from engine.lessons.beats import Storyboard
from engine.lessons.claims import Claim, as_stated, numbers_in, parse_source, restated
from engine.lessons.fact_names import name_of
from engine.lessons.facts import SHARES, Query
from engine.lessons.lesson import Scene
from engine.lessons.markup import Span, spans, written
from engine.lessons.setups import Setup
from engine.words.numbers import as_typed, in_brackets, parse_amount
from engine.words.report import MEASURES

_MOST_WEIGHTS, _MOST_POINTS = 12, 4
_PROBE = ("spot", "score", "evidence", "probability")
_COUNTS = ("mistakes", "right", "tp", "fp", "fn", "tn", *MEASURES, "baseline", "auc")
_MEASURES = (*_COUNTS, "held-accuracy", "loss")
_TRAINING = ("step", "updates", "passes", "rate", "visited", "scored", "error")


@dataclass(frozen=True)
class Citation:
    title: str
    claim: Claim
    values: tuple[float, ...]

    @property
    def condition(self) -> str:
        """That the fact is as it is now, with every digit that it takes to be so."""
        is_exact = math.isclose(parse_amount(self.claim.shown), self.values[0])
        amount = self.claim.shown if is_exact else as_typed(self.values[0])
        # A goal is read alike in every language.
        return f"{self.claim.cites} = {amount.replace(',', '.')}"


# Each group's title, and what is in it.
Citations = list[tuple[str, list[Citation]]]


def _of_the_line(document: Document) -> Iterator[str]:
    if (size := document.model.size) <= _MOST_WEIGHTS and not document.model.hidden:
        if document.has_one_score:
            yield from document.notation.ordered([*(f"w {n}" for n in range(1, size)), "b"])
        yield "weights"
    yield "length"
    if document.has_straight_boundary and document.features <= 2:
        yield from (f"crossing {axis}" for axis in range(1, document.features + 1))
        if document.features == 2:
            yield "slope"
    if document.has_threshold:
        yield "threshold"


def _of_the_points(setup: Setup) -> Iterator[str]:
    yield "points"
    chosen = dict.fromkeys([*setup.light_points, *(setup.focus.selection + 1).tolist()])
    if not setup.document.points.has_many_features:
        yield from (f"point {point}" for point in list(chosen)[:_MOST_POINTS])
    if len(chosen) == 1:
        facts = ("margin",) if setup.document.has_classes else ("value", "residual")
        yield from (f"{fact} {point}" for fact in facts for point in chosen)


def _title(query: Query, document: Document) -> str:
    if query.name == "crossing":
        feature = document.points.feature_names[int(query.arguments[0]) - 1]
        return tr("Crosses {feature} at", feature=feature)
    return name_of(query, document)


def _shown(fact: str, values: Sequence[float]) -> str:
    texts = [as_stated(value, fact in SHARES) for value in values]
    if fact == "right":
        return " / ".join(texts)
    return in_brackets(texts) if len(texts) > 1 else texts[0]


def _citation(setup: Setup, cites: str) -> Iterator[Citation]:
    """Nothing, if the fact is undefined here."""
    offset, query = parse_source(cites)
    if values := query.values(setup.sight):
        claim = Claim(_shown(query.name, values), ((offset, query),), cites)
        if claim.agrees_with(values):
            yield Citation(_title(query, setup.document), claim, tuple(values))


def citations(setup: Setup, when: str = "") -> Citations:
    """`when` is "next" or "was", for words that are one press away from this setup."""
    groups = {
        tr("The line"): _of_the_line(setup.document),
        tr("The probe"): _PROBE if setup.focus.probe else (),
        tr("Measures"): _MEASURES,
        tr("Training"): _TRAINING,
        tr("The points"): _of_the_points(setup),
    }
    found = (
        (title, [one for fact in facts for one in _citation(setup, f"{when} {fact}".strip())])
        for title, facts in groups.items()
    )
    return [(title, members) for title, members in found if members]


def single_numbers(groups: Citations) -> Citations:
    """For a goal or a blank."""
    singles = (
        (title, [one for one in members if len(one.values) == 1]) for title, members in groups
    )
    return [(title, members) for title, members in singles if members]


def with_true_numbers(storyboard: Storyboard, number: int) -> Scene:
    """The scene, with the app's own numbers in each claim that has become false."""
    places = storyboard.places_of(number)
    scene = storyboard.beats[places[0]].scene
    true = partial(_corrected, storyboard=storyboard, place=places[0])
    return replace(
        scene,
        say=true(scene.say),
        hint=true(scene.hint),
        reasons=tuple(map(true, scene.reasons)),
        slips=tuple(replace(slip, say=true(slip.say)) for slip in scene.slips),
        answer=_corrected(scene.answer, storyboard, places[-1]),
    )


def _corrected(text: str, storyboard: Storyboard, place: int) -> str:
    def true(span: Span) -> Span:
        if not (claim := span.claim):
            return span
        values = storyboard.claimed(place, claim)
        if len(list(numbers_in(claim.shown))) != len(values):
            return span
        shown = restated(claim.shown, values)
        return replace(span, text=shown, claim=replace(claim, shown=shown))

    mended = tuple(map(true, spans(text)))
    return text if mended == spans(text) else written(mended)
