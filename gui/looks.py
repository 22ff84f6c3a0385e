"""Which theme the window wears, and whether it is presenting."""

from collections.abc import Callable

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gui.style import wear
from gui.theme import DARK, DESK, LIGHT, PALETTES, PROJECTOR, Theme, theme

THEME_NAMES = ("As the system", *PALETTES)


class Looks:
    def __init__(
        self, window: QWidget, preferences: QSettings, changed: Callable[[], None]
    ) -> None:
        self._window, self._preferences, self._changed = window, preferences, changed
        remembered = str(preferences.value("theme"))
        self.name = remembered if remembered in THEME_NAMES else THEME_NAMES[0]
        self.presenting = False
        self._state_before = Qt.WindowState.WindowNoState
        self._dressed = False
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.dress)

    def choose(self, name: str) -> None:
        self.name = name
        self._preferences.setValue("theme", name)
        self.dress()

    def toggle_presenting(self) -> None:
        self.presenting = not self.presenting
        if self.presenting:
            self._state_before = self._window.windowState() & ~Qt.WindowState.WindowFullScreen
        self._window.setWindowState(
            Qt.WindowState.WindowFullScreen if self.presenting else self._state_before
        )
        self.dress()

    def dress(self) -> None:
        """Puts on the theme that suits the choice and the screen, if it is not already on."""
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = PALETTES.get(self.name, DARK if system_is_dark else LIGHT)
        screen = self._window.screen().size()
        scale = max(1.0, min(screen.width() / 1280, screen.height() / 720))
        wanted = Theme(
            colours, PROJECTOR.scaled(scale) if self.presenting else DESK, self.presenting
        )
        if wanted != theme() or not self._dressed:
            self._dressed = True
            wear(wanted, self._window)
            self._changed()
