"""The strip, the pointer and the pen. Clicks go to the native window, which finds their widget."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gui.canvas.tools import PLACE, POINTER
from gui.theme.theme import theme
from gui.window.presenting import Ripple
from tests.gui.driver import LEFT, RIGHT, Driver, spin
from tests.made_up_language import speaking_made_up
from tests.samples import LI_HANG, document_of


def present(app, size=(1024, 768)):
    """The tests' own screen is larger, so the window is told of a projector of its own size."""
    appearance = app.window.appearance
    appearance.presenting, appearance._stage = True, SimpleNamespace(size=lambda: QSize(*size))
    appearance.dress()
    app.settle()
    app.resize(*size)
    return app.window.aids.strip


def place_of(app, widget, at=None):
    return widget.mapTo(app.window, at or widget.rect().center())


def box_of(app, widget):
    return QRect(widget.mapTo(app.window, QPoint()), widget.size())


def wave(app):
    for x in (100, 120):
        QTest.mouseMove(app.window.windowHandle(), QPoint(x, 100))
    app.settle()


def tap(app, widget):
    QTest.mouseClick(app.window.windowHandle(), LEFT, pos=place_of(app, widget))
    app.settle()


def draw(app, start, end):
    app.drag_pixels(app.window.windowHandle(), start, end)


def is_inked(app, at):
    around = app.window.grab(QRect(at - QPoint(0, 1), QSize(1, 3))).toImage()
    return theme().colours.pen in (around.pixelColor(0, y).name() for y in range(3))


def on_canvas(app, x, y):
    return place_of(app, app.canvas, app.pixel(x, y))


def test_the_strip_comes_with_the_mouse_stays_in_use_and_leaves_no_timer(app):
    app.load(document_of(LI_HANG))
    strip = present(app)
    assert strip.isHidden()
    strip.timer.setInterval(40)
    wave(app)
    app.wait(strip.isHidden, "the strip to go")
    size = app.canvas.size()
    assert not [timer for timer in strip.findChildren(QTimer) if timer.isActive()]
    assert app.window.frame_loop.idle
    app.key("F6")
    spin(120)
    assert strip.isVisible() and app.canvas.size() == size
    app.key("Tab", "Tab", "Tab", "Space")
    assert app.session.frame.now.step == 1
    app.key("Esc")
    app.wait(strip.isHidden, "the strip to go")
    assert theme().presenting and app.canvas.hasFocus()


def test_a_touch_brings_the_strip_and_its_controls_work(app):
    app.load(document_of(LI_HANG))
    strip, handle, finger = present(app), app.window.windowHandle(), QTest.createTouchDevice()
    QTest.touchEvent(handle, finger).press(0, on_canvas(app, -3, -3), handle).commit()
    QTest.touchEvent(handle, finger).release(0, on_canvas(app, -3, -3), handle).commit()
    app.settle()
    assert strip.isVisible() and len(app.points) == 3
    app.type(strip.rate, "5")
    tap(app, strip.buttons["next"])
    assert app.weights == [15, 15, 5]
    app.choose(strip.buttons["learner"].menu(), "Logistic")
    assert strip.buttons["learner"].label == "Logistic"
    app.choose(strip.buttons["show"].menu(), "Stop presenting")
    assert strip.isHidden() and app.window.centralWidget().contentsMargins().isNull()


@pytest.mark.parametrize("size", [(1024, 768), (960, 540)])
def test_the_strip_fits_long_words_and_covers_nothing(qapp, preferences, size):
    with speaking_made_up():
        app = Driver(preferences)
        try:
            strip = present(app, size)
            app.command("tour")
            app.command("learner hinge")
            wave(app)
            app.window.grab()
            assert app.window.size().toTuple() == size
            parts = [part for part in strip.findChildren(QWidget) if part.isVisible()]
            assert len(parts) >= 12 and all(getattr(part, "all_shown", True) for part in parts)
            assert box_of(app, app.window).contains(box_of(app, strip))
            assert box_of(app, app.window.classroom.sheet).bottom() < box_of(app, strip).top()
        finally:
            app.window.appearance.toggle_presenting()
            app.close()


