"""Sets one puzzle after another, and judges each answer as it is given."""

from engine.document import edits
from engine.document.document import Document
from engine.language import tr
from engine.lessons.challenges import MOST_PUZZLES
from engine.lessons.puzzles import Puzzle
from engine.lessons.state_names import left_out, with_marks
from engine.session.pointing import Pointing
from gui.lessons.lesson_session import LessonSession
from gui.lessons.sheet import Sheet, praise
from gui.lessons.wording import runs_of
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.typesetting import TextRun


class Challenge(Sheet):
    def __init__(self, puzzle: Puzzle, lesson_session: LessonSession, actions: Actions) -> None:
        super().__init__(lesson_session.session, actions)
        self.puzzle, self._lesson_session = puzzle, lesson_session
        self.revealed = False
        self.flip = Button(tr("Flip the sides")).follow(actions["flip the sides"])
        self.foot.box.insertWidget(self.foot.box.indexOf(self.check), self.flip)
        self.place.colour, self.place.bold, self.place.role = "ink", True, "text"
        self.setAccessibleName(tr("Challenge: {title}", title=puzzle.title()))

    @property
    def hint_words(self) -> str:
        return "" if self.revealed else self.puzzle.hint

    def start_again(self) -> None:
        self._show(revealed=False)

    def hand_over(self, heir: "Challenge") -> None:
        heir.puzzle.chosen, heir.revealed = self.puzzle.chosen, self.revealed
        heir.shows_hint = self.shows_hint
        heir.answers.fill(self.answers.typed)

    def _follow_the_notation(self) -> None:
        """Deals the same puzzle in other words. What is typed stays with the weight it was for."""
        old = self.puzzle
        notation = self._lesson_session.written(old.setup.document).notation
        if notation != old.notation:
            new = self.puzzle = type(old)(old.number, notation)
            new.chosen = old.chosen
            typed = dict(zip(old.blanks_in_order, self.answers.typed, strict=False))
            self.answers.fill([typed.get(blank) for blank in new.blanks_in_order])

    def _show(self, revealed: bool) -> None:
        self._follow_the_notation()
        puzzle = self.puzzle
        self.revealed, self.shows_hint, self.feedback = revealed, False, None
        puzzle.chosen = None
        self.answers.fill(puzzle.answer if revealed else [None] * len(puzzle.blanks))
        setup = puzzle.solution if revealed else puzzle.setup
        self._lesson_session.show(setup, puzzle.code, dress=self._dressed)

    def _dressed(self, document: Document) -> Document:
        """No puzzle is about moving its points."""
        marked = with_marks(document, self.puzzle.marks)
        return edits.with_viewport(marked, locked=bool(len(document.points)))

    def _move(self, by: int) -> None:
        """Codes run in order, so a class that starts together stays together."""
        self.puzzle = type(self.puzzle)((self.puzzle.number + by) % MOST_PUZZLES)
        self.start_again()

    @property
    def _is_over(self) -> bool:
        return self.revealed or self.solved

    def go_next(self) -> None:
        if self._is_over:
            self._move(1)
        else:
            self._show(revealed=True)

    def go_back(self) -> None:
        if self.revealed:
            self.start_again()
        else:
            self._move(-1)

    def take_typing(self) -> None:
        super().take_typing()
        if (answer := self.answers.filled) and (picture := self.puzzle.showing(answer)):
            self._session.edit(tr("Answer"), lambda _: picture)

    def choose(self, index: int) -> None:
        self.puzzle.chosen = index
        self._session.edit(tr("Answer"), self.puzzle.with_choice)
        self._session.on_change()

    def _verdict(self) -> list[TextRun]:
        if self.revealed:
            return [TextRun(self.puzzle.explanation)]
        told = self.puzzle.judge(self._session.frame, self.answers.filled) or self.unfilled()
        self.feedback = told
        if not told:
            return []
        return [praise(told.words) if told.solved else TextRun(told.words, "accent")]

    def refresh(self) -> None:
        self._follow_the_notation()
        puzzle, verdict, is_open = self.puzzle, self._verdict(), not self.revealed
        choices = puzzle.choice_names if is_open else []
        self.answers.offer(puzzle.blank_names, choices, is_open, puzzle.chosen)
        is_elsewhere = self._lesson_session.is_elsewhere
        self.pointing = Pointing(unmarked=left_out(None if is_elsewhere else puzzle.marks))
        self.flip.setVisible(is_open and puzzle.judges_the_line and not choices)
        self.check.setVisible(not (self._is_over or puzzle.judges_the_line))
        self.place.set(
            puzzle.code, tip=tr("Give the class this code, and they all get this puzzle")
        )
        self.again.setVisible(self._lesson_session.improvised)
        self.next.kind = "primary" if self._is_over else "outline"
        self.next.set_label(tr("Another") if self._is_over else tr("Show the answer"))
        hint = runs_of(self.hint_words, "muted") if self.shows_hint and not self.solved else []
        pages = [
            (puzzle.question, puzzle.hint, tr("Not quite.")),
            (puzzle.question, f"**✓ {tr('Not quite.')} {puzzle.explanation}**"),
        ]
        self.say([TextRun(puzzle.question)], hint, verdict, pages)
