import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QLineEdit, QScrollBar, QWidget

from engine.session.focus import NUMBERS
from gui.theme.style import wear
from gui.theme.theme import LIGHT, PALETTES, PROJECTOR, Theme, theme
from gui.widgets.choices import Choice
from gui.widgets.slider import Slider
from gui.widgets.text import Text
from gui.window.presenting import BlackScreen
from tests.gui.driver import spin
from tests.samples import HOMEWORK, LI_HANG, document_of, noisy_rows


def shown(app, kind):
    return [widget for widget in app.window.findChildren(kind) if widget.isVisible()]


def test_f5_fills_the_screen_with_large_type_and_esc_loses_nothing(app):
    app.load(document_of(LI_HANG))
    size = app.window.size()
    app.key("F5")
    app.wait(lambda: app.window.size() == app.window.screen().size())
    assert theme().sizes.number == 24 * app.window.height() / 720
    assert not app.window.toolbar.isVisible() and QGuiApplication.overrideCursor()
    app.settle()
    app.key("PgDown", "Y")
    app.click(-2, -2)
    app.key("0")
    assert app.panel.learner.heading.text == "Perceptron · rate 1 · step 1"
    app.key("Esc")
    app.wait(lambda: app.window.size() == size)
    assert (len(app.points), app.weights) == (4, [3, 3, 1])
    assert not theme().presenting and not QGuiApplication.overrideCursor()


def test_unplugging_the_projector_brings_the_window_back(app):
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    app.key("F5")
    app.window.appearance.screen_removed(app.window.screen())
    app.settle()
    assert not app.window.isFullScreen() and app.window.toolbar.isVisible()
    assert app.weights == [1, 1, -3]


def test_the_key_that_lifts_a_blank_screen_takes_no_step(app):
    app.load(document_of(LI_HANG))
    app.key("B")
    assert app.window.grab().toImage().pixelColor(300, 300).name() == "#000000"
    app.key("PgDown")
    assert not shown(app, BlackScreen) and app.session.frame.now.step == 0
    app.key("PgDown")
    assert app.session.frame.now.step == 1


def test_the_line_and_the_numbers_hide_and_come_back(app):
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    before = app.window.centralWidget().grab().toImage()
    app.key("H", "Shift+H")
    assert app.session.covered == {"line", *NUMBERS}
    hidden = app.window.centralWidget().grab().toImage()
    app.session.set_weights("Other weights", [-2, 1, 0])
    app.settle()
    for part in (app.canvas, app.panel.scroller):
        area = part.rect().translated(part.mapTo(app.window.centralWidget(), part.rect().topLeft()))
        assert (
            app.window.centralWidget().grab(area).toImage()
            == hidden.copy(area)
            != before.copy(area)
        )
    app.key("H", "Shift+H")
    assert not app.session.covered


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
@pytest.mark.parametrize(
    "document",
    [
        document_of(HOMEWORK),
        document_of(noisy_rows(100) * [12, 12, 1], learner="logistic", standardise=True),
    ],
    ids=["perceptron", "logistic"],
)
def test_nothing_is_cut_short_or_scrolls_on_a_small_screen(
    app, monkeypatch, presenting, size, document
):
    app.load(document)
    if presenting:
        # The test's screen is larger, so the projector's sizes are put on by hand.
        monkeypatch.setattr(app.window.appearance, "dress", lambda: None)
        app.window.appearance.presenting = True
        wear(Theme(LIGHT, PROJECTOR, presenting=True), app.window)
        app.session.on_change()
        app.settle()
    # A window loses some height to its title bar.
    app.resize(size[0], size[1] - 30 * (not presenting))
    for key in ("Right", "Right", "End"):
        app.key(key)
        spin(20)
        assert (app.window.width(), app.window.height() + 30 * (not presenting)) == size
        assert [text.text for text in shown(app, Text) if not text.all_shown] == []
        assert shown(app, QScrollBar) == []


def luminance(colour):
    parts = (colour.redF(), colour.greenF(), colour.blueF())
    red, green, blue = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("colours", PALETTES.values(), ids=PALETTES)
def test_text_has_the_contrast_that_wcag_asks_for(colours):
    look = Theme(colours)
    lettering = ["ink", "muted", "accent", "visit", "alarm", *colours.classes, *colours.series]
    lettering += colours.cited
    pairs = [(name, look.colour(ground)) for name in lettering for ground in ("card", "window")]
    for name in colours.classes:
        pairs += [(role, look.wash(name, 2.1 * colours.tint)) for role in (name, "ink", "muted")]
    for name, ground in pairs:
        darker, lighter = sorted(map(luminance, (look.colour(name), ground)))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (name, ground.name())


@pytest.mark.parametrize("colours", PALETTES.values(), ids=PALETTES)
def test_a_cited_number_differs_in_hue_from_both_classes_and_from_the_others(colours):
    hues = [Theme(colours).colour(name).hue() for name in (*colours.classes[:2], *colours.cited)]
    for place in range(2, len(hues)):
        assert all(20 <= (hues[place] - other) % 360 <= 340 for other in hues[:place])


def test_every_control_has_a_name_and_is_reached_by_tab(app):
    app.load(document_of(HOMEWORK, learner="logistic"))
    app.view("points")
    for key in ("settings", "names", "race", "model"):
        app.drawer(key)
        controls = [
            widget
            for widget in shown(app, QWidget)
            if isinstance(widget, QAbstractButton | QAbstractSlider | QLineEdit | Choice | Slider)
            and not isinstance(widget, QScrollBar)
            and widget.isEnabled()
        ]
        assert len(controls) > 30 and all(control.accessibleName() for control in controls)
        reached = set()
        for _ in range(len(controls) + 10):
            app.window.focusNextChild()
            reached.add(app.window.focusWidget())
        assert [control.accessibleName() for control in controls if control not in reached] == []


def test_points_and_lines_by_keyboard_alone(app):
    app.key(
        "K", "Right", "Right", "Up", "Return", "N", "Left", "Left", "Left", "Shift+Down", "Return"
    )
    assert app.points == [(2, 1, 1), (-1, 0.9, 0)]
    app.key("Shift+Return", "Down", "Down", "Return")
    assert app.points[1] == (-1, -1, 0)
    app.key("L", "Right", "Right", "Shift+Return", "Up", "Return", "Esc", "Right")
    assert app.session.frame.now.step == 1
    assert app.canvas.accessibleDescription() == (
        "2 points, by x₁ and x₂. 1 No, 1 Yes. score = 1x₁ + 0x₂ − 1. Crosses the x₁ axis at 1. "
        "Never crosses the x₂ axis: it is parallel to it. 0 mistakes."
    )


def test_a_maximised_window_is_maximised_again_after_presenting(app):
    size = app.window.size()
    app.window.showMaximized()
    app.wait(lambda: app.window.size() != size)
    app.key("F5")
    app.wait(lambda: app.window.size() == app.window.screen().size())
    app.key("Esc")
    app.wait(lambda: app.window.isMaximized() and not app.window.isFullScreen())
    app.window.showNormal()
    app.wait(lambda: app.window.size() == size)
