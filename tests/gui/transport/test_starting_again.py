import numpy as np

from engine.session.ordering import order_matters
from tests.samples import LI_HANG, document_of


def overlapping(in_order):
    random = np.random.default_rng(1)
    classes = np.repeat([1, 0], 100)
    rows = np.column_stack([random.normal(classes[:, None] * 2.0, 1, (200, 2)).round(1), classes])
    return document_of(rows if in_order else random.permutation(rows), standardise=True)


def test_start_from_zero_stands_beside_reset_only_when_they_differ(app):
    app.load(document_of(LI_HANG))
    app.press(app.transport.step)
    assert not app.transport.from_zero.isVisible()
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    app.press(app.transport.from_zero)
    assert app.weights == [0, 0, 0] and not app.transport.from_zero.isVisible()
    app.command("undo")
    assert app.weights == [1, 1, -3]


def test_shuffle_is_offered_for_sorted_points_and_helps(app):
    app.load(overlapping(in_order=True))
    app.key("End")
    app.wait(lambda: "sorted by class" in app.caption, "word of the order", 10)
    before = app.session.frame.tally.confusion.mistakes
    app.offer("Shuffle")
    app.key("End")
    assert app.session.frame.tally.confusion.mistakes < before - 10
    assert "sorted by class" not in app.caption


def test_the_order_is_blamed_only_where_it_is_a_cause():
    assert not order_matters(overlapping(in_order=False))
    sorted_but_separable = [(x, x % 3, int(x > 0)) for x in range(-20, 20)]
    assert not order_matters(document_of(sorted_but_separable))


def test_its_key_works_in_a_run_that_began_at_zero(app):
    app.load(document_of(LI_HANG))
    app.key("PgDown")
    assert app.weights == [3, 3, 1]
    app.key("Shift+Home")
    assert app.weights == [0, 0, 0] and app.session.frame.now.step == 0
