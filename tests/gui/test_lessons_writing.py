"""A teacher writes a lesson inside the app."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from engine.lessons import lesson
from tests.gui.test_lessons import answer, question, start, state
from tests.samples import LI_HANG, document_of


def capture(app, words):
    app.key("Ctrl+K")
    QTest.keyClicks(QApplication.focusWidget(), words)
    app.settle()
    return app.window.stage.drawers["lesson"].controls


def choose_file(app, path):
    (dialog,) = [d for d in app.window.findChildren(QFileDialog) if d.isVisible()]
    dialog.setDirectory(str(path.parent))
    QApplication.processEvents()
    dialog.findChild(QLineEdit, "fileNameEdit").setText(path.name)
    dialog.accept()
    app.activate()


def test_capture_reorder_save_play_and_edit_again(app, tmp_path):
    path = tmp_path / "mine.lesson"
    app.load(document_of(LI_HANG))
    capture(app, "Start")
    capture(app, "Spare")
    app.command("next")
    app.view("losses").show_curves(["hinge"])
    stepped = state(app)
    controls = capture(app, "age<30 & {x}")
    app.press(controls["Move up"])
    controls["Scenes"].setCurrentRow(2)
    app.settle()
    app.press(controls["Delete the scene"])
    app.type(controls["Title"], "Week one")
    controls["What this scene says"].setFocus()
    app.key("Ctrl+S")
    choose_file(app, path)
    assert [scene.say for scene in lesson.load(path).scenes] == ["Start", "age<30 & {x}"]
    app.press(controls["Done"])
    assert state(app) == stepped and not question(app)

    app.window.files.open(path)
    app.settle()
    assert app.weights == [0, 0, 0] and not app.window.explore.cards
    app.key("PgDown")
    assert state(app) == stepped and app.window.explore.cards["losses"].view.shown == {"hinge"}

    app.command("edit this lesson")
    app.type(controls["Title"], "Week two")
    app.press(controls["Save"])
    assert lesson.load(path).title == "Week two"


def test_a_task_with_a_captured_solution_can_be_tried(app):
    app.load(document_of(LI_HANG))
    controls = capture(app, "Find every Yes")
    app.choose(controls["Next brings"].menu(), "A task")
    app.type(controls["Goal"], "luck = 1")
    assert "“luck” is not a number" in app.notice
    app.type(controls["Goal"], "recall = 100%; fp = 0")
    app.type_weights(1, 0, -2)
    app.press(controls["Use the screen as the answer"])
    app.press(controls["Try it"])
    sheet = app.window.classroom.sheet
    assert app.weights == [0, 0, 0] and not sheet.solved
    app.type_weights(0, 1, -2)
    assert sheet.solved
    app.key("PgDown")
    assert app.weights == [1, 0, -2]
    app.key("PgDown")
    assert app.window.stage.is_open("lesson") and app.window.files.name == "Test"


def test_a_vote_covers_the_answer_until_next(app):
    app.load(document_of(LI_HANG, (1, 1, -3)))
    controls = capture(app, "Which way?")
    app.choose(controls["Next brings"].menu(), "A vote")
    app.type(controls["Choices"], "Up; Down")
    app.choose(controls["Right answer"].menu(), "Down")
    app.choose(controls["Controls on show"].menu(), "Crossings")
    app.press(controls["Try it"])
    sheet = app.window.classroom.sheet
    assert app.canvas.line_hidden and not app.panel.crossings.isVisible()
    app.press(sheet.choices[1])
    assert sheet.status.text == "✓ Right: Down" and not app.session.hidden


def test_changes_not_yet_captured_survive_other_scenes_and_a_trial(app):
    start(app, "Learning from mistakes")
    app.command("edit this lesson")
    controls = app.window.stage.drawers["lesson"].controls
    app.click(-1, 4)
    controls["Scenes"].setCurrentRow(9)
    app.settle()
    app.command("undo")
    assert app.points[-1] == (-1, 4, 1)
    app.press(controls["Try it"])
    app.command("leave")
    assert app.points[-1] == (-1, 4, 1) and not question(app)


def test_an_unsaved_lesson_is_never_dropped_unasked(app, tmp_path):
    capture(app, "Precious")
    start(app, "A quick tour")
    for threat in (app.window.close, app.window.commands["edit this lesson"].trigger):
        threat()
        assert "Save the lesson" in question(app).text()
        answer(app, QMessageBox.Cancel)
    app.command("close lesson")
    question(app).button(QMessageBox.Save).click()
    choose_file(app, tmp_path / "kept.lesson")
    assert lesson.load(tmp_path / "kept.lesson").scenes[0].say == "Precious"
    assert not app.window.classroom.author.draft.lesson.scenes
