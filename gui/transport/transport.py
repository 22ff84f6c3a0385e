"""The card under the canvas."""

import math

from PySide6.QtCore import QSize

from engine.language import tr, trc, trn
from engine.maths.geometry import round_step
from engine.session.pace import FLAT_OUT
from engine.session.session import Session
from engine.words.numbers import number
from gui.theme.theme import theme
from gui.transport.caption import CaptionBox
from gui.transport.scrubber import Scrubber
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.layout import Box, Card, Flow, Hairline, row
from gui.widgets.slider import Slider
from gui.widgets.text import Text

# The slider's two ends are Auto and flat out. Between them it covers these updates a second.
_SLOWEST, _FASTEST, _END = 0.5, 2000.0, 0.06
# To a screen reader, Auto is 0 and flat out is this.
_TOP = 2 * _FASTEST


def _speed_words(speed: float) -> str:
    if speed % 1:
        return tr("{fraction} updates/s", fraction=number(speed))
    return trn("{speed} update/s", "{speed} updates/s", int(speed), speed=number(speed))


class Speed(Box):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.words = Text(role="small", colour="muted", anchor=0.5)
        self.slider = Slider(tr("Speed"), self._slid, set_exactly=self.set_exactly)
        self.slider.step = 0.09
        super().__init__(self.words, self.slider, spacing=0.3)

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(theme().gaps(12), 0))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _slid(self, share: float, gesture: object) -> None:
        speed = None if share < _END else FLAT_OUT
        if _END <= share <= 1 - _END:
            along = (share - _END) / (1 - 2 * _END)
            speed = round_step(1.4 * _SLOWEST * (_FASTEST / _SLOWEST) ** along)
        self._set(speed)

    def set_exactly(self, speed: float) -> None:
        if speed > _FASTEST:
            self._set(FLAT_OUT)
        else:
            self._set(max(speed, _SLOWEST) if speed else None)

    def _set(self, speed: float | None) -> None:
        self._session.pace.speed = speed
        self._session.on_change()

    def refresh(self) -> None:
        speed = self._session.pace.speed
        if speed is None:
            words, share = tr("Speed: Auto"), 0.0
        elif speed == FLAT_OUT:
            words, share = tr("Speed: flat out"), 1.0
        else:
            along = math.log(speed / _SLOWEST, _FASTEST / _SLOWEST)
            words = _speed_words(speed)
            share = _END + along * (1 - 2 * _END)
        self.words.set(words)
        self.slider.show_value(min(speed or 0, _TOP), 0, _TOP, share)


class Transport(Card):
    def __init__(self, session: Session, actions: Actions) -> None:
        self._session = session
        self.caption = CaptionBox(session)
        self.reset = Button(tr("Reset")).follow(actions["reset"])
        self.from_zero = Button(tr("Start from zero")).follow(actions["from zero"])
        self.back = Button(trc("one step of training", "Back")).follow(actions["back"])
        self.play = Button(tr("Play"), kind="primary", symbol="play").follow(actions["play"])
        self.play.as_wide_as = tr("Pause")
        self.step = Button(trc("button", "Step")).follow(actions["next"])
        self.mistake = Button(tr("Next mistake")).follow(actions["next mistake"])
        self.fit = Button(tr("Best fit")).follow(actions["best fit"])
        self.fit.as_wide_as = self.mistake.label
        self.scrubber, self.speed = Scrubber(session), Speed(session)
        starts, steps = (self.reset, self.from_zero), (self.back, self.play, self.step)
        buttons = row(*starts, *steps, self.mistake, self.fit, spacing=0.6)
        sliders = row((self.scrubber, 1), self.speed)
        self._flow = Flow(buttons, (sliders, 1))
        self._controls = Box(Hairline(), self._flow, spacing=0)
        super().__init__(self.caption, self._controls, spacing=0, margins=(1.75, 1))

    def refresh(self) -> None:
        session = self._session
        self.caption.refresh()
        self._controls.setVisible(not theme().presenting)
        self.play.symbol = "pause" if session.running else "play"
        self.play.set_label(tr("Pause") if session.running else tr("Play"))
        # A lesson's own button is the only blue one.
        if self.play.kind != (kind := "outline" if self.caption.is_under_a_lesson else "primary"):
            self.play.kind = kind
            self.play.update()
        by_mistakes = session.frame.problem.loss.mistake_driven
        self.mistake.setVisible(by_mistakes)
        self.fit.setVisible(not by_mistakes and not session.document.settings.hidden)
        # Hidden units that start from zero never learn.
        differs = bool(session.document.start.any()) and not session.document.settings.hidden
        if differs == self.from_zero.isHidden():
            self.from_zero.setVisible(differs)
            self._flow.reflow()
        self.scrubber.refresh()
        self.speed.refresh()
