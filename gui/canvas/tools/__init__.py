"""What a press on the canvas does, for each tool.

A tool looks at what was pressed and returns a Gesture, which then gets the drag and the release.
"""

from collections.abc import Callable
from dataclasses import dataclass

from gui.canvas.tools import lines, points
from gui.canvas.tools.gesture import Gesture, Press


@dataclass(frozen=True)
class Tool:
    title: str
    symbol: str
    key: str
    tip: str
    begin: Callable[[Press], Gesture]
    # Whether the line and its handles can be taken hold of, and whether it shows a round brush.
    holds_line: bool = False
    has_brush: bool = False


PLACE = Tool("Place", "", "", "Click to place a point", points.place, holds_line=True)
SPRAY = Tool("Spray", "spray-bottle", "S", "Drag to spray points", points.Spray, has_brush=True)
ERASE = Tool("Erase", "eraser", "E", "Click or drag to erase points", points.Erase, has_brush=True)
SELECT = Tool("Select", "selection", "V", "Drag a box to select points", points.select)
LINE = Tool("Line", "line-segment", "L", "Drag to draw the line", lines.DrawLine, holds_line=True)
PROBE = Tool("Probe", "crosshair", "P", "Click to work out a spot's score", points.Probe)
TOOLS = (SPRAY, ERASE, SELECT, LINE, PROBE)
