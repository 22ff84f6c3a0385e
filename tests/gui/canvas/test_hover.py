import numpy as np
import pytest

from gui.plotting import ink
from tests.gui.driver import hover_over, spin
from tests.samples import LI_HANG, document_of, noisy_rows


def hover(app, x, y):
    hover_over(app.canvas.viewport(), app.pixel(x, y))
    spin(30)
    app.canvas.viewport().repaint()
    return app.canvas.hover.lines


def test_a_spot_a_point_and_the_line(app):
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    assert hover(app, -2, -1.5) == ["(−2, −1.5)", "score −6.5 → No"]
    assert hover(app, 4.05, 3) == ["Point 2, Yes", "x₁ = 4", "x₂ = 3", "score 4 → Yes"]
    assert hover(app, 6, -3) == ["Drag to slide the line"]


@pytest.mark.parametrize("free", [(1, -1), (-1, -1), (1, 1), (-1, 1)])
def test_the_tag_takes_the_corner_that_hides_no_point(app, monkeypatch, free):
    corners = {(1, -1), (-1, -1), (1, 1), (-1, 1)} - {free}
    app.load(document_of([(2 + x, 2 + 0.6 * y, 1) for x, y in corners]))
    hover(app, -3, -3)
    tags = {}
    monkeypatch.setattr(ink, "tag", lambda _, box, text, *rest: tags.update({text: box}))
    box = tags["\n".join(hover(app, 2, 2))]
    assert box.contains(app.pixel(2 + free[0], 2 + 0.6 * free[1]))


@pytest.mark.parametrize("covered", ["line", "weights", "caption"])
def test_no_score_while_anything_is_covered(app, covered):
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    app.session.cover([covered])
    app.settle()
    assert hover(app, -2, -1.5) == ["(−2, −1.5)"]
    assert hover(app, 4, 3) == ["Point 2, Yes", "x₁ = 4", "x₂ = 3"]


def test_snap_shows_and_hover_gives_the_spot_that_a_click_would(app):
    app.load(document_of(LI_HANG))
    app.key("G")
    snap = app.canvas.buttons.snap
    assert snap.isVisible() and snap.isChecked()
    assert hover(app, -2.3, -1.2) == ["(−2, −1)"]
    app.press(snap)
    assert not app.document.viewport.snap


def test_among_many_points_one_is_named_once_the_hand_rests(app):
    app.load(document_of(np.vstack([noisy_rows(6000), [(-7, -4, 1)]])))
    hover(app, -7, -4)
    app.wait(lambda: app.canvas.hover.lines[:1] == ["Point 6,001, Yes"])
