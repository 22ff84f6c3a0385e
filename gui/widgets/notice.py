"""One calm sentence over the canvas in place of a dialog: remark, problem, progress or question."""

from collections.abc import Callable
from dataclasses import dataclass, replace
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


@dataclass(frozen=True)
class _Remark:
    text: str
    offer: Offer | None


@dataclass(frozen=True)
class _Warning:
    # It goes at the next edit.
    version: object


@dataclass(frozen=True)
class _Question:
    take_answer: Callable[[str], object]


@dataclass(frozen=True)
class _Underway:
    task: Task
    # It comes back once the job's progress is out of its way.
    waiting: _Remark | None


_Showing = _Remark | _Warning | _Question | _Underway | None


class Notice(Card):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.words = Text(lines=0)
        self.answer = _Answer(session, self._answered)
        self.cancel = Button(tr("Cancel"), self._cancel)
        self.offered = Button(on_click=lambda: self._accept(self._offer))
        self.otherwise = Button(on_click=lambda: self._accept(self._other_offer))
        self.closer = Button.bare("x", tr("Dismiss"), self.dismiss)
        self._controls = self.answer, self.offered, self.otherwise, self.cancel, self.closer
        super().__init__(
            (self.words, 1), *self._controls, across=True, spacing=1, margins=(1.5, 0.75)
        )
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.dismiss)
        self._showing: _Showing = None
        self.shown_at = 0.0
        # Each document has a history of its own, so this tells which one the notice is about.
        self._about = session.history

    @property
    def text(self) -> str:
        return self.words.text if self.isVisible() else ""

    def tell(self, text: str, offer: Offer | None = None) -> None:
        """A remark, which goes once there has been time to read it and take up any offer."""
        if text:
            self._show(_Remark(text, offer), text, "faint")
            self._fade.start((6000 if offer else 3000) + 60 * len(text))

    @property
    def _offer(self) -> Offer | None:
        return self._showing.offer if isinstance(self._showing, _Remark) else None

    @property
    def _other_offer(self) -> Offer | None:
        return self._offer.otherwise if self._offer else None

    def _accept(self, offer: Offer | None) -> None:
        self.dismiss()
        if offer and self._about is self._session.history:
            offer.accept()

    def warn(self, text: str) -> None:
        """A problem, which stays until it is dismissed or the work moves on."""
        if isinstance(self._showing, _Question) and self.answer.hasFocus():
            # The question stays open, for its answer to be mended.
            self._say(text, "alarm")
        else:
            self._show(_Warning(self._session.version), text, "alarm")

    def ask(self, question: str, suggestion: str, take_answer: Callable[[str], object]) -> None:
        self._show(_Question(take_answer), question, "accent")
        self.answer.setAccessibleName(question)
        self.answer.show_value(suggestion)
        self.answer.setFocus()

    def _answered(self, text: str) -> None:
        if not isinstance(asked := self._showing, _Question):
            return
        # The answer may lead to another notice, which must stay.
        if self._session.attempt(lambda: asked.take_answer(text)) and self._showing is asked:
            self.dismiss()

    def _show(self, showing: _Showing, text: str, edge: str) -> None:
        self._fade.stop()
        self._become(showing)
        self.shown_at, self._about = perf_counter(), self._session.history
        self.answer.setVisible(isinstance(showing, _Question))
        self.cancel.setVisible(isinstance(showing, _Underway))
        self.closer.setVisible(not isinstance(showing, _Underway))
        for button, offer in ((self.offered, self._offer), (self.otherwise, self._other_offer)):
            button.set_label(offer.title if offer else "")
            button.setVisible(offer is not None)
        self.show()
        self.raise_()
        self._say(text, edge)

    def _become(self, showing: _Showing) -> None:
        self._showing = showing
        if self.answer.hasFocus():
            focus_canvas(self)

    def _say(self, text: str, edge: str) -> None:
        self.edge = edge
        self.words.set(text)
        self.update()
        announce(self, text)
        self._session.on_change()

    def dismiss(self) -> None:
        self._become(None)
        if self.isVisible():
            Shield(self.parentWidget(), self.geometry(), _MILLISECONDS_TO_REACT).stackUnder(self)
        self.hide()

    @property
    def _task(self) -> Task | None:
        return self._showing.task if isinstance(self._showing, _Underway) else None

    def _cancel(self) -> None:
        if self._task:
            self._task.cancelled = True

    def refresh(self) -> None:
        """Follows the oldest long job. Called on every tick, since progress is not a change."""
        if self._about is not self._session.history:
            self._about = self._session.history
            if isinstance(self._showing, _Underway):
                self._showing = replace(self._showing, waiting=None)
            else:
                self.dismiss()
        tasks = [task for task in self._session.tasks if task.age > _SECONDS_BEFORE_PROGRESS]
        match self._showing:
            case _Warning(version):
                # It gives way to a job begun since, but not to one that was already under way.
                if newer := [task for task in tasks if task.age < perf_counter() - self.shown_at]:
                    self._follow(newer[0], None)
                elif version is not self._session.version:
                    self.dismiss()
            case (_Remark() | None as waiting) | _Underway(waiting=waiting) if tasks:
                self._follow(tasks[0], waiting)
            case _Underway(waiting=_Remark(text, offer)):
                self.tell(text, offer)
            case _Underway():
                self.dismiss()

    def _follow(self, task: Task, waiting: _Remark | None) -> None:
        if task is not self._task:
            self._show(_Underway(task, waiting), task.title, "accent")
        self.words.set(_progress_words(task.title, task.share))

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
