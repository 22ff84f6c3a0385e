import re
from io import BytesIO

import pytest
from PySide6.QtGui import QKeySequence, QTextDocument
from PySide6.QtTest import QTest

from engine import language
from engine.words import pages
from engine.words.pages import PAGES
from gui.commands.help_pages import HelpWindow
from resources import FOLDER
from resources.packaging.template import catalogue
from tests.gui.driver import LEFT
from tests.made_up_language import MadeUp, english_in, made_up, speaking_made_up

SPELLED_OUT = {"PgDown": "Page Down", "PgUp": "Page Up", "Del": "Delete"}


def test_each_page_opens(app):
    app.key("F1")
    window = app.window.findChild(HelpWindow)
    for key, title in PAGES.items():
        QTest.mouseClick(window.tabs[key], LEFT)
        text = window.page.toPlainText()
        assert window.isVisible() and len(text) > 100 and "{" not in text
        assert text.startswith("Boundary Lab" if key == "about" else title())


def test_the_key_sheet_lists_every_key(app):
    sheet = (FOLDER / "help" / "keys.md").read_text("utf-8")
    for command in app.window.commands.commands.values():
        keys = [QKeySequence(key).toString() for key in command.keys]
        names = [re.escape(SPELLED_OUT.get(key, key)) for key in keys if key]
        assert not names or re.search(rf" ({'|'.join(names)})[ ,;]", sheet), command.name


def test_a_page_is_translated_passage_by_passage_and_keeps_its_marks():
    page = (
        "# Title\n\nOne\ntwo {n}.\n\n- An\n  item\n- More\n\n| Ab | Cd |\n|---|---|\n| Ef | 1 |\n"
    )
    passages = ["Title", "One two {n}.", "An item", "More", "Ab | Cd", "Ef | 1"]
    found = [
        (line, english)
        for line, _, (_, english), _ in pages.extract(BytesIO(page.encode()), (), (), {})
    ]
    assert found == list(zip((1, 3, 6, 8, 10, 12), passages, strict=True))
    shape = "# {}\n\n{}\n\n- {}\n- {}\n\n| {} |\n|---|---|\n| {} |\n"
    with speaking_made_up():
        assert pages.translated(page, n=3) == shape.format(*map(made_up, passages)).format(n=3)


def test_translators_are_given_all_that_the_pages_ask_for():
    class FromTheTemplate(MadeUp):
        def pgettext(self, context, message):
            return made_up(message) if template.get(message, context) else message

    template = catalogue()
    with speaking_made_up():
        language.use(FromTheTemplate())
        for key in PAGES:
            page = (FOLDER / "help" / f"{key}.md").read_text("utf-8")
            assert english_in(pages.translated(page, version="1", licences="")) == []


@pytest.mark.parametrize("key", PAGES)
def test_a_page_reads_in_english_as_it_is_written(qapp, key):
    page, fields = (FOLDER / "help" / f"{key}.md").read_text("utf-8"), {"version": 1, "licences": 2}
    written, shown = QTextDocument(), QTextDocument()
    written.setMarkdown(page.format(**fields))
    shown.setMarkdown(pages.translated(page, **fields))
    assert shown.toHtml() == written.toHtml()
