import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from gui.commands.search import Index, Item
from gui.drawers.columns import ColumnsDrawer
from gui.widgets.slider import Slider
from gui.window.stage import DRAWERS
from tests.gui.driver import LEFT
from tests.samples import HOMEWORK, document_of

# Keys that stand for entries of the menus.
ONLY_KEYS = {"left", "right", "escape"}


def first(app, typed):
    return Index(app.window.aids.items()).search(typed)[0]


def test_every_command_and_every_control_of_a_drawer_is_listed(app):
    app.load(document_of(HOMEWORK, learner="logistic", start=[1, 1, 1]))
    app.command("pin")
    commands, items = app.window.commands, list(app.window.aids.items())
    on_show = {name for name in commands.commands if commands[name].isVisible()}
    assert on_show - {item.name for item in items} == ONLY_KEYS
    # The choice of a table's columns is reached by its drawer's command, not column by column.
    for kind in set(DRAWERS) - {ColumnsDrawer}:
        app.drawer(kind.key)
        form = app.window.stage.drawers[kind.key].form
        kinds = QAbstractButton, QComboBox, QLineEdit, Slider
        controls = [c for each in kinds for c in form.findChildren(each) if c.isVisibleTo(form)]
        usable = [item.title for item in items if item.place == kind.title() and not item.why_not]
        # Settings has a button for this command.
        usable.append(commands["notation"].text())
        titles = {*usable, *(title.partition(":")[0] for title in usable)}
        assert controls and {control.accessibleName() for control in controls} <= titles
    index = Index(items)
    for item in items:
        assert item in [match.item for match in index.search(item.title)[:4]], item.title


def test_what_people_type_finds_what_they_mean(app):
    app.load(document_of(HOMEWORK, learner="logistic"))
    index = Index(app.window.aids.items())
    meant = {
        "rate 5": ("rate", "5"),
        "What if the rate were 5?": ("rate", "5"),
        "0,5 RATE learning": ("rate", "0,5"),
        "step size=1e-3": ("rate", "1e-3"),
        "rate auto": ("rate", "auto"),
        "batch 1": ("settings/batch", "1"),
        "batch all": ("settings/batch", "all"),
        "penalty 0.1": ("settings/l2", "0.1"),
        "regularisation 2": ("settings/l2", "2"),
        "hold points back 0.25": ("settings/holdout", "0.25"),
        "intercept −2": ("weight 2", "−2"),
        "w1 3": ("weight 0", "3"),
        "race 0.1 5": ("race/rates", "0.1 5"),
        "name for yes = Pass 2": ("names/yes", "Pass 2"),
        "SVM": ("learner hinge", ""),
        "percpetron": ("learner perceptron", ""),
        "pèrceptrón": ("learner perceptron", ""),
        "2 degree": ("model/degree/2", ""),
        "race": ("race", ""),
        "race svm": ("race/hinge", ""),
        "penguins": ("example Palmer penguins", ""),
        "lesson 5": ("lesson Learning from mistakes", ""),
        "landscape": ("view landscape", ""),
        "3d": ("view 3d", ""),
        "b 2": ("weight 2", "2"),
        "dark": ("theme Dark", ""),
        "What about an SVM?": ("learner hinge", ""),
        "Does it overfit?": ("view held back", ""),
        "overfitting": ("example Overfitting", ""),
        "Can we see the ROC curve?": ("view roc", ""),
        "reverse the order": ("view points", ""),
        "about": ("help about", ""),
        "select all": ("select all", ""),
    }
    found = {typed: index.search(typed)[0] for typed in meant}
    assert {typed: (match.item.name, match.value) for typed, match in found.items()} == meant
    assert index.search("zzzz") == []
    assert not any(match.value for match in index.search("C 1"))


def test_an_open_view_is_found_before_its_exports(app):
    app.load(document_of(HOMEWORK, learner="logistic"))
    for typed, key in (("roc", "roc"), ("landscape", "landscape"), ("held", "held back")):
        app.command(f"view {key}")
        assert first(app, typed).item.name == f"view {key}"
    assert first(app, "roc png").item.name == "export roc png"


