"""The model as a diagram. Each link is as thick as its weight; each unit shows what it gives."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from engine.language import tr, trc
from engine.maths.arrays import Floats
from engine.maths.geometry import Point
from engine.plots import network
from engine.plots.network import Unit
from engine.session.layout import ViewState
from engine.session.session import Session
from engine.words.listing import broken_at_signs
from engine.words.numbers import written
from engine.words.units import unit_names
from gui.canvas.layers.regions import tinted
from gui.plotting import ink
from gui.plotting.boxes import edges_of, overlaps
from gui.plotting.chart import Chart
from gui.theme.theme import Theme, theme
from gui.views.parts.layer_controls import LayerStepper, UnitSteppers
from gui.views.parts.legends import split_for_legend
from gui.views.view import View
from gui.widgets.choices import Choice
from gui.widgets.layout import STRETCH, row
from gui.widgets.legend import LegendEntry, draw_across
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun

_TILE_SPOTS = 16
_MOST_NUMBERED_LINKS = 8


def _is_roomy(units: int, box: QRectF, look: Theme) -> bool:
    """Whether a column's names fit over its units. Otherwise they stand beside them."""
    return box.height() / units >= 4.2 * look.sizes.small


def _tiles(names: list[list[str]], box: QRectF, look: Theme) -> list[list[QRectF]]:
    """A square for each unit, as large as its share of a column allows."""
    size, width, columns = look.sizes.small, box.width() / len(names), []
    for at, column in enumerate(names):
        pitch, roomy = min(box.height() / len(column), 9 * size), _is_roomy(len(column), box, look)
        above = 1.4 * size if roomy else 0
        side = max(min(pitch * 0.9 - above, 6 * size, width * 0.55), 1)
        x = box.left() + width * (at + 0.5) - side / 2
        if at == 0:
            x = box.left() + (1 if roomy else width * 0.75)
        elif at == len(names) - 1:
            x = box.right() - side - 1
        first = box.center().y() - pitch * (len(column) - 1) / 2 + (above - side) / 2
        columns.append([QRectF(x, first + pitch * i, side, side) for i in range(len(column))])
    return columns


def _colour_of(weight: float, look: Theme) -> str:
    negative, positive = look.colours.classes[:2]
    return negative if weight < 0 else positive


def _link(source: QRectF, target: QRectF) -> QLineF:
    return QLineF(source.right(), source.center().y(), target.left(), target.center().y())


def _draw_key(painter: QPainter, box: QRectF, look: Theme) -> None:
    entries = [
        LegendEntry(TextRun(name, "muted"), ink.pen(look.colour(_colour_of(sign, look)), 2, dashes))
        for name, sign, dashes in (
            (trc("weight", "positive"), 1, ()),
            (trc("weight", "negative"), -1, (2.5, 1.5)),
        )
    ]
    draw_across(painter, box, look, entries)


