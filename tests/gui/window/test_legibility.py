"""Every example and view: no text is cut off, covered or too small."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QWidget

from engine.document import edits
from engine.document.rivals import Rival
from engine.plots import reviews
from gui.canvas import layers
from gui.canvas.layers import key
from gui.plotting import ink
from gui.plotting.boxes import crossed, edges_of, spots_within
from gui.theme.theme import theme
from gui.widgets.typesetting import TextRun, draw_runs
from gui.window.explore import VIEWS
from tests.gui.canvas.test_marks import overlapping
from tests.gui.legibility import Reader
from tests.gui.window import tour

SCREENS = {"projector": (1024, 768), "laptop": (1366, 768)}


@pytest.fixture
def reader(monkeypatch):
    return Reader(monkeypatch)


@pytest.fixture(params=SCREENS)
def screen(request, reader, app):
    """The window, on a laptop or presenting."""
    app.resize(*SCREENS[request.param])
    if request.param == "projector":
        # The tests' own screen is larger, so the window is told of a projector of its own size.
        appearance, size = app.window.appearance, app.window.size()
        appearance.presenting, appearance._stage = True, SimpleNamespace(size=lambda: size)
        appearance.dress()
        app.settle()
    yield app
    assert app.window.size().toTuple() == SCREENS[request.param]
    assert theme().presenting == (request.param == "projector")


def faults_of(reader, app, **options):
    """Only these paintings are made, since the frames between them would double the time."""
    app.window.setUpdatesEnabled(True)
    faults = reader.faults(app.window, **options)
    app.window.setUpdatesEnabled(False)
    return faults


def check(reader, app, places, **options):
    """Fails with every fault that is found on the way."""
    found = defaultdict(list)
    for place in places:
        faults = faults_of(reader, app, **options)
        # Painting can ask for more work, or for more lines. Only what stays counts.
        for _ in range(2):
            if faults or not app.window.frame_loop.idle:
                app.settle()
                faults = faults_of(reader, app, **options)
        for fault in faults:
            found[fault].append(place)
    assert len(reader.seen) > 30
    lines = [f"{kind}: {what} in {where[:3]}" for (kind, what), where in sorted(found.items())]
    assert not lines, "\n".join(lines)


def train(app, steps=40):
    app.session.step(steps)
    app.settle()


def examples(app):
    for name in [name for name in app.window.commands.commands if name.startswith("example ")]:
        app.command(name)
        yield name
        train(app)
        yield f"{name}, trained"


def views(app):
    for kind in VIEWS:
        app.command(f"example {tour.EXAMPLES.get(kind.key, 'Overlapping clusters')}")
        if kind.key == "weights":
            app.command("example Film reviews")
            app.session.edit("Count every word", reviews.with_every_word)
        elif kind.key == "pairs":
            with TemporaryDirectory() as folder:
                list(tour.a_table(app, Path(folder)))
        elif kind.key == "own run":
            yield from tour.an_own_run(app)
        elif kind.key == "compare":
            app.find("race hinge")
        elif kind.key not in tour.EXAMPLES:
            app.command("learner logistic")
        # That work was put aside, or a row left out, is news of this walk and not of the view.
        app.window.notice.dismiss()
        app.view(kind.key)
        train(app)
        assert not kind.why_not(app.document), kind.key
        yield f"the {kind.key} view"
        app.command(f"view {kind.key}")


def tight_corners(app):
    app.command("example A narrow gap")
    app.command("learner least-squares")
    train(app, 200)
    app.view("held back")
    app.command("pin")
    train(app, 5)
    yield "a pin with a long name"
    app.command("view held back")
    app.command("example Film reviews")
    app.view("sentences")
    train(app, 3)
    app.window.notice.dismiss()
    yield "sums with many digits"


def a_race(app):
    app.command("example Overlapping clusters")
    rivals = [
        Rival.of(learner="logistic", rate=0.125),
        Rival.of(learner="hinge", rate=None),
        Rival.of(learner="least-squares", rate=None),
    ]
    app.session.edit("Race", lambda document: edits.with_rivals(document, rivals))
    train(app)
    yield "a race"
    app.view("curve")
    yield "a race beside its curves"


@pytest.mark.parametrize("route", [examples, views, a_race, tight_corners])
def test_all_that_ships_can_be_read(reader, screen, route):
    check(reader, screen, route(screen))


def test_a_cited_number_that_is_not_shown_in_its_colour_is_found(reader, app, monkeypatch):
    def faults():
        return [what for _, what in reader.faults(app.window, cited=True)]

    app.command("lesson Learning from mistakes")
    sheet = app.window.classroom.sheet
    sheet.go_to(sheet.storyboard.place_of(5) + 1)
    app.settle()
    assert faults() == []
    app.window.body.spotlight.hide()
    assert faults() == ["2 in {2|w 1}", "2 in {2|w 2}", "0 in {0|b}"]
    app.window.body.spotlight.show()
    monkeypatch.setitem(layers.LEVELS, "handles", ())
    assert faults() == ["4 in {4|score 1 1}"]


def long_names(app):
    points = replace(
        overlapping(700).points,
        feature_names=("plasma glucose after two hours", "body_mass_index_at_first_visit"),
        class_names=("screened_negative_for_diabetes", "screened_positive_for_diabetes"),
    )
    app.load(replace(overlapping(700), points=points))
    yield "long names"
    for view in ("sigmoid", "network", "roc"):
        app.view(view)
        yield f"long names in the {view} view"
        app.command(f"view {view}")


def test_long_names_never_cut_off_a_number(reader, screen):
    check(reader, screen, long_names(screen), names_may_shorten=True)


class Scribble(QWidget):
    """Paints over the empty foot of the panel."""

    def __init__(self, app, paint):
        super().__init__(app.window)
        self._paint = paint
        self.setGeometry(1100, 700, 120, 40)
        self.show()

    def paintEvent(self, event):
        with QPainter(self) as painter:
            self._paint(painter)


def write(painter, x, text, size=14):
    font = QFont(theme().font())
    font.setPixelSize(size)
    ink.write(painter, (x, 20), text, font, theme().colour("ink"))


def squeeze(painter, text, lines):
    draw_runs(painter, QRectF(0, 0, 60, 16 * lines), [TextRun(text)], theme(), "text")


def behind_a_clip(painter):
    painter.setClipRect(0, 0, 20, 40)
    write(painter, 0, "0.12345")


@pytest.mark.parametrize("names_may_shorten", [False, True])
def test_each_kind_of_fault_is_found(reader, app, monkeypatch, names_may_shorten):
    def kinds():
        return {kind for kind, _ in reader.faults(app.window, names_may_shorten)}

    planted = [
        (set(), lambda painter: write(painter, 0, "0.12345")),
        ({"too small"}, lambda painter: write(painter, 0, "0.5", size=10)),
        ({"overlap"}, lambda painter: [write(painter, x, "0.5") for x in (0, 15)]),
        ({"cut off"}, lambda painter: write(painter, 100, "0.12345")),
        ({"cut off"}, behind_a_clip),
        ({"cut off"}, lambda painter: squeeze(painter, "1.111 2.222 3.333", 1)),
        ({"cut off"}, lambda painter: squeeze(painter, "1.111 2.222 3.333 4.444 5.555 6.666", 2)),
    ]
    for expected, paint in planted:
        scribble = Scribble(app, paint)
        assert kinds() == expected
        scribble.hide()
    field = app.panel.weights.rows[0].field
    field.setText("0.12345678901234567890")
    assert kinds() == {"cut off"}
    field.setText("0")
    # Text in the canvas's kept picture counts as much as any.
    monkeypatch.setattr(layers, "STILL", layers.STILL * 2)
    app.canvas.zoom(0.9)
    app.settle()
    assert kinds() == {"overlap"}


def test_no_tag_hides_a_point_and_the_key_keeps_off_the_line(screen):
    screen.command("example Overlapping clusters")
    screen.command("learner logistic")
    screen.view("curve")
    tags = 0
    for steps in (1, 3, 20):
        train(screen, steps)
        scene = screen.canvas.shown
        tags += len(scene.labels.tags)
        assert not spots_within(edges_of(scene.labels.tags), scene.pixels.T).any()
        assert not crossed(edges_of([key._layout_of(scene).box]), scene.pixel_line).any()
    # On the projector there may be no room for them, and then only the panel gives the crossings.
    assert tags or theme().presenting
