"""The File menu."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from engine.opening import blank, examples
from engine.points import MOST_CLASSES
from gui.actions import Command, Entry, Menu
from gui.commands import export

if TYPE_CHECKING:
    from gui.window import Window

Standard = QKeySequence.StandardKey
# A title, then the number of features and of classes. No classes means regression.
_KINDS = (
    ("Yes/no, one feature", 1, 2),
    ("Yes/no, three features", 3, 2),
    None,
    *((f"{classes} classes", 2, classes) for classes in range(3, MOST_CLASSES + 1)),
    ("3 classes, one feature", 1, 3),
    None,
    ("Regression, one feature", 1, 0),
    ("Regression, two features", 2, 0),
)
_FIRST_EXAMPLES = 12


def menu(window: "Window") -> Menu:
    files = window.files

    def recent() -> Iterator[Command]:
        paths = files.recent()
        for path in paths:
            title = f"{path.name}  ({path.parent.name})"
            yield Command("recent", title, partial(files.open, path))
        if not paths:
            yield Command("recent", "No recent files", list, enabled=lambda: False)

    kinds: list[Entry] = [
        kind and Command(f"new {kind[0]}", kind[0], partial(files.new, partial(blank, *kind[1:])))
        for kind in _KINDS
    ]
    shown: list[Entry] = [
        Command(f"example {title}", title, partial(files.open_example, title))
        for title in examples()
    ]
    shown.insert(_FIRST_EXAMPLES, None)
    return Menu(
        "&File",
        [
            Command("new", "New", partial(files.new, blank), (Standard.New,)),
            Menu("New of another kind", kinds),
            Menu("Examples", shown),
            None,
            Command("open", "Open…", files.choose_and_open, (Standard.Open,)),
            Menu("Open recent", recent),
            None,
            Command("save", "Save", files.save, (Standard.Save,)),
            Command("save as", "Save as…", files.save_as, (Standard.SaveAs, "Ctrl+Shift+S")),
            export.menu(window),
            None,
            Command("quit", "Quit", window.close, (Standard.Quit, "Ctrl+Q")),
        ],
    )
