"""A lesson's words as runs of type, for the screen and for paper."""

import re
from collections.abc import Callable

from engine.lessons.claims import Claim
from engine.lessons.markup import spans
from gui.widgets.typesetting import TextRun, unbroken

_LONGEST_UNBROKEN = 26
# Far more than any window has room for.
_MOST_LETTERS_LAID_OUT = 4000


def runs_of(
    text: str, colour: str = "ink", colour_of: Callable[[Claim], str] = lambda _: ""
) -> list[TextRun]:
    """Cited numbers stand out, in any colour of their own, and a short sum stays on one line."""
    runs = []
    for span in spans(text[:_MOST_LETTERS_LAID_OUT]):
        run = TextRun(span.text, colour, span.bold, italic=span.italic, sub=span.sub)
        if not span.claim:
            runs.append(run)
            continue
        shown = span.text if len(span.text) > _LONGEST_UNBROKEN else unbroken(span.text)
        run = run._replace(colour=colour_of(span.claim) or colour)
        for part in filter(None, re.split(r"([A-Za-z]{2,})", shown)):
            runs.append(run._replace(text=part, bold=span.bold or not part.isalpha()))
    return runs
