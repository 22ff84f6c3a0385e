"""The editor's rows of which a question may have several: reasons, blanks and slips."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from engine.errors import InputError
from engine.language import tr, trn
from engine.lessons import scenes
from engine.lessons.citing import Citation, Citations, single_numbers
from engine.lessons.claims import parse_source
from engine.lessons.lesson import Blank, KnownSlip, Scene
from engine.lessons.markup import spoken
from engine.words.numbers import as_typed, parse_amount
from gui.lessons.author import Author
from gui.lessons.prose import Prose
from gui.lessons.styling import Styling, offer_numbers
from gui.widgets.accessible import set_tip
from gui.widgets.button import Button
from gui.widgets.field import Field
from gui.widgets.layout import Box, row
from gui.widgets.text import Text


class Row(Box):
    """It edits the item at one place, in whichever scene is being edited."""

    def __init__(self, author: Author, styling: Styling, place: int) -> None:
        super().__init__(spacing=0.25)
        self.author, self.styling, self.place = author, styling, place
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def show_item(self, scene: Scene) -> None:
        raise NotImplementedError

    def field(self, name: str, change: Callable[[Scene, str], Scene]) -> Field:
        def write(text: str) -> None:
            self.author.draft.rewrite(change(self.author.draft.scene, text))
            self.author.session.on_change()

        field = Field(name, write, self.author.session.attempt, numeric=False)
        field.setPlaceholderText(name)
        return field

    def prose(self, name: str, change: Callable[[Scene, str], Scene]) -> Prose:
        def write(text: str, gesture: object) -> None:
            self.author.rewrite(lambda scene: change(scene, text), gesture)

        return self.styling.serve(Prose(name, write, lines=2))


Kind = TypeVar("Kind", bound=Row)


class Rows(Box, Generic[Kind]):
    def __init__(
        self, kind: type[Kind], author: Author, styling: Styling, grown: Callable[[], object]
    ) -> None:
        super().__init__(spacing=0.75)
        self._author, self._make, self._grown = author, partial(kind, author, styling), grown
        self.rows: list[Kind] = []

    def show_items(self, count: int) -> None:
        while len(self.rows) < count:
            self.rows.append(self._make(len(self.rows)))
            self.add(self.rows[-1])
            self._grown()
        for each in self.rows[count:]:
            each.hide()
        for each in self.rows[:count]:
            each.show_item(self._author.draft.scene)


class ReasonRow(Row):
    def build(self) -> None:
        self.words = self.prose("", lambda scene, text: scenes.with_reason(scene, self.place, text))
        self.title = Text(role="small", colour="muted")
        self.add(self.title, self.words)

    def show_item(self, scene: Scene) -> None:
        self.setVisible(self.place != scene.right_place)
        self.title.set(tr("Why “{choice}” is wrong", choice=spoken(scene.vote[self.place])))
        self.words.setAccessibleName(self.title.text)
        self.words.show_value(scene.reasons[self.place] if scene.reasons else "")


def pick_a_blank(author: Author, button: QWidget, pick: Callable[[Blank], object]) -> None:
    def picked(citation: Citation) -> None:
        pick(Blank(citation.title, citation.claim.cites))

    def offer(groups: Citations, others: Citations) -> None:
        offer_numbers(button, picked, single_numbers(groups), single_numbers(others))

    author.find_numbers(False, offer)


class BlankRow(Row):
    def build(self) -> None:
        self.name = self.field(tr("Its label"), lambda scene, text: self._with(scene, name=text))
        self.fact = self.field(tr("Its number"), self._with_fact)
        self.pick = Button.bare("caret-down", tr("Pick a number"), self._pick)
        without = partial(scenes.without_blank, place=self.place)
        self.remove = Button.bare("x", tr("Remove"), lambda: self.author.rewrite(without))
        self.add(row((self.name, 1), (self.fact, 1), self.pick, self.remove, spacing=0.25))

    def _with(self, scene: Scene, **changes: str) -> Scene:
        blank = replace(scene.blanks[self.place], **changes)
        return replace(scene, blanks=scenes.spliced(scene.blanks, self.place, blank))

    def _with_fact(self, scene: Scene, fact: str) -> Scene:
        parse_source(fact)
        return self._with(scene, fact=fact.strip())

    def _pick(self) -> None:
        def take(blank: Blank) -> None:
            self.author.rewrite(lambda scene: self._with(scene, **vars(blank)))

        pick_a_blank(self.author, self.pick, take)

    def show_item(self, scene: Scene) -> None:
        self.show()
        self.name.show_value(scene.blanks[self.place].name)
        self.fact.show_value(scene.blanks[self.place].fact)
        self.remove.setEnabled(len(scene.blanks) > 1)


def condition_picker(author: Author, field: Field) -> Button:
    """Adds to the conditions in a field that some number is as it is on screen."""

    def picked(citation: Citation) -> None:
        field.submit(scenes.with_condition(field.text(), citation.condition))

    def offer() -> None:
        offer_numbers(button, picked, single_numbers(author.numbers_on_screen()), [])

    button = Button.bare("caret-down", tr("Pick a number from the screen"), offer)
    return button


def with_new_slip(scene: Scene, condition: str = "") -> Scene:
    slip = (
        KnownSlip("", when=(condition,))
        if scene.task
        else KnownSlip("", typed=(0,) * len(scene.blanks))
    )
    return replace(scene, slips=(*scene.slips, slip))


class SlipRow(Row):
    def build(self) -> None:
        self.title = Text(hug=True)
        self.sign = self.field(tr("The slip"), self._with_sign)
        self.pick = condition_picker(self.author, self.sign)
        self.remove = Button.bare("x", tr("Remove"), lambda: self.author.rewrite(self._without))
        self.words = self.prose(
            tr("What to say of this slip"),
            lambda scene, text: scenes.with_slip(scene, self.place, say=text),
        )
        self.add(row(self.title, (self.sign, 1), self.pick, self.remove, spacing=0.25), self.words)

    def _without(self, scene: Scene) -> Scene:
        return replace(scene, slips=scenes.spliced(scene.slips, self.place))

    def _with_sign(self, scene: Scene, text: str) -> Scene:
        if scene.task:
            return scenes.with_slip(scene, self.place, when=scenes.conditions_in(text))
        typed = tuple(map(parse_amount, scenes.between_semicolons(text)))
        if len(typed) != len(scene.blanks):
            raise InputError(
                trn(
                    "Give {count} number.",
                    "Give {count} numbers, with semicolons between them.",
                    len(scene.blanks),
                )
            )
        return scenes.with_slip(scene, self.place, typed=typed)

    def show_item(self, scene: Scene) -> None:
        slip = scene.slips[self.place]
        self.show()
        self.title.set(tr("If") if scene.task else tr("If they type"))
        set_tip(self.sign, tr("With semicolons between them"))
        self.pick.setVisible(bool(scene.task))
        self.sign.show_value("; ".join([*slip.when, *map(as_typed, slip.typed)]))
        self.words.show_value(slip.say)
