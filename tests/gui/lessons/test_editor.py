"""The editor's styles, cited numbers, questions and warnings, by real clicks."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.files import recovery
from engine.files.records import plain
from engine.lessons import lesson
from engine.lessons.draft import load_copy
from engine.lessons.lesson import Blank, KnownSlip
from gui.files.copies import recovery_folder
from gui.theme.theme import theme
from tests.gui import filing
from tests.gui.driver import LEFT
from tests.gui.lessons.test_writing import capture
from tests.samples import LI_HANG, document_of


def begin(app, words, weights=(1, 1, -3)):
    app.load(document_of(LI_HANG, weights))
    return capture(app, words)


def scene(app):
    return app.window.files.draft.scene


def write(app, box, words):
    assert box.isVisible()
    box.setFocus()
    QTest.keyClicks(box, words)
    app.settle()


def pick_number(app, button, *path):
    QTest.mouseClick(button, LEFT)
    app.wait(QApplication.activePopupWidget, "the numbers")
    menu = QApplication.activePopupWidget()
    for title in path:
        (action,) = [each for each in menu.actions() if each.text() == title]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if action.menu():
            menu = action.menu()
            app.wait(menu.isVisible, title)
    app.activate()


def warnings(app):
    editor = app.window.stage.drawers["lesson"]
    app.wait(lambda: editor.proof.is_done, "the scenes to be checked")
    return editor.controls["warnings"].text


def test_styles_by_key_by_button_and_by_typing_marks(app):
    controls = begin(app, "A ")
    say = controls["say"]
    for key, words in (("Ctrl+B", "bold"), ("Ctrl+B", " w"), ("Ctrl+=", "i"), ("Ctrl+=", " so")):
        app.key(key)
        write(app, say, words)
    QTest.keyClick(say, Qt.Key_Left, Qt.ControlModifier | Qt.ShiftModifier)
    app.press(controls["italic"])
    assert scene(app).say == "A **bold** w_{i} *so*" and controls["italic"].isChecked()
    assert say.hasFocus() and say.toPlainText() == "A bold wi so"

    app.key("Ctrl+A", "Ctrl+X", "Ctrl+V")
    assert scene(app).say == "A **bold** w_{i} *so*"
    capture(app, "2 * 3 * 4, w1*x1 + w2*x2, my_file, <b> **typed**")
    assert say.toPlainText() == "2 * 3 * 4, w1*x1 + w2*x2, my_file, <b> typed"
    app.key("Ctrl+Z")
    assert say.toPlainText().endswith("<b> **typed**")
    app.key("Ctrl+Y")
    app.press(controls["try lesson"])
    words = app.window.classroom.sheet.words
    assert words.accessibleName() == say.toPlainText()
    assert [run.text for run in words.runs if run.bold] == ["typed"]


def test_a_number_is_picked_then_found_false_and_corrected(app):
    controls = begin(app, "The bias is ")
    pick_number(app, controls["cite"], "The line", "b\t−3")
    write(app, controls["say"], " here.")
    assert scene(app).say == "The bias is {−3|b} here." and not warnings(app)
    app.type_weights(1, 1, -2.5)
    app.press(controls["retake"])
    assert "it says “−3”, but the app finds −2.5" in warnings(app)
    assert "⚠" in controls["scenes"].item(0).text()
    app.type(controls["title"], "Renamed")
    assert warnings(app)
    app.press(controls["mend"])
    assert scene(app).say == "The bias is {−2.5|b} here." and not warnings(app)


def test_what_would_not_fit_a_projector_is_pointed_out(app):
    app.resize(1024, 768)
    controls, look = begin(app, "Vote"), theme()
    editor = app.window.stage.drawers["lesson"]
    assert not warnings(app) and not controls["preview"].image.isNull()
    assert (
        editor.mapToGlobal(editor.rect().topLeft()).x()
        > app.canvas.mapToGlobal(app.canvas.rect().topRight()).x()
    )
    assert app.canvas.width() > 600 and controls["say"].hasFocus() and theme() is look

    controls["say"].insertPlainText("\nline" * 12)
    assert "too little room for these words" in warnings(app)
    app.key("Ctrl+Z")
    write(app, controls["say"], " at {(30, 1)|spot 30 1}")
    assert "outside the picture" in warnings(app)
    capture(app, "Vote")
    app.pick(controls["kind"], "A vote")
    app.type(controls["choices"], "Yes; " + "a very long choice " * 6)
    assert "a choice or a label is cut short" in warnings(app)
    for view in ("losses", "curve", "steps"):
        app.view(view)
    capture(app, "Views")
    assert "a view is out of sight" in warnings(app)
    assert all("⚠" in controls["scenes"].item(place).text() for place in range(3))


def test_a_view_that_fits_brings_no_warning(app):
    begin(app, "Canvas")
    app.view("curve")
    for words in ("Curve", "Again"):
        controls = capture(app, words)
    assert not warnings(app)
    assert not [place for place in range(3) if "⚠" in controls["scenes"].item(place).text()]


def test_a_lesson_with_everything_is_undone_recovered_saved_and_played(app, tmp_path):
    controls = begin(app, "Which side is the origin on?")
    app.pick(controls["kind"], "A vote")
    app.pick(controls["right"], "No")
    write(app, controls["reasons"].rows[0].words, "Only the bias is left.")
    app.key("Tab")
    assert controls["hint"].hasFocus()
    app.type(controls["choices"], "Above; No")
    app.choose(controls["parts"].menu(), "The key")
    app.choose(controls["light"].menu(), "The selected points")
    assert "Select some points first" in app.notice
    app.command("select all")
    app.choose(controls["light"].menu(), "The selected points")
    app.choose(controls["light answer"].menu(), "The line")
    app.press(controls["retake"])
    assert scene(app).state.light_points == (1, 2, 3) and "key" not in scene(app).state.marks

    capture(app, "Type them.")
    app.pick(controls["kind"], "Blanks")
    app.press(controls["add slip"])
    pick_number(app, controls["add blank"], "After Next", "Measures", "Mistakes\t0")
    (slip,) = controls["slips"].rows
    app.type(slip.sign, "3")
    assert "Give 2 numbers" in app.notice
    app.type(slip.sign, "3; 0")
    write(app, slip.words, "Mind the sign.")
    assert scene(app).blanks == (Blank("b", "next b"), Blank("Mistakes", "next mistakes"))
    assert not warnings(app) and controls["note"].text == "Students should type: −3, 0"

    app.type_weights(1, 1, 0)
    capture(app, "Separate them.")
    app.pick(controls["kind"], "A task")
    app.type_weights(1, 1, -9)
    pick_number(app, controls["add slip"], "Measures", "False negatives\t2")
    write(app, slip.words, "Too far.")
    app.type_weights(1, 1, -4)
    pick_number(app, controls["pick goal"], "Measures", "Recall\t100%")
    app.press(controls["capture answer"])
    assert scene(app).task == ("accuracy = 100%", "recall = 100%")
    assert scene(app).slips == (KnownSlip("Too far.", when=("fn = 2",)),)
    app.press(controls["add summary"])
    write(app, controls["summary"], "One.\rTwo.")
    assert not warnings(app) and "The points are locked" in controls["note"].text

    draft = app.window.files.draft
    whole, count = plain(draft.lesson), len(draft.history.past)
    for back in (True, False):
        for _ in range(count):
            app.window.classroom.author.travel(back)
        app.settle()
        assert bool(draft.lesson.scenes or draft.lesson.summary) is not back
    assert plain(draft.lesson) == whole and controls["summary"].toPlainText() == "One.\nTwo."
    app.window.files.autosave.write_now()
    copies = recovery_folder().glob("*.recovery")
    (copy,) = [path for path in copies if recovery.origin_of(path).suffix == ".lesson"]
    assert plain(load_copy(copy)) == whole
    app.press(controls["save lesson"])
    filing.type_path(app, path := tmp_path / "all.lesson")
    app.activate()
    assert plain(lesson.load(path)) == whole

    app.press(controls["close lesson"])
    filing.open_file(app, path)
    sheet = app.window.classroom.sheet
    assert app.canvas.pointing.points == (0, 1, 2)
    app.press(sheet.choices[0])
    assert "Only the bias is left." in sheet.verdict.text
    app.press(sheet.choices[1])
    assert app.canvas.pointing.light == ("line",)
    app.key("PgDown")
    app.type(sheet.blanks[0], "3")
    app.type(sheet.blanks[1], "0")
    assert sheet.verdict.text == "Mind the sign."
    app.key("PgDown", "PgDown")
    app.type_weights(1, 1, -9)
    assert sheet.verdict.text == "Too far."
    app.key("PgDown", "PgDown")
    assert sheet.at_summary and "Two." in sheet.verdict.text
