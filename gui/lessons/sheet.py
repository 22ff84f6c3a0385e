"""The card that speaks for a lesson or a challenge: it asks, takes the answer, and responds."""

from collections.abc import Iterator, Sequence
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from engine.language import tr
from engine.lessons.puzzles import Feedback
from engine.session.pointing import Pointing
from engine.session.session import Session
from gui.lessons.answers import Answers
from gui.lessons.wording import runs_of
from gui.theme.theme import theme
from gui.widgets.accessible import announce
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.layout import STRETCH, Box, Card, row
from gui.widgets.text import Text
from gui.widgets.typesetting import LEADING, TextRun, wrapped

# Large type is used while the longest page fits in this many lines.
_MOST_LARGE_LINES = 4
_MOST_LINES = 7
# Texts that may be on show together.
Page = Sequence[str]


class Sheet(Card):
    """It is as tall as its longest page needs, so that the canvas keeps still between scenes."""

    edge = "accent"

    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self.pointing = Pointing()
        self.shows_hint = False
        self.feedback: Feedback | None = None
        self._announced = ""
        self._fitted: object = None
        self.words, self.hint_text, self.verdict = self._texts = Text(), Text(), Text()
        self._speech = Box(*self._texts, STRETCH, spacing=0)
        self.answers = Answers(session, self.choose, self.take_typing)
        self.choices, self.blanks = self.answers.choices, self.answers.blanks
        self._own_row = row(STRETCH)
        self._own_row.hide()
        # A click anywhere else takes the focus from a blank, which hands in what was typed.
        self.check = Button(tr("Check"), session.on_change, "primary")
        self.place = Text(role="small", colour="muted", anchor=1, hug=True)
        self.title = Text(role="small", colour="muted")
        self.hint = Button(tr("Hint"), kind="link").follow(actions["hint"])
        self.hint.as_wide_as = tr("Hide the hint")
        self.again = Button.bare("arrow-u-up-left", tr("Start again")).follow(
            actions["start again"]
        )
        self.back = Button.bare("caret-left", tr("Back a scene")).follow(actions["go back"])
        self.next = Button(tr("Next"), kind="primary").follow(actions["go next"])
        self.leave = Button.bare("x", tr("Leave")).follow(actions["leave"])
        buttons = self.hint, self.again, self.place, self.back, self.next, self.leave
        self.foot = Box(self.answers, self.check, (self.title, 1), *buttons, across=True)
        super().__init__(self._speech, self._own_row, self.foot, spacing=0.4, margins=(1.75, 0.6))

    @property
    def hint_words(self) -> str:
        raise NotImplementedError

    def go_next(self) -> None:
        raise NotImplementedError

    def go_back(self) -> None:
        raise NotImplementedError

    def start_again(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def choose(self, index: int) -> None:
        raise NotImplementedError

    def take_typing(self) -> None:
        self._session.on_change()

    @property
    def solved(self) -> bool:
        return bool(self.feedback and self.feedback.solved)

    def unfilled(self) -> Feedback | None:
        has_begun = any(value is not None for value in self.answers.typed)
        return Feedback(tr("Fill in every box.")) if has_begun else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()

    @property
    def _room(self) -> int:
        return self.width() - 2 * self.box.contentsMargins().left()

    def say(
        self,
        words: list[TextRun],
        hint: list[TextRun],
        verdict: list[TextRun],
        pages: Sequence[Page],
    ) -> None:
        """The question stays on show, above any hint and the verdict."""
        self.hint.setVisible(bool(self.hint_words))
        self.hint.set_label(tr("Hide the hint") if hint else tr("Hint"))
        is_placed = self.testAttribute(Qt.WidgetAttribute.WA_Resized)
        if is_placed and self._fitted != (fitted := (self._room, theme(), pages)):
            self._fitted = fitted
            self._make_room(pages)
        for text, runs in zip(self._texts, (words, hint, verdict), strict=True):
            text.set(*runs)
            text.set_lines(min(max(self._lines(runs, text.role), 1), _MOST_LINES))
            text.setVisible(bool(runs))
        self._place_answers()
        told = self.verdict.text or self.hint_text.text or self.words.text
        if told != self._announced:
            is_new_question = self.accessibleDescription() != self.words.text
            self._announced = told
            self.setAccessibleDescription(self.words.text)
            announce(self, f"{self.words.text} {self.verdict.text}" if is_new_question else told)

    def _lines(self, runs: list[TextRun], role: str) -> int:
        return len(wrapped(runs, theme(), role, self._room)) if runs else 0

    def _make_room(self, pages: Sequence[Page]) -> None:
        @cache
        def lines_of(text: str, role: str) -> int:
            return self._lines(runs_of(text), role)

        def heights(role: str) -> Iterator[int]:
            return (sum(lines_of(text, role) for text in page) for page in pages)

        role = "prose" if all(lines <= _MOST_LARGE_LINES for lines in heights("prose")) else "text"
        lines = max(heights(role))
        for text in self._texts:
            text.role = role
            text.updateGeometry()
        height = theme().type_size(role) * LEADING * min(max(lines, 2), _MOST_LINES)
        self._speech.setMinimumHeight(round(height) + 1)

    def _place_answers(self) -> None:
        """Beside the other buttons if there is room, and otherwise above them."""
        fits = True
        if not self.answers.isHidden():
            parts = (part for part in self.foot.children() if isinstance(part, Button | Text))
            # Room is kept for what may come up in the middle of an answer, so that nothing jumps.
            shown = (part for part in parts if part is self.again or not part.isHidden())
            taken = sum(part.sizeHint().width() + theme().gaps() for part in shown)
            fits = self.answers.arrange(self._room) <= self._room - taken
        home = self.foot if fits else self._own_row
        self._own_row.setVisible(not fits)
        if self.answers.parentWidget() is not home:
            is_wanted = not self.answers.isHidden()
            home.box.insertWidget(0, self.answers)
            self.answers.setVisible(is_wanted)


def praise(words: str) -> TextRun:
    """The tick says it as well as the colour does."""
    return TextRun(f"✓ {words}", theme().colours.classes[2], True)
