"""Finds where every piece of text in a window is really drawn, and what would be hard to read."""

import re
from collections import defaultdict
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QFontInfo, QFontMetricsF, QImage, QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from gui.plotting import ink
from gui.theme.theme import theme
from gui.widgets import typesetting
from gui.widgets.curtain import Curtain
from tests.gui.pointing import unshown

SMALLEST_PROJECTED, SMALLEST_AT_A_DESK = 20, 11
# The ink of a line of text, as a share of its size: capitals, and a little for the tails.
_INK = 0.8
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Written(NamedTuple):
    text: str
    box: QRectF
    size: float
    # The part of the window in which it could show.
    room: QRectF
    owner: str
    scrolls: bool = False
    colour: str = ""


def _key(picture):
    """The low half of Qt's key changes whenever the picture is painted on."""
    return type(picture), picture.cacheKey() >> 32


def _line(left, middle, width, size):
    return QRectF(left, middle - size * _INK / 2, width, size * _INK)


def _name(widget):
    named = widget
    while named.parentWidget() and not named.accessibleName():
        named = named.parentWidget()
    return f"{type(widget).__name__} of {type(named).__name__}"


def _scrolls(widget):
    """Up and down. A row may then stand half out of view, as in any list."""
    while widget := widget.parentWidget():
        if isinstance(widget, QAbstractScrollArea) and widget.verticalScrollBar().maximum():
            return True
    return False


def _room(widget):
    """What its ancestors leave of a widget, in the window's pixels."""
    window = widget.window()
    room = QRectF(window.rect())
    while widget is not window:
        room &= QRectF(widget.mapTo(window, QPoint()), widget.size())
        widget = widget.parentWidget()
    return room


def _place_of(widget):
    corner = QPointF(widget.mapTo(widget.window(), QPoint()))
    return corner, _room(widget), _name(widget), _scrolls(widget)


def _drawn_by_qt(widget):
    """Each text that Qt paints for one of its own widgets, with the room for it."""
    if isinstance(widget, QLineEdit):
        # The style sheet's padding and border, and Qt's own margin.
        inset = 3 if widget.objectName() == "weight" else 3 + theme().gaps() // 2
        yield widget.text() or widget.placeholderText(), widget.rect().adjusted(inset, 0, -inset, 0)
    elif isinstance(widget, QHeaderView) and widget.orientation() == Qt.Horizontal:
        for column in range(widget.count()):
            left, width = widget.sectionViewportPosition(column), widget.sectionSize(column)
            if not widget.isSectionHidden(column):
                heading = widget.model().headerData(column, Qt.Horizontal) or ""
                yield heading, QRectF(left, 0, width, widget.height())