def test_it_says_where_a_thing_lives_its_key_and_why_not(app):
    app.command("example XOR")
    fit = first(app, "best fit").item
    assert (fit.place, fit.aside, fit.why_not) == ("Train › Learner and model", "Ctrl+B", "")
    assert first(app, "penalty 1").item.why_not == "It needs another learner, such as Logistic."
    assert first(app, "latent").item.warning
    app.find("degree 2")
    reasons = {item.name: item.why_not for item in app.window.aids.items()}
    assert reasons["model/layers/1"] == "Switch the extra terms off to use hidden layers."
    assert reasons["stop comparing"] == "There are no rivals."


def test_values_are_set_at_once_and_undone(app):
    app.load(document_of(HOMEWORK))
    before = app.document.settings
    for typed in ("logistic", "rate 5", "batch 1", "penalty 0.1", "standardise", "speed 20"):
        app.find(typed)
        assert app.canvas.hasFocus() and app.window.aids.finder.isHidden()
    now = app.document.settings
    assert (now.learner, now.rate, now.batch, now.l2) == ("logistic", 5, 1, 0.1)
    assert now.standardise and app.session.pace.speed == 20
    app.key(*["Ctrl+Z"] * 5)
    assert app.document.settings == before


def test_a_share_may_be_a_percentage(app):
    app.load(document_of(HOMEWORK, learner="logistic"))
    for typed, share in (("hold back 25%", 0.25), ("hold back 50 %", 0.5), ("hold back 0.2", 0.2)):
        app.find(typed)
        assert app.document.settings.holdout == share
    app.find("threshold 70%")
    assert app.document.threshold == 0.7


def test_a_setting_without_a_value_asks_for_one_and_a_bad_one_stays_to_be_mended(app):
    app.load(document_of(HOMEWORK))
    app.find("batch size")
    finder = app.window.aids.finder
    QTest.keyClicks(finder.typed, "0")
    app.key("Return")
    assert app.notice.startswith("The batch size must be 1 or more") and finder.typed.hasFocus()
    app.key("Backspace", "2", "Return")
    assert app.document.settings.batch == 2 and finder.isHidden()


def test_it_is_not_modal_and_the_click_that_closes_it_places_nothing(app):
    app.load(document_of(HOMEWORK))
    app.key("Ctrl+F", "PgDown")
    assert app.session.frame.now.step == 1 and app.window.aids.finder.isVisible()
    points, corner = app.points, app.canvas.mapTo(app.window, QPoint(20, app.canvas.height() // 2))
    QTest.mouseClick(app.window.windowHandle(), LEFT, pos=corner)
    app.settle()
    assert app.window.aids.finder.isHidden() and app.points == points


def test_covered_weights_are_not_given_away(app):
    app.load(document_of(HOMEWORK, start=[1, 1, -3]))
    assert first(app, "start weights").item.aside == "1; 1; −3"
    app.command("hide numbers")
    assert first(app, "start weights").item.aside == ""


@pytest.mark.parametrize("typed", ["学习率", "习率 5", "LERNRATE", "rate 5"])
def test_words_are_found_inside_joined_ones(typed):
    items = [Item("a", title, "", take=bool) for title in ("学习率", "Lernrate")]
    assert len(Index(items).search(typed)) == 1


def test_a_whole_synonym_comes_before_the_start_of_a_word(app):
    assert first(app, "export picture").item.name == "export canvas png"


def test_a_challenges_code_is_found_even_from_the_gallery(app):
    app.find("step-101")
    assert app.window.classroom.sheet.puzzle.code == "STEP-101"
    app.command("gallery")
    app.find("DRAW-482")
    assert app.window.classroom.sheet.puzzle.code == "DRAW-482" and app.canvas.isVisible()


def test_the_list_fills_a_little_at_a_time_but_typing_searches_all_of_it(app, monkeypatch):
    monkeypatch.setattr("gui.window.finder._SECONDS_OF_READING", 0)
    aids = app.window.aids
    aids.find()
    assert len(aids.finder.matches) == 1
    app.wait(lambda: not aids.finder.is_reading, "the whole list")
    assert [hit.item.name for hit in aids.finder.matches] == [item.name for item in aids.items()]
    assert aids.finder.rows.count() == len(aids.finder.matches)
    aids.find()
    aids.finder.typed.insert("seed 4")
    assert aids.finder.matches[0].item.name == first(app, "seed 4").item.name
