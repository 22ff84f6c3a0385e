"""From a scene's State to a Setup: everything that the window needs in order to show it."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from engine.document import edits
from engine.document.document import Document
from engine.errors import InputError
from engine.files import documents
from engine.files.migration import first_format_rivals, from_first_format
from engine.files.opening import blank
from engine.files.records import Damage
from engine.language import grouped, tr
from engine.lessons.facts import Sight
from engine.lessons.lesson import State
from engine.lessons.state_edits import counted_from_0, edited, fresh_document
from engine.lessons.state_names import FILLINGS, PARTS, check_names, with_marks
from engine.session.focus import Focus
from engine.session.layout import Filling, ViewState
from engine.training.frame import MOST_MARKERS, Frame
from engine.training.runner import FitBest, Goal, Runner, Train

# A scene keeps a table that packs as small as this. Of a larger one it keeps only the points.
MOST_TABLE_BYTES = 100_000


@dataclass(frozen=True, eq=False)
class Setup:
    """`start` is the document before any `run` that the audience should see happen."""

    frame: Frame
    start: Document
    run: str = ""
    speed: float | None = None
    views: tuple[str, ...] = ()
    show: tuple[str, ...] = PARTS
    hide: tuple[str, ...] = ()
    focus: Focus = field(default_factory=Focus)
    tool: str = "place"
    view_state: ViewState = field(default_factory=ViewState)
    fill: Filling = None
    folded: bool | None = None
    # None leaves every mark to the document's own view.
    marks: tuple[str, ...] | None = None
    light: tuple[str, ...] = ()
    light_points: tuple[int, ...] = ()

    @classmethod
    def of(cls, document: Document, **shown: Any) -> "Setup":
        return cls(Runner().frame(document), document, **shown)

    @property
    def document(self) -> Document:
        return self.frame.document

    @property
    def sight(self) -> Sight:
        return Sight(self.frame, self.focus.probe, self.view_state.reading)


def setup_for(
    state: State,
    before: Setup | None = None,
    same_scene: bool = False,
    alive: Callable[[], None] = lambda: None,
    first_format: bool = False,
) -> Setup:
    """Applies a state to the setup before it. `alive` is called while training, and may cancel."""
    fresh = fresh_document(state)
    before = before or Setup.of(blank())
    if first_format and state.race:
        state = replace(state, race=first_format_rivals(state.race))
    document = edited(fresh or before.document, state)
    if first_format:
        has_steps = state.steps or state.updates or state.run or document.settings.first_rules
        document = from_first_format(document, bool(has_steps))
    check_names(state)
    marks = before.marks if state.marks is None and state.document is None else state.marks
    if marks is not None:
        document = with_marks(document, marks)
    if not all(1 <= number <= len(document.points) for number in state.light_points):
        raise Damage(tr("“light_points” names a point that is not there."))
    keeps_layout = not fresh and state.views is None
    runner = Runner()
    for goal in _goals(state, document):
        document = runner.reach(document, goal, alive).document
    start = edits.marked(document) if state.run == "best" else document
    final: dict[str, Goal] = {"": None, "best": FitBest()}
    frame = runner.reach(start, final.get(state.run, Train()), alive)
    carried = before.focus if same_scene and not fresh else Focus()
    return Setup(
        frame=frame,
        start=frame.document if state.run == "end" else start,
        run="" if state.run == "end" else state.run,
        speed=state.speed,
        views=(() if fresh else before.views) if state.views is None else state.views,
        show=before.show if state.show is None else state.show,
        hide=state.hide,
        focus=_focus(state, document, carried),
        tool=state.tool or (before.tool if same_scene else "place"),
        view_state=_view_state(state, document)
        or (before.view_state if same_scene else ViewState()),
        fill=before.fill if keeps_layout and not state.fill else FILLINGS[state.fill],
        folded=before.folded if keeps_layout and state.folded is None else state.folded,
        marks=marks,
        light=state.light,
        light_points=state.light_points,
    )


def exact_state(document: Document, focus: Focus, **shown: Any) -> State:
    """A state that owes nothing to the scenes before it."""
    # Each scene of a saved lesson holds its own points.
    if len(document.points) > MOST_MARKERS:
        raise InputError(tr("A scene holds at most {limit} points.", limit=grouped(MOST_MARKERS)))
    if sum(map(len, documents.entries_and_cells(document)[1])) > MOST_TABLE_BYTES:
        document = replace(document, table=None)
    return State(
        document=json.loads("".join(documents.encode(document))),
        probe=focus.probe,
        cell=focus.cell,
        select=tuple((focus.selection + 1).tolist()) or None,
        **shown,
    )


def _goals(state: State, document: Document) -> list[Goal]:
    if state.run == "best" and document.settings.hidden:
        raise Damage(tr("Hidden layers have no best fit."))
    if state.steps and state.updates:
        raise Damage(tr("It can ask for “steps” or “updates”, but not both."))
    if state.steps:
        return [Train(document.now.step + state.steps, to_any_ending=False)]
    return [Train(last_update=document.now.updates + state.updates)] if state.updates else []


def _view_state(state: State, document: Document) -> ViewState | None:
    if wanted := state.dials:
        usable = set(wanted.axes) & set(range(1, document.model.size + 1))
        if len(usable) != len(wanted.axes) or abs(wanted.reading or 0) > 1e100:
            raise Damage(tr("“dials” asks for a weight or a reading that no view can show."))
    return wanted


def _focus(state: State, document: Document, carried: Focus) -> Focus:
    points = document.points
    if state.probe is not None and (
        len(state.probe) != document.features or max(map(abs, state.probe)) > 1e30
    ):
        raise Damage(tr("“probe” should give an ordinary value for each feature."))
    if state.cell and not set(state.cell) <= set(range(len(points.class_names))):
        raise Damage(tr("“cell” should be a true class's number and a predicted one's."))
    if not all(1 <= number <= len(points) for number in state.select or ()):
        raise Damage(tr("“select” names a point that is not there."))
    return Focus(
        carried.selection if state.select is None else counted_from_0(state.select),
        state.cell or carried.cell,
        state.probe or carried.probe,
    )
