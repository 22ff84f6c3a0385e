"""Reading and setting the choices that views keep for themselves."""

from dataclasses import replace

from engine.lessons.lesson import Dials
from gui.views.judging.controls import Switch
from gui.views.judging.curve import CurveView
from gui.views.judging.dotted import DottedPlot
from gui.views.judging.losses import LossesView
from gui.views.judging.terrain import TerrainPlot
from gui.views.view import View


def with_dials_of(view: View, dials: Dials) -> Dials:
    if isinstance(view, LossesView):
        dials = replace(dials, curves=tuple(sorted(view.shown)))
    if isinstance(view, DottedPlot):
        # A reading that follows the probe or a point comes back with them.
        reading = dials.reading if view.whose.text else view.reading
        dials = replace(dials, reading=reading, reach=view.reach)
    if isinstance(view, TerrainPlot):
        dials = replace(dials, axes=tuple(index + 1 for index in view.indices))
    if isinstance(view, CurveView):
        dials = replace(dials, log=view.log.isChecked())
    switch = view.findChild(Switch)
    return replace(dials, second=switch.second) if switch else dials


def set_dials(view: View, dials: Dials) -> None:
    """Each view takes what applies to it."""
    if isinstance(view, LossesView) and dials.curves is not None:
        view.show_curves(dials.curves)
    if isinstance(view, DottedPlot):
        view.reach = dials.reach if dials.reach in view.reaches else view.reach
        if dials.reading is not None:
            view.read_at(dials.reading)
    if isinstance(view, TerrainPlot) and len(dials.axes) == len(view.indices):
        view.indices = tuple(axis - 1 for axis in dials.axes)
    if isinstance(view, CurveView):
        view.log.setChecked(dials.log)
    if switch := view.findChild(Switch):
        switch.choose(dials.second)
