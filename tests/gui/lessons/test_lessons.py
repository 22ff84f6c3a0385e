"""Lessons in the real window, driven by a clicker's keys."""

import json
from dataclasses import replace

from PySide6.QtWidgets import QMessageBox

from engine.files import documents
from gui.theme.theme import PROJECTOR, Theme
from gui.widgets.text import Text
from gui.window import appearance
from tests.samples import LI_HANG, XOR, document_of


def start(app, title, presses=0):
    app.command("tour" if title == "A quick tour" else f"lesson {title}")
    app.key(*["PgDown"] * presses)
    return app.window.classroom.sheet


def state(app):
    return "".join(documents.encode(app.document)), list(app.window.explore.cards)


def question(app):
    return next((box for box in app.window.findChildren(QMessageBox) if box.isVisible()), None)


def answer(app, button):
    question(app).button(button).click()
    app.activate()


def present(app, size):
    """Projector type in a window of this size, which full screen on the test display is not."""
    app.window.appearance.presenting = True
    app.window.changeEvent = app.window.resizeEvent = lambda event: None
    appearance.wear(replace(Theme(), sizes=PROJECTOR, presenting=True), app.window)
    app.session.on_change()
    app.settle()
    app.resize(*size)


def clipped(app):
    app.window.grab()
    return clipped_when_last_painted(app)


def clipped_when_last_painted(app):
    texts = [t.text for t in app.window.findChildren(Text) if t.isVisible() and not t.all_shown]
    scrolls = app.panel.isVisible() and app.panel.scroller.verticalScrollBar().maximum()
    return texts + ["the panel scrolls"] * bool(scrolls)


def test_what_the_three_numbers_mean(app):
    sheet = start(app, "What the three numbers mean")
    assert app.panel.weights.equation.text == "sales = 0.1 × profit + 10"

    def working():
        return app.window.explore.cards["probe"].view.chart.accessibleDescription()

    def go_to(number):
        sheet.go_to(sheet.storyboard.place_of(number))
        app.settle()

    app.key("PgDown")
    assert working().endswith("Bias b 10; sales = w·x + b 10.5")
    app.key("PgDown")
    assert app.canvas.line_hidden and not app.window.explore.cards
    app.key("PgDown")
    assert working().endswith("Bias b 10; sales = w·x + b 14")
    app.key("PgDown")
    app.click(30, 10)
    assert "still adds something" in sheet.verdict.text
    app.click(0, 12)
    assert sheet.solved and working().endswith("w·x + b 10")
    go_to(5)
    assert app.session.focus.probe == (2, 1) and app.canvas.line_hidden
    app.key("PgDown")
    assert "1 × 2 − 1.5 × 1 = 0.5" in sheet.verdict.text + sheet.words.text
    assert not app.canvas.line_hidden
    app.key("PgDown")
    for weights, reply in (
        ((1, -1.5, -1), "Wrong way"),
        ((1, -1.5, 2), "Too far"),
        ((2, -3, 2), "a weight has changed"),
        ((1, -1.5, 1), "Done!"),
    ):
        app.type_weights(*weights)
        assert reply in sheet.verdict.text
    go_to(8)
    app.press(sheet.choices[1])
    assert sheet.verdict.text.startswith("Not quite.") and app.weights == [2, -2, -2]
    app.press(sheet.choices[0])
    assert app.weights == [2, -2, -4]
    assert [pin.weights.tolist() for pin in app.document.pins] == [[2, -2, -2]]
    go_to(10)
    assert sheet.verdict.text == "Your turn."
    app.type_weights(2, 0, -2)
    assert sheet.solved


def test_a_task_is_judged_as_the_line_is_dragged(app):
    app.press(app.window.stage.welcome.tour)
    sheet = app.window.classroom.sheet
    app.key("Right", "I")
    assert "Take hold of the line" in sheet.hint_text.text and not sheet.solved
    app.drag((0.5, 3), (2.6, 3))
    assert sheet.solved
    app.click(-4, 4)
    assert sheet.solved and "locked" in app.notice
    app.session.look(locked=False)
    app.click(-4, 4)
    assert not sheet.solved and "must stay" in sheet.verdict.text


