"""Everything that the user has made. Undo, files, examples and lessons all hold Documents."""

from dataclasses import dataclass, field, replace

import numpy as np

from engine.curve import Curve
from engine.maths.arrays import Floats
from engine.maths.geometry import threshold_score
from engine.maths.losses import Loss
from engine.maths.models import Model, less_bias
from engine.moment import Moment
from engine.points import PointSet
from engine.settings import Settings
from engine.view import View

MOST_PINS = 8
MOST_RIVALS = 4


@dataclass(frozen=True, eq=False)
class Pin:
    """A straight line kept for comparison: a weight for each feature, then the bias."""

    name: str
    weights: Floats

    def among(self, terms: tuple[str, ...]) -> Floats:
        """The same line, as weights for a model with these extra terms."""
        return np.insert(self.weights, -1, np.zeros(len(terms)))


@dataclass(frozen=True, eq=False)
class Rival:
    """Another learner, or another rate, racing on the same points."""

    learner: str
    rate: float | None
    mark: Moment
    now: Moment

    def settings(self, shared: Settings) -> Settings:
        return replace(shared, learner=self.learner, rate=self.rate)


@dataclass(frozen=True, eq=False)
class Document:
    """The run goes from `start`, through the last edit at `mark`, to `now`.

    Steps are deterministic, so everything between `mark` and `now` can be replayed.
    """

    points: PointSet
    settings: Settings
    start: Floats
    mark: Moment
    now: Moment
    view: View = field(default_factory=View)
    threshold: float = 0.5
    keep_fitting: bool = False
    pins: tuple[Pin, ...] = ()
    rivals: tuple[Rival, ...] = ()
    note: str = ""
    # The curve up to the mark. It cannot be replayed, and is not saved.
    trail: Curve = field(default_factory=Curve)

    @classmethod
    def of(cls, points: PointSet, settings: Settings) -> "Document":
        """An untrained document, with every weight at zero."""
        start = Moment(np.zeros(settings.model(points).size))
        return cls(points, settings, start.weights, start, start)

    @property
    def moments(self) -> list[Moment]:
        """Where each learner stands: the main one, then its rivals."""
        return [self.now, *(rival.now for rival in self.rivals)]

    @property
    def loss(self) -> Loss:
        return self.settings.loss(self.points)

    @property
    def model(self) -> Model:
        return self.settings.model(self.points)

    @property
    def features(self) -> int:
        return int(self.points.X.shape[1])

    @property
    def has_classes(self) -> bool:
        return self.points.task != "regress"

    @property
    def is_yes_no(self) -> bool:
        return self.points.task == "classify"

    @property
    def has_one_score(self) -> bool:
        """Whether the weights are those of a single equation, score = w·x + b."""
        return self.points.task != "multiclass" and not self.settings.hidden

    @property
    def is_flat(self) -> bool:
        """Whether that single equation has the features alone, with no extra terms."""
        return self.has_one_score and not self.settings.terms

    @property
    def has_straight_boundary(self) -> bool:
        return self.is_flat and self.is_yes_no

    @property
    def has_threshold(self) -> bool:
        return self.is_yes_no and self.loss.has_probabilities

    @property
    def cut(self) -> float:
        """The score above which the prediction is Yes."""
        return self.cut_for(self.loss)

    def cut_for(self, loss: Loss) -> float:
        return threshold_score(self.threshold) if self.is_yes_no and loss.has_probabilities else 0.0

    def drawn(self, weights: Floats) -> Floats:
        """Weights whose score is 0 on the boundary as drawn, which the threshold may have moved."""
        return less_bias(weights, self.cut)
