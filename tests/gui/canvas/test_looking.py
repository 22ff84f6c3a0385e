"""Looking never edits: none of these clicks adds a point or clears a run."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from engine.session.session import Offer
from tests.gui.driver import LEFT, RIGHT, spin
from tests.samples import LI_HANG, document_of, trained


@pytest.fixture
def run(app):
    """The textbook's finished run, which must be just the same afterwards."""
    app.load(trained(document_of(LI_HANG)).document)
    yield app
    assert (app.points, app.weights, app.session.frame.now.step) == (LI_HANG, [1, 1, -3], 18)


def click_at(app, pixel, button=LEFT):
    """On whatever is on top at this pixel of the canvas."""
    spot = app.canvas.viewport().mapTo(app.window, QPointF(*pixel).toPoint())
    QTest.mouseClick(app.window.windowHandle(), button, pos=spot)
    app.settle()


def test_the_probe_view_takes_the_next_click(run):
    run.command("view probe")
    run.click(-2, -2)
    assert run.session.focus.probe == (-2, -2)


def test_closing_the_probe_view_from_its_menu_goes_back_to_placing(app):
    app.command("view probe")
    app.command("view probe")
    app.click(1, 1)
    assert app.points == [(1, 1, 1)]


@pytest.mark.parametrize("button", [LEFT, RIGHT])
@pytest.mark.parametrize("shift", [0, 6, 40])
def test_labels_and_pointers(run, button, shift):
    run.session.look(x_range=(shift - 5, shift + 5))
    run.settle()
    fit, boxes = run.canvas.shown.hotspots.get("fit"), run.canvas.shown.labels.tags
    assert len(boxes) >= 2
    for box in [box for box in boxes if box != fit]:
        click_at(run, box.center().toTuple(), button)


def test_press_f_to_fit_does_so(run):
    run.session.look(x_range=(30, 40))
    run.settle()
    click_at(run, run.canvas.shown.hotspots["fit"].center().toTuple())
    assert run.canvas.mapping.shows(run.canvas.shown.pixels).all()


@pytest.mark.parametrize("miss", [(0, 0), (1.1, 0.6), (-0.5, -1.2)])
def test_a_click_on_a_handle_or_just_beside_it(run, miss):
    scene = run.canvas.shown
    for x, y in (*scene.crossings.values(), scene.arrow[1]):
        marker = scene.look.sizes.marker
        click_at(run, (x + miss[0] * marker, y + miss[1] * marker))


def test_a_drag_that_just_misses_moves_what_was_meant(app):
    app.load(document_of(LI_HANG, start=[1, 1, -3]))
    viewport, beside = app.canvas.viewport(), QPoint(round(app.canvas.shown.look.sizes.marker), 0)
    app.drag_pixels(viewport, app.pixel(1, 1) + beside, app.pixel(-2, -2) + beside)
    assert len(app.points) == 3 and app.points[2] == pytest.approx((-2, -2, 0), abs=0.06)
    app.drag_pixels(viewport, app.pixel(3, 0) + beside * 1.3, app.pixel(2, 0))
    w1, w2, b = app.weights
    assert len(app.points) == 3 and (-b / w1, -b / w2) == pytest.approx((2, 3))


@pytest.mark.parametrize("xs", [[0], range(-9, 10)])
def test_a_notice_keeps_off_the_points(app, xs):
    app.load(document_of([*LI_HANG, *((x, 4.4, 1) for x in xs)]))
    notice = app.window.notice
    notice.tell("This would lie over the points at the top.")
    app.settle()
    assert app.canvas.rect().contains(notice.geometry())
    assert not [(x, y) for x, y, _ in app.points if notice.geometry().contains(app.pixel(x, y))]


def test_a_notice_that_has_just_gone(app):
    app.load(document_of(LI_HANG))
    notice = app.window.notice
    notice.tell("Now you see it.")
    app.settle()
    spot = notice.geometry().center()
    notice.dismiss()
    click_at(app, spot.toTuple())
    assert app.points == LI_HANG
    app.wait(lambda: app.window.stage.childAt(spot) is app.canvas.viewport())
    click_at(app, spot.toTuple())
    assert len(app.points) == 4


def test_the_second_half_of_a_double_click_on_something_that_has_gone(run):
    spot, viewport = QPointF(run.pixel(-2, -2)), run.canvas.viewport()
    for kind, held in ((QEvent.MouseButtonDblClick, LEFT), (QEvent.MouseButtonRelease, None)):
        event = QMouseEvent(kind, spot, spot, LEFT, held or Qt.NoButton, Qt.NoModifier)
        QApplication.sendEvent(viewport, event)
    run.settle()


def test_the_click_that_closes_a_menu(run):
    run.click(3, 3, RIGHT)
    run.wait(QApplication.activePopupWidget)
    click_at(run, run.pixel(-3, -3).toTuple())
    assert not QApplication.activePopupWidget()
    # X11 never passes that click on, but Windows does unless it is told not to.
    menus = set(run.window.findChildren(QMenu)) - set(run.window.menuBar().findChildren(QMenu))
    assert menus and [m.title() for m in menus if not m.testAttribute(Qt.WA_NoMouseReplay)] == []


@pytest.mark.parametrize("key", ["settings", "names", "race", "model"])
@pytest.mark.parametrize("spot", [(-3, -3), (-1, 4)], ids=["in the open", "on the line"])
def test_the_click_that_closes_a_drawer(run, key, spot):
    run.drawer(key)
    run.click(*spot)
    assert not run.window.stage.is_open(key)


def test_a_job_loses_neither_a_remark_nor_a_half_typed_answer(app):
    def endless(task):
        while True:
            task(0.5)

    notice, accepted = app.window.notice, []
    notice.tell("News.", Offer("Take it", lambda: accepted.append(True)))
    app.session.begin_task("Reading", endless, print)
    try:
        app.wait(lambda: app.notice == "Reading… 50%")
        app.press(notice.cancel)
        app.wait(lambda: app.notice == "News.")
        app.press(notice.offered)
        assert accepted == [True]
        notice.ask("Title?", "Half", print)
        app.session.begin_task("Reading", endless, print)
        spin(300)
        assert (app.notice, notice.answer.text()) == ("Title?", "Half")
    finally:
        for task in app.session.tasks:
            task.cancelled = True


def test_a_warning_gives_way_to_a_later_job_but_not_to_an_earlier_one(app):
    def endless(task):
        while True:
            task(0.5)

    notice = app.window.notice
    notice.warn("Old news.")
    app.session.begin_task("Reading", endless, print)
    try:
        app.wait(lambda: app.notice == "Reading… 50%")
        notice.warn("Fresh news.")
        notice.refresh()
        assert app.notice == "Fresh news."
        notice.dismiss()
        app.wait(notice.cancel.isVisible)
        app.press(notice.cancel)
        assert app.session.tasks == []
    finally:
        for task in app.session.tasks:
            task.cancelled = True