def test_a_click_points_until_a_class_is_chosen(app):
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    app.key("E")
    present(app)
    version = app.session.version
    for x, y, button in ((-3, -3, LEFT), (-3, -2, RIGHT), (3, 3, LEFT), (-1, 4, LEFT)):
        app.click(x, y, button)
    assert app.session.version is version and len(app.window.findChildren(Ripple)) == 4
    for way_back in ("0", "Esc"):
        count = len(app.points)
        app.key("N")
        app.click(-count, -3)
        app.key(way_back)
        app.click(-3, 1)
        assert len(app.points) == count + 1 and theme().presenting
    app.wait(lambda: not app.window.findChildren(Ripple), "the ripples to fade")
    app.key("Esc")
    assert app.canvas.tool is PLACE and not theme().presenting


def test_while_pointing_the_line_and_points_can_be_dragged_but_not_by_a_shaky_tap(app):
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    app.command("snap")
    present(app)
    points, at = app.points, app.pixel(1, 1)
    app.drag_pixels(app.canvas.viewport(), at, at + QPoint(9, 5))
    assert app.points == points
    app.drag((1, 1), (-1, -2))
    app.drag((-1, 4), (-2, 4))
    assert app.points[2] == (-1, -2, 0) and app.weights == [1, 1, -2]


def test_scenes_and_examples_start_with_the_pointer_and_never_save_it(app):
    present(app)
    for name in ("tour", "go next", "example XOR", "view probe", "view probe"):
        app.key("Y")
        app.command(name)
    assert app.canvas.tool is POINTER
    app.command("capture")
    assert app.window.files.draft.lesson.scenes[0].state.tool in (None, "place")


def test_the_pen_draws_over_anything_and_never_touches_the_points(app):
    app.load(document_of(LI_HANG))
    app.click(-2, -2)
    strip = present(app)
    wave(app)
    tap(app, strip.buttons["pen"])
    version = app.session.version
    spots = [on_canvas(app, 1, 1), *(place_of(app, part) for part in (app.panel, app.transport))]
    for spot in spots:
        draw(app, spot, spot + QPoint(60, 0))
    assert [is_inked(app, spot + QPoint(30, 0)) for spot in spots] == [True] * 3
    app.key("Ctrl+Z")
    assert [is_inked(app, spot) for spot in spots] == [True, True, False]
    tap(app, strip.buttons["clear ink"])
    assert not is_inked(app, spots[0])
    app.key("Ctrl+Z")
    assert is_inked(app, spots[0])
    app.key(*["Ctrl+Z"] * 4)
    assert app.session.version is version and not is_inked(app, spots[0])
    app.key("Y")
    draw(app, on_canvas(app, -3, 2), on_canvas(app, -3, 2))
    assert len(app.points) == 5


def test_ink_outlasts_steps_follows_the_axes_and_goes_with_its_subject(app):
    app.load(document_of(LI_HANG))
    app.key("D")
    draw(app, on_canvas(app, -3, -2), on_canvas(app, -1, -2))
    draw(app, place_of(app, app.panel), place_of(app, app.panel) + QPoint(40, 0))
    app.key("Esc", "Right", "Ctrl+-")
    pen = app.window.aids.pen
    assert is_inked(app, on_canvas(app, -2, -2)) and len(pen.strokes) == 2
    app.view("curve")
    assert is_inked(app, on_canvas(app, -2, -2)) and len(pen.strokes) == 1
    app.command("example XOR")
    assert pen.isHidden()


