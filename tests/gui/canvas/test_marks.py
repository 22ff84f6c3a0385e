"""Markers, rings, numbers and the key, from four points to thousands."""

import numpy as np
import pytest

from engine.files import documents
from gui.canvas.layers import point_labels
from gui.canvas.layers.key import _layout_of
from gui.canvas.layers.points import marker_scale
from gui.plotting.boxes import distances, edges_of
from gui.theme.theme import theme
from tests.gui.export.test_export import pixels
from tests.gui.legibility import Reader
from tests.gui.window.test_improvising import present
from tests.samples import LI_HANG, XOR, document_of, noisy_rows, trained


def overlapping(count):
    """Two classes of which about a quarter lie on the wrong side, many on the very same spots."""
    random = np.random.default_rng(1)
    labels = np.arange(count) % 2
    places = (random.normal(size=(count, 2)) * 1.2 + labels[:, None] * 1.2 - 0.6).round(1)
    rows = [(*place, label) for place, label in zip(places.tolist(), labels.tolist(), strict=True)]
    return trained(document_of(rows, learner="logistic"), 30).document


def words(app, reader):
    return [each.text for each in reader.read(app.window) if each.owner.endswith("Canvas")]


@pytest.fixture
def reader(monkeypatch):
    return Reader(monkeypatch)


@pytest.mark.parametrize("count", [700, 5000])
def test_in_a_crowd_the_classes_and_the_line_show_through(reader, app, count):
    app.load(overlapping(count))
    app.session.look(arrow=False, crossing_labels=False)
    app.settle()
    assert len(app.session.frame.wrong) > count / 6
    (x, y), look = app.pixel(0, 0).toTuple(), theme()
    middle = pixels(app.canvas.grab().toImage())[y - 70 : y + 70, x - 70 : x + 70]

    def share_of(colour):
        return (np.abs(middle - look.colour(colour).getRgb()[:3]).max(axis=2) < 50).mean()

    # The line alone takes about a fortieth of this square.
    assert 0.015 < share_of("ink") < 0.04
    assert min(map(share_of, look.colours.classes[:2])) > 0.03
    assert reader.faults(app.window) == []


def test_markers_shrink_in_a_crowd_and_grow_again_on_zooming_in(app):
    scales = []
    for count in (4, 300, 5000):
        app.load(document_of(noisy_rows(count)))
        scales.append(marker_scale(app.canvas.shown))
    assert scales[0] == 1 and scales == sorted(scales, reverse=True) and scales[-1] <= 0.5
    app.canvas.zoom(0.05)
    app.settle()
    assert marker_scale(app.canvas.shown) == 1


def test_small_sets_are_numbered_and_each_number_is_nearest_its_own_point(app):
    app.load(document_of([*XOR, XOR[0]]))
    scene = app.canvas.shown
    labels = sorted(point_labels.placed(scene), key=lambda label: label.text)
    assert [label.text for label in labels] == ["2", "3", "4", "×2 (1, 5)"]
    for index, label in zip((1, 2, 3, 0), labels, strict=True):
        apart = [distances(edges_of([label.box]), at[:, None])[0] for at in scene.pixels]
        assert np.argmin(apart) == index
    app.load(document_of(noisy_rows(16)))
    assert point_labels.placed(app.canvas.shown) == []


def test_the_key_names_the_marks_in_use_and_no_others(reader, app):
    def key():
        app.settle()
        shown = words(app, reader)
        assert set(app.canvas.shown.marks) <= set(shown)
        return set(app.canvas.shown.marks)

    assert key() == set()
    app.load(document_of(LI_HANG))
    assert key() == set()
    app.session.step(4)
    assert key() == {"wrong", "visited", "the line before"}
    app.session.cover(["line"])
    assert key() == set()
    app.session.cover([])
    app.command("learner hinge")
    app.command("best fit")
    app.command("pin")
    assert key() == {"margin", "support vector", "pinned line"}
    for example, mark in {
        "Overfitting": "held back",
        "XOR clusters": "a hidden unit’s line",
        "Sales and profit": "residual",
    }.items():
        app.command(f"example {example}")
        assert mark in key()
    app.load(document_of(noisy_rows(40), learner="logistic"))
    app.session.step()
    assert "pull on the line" in key()


@pytest.mark.parametrize(
    ("mark", "word"),
    [
        ("crossing_labels", "−b/w₁ = 1"),
        ("arrow", "w"),
        ("rings", "wrong"),
        ("point_numbers", "3"),
        ("key", "wrong"),
    ],
)
def test_each_mark_can_be_switched_off_and_stays_off_in_a_file(reader, app, tmp_path, mark, word):
    app.load(document_of(LI_HANG))
    app.type_weights(1, 1, -1)
    assert word in words(app, reader)
    app.command(f"mark {mark}")
    assert word not in words(app, reader)
    documents.save(app.document, file := tmp_path / "plain.boundary")
    app.command(f"mark {mark}")
    assert word in words(app, reader)
    app.load(documents.load(file))
    assert word not in words(app, reader)
    assert not app.window.commands[f"mark {mark}"].isChecked()


def test_a_wrong_point_keeps_its_ring_when_it_is_lit(app):
    app.load(document_of(LI_HANG, start=[1, 0, -3.5]))
    look = theme()

    def ink_round(x, y):
        (across, down), reach = app.pixel(x, y).toTuple(), round(look.sizes.marker * 1.2)
        picture = pixels(app.canvas.grab().toImage())
        near = picture[down - reach : down + reach, across - reach : across + reach]
        return (np.abs(near - look.colour("ink").getRgb()[:3]).max(axis=2) < 70).sum()

    app.session.look(arrow=False, crossing_labels=False)
    app.settle()
    ringed = ink_round(3, 3)
    app.session.point_at(cell=(1, 0))
    app.settle()
    assert ink_round(3, 3) >= ringed > 10
    app.session.point_at(cell=(1, 1))
    app.settle()
    assert ink_round(4, 3) == 0


def test_the_key_never_lies_over_the_key_of_a_race(app):
    ages = [23, 45, 31, 52, 38, 27, 61, 35, 41, 29]
    pay = [21500, 88000, 43250, 120000, 67000, 71000, 39000, 52000, 48000, 30000]
    rows = zip(ages, pay, [0, 1, 0, 1, 1, 0, 1, 1, 0, 0], strict=True)
    app.load(document_of(list(rows), learner="hinge", standardise=True))
    present(app)
    for typed in ("fit to the points", "race logistic", "race perceptron", "hold back 30%"):
        app.find(typed)
    app.command("view held back")
    app.key("End")
    for height in range(620, 780, 20):
        app.resize(1024, height)
        scene = app.canvas.shown
        assert not _layout_of(scene).box.intersects(scene.key_box), height
