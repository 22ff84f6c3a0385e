"""Can any weights get every point right? If not, which few points are to blame?

A linear program is solved on a few points, and those it gets most wrong are added until there are
none. Its verdict stands if rounding cannot have swayed it. Otherwise exact arithmetic decides,
reading each number as the decimal that was typed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, islice

import numpy as np

from engine.maths.arrays import Flags, Floats, Indices, blocks
from engine.maths.solvers.demands import PER_ROUND, Demands, lowest, scattered
from engine.maths.solvers.exact import Simplex, whole_numbers

EPSILON = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Separability:
    separable: bool
    # Weights that get every point right, if there are any.
    weights: Floats | None
    # Otherwise, points that cannot all be right, though they could be with any one left out.
    blame: Indices = field(default_factory=lambda: np.empty(0, np.intp))


def separability(
    inputs: Floats,
    targets: Floats,
    classes: int = 2,
    fixed_bias: float | None = None,
    tie: str = "mistake",
) -> Separability:
    """Decide exactly. `tie` says what a score of 0 predicts: "yes", "no" or always a "mistake"."""
    if classes > 2:
        return _many_classes(inputs, targets, classes, learn_bias=fixed_bias is None)
    if fixed_bias is None:
        return _decide(Demands(inputs, targets, 2))
    if fixed_bias == 0:
        may_tie = targets == {"yes": 1, "no": 0, "mistake": np.nan}[tie]
        return _with_zero_bias(Demands(inputs[:-1], targets, 2), may_tie)
    return _with_bias(inputs, targets, fixed_bias)


def _with_zero_bias(demands: Demands, may_tie: Flags | None = None) -> Separability:
    found = _decide(demands, may_tie)
    if found.weights is None:
        return found
    rows = found.weights.reshape(-1, len(demands.inputs))
    return Separability(True, np.column_stack([rows, np.zeros(len(rows))]).ravel())


def _with_bias(inputs: Floats, targets: Floats, bias: float) -> Separability:
    """Weights can be rescaled, so only the bias's sign matters. A point at the origin sets that.

    Ties do not matter: a tiny rescaling moves every tied point to the same side, whichever we like.
    """
    origin = len(targets)
    inputs = np.column_stack([inputs, np.eye(len(inputs))[-1]])
    targets = np.append(targets, bias > 0)
    found = _decide(Demands(inputs, targets, 2))
    if found.weights is not None:
        return Separability(True, found.weights / found.weights[-1] * bias)
    blame = found.blame[found.blame != origin]
    return _without_spares(inputs, targets, 2, blame, np.array([origin]))


def _many_classes(inputs: Floats, targets: Floats, classes: int, learn_bias: bool) -> Separability:
    learned = inputs if learn_bias else inputs[:-1]
    # Two classes that overlap are quicker to find than a knot of several, and easier to see.
    for first, second in combinations(range(classes), 2):
        pair = np.flatnonzero((targets == first) | (targets == second))
        found = _decide(Demands(learned.take(pair, axis=1), 1.0 * (targets[pair] == first), 2))
        if not found.separable and len(np.unique(targets[pair[found.blame]])) == 2:
            return Separability(False, None, pair[found.blame])
    demands = Demands(learned, targets, classes)
    found = _decide(demands) if learn_bias else _with_zero_bias(demands)
    if found.separable:
        return found
    return _without_spares(learned, targets, classes, found.blame, np.empty(0, np.intp))


def _without_spares(
    inputs: Floats, targets: Floats, classes: int, blame: Indices, given: Indices
) -> Separability:
    for point in blame:
        rest = blame[blame != point]
        kept = np.append(rest, given)
        if not _decide(Demands(inputs[:, kept], targets[kept], classes)).separable:
            blame = rest
    return Separability(False, None, blame)


def _decide(demands: Demands, may_tie: Flags | None = None) -> Separability:
    if not demands.count:
        return Separability(True, np.zeros(demands.width))
    strict = np.ones(demands.count, dtype=bool) if may_tie is None else ~may_tie
    active = scattered(demands.count, PER_ROUND + 2 * demands.width)
    while True:
        columns = demands.columns(active)
        weights, binding = _linear_program(columns, strict[active])
        if weights is None:
            break
        margins, unsure = _check(demands, weights)
        if not len(unsure):
            return Separability(True, weights)
        worst = np.setdiff1d(lowest(margins, unsure, PER_ROUND + demands.width), active)
        if not len(worst):
            break
        active = np.append(active, worst)
    if _surely_cancel(np.vstack([columns, strict[active]], dtype=float)[:, binding]):
        return _blaming(demands, active[binding])
    return _decide_exactly(demands, strict, active[binding])


def _blaming(demands: Demands, impossible: Indices) -> Separability:
    return Separability(False, None, np.unique(impossible % len(demands.targets)))


def _check(demands: Demands, weights: Floats) -> tuple[Floats, Indices]:
    """The margins, and the demands whose margin is not above what rounding could add to it."""
    inputs = demands.inputs
    sizes = np.abs(weights).reshape(-1, len(inputs)).sum(axis=0) * (len(inputs) + 2) * EPSILON
    rounding = np.concatenate([sizes @ np.abs(inputs[:, part]) for part in blocks(inputs.shape[1])])
    margins = demands.margins(weights)
    return margins, np.flatnonzero(margins.reshape(-1, len(rounding)) <= rounding)


def _linear_program(columns: Floats, strict: Flags) -> tuple[Floats | None, Flags]:
    """Make the least margin as large as weights of bounded size allow.

    Returns the weights, unless that margin is zero, and the demands that hold it down.
    """
    import highspy

    # Change units so that the columns spread equally in every direction.
    sizes = np.abs(columns).max(axis=1, keepdims=True)
    sizes[sizes == 0] = 1
    axes, spreads, rows = np.linalg.svd(columns / sizes, full_matrices=False)
    real = spreads > 16 * EPSILON * spreads[0]
    matrix = np.column_stack([rows[real].T * np.sqrt(len(strict)), -1.0 * strict])
    count, width = matrix.shape

    program = highspy.Highs()
    program.setOptionValue("output_flag", False)
    program.setOptionValue("presolve", "off")
    program.addVars(width, np.full(width, -1.0), np.ones(width))
    program.changeColCost(width - 1, -1)
    starts, places = np.arange(count) * width, np.tile(np.arange(width), count)
    no_limit = np.full(count, highspy.kHighsInf)
    program.addRows(count, np.zeros(count), no_limit, matrix.size, starts, places, matrix.ravel())
    program.run()
    solution = program.getSolution()
    *weights, least = solution.col_value
    binding = np.array(solution.row_dual) > 1e-11
    if least < 1e-12:
        return None, binding
    return (axes[:, real] / spreads[real] / sizes) @ np.array(weights), binding


def _surely_cancel(columns: Floats) -> bool:
    """Whether a positive mix of the columns is (0, …, 0, 1), allowing for all rounding."""
    size = len(columns)
    if columns.shape[1] != size or not np.linalg.slogdet(columns).sign:
        return False
    inverse = np.linalg.inv(columns)
    rounding = (size + 2) * EPSILON * (np.abs(inverse) @ np.abs(columns))
    doubt = (np.abs(inverse @ columns - np.eye(size)) + rounding).sum(axis=1).max()
    mix = inverse[:, -1]
    return bool(doubt < 0.5 and mix.min() > 2 * doubt * mix.max())


def _decide_exactly(demands: Demands, strict: Flags, suspects: Indices) -> Separability:
    def read(chosen: Indices) -> Iterator[tuple[int, list[int]]]:
        """Each distinct column among these, in whole numbers."""
        seen = set()
        for part in blocks(len(chosen)):
            for demand, column in zip(chosen[part], demands.columns(chosen[part]).T, strict=True):
                if (key := (column.tobytes(), strict[demand])) not in seen:
                    seen.add(key)
                    yield int(demand), [*whole_numbers(column), int(strict[demand])]

    simplex = Simplex(demands.width)
    columns = dict(read(suspects))
    while True:
        if columns:
            simplex.settle(columns)
        if simplex.impossible:
            return _blaming(demands, simplex.mix())
        weights = simplex.weights()
        margins, unsure = _check(demands, weights)
        worst_first = read(unsure[np.argsort(margins[unsure])])
        failed = dict(
            islice((item for item in worst_first if not simplex.meets(item[1])), PER_ROUND)
        )
        if not failed:
            return Separability(True, weights)
        columns |= failed