class Reader:
    """Listens from the moment that it is made, since text may go into a picture that is kept."""

    def __init__(self, monkeypatch):
        self._in_pictures = defaultdict(list)
        self._written = None
        self.seen = set()
        # Each shortened text, and what it stands for.
        self._wholes = {}
        # The same for what is shortened across lines, or to nothing, in this painting.
        self._cuts = []
        write, elided, shortened = ink.write, ink.elided, typesetting._shortened

        def spy_on_write(painter, at, text, font, colour, anchor=0.0):
            write(painter, at, text, font, colour, anchor)
            if self._is_heard(painter) and (words := text.strip()):
                left = at[0] - anchor * ink.width_of(text, font)
                left += ink.width_of(text[: text.index(words)], font)
                box = _line(left, at[1], ink.width_of(words, font), font.pixelSize())
                self._note(painter, text, box, font.pixelSize(), colour.name())

        def spy_on_elided(text, font, width):
            if (shown := elided(text, font, width)) != text:
                self._wholes[shown] = text
                if not shown.strip("… "):
                    self._cuts.append((shown, text))
            return shown

        def spy_on_shortened(runs, *room):
            lines = shortened(runs, *room)
            shown = " ".join("".join(run.text for run in line) for line in lines)
            self._cuts.append((shown, "".join(run.text for run in runs)))
            return lines

        monkeypatch.setattr(typesetting, "_shortened", spy_on_shortened)
        monkeypatch.setattr(ink, "write", spy_on_write)
        monkeypatch.setattr(ink, "elided", spy_on_elided)
        for name in ("drawImage", "drawPixmap"):
            monkeypatch.setattr(QPainter, name, self._copying(getattr(QPainter, name)))

    def _is_heard(self, painter):
        return self._written is not None or not isinstance(painter.device(), QWidget)

    def _copying(self, draw):
        def spy(painter, *arguments):
            draw(painter, *arguments)
            at = next(i for i, each in enumerate(arguments) if isinstance(each, QImage | QPixmap))
            if (held := self._in_pictures.get(_key(arguments[at]))) and self._is_heard(painter):
                corner = QPointF(*arguments[:at])
                for text, box, size, colour in held:
                    self._note(painter, text, box.translated(corner), size, colour)

        return spy

    def _note(self, painter, text, box, size, colour):
        device, transform = painter.device(), painter.transform()
        box, size = transform.mapRect(box), size * transform.m22()
        if isinstance(device, QImage | QPixmap):
            self._in_pictures[_key(device)].append((text, box, size, colour))
        elif isinstance(device, QWidget):
            if device not in self._places:
                self._places[device] = _place_of(device)
            corner, room, name, scrolls = self._places[device]
            if painter.hasClipping():
                room = room & transform.mapRect(painter.clipBoundingRect()).translated(corner)
            box = box.translated(corner)
            self._written.append(Written(text, box, size, room, name, scrolls, colour))

    def read(self, window):
        """All the text that one painting of the window shows, wholly or in part."""
        self._written, self._cuts, self._places = [], [], {}
        window.grab()
        written, self._written = self._written, None
        kinds = QLineEdit, QHeaderView
        for widget in (each for kind in kinds for each in window.findChildren(kind)):
            if widget.isVisible() and widget.window() is window:
                written += self._read_qt(widget)
        self.seen.update(each.text for each in written)
        # A curtain's whole purpose is to cover what is under it.
        curtains = [_room(each) for each in window.findChildren(Curtain) if each.isVisible()]
        return [
            each
            for each in written
            if each.box.intersects(each.room)
            and (
                each.owner.startswith("Curtain") or not any(c.contains(each.box) for c in curtains)
            )
        ]

    def _read_qt(self, widget):
        (corner, room, name, scrolls), font = _place_of(widget), widget.font()
        for text, place in _drawn_by_qt(widget):
            if text:
                place, size = QRectF(place).translated(corner), QFontInfo(font).pixelSize()
                width = QFontMetricsF(font).horizontalAdvance(text)
                box = _line(place.left(), place.center().y(), width, size)
                yield Written(text, box, size, room & place, name, scrolls)

    def faults(self, window, names_may_shorten=False, cited=False):
        """Each fault's kind, and where it is. A user's long name may be cut; no number may."""
        written = self.read(window)
        smallest = SMALLEST_PROJECTED if theme().presenting else SMALLEST_AT_A_DESK
        found = unshown(window, written) if cited else []
        cuts = [(each.text, self._wholes.get(each.text)) for each in written if "…" in each.text]
        for shown, whole in self._cuts + cuts:
            if whole and not (
                names_may_shorten and _NUMBER.findall(shown) == _NUMBER.findall(whole)
            ):
                found.append(("cut off", f"{whole!r} as {shown!r}"))
        for each in written:
            if each.size < smallest:
                found.append(("too small", f"{each.owner}: {each.text!r} at {each.size:g}"))
            if _runs_over(each):
                found.append(("cut off", f"{each.owner}: {each.text!r}"))
        for one, other in _overlapping(written):
            found.append(("overlap", f"{one.owner}: {one.text!r} and {other.text!r}"))
        return found


def _overlapping(written):
    """From the top down, so that each is held only against those that reach its height."""
    boxes = [(each.box & each.room).adjusted(0.6, 0.6, -0.6, -0.6).normalized() for each in written]
    above = []
    for box, each in sorted(zip(boxes, written, strict=True), key=lambda pair: pair[0].top()):
        top = box.top()
        above = [(earlier, other) for earlier, other in above if earlier.bottom() > top]
        yield from ((other, each) for earlier, other in above if earlier.intersects(box))
        above.append((box, each))


def _runs_over(written):
    box, room = written.box, written.room.adjusted(-1.5, -1.5, 1.5, 1.5)
    across = box.left() < room.left() or box.right() > room.right()
    return across or (not written.scrolls and not room.contains(box))
