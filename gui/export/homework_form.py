"""The form that sets homework, beside a variant as a student will get it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QSizePolicy, QVBoxLayout, QWidget

from engine.document.presets import PRESETS
from engine.errors import InputError
from engine.files.opening import blank
from engine.language import Phrase, joined, tr
from engine.lessons.homework.course import Course, unused_words
from engine.lessons.homework.dealing import DEALERS, Homework, Plan, deal, title_of
from engine.lessons.paper_challenges import Count, Predict
from engine.maths.geometry import Line
from engine.session.latest import Latest
from engine.session.session import Session
from engine.words.numbers import parse_whole
from gui.export import homework_pages
from gui.export.homework import FORMATS
from gui.export.pages import PAPER, WIDTH, Block, stacked
from gui.theme.theme import theme
from gui.widgets.accessible import Painted
from gui.widgets.button import Button
from gui.widgets.choices import Choice, Tick
from gui.widgets.field import Field
from gui.widgets.layout import STRETCH, Box, Card, Hairline, Scroller, row
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun

_OWN = "own"
_MARGIN = 20
_ADVICE = {
    ".xml": Phrase("Import it into a question bank. Add one random question from each category."),
    ".zip": Phrase("Import it as a QTI .zip file. Canvas takes one number for each question."),
    ".pdf": Phrase("Each variant starts a page. The key is a file of its own."),
}


class _Leaf(Painted):
    """White paper, scaled to the width that it is given."""

    def __init__(self) -> None:
        super().__init__()
        self._block = stacked([])
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_blocks(self, blocks: list[Block], words: str) -> None:
        self._block = stacked(blocks)
        self.setAccessibleName(words)
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return round((self._block.height + 2 * _MARGIN) * width / (WIDTH + 2 * _MARGIN))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), PAPER.colour("card"))
            scale = self.width() / (WIDTH + 2 * _MARGIN)
            painter.scale(scale, scale)
            painter.translate(_MARGIN, _MARGIN)
            self._block.paint(painter)


class HomeworkForm(QDialog):
    """A window keeps one, so that its choices are there next time."""

    def __init__(
        self, window: QWidget, session: Session, export: Callable[[Plan, str], object]
    ) -> None:
        super().__init__(window)
        self._session, self._export = session, export
        self._latest = Latest(session.worker, self._arrived, self._failed)
        self._numbers = {"steps": 1, "variants": 30, "seed": 0}
        self._chosen = {"conventions": _OWN, "format": ".xml"}
        self._variant = 1
        self.setWindowTitle(tr("Homework"))
        self._build()

    def _build(self) -> None:
        self.kinds = {kind: Tick(title_of(kind), self._refresh, tip=kind) for kind in DEALERS}
        for kind in Predict.key, Count.key:
            self.kinds[kind].setChecked(True)
        self.from_zero = Tick(tr("Start from weights of 0"), self._refresh)
        self.fields: dict[str, Field] = {}
        self.choices: dict[str, Choice] = {}
        self._step_rows = Box(self._field("steps", tr("Steps to take")), self.from_zero)
        settings = Box(
            Text(tr("Questions"), bold=True),
            *self.kinds.values(),
            Hairline(),
            self._choice("conventions", tr("Conventions")),
            self._step_rows,
            Hairline(),
            self._field("variants", tr("Variants")),
            self._field("seed", tr("Seed"), tr("The same seed gives the same homework.")),
            self._choice("format", tr("Format")),
            STRETCH,
            margins=(0.5, 0),
        )
        self._left = Card(Scroller(settings), margins=(1, 1.25))
        self.leaf, self.heading = _Leaf(), Text(bold=True, hug=True)
        self.earlier = Button.bare("caret-left", tr("Previous variant"), partial(self._turn, -1))
        self.later = Button.bare("caret-right", tr("Next variant"), partial(self._turn, 1))
        self.answers = Tick(tr("Show the answers"), self._refresh)
        top = row(self.earlier, self.heading, self.later, STRETCH, self.answers, spacing=0.5)
        right = Card(top, (Scroller(self.leaf), 1), margins=(1, 1))
        self.note = Text(lines=2)
        self.exporter = Button(tr("Export"), self.accept, "primary")
        foot = row((self.note, 1), Button(tr("Close"), self.reject), self.exporter)
        middle = row(self._left, (right, 1), spacing=1.25)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(Box((middle, 1), foot, spacing=1.25, margins=(1.75, 1.25)))

    def _field(self, key: str, title: str, tip: str = "") -> QWidget:
        def commit(text: str) -> None:
            self._numbers[key] = parse_whole(text)
            self._refresh()

        self.fields[key] = Field(title, commit, self._attempt, tip=tip)
        return row((Text(title), 1), self.fields[key])

    def _choice(self, key: str, title: str) -> QWidget:
        def choose(chosen: str) -> None:
            self._chosen[key] = chosen
            self._refresh()

        self.choices[key] = Choice(title, choose)
        return Box(Text(title), self.choices[key], spacing=0.25)

    def begin(self) -> None:
        self._left.setFixedWidth(round(theme().sizes.panel))
        room = self.screen().availableSize() * 0.92
        self.resize(QSize(theme().gaps(124), theme().gaps(86)).boundedTo(room))
        self._refresh()
        self.open()
        self.exporter.setFocus()

    def _conventions(self) -> dict[str, str]:
        own = {_OWN: tr("As in Settings")} if self._session.document.is_yes_no else {}
        return own | {preset.key: preset.title() for preset in PRESETS}

    def plan(self) -> Plan:
        source = self._session.document
        if not source.is_yes_no:
            source = replace(blank(), notation=source.notation)
        course = Course.of(source)
        for preset in PRESETS:
            if preset.key == self._chosen["conventions"]:
                course = Course.of(preset.apply(course.document))
        start = Line(0, 0, 0) if self.from_zero.isChecked() else None
        course = replace(course, steps=self._numbers["steps"], start=start)
        kinds = tuple(kind for kind, tick in self.kinds.items() if tick.isChecked())
        return Plan(course, kinds, self._numbers["variants"], self._numbers["seed"])

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except InputError as error:
            self.note.set(TextRun(str(error), "alarm"))
            return False
        return True

    def _turn(self, by: int) -> None:
        self._variant += by
        self._refresh()

    def _refresh(self, *toggled: bool) -> None:
        conventions = self._conventions()
        if self._chosen["conventions"] not in conventions:
            self._chosen["conventions"] = next(iter(conventions))
        self.choices["conventions"].show_choice(conventions, self._chosen["conventions"])
        formats = {suffix: title() for suffix, title in FORMATS.items()}
        self.choices["format"].show_choice(formats, self._chosen["format"])
        for key, field in self.fields.items():
            field.show_value(str(self._numbers[key]))
        self._step_rows.setVisible(self.kinds[Predict.key].isChecked())
        self._variant = max(1, min(self._variant, self._numbers["variants"]))
        self.heading.set(tr("Variant {number}", number=self._variant))
        self.earlier.setEnabled(self._variant > 1)
        self.later.setEnabled(self._variant < self._numbers["variants"])
        self._latest.forget()
        try:
            so_far = replace(self.plan(), variants=self._variant)
        except InputError as error:
            self._failed(error)
            return
        is_own = self._chosen["conventions"] == _OWN
        unused = unused_words(self._session.document) if is_own else ""
        self.note.set(TextRun(joined([_ADVICE[self._chosen["format"]](), unused]), "muted"))
        self.exporter.setEnabled(True)
        self._latest.ask(object(), lambda: deal(so_far))
        self._session.wake()

    def _arrived(self, homework: Homework) -> None:
        blocks, words = [], []
        for number, (kind, exercise) in enumerate(homework.variants[-1].items(), 1):
            asking = exercise.in_one if self._chosen["format"] == ".zip" else exercise.in_parts
            shows_answers = self.answers.isChecked()
            blocks += homework_pages.question(kind, number, exercise, asking, shows_answers)
            blocks += homework_pages.passage(asking.solution if shows_answers else ())
            blocks.append(Block(0, lambda painter: None))
            words += [*exercise.given, asking.task]
        self.leaf.show_blocks(blocks, joined(words))

    def _failed(self, error: BaseException) -> None:
        if not isinstance(error, InputError):
            self._session.on_error(error)
            return
        self.note.set(TextRun(str(error), "alarm"))
        self.exporter.setEnabled(False)
        self.leaf.show_blocks([], "")

    def accept(self) -> None:
        if all(field.finish() for field in self.fields.values()) and self.exporter.isEnabled():
            super().accept()
            self._export(self.plan(), self._chosen["format"])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            focused = self.focusWidget()
            (focused if isinstance(focused, Button) else self.exporter).click()
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._latest.forget()
        super().done(result)
