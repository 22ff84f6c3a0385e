"""Where things stand, in a sentence: how a run ended, and what the points allow."""

from engine.document import Document, Pin
from engine.endings import Ending
from engine.explain.equations import crossing_words
from engine.explain.numbers import counted, number
from engine.frame import Frame, Standing
from engine.maths.ties import predicted_classes
from engine.problem import Problem, Tally
from engine.verdict import Verdict, verdict_on

NO_PERCEPTRON_FIT = (
    "The perceptron has no best fit: to it, every separating line is as good as another."
)


def boundary_kind(document: Document) -> str:
    """What the model can draw, to follow "a" or "no"."""
    if document.settings.terms:
        return "boundary made of these terms"
    if not document.is_yes_no:
        return "set of linear scores"
    kind = ("single cut", "straight line", "plane")[document.features - 1]
    return kind if document.settings.learn_bias else f"{kind} with this fixed bias"


def _these(document: Document) -> str:
    return "the training points" if document.settings.holdout else "these points"


def ending_words(frame: Frame, ending: Ending) -> str:
    now = frame.now
    steps = counted(now.step, "step")
    if ending is Ending.SEPARATED:
        trainer = frame.timeline.trainer
        clean = trainer.pass_of(trainer.end_of_quiet_pass(now))
        return f"Separated after {counted(now.updates, 'update')}: pass {clean:,} had no mistakes."
    if ending is Ending.LIMIT:
        return _limit_words(frame)
    every = "Every training point" if frame.test else "Every point"
    usual_cut = " at a threshold of 0.5" if frame.document.cut else ""
    return {
        Ending.NOT_SEPARABLE: (
            f"No {boundary_kind(frame.document)} can separate {_these(frame.document)}, "
            "so the perceptron would never stop."
        ),
        Ending.CONVERGED: f"Converged after {steps}: the weights have settled.",
        Ending.WEIGHTS_GROWING: (
            f"{every} is right{usual_cut}, so the weights would now grow without limit."
        ),
        Ending.LOSS_RISING: (
            f"The loss has risen to {number(frame.tally.loss or 0)}: the steps are too large."
        ),
        Ending.DIVERGED: f"Diverged after {steps}. These are the last finite weights.",
    }[ending]


def _limit_words(frame: Frame) -> str:
    problem = frame.problem
    stopped = f"Stopped after {counted(frame.now.step, 'step')}"
    confusion = frame.tally.confusion
    if not frame.step:
        return f"{stopped}."
    if problem.loss.mistake_driven:
        verdict = verdict_on(frame)
        unfinished = verdict and verdict.separable and confusion and confusion.mistakes
        return f"{stopped}: separable, but not there yet." if unfinished else f"{stopped}."
    if problem.loss.has_margins or (problem.settings.shuffle and problem.steps_per_pass > 1):
        return f"{stopped}. Steps like these jitter around the best fit and never quite settle."
    return f"{stopped}, before the weights had settled."


def fit_words(frame: Frame) -> str:
    if frame.fit == "optimum" and frame.problem.l2:
        loss = number(frame.tally.loss or 0)
        return f"Best fit: the loss is {loss}, and any lower would cost more in penalty."
    if frame.fit == "optimum":
        return f"Best fit: no weights do better than this loss of {number(frame.tally.loss or 0)}."
    if not frame.tally.count:
        return "There is no best fit without points."
    if frame.fit == "none":
        return NO_PERCEPTRON_FIT
    return "There is no best fit: the loss keeps falling as the weights grow without limit."


def rise_words(frame: Frame) -> str:
    before, after = frame.loss_before_rise or 0, frame.tally.loss or 0
    return f"The loss rose from {number(before)} to {number(after)}: the step was too large."


def separability_words(document: Document, verdict: Verdict | None) -> str:
    points = document.points
    if not len(points):
        return ""
    if verdict is None or not document.has_classes:
        return ""
    if verdict.one_class:
        only = points.class_names[int(points.y[0])]
        return f"Every point is {only}, so there is nothing to tell apart yet."
    if verdict.separable:
        return f"A {boundary_kind(document)} can separate {_these(document)}."
    return f"No {boundary_kind(document)} can separate {_these(document)}."


