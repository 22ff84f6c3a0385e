"""Names, scales and documents that are allowed, but that nobody planned for."""

from dataclasses import replace

import numpy as np

from engine.document import edits
from engine.document.points import PointSet
from engine.document.rivals import Rival
from engine.document.settings import KEEPS, learners_for
from engine.document.viewport import fitted
from engine.errors import InputError
from engine.files.opening import untrained
from engine.maths.features import polynomial_terms
from engine.maths.optimisers import OPTIMISERS
from tests.samples import without_curve

NAMES = (
    "<b>age<30</b> &amp; x<y",
    "<img src='x'>",
    "{0} {} {x} %s %1",
    "=SUM(A1:A9)",
    "🐧 mass 👩🏽‍🔬",
    "גובה (ס״מ)",
    "الوزن",
    'a "quoted", name; [*] \\',
    '"points": [',
    "long " * 30 + "name",
    "x₁",
    "1",
)
# The size of a feature, and how far from 0 it lies.
SCALES = ((1, 0), (1, 0), (1, 0), (1e-9, 0), (1e-3, 0), (1e6, 0), (1e12, 0), (1, 1e9))


def awkward_points(random, count=None):
    features, classes = random.choice((1, 2, 2, 2, 3, 5)), random.choice((0, 2, 2, 2, 3, 6))
    count = random.choice((1, 2, 7, 40)) if count is None else count
    generator = np.random.default_rng(random.getrandbits(32))
    Z = generator.normal(0, 1.5, (count, features))
    y = Z.sum(axis=1) + generator.normal(0, random.choice((0.01, 1)), count)
    y = np.digitize(y, np.linspace(-2, 2, classes + 1)[1:-1]).astype(float) if classes else y
    sizes, offsets = np.array(random.choices(SCALES, k=features)).T
    label, *names = random.sample(NAMES, 1 + min(features, 3) + classes)
    names[:0] = [f"column {number}" for number in range(3, features)]
    return PointSet(Z * sizes + offsets, y, tuple(names[:features]), tuple(names[features:]), label)


def awkward_document(random, count=None):
    """Any kind of document, some way into its run, perhaps with a race, a pin and a mark."""
    document = untrained(awkward_points(random, count))
    document = replace(document, viewport=fitted(document.viewport, document.points))

    def learner():
        return random.choice(list(learners_for(document.points, document.settings)))

    changes = [
        lambda: edits.with_settings(document, standardise=True),
        lambda: edits.with_settings(document, learner=learner()),
        lambda: edits.with_settings(document, shuffle=True, batch=random.choice((1, 3, 0))),
        lambda: edits.with_settings(document, rate=random.choice((0.03, 1e30)), decay=0.1),
        lambda: edits.with_settings(document, holdout=0.25, l2=0.01),
        lambda: edits.with_settings(document, learn_bias=False, summed=True),
        lambda: edits.with_settings(document, terms=polynomial_terms(document.features, 2)),
        lambda: edits.with_settings(document, hidden=(3, 2)),
        lambda: edits.with_settings(document, optimiser=random.choice(list(OPTIMISERS)), l1=0.01),
        lambda: edits.with_settings(document, keep=random.choice(list(KEEPS)), balance=True),
        lambda: edits.with_rivals(
            document,
            [Rival.of(learner=learner(), rate=None), Rival.of(learner=learner(), rate=0.01)],
        ),
        lambda: edits.with_pin(document, random.choice(NAMES)),
        lambda: edits.with_rivals(
            document,
            [
                Rival.of(terms=polynomial_terms(document.features, 3), hidden=()),
                Rival.of(standardise=True, batch=2, optimiser="adam"),
            ],
        ),
        lambda: edits.with_threshold(document, 0.3),
        lambda: edits.with_new_random_start(document),
    ]
    for change in random.sample(changes, random.randrange(6)):
        try:
            document = without_curve(change(), random.randrange(8)).document
        except InputError:
            continue
    return document
