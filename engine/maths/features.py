"""Extra inputs made from the features. They bend the boundary, while the model stays linear."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import numpy as np

from engine.maths.arrays import BLOCK, Floats, blocks

HIGHEST_DEGREE = 6
_MOST_FEATURES_FOR_TERMS = 2
# A term is written as on the command line: x1^2, x1*x2, sin(x1), or this one, which makes a bowl.
BOWL = "x1^2+x2^2"
_POWER = re.compile(r"x(\d)(?:\^(\d))?")


@cache
def polynomial_terms(features: int, degree: int) -> tuple[str, ...]:
    """Every product of features from degree 2 up to `degree`, lowest first."""
    if features > _MOST_FEATURES_FOR_TERMS:
        return ()
    powers = [p for p in product(range(degree, -1, -1), repeat=features) if 2 <= sum(p) <= degree]
    return tuple(
        "*".join(f"x{i}^{n}" if n > 1 else f"x{i}" for i, n in enumerate(power, 1) if n)
        for power in sorted(powers, key=sum)
    )


def degree_of(features: int, terms: tuple[str, ...]) -> int | None:
    """The degree of which these are all the terms, if there is one."""
    degrees = range(1, HIGHEST_DEGREE + 1)
    return next((d for d in degrees if polynomial_terms(features, d) == terms), None)


@cache
def known_terms(features: int) -> tuple[str, ...]:
    """The terms on offer, in the order in which their weights are kept."""
    if features > _MOST_FEATURES_FOR_TERMS:
        return ()
    sines = tuple(f"sin(x{i})" for i in range(1, features + 1))
    bowl = (BOWL,) if features == 2 else ()
    return (*polynomial_terms(features, HIGHEST_DEGREE), *bowl, *sines)


def factors(term: str) -> list[tuple[int, int]]:
    """Each feature that a term mentions, counting from 0, with its power."""
    return [(int(feature) - 1, int(power or 1)) for feature, power in _POWER.findall(term)]


def term_degree(term: str) -> int:
    return 2 if term == BOWL else sum(power for _, power in factors(term))


def term_values(term: str, features: Floats) -> Floats:
    """A term's value at each point, given a row for each feature."""
    # Repeated multiplication is many times faster than a general power.
    parts = [features[feature] for feature, power in factors(term) for _ in range(power)]
    if term.startswith("sin"):
        return np.asarray(np.sin(parts[0]))
    if term == BOWL:
        return np.asarray(features[0] ** 2 + features[1] ** 2)
    value: Floats = parts[0] * parts[1]
    for part in parts[2:]:
        value *= part
    return value


def as_typed(inputs: list[float], features: int, terms: Sequence[str]) -> list[Fraction]:
    """One point's inputs with no rounding: 0.1² is 0.01. Only a sine stays as it was computed."""
    typed = [Fraction(repr(value)) for value in inputs]
    for row, term in enumerate(terms, features):
        powers = [typed[feature] ** power for feature, power in factors(term)]
        if not term.startswith("sin"):
            typed[row] = Fraction(sum(powers) if term == BOWL else prod(powers))
    return typed


def inputs_of(X: Floats, terms: Sequence[str] = ()) -> Floats:
    """The model's inputs at the points `X (n, d)`: the features, the terms, and the bias's 1."""
    count, features = X.shape
    inputs = np.empty((features + len(terms) + 1, count))
    # Turning many columns into rows is three times quicker in pieces that fit the cache.
    for block in blocks(count, 2 * BLOCK // features):
        inputs[:features, block] = X[block].T
    for row, term in enumerate(terms, features):
        inputs[row] = term_values(term, inputs[:features])
    inputs[-1] = 1
    return inputs
