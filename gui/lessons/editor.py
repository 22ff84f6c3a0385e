"""The drawer where a lesson is written. The rest of the window stays in use beside it."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.document.document import Document
from engine.language import Phrase, tr
from engine.lessons.citing import single_numbers
from engine.lessons.draft import Draft
from engine.lessons.lesson import MOST_BLANKS, Blank, Scene
from engine.lessons.markup import spoken
from engine.lessons.scenes import KINDS, kind_of, with_blank, with_right
from gui.drawers.drawer import Drawer, When
from gui.lessons.author import Author
from gui.lessons.overview import SceneList, ScenePreview
from gui.lessons.proof import Findings, Proof
from gui.lessons.prose import Prose
from gui.lessons.question_rows import (
    BlankRow,
    ReasonRow,
    Row,
    Rows,
    SlipRow,
    condition_picker,
    pick_a_blank,
    with_new_slip,
)
from gui.lessons.rehearsal import Lectern
from gui.lessons.staging import lighting, showing
from gui.lessons.styling import Styling, offer_numbers
from gui.theme.style import parts_of
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.choices import Choice, Tick
from gui.widgets.field import Field
from gui.widgets.layout import STRETCH, Box, Scroller, row
from gui.widgets.text import Text

_ADVICE = Phrase("Set the window up as the class should see it, then capture it as a scene.")
_MOST_WARNINGS = 2


def _lines_of(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split("\n"))))


class Editor(Drawer):
    key, title = "lesson", Phrase("Write a lesson")

    def __init__(self, author: Author, actions: Actions, lectern: Callable[[], Lectern]) -> None:
        self._author, self._actions, self._lectern = author, actions, lectern
        # The draft whose summary was asked for, so that an empty box stays.
        self._summarised: Draft | None = None
        super().__init__(author.session)

    @property
    def _scene(self) -> Scene:
        return self._author.draft.scene

    def _in(self, *kinds: str) -> When:
        """For rows that apply to scenes of these kinds, or to any scene."""
        return lambda _: (
            bool(self._author.draft.lesson.scenes) and kind_of(self._scene) in (kinds or KINDS)
        )

    def _button(
        self, key: str, name: str, change: Callable[[], object], symbol: str = ""
    ) -> Button:
        run = partial(self._author.attempt, change)
        button = Button.bare(symbol, name, run) if symbol else Button(name, run, "link")
        self.controls[key] = button
        return button

    def _command(self, name: str, label: str, kind: str = "outline") -> QWidget:
        self.controls[name] = Button(label, kind=kind).follow(self._actions[name])
        return self.controls[name]

    def _writing(self, write: Callable[[str], object]) -> Callable[[str], None]:
        return lambda text: self._author.attempt(lambda: write(text))

    def build(self) -> None:
        author = self._author
        rename = self._writing(lambda text: author.draft.rename(text))
        self.add_field(
            "title", tr("Title"), lambda _: author.draft.lesson.title, rename, numeric=False
        )
        self._list = self.controls["scenes"] = SceneList(author.show)
        self.add_row(self._list, self._in())
        self._arranging = row(
            self._button("up", tr("Move up"), lambda: author.draft.move(-1), "arrow-up"),
            self._button("down", tr("Move down"), lambda: author.draft.move(1), "arrow-down"),
            self._button("delete", tr("Delete the scene"), author.delete, "trash"),
            spacing=0,
        )
        self._undo = self._button(
            "undo", tr("Undo in the lesson"), lambda: author.travel(back=True), "arrow-u-up-left"
        )
        capture = self._command("capture", tr("Capture a scene"), "primary")
        self.add_row(row(capture, STRETCH, self._undo, self._arranging, spacing=0))
        self.add_words(lambda _: "" if author.draft.lesson.scenes else _ADVICE())
        self._styling = Styling(author)
        self.controls |= self._styling.buttons
        self._add_prose("say", tr("What this scene says"), self._in())
        self.add_row(self._styling, self._in(), lambda _: self._styling.refresh())
        self.controls |= {"parts": showing(author), "light": lighting(author, revealed=False)}
        retake = self._button("retake", tr("Retake"), author.retake)
        staging = self.controls["parts"], self.controls["light"]
        self.add_row(row(retake, *staging, STRETCH, spacing=0), self._in())
        self._build_question()
        self._build_reveal()
        self._build_ending()

    def _build_question(self) -> None:
        author, writing, is_in = self._author, self._writing, self._in
        kind = writing(lambda key: author.draft.set_kind(key))
        titles = {key: title() for key, title in KINDS.items()}
        self.add_choice(
            "kind", tr("Next brings"), titles, lambda _: kind_of(self._scene), kind, when=is_in()
        )
        self._build_vote()
        self._build_goal()
        self._add_rows("blanks", BlankRow, is_in("blanks"), lambda: len(self._scene.blanks))
        self._add_prose("hint", tr("Hint"), is_in("vote", "task", "blanks"), lines=1)
        self._add_rows("slips", SlipRow, is_in("task", "blanks"), lambda: len(self._scene.slips))
        blank = self._button("add blank", tr("Add a blank"), self._add_blank)
        slip = self._button("add slip", tr("Add a known slip"), self._add_slip)
        self.add_row(
            row(blank, slip, STRETCH, spacing=0),
            is_in("task", "blanks"),
            lambda _: blank.setVisible(0 < len(self._scene.blanks) < MOST_BLANKS),
        )

    def _build_vote(self) -> None:
        author, is_vote = self._author, self._in("vote")
        self.add_field(
            "choices",
            tr("Choices"),
            lambda _: "; ".join(self._scene.vote),
            self._writing(lambda text: author.draft.set_choices(text)),
            when=is_vote,
            tip=tr("With semicolons between them"),
            numeric=False,
        )
        name = tr("Right answer")
        right = self.controls["right"] = Choice(
            name, lambda choice: author.rewrite(partial(with_right, right=choice))
        )
        self.add_pair(
            name,
            right,
            is_vote,
            lambda _: right.show_choice(
                {"": tr("None")} | {choice: spoken(choice) for choice in self._scene.vote},
                self._scene.right,
            ),
        )
        self._add_rows(
            "reasons", ReasonRow, is_vote, lambda: len(self._scene.vote) if self._scene.right else 0
        )

    def _build_goal(self) -> None:
        author = self._author

        def write(text: str) -> None:
            author.draft.set_goal(text)
            self.session.on_change()

        tip = tr("Such as {example}", example="recall = 100%; mistakes <= 2")
        goal = Field(tr("Goal"), write, self.session.attempt, numeric=False, tip=tip)
        self.controls |= {"goal": goal, "pick goal": condition_picker(author, goal)}
        self.add_row(
            row(Text(tr("Goal"), hug=True), (goal, 1), self.controls["pick goal"], spacing=0.5),
            self._in("task"),
            lambda _: goal.show_value("; ".join(self._scene.task)),
        )

    def _add_blank(self) -> None:
        def add(blank: Blank) -> None:
            self._author.rewrite(partial(with_blank, blank=blank))

        pick_a_blank(self._author, self.controls["add blank"], add)

    def _add_slip(self) -> None:
        def add(condition: str = "") -> None:
            self._author.rewrite(partial(with_new_slip, condition=condition))

        if self._scene.task:
            numbers = single_numbers(self._author.numbers_on_screen())
            offer_numbers(self.controls["add slip"], lambda one: add(one.condition), numbers, [])
        else:
            add()

    def _build_reveal(self) -> None:
        author, is_in = self._author, self._in
        self.add_tick(
            "cover",
            tr("Cover the line and numbers first"),
            lambda _: bool(self._scene.state.hide),
            lambda on: author.attempt(lambda: author.draft.cover(on)),
            when=is_in("reveal", "vote", "blanks"),
        )
        kinds = "reveal", "vote", "task", "blanks"
        self._add_prose("answer", tr("What it says afterwards"), is_in(*kinds, "play"), lines=2)
        answer = self._button(
            "capture answer", tr("Use the screen as the answer"), author.capture_answer
        )
        light = self.controls["light answer"] = lighting(author, revealed=True)
        self.add_row(
            self.side_by_side(answer, light, spacing=0),
            is_in(*kinds, "play"),
            lambda _: answer.setVisible(kind_of(self._scene) in kinds),
        )

    def _build_ending(self) -> None:
        proof = self.proof = Proof(self, self._author, self._lectern, self._show_findings)
        self._styling.on_turn = self._turn_to
        self._preview = self.controls["preview"] = ScenePreview()
        self.add_row(self._preview, self._in())
        summary = Prose(tr("What to remember, a line for each thing"), self._write_summary)
        self.controls["summary"] = self._styling.serve(summary, revealed=None)
        self.add_row(summary, self._shows_summary, lambda _: self._show_summary(summary))
        opener = self._button("add summary", tr("Add a summary"), self._open_summary)
        self.add_row(row(opener, STRETCH), lambda d: self._in()(d) and not self._shows_summary(d))
        # These stay in view while the rest scrolls.
        self._warnings = Text(role="small", colour="alarm", lines=0)
        self.controls["warnings"] = self._warnings
        self._mending = row(self._button("mend", tr("Correct the numbers"), proof.mend), STRETCH)
        ends = (
            self._command("try lesson", tr("Try it")),
            self._command("save lesson", tr("Save")),
            self._command("close lesson", tr("Done")),
        )
        self._note = self.controls["note"] = Text(role="small", colour="muted", lines=0)
        foot = self._note, self._warnings, self._mending, self.side_by_side(*ends, spacing=0.6)
        self.add(Box(*foot, spacing=0.25, margins=(0.5, 0)))

    def _add_prose(self, entry: str, name: str, when: When, lines: int = 3) -> None:
        def write(text: str, gesture: object) -> None:
            self._author.attempt(lambda: self._author.draft.change(gesture, **{entry: text}))

        prose = self._styling.serve(Prose(name, write, lines), revealed=entry == "answer")
        self.controls[entry] = prose
        self.add_row(prose, when, lambda _: prose.show_value(getattr(self._scene, entry)))

    def _add_rows(self, key: str, kind: type[Row], when: When, count: Callable[[], int]) -> None:
        rows = self.controls[key] = Rows(kind, self._author, self._styling, self._order_tabs)
        self.add_row(rows, lambda d: when(d) and count() > 0, lambda _: rows.show_items(count()))

    def _order_tabs(self) -> None:
        """From top to bottom. Qt would put new rows last."""
        kinds = Field | Button | Prose | Choice | Tick | SceneList
        controls = [each for each in parts_of(self) if isinstance(each, kinds)]
        for before, after in pairwise(controls):
            QWidget.setTabOrder(before, after)

    def _shows_summary(self, document: Document) -> bool:
        draft = self._author.draft
        return self._in()(document) and (bool(draft.lesson.summary) or self._summarised is draft)

    def _open_summary(self) -> None:
        self._summarised = self._author.draft
        self.refresh()
        self.controls["summary"].setFocus()

    def _write_summary(self, text: str, gesture: object) -> None:
        self._summarised = self._author.draft
        self._author.attempt(lambda: self._author.draft.set_summary(_lines_of(text), gesture))

    def _show_summary(self, box: Prose) -> None:
        if _lines_of(box.markup) != (lines := self._author.draft.lesson.summary):
            box.show_value("\n".join(lines))

    def _turn_to(self, box: Prose) -> None:
        self._show_findings()
        if box.hasFocus():
            (scroller,) = self.findChildren(Scroller)
            # Once a box that has just appeared has been given its place.
            QTimer.singleShot(0, box, lambda: scroller.ensureWidgetVisible(box, 0, box.height()))

    def _show_findings(self) -> None:
        draft, findings = self._author.draft, self.proof.findings
        found = findings.get(draft.index, Findings())
        self._warnings.set("\n".join(found.warnings[:_MOST_WARNINGS]))
        self._warnings.setVisible(bool(found.warnings))
        self._note.set(found.note)
        self._note.setVisible(bool(found.note) and not found.warnings)
        self._mending.setVisible(found.can_be_mended)
        self._preview.show_findings(found, self._styling.is_on_the_answer)
        faulty = {index for index, each in findings.items() if each.warnings}
        self._list.show_scenes(draft.lesson.scenes, draft.index, faulty, self.session.document)

    def showEvent(self, event: QShowEvent) -> None:
        self.proof.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.proof.stop()

    def refresh(self) -> None:
        super().refresh()
        draft = self._author.draft
        self._arranging.setVisible(bool(draft.lesson.scenes))
        self._undo.setVisible(bool(draft.history.past))
        self.proof.refresh()
        self._show_findings()
