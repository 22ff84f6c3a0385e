"""One calm sentence over the canvas in place of a dialog: remark, problem, progress or question."""

from collections.abc import Callable
from time import perf_counter

from PySide6.QtCore import Qt, QTimer

from engine.language import tr
from engine.session.session import Offer, Session
from engine.session.worker import Task
from gui.plotting import ink
from gui.plotting.focus import focus_canvas
from gui.theme.theme import theme
from gui.widgets.accessible import announce
from gui.widgets.button import Button
from gui.widgets.field import Field
from gui.widgets.layout import Card
from gui.widgets.shield import Shield
from gui.widgets.text import Text

# Quick jobs finish before anyone could read about them.
_SECONDS_BEFORE_PROGRESS = 0.15
# A hand that is on its way to a notice takes about this long to stop.
_MILLISECONDS_TO_REACT = 900


def _progress_words(job: str, share: float | None) -> str:
    if share:
        return tr("{job}… {percent}%", job=job, percent=round(100 * share))
    return tr("{job}…", job=job)


class _Answer(Field):
    """Only Return hands it in, even if the suggestion has been left as it is."""

    def __init__(self, session: Session, entered: Callable[[str], None]) -> None:
        super().__init__(
            tr("Answer"), lambda text: self.show_value(text), session.attempt, 16, numeric=False
        )
        self._entered = entered

    def enter(self) -> None:
        self._entered(self.text())


class Notice(Card):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.words = Text(lines=0)
        self.answer = _Answer(session, self._answered)
        self.cancel = Button(tr("Cancel"), self._cancel)
        self.offered = Button(on_click=lambda: self._accept(self._offer))
        self.otherwise = Button(on_click=lambda: self._accept(self._other_offer))
        self._offer: Offer | None = None
        self.closer = Button.bare("x", tr("Dismiss"), self.dismiss)
        self._controls = self.answer, self.offered, self.otherwise, self.cancel, self.closer
        super().__init__(
            (self.words, 1), *self._controls, across=True, spacing=1, margins=(1.5, 0.75)
        )
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.dismiss)
        self._task: Task | None = None
        self._take_answer: Callable[[str], object] | None = None
        self._version: object = None
        self.shown_at = 0.0
        # A remark that is on show, or that waits for a job's progress to get out of its way.
        self._remark = ""
        # Each document has a history of its own, so this tells which one the notice is about.
        self._about = session.history

    @property
    def text(self) -> str:
        return self.words.text if self.isVisible() else ""

    def tell(self, text: str, offer: Offer | None = None) -> None:
        """A remark, which goes once there has been time to read it and take up any offer."""
        if text:
            self._show(text, "faint")
            self._remark, self._offer = text, offer
            for button, choice in ((self.offered, offer), (self.otherwise, self._other_offer)):
                button.set_label(choice.title if choice else "")
                button.setVisible(choice is not None)
            self._fade.start((6000 if offer else 3000) + 60 * len(text))

    @property
    def _other_offer(self) -> Offer | None:
        return self._offer.otherwise if self._offer else None

    def _accept(self, offer: Offer | None) -> None:
        self.dismiss()
        if offer and self._about is self._session.history:
            offer.accept()

    def warn(self, text: str) -> None:
        """A problem, which stays until it is dismissed or the work moves on."""
        if self._take_answer and self.answer.hasFocus():
            # The question stays open, for its answer to be mended.
            self._say(text, "alarm")
        else:
            self._show(text, "alarm")
            self._version = self._session.version

    def ask(self, question: str, suggestion: str, take_answer: Callable[[str], object]) -> None:
        self._show(question, "accent")
        self._take_answer = take_answer
        self.answer.setAccessibleName(question)
        self.answer.show_value(suggestion)
        self.answer.show()
        self.answer.setFocus()

    def _answered(self, text: str) -> None:
        take = self._take_answer
        # The answer may lead to another notice, which must stay.
        if take and self._session.attempt(lambda: take(text)) and self._take_answer is take:
            self.dismiss()

    def _show(self, text: str, edge: str) -> None:
        self._fade.stop()
        self.shown_at, self._about = perf_counter(), self._session.history
        self._task = self._version = self._take_answer = None
        self._remark = ""
        if self.answer.hasFocus():
            focus_canvas(self)
        self.answer.hide()
        self.cancel.hide()
        self.offered.hide()
        self.otherwise.hide()
        self.closer.show()
        self.show()
        self.raise_()
        self._say(text, edge)

    def _say(self, text: str, edge: str) -> None:
        self.edge = edge
        self.words.set(text)
        self.update()
        announce(self, text)
        self._session.on_change()

    def dismiss(self) -> None:
        if self.answer.hasFocus():
            focus_canvas(self)
        if self.isVisible():
            Shield(self.parentWidget(), self.geometry(), _MILLISECONDS_TO_REACT).stackUnder(self)
        self._task = self._take_answer = self._version = None
        self._remark = ""
        self.hide()

    def _cancel(self) -> None:
        if self._task:
            self._task.cancelled = True

    def refresh(self) -> None:
        """Follows the oldest long job. Called on every tick, since progress is not a change."""
        if self._about is not self._session.history:
            self._about = self._session.history
            self._remark, self._offer = "", None
            if not self._task:
                self.dismiss()
        if self._take_answer:
            return
        tasks = [task for task in self._session.tasks if task.age > _SECONDS_BEFORE_PROGRESS]
        if self._version:
            # A warning gives way to a job begun since, but not to one that was already under way.
            tasks = [task for task in tasks if task.age < perf_counter() - self.shown_at]
        task = next(iter(tasks), None)
        if task and task is not self._task:
            remark = self._remark
            self._show(task.title, "accent")
            self._task, self._remark = task, remark
            self.cancel.show()
            self.closer.hide()
        if task and task is self._task:
            self.words.set(_progress_words(task.title, task.share))
        elif self._task and self._remark:
            self.tell(self._remark, self._offer)
        elif self._task or (self._version and self._version is not self._session.version):
            self.dismiss()

    def place(self, room: int) -> None:
        if self.isVisible():
            self.fit(room)
            self.move((room - self.width()) // 2, theme().gaps(1.5))

    def fit(self, room: int) -> None:
        look = theme()
        words = _progress_words(self._task.title, 1) if self._task else self.words.text
        buttons = sum(b.sizeHint().width() + look.gaps() for b in self._controls if b.isVisible())
        width = min(
            round(ink.width_of(words, look.font())) + buttons + look.gaps(4), room - look.gaps(4)
        )
        self.resize(width, self.heightForWidth(width))
