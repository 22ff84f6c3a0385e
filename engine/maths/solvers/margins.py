"""The widest margin, and the direction in which weights can grow for ever."""

from dataclasses import dataclass

import numpy as np

from engine.maths.arrays import Flags, Floats
from engine.maths.solvers.demands import PER_ROUND, Demands, lowest, scattered
from engine.maths.solvers.problem import Problem


@dataclass(frozen=True)
class Growth:
    """Weights that can be added without limit, since they make no margin smaller."""

    direction: Floats
    # The demands that it helps, each by 1 or more. The rest lie exactly on its boundary.
    helped: Flags
    # The directions that matter to the rest, as columns.
    remaining: Floats


def free_directions(problem: Problem) -> Floats:
    """Every way to change the margins. Adding the same to all classes' scores is not one."""
    width = len(problem.inputs)
    if problem.classes == 2:
        return np.eye(width)
    contrasts = np.linalg.svd(np.ones((1, problem.classes)))[2][1:]
    return np.kron(contrasts.T, np.eye(width)).astype(float)


def find_growth(problem: Problem) -> Growth | None:
    """None if every direction makes some margin smaller, so that a finite optimum exists."""
    demands = Demands(problem.inputs, problem.targets, problem.classes)
    free = free_directions(problem)
    remaining, helped = free[:, :0], np.ones(demands.count, dtype=bool)
    noise = problem.noise
    while free.shape[1] and helped.any():
        needs = np.where(helped, 1.0, -np.inf)
        direction, knot = _shortest(demands, needs, free, noise)
        if direction is not None:
            widest = _shortest(demands, needs, _in_original_units(problem, free), noise)[0]
            return Growth(direction if widest is None else widest, helped, remaining)
        # Helping one demand of a knot harms another, so keep to directions that move none of them.
        axes = np.linalg.svd(knot)[0]
        pinned = max(1, knot.shape[1] - 1)
        remaining = np.hstack([remaining, free @ axes[:, :pinned]])
        free = free @ axes[:, pinned:]
        reach = np.zeros(demands.count)
        for way in free.T:
            np.maximum(reach, np.abs(demands.margins(way)), out=reach)
        helped &= reach > 100 * noise
    return None


def widest_margin(problem: Problem, needs: Floats) -> Floats | None:
    """The smallest weights, in the original units, that give every point the margin it needs."""
    demands, free = Demands(problem.inputs, problem.targets, 2), free_directions(problem)
    any_weights = _shortest(demands, needs, free, problem.noise)[0]
    if any_weights is None:
        return None
    widest = _shortest(demands, needs, _in_original_units(problem, free), problem.noise)[0]
    return any_weights if widest is None else widest


def _in_original_units(problem: Problem, free: Floats) -> Floats:
    """The same directions, rescaled to cost alike in |w|². The bias is nearly free."""
    norm = np.kron(np.eye(len(problem.fixed)), problem.norm)
    costs, axes = np.linalg.eigh(free.T @ norm @ free)
    if costs[-1] <= 1e-12 * np.trace(problem.norm):
        return free
    least = costs[costs > 1e-10 * costs[-1]][0]
    return np.asarray(free @ axes / np.sqrt(np.maximum(costs / least, 1e-8)))


def _shortest(
    demands: Demands, needs: Floats, basis: Floats, noise: float
) -> tuple[Floats | None, Floats]:
    """The shortest mix of the basis with margins ≥ needs; or else a knot of columns that cancel.

    This is Goldfarb and Idnani's method: from zero, meet the worst demand while holding those
    already met, and let go of any that stops pushing.
    """
    width = basis.shape[1]
    mix, held, pushes = np.zeros(width), np.empty((width, 0)), np.empty(0)
    pool = scattered(demands.count, 8 * PER_ROUND)
    columns = basis.T @ demands.columns(pool)
    for _ in range(200 + 100 * width):
        shortfalls = needs[pool] - mix @ columns
        slack = 1e-9 + 1e-14 * np.linalg.norm(basis @ mix)
        if shortfalls.max() <= slack:
            spare = demands.margins(basis @ mix) - needs
            spare[pool] = 0
            worst = lowest(spare, np.flatnonzero(spare < -slack), 8 * PER_ROUND)
            if not len(worst):
                return basis @ mix, held
            pool = np.append(pool, worst)
            columns = basis.T @ demands.columns(pool)
            continue
        column, need = columns[:, shortfalls.argmax()], needs[pool[shortfalls.argmax()]]
        push = 0.0
        while True:
            axes, triangle = np.linalg.qr(held, mode="complete")
            along, count = column @ axes, len(pushes)
            trades = np.linalg.solve(triangle[:count], along[:count])
            room = along[count:] @ along[count:]
            blur = noise * (1 + np.abs(trades).sum())
            full = (need - mix @ column) / room if room > blur**2 else np.inf
            easing = np.flatnonzero(trades > blur)
            limits = pushes[easing] / trades[easing]
            amount = limits.min(initial=full)
            if amount == np.inf:
                return None, np.column_stack([held[:, trades < -blur], column])
            if full < np.inf:
                mix = mix + amount * (axes[:, count:] @ along[count:])
            pushes, push = pushes - amount * trades, push + amount
            if amount == full:
                held, pushes = np.column_stack([held, column]), np.append(pushes, push)
                break
            kept = np.arange(count) != easing[limits.argmin()]
            held, pushes = held[:, kept], pushes[kept]
    return None, held
