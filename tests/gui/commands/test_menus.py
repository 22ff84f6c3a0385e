"""Menus list what applies, and a newcomer faces no more of them than in 1.0."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QWidget, QWidgetAction

from gui.views.view import VIEWS

# How many entries each had in 1.0.
BUDGETS = {
    "file": 9,
    "export": 12,
    "edit": 11,
    "line": 10,
    "train": 11,
    "more": 9,
    "view": 8,
    "explore": 14,
    "present": 6,
    "lessons": 20,
    "help": 5,
}
IN_ALL, CONTROLS_IN_SETTINGS = 179, 15


def entries(menu):
    menu.aboutToShow.emit()
    rows = [a for a in menu.actions() if a.isVisible() and not a.isSeparator()]
    return [action for action in rows if not isinstance(action, QWidgetAction)]


def titles(app, name):
    return [action.text() for action in entries(app.window.commands.menu(name))]


def count_under(menu):
    return sum(1 + (count_under(a.menu()) if a.menu() else 0) for a in entries(menu))


@pytest.mark.parametrize("example", [None, "Separable clusters"])
def test_no_menu_is_longer_than_it_was_in_the_first_release(app, example):
    if example:
        app.command(f"example {example}")
    counts = {name: len(titles(app, name)) for name in BUDGETS}
    assert {name: count for name, count in counts.items() if count > BUDGETS[name]} == {}
    menus = [action.menu() for action in app.window.menuBar().actions()]
    assert len(menus) == 8 and sum(map(count_under, menus)) <= IN_ALL
    app.drawer("settings")
    parts = app.window.stage.drawers["settings"].form.findChildren(QWidget)
    controls = [p for p in parts if isinstance(p, QAbstractButton | QComboBox | QLineEdit)]
    assert sum(control.isVisible() for control in controls) <= CONTROLS_IN_SETTINGS


def test_zoom_buttons_come_with_the_first_point(app):
    assert not app.canvas.buttons.zoom_in.isVisible()
    app.click(1, 1)
    assert app.canvas.buttons.zoom_in.isVisible()


def test_explore_follows_the_document_and_keeps_a_view_that_is_open(app):
    app.command("example Separable clusters")
    menu = app.window.toolbar.buttons["explore"].menu()

    def listed():
        return {action.text() for action in entries(menu)}

    left_out = {"Pairs", "Weights", "Sigmoid", "Latent plane", "Your run", "Rivals side by side"}
    assert {kind.title() for kind in VIEWS} - listed() == left_out
    app.command("learner logistic")
    app.choose(menu, "Sigmoid")
    app.command("learner perceptron")
    assert "Sigmoid" in listed()
    app.choose(menu, "Sigmoid")
    assert "Sigmoid" not in listed() and not app.window.explore.cards


def test_other_views_lists_them_all_with_what_each_needs(app):
    app.command("other views")
    found = {match.item.name: match.item for match in app.window.aids.finder.matches}
    assert {f"view {kind.key}" for kind in VIEWS} <= found.keys()
    assert "hidden layers" in found["view latent"].warning


def test_a_submenu_comes_when_something_in_it_can_be_used(app):
    assert "Many features" not in titles(app, "view")
    assert "Export a handout" not in titles(app, "lessons")
    app.command("example Three features")
    assert "Many features" in titles(app, "view")
    app.command("tour")
    assert {"Export a handout", "Next", "Leave"} <= set(titles(app, "lessons"))


def test_keys_work_for_what_the_menus_leave_out(app):
    app.command("example Separable clusters")
    for action in app.window.menuBar().actions():
        entries(action.menu())
    before = app.document.viewport
    app.key("Ctrl+=")
    zoomed = app.document.viewport
    app.key("Ctrl+Left", "PgDown")
    assert before != zoomed != app.document.viewport and app.session.frame.now.step == 1


def test_asking_whether_views_apply_loads_none_of_them():
    code = (
        "import sys; from engine.files.opening import blank; from gui.views.view import VIEWS;"
        "[kind.why_not(blank()) for kind in VIEWS];"
        "print([kind.key for kind in VIEWS if f'gui.views.{kind.module}' in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
