"""Easing the boundary from one step to the next."""

import numpy as np

from engine.frame import Frame
from engine.maths.arrays import Floats

_LONGEST_SECONDS = 0.35
# Steps that come at every frame are already smooth.
_SHORTEST_SECONDS = 0.025


class Glide:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._from = frame.weights
        self._began = self._seconds = 0.0

    def aim(self, frame: Frame, clock: float) -> None:
        """Heads for a new frame's weights. Steps glide; edits by hand follow the hand at once."""
        old, shown = self._frame, self.weights(clock)
        self._frame = frame
        if frame.weights is old.weights:
            return
        stepped = frame.timeline is old.timeline and shown.any() and frame.weights.any()
        gap = clock - self._began
        self._seconds = min(gap, _LONGEST_SECONDS) if stepped and gap > _SHORTEST_SECONDS else 0.0
        self._from, self._began = shown, clock if stepped else 0.0

    def moving(self, clock: float) -> bool:
        return clock < self._began + self._seconds

    def weights(self, clock: float) -> Floats:
        target = self._frame.weights
        if not self.moving(clock):
            return target
        share = min(1.0, (clock - self._began + 1 / 60) / self._seconds)
        eased = share * share * (3 - 2 * share) if self._seconds > 0.15 else share
        # Mixing weights of unequal length would rush the line at one end, so even them out.
        is_weight = ~self._frame.document.model.is_bias
        first, last = (float(np.linalg.norm(w[is_weight])) for w in (self._from, target))
        if first and last:
            eased = eased * first / (eased * first + (1 - eased) * last)
        return self._from + eased * (target - self._from)
