"""The help pages, in a window of their own that can stay open beside the app."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QTextBrowser, QVBoxLayout, QWidget

from engine.language import tr
from engine.words.pages import PAGES, translated
from gui.theme.theme import theme
from gui.widgets.button import Button
from gui.widgets.layout import STRETCH, Box
from resources import FOLDER


def licences() -> dict[str, Path]:
    """Every licence text that came with this copy. A bundle adds those of what it carries."""
    found = {path.stem.removeprefix("LICENSE-"): path for path in FOLDER.glob("*/LICENSE-*.txt")}
    return {name: found[name] for name in sorted(found, key=str.casefold)}


def _markdown(key: str) -> str:
    from importlib.metadata import version

    links = ", ".join(f"[{name}]({name})" for name in licences())
    text = (FOLDER / "help" / f"{key}.md").read_text("utf-8")
    return translated(text, version=version("boundary-lab"), licences=links)


class HelpWindow(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Boundary Lab help"))
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(tr("Help page"))
        self.page.anchorClicked.connect(self._follow)
        self.tabs = {key: self._tab(key) for key in PAGES}
        tabs = Box(*self.tabs.values(), STRETCH, across=True)
        layout = QVBoxLayout(self)
        layout.addWidget(tabs)
        layout.addWidget(self.page, 1)
        self.resize(
            min(round(theme().sizes.text * 56), window.width()), round(window.height() * 0.88)
        )

    @classmethod
    def open_at(cls, window: QWidget, key: str) -> None:
        shown = window.findChild(cls) or cls(window)
        shown.turn_to(key)
        shown.show()
        shown.activateWindow()

    def _tab(self, key: str) -> Button:
        tab = Button(PAGES[key](), lambda: self.turn_to(key))
        tab.setCheckable(True)
        return tab

    def _follow(self, link: QUrl) -> None:
        if (key := link.path().removesuffix(".md")) in PAGES:
            self.turn_to(key)
        elif licence := licences().get(key):
            self._choose_tab(None)
            self.page.setCurrentCharFormat(QTextCharFormat())
            self.page.setPlainText(licence.read_text("utf-8"))

    def _choose_tab(self, key: str | None) -> None:
        for name, tab in self.tabs.items():
            tab.setChecked(name == key)

    def turn_to(self, key: str) -> None:
        self._choose_tab(key)
        self.page.document().setDefaultFont(theme().font())
        self.page.setMarkdown(_markdown(key))
        _give_air(self.page.document())
        self.page.setFocus()


def _give_air(document: QTextDocument) -> None:
    """Qt sets Markdown very tight, and takes no style sheet for it."""
    look = theme()
    document.setDocumentMargin(look.gaps(2))
    block = document.begin()
    while block.isValid():
        cursor, style = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable():
            style.setTopMargin(look.gaps(2.5 if style.headingLevel() > 1 else 0.5))
            style.setBottomMargin(look.gaps(0.75))
            cursor.setBlockFormat(style)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            shape = table.format()
            shape.setTopMargin(look.gaps(0.75))
            shape.setCellPadding(look.gaps(0.6))
            shape.setBorderCollapse(True)
            shape.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            shape.setBorderBrush(look.colour("border"))
            table.setFormat(shape)
