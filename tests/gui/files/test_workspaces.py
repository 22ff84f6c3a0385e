"""Work that is put aside mid-lecture, and what comes back with it."""

import json
from random import Random

import pytest
from PySide6.QtWidgets import QMessageBox

from engine.files import documents
from engine.files.opening import examples
from engine.lessons.challenges import KINDS
from engine.session.layout import ViewState
from gui.canvas.tools import PLACE
from gui.files.copies import recovery_folder
from tests.gui.filing import answer, open_file, showing, type_path
from tests.gui.lessons.test_lessons import present, start, state
from tests.samples import LI_HANG, XOR, document_of


def menu_titles(app, key):
    menu = app.window.commands.menu(key)
    menu.aboutToShow.emit()
    return [action.text() for action in menu.actions()]


@pytest.mark.parametrize("way_back", ["the notice", "undo", "the examples", "the file menu"])
def test_an_example_puts_unsaved_points_aside_without_a_dialog(app, way_back):
    app.click(1, 1)
    app.click(2, 2)
    app.view("points")
    before = state(app)
    app.command("example XOR")
    assert len(app.points) == 4 and not showing(app, QMessageBox)
    assert app.notice == "Your unsaved work on “Untitled” has been put aside."
    if way_back == "the notice":
        app.press(app.window.notice.offered)
    elif way_back == "undo":
        app.key("Ctrl+Z")
    elif way_back == "the examples":
        app.tool("gallery examples")
        app.press(app.window.lobby.gallery.aside.button)
    else:
        app.choose(app.window.commands.menu("put aside"), menu_titles(app, "put aside")[0])
    assert state(app) == before and app.window.windowTitle().startswith("Untitled •")
    assert menu_titles(app, "put aside") == []
    app.key("Ctrl+Z")
    assert len(app.points) == 1


def test_quitting_asks_about_each_work_put_aside(app, tmp_path):
    app.click(1, 1)
    app.command("example XOR")
    app.click(0.3, 0.6)
    app.command("example AND")
    app.window.close()
    assert answer(app, "Save").startswith("Save the changes to “XOR”, which was put aside at ")
    type_path(app, tmp_path / "five")
    assert "“Untitled”" in answer(app, "Discard")
    app.wait(app.window.isHidden)
    assert len(documents.load(tmp_path / "five.boundary").points) == 5


def test_nothing_asks_while_presenting(app, tmp_path):
    documents.save(document_of(XOR), saved := tmp_path / "saved.boundary")
    (table := tmp_path / "marks.csv").write_text("1,2,0\n3,4,1\n")
    present(app, (1024, 768))
    for change in (lambda: app.key("Ctrl+N"), lambda: open_file(app, saved)):
        app.key("Y")
        app.click(0.5, 2)
        change()
    app.key("Y")
    app.click(0.5, 2)
    open_file(app, table)
    assert not showing(app, QMessageBox) and len(app.points) == 2
    assert [work.point_count for work in app.window.files.workspaces.aside] == [5, 1, 1]


def test_undo_brings_back_points_added_in_a_lesson(app):
    start(app, "Learning from mistakes", 1)
    app.click(5, 5)
    improvised = app.points
    app.key("PgDown")
    assert app.notice == "Undo brings back your changes to the last scene."
    app.key("PgDown")
    scene = app.points, app.weights
    app.key("Ctrl+Z")
    assert app.points == improvised
    app.key("Ctrl+Y")
    assert (app.points, app.weights) == scene


def test_points_added_to_the_last_scene_seen_are_put_aside(app):
    start(app, "A quick tour")
    app.click(-4, 4)
    improvised = app.points
    app.command("leave")
    assert app.points == [] and not showing(app, QMessageBox)
    app.press(app.window.notice.offered)
    assert app.points == improvised and app.panel.isVisible()


def test_presses_past_the_end_leave_the_users_own_file_alone(app):
    app.load(document_of(LI_HANG))
    sheet = start(app, "A quick tour")
    sheet.go_to(len(sheet.storyboard.beats) - 1)
    app.settle()
    last = state(app)
    app.key("PgDown", "PgDown", "Right")
    assert state(app) == last and app.notice.startswith("That is the end of the lesson.")
    app.press(sheet.finish)
    assert app.points == LI_HANG and app.document.now.step == 0 and not app.window.files.unsaved


