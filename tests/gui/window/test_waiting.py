from threading import Event

from gui.theme.theme import theme
from tests.benchmarks.stopwatch import Paintings
from tests.gui.driver import spin
from tests.samples import document_of, noisy_rows


def test_a_line_runs_along_the_top_until_an_answer_comes_but_not_in_play(app):
    line, answered = app.window.frame_loop.wait_line, Event()
    app.load(document_of(noisy_rows(200)))
    assert line.isHidden()
    app.session.worker.submit("slow", lambda: answered.wait(60), lambda _: None)
    app.session.wake()
    try:
        app.wait(lambda: line.isVisible() and 0 < line.x() < 400, "the line")
        top = app.window.grab().toImage()
        assert top.pixelColor(line.geometry().center()) == theme().colour("accent")
    finally:
        answered.set()
    app.settle()
    assert line.isHidden()
    app.command("play")
    spin(100)
    assert app.session.playing and line.isHidden()


def test_the_wait_is_counted_from_the_gesture_and_painted_in_its_first_frame(app, monkeypatch):
    loop, answered, clock = app.window.frame_loop, Event(), [1.0]
    monkeypatch.setattr("gui.widgets.wait_line.perf_counter", lambda: clock[0])
    line = Paintings(loop.wait_line)
    app.session.worker.submit("slow", lambda: answered.wait(60), lambda _: None)
    try:
        app.session.on_change()
        clock[0] += 0.03
        loop.tick()
        assert line.times and loop.wait_line.visibleRegion().boundingRect().width() >= 20
    finally:
        answered.set()
    app.settle()


def test_a_quick_answer_shows_no_line_however_long_ago_the_last_gesture_was(app, monkeypatch):
    clock = [1.0]
    monkeypatch.setattr("gui.widgets.wait_line.perf_counter", lambda: clock[0])
    line = Paintings(app.window.frame_loop.wait_line)
    for x in (1, 2):
        app.click(x, 1)
        clock[0] += 5
    assert len(app.points) == 2 and not line.times


def test_a_view_is_first_painted_at_the_size_that_it_keeps(app, monkeypatch):
    app.load(document_of(noisy_rows(20)))
    mappings = []
    monkeypatch.setattr(app.canvas, "paint_on_top", lambda _, scene: mappings.append(scene.mapping))
    app.view("curve")
    assert set(mappings) == {app.canvas.mapping}
