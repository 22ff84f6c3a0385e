"""The list of views, and what they all have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import ClassVar

from engine.document.document import Document
from engine.language import Phrase
from engine.plots import reasons
from engine.session.layout import ViewState
from engine.session.session import Session
from gui.plotting.axes_chart import AxesChart
from gui.plotting.chart import Chart
from gui.theme.theme import theme
from gui.widgets.layout import Box

OWN_RUN = "own run"


def on_screen(hint: str) -> str:
    """A hint for the mouse, which a handout leaves out."""
    return "" if theme().on_paper else hint


class View(Box):
    """A view draws the session's frame and focus, and asks the session for any change.

    It exists only while it is open, and is refreshed only while it applies to the document.
    """

    key: ClassVar[str]
    # The part that can be exported as a picture, if there is one.
    chart: Chart | AxesChart | None = None

    def __init__(self, session: Session) -> None:
        super().__init__(spacing=0.75)
        self.session = session
        # The marks that a lesson's scene leaves out.
        self.unmarked: frozenset[str] = frozenset()

    @classmethod
    def _kind(cls) -> "ViewKind":
        return next(kind for kind in VIEWS if kind.key == cls.key)

    @classmethod
    def title(cls) -> str:
        return cls._kind().title()

    @classmethod
    def why_not(cls, document: Document) -> str | None:
        return cls._kind().why_not(document)

    def refresh(self) -> None:
        """Called after every change. Work that grows with the points goes to `session.worker`."""
        if self.chart:
            self.chart.redraw()

    def state(self) -> ViewState:
        """The choices made inside the view, for a scene or a workspace to keep."""
        return ViewState()

    def set_state(self, state: ViewState) -> None:
        """Takes the entries that apply. They may come from a file, so any misfit is left out."""

    def closing(self) -> None:
        """Drops any work that the view is waiting for."""


@dataclass(frozen=True)
class ViewKind:
    """Menus need none of a view's own code, so that is loaded when first wanted."""

    key: str
    title: Phrase
    module: str
    class_name: str
    # The reason to show in the view's place, for a document that it has nothing to say of.
    why_not: Callable[[Document], str | None] = reasons.always_applies

    def load(self) -> type[View]:
        kind: type[View] = getattr(import_module(f".{self.module}", __package__), self.class_name)
        return kind

    def __call__(self, session: Session) -> View:
        return self.load()(session)


# The views, by the question that they answer.
QUESTIONS = (
    (
        Phrase("What are the points?"),
        (
            ViewKind("points", Phrase("Point table"), "points", "PointsView"),
            ViewKind("pairs", Phrase("Pairs"), "pairs", "PairsView", reasons.pairs),
            ViewKind("sentences", Phrase("Sentences"), "sentences", "SentencesView"),
        ),
    ),
    (
        Phrase("How does it decide?"),
        (
            ViewKind("probe", Phrase("Probe"), "probe", "ProbeView"),
            ViewKind("weights", Phrase("Weights"), "weights", "WeightsView", reasons.weights),
            ViewKind("sigmoid", Phrase("Sigmoid"), "sigmoid", "SigmoidView", reasons.sigmoid),
            ViewKind("3d", Phrase("3-D view"), "solid", "SolidView", reasons.solid),
            ViewKind("network", Phrase("Network"), "network", "NetworkView", reasons.network),
            ViewKind("latent", Phrase("Latent plane"), "latent", "LatentView", reasons.latent),
        ),
    ),
    (
        Phrase("How does it learn?"),
        (
            ViewKind("steps", Phrase("Step table"), "steps", "StepsView"),
            ViewKind(OWN_RUN, Phrase("Your run"), "own_run", "OwnRunView", reasons.own_run),
            ViewKind("losses", Phrase("Loss diagram"), "losses", "LossesView", reasons.losses),
            ViewKind("curve", Phrase("Loss against step"), "curve", "CurveView", reasons.loss),
            ViewKind(
                "landscape", Phrase("Loss landscape"), "landscape", "LandscapeView", reasons.loss
            ),
            ViewKind("slice", Phrase("Loss slice"), "slice", "SliceView", reasons.loss),
        ),
    ),
    (
        Phrase("How good is it?"),
        (
            ViewKind("roc", Phrase("ROC and precision"), "roc", "RocView", reasons.roc),
            ViewKind(
                "held back",
                Phrase("Held-back points"),
                "held_back",
                "HeldBackView",
                reasons.held_back,
            ),
            ViewKind("sweep", Phrase("Sweep"), "sweep", "SweepView", reasons.sweep),
            ViewKind(
                "compare", Phrase("Rivals side by side"), "compare", "CompareView", reasons.compare
            ),
        ),
    ),
)
VIEWS = tuple(kind for _, kinds in QUESTIONS for kind in kinds)
