"""Doing something once the event in hand has been dealt with."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


def later(owner: QObject, action: Callable[[], object]) -> None:
    """It is dropped if the owner goes first.

    QTimer.singleShot would say the same, but in PySide 6.12 it can call a function already freed.
    """
    timer = QTimer(owner, singleShot=True)
    timer.timeout.connect(timer.deleteLater)
    timer.timeout.connect(lambda: action())
    timer.start(0)
