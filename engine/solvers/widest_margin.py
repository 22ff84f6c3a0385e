"""The shortest weights that give every constraint the margin it needs: the widest-margin line.

This is Goldfarb and Idnani's method. Start from zero and meet the worst constraint, while holding
those already met; let go of any that stops pushing. If the worst cannot be met, it and the
constraints in its way form a knot: a positive mix of their columns is zero, so helping one must
harm another.
"""

import numpy as np

from engine.maths.arrays import Floats, Indices
from engine.solvers.constraints import Constraints, lowest
from engine.solvers.span import ColumnSpace

# Work on a pool of constraints. When all are met, add this many of the worst of the rest.
POOL = 256
# The weights and the final pool; or None and a knot.
WeightsOrKnot = tuple[Floats | None, Indices]


def shortest(
    constraints: Constraints,
    needs: Floats,
    basis: Floats,
    noise: float,
    pool: Indices,
    slack: float = 1e-9,
) -> WeightsOrKnot:
    """Weights are a mix of the basis's columns, and it is the mix that is kept short.

    Columns within `noise` of cancelling count as a knot. A margin may fall short by `slack`.
    """
    mix, held, pushes = np.zeros(basis.shape[1]), np.empty(0, np.intp), np.empty(0)
    columns, span = (
        basis.T @ constraints.columns(pool),
        ColumnSpace(len(mix), len(constraints.inputs)),
    )
    for _ in range(200 + 100 * len(mix)):
        shortfalls = needs[pool] - mix @ columns
        shortfalls[held] = 0
        allowed = slack + 2e-15 * (np.abs(mix) @ np.abs(span.columns)).max(initial=0)
        if shortfalls.max(initial=0) <= allowed:
            spare = constraints.margins(basis @ mix) - needs
            spare[pool] = 0
            worst = lowest(spare, np.flatnonzero(spare < -allowed), POOL)
            if not len(worst):
                return basis @ mix, pool
            pool = np.append(pool, worst)
            columns = np.hstack([columns, basis.T @ constraints.columns(worst)])
            continue
        new, push = shortfalls.argmax(), 0.0
        while True:
            # Split the new column into a mix of the held ones, and a part that is free of them.
            axes, thinnest = span.axes, span.thinnest
            along, count = columns[:, new] @ axes, len(held)
            if thinnest < noise / 100:
                return None, pool[held]
            trades = span.trades(along[:count])
            room = along[count:] @ along[count:]
            shortfall = needs[pool[new]] - mix @ columns[:, new]
            full = shortfall / room if room > (noise * (1 + np.abs(trades).sum())) ** 2 else np.inf
            # Pushing on the new constraint eases some held ones. Stop early if one goes slack.
            faint = noise * np.abs(trades).max(initial=1)
            easing = np.flatnonzero(trades > faint)
            limits = np.maximum(pushes[easing], 0) / trades[easing]
            amount = limits.min(initial=full)
            if amount == np.inf:
                # Held columns that nearly cancel magnify the noise in the trades.
                return None, pool[np.append(held[trades < -faint / thinnest], new)]
            if full < np.inf:
                mix = mix + amount * (axes[:, count:] @ along[count:])
            pushes, push = pushes - amount * trades, push + amount
            if amount == full:
                held, pushes = np.append(held, new), np.append(pushes, push)
                span.add(columns[:, new])
                break
            slackened = int(easing[limits.argmin()])
            held, pushes = np.delete(held, slackened), np.delete(pushes, slackened)
            span.drop(slackened)
    return None, pool[np.append(held, new)]
