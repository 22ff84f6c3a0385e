"""Pages of Markdown are translated a heading, a paragraph, an item or a table's row at a time.

So a change to one passage leaves the translations of the rest standing.
"""

import re
from collections.abc import Iterator
from typing import BinaryIO

from engine.language import Phrase, look_up

PAGES = {
    "keys": Phrase("Mouse and keys"),
    "glossary": Phrase("Glossary"),
    "maths": Phrase("The maths"),
    "about": Phrase("About"),
}
_CONTEXT = "help"
# The marks before a passage, then its words. Only paragraphs and items run on to further lines.
_PASSAGE = re.compile(r"^(?!\|-)(#+ |\| |- |)(\S.*?)( \|$|$(?!\n[^-|#\n]))", re.M | re.S)


def _english(passage: re.Match[str]) -> str:
    return " ".join(passage[2].split())


def translated(page: str, **fields: object) -> str:
    def in_its_marks(passage: re.Match[str]) -> str:
        return passage[1] + look_up(_CONTEXT, _english(passage)).format(**fields) + passage[3]

    return _PASSAGE.sub(in_its_marks, page)


def extract(
    file: BinaryIO, keywords: object, comment_tags: object, options: object
) -> Iterator[tuple[int, str, tuple[str, str], list[str]]]:
    """Babel's way of asking for a file's messages: each one's line, function, text and notes."""
    page = file.read().decode("utf-8").replace("\r\n", "\n")
    for passage in _PASSAGE.finditer(page):
        notes = ["A row of a table. Keep each | between its cells."] if passage[3] else []
        yield page.count("\n", 0, passage.start()) + 1, "trc", (_CONTEXT, _english(passage)), notes
