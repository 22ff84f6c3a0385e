"""What screen readers are told, where Qt's own account of a widget would be wrong."""

import html

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QWidget

# Words that change more often than this would only pile up, unheard.
_MILLISECONDS_TO_SETTLE = 400
MOST_ANNOUNCEMENTS_A_SECOND = 1000 / _MILLISECONDS_TO_SETTLE


def plain_tip(text: str) -> str:
    """Tooltips are parsed as HTML, so users' words must be escaped."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    """With no description, a screen reader would be handed the tooltip, markup and all."""
    if text != widget.accessibleDescription():
        widget.setAccessibleDescription(text)
        widget.setToolTip(plain_tip(text))


def announce(widget: QWidget, text: str) -> None:
    """It is read out once the screen reader has finished what it is saying."""
    if widget.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
        return
    event = QAccessibleAnnouncementEvent(widget, text)
    event.setPoliteness(QAccessible.AnnouncementPoliteness.Polite)
    QAccessible.updateAccessibility(event)


class Announcer(QTimer):
    """Announces words that may change at every frame, once they have stopped changing."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, singleShot=True, interval=_MILLISECONDS_TO_SETTLE)
        self._widget, self._text = widget, ""
        self.timeout.connect(self._speak)

    def follow(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.start()

    def _speak(self) -> None:
        if self._text and self._widget.isVisible():
            announce(self._widget, self._text)


class Painted(QWidget):
    """A widget that we paint, so Qt cannot tell what it is. Most are words to read."""

    # Whether its words fitted, when it was last painted.
    all_shown = True

    def make_accessible(self) -> QAccessibleInterface:
        return QAccessibleWidget(self, QAccessible.Role.StaticText)


def _interface_for(class_name: str, target: QObject) -> QAccessibleInterface | None:
    return target.make_accessible() if isinstance(target, Painted) else None


QAccessible.installFactory(_interface_for)