class NetworkView(View):
    key = "network"
    chart: Chart

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chosen: Unit | None = None
        self.chart = Chart(tr("The units and their weights"), self._paint, self._touch)
        self.choice = Choice(tr("Unit"), lambda key: self._choose(Unit(*map(int, key.split()))))
        self.equation = Text(role="small", bold=True, lines=2, grows=True)
        self.units, self.layers = UnitSteppers(session), LayerStepper(session)
        self.legend = Text(
            tr("Thicker is larger. A square is its unit's output over the canvas."),
            role="small",
            colour="muted",
            lines=0,
        )
        foot = row(self.layers, STRETCH, self.choice)
        self.add(self.units, (self.chart, 1), foot, self.equation, self.legend)

    @property
    def unit(self) -> Unit:
        """The unit whose weights are written out: the one chosen, or else the first output."""
        chosen, names = self._chosen, self._names
        if chosen and chosen.column < len(names) and chosen.row < len(names[chosen.column]):
            return chosen
        return Unit(len(names) - 1, 0)

    def state(self) -> ViewState:
        return ViewState(unit=(self._chosen.column, self._chosen.row + 1) if self._chosen else None)

    def set_state(self, state: ViewState) -> None:
        if state.unit and min(state.unit) >= 1:
            self._chosen = Unit(state.unit[0], state.unit[1] - 1)

    def tiles(self) -> list[list[QRectF]]:
        box, _ = split_for_legend(QRectF(self.chart.rect()), theme(), 1)
        return _tiles(self._names, box, theme())

    def _choose(self, unit: Unit) -> None:
        self._chosen = unit
        self.refresh()

    def _touch(self, at: Point, gesture: object) -> None:
        distances = {
            Unit(column, index): math.dist(at, (tile.center().x(), tile.center().y()))
            for column, tiles in enumerate(self.tiles())
            for index, tile in enumerate(tiles)
            if column
        }
        self._choose(min(distances, key=distances.__getitem__))

    def refresh(self) -> None:
        frame = self._frame = self.session.frame
        self._names = unit_names(frame.document)
        self.units.refresh()
        self.layers.refresh()
        titles = {
            f"{column} {index}": name
            for column, names in enumerate(self._names)
            for index, name in enumerate(names)
            if column
        }
        self.choice.show_choice(titles, f"{self.unit.column} {self.unit.row}")
        self.choice.setVisible(len(titles) > 1)
        told = "weights" not in self.session.covered
        text = broken_at_signs(network.unit_equation(frame.document, self.unit, frame.shown.brief))
        brief = len(self._names[self.unit.column - 1]) <= _MOST_NUMBERED_LINKS
        self.equation.set(
            (text if brief else tr("The Steps view lists its weights.")) if told else ""
        )
        self.legend.setVisible(not theme().presenting)
        super().refresh()

    def _paint(self, painter: QPainter, box: QRectF, look: Theme) -> None:
        box, foot = split_for_legend(box, look, 1)
        _draw_key(painter, foot, look)
        frame, tiles, hidden = self._frame, _tiles(self._names, box, look), self.session.covered
        for column, layer in enumerate(network.strengths(frame), 1):
            for (target, source), strength in np.ndenumerate(layer):
                alpha = 0.95 if Unit(column, target) == self.unit else 0.4
                colour = look.colour(_colour_of(strength, look), alpha)
                width = look.sizes.hairline * 0.7 + look.sizes.line * 1.4 * abs(strength)
                pen = ink.pen(colour, width, (9 / width, 4 / width) if strength < 0 else ())
                painter.setPen(pen if strength else ink.pen(look.colour("border")))
                painter.drawLine(_link(tiles[column - 1][source], tiles[column][target]))
        responses = network.responses(frame, self.session.document.viewport, _TILE_SPOTS)
        for column, layer in enumerate(responses):
            blank = column > 0 and "line" in hidden
            for index, values in enumerate(np.zeros_like(layer) if blank else layer):
                self._paint_unit(painter, look, Unit(column, index), tiles[column][index], values)
        self._name_boxes: list[QRectF] = []
        for names, its_tiles in zip(self._names, tiles, strict=True):
            self._name_units(painter, box, look, names, its_tiles)
        if "weights" not in hidden:
            self._number_links(painter, look, tiles)

    def _number_links(self, painter: QPainter, look: Theme, tiles: list[list[QRectF]]) -> None:
        """The chosen unit's weights, on their links if there is room. The equation has them too."""
        sources, target = tiles[self.unit.column - 1], tiles[self.unit.column][self.unit.row]
        if len(sources) > _MOST_NUMBERED_LINKS:
            return
        values = network.shown_into(self._frame.document, self.unit, self._frame.shown.brief)
        tags = []
        for source, value in zip(sources, values, strict=False):
            tag = QRectF(0, 0, *ink.tag_size(written(value), look))
            tag.moveCenter(source.center())
            tag.moveLeft(source.right() + 3)
            tags.append(tag)
        edges, names = edges_of(tags), edges_of(self._name_boxes)
        crowded = overlaps(edges, edges).sum() > len(tags) or overlaps(edges, names).any()
        if not crowded and max(tag.right() for tag in tags) < target.left():
            for tag, value in zip(tags, values, strict=False):
                ink.tag(painter, tag, written(value), look, _colour_of(float(value), look))

    def _paint_unit(
        self, painter: QPainter, look: Theme, unit: Unit, tile: QRectF, values: Floats
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(tile, tinted(0.75 * np.maximum([-values, values], 0), look))
        chosen = unit == self.unit
        painter.setPen(ink.pen(look.colour("ink" if chosen else "faint"), 2 if chosen else 1))
        painter.setBrush(ink.NO_BRUSH)
        painter.drawRect(tile)

    def _name_units(
        self, painter: QPainter, box: QRectF, look: Theme, names: list[str], tiles: list[QRectF]
    ) -> None:
        """One column's names. Where not even those fit, every second or third unit is named."""
        size, font = look.sizes.small, look.font("small", bold=True)
        roomy, room = _is_roomy(len(names), box, look), box.width() / len(self._names)
        every = math.ceil(size * len(names) / box.height())
        for whole, tile in list(zip(names, tiles, strict=True))[every // 2 :: every]:
            name = ink.elided(whole, font, room if roomy else tile.left() - box.left() - 4)
            place = QRectF(0, 0, ink.width_of(name, font), size)
            if roomy:
                left = max(tile.center().x() - place.width() / 2, box.left())
                place.moveTo(min(left, box.right() - place.width()), tile.top() - 1.2 * size)
            else:
                place.moveTo(tile.left() - 3 - place.width(), tile.center().y() - size / 2)
            painter.fillRect(place, look.colour("card", 0.85))
            ink.write(painter, (place.left(), place.center().y()), name, font, look.colour("ink"))
            self._name_boxes.append(place)
