"""Where a run stands."""

from dataclasses import dataclass, replace

from engine.maths.arrays import Floats


@dataclass(frozen=True, eq=False)
class Update:
    """A step that changed the weights: new = before + rate × pull, in the training's units."""

    step: int
    before: Floats
    pull: Floats


@dataclass(frozen=True, eq=False)
class Moment:
    """The weights, in the units of the axes, and how far training has come."""

    weights: Floats
    step: int = 0
    updates: int = 0
    # Whole passes finished, and points visited so far in the next.
    passes: int = 0
    position: int = 0
    # The weights in standardised units. Converting back and forth would change their last bits.
    scaled: Floats | None = None
    last: Update | None = None
    # Where best fit set these weights, what it found: "optimum", "growing" or "none".
    fit: str | None = None

    @property
    def just_updated(self) -> bool:
        return self.last is not None and self.last.step == self.step

    def as_mark(self) -> "Moment":
        """This moment as a place to carry on from, once the points or settings have changed."""
        return replace(self, scaled=None, last=None, fit=None)
