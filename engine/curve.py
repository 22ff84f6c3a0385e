"""The mistakes and the loss along a run, thinned for drawing."""

from dataclasses import dataclass, field

import numpy as np

from engine.maths.arrays import Floats

MOST_SAMPLES = 1500


@dataclass(frozen=True, eq=False)
class Curve:
    """Rows of (step, mistakes, loss), and the steps at which edits were made."""

    samples: Floats = field(default_factory=lambda: np.empty((0, 3)))
    marks: tuple[int, ...] = ()

    @property
    def steps(self) -> Floats:
        return self.samples[:, 0]

    @property
    def mistakes(self) -> Floats:
        return self.samples[:, 1]

    @property
    def losses(self) -> Floats:
        return self.samples[:, 2]

    def cut_at(self, step: int) -> "Curve":
        """The curve so far, ending in a mark."""
        kept = self.samples[self.steps < step]
        marks = (*(mark for mark in self.marks[-200:] if mark < step), step)
        return Curve(kept[:: 1 + len(kept) // MOST_SAMPLES], marks) if step else Curve()

    def followed_by(self, samples: Floats) -> "Curve":
        return Curve(np.concatenate([self.samples, samples]), self.marks)
