"""Long words in any language are wrapped or reflowed, and never cut off."""

import pytest
from PySide6.QtWidgets import QWidget

from gui.plotting import ink
from gui.theme.style import wear
from gui.theme.theme import PROJECTOR, Theme, theme
from gui.widgets.typesetting import TextRun, unbroken, wrapped
from gui.window.stage import DRAWERS
from tests.gui.driver import Driver, spin
from tests.made_up_language import speaking_made_up
from tests.screen import keep_data_in


def lines_of(*runs, width=120):
    return ["".join(run.text for run in line) for line in wrapped(runs, theme(), "text", width)]


@pytest.mark.parametrize(
    "text",
    [
        "感知机每犯一次错误就更新一次权重，直到把所有的点都分对为止。",
        "Donaudampfschiff" * 4,
        "𝑥🙂" * 30,
    ],
)
def test_text_without_spaces_is_broken_and_nothing_is_lost(app, text):
    lines = lines_of(TextRun(text[:7], bold=True), TextRun(text[7:]))
    assert "".join(lines) == text and len(lines) > 1
    assert all(ink.width_of(line, theme().font()) <= 121 for line in lines)
    assert not any(line.startswith(("，", "。")) for line in lines)


def test_lines_break_between_words_and_at_newlines(app):
    assert lines_of(TextRun("One\n\nTwo")) == ["One", "", "Two"]
    assert lines_of(TextRun("The perceptron makes mistakes")) == [
        "The perceptron",
        "makes mistakes",
    ]
    assert lines_of(TextRun("")) == [""]


def test_a_sum_stays_with_its_result(app):
    one = [TextRun(unbroken("b = 0 + 1 = ")), TextRun("−1", "visit", True)]
    assert wrapped([*one, TextRun("   "), *one], theme(), "text", 175) == [one, one]


@pytest.mark.parametrize("presenting", [False, True])
def test_longer_words_fit_the_panel_the_transport_and_the_drawers(
    qtbot, preferences, tmp_path, monkeypatch, presenting
):
    def cut_off():
        # A line that has grown shows it at the next paint.
        for _ in range(3):
            spin(10)
            app.window.grab()
        homes = app.panel, app.transport, *app.window.stage.drawers.values()
        parts = [part for home in homes for part in home.findChildren(QWidget) if part.isVisible()]
        return [part.accessibleName() for part in parts if not getattr(part, "all_shown", True)]

    keep_data_in(tmp_path, monkeypatch)
    with speaking_made_up():
        app = Driver(preferences, (1024, 768))
        try:
            app.command("example Separable clusters")
            if presenting:
                # The test's screen is larger, so the projector's sizes are put on by hand.
                monkeypatch.setattr(app.window.appearance, "dress", lambda: None)
                app.window.appearance.presenting = True
                wear(Theme(sizes=PROJECTOR, presenting=True), app.window)
                app.session.on_change()
                app.resize(1024, 768)
            assert (app.window.width(), theme().presenting) == (1024, presenting)
            assert cut_off() == []
            for command in (
                "next",
                *(drawer.key for drawer in DRAWERS),
                "learner sigmoid-squared",
                "next",
                "settings",
            ):
                app.command(command)
                assert cut_off() == [], command
        finally:
            app.close()
