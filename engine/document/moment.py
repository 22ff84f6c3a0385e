"""Where a run stands."""

from dataclasses import dataclass, field
from itertools import pairwise

from engine.maths.arrays import Floats
from engine.maths.optimisers import Memory


@dataclass(frozen=True, eq=False)
class Update:
    """A step that changed the weights, and what it started from, in the learner's units."""

    step: int
    before: Floats
    pull: Floats
    memory: Memory = ()


@dataclass(frozen=True)
class RateChange:
    """Auto chose this rate for the steps after this one."""

    step: int
    rate: float


@dataclass(frozen=True, eq=False)
class Schedule:
    """What the Auto rate has done since the mark, and what it saw at its last review."""

    changes: tuple[RateChange, ...] = ()
    step: int = 0
    objective: float = 0.0
    weights: Floats | None = None
    # The mean pull between the last two reviews.
    heading: Floats | None = None

    def lies_between(self, mark: int, now: int) -> bool:
        """Whether a run from one step to the other could have made it."""
        if self.weights is None:
            return not (self.changes or self.step) and self.heading is None
        steps = [mark, *(change.step for change in self.changes)]
        in_order = all(a < b for a, b in pairwise(steps)) and steps[-1] <= self.step
        usable = all(1e-200 < change.rate < 1e100 for change in self.changes)
        return in_order and usable and mark < self.step <= now


@dataclass(frozen=True, eq=False)
class Keeping:
    """What goes on behind a pocket's or an average's weights, in the learner's units."""

    # The perceptron's own weights, from which it takes its next step.
    running: Floats
    # For the average: the sum of the weights after each step before the last update.
    total: Floats | None = None
    # For the pocket: the step that its weights are from, and their mistakes.
    step: int = 0
    mistakes: int = 0


@dataclass(frozen=True)
class Finish:
    """A lane's first ending, which its race has run on past."""

    step: int
    ending: str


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
    schedule: Schedule = field(default_factory=Schedule)
    # The optimiser's, in the learner's units. It is empty until a step has been taken.
    memory: Memory = ()
    # Only once a pocket or averaged perceptron has taken a step. `weights` is then its answer.
    keeping: Keeping | None = None
    # Kept here, since finding it again could take as long as the race did.
    finish: Finish | None = None

    @property
    def just_updated(self) -> bool:
        return self.last is not None and self.last.step == self.step

    def as_mark(self) -> "Moment":
        """This moment as a place to carry on from, once the points or settings have changed."""
        return Moment(self.weights, self.step, self.updates, self.passes, self.position)
