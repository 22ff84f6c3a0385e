"""Every scene of every lesson can be read, and shows each number that it cites."""

import pytest

from engine.lessons import lesson
from gui.window.explore import VIEWS
from tests.gui.lessons.test_lessons import clipped_when_last_painted, start
from tests.gui.window.test_legibility import SCREENS, check, reader, screen  # noqa: F401

KINDS = {kind.key: kind for kind in VIEWS}


def by_jumping(app):
    for title in lesson.built_in():
        sheet = start(app, title)
        for position in range(len(sheet.storyboard.beats)):
            sheet.go_to(position)
            app.settle()
            yield f"{title} {position}"
        if sheet.storyboard.lesson.summary:
            app.key("PgDown")
            yield f"{title}, summary"


def by_clicker(app):
    for title in lesson.built_in():
        sheet = start(app, title)
        for position, beat in enumerate(sheet.storyboard.beats):
            setup, where = beat.setup, f"{title} {position}"
            if position:
                # Paused at once, so that no run can end before the test has skipped it.
                app.window.classroom.go_next()
                if app.session.playing:
                    app.session.pause()
                app.settle()
            if setup.run == "play":
                app.key("PgDown")
            assert (sheet.position, app.weights) == (position, setup.frame.weights.tolist()), where
            assert list(app.window.explore.cards) == list(setup.views), where
            assert [KINDS[key].why_not(setup.document) for key in setup.views] in ([], [None])
            yield where
            assert clipped_when_last_painted(app) == [], where
            assert app.window.size().toTuple() == SCREENS["projector"], where
        if sheet.storyboard.lesson.summary:
            app.key("PgDown")
            yield f"{title}, summary"
        app.key("PgDown")
        assert "end of the lesson" in app.notice
        app.press(sheet.finish)
        assert app.window.stage.welcome.isVisible()


@pytest.mark.parametrize(
    ("screen", "route"), [("projector", by_clicker), ("laptop", by_jumping)], indirect=["screen"]
)
def test_every_scene_can_be_read_and_shows_each_number_that_it_cites(reader, screen, route):  # noqa: F811
    check(reader, screen, route(screen), cited=True)
