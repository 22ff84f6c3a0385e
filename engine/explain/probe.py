"""One spot's score, term by term."""

from dataclasses import dataclass

import numpy as np

from engine.explain.equations import input_names, score_name
from engine.explain.numbers import (
    bracketed,
    comes_to,
    number,
    place,
    probability,
    rounded,
    weight_digits,
    written,
)
from engine.frame import Frame
from engine.maths.features import inputs_of
from engine.maths.losses import sigmoid, softmax
from engine.maths.ties import zero_if_tiny

Spot = tuple[float, ...]
_MOST_PRODUCTS = 6


@dataclass(frozen=True)
class Product:
    name: str
    weight: float
    value: float

    @property
    def result(self) -> float:
        return self.weight * self.value


@dataclass(frozen=True)
class Working:
    """Evidence is w·x. It predicts Yes if it clears the hurdle, which is −b at the usual cut."""

    products: tuple[Product, ...]
    evidence: float
    bias: float
    hurdle: float
    score: float


def working(frame: Frame, spot: Spot) -> Working:
    """For a model with one score, in the units of the axes."""
    document, weights = frame.document, frame.weights.tolist()
    values = inputs_of(np.array([spot]), document.settings.terms)[:-1, 0].tolist()
    products = tuple(map(Product, input_names(document), weights, values))
    results = np.array([product.result for product in products])
    evidence = float(zero_if_tiny(results.sum(), np.abs(results).sum()))
    score = float(frame.scores_at(np.array([spot]))[0])
    return Working(products, evidence, weights[-1], document.cut - weights[-1], score)


def chances(frame: Frame, spot: Spot) -> list[float]:
    """Each class's probability, or nothing if the learner gives none."""
    if not frame.document.loss.has_probabilities:
        return []
    scores = frame.scores_at(np.array([spot]))
    shares = softmax(scores) if scores.ndim == 2 else sigmoid(np.array([-scores, scores]))
    return [float(share) for share in shares[:, 0]]


def verdict_words(frame: Frame, spot: Spot) -> str:
    document, at = frame.document, np.array([spot])
    said = float(frame.predictions_at(at)[0])
    if not document.has_classes:
        return f"{place(spot)} → {number(said, 4)}"
    name, shares = document.points.class_names[int(said)], chances(frame, spot)
    if not document.is_yes_no:
        return f"{place(spot)} → {name}"
    chance = f", probability {probability(shares[1])}" if shares else ""
    return f"{place(spot)}: score {number(float(frame.scores_at(at)[0]))}{chance} → {name}"


def probe_lines(frame: Frame, spot: Spot) -> list[tuple[str, str]]:
    """The working, as names and values."""
    document, at = frame.document, np.array([spot])
    names, scores = document.points.class_names, frame.scores_at(at).ravel().tolist()
    if document.has_one_score:
        lines = _sum_lines(working(frame, spot), score_name(document))
    else:
        owners = [f"Score of {name}" for name in names] if len(scores) > 1 else ["score"]
        lines = list(zip(owners, map(number, scores), strict=True))
    shares = list(zip(names, chances(frame, spot), strict=False))[document.is_yes_no :]
    lines += [(f"Probability of {name}", probability(share)) for name, share in shares]
    return [*lines, ("Predicts", names[int(frame.predictions_at(at)[0])])] if names else lines


def _sum_lines(worked: Working, total: str) -> list[tuple[str, str]]:
    """In the fewest digits for which the printed numbers give the printed score."""
    listed, rest = worked.products[:_MOST_PRODUCTS], worked.products[_MOST_PRODUCTS:]
    score = rounded(worked.score, 4)
    for digits in range(3, 16):
        weights = [rounded(p.weight, max(digits, weight_digits(p.weight))) for p in listed]
        values = [rounded(p.value, digits + 1) for p in listed]
        results = [rounded(float(w * x), digits + 1) for w, x in zip(weights, values, strict=True)]
        others = rounded(sum(p.result for p in rest), digits + 1)
        evidence = sum(results, others)
        bias = rounded(worked.bias, max(digits, weight_digits(worked.bias)))
        if comes_to(evidence + bias, score, 4, bias):
            break
    lines = [
        (f"{p.name}:  {written(w)} × {bracketed(written(x))}", written(result))
        for p, w, x, result in zip(listed, weights, values, results, strict=True)
    ]
    return [
        *lines,
        *[(f"The other {len(rest)} terms", written(others))] * bool(rest),
        ("Their sum, w·x", written(evidence.normalize())),
        ("Bias b", written(bias)),
        (f"{total} = w·x + b", written(score)),
    ]
