"""Every colour and size in the app."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtGui import QColor, QFont

from engine.language import holds_words, trc

FAMILY = "Inter"
BOLD = QFont.Weight.DemiBold


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    border: str
    ink: str
    muted: str
    faint: str
    accent: str
    # The point being visited, and whatever its step changed.
    visit: str
    # Points that are lit, selected or to blame.
    glow: str
    alarm: str
    # What is drawn by hand over the window.
    pen: str
    # A student's own run, and what lies behind its first wrong number.
    own: str
    own_wash: str
    # No, Yes, and four more.
    classes: tuple[str, ...]
    # Lines that must be told apart from the classes: rivals, losses and hidden units.
    series: tuple[str, ...]
    # Numbers that a lesson cites, in its words and at their places.
    cited: tuple[str, ...]
    # How much of a class's colour its side of the boundary takes.
    tint: float = 0.11


LIGHT = Colours(
    window="#f3f5f7",
    card="#ffffff",
    border="#dde1e6",
    ink="#17202a",
    muted="#565f6b",
    faint="#8b949f",
    accent="#0a63ab",
    visit="#7438bd",
    glow="#f2b600",
    alarm="#b3261e",
    pen="#d6005f",
    own="#a12d78",
    own_wash="#fbe0f0",
    classes=("#a84204", "#0a63ab", "#17703f", "#a12d78", "#735c00", "#46566a"),
    series=("#0b6e69", "#a12d78", "#735c00", "#5546c8", "#46566a"),
    cited=("#7a22d6", "#c2105e", "#00737a", "#5c6b00"),
)
DARK = Colours(
    window="#12161b",
    card="#1d232a",
    border="#37404b",
    ink="#eef1f4",
    muted="#c4ccd5",
    faint="#77818d",
    accent="#74baf7",
    visit="#c9a2ff",
    glow="#ffd54a",
    alarm="#ff9d94",
    pen="#ff5fa8",
    own="#f783cd",
    own_wash="#4a2340",
    classes=("#ffb07a", "#8cc7fb", "#8be3b1", "#f7a8dc", "#ecd672", "#ccd6e3"),
    series=("#5fd4cc", "#f29ad3", "#e3cb62", "#b0a8ff", "#b9c6d6"),
    cited=("#d09bff", "#ff80b5", "#1fe0e6", "#cfe04a"),
    tint=0.12,
)
HIGH_CONTRAST = replace(
    LIGHT,
    window="#ffffff",
    border="#000000",
    ink="#000000",
    muted="#1c1c1c",
    faint="#555555",
    accent="#003f8a",
    visit="#53109e",
    classes=("#963000", "#003f8a", "#004d25", "#7d0a57", "#524100", "#222c38"),
    tint=0.13,
)
PALETTES = {"Light": LIGHT, "Dark": DARK, "High contrast": HIGH_CONTRAST}


@dataclass(frozen=True)
class Sizes:
    """In pixels. Those from `least` to `big` are sizes of type."""

    # No type is made smaller than this to fit its place.
    least: float = 11
    text: float = 14
    small: float = 12
    number: float = 14
    title: float = 17
    prose: float = 17
    big: float = 23
    line: float = 3
    hairline: float = 1
    marker: float = 13
    gap: float = 8
    radius: float = 8
    control: float = 30
    panel: float = 324
    view: float = 380

    def scaled(self, factor: float) -> "Sizes":
        sizes = Sizes(**{name: size * factor for name, size in vars(self).items()})
        return replace(sizes, least=min(self.least, sizes.least))


DESK = Sizes()
# For the back row, on a 1280×720 projector. Larger screens scale it up.
PROJECTOR = Sizes(
    least=20,
    text=20,
    small=20,
    number=24,
    title=24,
    prose=23,
    big=34,
    line=4.5,
    hairline=1.3,
    marker=18,
    control=36,
    panel=384,
    view=470,
)


@dataclass(frozen=True)
class Theme:
    colours: Colours = LIGHT
    sizes: Sizes = DESK
    presenting: bool = False
    on_paper: bool = False

    def colour(self, role: str, alpha: float = 1.0) -> QColor:
        """A colour by its name in `Colours`, or one already taken from there."""
        return _colour(getattr(self.colours, role, role), alpha)

    def wash(self, role: str, strength: float | None = None) -> QColor:
        """A little of a colour, mixed into the card's."""
        share = self.colours.tint if strength is None else strength
        return _wash(self.colours.card, getattr(self.colours, role, role), round(share, 3))

    def font(self, role: str = "text", bold: bool = False, shrink: float = 1.0) -> QFont:
        return _font(round(self.type_size(role, shrink)), bold)

    def type_size(self, role: str, shrink: float = 1.0) -> float:
        size: float = getattr(self.sizes, role)
        return max(size * shrink, min(size, self.sizes.least))

    def series(self, turn: int) -> str:
        """The colour of one of several lines. The first is the main one."""
        colours = ("ink", *self.colours.series)
        return colours[turn % len(colours)]

    def cited(self, turn: int) -> str:
        return self.colours.cited[turn % len(self.colours.cited)]

    def gaps(self, count: float = 1) -> int:
        return round(self.sizes.gap * count)


def mix(first: QColor, second: QColor, share: float) -> QColor:
    pairs = [(first.red(), second.red()), (first.green(), second.green())]
    red, green, blue = (
        round(a + share * (b - a)) for a, b in [*pairs, (first.blue(), second.blue())]
    )
    return QColor(red, green, blue)


@lru_cache(maxsize=512)
def _colour(name: str, alpha: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(alpha)
    return colour


@lru_cache(maxsize=2048)
def _wash(card: str, name: str, share: float) -> QColor:
    # Colours dark or pale enough to read would make muddy tints, so they are made vivid first.
    colour = QColor(name)
    is_coloured = colour.hsvSaturation() > 95
    return mix(
        QColor(card),
        QColor.fromHsv(
            colour.hsvHue(), max(colour.hsvSaturation(), 230 if is_coloured else 0), 245
        ),
        share,
    )


def other_families() -> list[str]:
    """Left to itself, a system may draw Chinese in a Japanese typeface."""
    named = trc("typefaces for letters that Inter lacks, between commas", "Inter")
    return [name for name in map(str.strip, named.split(",")) if name not in (FAMILY, "")]


@holds_words
@lru_cache(maxsize=256)
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont([FAMILY, *other_families()])
    font.setPixelSize(pixels)
    font.setWeight(BOLD if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # Digits of one width, so that changing numbers do not jitter.
    font.setFeature(QFont.Tag("tnum"), 1)
    return font


_current = Theme()


def theme() -> Theme:
    return _current


def set_theme(new: Theme) -> None:
    global _current
    _current = new
