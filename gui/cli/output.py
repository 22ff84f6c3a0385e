"""Printing for people."""

import sys
from collections.abc import Iterable

_PLAIN = str.maketrans("−–×“”₀₁₂₃₄₅₆₇₈₉", '--*""0123456789')


def say(lines: Iterable[str]) -> None:
    """A Windows console or pipe may have no minus sign or subscripts, so those are made plain."""
    # The launcher that opens no console has nowhere to print.
    if sys.stdout:
        encoding = sys.stdout.encoding or "utf-8"
        text = "\n".join(filter(None, lines))
        if not encoding.lower().startswith("utf"):
            text = text.translate(_PLAIN)
        print(text.encode(encoding, "replace").decode(encoding))
