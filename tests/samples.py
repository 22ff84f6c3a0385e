"""Small documents that many tests start from."""

from functools import partial

import numpy as np

from engine.document import edits
from engine.document.points import PLAIN_FEATURES, PointSet
from engine.files.opening import untrained
from engine.training.runner import Runner, Train

# Li Hang, Statistical Learning Methods, example 2.1.
LI_HANG = [(3, 3, 1), (4, 3, 1), (1, 1, 0)]
XOR = [(-1, -1, 0), (-1, 1, 1), (1, -1, 1), (1, 1, 0)]
# Price, rating, and whether it was bought.
HOMEWORK = [(2, 8, 1), (7, 3, 0), (4, 7, 1), (8, 6, 0), (3, 2, 0), (6, 9, 1)]


def document_of(rows, start=None, classes=("No", "Yes"), **settings):
    """Each row is a point's features, then its target."""
    table = np.array(rows, dtype=float)
    X, y = table[:, :-1].copy(), table[:, -1].copy()
    document = untrained(PointSet(X, y, PLAIN_FEATURES[: X.shape[1]], classes))
    document = edits.with_settings(document, **settings)
    return document if start is None else edits.with_start(document, start)


def noisy_rows(count, seed=0, noise=1.0):
    """Points either side of a slanting line, with some on the wrong side unless noise is 0."""
    generator = np.random.default_rng(seed)
    X = generator.normal(0, 1.7, (count, 2))
    return np.column_stack([X, X @ [1.0, -0.7] + 0.6 + noise * generator.logistic(size=count) > 0])


def trained(document, steps=None, draws_curve=True):
    """The frame at the run's ending, or after so many more steps."""
    goal = Train() if steps is None else Train(document.now.step + steps, to_any_ending=False)
    return Runner(draws_curve).frame(document, goal)


# As the command line trains. Measuring the curve takes longer than a short run's steps.
without_curve = partial(trained, draws_curve=False)


def wide_rows(count, features, task="classify", noise=0.5):
    """Points of many features, in unlike units, whose target follows a weighted sum of them."""
    generator = np.random.default_rng(features)
    X = generator.normal(size=(count, features))
    score = X @ generator.normal(size=features) / features**0.5
    score += noise * generator.normal(size=count)
    targets = {"classify": score > 0, "multiclass": np.digitize(score, [-0.5, 0.5])}
    X = X * generator.uniform(0.5, 2, features) + generator.uniform(-1, 1, features)
    return np.column_stack([X.round(3), targets.get(task, score.round(3))])
