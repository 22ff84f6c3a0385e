"""Points, model and loss together: what can be said of any weights, without taking a step.

Weights here are in the learner's units, which are standardised when Standardise is on.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.document.moment import Moment
from engine.document.points import PointSet
from engine.document.settings import Settings
from engine.maths.arrays import MANY_INPUTS, Floats, blocks, largest_inputs
from engine.maths.balance import class_weights
from engine.maths.geometry import round_step
from engine.maths.losses import logistic_loss, logistic_total
from engine.maths.metrics import Confusion, count_pairs, r_squared
from engine.maths.models import less_bias
from engine.maths.optimisers import PLAIN, Ground, Memory
from engine.maths.penalties import L1, L2, Penalties
from engine.maths.ranking import Ranking, ranking
from engine.maths.ties import (
    break_ties,
    handicapped,
    predicted_classes,
    settled_margins,
    settled_rivals,
    settled_scores,
    zero_if_tiny,
)
from engine.solvers import Fit, best_fit
from engine.solvers.constraints import scattered
from engine.solvers.separability import Separability, separability
from engine.solvers.tidy import without_specks
from engine.training.dataset import Dataset

# This many points tell the size of a typical score.
_MOST_SAMPLED = 2000


@dataclass(frozen=True)
class Tally:
    """How some weights do on some points. What does not apply, or is undefined, is None."""

    count: int
    loss: float | None
    confusion: Confusion | None
    r2: float | None


class Problem:
    def __init__(self, points: PointSet, settings: Settings, data: Dataset | None = None) -> None:
        self.settings = settings
        self.data = data if data and data.serves(points, settings) else Dataset(points, settings)
        self.model = settings.model(points)
        self.loss = settings.loss(points)
        self.classes = len(points.class_names)
        self.one_score = self.model.outputs == 1 and not self.model.hidden
        asked = settings.batch_for(self.loss)
        self.batch = max(1, min(asked or self.data.count, self.data.count))
        self.steps_per_pass = max(1, -(-self.data.count // self.batch))
        self.optimiser = settings.optimiser_for(self.loss)
        strengths = settings.strengths_for(self.loss)
        self.penalties = Penalties(strengths, self.model.is_bias)
        # The solvers, like scikit-learn's, know these penalties alone.
        self.l1, self.l2 = strengths[L1], strengths[L2]
        self.keep = settings.keep_for(self.loss)
        self.class_weights: Floats | None = None
        if settings.balances(points):
            self.class_weights = class_weights(self.data.targets, self.classes)
        self.has_best_fit = settings.has_best_fit(points)
        self._target_size = 1.0 if self.classes else float(np.abs(self.data.targets).max(initial=0))
        self._safe_rate: float | None = None
        self._last_tally: tuple[object, Tally] | None = None
        self._separability: Separability | None = None

    @cached_property
    def _input_sizes(self) -> Floats:
        return np.tile(self.data.largest, self.model.outputs)

    @cached_property
    def rate(self) -> float:
        return self.settings.rate or self.safe_rate

    @property
    def follows_the_slope(self) -> bool:
        """Whether a step is just rate × pull, straight downhill on the points that it visits."""
        return self.optimiser is PLAIN and not self.penalties.after_the_step

    def says(self, targets: Floats) -> Floats | None:
        """How much each of these points counts, or None where they all count alike."""
        return None if self.class_weights is None else self.class_weights[targets.astype(np.intp)]

    def counted(self, values: Floats, targets: Floats) -> Floats:
        """Each point's loss or error, times how much that point counts."""
        says = self.says(targets)
        return values if says is None else values * says

    def times_the_mean(self, batch: int) -> int:
        """A step that adds up its points' pulls descends their total loss, and not their mean."""
        return batch if self.settings.summed else 1

    @property
    def may_overshoot(self) -> bool:
        return self.rate > self.safe_rate

    @property
    def safe_rate(self) -> float:
        """Auto: a round rate of at most 1 / curvature, so that each step lowers the loss."""
        self._safe_rate = self._safe_rate or self._rate_from_curvature()
        return self._safe_rate

    def _rate_from_curvature(self) -> float:
        if self.loss.mistake_driven or not self.data.count:
            return 1.0
        data, on_all = self.data, self.steps_per_pass == 1
        stretch = data.mean_stretch if on_all else data.most_stretch
        if (says := self.says(data.targets)) is not None:
            weighted = data.inputs[: None if self.settings.learn_bias else -1] * np.sqrt(says)
            most = np.linalg.norm(weighted, 2) ** 2 / data.count if on_all else says.max() * stretch
            stretch = float(most)
        # Stacked layers have no fixed curvature; this margin was enough for every size on offer.
        depth = 1 + len(self.model.hidden)
        curvature = self.loss.curvature * max(stretch, depth - 1) + self.penalties.curvature
        curvature = curvature * depth * self.times_the_mean(self.batch)
        is_even = on_all and self.loss.is_smooth and depth == 1
        score = 1.0 if self.classes else float(np.abs(data.targets).mean()) or 1.0
        change = score / max(stretch, 1e-30) ** 0.5
        return round_step(self.optimiser.safe_rate(Ground(max(curvature, 1e-30), is_even, change)))

    def trained(self, moment: Moment) -> Floats:
        """A moment's weights in the learner's units."""
        return self.to_trained(moment.weights) if moment.scaled is None else moment.scaled

    def running(self, moment: Moment) -> Floats:
        """The weights that the next step starts from. A pocket or an average keeps others."""
        return moment.keeping.running if moment.keeping else self.trained(moment)

    def to_trained(self, weights: Floats) -> Floats:
        return self.data.scaling.to_scaled(self.model, weights) if self.data.scaling else weights

    def to_axis(self, weights: Floats) -> Floats:
        return self.data.scaling.to_axis(self.model, weights) if self.data.scaling else weights

    def scores(self, weights: Floats, inputs: Floats, cut: float = 0.0) -> Floats:
        """The scores less the cut, with every tie exact: at 0, on a margin, or among classes."""
        if cut:
            weights = less_bias(weights, cut)
        scores, seen = self.model.forward(weights, inputs)
        rows, tolerance = self.model.layers(weights)[-1], self.settings.tolerance
        largest = self._largest(seen[-1])
        if self.model.outputs > 1:
            return settled_rivals(scores, rows, seen[-1], largest, tolerance)
        if self.loss.has_margins:
            scores = settled_margins(scores, rows[0], seen[-1], largest, tolerance)
        return settled_scores(scores, rows[0], seen[-1], largest, tolerance)

    def _largest(self, inputs: Floats) -> Floats:
        own = inputs is self.data.inputs or inputs.base is self.data.inputs
        return self.data.largest if own else largest_inputs(inputs)

    def errors(self, weights: Floats, inputs: Floats, targets: Floats) -> Floats:
        """Each point's error, as a step from these weights would use it."""
        return self._errors_and_seen(weights, inputs, targets)[0]

    def _errors_and_seen(
        self, weights: Floats, inputs: Floats, targets: Floats
    ) -> tuple[Floats, list[Floats]]:
        """Only an error that jumps at some score needs that score's ties found."""
        settings = self.settings
        if self.loss.mistake_driven and (self.one_score or not settings.first_rules):
            scores = break_ties(self.scores(weights, inputs), targets, settings.tie)
            return self.loss.error(scores, targets), [inputs]
        scores, seen = self.model.forward(weights, inputs)
        if self.loss.mistake_driven:
            scores = handicapped(scores, targets, settings.tolerance)
        elif self.loss.has_margins and not settings.first_rules:
            scores = settled_margins(scores, weights, inputs, self.data.largest, settings.tolerance)
        return self.loss.error(scores, targets), seen

    def pull(self, weights: Floats, inputs: Floats, targets: Floats) -> Floats:
        """The way downhill on these points: minus the gradient, for the optimiser to use."""
        total = np.zeros(self.model.size)
        for block in blocks(len(targets)):
            errors, seen = self._errors_and_seen(weights, inputs[:, block], targets[block])
            if self.class_weights is not None:
                errors = self.counted(errors, targets[block])
            total += self.model.pull(weights, seen, errors)
        total = self.penalties.restrained(total, weights, len(targets))
        if not self.settings.learn_bias:
            total[self.model.is_bias] = 0
        if len(targets) > 1 and not self.model.hidden:
            # Pulls that cancel on paper leave a speck of rounding, which must not become a weight.
            size = len(targets) * self._target_size * self._input_sizes
            total = zero_if_tiny(total, size, self.settings.tolerance / 1000)
        return total if self.settings.summed else total / len(targets)

    def memory_or_zeros(self, memory: Memory) -> Memory:
        return memory or tuple(np.zeros(self.model.size) for _ in self.optimiser.remembers)

    def stepped(
        self, weights: Floats, rate: float, pull: Floats, memory: Memory, size: float
    ) -> tuple[Floats, Memory]:
        """The weights and the optimiser's memory, after a pull of `size` times the mean."""
        moved, memory = self.optimiser.step(weights, rate, pull, memory)
        moved = zero_if_tiny(moved, np.abs(weights), self.settings.tolerance)
        if self.penalties.after_the_step:
            moved = self.penalties.shrunk(moved, self.optimiser.pace(rate, memory) * size)
        return moved, memory

    def tally(self, weights: Floats, inputs: Floats, targets: Floats, cut: float = 0.0) -> Tally:
        total, matrix = 0.0, np.zeros((self.classes, self.classes), dtype=np.intp)
        for block in blocks(len(targets)):
            scores = self.scores(weights, inputs[:, block], cut)
            total += self._total_loss(scores + cut if cut else scores, targets[block])
            if self.classes:
                predicted = predicted_classes(scores, self.settings.tie)
                matrix += count_pairs(targets[block], predicted, self.classes)
        say = (
            len(targets) if self.class_weights is None else self.class_weights @ matrix.sum(axis=1)
        )
        loss = total / float(say) if len(targets) else None
        if loss and self.loss.is_square and self._fits_exactly(weights, inputs, targets, loss):
            loss = 0.0
        if self.classes:
            return Tally(len(targets), loss, Confusion(matrix), None)
        return Tally(len(targets), loss, None, r_squared(loss or 0.0, targets))

    def _total_loss(self, scores: Floats, targets: Floats) -> float:
        if self.loss.value is logistic_loss and self.class_weights is None:
            return logistic_total(scores, targets)
        return float(self.counted(self.loss.value(scores, targets), targets).sum())

    def _fits_exactly(self, weights: Floats, inputs: Floats, targets: Floats, loss: float) -> bool:
        """Whether every miss is only the rounding in its own score."""
        sizes = self.settings.tolerance / 100 * np.abs(weights)
        # Standardised scores also carry the rounding of the means that were taken off.
        if scaling := self.data.scaling:
            sizes[-1] += sizes[:-1] @ np.abs(scaling.mean / scaling.spread)
        if np.sqrt(loss) > sizes @ self._largest(inputs):
            return False
        misses = self.loss.error(weights @ inputs, targets)
        return bool((np.abs(misses) <= sizes @ np.abs(inputs)).all())

    def training_tally(self, weights: Floats, cut: float = 0.0) -> Tally:
        """The last is kept, since the judge and then the frame often ask of the same weights."""
        asked, last = (weights.tobytes(), cut), self._last_tally
        if not last or last[0] != asked:
            tally = self.tally(weights, self.data.inputs, self.data.targets, cut)
            last = self._last_tally = asked, tally
        return last[1]

    def objective(self, weights: Floats, mean_loss: float | None) -> float:
        """What the steps descend: the loss's share, plus the penalty."""
        return self.loss.share * (mean_loss or 0.0) + float(self.penalties.value(weights))

    def best_fit(self, weights: Floats) -> Fit:
        fit = self.best_fit_on_axes(weights)
        return replace(fit, weights=self.to_trained(fit.weights))

    def best_fit_on_axes(self, weights: Floats) -> Fit:
        """The optimum in the units of the axes, where a 0 or a round number is exactly that."""
        if not self.has_best_fit:
            return Fit(self.to_axis(weights), "none")
        data, learn_bias = self.data, self.settings.learn_bias
        fit = best_fit(
            self.loss,
            data.inputs,
            data.targets,
            classes=self.classes,
            l2=self.l2,
            l1=self.l1,
            says=self.says(data.targets),
            start=weights,
            learn_bias=learn_bias,
        )
        if fit.outcome == "none":
            return replace(fit, weights=self.to_axis(weights))
        fit = Fit(self.to_axis(fit.weights), fit.outcome)
        sampled = _MOST_SAMPLED if len(data.inputs) < MANY_INPUTS else _MOST_SAMPLED // 10
        sample = data.inputs.take(scattered(data.count, sampled), axis=1)
        spread = np.ones(len(sample) - 1)
        if data.scaling:
            spread = data.scaling.spread
            sample[:-1] = sample[:-1] * spread[:, None] + data.scaling.mean[:, None]
        stiffness = np.sqrt(self.l2) * spread
        return without_specks(fit, sample, self._target_size, stiffness, learn_bias)

    def ranking(self, weights: Floats, inputs: Floats, targets: Floats) -> Ranking:
        """The order of one score, in which scores that differ only by rounding are tied."""
        rows = self.model.layers(weights)[-1]
        seen = self.model.forward(weights, inputs)[1][-1] if self.model.hidden else inputs
        sizes = self.settings.tolerance * np.abs(rows[0])
        slack = [sizes @ np.abs(seen[:, block]) for block in blocks(len(targets))]
        return ranking(rows[0] @ seen, targets, np.concatenate([targets[:0], *slack]))

    def separability(self, weights: Floats) -> Separability | None:
        """Whether some weights get every point right. Only a fixed bias is taken from `weights`."""
        if self._separability is None and self.classes and not self.model.hidden:
            fixed = None if self.settings.learn_bias else float(weights[-1])
            self._separability = separability(
                self.data.unscaled_inputs(),
                self.data.targets,
                self.classes,
                fixed,
                self.settings.tie,
                self.settings.terms,
            )
        return self._separability
