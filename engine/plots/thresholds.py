"""The ROC and precision-recall curves of a frame, and the threshold at each of their corners."""

import math
from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Indices
from engine.maths.losses import sigmoid
from engine.maths.metrics import Confusion
from engine.maths.ranking import Ranking, Vertices
from engine.maths.ties import TOLERANCE
from engine.training.frame import Frame

# Thresholds stay this many decimal places from 0 and 1, where they can still be read.
_MOST_PLACES = 6
_MOST_CORNERS = 2000


@dataclass(frozen=True, eq=False)
class ThresholdSweep:
    """What lowering the threshold does on some points. A corner is a count of distinct scores."""

    ranking: Ranking
    roc: Vertices
    precision_recall: Vertices

    @classmethod
    def of(cls, ranked: Ranking) -> "ThresholdSweep":
        recall, precision = ranked.precision_recall()
        if len(recall):
            recall, precision = np.append(0, recall), np.append(precision[0], precision)
        return cls(ranked, ranked.roc(), (recall, precision))

    def curve(self, roc: bool) -> Vertices:
        return self.roc if roc else self.precision_recall

    def corners(self) -> Indices:
        """Every corner or, of very many, an even spread."""
        count = len(self.ranking.thresholds)
        return np.linspace(0, count, min(count, _MOST_CORNERS) + 1).round().astype(np.intp)

    def corner_of(self, score: float) -> int:
        """Where a point with this score is first predicted Yes."""
        # A score worked out alone may differ in its last bit from one worked out with the rest.
        return 1 + int(np.abs(self.ranking.thresholds - score).argmin())

    def places(self, corners: Indices, roc: bool) -> Vertices:
        true, false = self.ranking.true_positives, self.ranking.false_positives
        last, begun = np.maximum(corners - 1, 0), corners > 0
        recall = true[last] * begun / true[-1]
        if roc:
            return false[last] * begun / false[-1], recall
        return recall, true[last] / (true[last] + false[last])

    def threshold_at(self, corner: int) -> float:
        """The shortest decimal that predicts Yes for just the scores down to this corner."""
        scores = self.ranking.thresholds
        above = scores[corner - 1] if corner else math.inf
        below = scores[corner] if corner < len(scores) else -math.inf
        low, high = sigmoid(np.array([below, above])).tolist()
        for places in range(1, _MOST_PLACES + 1):
            threshold = round((low + high) / 2, places)
            if low + TOLERANCE < threshold < high - TOLERANCE:
                break
        edge = 10.0**-_MOST_PLACES
        return float(min(max(threshold, edge), 1 - edge))


def sweeps(frame: Frame) -> list[ThresholdSweep]:
    """On the training points, and then on any that are held back."""
    problem, data = frame.problem, frame.problem.data
    parts = (data.inputs, data.targets), (data.test_inputs, data.test_targets)
    return [ThresholdSweep.of(problem.ranking(frame.trained, x, y)) for x, y in parts if len(y)]


def operating_point(confusion: Confusion, roc: bool) -> tuple[float, float] | None:
    """Where these counts stand on the curve, unless they have nothing to divide by."""
    recall, (quiet, alarms) = confusion.recall.value, confusion.matrix[0].tolist()
    false_rate = alarms / (quiet + alarms) if quiet + alarms else None
    x, y = (false_rate, recall) if roc else (recall, confusion.precision.value)
    return None if x is None or y is None else (x, y)
