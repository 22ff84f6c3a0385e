"""Dresses Qt's own widgets in the theme."""

from collections.abc import Iterator
from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRect, Qt
from PySide6.QtGui import QFontDatabase, QFontMetrics, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QWidget

from engine.errors import InputError
from engine.language import tr
from gui.theme.theme import Theme, set_theme, theme
from resources import FOLDER

_ROLES = {
    "window": ("Window",),
    "card": ("Base", "AlternateBase", "Button", "ToolTipBase", "HighlightedText"),
    "ink": ("WindowText", "Text", "ButtonText", "ToolTipText"),
    "muted": ("PlaceholderText",),
    "accent": ("Highlight", "Link", "Accent"),
    "border": ("Mid", "Midlight", "Dark", "Light"),
}

# From the back row a weight is just a number, but it can still be typed over.
_PROJECTED_WEIGHT = """
    #weight {{ font-size: {size}px; font-weight: 600; padding: 0; }}
    #weight:!hover:!focus {{ border-color: transparent; }}
"""


@cache
def _prepare() -> None:
    for file in (FOLDER / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(file))
    QApplication.setStyle("Fusion")


def need_letters(language_name: str) -> None:
    """Refuses a language whose words would all be empty boxes."""
    _prepare()
    metrics = QFontMetrics(theme().font())
    if not all(metrics.inFontUcs4(ord(letter)) for letter in language_name if letter.isalpha()):
        raise InputError(tr("This computer has no font for that language; install one first."))


def wear(look: Theme, window: QWidget | None = None) -> None:
    """Makes a theme the current one, and has a window's widgets measure themselves again."""
    _prepare()
    set_theme(look)
    # Asking for a colour scheme does nothing on some desktops, so every role is set here.
    palette = QPalette()
    for colour, roles in _ROLES.items():
        for role in map(QPalette.ColorRole.__getitem__, roles):
            palette.setColor(role, look.colour(colour))
            if colour == "ink":
                palette.setColor(QPalette.ColorGroup.Disabled, role, look.colour("faint"))
    QApplication.setPalette(palette)
    QApplication.setFont(look.font())
    if window:
        dress(window, look)


def dress(window: QWidget, look: Theme, apart: bool = False) -> None:
    """A window `apart` owes nothing to the theme that the application wears."""
    font = f"QWidget {{ font-size: {look.font().pixelSize()}px; }}" if apart else ""
    window.setStyleSheet(font + _sheet(look))
    for widget in [window, *parts_of(window)]:
        if restyle := getattr(widget, "restyle", None):
            restyle()
        widget.updateGeometry()
        widget.update()


def parts_of(widget: QWidget) -> Iterator[QWidget]:
    """What findChildren finds, PySide keeps for as long as the widget that was asked."""
    for child in widget.children():
        if isinstance(child, QWidget):
            yield child
            yield from parts_of(child)


def _sheet(look: Theme) -> str:
    c, gap, soft = look.colours, look.gaps(), look.wash("accent").name()
    radius, text = round(look.sizes.radius * 0.75), round(look.sizes.text)
    smaller = look.font(shrink=0.93).pixelSize()
    # In a projector's type, Explore has to fit a screen 720 pixels high.
    entry = gap // 4 if look.presenting else gap // 2 + 1
    box = round(text * 1.2) - 1
    return f"""
    QMenuBar {{ background: {c.card}; color: {c.ink}; font-size: {smaller}px; }}
    QMenuBar::item {{ padding: {gap // 2}px {gap + 2}px; background: transparent; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {soft}; color: {c.ink}; }}
    QMenu {{ background: {c.card}; color: {c.ink}; border: 1px solid {c.border};
             padding: {gap // 2}px; font-size: {text}px; }}
    QMenu::item {{ padding: {entry}px {2 * gap}px; border-radius: {radius}px; }}
    QMenu::item:disabled {{ color: {c.faint}; }}
    QMenu::separator {{ height: 1px; background: {c.border}; margin: {gap // 2}px; }}
    QLineEdit, QPlainTextEdit {{ background: {c.card}; color: {c.ink}; font-size: {text}px;
        border: 1px solid {c.border}; border-radius: {radius}px; padding: 0 {gap // 2}px; }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {c.accent}; }}
    {_PROJECTED_WEIGHT.format(size=round(look.sizes.number)) if look.presenting else ""}
    QLineEdit[refused="true"] {{ border-color: {c.alarm}; color: {c.alarm}; }}
    QLineEdit:disabled {{ color: {c.faint}; }}
    QAbstractItemView {{ background: {c.card}; color: {c.ink}; border: none;
        font-size: {smaller}px;
        gridline-color: {c.window}; selection-background-color: {soft}; selection-color: {c.ink}; }}
    QCheckBox {{ spacing: {gap}px; outline: none; }}
    QCheckBox::indicator, QListWidget::indicator {{ width: {box}px; height: {box}px;
        background: {c.card}; border: 1px solid {c.faint}; border-radius: {box // 4}px; }}
    QCheckBox::indicator:hover {{ border-color: {c.accent}; }}
    QCheckBox::indicator:checked, QListWidget::indicator:checked {{
        background: {c.accent}; border-color: {c.accent}; }}
    QCheckBox::indicator:checked:disabled {{ background: {c.faint}; border-color: {c.faint}; }}
    QCheckBox::indicator:focus {{ width: {box - 2}px; height: {box - 2}px;
        border: 2px solid {c.visit}; }}
    QComboBox {{ background: {c.card}; color: {c.ink}; font-size: {text}px; combobox-popup: 0;
        border: 1px solid {c.border}; border-radius: {radius}px; padding-left: {gap - 1}px; }}
    QComboBox:focus {{ border: 2px solid {c.visit}; padding-left: {gap - 2}px; }}
    QComboBox::drop-down {{ border: none; width: {text + gap - 2}px; }}
    QComboBox QAbstractItemView {{ background: {c.card}; border: 1px solid {c.border};
        font-size: {text}px; padding: {gap // 2}px; outline: none; }}
    QComboBox QAbstractItemView::item {{ padding: {gap // 2 + 1}px; border-radius: {radius}px; }}
    QComboBox QAbstractItemView::item:selected {{ background: {soft}; color: {c.ink}; }}
    QHeaderView::section {{ background: {c.card}; color: {c.muted}; border: none;
        border-bottom: 1px solid {c.border}; padding: {gap // 2}px; }}
    QTableCornerButton::section {{ background: {c.card}; border: none; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {gap + 2}px; }}
    QScrollBar:horizontal {{ height: {gap + 2}px; }}
    QScrollBar::handle {{ background: {c.faint}; border-radius: {gap // 2 - 1}px; margin: 2px;
        min-height: {3 * gap}px; min-width: {3 * gap}px; }}
    QScrollBar::handle:vertical {{ min-width: 0; }}
    QScrollBar::handle:horizontal {{ min-height: 0; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    QToolTip {{ background: {c.card}; color: {c.ink}; border: 1px solid {c.faint};
        padding: {gap // 2}px; }}
    """


def draw_icon(painter: QPainter, name: str, square: QRect, colour: str) -> None:
    pixels = round(square.width() * painter.device().devicePixelRatioF())
    painter.drawPixmap(square, icon(name, colour, pixels))


@lru_cache(maxsize=256)
def icon(name: str, colour: str, pixels: int) -> QPixmap:
    drawing = (FOLDER / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing.replace(b"currentColor", colour.encode()))).render(painter)
    return pixmap
