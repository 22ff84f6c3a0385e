"""The numbers that a scene's words cite, each with its name, its colour and its place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from engine.language import tr
from engine.lessons.claims import Claim, numbers_in, pieces, restated
from engine.lessons.fact_names import name_of
from engine.lessons.facts import AT_A_SPOT, Query, Sight
from engine.session.pointing import Anchor, Callout

_OF_THE_VISIT = ("visited", "inputs", "scored", "error")
_OF_A_POINT = ("value", "residual", "margin")
_OF_THE_LINE = ("weights", "slope", "hurdle")
Source = tuple[int, Query]


def _anchor(query: Query, sight: Sight) -> Anchor | None:
    """Where on the canvas a fact belongs, if anywhere."""
    name, step = query.name, sight.frame.step
    if name in AT_A_SPOT:
        spot, places = query.arguments or sight.probe or (), sight.frame.document.points.X
        if spot != sight.probe and len(spot) == places.shape[1]:
            for index in np.flatnonzero((places == spot).all(axis=1))[:1].tolist():
                return Anchor("point", index)
        return Anchor("spot", spot=spot)
    if name in ("point", "crossing"):
        return Anchor(name, int(query.arguments[0]) - 1)
    if name in _OF_A_POINT:
        return Anchor("point", int(query.arguments[0]) - 1)
    if name in _OF_THE_VISIT and step:
        return Anchor("point", int(step.points[0]))
    if name == "length":
        return Anchor("arrow")
    return Anchor("line") if name in _OF_THE_LINE else None


@dataclass
class CitedNumbers:
    """Gathers the numbers that some texts cite. Those with one place share one colour."""

    sight: Sight
    # What the script finds for a fact.
    scripted: Callable[[int, Query], list[float]]
    # Whether the window has left the script, and if so whether the words should follow it.
    has_strayed: bool = False
    restates: bool = False
    callouts: dict[Source, Callout] = field(default_factory=dict)
    _turns: dict[Anchor | Source, int] = field(default_factory=dict)

    def cite(self, text: str) -> str:
        """The text again, with one fact to each claim."""
        return "".join(p if isinstance(p, str) else "".join(self._split(p)) for p in pieces(text))

    def _split(self, claim: Claim) -> Iterator[str]:
        shown, used = claim.shown, 0
        numbers = list(numbers_in(shown))
        found = [self.scripted(*source) for source in claim.sources]
        if len(numbers) != sum(map(len, found)) or not all(found):
            yield f"{{{shown}|{claim.cites}}}"
            return
        for source, cites, values in zip(claim.sources, claim.cites.split(","), found, strict=True):
            start, end = numbers[0].start(), numbers[len(values) - 1].end()
            numbers = numbers[len(values) :]
            if len(found) == 1:
                start, end = 0, len(shown)
            yield shown[used:start]
            yield f"{{{self._note(source, shown[start:end], values)}|{cites}}}"
            used = end
        yield shown[used:]

    def _note(self, source: Source, said: str, scripted: list[float]) -> str:
        """Notes where the number is to be shown, and returns what the words should say."""
        (offset, query), values = source, scripted
        if self.has_strayed and not offset:
            values = query.values(self.sight)
        if len(values) != len(scripted):
            return said
        name = name_of(query, self.sight.frame.document)
        if offset:
            earlier, later = tr("{name} earlier", name=name), tr("{name} afterwards", name=name)
            name = earlier if offset < 0 else later
        anchor = None if offset else _anchor(query, self.sight)
        turn = self._turns.setdefault(anchor or source, len(self._turns))
        fact = "" if offset else query.name
        value = restated(said, values, in_digits=True)
        self.callouts.setdefault(source, Callout(name, value, turn, anchor, fact, query.arguments))
        return restated(said, values) if self.restates else said
