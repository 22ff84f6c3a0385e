"""Comparing in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.files import documents
from engine.files.opening import examples
from engine.words.race import lane_names
from tests.gui.driver import spin

WANTED = {
    "Small batches or all the points": ["all the points", "batches of 8"],
    "No penalty, L2 or L1": ["no penalty", "L2 penalty 0.1", "L1 penalty 0.1"],
    "Low or high degrees: 2 or 6": ["degree 2", "degree 6"],
    "Raw or standardised": ["raw", "standardised"],
}


def open_example(app, key="Overlapping clusters"):
    app.load(documents.load(examples()[key]))


def clicks_to_choose(app, button, *titles):
    """Clicks a button and then an entry in each menu that opens. Returns the count of clicks."""
    QTest.mouseClick(button, Qt.LeftButton)
    menu, clicks = None, 1
    for title in titles:
        app.wait(
            lambda last=menu: QApplication.activePopupWidget() not in (None, last), "a menu", 9
        )
        menu = QApplication.activePopupWidget()
        app.wait(menu.windowHandle().isExposed, "the menu to appear")
        (action,) = [action for action in menu.actions() if action.text() == title]
        QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(action).center())
        clicks += 1
    app.activate()
    return clicks


@pytest.mark.parametrize("presenting", [False, True])
def test_each_usual_comparison_is_on_show_after_three_clicks(app, presenting):
    button = app.panel.learner.more
    if presenting:
        app.command("present")
        spin(200)
        button = app.window.aids.strip.buttons["learner"]
    for title, names in WANTED.items():
        open_example(app)
        assert app.document.settings.learner == "perceptron"
        if presenting:
            app.window.aids.strip.come_up()
        assert button.isVisible()
        assert clicks_to_choose(app, button, "Compare", title) <= 3
        assert app.notice.startswith("The learner is now Logistic")
        app.wait(lambda: all(each.now.weights.any() for each in app.session.frame.standings))
        app.session.pause()
        app.settle()
        view = app.window.explore.cards["compare"].view
        assert view.isVisible() and view.names == names
        app.command("view compare")


def test_the_table_has_each_learners_figures_and_follows_the_timeline(app):
    open_example(app, "Moons")
    app.session.configure(holdout=0.25)
    app.command("compare degrees")
    view, frame = app.view("compare"), app.session.frame
    rows = dict(view.rows)
    held = [str(each.test.confusion.mistakes) for each in frame.standings]
    assert rows["Held-back mistakes"] == held
    low, high = map(int, rows["Mistakes"])
    assert high < low
    app.command("hide numbers")
    assert dict(view.rows)["Loss"] == ["?", "?"]
    app.command("hide numbers")
    app.command("compare batches")
    app.session.pause()
    app.session.seek(6)
    app.settle()
    assert dict(view.rows)["Passes"][0] == "6"


def test_the_race_form_varies_any_setting(app):
    open_example(app)
    app.session.configure(learner="logistic")
    controls = app.drawer("race")
    app.type(controls["batches"], "1; 5")
    app.type(controls["degrees"], "3")
    assert lane_names(app.document)[2:] == ["straight · batches of 5", "degree 3 · all the points"]
    app.type(controls["degrees"], "9")
    assert "from 1 to 6" in app.notice and len(app.document.rivals) == 3
    app.key("Esc")
    app.press(app.drawer("race")["remove 0"])
    assert controls["batches"].text() == "5"
    app.session.configure(hidden=(2,))
    assert "have left the race" in app.notice and len(app.document.rivals) == 1


def test_a_pinned_curve_stays_on_the_canvas_under_another_model(app):
    open_example(app, "Rings")
    app.command("compare degrees")
    app.command("pin")
    app.command("stop comparing")
    app.session.configure(terms=())
    app.settle()
    app.canvas.grab()
    assert app.canvas.shown.labels.shows("pin 0")
    assert app.session.frame.pins[0].confusion.mistakes < app.session.frame.tally.confusion.mistakes
