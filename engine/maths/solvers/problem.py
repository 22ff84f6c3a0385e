"""A fitting problem, restated in units where it is easy.

The inputs are centred, then mixed so that they spread equally in every direction ("whitened"), and
directions in which they do not spread at all are left out. The solvers see only these units, so
features that are huge, tiny, far from the origin or copies of each other all look alike to them.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from engine.maths.arrays import Floats, Indices, blocks

Outcome = Literal["optimum", "growing", "none"]

# A spread below this share of the numbers' size is only their rounding.
ROUNDING = 1e-14


@dataclass(frozen=True)
class Fit:
    weights: Floats
    # "growing": larger weights would always be better. "none": there is nothing to solve for.
    outcome: Outcome


@dataclass(frozen=True)
class Problem:
    """Minimise the mean loss of `weights @ inputs + fixed`, plus ½ weights @ penalty @ weights."""

    inputs: Floats
    targets: Floats
    classes: int
    # The bias of each score where it is not learned, as a column. Otherwise zeros.
    fixed: Floats
    learn_bias: bool
    l2: float
    # weights @ norm @ weights is |w|² in the original units, without the bias.
    norm: Floats
    # weights @ mixing applies to the original features, once `centre` is taken from them.
    mixing: Floats
    centre: Floats

    @property
    def penalty(self) -> Floats:
        return self.l2 * self.norm

    @property
    def noise(self) -> float:
        """How far rounding in the original numbers may have moved an input."""
        return ROUNDING * (10 + float((np.abs(self.mixing) @ np.abs(self.centre)).max()) / 10)

    def only(self, points: Indices) -> Self:
        return replace(self, inputs=self.inputs.take(points, axis=1), targets=self.targets[points])

    def original(self, weights: Floats) -> Floats:
        """These weights in the original units, each score's bias after its weights."""
        rows = weights.reshape(len(self.fixed), -1)
        slopes = rows @ self.mixing
        biases = rows[:, -1:] - slopes @ self.centre[:, None] if self.learn_bias else self.fixed
        return np.concatenate([slopes, biases], axis=1).ravel()


def restate(
    inputs: Floats, targets: Floats, classes: int, l2: float, start: Floats, learn_bias: bool
) -> Problem:
    features, count = inputs[:-1], len(targets)
    centre = features.sum(axis=1) / count if learn_bias else np.zeros(len(features))
    whitening = _whitening(features, centre, l2)
    rank = len(whitening)
    mixing = np.zeros((rank + learn_bias, len(features)))
    mixing[:rank] = whitening
    whitened = np.empty((len(mixing), count))
    whitened[rank:] = 1
    for part in blocks(count):
        np.matmul(whitening, features[:, part] - centre[:, None], out=whitened[:rank, part])
    rows = start.reshape(-1, len(inputs))
    fixed = np.zeros((len(rows), 1)) if learn_bias else rows[:, -1:]
    norm = mixing @ mixing.T
    return Problem(whitened, targets, classes, fixed, learn_bias, l2, norm, mixing, centre)


def _whitening(features: Floats, centre: Floats, l2: float) -> Floats:
    """Rows that turn the features' covariance, with the penalty added, into the identity."""
    count = features.shape[1]
    covariance = l2 * np.eye(len(features))
    for part in blocks(count):
        centred = features[:, part] - centre[:, None]
        covariance += centred @ (centred / count).T
    sizes = np.sqrt(covariance.diagonal() + centre**2)
    sizes[sizes == 0] = 1
    variances, axes = np.linalg.eigh(covariance / sizes / sizes[:, None])
    if variances[0] > 1e-7 * variances[-1] + 1e-20:
        return np.asarray(axes.T / sizes / np.sqrt(variances)[:, None])

    # Squaring lost the thinnest directions. QR is slower, but finds them without squaring.
    root = np.sqrt(l2 * count) * np.eye(len(features))
    for part in blocks(count):
        root = np.linalg.qr(np.vstack([root, features[:, part].T - centre]), mode="r")
    _, spreads, axes = np.linalg.svd(root / (sizes * np.sqrt(count)))
    real = spreads > ROUNDING
    rows, idle = axes[real] / spreads[real, None], axes[~real]
    # Moving along an idle direction changes no score, so use them to make the weights smallest.
    idle[np.abs(idle) < 1e-9] = 0
    rows -= np.linalg.lstsq((idle / sizes).T, (rows / sizes).T, rcond=1e-10)[0].T @ idle
    return np.asarray(rows / sizes)
