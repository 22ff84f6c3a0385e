"""Cards, rules, and rows and columns spaced by the theme."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QScrollArea, QSizePolicy, QWidget

from gui.plotting import ink
from gui.theme.theme import theme

STRETCH = None
# Words can be squeezed to this share of their width, and still look at ease.
_SQUEEZE = 0.9
Part = QWidget | tuple[QWidget, int] | None


class Box(QWidget):
    """Widgets in a row or a column. Spacing and margins are counted in the theme's gaps."""

    def __init__(
        self,
        *parts: Part,
        across: bool = False,
        spacing: float = 0.5,
        margins: tuple[float, float] = (0, 0),
    ) -> None:
        super().__init__()
        self._spacing, self._margins = spacing, margins
        direction = QBoxLayout.Direction
        self.box = QBoxLayout(direction.LeftToRight if across else direction.TopToBottom, self)
        self.add(*parts)
        Box.restyle(self)

    def add(self, *parts: Part) -> None:
        """A part is a widget, a widget with its share of spare room, or `STRETCH`."""
        for part in parts:
            if part is None:
                self.box.addStretch(1)
            else:
                self.box.addWidget(*(part if isinstance(part, tuple) else (part,)))

    def clear(self) -> None:
        while item := self.box.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()

    def restyle(self) -> None:
        across, down = (theme().gaps(margin) for margin in self._margins)
        self.box.setContentsMargins(across, down, across, down)
        self.box.setSpacing(theme().gaps(self._spacing))


def row(*parts: Part, spacing: float = 1) -> Box:
    return Box(*parts, across=True, spacing=spacing)


class Flow(Box):
    """A row that becomes a column if its words are too long. Call `reflow` when they change.

    Parts with a share of the spare room get equal widths, as far as their words allow.
    """

    def __init__(self, *parts: QWidget | tuple[QWidget, int], spacing: float = 1) -> None:
        self._parts = [part[0] if isinstance(part, tuple) else part for part in parts]
        self._sharing = [part[0] for part in parts if isinstance(part, tuple)]
        super().__init__(*parts, across=True, spacing=spacing)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.reflow()

    def reflow(self) -> None:
        wanted = {part: part.sizeHint().width() for part in self._parts if part.isVisibleTo(self)}
        room = self.width() - self.box.spacing() * (len(wanted) - 1)
        squeeze = theme().type_size("text", _SQUEEZE) / theme().sizes.text
        fits = squeeze * sum(wanted.values()) <= room
        shared = {part: width for part, width in wanted.items() if part in self._sharing}
        share = (room - sum(wanted.values()) + sum(shared.values())) / max(1, len(shared))
        is_even = max(shared.values(), default=0) <= share
        for part, width in shared.items():
            stretch = 1 if is_even else width
            self.box.setStretchFactor(part, stretch if fits else 0)
        ways = QBoxLayout.Direction
        if (way := ways.LeftToRight if fits else ways.TopToBottom) != self.box.direction():
            self.box.setDirection(way)
            self.updateGeometry()


class Card(Box):
    edge = "border"

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme()
        radius = look.sizes.radius
        with QPainter(self) as painter:
            inside = round(radius)
            if self.rect().adjusted(inside, inside, -inside, -inside).contains(event.rect()):
                painter.fillRect(event.rect(), look.colour("card"))
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(ink.pen(look.colour(self.edge)))
            painter.setBrush(look.colour("card"))
            painter.drawRoundedRect(
                QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius
            )


class Hairline(QWidget):
    """A thin line between groups, with air on both sides."""

    def __init__(self, upright: bool = False) -> None:
        super().__init__()
        self._upright = upright
        thin, long = QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred
        self.setSizePolicy(QSizePolicy(thin, long) if upright else QSizePolicy(long, thin))

    def sizeHint(self) -> QSize:
        return QSize(theme().gaps(1.25), theme().gaps(1.25))

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, inset = self.width(), self.height(), theme().gaps(0.5)
        upright = width // 2, inset, 1, height - 2 * inset
        with QPainter(self) as painter:
            painter.fillRect(
                *(upright if self._upright else (0, height // 2, width, 1)),
                theme().colour("border"),
            )


class Scroller(QScrollArea):
    """Lets its contents scroll in a window that is too short for them."""

    def __init__(self, contents: QWidget) -> None:
        super().__init__()
        self.setWidget(contents)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        contents.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