def test_a_crossing_that_a_scene_leaves_out_is_no_handle(app):
    sheet = start(app, "A quick tour", 1)
    app.drag((-1, 0), (1, 0))
    assert app.weights[:2] == [-1, 0.5] and sheet.solved


def test_back_restores_a_scene_after_improvising_and_nothing_prompts(app):
    sheet = start(app, "Learning from mistakes", 1)
    app.key("A")
    before = state(app)
    app.press(app.transport.step)
    app.press(app.transport.step)
    assert (sheet.position, app.weights) == (1, [2, 2, 0])
    app.press(app.transport.back)
    assert (sheet.position, app.weights) == (1, [3, 3, 1])
    app.click(5, 5)
    app.view("steps")
    field = app.panel.weights.rows[0].field
    field.setFocus()
    field.insert("7")
    app.key("PgDown", "PgUp")
    assert field.text() == "3" and state(app) == before and not question(app)
    app.click(5, 5)
    app.press(sheet.again)
    assert state(app) == before


def test_next_starts_a_run_and_the_words_wait_for_its_end(app):
    sheet = start(app, "Learning from mistakes", 10)
    app.key("PgDown")
    assert app.session.playing and sheet.words.text.endswith("is a pass.")
    app.session.pace.speed = 1000
    app.finish()
    assert app.weights == [1, 1, -3] and "7 updates" in sheet.words.text
    app.key("PgDown", "PgUp")
    assert not app.session.playing and "Separated after 7 updates" in app.caption


def test_a_scene_shows_only_its_own_controls_until_asked(app):
    start(app, "A quick tour")
    assert not app.panel.isVisible() and not app.transport.isVisible()
    app.key("A")
    assert app.panel.crossings.isVisible() and app.transport.isVisible()


def test_unsaved_work_comes_back_with_its_undo_history(app):
    app.load(document_of(LI_HANG))
    app.click(-2, 2)
    app.view("points")
    before = state(app)
    start(app, "Reading a line", 3)
    sheet = start(app, "Hidden layers", 1)
    app.press(sheet.leave)
    assert state(app) == before and app.window.windowTitle().startswith("Test •")
    assert app.panel.counts.isVisible() and not question(app)
    app.key("Ctrl+Z")
    assert app.points == LI_HANG and not app.window.files.unsaved


def test_closing_during_a_lesson_asks_about_the_work_put_aside(app):
    app.click(1, 1)
    start(app, "A quick tour")
    assert not app.window.close()
    app.wait(lambda: question(app), "the question")
    answer(app, QMessageBox.Cancel)
    assert app.window.isVisible() and app.window.classroom.sheet
    app.command("leave")
    assert len(app.points) == 1


def test_work_begun_during_a_lesson_is_kept_too(app):
    app.click(1, 1)
    sheet = start(app, "A quick tour")
    app.load(document_of(XOR))
    app.click(3, 3)
    app.key("PgDown")
    assert sheet.position == 1 and not question(app)
    app.command("leave")
    assert len(app.points) == 1 and app.window.classroom.sheet is None and not question(app)
    app.command("bring back")
    assert len(app.points) == 5


def test_lesson_files_open_like_any_other_and_bad_ones_change_nothing(app, tmp_path):
    app.click(1, 1)
    path = tmp_path / "Mine.LESSON"
    path.write_text('{"version": 9}')
    app.window.files.open(path)
    app.settle()
    assert "newer Boundary Lab" in app.notice and len(app.points) == 1
    scene = {"say": "<b>age<30</b> & {x}", "state": {"example": "XOR", "views": ["crystal ball"]}}
    path.write_text(json.dumps({"version": 1, "title": "Mine", "scenes": [scene]}))
    app.window.files.open(path)
    app.settle()
    assert app.window.classroom.sheet.words.text == scene["say"] and len(app.points) == 4
    assert "no view called “crystal ball”" in app.notice


def test_the_toolbar_fits_a_narrow_window(app):
    app.resize(1024, 700)
    for button in filter(lambda button: button.isVisible(), app.window.toolbar.buttons.values()):
        assert button.width() >= button.sizeHint().width()
    assert app.window.toolbar.buttons["gallery"].isVisible()
