"""Where things stand, in a sentence: how a run ended, and what the points allow."""

from engine.document import Document
from engine.endings import Ending
from engine.explain.numbers import counted, number
from engine.frame import Frame
from engine.maths.separability import Separability
from engine.maths.ties import predicted_classes


def boundary_kind(document: Document) -> str:
    """What the model can draw, to follow "a" or "no"."""
    if document.settings.terms:
        return "boundary made of these terms"
    if not document.is_yes_no:
        return "set of linear scores"
    kind = ("single cut", "straight line", "plane")[document.features - 1]
    return kind if document.settings.learn_bias else f"{kind} with this fixed bias"


def ending_words(frame: Frame, ending: Ending, verdict: Separability | None) -> str:
    now = frame.now
    steps = counted(now.step, "step")
    if ending is Ending.SEPARATED:
        trainer = frame.timeline.trainer
        clean = trainer.pass_of(trainer.end_of_quiet_pass(now))
        return f"Separated after {counted(now.updates, 'update')}: pass {clean:,} had no mistakes."
    if ending is Ending.LIMIT:
        return _limit_words(frame, verdict)
    return {
        Ending.NOT_SEPARABLE: (
            f"No {boundary_kind(frame.document)} can separate these points, "
            "so the perceptron would never stop."
        ),
        Ending.CONVERGED: f"Converged after {steps}: the weights have settled.",
        Ending.WEIGHTS_GROWING: (
            "Every point is right, so the weights would now grow without limit."
        ),
        Ending.LOSS_RISING: (
            f"The loss has risen to {number(frame.tally.loss or 0)}: the steps are too large."
        ),
        Ending.DIVERGED: f"Diverged after {steps}. These are the last finite weights.",
    }[ending]


def _limit_words(frame: Frame, verdict: Separability | None) -> str:
    problem = frame.problem
    stopped = f"Stopped after {counted(frame.now.step, 'step')}"
    confusion = frame.tally.confusion
    if not frame.step:
        return f"{stopped}."
    if problem.loss.mistake_driven:
        unfinished = verdict and verdict.separable and confusion and confusion.mistakes
        return f"{stopped}: separable, but not there yet." if unfinished else f"{stopped}."
    if problem.loss.has_margins or (problem.settings.shuffle and problem.steps_per_pass > 1):
        return f"{stopped}. Steps like these jitter around the best fit and never quite settle."
    return f"{stopped}, before the weights had settled."


def fit_words(frame: Frame) -> str:
    if frame.fit == "optimum":
        return f"Best fit: no weights do better than this loss of {number(frame.tally.loss or 0)}."
    if not frame.tally.count:
        return "There is no best fit without points."
    if frame.fit == "none":
        return "The perceptron has no best fit: to it, every separating line is as good as another."
    return "There is no best fit: the loss keeps falling as the weights grow without limit."


def rise_words(frame: Frame) -> str:
    before, after = frame.loss_before_rise or 0, frame.tally.loss or 0
    return f"The loss rose from {number(before)} to {number(after)}: the step was too large."


def separability_words(document: Document, verdict: Separability | None) -> str:
    points = document.points
    if not len(points):
        return "No points yet."
    if document.has_classes and len(points) < 100_000 and points.y.min() == points.y.max():
        only = points.class_names[int(points.y[0])]
        return f"Every point is {only}, so there is nothing to tell apart yet."
    if verdict is None:
        return ""
    if verdict.separable:
        return f"A {boundary_kind(document)} can separate these points."
    return f"No {boundary_kind(document)} can separate these points."


def blame_words(document: Document, verdict: Separability, numbers: list[int]) -> str:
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
    opening = "No line" if frame.now.step or frame.weights.any() else "No line yet"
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
