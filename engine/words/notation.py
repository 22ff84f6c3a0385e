"""A lesson's words in the reader's notation: "Raise {b}" reads "Raise θ₀"."""

import re

from engine.document.document import Document
from engine.words.rules import code_words, rule_words

# After an underscore, braces hold a subscript.
_FIELD = re.compile(r"(?<!_)\{(\w+)\}")


def in_notation(text: str, document: Document) -> str:
    """Braces that name no symbol are left as they are."""
    if not (named := _FIELD.findall(text)):
        return text
    fields = dict(document.symbols)
    if {"rule", "codes"}.intersection(named):
        batch = document.settings.batch_for(document.loss) or len(document.points)
        fields |= {"rule": rule_words(document, batch), "codes": code_words(document)}
    return _FIELD.sub(lambda field: fields.get(field[1], field[0]), text)
