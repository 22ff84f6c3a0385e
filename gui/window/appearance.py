"""Which theme the window wears, and whether and where it is presenting."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QRect, QSettings, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from engine.language import Phrase
from gui.theme.style import wear
from gui.theme.theme import DARK, DESK, LIGHT, PALETTES, PROJECTOR, Theme, theme
from gui.window.homecoming import Homecoming
from gui.window.presenting import BlackScreen, large_pointer

# The keys are what preferences hold.
_THEME_TITLES = {
    "system": Phrase("As the system"),
    "Light": Phrase("Light"),
    "Dark": Phrase("Dark"),
    "High contrast": Phrase("High contrast"),
}


def _is_wayland() -> bool:
    return QGuiApplication.platformName() == "wayland"


class Appearance(QObject):
    theme_titles = _THEME_TITLES

    def __init__(
        self, window: QWidget, preferences: QSettings, changed: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self._window, self._preferences, self._changed = window, preferences, changed
        remembered = str(preferences.value("theme"))
        self.theme_key = remembered if remembered in PALETTES else "system"
        self.large_pointer = str(preferences.value("large pointer")) != "no"
        self.presenting = False
        self._state_before, self._place_before = Qt.WindowState.WindowNoState, QRect()
        # The display that the window came from, while it presents on another.
        self._home: QScreen | None = None
        self._homecoming = Homecoming(window, self)
        self._stage: QScreen | None = None
        self._worn: object = None
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.dress)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.screenRemoved.connect(self.screen_removed)

    def choose(self, key: str) -> None:
        self.theme_key = key
        self._preferences.setValue("theme", key)
        self.dress()

    def toggle_large_pointer(self) -> None:
        self.large_pointer = not self.large_pointer
        self._preferences.setValue("large pointer", "yes" if self.large_pointer else "no")
        self.dress()

    @property
    def display(self) -> QScreen:
        """The display chosen for presenting, if it is plugged in; otherwise the window's own."""
        chosen = self._preferences.value("display")
        screens = (screen for screen in QGuiApplication.screens() if screen.name() == chosen)
        return next(screens, self._window.screen())

    def present_on(self, screen: QScreen) -> None:
        self._preferences.setValue("display", screen.name())
        if not self.presenting:
            self.toggle_presenting()
        elif screen is not self._stage:
            # Not at once, or the desktop's late word that full screen has ended would end the next.
            self._homecoming.await_desktop(self.toggle_presenting)
            self._leave(Qt.WindowState.WindowNoState)

    def toggle_presenting(self) -> None:
        if not self.presenting:
            self._enter()
        elif _is_wayland():
            # Wayland puts a plain window back where it was, but maximises one wherever it is.
            self._homecoming.await_desktop(self._take_old_shape)
            self._leave(Qt.WindowState.WindowNoState)
        else:
            self._leave(self._state_before)

    def _enter(self) -> None:
        window, self._stage = self._window, self.display
        if not self._homecoming.is_under_way:
            self._state_before = window.windowState() & Qt.WindowState.WindowMaximized
            self._place_before = window.normalGeometry()
        self._homecoming.stop()
        if self._stage is not window.screen():
            self._home = window.screen()
            self._move(self._stage, self._stage.geometry())
        self.presenting = True
        window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)
        self.dress()

    def _leave(self, state: Qt.WindowState) -> None:
        self.presenting, self._stage = False, None
        if self._home:
            self._move(self._home, self._place_before)
        self._home = None
        self._window.setWindowState(state)
        self.dress()

    def _take_old_shape(self) -> None:
        # Qt takes off the title bar's height each time. Resizing a maximised window ends the app.
        if self._window.windowState() == Qt.WindowState.WindowNoState:
            self._window.resize(self._place_before.size())
            self._window.setWindowState(self._state_before)

    def blank(self) -> None:
        BlackScreen(self._window)

    def _move(self, screen: QScreen, place: QRect) -> None:
        # On Wayland a window cannot place itself, but may name the display that it is to fill.
        if not _is_wayland():
            self._window.setWindowState(Qt.WindowState.WindowNoState)
            self._window.setGeometry(place)
        self._window.windowHandle().setScreen(screen)

    def screen_removed(self, screen: QScreen) -> None:
        if screen is self._home:
            self._home = None
        if screen is self._stage:
            self.toggle_presenting()

    def dress(self) -> None:
        """Puts on the theme that suits the choice and the screen, if it is not already on."""
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colours = PALETTES.get(self.theme_key, DARK if system_is_dark else LIGHT)
        screen = (self._stage or self._window.screen()).size()
        scale = min(screen.width() / 1024, screen.height() / 720, max(1.0, screen.width() / 1280))
        sizes = PROJECTOR.scaled(scale) if self.presenting else DESK
        wanted = Theme(colours, sizes, self.presenting)
        if self._worn == (wanted, self.large_pointer) and wanted == theme():
            return
        self._worn = wanted, self.large_pointer
        wear(wanted, self._window)
        QGuiApplication.restoreOverrideCursor()
        if self.presenting and self.large_pointer:
            QGuiApplication.setOverrideCursor(
                large_pointer(wanted, self._window.devicePixelRatioF())
            )
        self._changed()


class Unseen(Appearance):
    """For a window that is never on screen, and leaves the application's theme alone."""

    def dress(self) -> None:
        pass
