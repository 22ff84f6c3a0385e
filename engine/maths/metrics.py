"""Judging a classifier by counting."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.maths.arrays import Floats, Indices
from engine.maths.ties import TOLERANCE


class Share(NamedTuple):
    """A fraction kept as its two counts, so that it can be checked by hand."""

    part: int
    whole: int

    @property
    def value(self) -> float | None:
        return self.part / self.whole if self.whole else None


def count_pairs(targets: Floats, predicted: Floats, classes: int) -> Indices:
    """How many points of each class (rows) were given each prediction (columns)."""
    if classes > 2:
        cells = (targets * classes + predicted).astype(np.intp)
        return np.bincount(cells, minlength=classes**2).reshape(classes, classes)
    tp, is_yes, said_yes = targets @ predicted, targets.sum(), predicted.sum()
    tn = len(targets) - is_yes - said_yes + tp
    return np.array([[tn, said_yes - tp], [is_yes - tp, tp]], dtype=np.intp)


@dataclass(frozen=True, eq=False)
class Confusion:
    """The confusion matrix, true class by row. For two classes, No is 0 and Yes is 1."""

    matrix: Indices

    @property
    def counts(self) -> dict[str, int]:
        (tn, fp), (fn, tp) = self.matrix.tolist()
        return {"tp": tp, "fp": fp, "fn": fn, "tn": tn}

    @property
    def mistakes(self) -> int:
        right = self.accuracy
        return right.whole - right.part

    @property
    def accuracy(self) -> Share:
        return Share(int(self.matrix.trace()), int(self.matrix.sum()))

    @property
    def baseline(self) -> Share:
        """The accuracy of always predicting the commonest class."""
        return Share(int(self.matrix.sum(axis=1).max()), int(self.matrix.sum()))

    @property
    def precision(self) -> Share:
        """TP / (TP + FP): of those predicted Yes, the share that are."""
        return Share(int(self.matrix[1, 1]), int(self.matrix[:, 1].sum()))

    @property
    def recall(self) -> Share:
        """TP / (TP + FN): of those that are Yes, the share found."""
        return Share(int(self.matrix[1, 1]), int(self.matrix[1].sum()))

    @property
    def f1(self) -> Share:
        """2 TP / (2 TP + FP + FN): the harmonic mean of precision and recall."""
        return Share(2 * self.recall.part, self.precision.whole + self.recall.whole)


def r_squared(mean_squared_error: float, targets: Floats) -> float | None:
    """The share of the targets' variance that is explained, or None if they do not vary."""
    varies = len(targets) and targets.min() < targets.max()
    if not varies:
        return None
    explained = 1 - mean_squared_error / float(targets.var())
    return explained if abs(explained) > TOLERANCE else 0.0