def test_a_new_document_puts_the_tool_down_and_keeps_the_speed(app):
    app.session.pace.speed = 5
    start(app, "A quick tour")
    app.command("leave")
    app.command("probe")
    app.key("Ctrl+N")
    assert app.canvas.tool is PLACE and app.session.pace.speed == 5


VIEWS_AND_DIALS = [
    ("losses", ViewState(curves=("hinge",), reading=0.5, reach=10)),
    ("curve", ViewState(second=True, log=True)),
    ("roc", ViewState(second=True)),
    ("landscape", ViewState(axes=(3, 1), spans=((-1, 2), (-3, 4)), second=True)),
    ("slice", ViewState(axes=(2,), spans=((-7, 7),))),
    ("3d", ViewState(angle=(100, 40), lift=0.5)),
    ("network", ViewState(unit=(1, 1))),
]


def test_a_captured_scene_keeps_the_choices_made_in_each_view(app):
    app.load(documents.load(examples()["Separable clusters"]))
    for key, dials in VIEWS_AND_DIALS:
        app.view(key).set_state(dials)
        app.settle()
        app.command("capture")
    app.window.files.draft.index = 0
    app.command("try lesson")
    for key, dials in VIEWS_AND_DIALS:
        assert app.window.explore.cards[key].view.state() == dials
        app.key("PgDown")


def test_two_open_views_keep_their_own_choices(app):
    app.load(document_of(LI_HANG))
    app.press(app.view("curve").measure.buttons[1])
    app.view("landscape")
    start(app, "A quick tour")
    app.command("leave")
    views = [card.view for card in app.window.explore.cards.values()]
    assert [(view.key, view.measure.second) for view in views] == [
        ("curve", True),
        ("landscape", False),
    ]


def test_a_lesson_of_the_first_format_opens_with_its_dials(app, tmp_path):
    dials = {"curves": ["hinge"], "reading": -2.0, "reach": 10, "axes": [3, 1], "second": True}
    scenes = [
        {"state": {"example": "XOR", "views": [key], "dials": dials}}
        for key in ("losses", "landscape")
    ]
    path = tmp_path / "old.lesson"
    path.write_text(json.dumps({"version": 1, "title": "Old", "scenes": scenes}))
    open_file(app, path)
    view = app.view("losses")
    assert (view.shown, view.reading, view.reach) == ({"hinge"}, -2, 10)
    app.key("PgDown")
    view = app.view("landscape")
    assert (view.indices, view.zero_one) == ((2, 0), True)


COMMANDS = (
    *("example XOR", "new", "bring back", "undo", "undo", "redo", "play", "view curve"),
    *("tour", "challenge", "go next", "go next", "go back", "start again", "leave"),
    *("capture", "write lesson", "try lesson", "edit this lesson", "close lesson"),
)


@pytest.mark.parametrize("seed", range(1))
def test_whatever_is_done_only_discard_lets_work_go(app, seed):
    random, files = Random(seed), app.window.files
    for _ in range(120):
        before, name = files.unsaved_work(), random.choice((*COMMANDS, *["click"] * 5))
        if name == "click":
            app.session.edit_points(
                "Place", lambda points: points.added([1] * points.X.shape[1], 0)
            )
        elif name == "challenge":
            app.window.classroom.challenge(random.choice(KINDS)(random.randrange(1000)))
        elif app.window.commands[name].isEnabled():
            app.window.commands[name].trigger()
        app.session.pause()
        app.settle()
        button = showing(app, QMessageBox) and random.choice(("Discard", "Cancel"))
        if button:
            assert name in ("new", "edit this lesson", "close lesson")
            answer(app, button)
            app.activate()
        gone = [w for w in before if w.unsaved and w not in (files.draft, *files.workspaces.all)]
        assert len(gone) == (button == "Discard"), name
        assert len(set(files.workspaces.all)) == len(files.workspaces.all)
        assert files.workspaces.waiting or not app.window.classroom.sheet
    files.keep_everything()
    assert len(list(recovery_folder().glob("*.recovery"))) == len(files.unsaved_work())
