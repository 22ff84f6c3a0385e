"""The offer to bring back work after a crash. It waits above the canvas, in nobody's way."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from engine.errors import InputError
from engine.files import recovery
from gui.files.autosave import Copy, orphans
from gui.files.dialogs import Buttons, ask
from gui.theme import theme
from gui.widgets.button import Button
from gui.widgets.layout import Box, Card
from gui.widgets.text import Text


class RecoveryOffer(Box):
    def __init__(self, recover: Callable[[Copy], object]) -> None:
        self.copy: Copy | None = None
        self._orphans = orphans()
        self.words = Text()
        self.recover = Button("Recover", lambda: self.copy and recover(self.copy), "primary")
        self.discard = Button("Discard…", self._ask_to_discard)
        self.later = Button.bare("x", "Not now; offer it next time", self._put_off)
        parts = (self.words, 1), self.recover, self.discard, self.later
        card = Card(*parts, across=True, spacing=1, margins=(1.5, 0.6))
        card.edge = "accent"
        super().__init__(card)
        self.restyle()
        self.hide()
        self.move_on()

    def restyle(self) -> None:
        gap = theme().gaps(1.25)
        self.box.setContentsMargins(gap, gap, gap, 0)

    def move_on(self) -> None:
        """Offers the next copy, if there is one. A damaged one says so when it is recovered."""
        self.copy = next(self._orphans, None)
        if self.copy:
            which = ""
            with suppress(InputError, OSError):
                when = datetime.fromtimestamp(self.copy.path.stat().st_mtime)
                name = recovery.origin_of(self.copy.path).name
                which = f" on “{name}”, from {when.day} {when:%B at %H:%M},"
            self.words.set(f"Boundary Lab did not close properly, but your work{which} was kept.")
        if self.parent():
            self.refresh()

    def refresh(self) -> None:
        self.setVisible(self.copy is not None and not theme().presenting)

    def _put_off(self) -> None:
        self.release()
        self.move_on()

    def release(self) -> None:
        if self.copy:
            self.copy.release()

    def _ask_to_discard(self) -> None:
        def discard() -> None:
            if self.copy is asked_about and self.copy:
                self.copy.remove()
                self.move_on()

        asked_about = self.copy
        ask(self.window(), "Discard the work that was kept?", {Buttons.Discard: discard}, True)