def test_a_finger_draws_even_on_a_view_that_fills_the_stage(app):
    app.load(document_of(LI_HANG))
    present(app)
    view = app.view("curve")
    app.window.explore.toggle_filling("curve")
    app.settle()
    app.find("rate 5")
    app.key("D")
    handle, finger, at = app.window.windowHandle(), QTest.createTouchDevice(), place_of(app, view)
    QTest.touchEvent(handle, finger).press(0, at, handle).commit()
    QTest.touchEvent(handle, finger).move(0, at + QPoint(80, 0), handle).commit()
    QTest.touchEvent(handle, finger).release(0, at + QPoint(80, 0), handle).commit()
    app.settle()
    assert is_inked(app, at + QPoint(40, 0)) and app.document.settings.rate == 5


def test_a_drawn_guess_stays_for_the_answer_and_goes_with_the_scene(app):
    app.command("lesson Learning from mistakes")
    sheet, pen = app.window.classroom.sheet, app.window.aids.pen
    while not sheet.beat.scene.vote:
        app.key("PgDown")
    app.key("D")
    draw(app, on_canvas(app, 0, 2), on_canvas(app, 2, 0))
    tap(app, sheet.next)
    assert sheet.beat.revealed and len(pen.strokes) == 1
    app.key("PgDown")
    assert pen.in_hand and not pen.strokes


def reach_the_task_on_adams_rate(app):
    app.command("lesson A narrow valley")
    sheet = app.window.classroom.sheet
    app.window.grab()
    sheet.go_to(sheet.storyboard.place_of(7))
    app.settle()
    return sheet


def test_the_strip_stays_while_a_scene_asks_for_a_rate(app):
    strip = present(app)
    strip.timer.setInterval(20)
    sheet = reach_the_task_on_adams_rate(app)
    spin(80)
    assert strip.rate.isVisible()
    app.choose(strip.buttons["learner"].menu(), "Settings…")
    assert app.window.body.stage.drawers["settings"].isVisible()
    sheet.go_to(0)
    app.wait(strip.isHidden, "the strip to go")


def test_an_example_opened_during_a_task_is_not_judged_and_has_its_room(app):
    present(app)
    sheet, sums = reach_the_task_on_adams_rate(app), app.window.body.stage.transport.caption.sums
    app.command("next")
    app.settle()
    app.window.grab()
    app.settle()
    adams_height = sums.height()
    app.find("moons")
    assert len(app.points) == 60 and sheet.feedback is None
    assert sums.height() < adams_height


def test_the_remark_on_a_slice_covers_no_other_words(app):
    present(app)
    app.find("three features")
    for key in ("Home", "Right", "End"):
        app.key(key)
        app.finish()
        app.window.grab()
        labels = app.canvas.shown.labels
        remark = max(labels.tags, key=lambda box: box.width())
        assert [box for box in labels.taken if box.intersects(remark)] == [remark]


def test_a_form_beside_a_scenes_view_does_not_flatten_it(app):
    present(app)
    sheet = reach_the_task_on_adams_rate(app)
    sheet.go_to(sheet.storyboard.place_of(10))
    app.settle()
    card = app.window.explore.cards["landscape"]
    height = card.height()
    app.drawer("settings")
    assert card.height() >= height


def test_the_strip_goes_to_the_next_mistake_and_pins_the_line(app):
    app.load(document_of(LI_HANG))
    strip = present(app)
    wave(app)
    for _ in range(2):
        app.choose(strip.buttons["learner"].menu(), "Next mistake")
    assert app.weights == [2, 2, 0]
    (line,) = [entry for entry in strip.buttons["show"].menu().actions() if entry.text() == "&Line"]
    app.choose(line.menu(), "Pin the line")
    assert len(app.document.pins) == 1


def test_esc_switches_off_a_lit_cell_before_it_ends_the_lecture(app):
    app.load(document_of(LI_HANG))
    present(app)
    tap(app, app.panel.counts.cells[1, 0])
    assert app.session.focus.cell == (1, 0)
    app.key("Esc")
    assert app.session.focus.cell is None and theme().presenting
    app.key("Esc")
    assert not theme().presenting
