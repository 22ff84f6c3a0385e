"""Tick boxes, lists and sliders, under the mouse, the wheel and the keys."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.widgets.choices import Choice
from tests.gui.driver import LEFT
from tests.samples import LI_HANG, document_of


@pytest.fixture
def controls(app):
    app.load(document_of(LI_HANG))
    return app.drawer("settings")


def test_the_wheel_changes_nothing(app, controls):
    before, spot = app.document, QPointF(5, 5)
    for control in (controls["tie"], controls["shuffle"], app.panel.weights.rows[0].slider):
        control.setFocus()
        turn = QPoint(), QPoint(0, -240), Qt.NoButton, Qt.NoModifier, Qt.NoScrollPhase, False
        QApplication.sendEvent(control, QWheelEvent(spot, spot, *turn))
        app.settle()
    assert app.document is before and controls["tie"].label == "is a mistake"


def test_the_keys_go_back_to_the_canvas_after_a_click(app, controls):
    controls["seed"].setFocus()
    app.press(controls["shuffle"])
    assert app.document.settings.shuffle and app.canvas.hasFocus()
    controls["seed"].setFocus()
    QTest.mouseClick(controls["tie"], LEFT)
    assert controls["tie"].view().isVisible()
    QTest.keyClick(controls["tie"].view(), Qt.Key_Down)
    QTest.keyClick(controls["tie"].view(), Qt.Key_Return)
    app.wait(app.canvas.hasFocus)
    assert app.document.settings.tie == "yes"


def test_the_keys_work_them_and_they_follow_undo(app, controls):
    slider = app.panel.weights.rows[0].slider
    for control, key in ((controls["shuffle"], "Space"), (controls["tie"], "End"), (slider, "End")):
        control.setFocus()
        app.key(key)
    settings = app.document.settings
    assert (settings.shuffle, settings.tie, app.weights[0]) == (True, "no", 5)
    for _ in range(3):
        app.command("undo")
    shown = controls["shuffle"].isChecked(), controls["tie"].label, slider.value
    assert shown == (False, "is a mistake", 0)


def test_a_list_shows_names_as_they_are_and_tells_twins_apart(app):
    chosen = []
    choice = Choice("Column", chosen.append)
    choice.setParent(app.window)
    choice.show_choice({"a": "<b>R&D", "A": "<b>R&D"}, "A")
    assert (choice.currentIndex(), choice.label, chosen) == (1, "<b>R&D", [])
    QTest.keyClick(choice, Qt.Key_Up)
    assert chosen == ["a"]
    choice.show_choice({"a": "One"}, "gone")
    assert choice.label == "Choose"
