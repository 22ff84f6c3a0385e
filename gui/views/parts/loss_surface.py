"""What the landscape and the slice share: weights along the axes, and what room to give them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar, Generic, TypeVar

import numpy as np

from engine.document.document import Document
from engine.document.viewport import Range
from engine.language import Phrase, tr
from engine.maths.arrays import Floats
from engine.maths.geometry import round_step, round_to
from engine.plots import ranges
from engine.plots.loss_surface import FINE, ROUGH, Effort, LossSurface, height_name
from engine.plots.weight_paths import Survey, path_of, survey, units_of
from engine.session.latest import Latest
from engine.session.layout import ViewState
from engine.session.session import Session
from engine.words.equations import in_reading_order, weight_names
from gui.theme.theme import theme
from gui.views.parts.controls import Switch
from gui.views.parts.plot import WORKING, Plot
from gui.widgets.button import Button
from gui.widgets.choices import Choice
from gui.widgets.layout import STRETCH, row

Result = TypeVar("Result")
# On more points than this, the picture does not wait for the best fit to be found.
_QUICK_TO_SURVEY = 20_000


class LossSurfacePlot(Plot, Generic[Result]):
    """The weights are the learner's own, so Standardise shows as the change of shape that it is."""

    axis_names: ClassVar[tuple[Phrase, ...]]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.measure = Switch((tr("Loss"), "0-1"), session.on_change)
        self.choices = [
            Choice(name(), partial(self._choose, axis)) for axis, name in enumerate(self.axis_names)
        ]
        self.zoom_out = Button.bare("minus", tr("Zoom out"), partial(self._zoom, 2))
        self.zoom_in = Button.bare("plus", tr("Zoom in"), partial(self._zoom, 0.5))
        zooms = row(self.zoom_out, self.zoom_in, self.fit, spacing=0)
        self._controls = row(
            row(*self.choices, spacing=0.5), (row(self.measure, STRETCH, zooms, spacing=0), 1)
        )
        self.add(self._controls, (self.chart, 1))
        # Which weight runs along each axis, and the ranges that make room for the path.
        self.indices: tuple[int, ...] = ()
        self._room: tuple[Range, ...] = ()
        self.names: list[str] = []
        self.picture: Result | None = None
        self.survey: Survey | None = None
        self._surveys: Latest[Survey] = self.job()
        self._rough: Latest[Result] = self.job()
        self._fine: Latest[Result] = self.job()
        self._model: object = None
        self._subject: object = None
        self._provisional = False

    def add_fit_button(self) -> Button:
        return Button.bare("corners-out", tr("Fit the weights and the best fit"), self.chart.fit)

    @property
    def spans(self) -> tuple[Range, ...]:
        """The range of each weight that is on an axis."""
        return self.chart.held[: len(self.indices)] or self._room

    @property
    def zero_one(self) -> bool:
        return self.measure.second and self.frame.document.has_classes

    @property
    def height_name(self) -> str:
        return height_name(self.frame.problem, self.zero_one)

    @property
    def is_moving(self) -> bool:
        return self.session.running or self.chart.gesture is not None

    def axis_title(self, axis: int) -> str:
        name = self.names[self.indices[axis]]
        if self.frame.document.settings.standardise:
            return tr("{weight}, standardised", weight=name)
        return name

    def first_indices(self, document: Document) -> tuple[int, ...]:
        raise NotImplementedError

    def picture_job(self, surface: LossSurface, effort: Effort) -> Callable[[], Result]:
        raise NotImplementedError

    def question(self, surface: LossSurface) -> object:
        """Whatever the picture depends on, besides the points, the loss and the axes."""
        raise NotImplementedError

    def state(self) -> ViewState:
        axes = tuple(index + 1 for index in self.indices)
        return replace(super().state(), axes=axes, second=self.measure.second)

    def set_state(self, state: ViewState) -> None:
        self.measure.choose(state.second)
        usable = set(state.axes) & set(range(1, len(self.names) + 1))
        if usable and len(usable) == len(state.axes) == len(self.indices):
            self.indices = tuple(axis - 1 for axis in state.axes)
            self._show_controls()
            if len(state.spans) >= len(usable):
                self.restore_ranges(state.spans)

    @property
    def is_narrow(self) -> bool:
        """The weights of a class or a unit have long names, which need a row to themselves."""
        letters = 19 if self.frame.document.has_one_score else 34
        return self.width() < letters * theme().sizes.text

    def _choose(self, axis: int, key: str) -> None:
        """Choosing the weight on the other axis swaps the two."""
        old, new = self.indices[axis], int(key)
        swapped = {old: new, new: old}
        self.indices = tuple(swapped.get(index, index) for index in self.indices)
        self.session.on_change()

    def _zoom(self, factor: float) -> None:
        centres = self.frame.trained[list(self.indices)].tolist()
        self.chart.hold(tuple(map(partial(ranges.zoomed, factor=factor), self.spans, centres)))

    def ranges_changed(self) -> None:
        if not self.chart.held:
            self._room = ()
            # At once, since a paint may come before the next tick and needs axes to draw on.
            self.refresh()
        super().ranges_changed()

    def start_at(self, values: tuple[float, ...], gesture: object) -> None:
        """Starts from these values of the weights on the axes, rounded to what a hand can mean."""
        frame = self.frame
        weights = frame.trained.copy()
        for index, value, (low, high) in zip(self.indices, values, self.spans, strict=False):
            weights[index] = round_to(value, round_step((high - low) / 100))
        self.session.set_weights(tr("Start here"), frame.problem.to_axis(weights), gesture)

    def prepare(self) -> None:
        self._show_controls()
        if self.hides("weights"):
            self.excuse = tr("The weights are hidden.")
            return
        if self.zero_one and self.hides("counts", "measures"):
            self.excuse = tr("The mistakes are hidden.")
            return
        self._find_room()
        self.picture = self._fetch_picture() if self.spans else None
        if self.picture is None:
            self.excuse = WORKING()

    def _show_controls(self) -> None:
        frame = self.frame
        document, problem = frame.document, frame.problem
        if problem.model != self._model:
            self._model, self.indices = problem.model, self.first_indices(document)
        self.names = weight_names(document)
        titles = {
            str(index): name
            for index, name in in_reading_order(document, list(enumerate(self.names)))
        }
        for choice, index in zip(self.choices, self.indices, strict=True):
            choice.show_choice(titles, str(index))
        self.measure.setVisible(document.has_classes)
        self.fold(self._controls, 0.5)
        subject = problem.model, problem.loss, document.settings.standardise, self.indices
        # Opening another document starts another history.
        if (subject, self.session.history) != self._subject:
            self._subject = subject, self.session.history
            self._room, self.chart.held = (), ()
            self.closing()

    def _find_room(self) -> None:
        """The axes change only at rest, and only if they no longer show what matters."""
        frame = self.frame
        problem, timeline = frame.problem, frame.timeline
        fixed_bias = None if problem.settings.learn_bias else float(frame.trained[-1])
        question = problem.data, tuple(problem.penalties), problem.settings.rate, fixed_bias
        self._surveys.ask(question, lambda: survey(timeline))
        self.survey = found = self._surveys.answer
        if found is None and problem.data.count <= _QUICK_TO_SURVEY:
            return
        if found and self._provisional:
            self._room = ()
        self._provisional = found is None
        if self.chart.held or (self._room and (self.is_moving or found is None)):
            return
        now = frame.trained
        spots = np.vstack([0 * now, path_of(frame), found.landmarks if found else now])
        self._make_room(spots, found.units if found else units_of(timeline))

    def _make_room(self, spots: Floats, units: Floats) -> None:
        spans = []
        for axis, index in enumerate(self.indices):
            low, high = float(spots[:, index].min()), float(spots[:, index].max())
            wanted = ranges.holding(low, high, float(units[index]))
            keep = self._room and ranges.still_serves(self._room[axis], low, high, wanted)
            spans.append(self._room[axis] if keep else wanted)
        self._room = tuple(spans)

    def is_quick(self) -> bool:
        """Whether a rough picture is little enough work to make while the window waits."""
        return False

    def _fetch_picture(self) -> Result | None:
        surface = LossSurface.of(self.frame, self.zero_one)
        problem = surface.problem
        rules = tuple(problem.penalties), problem.settings.tie, surface.cut
        question = self.zero_one, problem.data, rules, self.spans, self.question(surface)
        if self._fine.question == question:
            return self._fine.answer
        self._rough.ask(question, self.picture_job(surface, ROUGH), self.is_quick())
        if self._rough.question == question and not (self.session.running or self.is_quick()):
            self._fine.ask(question, self.picture_job(surface, FINE))
        is_same_kind = self._rough.question and self._rough.question[0] == self.zero_one
        return self._rough.answer if is_same_kind else None
