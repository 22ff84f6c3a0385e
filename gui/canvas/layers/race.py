"""A race: each rival's line, and a key that tells them apart without colour."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPen

from engine.document.points import PointSet
from engine.words.race import key_words, lane_names
from gui.canvas.outlines import outlines_of
from gui.canvas.scene import CanvasScene
from gui.plotting import ink
from gui.plotting.crowding import Coords, coords, costs_of
from gui.plotting.free_space import Size
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme
from gui.widgets.legend import LegendEntry, draw_rows
from gui.widgets.typesetting import TextRun, wrapped

# The length of a line's sample and the height of its row, in letter heights.
_SAMPLE, _LEADING = 1.9, 1.3
# As a share of the canvas.
_WIDEST, _LARGEST_WITH_FIGURES = 0.9, 0.06
# Room for such as “ · 12 mistakes”, in letter heights.
_FIGURE = 7


def lane_pen(look: Theme, turn: int) -> QPen:
    width = look.sizes.line * (0.8 if turn else 1)
    return ink.pen(look.colour(look.series(turn)), width, ink.series_dashes(turn))


def rivals(painter: QPainter, scene: CanvasScene) -> None:
    for turn, rival in enumerate(scene.frame.rivals, 1):
        cut = scene.document.cut_for(rival.problem.loss)
        lines = outlines_of(scene, rival.problem.settings, rival.now.weights, cut)
        scene.draw_lines(painter, f"rival {turn}", lines, lane_pen(scene.look, turn))


def key(painter: QPainter, scene: CanvasScene) -> None:
    if not (laid_out := _key_of(scene)):
        return
    (box, entries), look, gap = laid_out, scene.look, scene.look.gaps()
    ink.tag(painter, box, "", look)
    inside = box.adjusted(gap, gap / 2, -gap / 4, -gap / 2)
    draw_rows(painter, inside, look, entries, _SAMPLE * look.sizes.small)


def room_for_key(painter: QPainter, scene: CanvasScene) -> None:
    if box := key_box(scene):
        scene.key_box = box
        scene.labels.taken.append(box)


def key_box(scene: CanvasScene) -> QRectF | None:
    """The key is the largest label, so it takes its corner before even the axes' numbers."""
    laid_out = _key_of(scene)
    return laid_out[0] if laid_out else None


def _key_of(scene: CanvasScene) -> tuple[QRectF, list[LegendEntry]] | None:
    if not scene.frame.rivals:
        return None
    look, mapping = scene.look, scene.mapping
    with_figures = _has_room_for_figures(scene)
    texts = key_words(scene.frame, with_figures)
    size, gap, entries = look.sizes.small, look.gaps(), _entries(texts, look, mapping.width)
    words = max(ink.width_of(entry.name.text, look.font("small")) for entry in entries)
    if with_figures:
        # Widths go up in steps, so that the key keeps still as its numbers change.
        words = (words // (2 * size) + 1) * 2 * size
    wanted = words + _SAMPLE * size + 3 * gap
    shape = min(wanted, mapping.width * _WIDEST), _LEADING * size * len(entries) + gap
    return _emptiest_corner(
        shape, scene.seen_at_rest, mapping, look, coords(scene.controls)
    ), entries


def _has_room_for_figures(scene: CanvasScene) -> bool:
    """On a small canvas the key has only the names. Steps do not change the answer."""
    look, mapping, names = scene.look, scene.mapping, lane_names(scene.document)
    size = look.sizes.small
    width = max(ink.width_of(name, look.font("small")) for name in names)
    width += (_SAMPLE + _FIGURE) * size
    area = width * _LEADING * size * len(names)
    fits = width < mapping.width * 0.7
    return fits and area < _LARGEST_WITH_FIGURES * mapping.width * mapping.height


@lru_cache(maxsize=2)
def _entries(texts: tuple[str, ...], look: Theme, canvas_width: float) -> list[LegendEntry]:
    """A row for each learner. In a narrow canvas its words run on into further rows."""
    room, entries = canvas_width * _WIDEST - _SAMPLE * look.sizes.small - look.gaps(2.5), []
    for turn, text in enumerate(texts):
        first, *rest = wrapped([TextRun(text, look.series(turn))], look, "small", room)
        entries.append(LegendEntry(first[0], lane_pen(look, turn)))
        entries += [LegendEntry(line[0]) for line in rest]
    return entries


@lru_cache(maxsize=8)
def _emptiest_corner(
    shape: Size, points: PointSet, mapping: Mapping, look: Theme, avoided: Coords
) -> QRectF:
    gap = look.gaps()
    lefts, tops = (mapping.width - shape[0] - gap, gap), (gap, mapping.height - shape[1] - gap)
    corners = [QRectF(left, top, *shape) for top in tops for left in lefts]
    return corners[int(costs_of(corners, points, mapping, look, avoided).argmin())]
