"""The menus, keys and searches that the manual names are in the window."""

import re

from PySide6.QtGui import QKeySequence

from gui.commands.catalogue import place_of
from gui.views.view import QUESTIONS
from gui.widgets.actions import state_of
from resources import FOLDER
from tests.manual.pages import PAGES, column, prose

# Not commands: gestures, and the lesson editor's own key.
OTHER_KEYS = {"Ctrl+drag", "Ctrl+I"}


def manual():
    pages = [*PAGES, *(FOLDER / "help").glob("*.md")]
    return " ".join(" ".join(map(prose, pages)).split())


def test_every_menu_entry_that_is_named_exists(app):
    # The menu of work put aside is listed only while it holds some.
    app.click(1, 1)
    app.command("example AND")
    # Explore's questions are headings, and not submenus.
    headings = {question() for question, _ in QUESTIONS}
    paths = []
    for menus, command in app.window.commands.listed():
        titles = [*menus, state_of(command)[0].removesuffix("…")]
        paths.append(place_of(["", *(title for title in titles if title not in headings), ""]))
    # The panel's More button opens this menu.
    words = manual().replace("**More ›", "**Train › Learner and model ›")
    named = re.findall(r"\*\*(\w+ › [^*]+)\*\*", words)
    assert len(named) > 30
    assert [name for name in named if not any(f"› {name} ›" in path for path in paths)] == []


def test_every_key_that_is_named_does_something(app):
    commands = app.window.commands.commands.values()
    bound = {QKeySequence(key).toString() for command in commands for key in command.keys}
    named = set(re.findall(r"Ctrl\+(?:Shift\+)?(?:\w+|[-+=])|\bF[2-9]\b", manual()))
    assert len(named) > 20
    assert named - bound == OTHER_KEYS


def test_every_search_that_is_shown_does_something(app):
    for words in sorted(column("using.md", "Finding things")):
        app.command("example Overlapping clusters")
        before = app.document, list(app.window.explore.on_show)
        app.find(words)
        assert (app.document, list(app.window.explore.on_show)) != before, words
