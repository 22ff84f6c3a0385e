"""Every view, on every valid combination of task, features, model and learner.

An exception or a numpy warning while drawing fails the test, as does a number unfit to show.
"""

import re
from itertools import product

import numpy as np
import pytest
from PySide6.QtWidgets import QWidget

from engine.document import edits
from engine.errors import InputError
from engine.files.opening import blank
from engine.maths.features import polynomial_terms
from engine.maths.losses import LOSSES
from engine.plots.sweep import sweep
from gui.window.explore import VIEWS, ViewCard
from tests.samples import trained

NOT_FOR_PEOPLE = re.compile(r"\b(nan|inf|None)\b|\de[-+]\d|[-−]0(\.0+)?(?![.\d])")


def valid_documents(classes):
    """Each comes with no points, with points of one class or value, and with mixed points."""
    for features, model in product((1, 2, 3), ("line", "one term", "degree 3", "hidden")):
        empty = blank(features, classes)
        terms = {"one term": ("x1^2",), "degree 3": polynomial_terms(features, 3)}.get(model, ())
        if model == "degree 3" and not terms:
            continue
        hidden = (3, features) * (model == "hidden")
        X = np.random.default_rng(features).normal(0, 2, (12, features)).round(1)
        mixed = np.arange(12) % classes if classes else X.sum(axis=1)
        for learner in LOSSES[empty.points.task]:
            try:
                chosen = edits.with_settings(empty, learner=learner, terms=terms, hidden=hidden)
            except InputError:
                continue
            for places, targets in ((X[:0], 0), (X, 1), (X, mixed)):
                yield edits.with_points(chosen, chosen.points.added(places, targets))


def brief_sweep(document, knob, folds, values=(), before=None):
    """The two ends on two folds, since whole sweeps of so many models would take minutes."""
    every = list(values) or knob.values(document)
    return sweep(document, knob, 2, sorted({every[0], every[-1]}))


@pytest.mark.parametrize(("classes", "combinations"), [(2, 41), (4, 17), (0, 7)])
@pytest.mark.usefixtures("short_sweeps")
def test_every_view_draws_every_valid_combination(app, monkeypatch, classes, combinations):
    monkeypatch.setattr("gui.views.sweep.sweep", brief_sweep)
    # Where there is no best fit, the pictures of the loss train ahead to see how much room to make.
    monkeypatch.setattr("engine.plots.weight_paths._MOST_VISITS_AHEAD", 100)
    # The window draws only the views in sight, so these are held beside it, all at once.
    cards = [ViewCard(kind(app.session), app.window.explore) for kind in VIEWS]
    documents = list(valid_documents(classes))
    assert len(documents) == 3 * combinations
    for card in cards:
        card.resize(380, 520)
    for document in documents:
        app.session.load(trained(document, 3).document if len(document.points) else document)
        app.session.settle()
        # Once to order any work behind the window, and once to show it.
        for _ in range(2):
            for card in cards:
                card.refresh()
            app.session.settle()
        app.window.frame_loop.tick()
        for card in cards:
            card.grab()
        for part in (*cards, app.window):
            for widget in part.findChildren(QWidget):
                words = f"{widget.accessibleName()} {widget.accessibleDescription()}"
                assert not (widget.isVisibleTo(part) and NOT_FOR_PEOPLE.search(words)), words
    for card in cards:
        card.view.closing()
        card.deleteLater()
