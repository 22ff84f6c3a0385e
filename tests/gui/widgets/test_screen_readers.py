"""The window as a screen reader finds it, through QAccessible."""

import pytest
from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from gui.widgets.accessible import Announcer
from gui.widgets.choices import Choice, Tick
from gui.widgets.curtain import Curtain
from gui.widgets.reading import Reading
from gui.widgets.slider import Slider
from gui.widgets.text import Text
from gui.window.stage import DRAWERS
from tests.samples import LI_HANG, document_of

Role, Words = QAccessible.Role, QAccessible.Text
seen = QAccessible.queryAccessibleInterface
ACTIONS = [QAccessibleActionInterface.toggleAction(), QAccessibleActionInterface.pressAction()]
ROLES = {
    Tick: {Role.CheckBox},
    Choice: {Role.ComboBox},
    Slider: {Role.Slider},
    QLineEdit: {Role.EditableText},
    QAbstractButton: {Role.Button, Role.ButtonMenu, Role.CheckBox},
    Text | Reading: {Role.StaticText},
}


@pytest.fixture
def line(app):
    app.load(document_of(LI_HANG, (-0.9, 1, -3)))
    return app


@pytest.fixture
def heard(monkeypatch):
    said = []

    def hear(event):
        if isinstance(event, QAccessibleAnnouncementEvent):
            assert event.politeness() == QAccessible.AnnouncementPoliteness.Polite
            said.append(event.message())

    monkeypatch.setattr(QAccessible, "updateAccessibility", hear)
    return said


def name_of(widget):
    """On Linux, Qt names a list by its current entry, and by any label that points to it."""
    labels = seen(widget).relations(QAccessible.RelationFlag.Label)
    return (labels[0][0] if labels else seen(widget)).text(Words.Name)


@pytest.mark.parametrize("action", ACTIONS)
def test_toggle_and_press_do_what_a_click_does(line, action):
    def act(control, has_acted):
        assert not has_acted()
        seen(control).actionInterface().doAction(action)
        line.wait(has_acted)
        line.settle()
        assert bool(seen(control).state().checked) == control.isChecked()

    erase, cell = line.window.toolbar.buttons["erase"], line.panel.counts.cells[1, 0]
    act(erase, line.window.commands["erase"].isChecked)
    act(cell, lambda: line.session.focus.cell == (1, 0))
    assert erase.isChecked() and cell.isChecked()
    act(cell, lambda: line.session.focus.cell is None)
    act(line.panel.learner.buttons[1], lambda: line.document.settings.learner == "logistic")
    act(line.drawer("settings")["learn_bias"], lambda: not line.document.settings.learn_bias)


def test_a_curtain_can_be_pressed(line):
    line.session.cover({"counts"})
    line.settle()
    (curtain,) = [each for each in line.panel.findChildren(Curtain) if each.isVisible()]
    assert name_of(curtain) == "Counts: hidden"
    seen(curtain).actionInterface().doAction(QAccessibleActionInterface.pressAction())
    line.wait(lambda: not line.session.covered)


def test_sliders_report_and_take_their_real_values(line):
    def take(slider, value):
        seen(slider).valueInterface().setCurrentValue(value)
        line.settle()
        return seen(slider).valueInterface().currentValue()

    weight = line.panel.weights.rows[0].slider
    values = seen(weight).valueInterface()
    assert (values.currentValue(), values.minimumValue(), values.maximumValue()) == (-0.9, -5, 5)
    assert seen(weight).text(Words.Value) == "−0.9"
    assert take(weight, 1.234) == 1.234 and line.weights == [1.234, 1, -3]
    assert take(weight, float("nan")) == 1.234
    assert take(line.transport.speed.slider, 7) == 7 == line.session.pace.speed
    assert take(line.transport.speed.slider, 0) == 0 and line.session.pace.speed is None
    line.command("run to end")
    assert take(line.transport.scrubber, 2) == 2 == line.session.frame.now.step
    line.command("example Separable clusters")
    assert take(line.view("held back").slider, 25) == 25
    assert line.document.settings.holdout == 0.25


def test_every_control_has_a_name_a_role_and_no_markup(line):
    line.command("learner logistic")
    views = [name for name in line.window.commands.commands if name.startswith("view ")]
    kinds = set()
    for command in [*(drawer.key for drawer in DRAWERS), *views]:
        if line.window.commands[command].isEnabled():
            line.command(command)
        for widget in filter(QWidget.isVisible, line.window.findChildren(QWidget)):
            assert "<qt>" not in seen(widget).text(Words.Description)
            if kind := next((kind for kind in ROLES if isinstance(widget, kind)), None):
                kinds.add(kind)
                assert seen(widget).role() in ROLES[kind], widget
                assert name_of(widget) == widget.accessibleName(), widget
                assert isinstance(widget, Text) or name_of(widget), widget
    assert kinds == set(ROLES)
    assert seen(line.panel.counts.cells[0, 0]).text(Words.Description).startswith("Click to light")


def test_the_caption_and_notices_are_announced(line, heard):
    line.command("next")
    line.wait(lambda: heard)
    (said,) = heard
    caption = line.transport.caption
    assert said == f"{caption.headline.text.lstrip('○ ')} {caption.sums.text}"
    line.window.notice.warn("<b> is not a number.")
    assert heard[-1] == "<b> is not a number."


@pytest.fixture
def endless(app):
    """A run with no end in sight, on a computer so slow that every caption has time to settle."""
    app.load(document_of(LI_HANG, learner="logistic", rate=1e-9))
    app.transport.caption.findChild(Announcer).setInterval(0)
    return app


@pytest.mark.parametrize("start", ["play", "run to end"])
def test_a_fast_run_is_announced_only_when_it_stops(endless, heard, start):
    session, headline = endless.session, endless.transport.caption.headline
    session.pace.speed = 100
    endless.window.commands[start].trigger()
    endless.wait(lambda: endless.transport.play.label == "Pause")
    heard.clear()
    for _ in range(3):
        endless.wait(lambda before=headline.text: headline.text != before)
    assert session.running and heard == []
    endless.command("play")
    endless.wait(lambda: heard)
    (said,) = heard
    assert headline.text.lstrip("○ ") in said


def test_slow_play_is_announced_as_it_goes(endless, heard):
    endless.session.pace.speed = 2
    endless.command("play")
    heard.clear()
    endless.wait(lambda: len(heard) > 1)
    assert endless.session.playing
