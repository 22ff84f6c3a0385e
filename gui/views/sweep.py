"""Training and test error against one setting. Dragging along it sets that setting."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from engine.document.document import Document
from engine.language import tr, trn
from engine.maths.geometry import Point
from engine.plots.sweep import LOSS, MISTAKES, Sweep, sweep, what_decides
from engine.session.focus import ShownFolds
from engine.session.latest import Latest
from engine.session.layout import EVERY_FOLD, ViewState
from engine.session.session import Session
from engine.training.endings import Ending
from engine.training.goals import Train
from engine.words.numbers import number
from engine.words.pictures import sample_words
from engine.words.sweep import power_of_ten, training_words
from gui.plotting import ink
from gui.plotting.axes import Axis
from gui.plotting.axes_chart import ChartScene
from gui.plotting.mapping import Mapping
from gui.theme.theme import Theme, theme
from gui.views.parts.legends import split_for_readings
from gui.views.parts.plot import WORKING, Plot
from gui.views.parts.sweep_choices import SweepChoices
from gui.views.parts.sweep_curves import Errors, Paths
from gui.views.view import on_screen
from gui.widgets.typesetting import LEADING


class SweepView(Plot):
    key = "sweep"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.choices = SweepChoices(session)
        self.add(self.choices, (self.chart, 1))
        self._sweeps: Latest[Sweep] = self.job()
        # For a present value that is not one of the sweep's own.
        self._singles: Latest[Sweep] = self.job()
        self._subject: object = None
        self._folds_shown: object = None
        self._dragged: object = None
        self.sweep: Sweep | None = None
        self.picture: Errors | Paths | None = None
        # Where the present value stands on the axis, if anywhere.
        self.place: float | None = None

    def state(self) -> ViewState:
        return replace(self.choices.asked, spans=self.chart.held)

    def set_state(self, state: ViewState) -> None:
        self.choices.asked = ViewState(
            sweep=state.sweep, plot=state.plot, folds=state.folds, fold=state.fold
        )
        super().set_state(state)
        self.session.on_change()

    def units(self) -> object:
        return self.choices.knob, self.choices.plotted

    def closing(self) -> None:
        super().closing()
        self._show_folds(None, 0)

    def prepare(self) -> None:
        document, choices = self.frame.document, self.choices
        choices.refresh(document)
        self.excuse = choices.knob.why_not(document) or self._hidden_words()
        self.sweep = None if self.excuse else self._ask(document)
        if self.sweep is None:
            self.excuse = self.excuse or WORKING()
            self._show_folds(None, 0)
            return
        here, index = self._present(document, self.sweep)
        self._show_folds(here, index)
        if choices.plotted == "weights":
            self.picture = Paths(self.sweep, document, here, index)
        else:
            measure = MISTAKES if choices.plotted == "mistakes" else LOSS
            marks_lowest = "lowest" not in self.unmarked
            self.picture = Errors(self.sweep, measure, here, index, marks_lowest=marks_lowest)
        self._write_note(document, self.sweep)

    def _hidden_words(self) -> str:
        if self.choices.plotted == "weights":
            return tr("The weights are hidden.") if self.hides("weights") else ""
        return tr("The figures are hidden.") if self.hides("counts", "measures") else ""

    def _ask(self, document: Document) -> Sweep | None:
        """After an edit the old curves stay until new ones come, if they are of the same kind."""
        knob, folds = self.choices.knob, self.choices.folds
        model = document.model if knob.penalty else None
        subject = knob, folds, model, document.points.task, self.session.history
        if subject != self._subject:
            self._subject = subject
            self._sweeps.forget()
            self._singles.forget()
        work = partial(sweep, document, knob, folds, before=self._sweeps.answer)
        self._sweeps.ask(what_decides(document, knob), work)
        return self._sweeps.answer

    def _present(self, document: Document, curves: Sweep) -> tuple[Sweep | None, int]:
        """A sweep that holds the present value, and the value's place in it."""
        knob, value = self.choices.knob, self.choices.knob.value_in(document)
        self.place = None
        if value is None:
            return None, 0
        if value in curves.values:
            self.place = float(curves.places[curves.values.index(value)])
            return curves, curves.values.index(value)
        singles, work = self._singles, partial(sweep, document, knob, self.choices.folds, [value])
        singles.ask((what_decides(document, knob), value), work)
        if singles.answer is None or singles.question[1] != value:
            return None, 0
        self.place = float(singles.answer.places[0])
        return singles.answer, 0

    def _show_folds(self, here: Sweep | None, index: int) -> None:
        """Folds are of the points as they were, so none show while new ones are on their way."""
        document, fold, shown = self.frame.document, self.choices.fold, None
        waits = self._sweeps.is_waiting if here is self.sweep else self._singles.is_waiting
        if here and fold and not waits:
            chosen = here.folds if fold == EVERY_FOLD else [here.folds[fold - 1]]
            weights = tuple(trials[index].weights for trials in chosen)
            shown = ShownFolds(document.points, document.settings, weights)
            if fold != EVERY_FOLD:
                shown = replace(shown, number=fold, tested=here.tested[fold - 1])
        key = shown and (here, index, fold, shown.points, shown.settings)
        if key != self._folds_shown or bool(shown) != bool(self.session.focus.folds):
            self._folds_shown = key
            self.session.point_at(folds=shown)

    def _write_note(self, document: Document, curves: Sweep) -> None:
        goal, now = self.choices.knob.goal(document), document.now
        is_there = bool(now.fit)
        if isinstance(goal, Train):
            is_there = now.step == goal.stop or self.frame.ending is Ending.DIVERGED
        self.say(on_screen(training_words(goal, is_there or self.session.pursuing)))
        self.say(sample_words(curves.points, len(document.points)))
        if curves.folds and isinstance(self.picture, Errors) and not theme().presenting:
            self.say(tr("Faint lines are single folds."))
        if isinstance(self.picture, Paths) and (count := self.picture.left_out):
            self.say(trn("{count} path is left out.", "{count} paths are left out.", count))

    def axes(self) -> tuple[Axis, Axis]:
        assert self.sweep and self.picture
        knob, places = self.choices.knob, self.sweep.places
        low, high = float(places.min()), float(places.max())
        spare = (high - low) / 30 or 1.0
        across = Axis((low - spare, high + spare), self._title(), whole=True)
        if knob.is_logarithmic:
            across = replace(across, label=power_of_ten, has_origin=False)
        return across, self.picture.axis()

    def _title(self) -> str:
        knob, document = self.choices.knob, self.frame.document
        value = knob.value_in(document) if knob.is_logarithmic else self.place
        if value is None:
            return knob.title()
        if not knob.allows_folds and self.sweep and self.sweep.points < len(document.points):
            return tr("Training points in the sample: {count}", count=number(value, 6))
        return tr("{setting}: {value}", setting=knob.title(), value=number(value, 6))

    def note_height(self, look: Theme) -> float:
        """On a projector the axes need the second line more."""
        return look.sizes.small * LEADING if look.presenting else super().note_height(look)

    def divide(self, box: QRectF, look: Theme) -> tuple[QRectF, QRectF]:
        return split_for_readings(box, look, 1)

    def draw_beside(self, painter: QPainter, scene: ChartScene) -> None:
        if self.picture:
            self.picture.draw_key(painter, scene.beside, scene.look)

    def _upright(self, mapping: Mapping) -> float:
        """Where the present value is marked. One beyond the axis, such as 0, waits at its edge."""
        return math.inf if self.place is None else mapping.clamp((mapping.px(self.place), 0))[0]

    def draw_curves(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        if self.place is not None:
            x, pen = self._upright(mapping), ink.pen(look.colour("visit"), look.sizes.line * 0.6)
            ink.stroke(painter, [(x, mapping.top), (x, mapping.top + mapping.height)], pen)
        if self.picture:
            self.picture.draw(painter, mapping, look)

    def draw_marks(self, painter: QPainter, mapping: Mapping, look: Theme) -> None:
        if self.picture:
            self.picture.mark(painter, mapping, look, self.place)

    def gap_to_handle(self, mapping: Mapping, pixel: Point) -> float:
        """Until it is zoomed there is nowhere to pan to, so any drag sets the value."""
        return abs(pixel[0] - self._upright(mapping)) if self.chart.held else 0.0

    def drag(self, mapping: Mapping, pixel: Point, gesture: object) -> None:
        if not self.sweep:
            return
        knob, session = self.choices.knob, self.session
        value = self.sweep.values[int(np.abs(self.sweep.places - mapping.x_at(pixel[0])).argmin())]
        if (gesture, value) == self._dragged:
            return
        self._dragged = gesture, value
        session.pause()
        if session.edit(knob.title(), partial(knob.turned, value=value), gesture):
            session.pursue(knob.goal(session.document))
