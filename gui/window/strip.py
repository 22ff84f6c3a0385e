"""The dark strip of controls that a movement of the mouse brings up while presenting."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from engine.language import tr, trc
from engine.session.session import Session
from gui.canvas.canvas import Canvas
from gui.canvas.tools import PLACE
from gui.panel.rate import RateField
from gui.plotting import ink
from gui.theme.theme import DARK, Theme, theme
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.layout import STRETCH, Box, row
from gui.widgets.text import Text
from gui.window.pen import Pen

_MILLISECONDS_TO_STAY = 3000
_MOST_DIGITS = 10
# Which buttons give up their words, and in what order, until the rest fit.
_SAVINGS = (("reset",), ("find",), ("back", "next"), ("show",), ("pen",), ("play",), ("tool",))


def _dark() -> Theme:
    return replace(theme(), colours=DARK)


class _DarkButton(Button):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_contents(painter, _dark(), self._paint_plate(painter, _dark()))


class Strip(Box):
    """It covers nothing. When first wanted it takes a band along the foot of `content`, and keeps
    that until presenting ends, so that the picture does not jump each time that it comes and goes.
    """

    def __init__(
        self, content: QWidget, session: Session, actions: Actions, canvas: Canvas, pen: Pen
    ) -> None:
        self._content, self._session, self._canvas, self._pen = content, session, canvas, pen
        self.buttons: dict[str, Button] = {}
        self.rate = RateField(session, characters=3)
        self._fitted: object = None
        self._mouse = QPointF()
        self._has_band = self._is_asked_for = False
        self._digits = 0
        super().__init__(*self._controls(actions), across=True, spacing=0.25, margins=(0.5, 0.4))
        self.setParent(content)
        self.buttons["play"].as_wide_as = tr("Pause")
        self.setAccessibleName(tr("Presenter's controls"))
        self.timer = QTimer(self, singleShot=True, interval=_MILLISECONDS_TO_STAY)
        self.timer.timeout.connect(self._go_if_idle)
        self.hide()

    def _controls(self, actions: Actions) -> list[QWidget | None]:
        def button(name: str, label: str, symbol: str, kind: str = "flat") -> Button:
            self.buttons[name] = _DarkButton(label, kind=kind, symbol=symbol)
            return self.buttons[name].follow(actions[name])

        def bare(name: str, label: str, symbol: str) -> Button:
            button(name, label, symbol).shows_label = False
            return self.buttons[name]

        def menu(name: str, label: str, symbol: str, entries: QMenu) -> Button:
            self.buttons[name] = _DarkButton(label, kind="flat", symbol=symbol)
            return self.buttons[name].opens(entries)

        clear = bare("clear ink", tr("Clear the ink"), "trash")
        # Its neighbours must not move from under the hand when it appears.
        policy = clear.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        clear.setSizePolicy(policy)
        return [
            button("reset", tr("Reset"), "to-start"),
            button("back", trc("one step of training", "Back"), "caret-left"),
            button("play", tr("Play"), "play", "primary"),
            button("next", trc("button", "Step"), "caret-right"),
            menu("learner", "", "", self._how_to_learn(actions)),
            row(Text(tr("Rate"), colour=DARK.muted, hug=True), self.rate, spacing=0.75),
            STRETCH,
            clear,
            button("pen", tr("Pen"), "pen"),
            menu("tool", "", "", self._tools(actions)),
            menu("show", tr("Show"), "eye", self._what_to_show(actions)),
            button("find", tr("Find…"), "find"),
            bare("undo", tr("Undo"), "arrow-u-up-left"),
        ]

    def _how_to_learn(self, actions: Actions) -> QMenu:
        names = "next mistake", "from zero", "random start", "shuffle", "settings"
        return actions.popup(
            [*actions.entries("more"), None, *(actions.commands[name] for name in names)]
        )

    def _tools(self, actions: Actions) -> QMenu:
        return actions.popup([actions.commands["pointer"], *actions.entries("tool")])

    def _what_to_show(self, actions: Actions) -> QMenu:
        commands = actions.commands
        return actions.popup(
            [
                commands["gallery"],
                replace(commands["gallery examples"], in_menu=None),
                *(actions.menus[name] for name in ("explore", "line", "lessons", "view")),
                None,
                *(
                    commands[name]
                    for name in ("hide line", "hide numbers", "every control", "blank")
                ),
                None,
                commands["present"],
            ]
        )

    def watch(self) -> None:
        """The native window hears of every movement, whichever widget it is over."""
        self._mouse = QPointF(QCursor.pos())
        self.window().windowHandle().installEventFilter(self)

    def stop_watching(self) -> None:
        self.window().windowHandle().removeEventFilter(self)
        self._go()
        self._has_band = False
        self._content.setContentsMargins(0, 0, 0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.MouseMove and isinstance(event, QMouseEvent):
            # A window that changes size under a still mouse is told that it has moved.
            has_moved = (event.globalPosition() - self._mouse).manhattanLength() > 2
            # Not in a drag, since making room would move what is being held.
            if has_moved and not event.buttons():
                self._mouse = event.globalPosition()
                self.come_up()
        elif kind in (QEvent.Type.MouseButtonRelease, QEvent.Type.TouchEnd) or (
            isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        ):
            self.come_up()
        return False

    def come_up(self) -> None:
        self.timer.start()
        if self.isHidden():
            self._has_band = True
            self.show()
            self.refresh()

    def stay_up(self, is_asked_for: bool) -> None:
        """For a scene that points at the learner's controls, which a projector has only here."""
        self._is_asked_for = is_asked_for
        if is_asked_for and self.isHidden():
            self.come_up()

    def take_the_keys(self) -> None:
        self.come_up()
        first = next(button for button in self.buttons.values() if button.isEnabled())
        first.setFocus(Qt.FocusReason.TabFocusReason)

    @property
    def has_the_keys(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget())

    def _go_if_idle(self) -> None:
        is_held = self.underMouse() or self.has_the_keys or QApplication.activePopupWidget()
        if is_held or self._pen.in_hand or self._is_asked_for:
            self.timer.start()
        else:
            self._go()

    def _go(self) -> None:
        if self.has_the_keys:
            self._canvas.setFocus()
        self.timer.stop()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._canvas.setFocus()
        else:
            super().keyPressEvent(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def refresh(self) -> None:
        if self._has_band:
            self._place()
        if self.isHidden():
            return
        buttons, running = self.buttons, self._session.running
        buttons["play"].symbol = "pause" if running else "play"
        buttons["play"].set_label(tr("Pause") if running else tr("Play"))
        buttons["play"].as_wide_as = tr("Play") if running else tr("Pause")
        buttons["learner"].set_label(self._session.document.loss.title())
        buttons["clear ink"].setVisible(bool(self._pen.strokes))
        self._show_the_tool(buttons["tool"])
        self.rate.refresh()
        # It only grows, since the Auto rate changes its length from step to step.
        self._digits = max(self._digits, min(len(self.rate.text()), _MOST_DIGITS))
        self.rate.make_room(self._digits)
        words = buttons["learner"].label, buttons["tool"].label, self._digits
        if self._fitted != (fitted := (words, self.width(), theme())):
            self._fitted = fitted
            self._fit()

    def _show_the_tool(self, button: Button) -> None:
        canvas, names = self._canvas, self._session.document.class_names
        if canvas.tool is PLACE and names:
            button.marker = canvas.chosen_class
            button.set_label(names[canvas.chosen_class])
        else:
            button.marker, button.symbol = None, canvas.tool.symbol or "plus"
            button.set_label(canvas.tool.title())

    def _place(self) -> None:
        look, room = theme(), self._content.size()
        height = round(look.sizes.control) + 2 * look.gaps(0.4)
        side, air = look.gaps(1.25), look.gaps(0.4)
        # The body's own margin is more than the air that the strip needs above it.
        self._content.setContentsMargins(0, 0, 0, height + 2 * air - side)
        self.setGeometry(side, room.height() - height - air, room.width() - 2 * side, height)

    def _fit(self) -> None:
        for name in (name for group in _SAVINGS for name in group):
            self.buttons[name].show_parts(label=True, symbol=name in ("play", "tool"))
        for group in _SAVINGS:
            self.box.invalidate()
            if self.box.sizeHint().width() <= self.width():
                break
            for name in group:
                self.buttons[name].show_parts(label=False, symbol=True)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = _dark()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(ink.pen(look.colour("border")))
            painter.setBrush(look.colour("card"))
            box = self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5)
            painter.drawRoundedRect(box, look.sizes.radius, look.sizes.radius)
