"""The wheel, a drag in the open, touchpads and fingers, on the canvas and on a chart."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.driver import LEFT, RIGHT
from tests.samples import LI_HANG, document_of


@pytest.fixture(scope="module")
def screen(qapp):
    return QTest.createTouchDevice(QInputDevice.DeviceType.TouchScreen)


@pytest.fixture
def touch(app, screen):
    """Each step lists where every finger then is. They all lift at the end."""

    def play(plot, *steps, until=None):
        down = []
        for step in (*steps, []):
            if until and not step:
                app.wait(until)
            sequence = QTest.touchEvent(app.window.windowHandle(), screen, False)
            step = [plot.viewport().mapTo(app.window, spot) for spot in step]
            for finger in range(max(len(step), len(down))):
                if finger >= len(step):
                    sequence.release(finger, down[finger])
                else:
                    (sequence.move if finger < len(down) else sequence.press)(finger, step[finger])
            sequence.commit()
            down = step
        app.settle()

    return play


@pytest.fixture(params=["canvas", "landscape"])
def plot(app, request):
    """Whatever is done to it must edit nothing."""
    app.load(document_of(LI_HANG, learner="logistic"))
    shown = app.canvas if request.param == "canvas" else app.view(request.param).chart
    shown.viewport().repaint()
    version = app.session.version
    yield shown
    assert app.session.version is version


def in_the_open(plot):
    box = plot.mapping.box
    return QPoint(round(box.left() + box.width() * 0.3), round(box.top() + box.height() * 0.25))


def assert_carried(plot, before, start, end):
    """What was at one pixel is now at another."""
    assert plot.mapping.pixel(before.value(start.toTuple())) == pytest.approx(end.toTuple(), abs=12)


def scroll(app, plot, turn, keys=Qt.NoModifier):
    at = QPointF(in_the_open(plot))
    event = QWheelEvent(at, at, QPoint(), turn, Qt.NoButton, keys, Qt.NoScrollPhase, False)
    QApplication.sendEvent(plot.viewport(), event)
    app.settle()


def span(mapping):
    return np.ptp(mapping.x_range)


@pytest.mark.parametrize("button", [LEFT, RIGHT])
def test_a_drag_in_the_open_pans(app, plot, button):
    before, start = plot.mapping, in_the_open(plot)
    app.drag_pixels(plot.viewport(), start, start + QPoint(60, 40), button)
    assert_carried(plot, before, start, start + QPoint(60, 40))
    assert span(plot.mapping) == pytest.approx(span(before))


@pytest.mark.parametrize(
    ("turn", "keys"), [(120, Qt.NoModifier), (-15, Qt.NoModifier), (37, Qt.ControlModifier)]
)
def test_a_wheel_zooms_and_so_does_a_pinch_as_windows_sends_it(app, plot, turn, keys):
    before = plot.mapping
    scroll(app, plot, QPoint(0, turn), keys)
    assert span(plot.mapping) == pytest.approx(span(before) * 0.85 ** (turn / 120))


def test_two_fingers_on_a_touchpad_pan_without_scroll_phases(app, plot):
    before, start = plot.mapping, in_the_open(plot)
    # The second could have come from a wheel, but belongs to the same stroke.
    for turn in (QPoint(0, 8), QPoint(0, 120), QPoint(80, 0)):
        scroll(app, plot, turn)
    assert_carried(plot, before, start, start + QPoint(40, 64))
    assert span(plot.mapping) == pytest.approx(span(before))


def test_a_touchpads_own_pinch(app, plot, screen):
    before, at = plot.mapping, QPointF(in_the_open(plot))
    pinch = QNativeGestureEvent(Qt.ZoomNativeGesture, screen, 2, at, at, at, np.log(2), QPointF())
    QApplication.sendEvent(plot.viewport(), pinch)
    app.settle()
    assert span(plot.mapping) == pytest.approx(span(before) / 2)


def test_one_finger_pans(app, plot, touch):
    before, start = plot.mapping, in_the_open(plot)
    touch(plot, [start], [start + QPoint(20, 10)], [start + QPoint(70, 50)])
    assert_carried(plot, before, start, start + QPoint(70, 50))


def test_a_pinch_keeps_what_is_under_each_finger_and_erases_nothing(app, plot, touch):
    app.key("E")
    before = plot.mapping
    first = app.pixel(1, 1) if plot is app.canvas else in_the_open(plot)
    second, apart = first + QPoint(50, 0), [first + QPoint(-10, 30), first + QPoint(90, 30)]
    touch(plot, [first], [first, second], apart, apart[:1], [apart[0] + QPoint(40, 40)])
    assert span(plot.mapping) == pytest.approx(span(before) / 2)
    assert_carried(plot, before, first, apart[0])
    assert_carried(plot, before, second, apart[1])


def test_a_wobbly_tap_places_a_yes_and_a_long_press_a_no(app, touch):
    app.load(document_of(LI_HANG))
    app.key("G")
    touch(app.canvas, [app.pixel(-3, 2)], [app.pixel(-3, 2) + QPoint(9, 8)])
    touch(app.canvas, [app.pixel(-2, -2)], until=lambda: len(app.points) == 5)
    assert app.points[3:] == [(-3, 2, 1), (-2, -2, 0)]


def test_a_finger_catches_a_point_that_a_mouse_would_miss(app, touch):
    app.load(document_of(LI_HANG))
    app.key("G")
    beside = QPoint(0, 22)
    touch(app.canvas, [app.pixel(1, 1) + beside], [app.pixel(-2, -2) + beside])
    assert app.points == [*LI_HANG[:2], (-2, -2, 0)]
    touch(app.canvas, [app.pixel(3, 3)])
    assert app.canvas.hover.lines[0] == "Point 1, Yes"


def test_on_a_chart_a_shaky_click_acts_and_its_dot_can_be_dragged(app):
    app.load(document_of(LI_HANG, learner="logistic"))
    chart = app.view("landscape").chart
    start = in_the_open(chart)
    wanted = chart.mapping.value(start.toTuple())
    app.drag_pixels(chart.viewport(), start, start + QPoint(4, 4))
    assert app.weights[:2] == pytest.approx(wanted, abs=3 * chart.mapping.x_per_pixel)
    dot = QPointF(*chart.mapping.pixel(app.weights[:2])).toPoint()
    app.drag_pixels(chart.viewport(), dot, dot + QPoint(40, 0))
    assert app.weights[0] > wanted[0] + 20 * chart.mapping.x_per_pixel and not chart.held


def test_the_buttons_zoom_and_fit(app):
    app.load(document_of([(30, 40, 1), (34, 43, 0)]))
    buttons, before = app.canvas.buttons, app.canvas.mapping
    assert not (buttons.lock.isVisible() or buttons.snap.isVisible())
    app.press(buttons.zoom_in)
    assert span(app.canvas.mapping) == pytest.approx(span(before) * 0.8)
    app.press(buttons.zoom_out)
    assert span(app.canvas.mapping) == pytest.approx(span(before))
    app.press(buttons.fit)
    assert app.canvas.mapping.shows(app.canvas.shown.pixels).all() and len(app.points) == 2


@pytest.mark.parametrize("miss", [0, 13, -13])
def test_just_missing_the_line_adds_nothing_and_a_drag_still_catches_it(app, miss):
    app.load(document_of(LI_HANG, start=[0, 1, 2]))
    viewport, at = app.canvas.viewport(), app.pixel(4, -2) + QPoint(0, miss)
    QTest.mouseClick(viewport, LEFT, pos=at)
    app.settle()
    assert app.points == LI_HANG and "Shift+click" in app.notice
    app.drag_pixels(viewport, at, app.pixel(4, -3))
    assert app.points == LI_HANG and app.weights == pytest.approx([0, 1, 3], abs=0.05)
