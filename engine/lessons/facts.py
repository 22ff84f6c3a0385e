"""Named numbers about a frame. Tasks are goals for these, and a lesson's text cites them."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from engine.document.points import NO, YES
from engine.errors import InputError
from engine.language import tr
from engine.maths.geometry import axis_crossing, slope
from engine.maths.losses import LOSSES, sigmoid, sign, zero_one_loss
from engine.maths.metrics import Confusion, Share
from engine.training.folds import MOST_FOLDS, cross_validate
from engine.training.frame import Frame
from engine.training.knobs import DEGREE
from engine.training.problem import Tally
from engine.words.numbers import parse_amount, parse_number
from engine.words.probe import chances, working

# A fact is one number or several. None stands for one that is undefined just now.
Value = float | Iterable[float | None] | None
Fact = Callable[..., Value]
_MOST_IN_FOLDS = 200
# These may be written as percentages.
SHARES = ("accuracy", "precision", "recall", "f1", "baseline", "held-accuracy", "fold-accuracy")


def _confusion(tally: Tally | None) -> Confusion:
    if tally is None or tally.confusion is None:
        raise LookupError
    return tally.confusion


def _share(name: str) -> Fact:
    def value(frame: Frame) -> Value:
        share: Share = getattr(_confusion(frame.tally), name)
        return share.value

    return value


def _cell(name: str) -> Fact:
    return lambda frame: _confusion(frame.tally).counts[name]


def _crossing(frame: Frame, axis: float) -> Value:
    if not frame.document.has_straight_boundary:
        return None
    drawn = frame.document.drawn(frame.weights).tolist()
    return axis_crossing(drawn[:-1][int(axis) - 1], drawn[-1])


def _auc(frame: Frame) -> Value:
    data = frame.problem.data
    return frame.problem.ranking(frame.trained, data.inputs, data.targets).auc


def _of_a_yes(function: Callable[..., np.ndarray]) -> Fact:
    """A loss or an error, for a Yes at a given score, which is then its margin too."""
    return lambda frame, score: float(function(np.array([score]), np.ones(1))[0])


def _sigmoid_slope(frame: Frame, score: float) -> Value:
    chance = float(sigmoid(np.array([score]))[0])
    return chance * (1 - chance)


def _line_through_codes(frame: Frame, x: float) -> Value:
    line = frame.line_through_codes
    return line.slope * x + line.at_zero if line else None


def _value(frame: Frame, number: float) -> float:
    return float(frame.document.points.y[int(number) - 1])


def _score_of_point(frame: Frame, number: float) -> float:
    return float(frame.scores_at(frame.document.points.X[[int(number) - 1]]).item())


def _residual(frame: Frame, number: float) -> Value:
    if frame.document.has_classes:
        return None
    return _value(frame, number) - _score_of_point(frame, number)


def _margin(frame: Frame, number: float) -> Value:
    if not frame.document.is_yes_no:
        return None
    return float(sign(np.array(_value(frame, number)))) * _score_of_point(frame, number)


def _in_use(frame: Frame) -> int:
    return int(np.count_nonzero(frame.weights[~frame.document.model.is_bias]))


def _zeros(frame: Frame) -> Value:
    weights = frame.weights[~frame.document.model.is_bias]
    return len(weights) - _in_use(frame), len(weights)


def _fold_accuracy(frame: Frame, folds: float) -> Value:
    """Each fold is trained as the sweep trains it. A task asks at every frame, so it is bounded."""
    training = frame.problem.data.count
    if not 2 <= folds <= min(training, MOST_FOLDS) or training > _MOST_IN_FOLDS:
        return None
    return cross_validate(frame.document, int(folds), DEGREE.goal).accuracy


def _height(frame: Frame) -> float:
    from engine.plots.loss_surface import height_of

    return height_of(frame, zero_one=False)


def _gradient(frame: Frame) -> list[float]:
    from engine.plots.loss_surface import gradient_of

    return gradient_of(frame)


def _of_a_single_step(read: Callable[..., Value]) -> Fact:
    return lambda frame: read(frame.step) if frame.step and frame.step.size == 1 else None


# These are asked of a spot: the values given after the name, or else the scene's probe.
AT_A_SPOT: dict[str, Fact] = {
    "spot": lambda frame, *spot: spot,
    "score": lambda frame, *spot: frame.scores_at(np.array([spot])).ravel().tolist(),
    "evidence": lambda frame, *spot: working(frame, spot).evidence,
    "factors": lambda frame, *spot: [
        value for part in working(frame, spot).products for value in (part.weight, part.value)
    ],
    "products": lambda frame, *spot: [part.result for part in working(frame, spot).products],
    "probability": lambda frame, *spot: chances(frame, spot)[1],
}
# These are asked of a Yes with some score: the one given, or else the scene's reading.
AT_A_SCORE: dict[str, Fact] = {
    "reading": lambda frame, score: score,
    "sigmoid": lambda frame, score: float(sigmoid(np.array([score]))[0]),
    "sigmoid-slope": _sigmoid_slope,
    "zero-one-loss": _of_a_yes(zero_one_loss),
    **{f"{key}-loss": _of_a_yes(loss.value) for key, loss in LOSSES["classify"].items()},
    **{f"{key}-error": _of_a_yes(loss.error) for key, loss in LOSSES["classify"].items()},
}
FACTS: dict[str, Fact] = {
    **AT_A_SPOT,
    **AT_A_SCORE,
    "signs": lambda frame: sign(np.array([YES, NO], dtype=float)).tolist(),
    "odds": lambda frame: (frame.document.threshold, 1 - frame.document.threshold),
    "weights": lambda frame: frame.weights.tolist(),
    "w": lambda frame, index: frame.weights[:-1][int(index) - 1],
    "b": lambda frame: frame.weights[-1],
    "length": lambda frame: math.hypot(*frame.weights[~frame.document.model.is_bias]),
    "hurdle": lambda frame: frame.document.cut - frame.weights[-1],
    "crossing": _crossing,
    "slope": lambda frame: slope(*frame.weights[:2].tolist()),
    "cut": lambda frame: frame.document.cut,
    "threshold": lambda frame: frame.document.threshold,
    "points": lambda frame: len(frame.document.points),
    "at-origin": lambda frame: int((~frame.document.points.X.any(axis=1)).sum()),
    "point": lambda frame, number: frame.document.points.X[int(number) - 1].tolist(),
    "value": _value,
    "residual": _residual,
    "margin": _margin,
    "codes": lambda frame: range(len(frame.document.points.class_names)),
    "classes": lambda frame: len(frame.document.points.class_names),
    "features": lambda frame: frame.document.features,
    "size": lambda frame: frame.document.model.size,
    "units": lambda frame: frame.document.settings.hidden,
    "layers": lambda frame: len(frame.document.settings.hidden),
    "rate": lambda frame: frame.problem.rate,
    "penalty": lambda frame: frame.problem.l2,
    "c": lambda frame: 1 / (frame.problem.l2 * frame.problem.data.count),
    "batch": lambda frame: frame.problem.batch,
    "finish": lambda frame: frame.finish,
    "l1": lambda frame: frame.problem.l1,
    "degree": lambda frame: DEGREE.value_in(frame.document),
    "in-use": _in_use,
    "zeros": _zeros,
    "fold-accuracy": _fold_accuracy,
    "step": lambda frame: frame.now.step,
    "updates": lambda frame: frame.now.updates,
    "passes": lambda frame: frame.now.passes,
    "visited": _of_a_single_step(lambda step: step.points[0] + 1),
    "inputs": _of_a_single_step(lambda step: step.inputs[:, 0].tolist()),
    "scored": _of_a_single_step(lambda step: step.scores.ravel().tolist()),
    "error": _of_a_single_step(lambda step: step.errors.ravel().tolist()),
    "loss": lambda frame: frame.tally.loss,
    "total-loss": lambda frame: (frame.tally.loss or 0) * frame.tally.count,
    "height": _height,
    "gradient": lambda frame, index: _gradient(frame)[int(index) - 1],
    "steepness": lambda frame: math.hypot(*_gradient(frame)),
    "worst-loss": lambda frame: max(point.loss for point in frame.timeline.checkpoints),
    "mistakes": lambda frame: _confusion(frame.tally).mistakes,
    "right": lambda frame: _confusion(frame.tally).accuracy,
    **{name: _cell(name) for name in ("tp", "fp", "fn", "tn")},
    **{name: _share(name) for name in ("accuracy", "precision", "recall", "f1", "baseline")},
    **{
        f"{name}-parts": lambda frame, name=name: getattr(_confusion(frame.tally), name)
        for name in ("precision", "recall")
    },
    "auc": _auc,
    "held": lambda frame: frame.test.count if frame.test else 0,
    "held-accuracy": lambda frame: _confusion(frame.test).accuracy.value,
    "code-line": _line_through_codes,
    "code-right": lambda frame: frame.line_through_codes and frame.line_through_codes.right,
}


def _of_a_rival(fact: Fact) -> Fact:
    return lambda frame, turn, *rest: fact(frame.of_lane(int(turn)), *rest) if turn > 0 else None


# Such as `rival-loss 1`, for the first rival.
FACTS |= {
    f"rival-{name}": _of_a_rival(FACTS[name])
    for name in ("loss", "mistakes", "held-accuracy", "rate", "batch", "passes", "finish")
}


class Sight(NamedTuple):
    """All that facts are read from."""

    frame: Frame
    probe: tuple[float, ...] | None = None
    reading: float | None = None


@dataclass(frozen=True)
class Query:
    """A fact's name and the numbers that follow it, such as `score 2 1`."""

    name: str
    arguments: tuple[float, ...] = ()
    # Which one of several numbers, from 1, as in `codes #2`. With 0, all of them.
    part: int = 0

    @classmethod
    def parse(cls, text: str) -> "Query":
        if picked := re.fullmatch(r"([^#]*)#([1-9][0-9]?)\s*", text):
            return replace(cls.parse(picked[1]), part=int(picked[2]))
        name, *rest = text.split() or [""]
        if name not in FACTS:
            raise InputError(
                tr("“{name}” is not a number that a lesson can ask for.", name=name[:40])
            )
        return cls(name, tuple(parse_number(each, as_in_english=True) for each in rest))

    def values(self, sight: Sight) -> list[float]:
        """Nothing, where the fact is undefined or does not apply to this frame."""
        arguments: tuple[float | None, ...] = self.arguments
        if not arguments and self.name in AT_A_SPOT:
            arguments = sight.probe or ()
        elif not arguments and self.name in AT_A_SCORE:
            arguments = (sight.reading,)
        try:
            value = FACTS[self.name](sight.frame, *arguments)
        except (LookupError, ValueError, TypeError, ArithmeticError):
            return []
        values = list(value) if isinstance(value, Iterable) else [value]
        if self.part:
            values = values[self.part - 1 : self.part]
        return [float(value) for value in values if value is not None]


_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "≤": operator.le,
    "≥": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": lambda value, wanted: math.isclose(value, wanted, abs_tol=1e-9),
}


@dataclass(frozen=True)
class Condition:
    """Part of a task, such as `recall = 100%` or `mistakes <= 2`."""

    query: Query
    comparison: str
    wanted: float

    @classmethod
    def parse(cls, text: str) -> "Condition":
        parts = re.split(f"({'|'.join(_COMPARISONS)})", text)
        if len(parts) != 3:
            raise InputError(tr("A goal looks like “recall = 100%”, not “{text}”.", text=text[:40]))
        name, comparison, amount = (part.strip() for part in parts)
        return cls(Query.parse(name.lower()), comparison, parse_amount(amount, as_in_english=True))

    def holds(self, sight: Sight) -> bool:
        values = self.query.values(sight)
        return len(values) == 1 and _COMPARISONS[self.comparison](values[0], self.wanted)
