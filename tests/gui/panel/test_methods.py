"""The other ways of learning, chosen by real clicks in Settings."""

import pytest

from tests.samples import LI_HANG, XOR, document_of, noisy_rows, trained

ROWS = noisy_rows(12).round(1)
METHODS = {"optimiser", "keep", "l1", "balance"}
FIGURES = {"mark margin", "odds ratios"}


def figures(app):
    rows = app.panel.measures.figures.rows
    return {row.name: (row.aside, row.value) for row in rows if row.isVisible()}


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ({}, {"keep", "balance", "mark margin"}),
        ({"learner": "logistic"}, METHODS - {"keep"} | FIGURES),
        ({"learner": "hinge", "terms": ("x1^2",)}, {"optimiser", "l1", "balance"}),
        ({"classes": ()}, {"optimiser", "l1"}),
    ],
)
def test_each_shows_only_where_it_applies(app, settings, shown):
    app.load(document_of(ROWS, **settings))
    controls = app.drawer("settings")
    offered = {name for name in FIGURES if app.window.commands[name].isVisible()}
    assert {key for key in METHODS if controls[key].isVisible()} | offered == shown
    assert figures(app) == {}


def test_adam_with_l1_and_balance_steps_as_the_engine_does_and_can_be_undone(app):
    app.load(document_of(ROWS, learner="logistic"))
    controls = app.drawer("settings")
    app.pick(controls["optimiser"], "Adam")
    app.type(controls["l1"], "0.05")
    app.press(controls["balance"])
    app.command("next")
    alone = trained(
        document_of(ROWS, learner="logistic", optimiser="adam", l1=0.05, balance=True), 1
    )
    assert app.session.frame.weights.tolist() == alone.weights.tolist()
    assert "class weight × (expected − probability)" in app.caption
    for _ in range(3):
        app.command("undo")
    assert app.document.settings == document_of(ROWS, learner="logistic").settings


def test_the_pocket_is_the_answer_at_the_end_of_a_hopeless_run(app):
    app.load(document_of(XOR))
    app.pick(app.drawer("settings")["keep"], "the best (pocket)")
    app.command("play")
    app.finish()
    assert app.session.frame.tally.confusion.mistakes == 1
    assert "The answer shown is the pocket" in app.caption


def test_the_margin_and_the_bound_follow_the_run(app):
    app.load(document_of(LI_HANG))
    app.command("mark margin")
    assert figures(app)["Margin"] == ("no line yet", "")
    app.command("play")
    app.finish()
    assert figures(app) == {"Margin": ("point 3", "0.707"), "Mistake bound": ("updates: 7", "117")}
    with_margin = app.canvas.grab().toImage()
    app.command("mark margin")
    assert app.canvas.grab().toImage() != with_margin


def test_the_bound_is_not_claimed_for_a_run_from_other_weights(app):
    app.load(document_of(LI_HANG, [-50, -50, 0]))
    app.command("mark margin")
    assert figures(app)["Mistake bound"] == ("not for this run", "117")


def test_odds_ratios_show_their_working_and_outlast_a_return_to_the_home_view(app):
    app.load(document_of(LI_HANG, [0.7, -1, 0], learner="logistic"))
    app.command("odds ratios")
    app.command("home view")
    assert list(figures(app).values()) == [("e^0.7", "2.01"), ("e^(−1)", "0.368")]