def blame_words(document: Document, numbers: list[int]) -> str:
    """Names the few points that cannot all be right together."""
    if len(numbers) == 1:
        return f"Point {numbers[0] + 1:,} can never be right."
    *others, last = (f"{number + 1:,}" for number in sorted(numbers))
    named = f"Points {', '.join(others)} and {last}"
    if len(numbers) == 2 and (document.points.X[numbers[0]] == document.points.X[numbers[1]]).all():
        return f"{named} have different labels on the same spot."
    if len(numbers) > 6:
        named = f"The {len(numbers)} lit points"
    return f"{named} cannot {'both' if len(numbers) == 2 else 'all'} be right."


def no_line_words(frame: Frame) -> str:
    """Why there is no boundary, when every weight but the bias is 0; otherwise nothing."""
    document = frame.document
    if not document.has_classes or frame.weights[~document.model.is_bias].any():
        return ""
    names = document.points.class_names
    if not document.has_one_score:
        return "No boundary yet: the scores are the same everywhere."
    score = document.drawn(frame.weights)[-1:]
    everything = names[int(predicted_classes(score, document.settings.tie)[0])]
    opening = "No line" if document.features == 2 else "No boundary"
    opening += "" if frame.now.step or frame.weights.any() else " yet"
    return f"{opening}: every score is {number(frame.weights[-1])}, so everything is {everything}."


def undefined_words(document: Document, measure: str) -> str:
    """Why a measure has nothing to divide by."""
    yes = document.points.class_names[-1]
    if not len(document.points):
        return "there are no points"
    return {
        "precision": f"nothing was predicted {yes}",
        "recall": f"no point is {yes}",
    }.get(measure, f"nothing is or was predicted {yes}")


def side_words(document: Document, index: int) -> str:
    """The name of the region in which one class is predicted."""
    name = f"Predicts {document.points.class_names[index]}"
    if not document.is_yes_no:
        return name
    if document.has_threshold:
        return f"{name} · probability {'<>'[index]} {number(document.threshold)}"
    takes_ties = document.settings.tie == ("no", "yes")[index]
    return f"{name} · score {('≤≥' if takes_ties else '<>')[index]} 0"


def _tally_words(tally: Tally) -> str:
    if tally.confusion:
        return counted(tally.confusion.mistakes, "mistake")
    return f"squared error {number((tally.loss or 0) * tally.count)}"


def pin_words(document: Document, pin: Pin, tally: Tally) -> str:
    parts = [pin.name, _tally_words(tally)] if tally.count else [pin.name]
    if document.has_classes:
        where = (crossing_words(pin.weights, axis)[0] for axis in range(document.features))
        parts.append(f"crossings {' and '.join(where)}")
    return " · ".join(parts)


def learner_words(problem: Problem) -> str:
    return f"{problem.loss.title} · rate {number(problem.rate)}"


def standing_words(standing: Standing) -> str:
    """One learner in a race."""
    problem = standing.problem
    name = (
        learner_words(problem) if problem.settings.rate and not standing.fit else problem.loss.title
    )
    if standing.ending is Ending.DIVERGED:
        return f"{name} · diverged"
    name += " (no best fit)" * (standing.fit in ("none", "growing"))
    parts = [name, f"loss {number(standing.tally.loss or 0)}"]
    return " · ".join([*parts, _tally_words(standing.tally)] if standing.tally.confusion else parts)


def no_crossings_words(document: Document) -> str:
    """Why the panel lists no crossings or slope."""
    if not document.has_classes:
        return "Regression has no boundary. A weight is the change per unit; b is the value at 0."
    if not document.is_yes_no:
        return "The top score wins, so there is no single line to have crossings or a slope."
    return "A curved boundary has no single crossing or slope."
