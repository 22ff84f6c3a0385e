"""The gallery, worked by clicks and keys; and the progress that it remembers."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QSettings
from PySide6.QtGui import QAccessible, QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.files.exhibits import EXHIBITS
from engine.files.opening import examples
from engine.lessons import covers, lesson
from engine.lessons.challenges import KINDS
from gui.theme.theme import theme
from gui.views.view import QUESTIONS, VIEWS
from gui.window.gallery.bookmarks import Bookmarks
from tests.gui.driver import LEFT, Driver
from tests.gui.lessons.test_lessons import present, state
from tests.samples import LI_HANG, document_of

LESSONS = lesson.built_in()
TOUR, SECOND, THIRD, *_, LAST = LESSONS


def browse(app, button="gallery"):
    app.tool(button)
    return app.window.lobby.gallery


def card(gallery, shelf, key):
    return gallery.shelves[shelf].tiles[key]


def scenes_of(key):
    return len(lesson.load(LESSONS[key]).scenes)


def go_to_scene(app, number):
    while app.window.classroom.sheet.beat.number < number:
        app.key("PgDown")


def reopened(preferences):
    """The same file, as another process would find it."""
    preferences.sync()
    return QSettings(preferences.fileName(), QSettings.IniFormat)


def test_it_is_not_built_at_the_start_and_browsing_changes_nothing(app):
    assert app.window.lobby.gallery is None and app.canvas.hasFocus()
    app.click(1, 1)
    app.view("points")
    before, size = state(app), app.canvas.size()
    gallery = browse(app)
    assert not app.canvas.isVisible() and not app.window.toolbar.isVisible()
    assert not gallery.scroller.verticalScrollBar().maximum()
    app.press(gallery.buttons["examples"])
    assert len(gallery.tiles) == len(examples())
    app.key("PgDown")
    assert gallery.scroller.verticalScrollBar().value() > 0
    app.press(gallery.buttons["home"])
    app.key("Return", "Space", "Del", "End")
    app.press(gallery.buttons["challenge code"])
    assert gallery.buttons["back"].label == "Back to my points"
    app.press(gallery.buttons["back"])
    assert state(app) == before and app.canvas.hasFocus() and app.canvas.size() == size
    assert not app.notice
    app.key("Ctrl+Z")
    assert app.points == []


def test_a_command_for_the_work_brings_the_work_back_first(app):
    app.load(document_of(LI_HANG))
    gallery = browse(app)
    app.command("theme Dark")
    assert gallery.isVisible()
    app.command("settings")
    assert app.window.stage.drawers["settings"].isVisible() and not gallery.isVisible()
    for words in ("rate 5", "landscape"):
        browse(app)
        app.find(words)
        assert app.canvas.isVisible() and app.canvas.hasFocus()
    assert app.document.settings.rate == 5 and app.window.explore.on_show == ["landscape"]


def test_the_search_box_is_find(app):
    gallery = browse(app)
    QTest.mouseClick(gallery.search, LEFT)
    gallery.search.setFocus()
    for letter in "misleads":
        QTest.keyClick(QApplication.focusWidget(), letter)
    assert app.window.aids.finder.typed.text() == "misleads"
    app.key("Esc")
    assert gallery.hasFocus() and not gallery.search.text()
    for letter in "misleads":
        QTest.keyClick(QApplication.focusWidget(), letter)
    app.key("Return")
    assert app.window.files.name == "Imbalance" and app.canvas.isVisible()


def test_the_keys_alone_open_a_card_which_a_screen_reader_can_read(app):
    app.key("Ctrl+G", "Down", "Right", "Down", "Right", "Right", "Right", "Left")
    spoken = QAccessible.queryAccessibleInterface(QApplication.focusWidget())
    assert spoken.role() == QAccessible.Button
    assert spoken.text(QAccessible.Name) == "XOR"
    assert spoken.text(QAccessible.Description) == "No straight line can do it"
    app.key("Return")
    assert len(app.points) == 4 and app.canvas.hasFocus()
    app.key("Ctrl+G")
    gallery, reached = app.window.lobby.gallery, []
    for _ in range(30):
        app.key("Tab")
        reached.append(QApplication.focusWidget())
    assert [each for each in dict.fromkeys(reached) if each in gallery.tiles] == gallery.tiles
    assert all(map(gallery.isAncestorOf, reached))


def test_a_double_click_on_a_card_places_no_point(app):
    tile = card(browse(app), "examples", "A narrow gap")
    spot = tile.mapTo(app.window, QPoint(30, 30))
    QCursor.setPos(app.window.mapToGlobal(spot))
    for _ in range(2):
        QTest.mouseClick(app.window.windowHandle(), LEFT, pos=spot)
        app.window.frame_loop.tick()
    app.settle()
    assert app.window.files.name == "A narrow gap" and len(app.points) == 28


def test_presenting_stays_full_screen(app):
    app.key("F5")
    app.activate()
    app.key("F6")
    app.choose(app.window.aids.strip.buttons["show"].menu(), "Gallery…")
    gallery = app.window.lobby.gallery
    app.key("Tab")
    assert gallery.isVisible() and not app.window.aids.strip.isVisible()
    app.key("Esc")
    assert app.window.isFullScreen() and app.canvas.hasFocus()
    app.key("Ctrl+G")
    app.press(card(gallery, "lessons", TOUR))
    app.key("Ctrl+G")
    app.press(card(gallery, "examples", "XOR"))
    assert app.window.isFullScreen() and app.window.classroom.sheet and len(app.points) == 4


def test_a_student_carries_on_in_another_run(app, preferences):
    app.click(1, 1)
    gallery = browse(app)
    app.press(card(gallery, "lessons", SECOND))
    go_to_scene(app, 3)
    browse(app)
    sheet = app.window.classroom.sheet
    app.press(gallery.next_up.button)
    assert app.window.classroom.sheet is sheet and sheet.isVisible()
    app.press(card(browse(app), "examples", "XOR"))
    assert app.window.classroom.sheet is None
    app.press(browse(app).aside.button)
    assert len(app.points) == 1

    later = Driver(reopened(preferences))
    try:
        gallery, count = browse(later), scenes_of(SECOND)
        assert card(gallery, "lessons", SECOND).line.text == f"Scene 3 of {count}"
        assert gallery.next_up.line.text == f"You were at scene 3 of {count}."
        later.press(gallery.next_up.button)
        assert later.window.classroom.sheet.beat.number == 3
        assert later.window.files.name == SECOND and later.faults == []
    finally:
        later.close()


def test_a_finished_lesson_and_a_solved_puzzle_show_until_forgotten(app):
    gallery = browse(app)
    app.press(gallery.next_up.button)
    while not app.window.classroom.sheet.has_ended:
        app.key("PgDown")
    app.press(browse(app).buttons["challenge code"])
    app.type(app.window.notice.answer, "nonsense")
    assert gallery.isVisible() and app.notice.startswith("A code is one of")
    app.type(app.window.notice.answer, "BEAT-101")
    app.type_weights(*app.window.classroom.sheet.puzzle.solution.frame.weights.tolist())

    def shown():
        tiles = card(gallery, "lessons", TOUR), card(gallery, "challenges", "BEAT")
        return [*(tile.line.text for tile in tiles), gallery.next_up.title.text]

    browse(app)
    assert shown() == ["✓ Done", "✓ 1 solved", SECOND]
    app.press(gallery.buttons["lessons"])
    app.press(gallery.buttons["forget progress"])
    assert shown() == [f"{scenes_of(TOUR)} scenes", "", TOUR]
    assert app.window.lobby.bookmarks.is_empty
    app.press(app.window.notice.offered)
    assert shown() == ["✓ Done", "✓ 1 solved", SECOND]


@pytest.mark.parametrize(
    "entry", ["-3", "2.5", "²", "a, b", "@Variant(\\0\\0)", "@ByteArray(4)", "9" * 5000, ""]
)
def test_a_damaged_entry_costs_only_itself(tmp_path, entry):
    path = tmp_path / "damaged.ini"
    tour, second = (key.replace(" ", "%20") for key in (TOUR, SECOND))
    lines = [f"{name}={entry}" for name in ("last", f"scene\\{tour}", f"done\\{tour}", "solved")]
    path.write_text(
        "\n".join(["[progress]", *lines, "[[[", "[progress]", f"scene\\{second}=4"]), "utf-8"
    )
    marks = Bookmarks(QSettings(str(path), QSettings.IniFormat))
    assert (marks.scene(TOUR, 9), marks.is_done(TOUR), marks.suggested()) == (0, False, TOUR)
    assert marks.scene(SECOND, 9) == 4 and marks.solved(KINDS[0]) == 0


def test_two_windows_a_shortened_lesson_and_a_lesson_from_elsewhere(preferences):
    one, other = Bookmarks(preferences), Bookmarks(reopened(preferences))
    one.note_scene(LESSONS[TOUR], 6, finished=True)
    other.note_scene(LESSONS[TOUR], 2, finished=False)
    other.note_scene(LESSONS[THIRD], 12, finished=False)
    other.note_scene(Path("elsewhere", LESSONS[SECOND].name), 5, finished=True)
    other.catch_up()
    marks = Bookmarks(reopened(preferences))
    assert marks.is_done(TOUR) and not marks.is_done(SECOND)
    assert marks.scene(THIRD, 8) == 8 and marks.suggested() == THIRD
    marks.note_scene(LESSONS[LAST], 9, finished=True)
    assert marks.suggested() == SECOND
    for path in LESSONS.values():
        marks.note_scene(path, 1, finished=True)
    assert marks.suggested() is None


def test_the_first_page_holds_the_lesson_to_carry_on_with(app):
    app.window.lobby.bookmarks.note_scene(LESSONS[LAST], 2, finished=False)
    gallery = browse(app)
    assert card(gallery, "lessons", LAST).isVisible()
    assert len(gallery.tiles) == 6 + 6 + len(KINDS)


def test_every_card_gets_a_picture_in_the_theme_of_the_moment(app):
    gallery = browse(app)
    for page in ("lessons", "examples"):
        app.press(gallery.buttons[page])
        app.press(gallery.buttons["home"])
    tiles = [tile for shelf in gallery.shelves.values() for tile in shelf.tiles.values()]
    assert [tile.title for tile in tiles if not (tile.frame and tile.frame.weights.any())] == []
    for name in ("Light", "Dark"):
        app.command(f"theme {name}")
        image = card(gallery, "examples", "XOR").picture().toImage()
        spots = ((x, y) for x in range(image.width()) for y in range(image.height()))
        colours = {image.pixelColor(*spot).name() for spot in spots}
        assert set(theme().colours.classes[:2]) <= colours


def test_a_lessons_picture_comes_from_its_file(tmp_path, monkeypatch):
    scenes = [
        {"say": "Points.", "state": {"points": [[3, 3, 1], [1, 1, 0]], "weights": [1, 2, -5]}},
        {"say": "No line.", "state": {"weights": [0, 0, 0]}},
    ]
    path = tmp_path / "new.lesson"
    path.write_text(json.dumps({"version": 2, "title": "New", "scenes": scenes}))
    monkeypatch.setattr(lesson, "built_in", lambda: {"New": path})
    assert covers.of_lesson("New").weights.tolist() == [1, 2, -5]


def test_an_examples_own_view_comes_and_goes_with_it(app, preferences):
    assert set(EXHIBITS) == set(examples())
    explore = app.window.explore
    for key, exhibit in EXHIBITS.items():
        if exhibit.view or key == "Moons":
            app.command(f"example {key}")
            assert "".join(explore.cards) == exhibit.view
            assert not any(explore.kinds[view].why_not(app.document) for view in explore.cards)
    app.view("points")
    app.command("example Three features")
    assert set(explore.cards) == {"points", "3d"} and explore.front == "3d"
    app.command("example XOR")
    assert list(explore.cards) == ["points"]
    app.view("roc")
    app.command("example Imbalance")
    app.command("example Reviews")
    assert set(explore.cards) == {"points", "roc", "sentences"}
    app.window.close()
    assert set(preferences.value("layout/views").split(";")) == {"points", "roc"}


def test_explore_fits_a_low_projector_in_one_column(app):
    present(app, (1280, 720))
    menu = app.window.commands.menu("explore")
    assert menu.sizeHint().height() <= 720
    assert len({menu.actionGeometry(action).left() for action in menu.actions()}) == 1


def test_the_menus_group_the_views_and_list_no_bare_names(app):
    menu = app.window.toolbar.buttons["explore"].menu()
    headings = [action.text() for action in menu.actions() if not action.isEnabled()]
    assert headings == [question() for question, _ in QUESTIONS]
    assert len(menu.actions()) == len(headings) + len(VIEWS) + 2
    app.choose(menu, "Step table")
    assert app.window.explore.on_show == ["steps"]
    for name, entry in (("file", "XOR"), ("lessons", SECOND)):
        menu = app.window.commands.menu(name)
        menus = [menu, *(action.menu() for action in menu.actions() if action.menu())]
        assert not [a for each in menus for a in each.actions() if entry in a.text()]
