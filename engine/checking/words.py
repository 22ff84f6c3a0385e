"""What is said of a checked run."""

from collections.abc import Sequence

import numpy as np

from engine.checking.diagnosis import Explanation
from engine.checking.layouts import RunLayout
from engine.checking.rule import NEVER
from engine.checking.slips import Slip
from engine.document.document import Document
from engine.language import Phrase, joined, tr, trn
from engine.maths.arrays import Flags, Floats
from engine.maths.rounding import weight_digits
from engine.training.problem import Problem
from engine.words.equations import in_reading_order
from engine.words.numbers import bracketed, number, place, whole
from engine.words.sums import Sums

_SLIPS = {
    "labels-0-1": Phrase(
        "The update multiplies by y, with labels 0 and 1. A point with y = 0 then never moves "
        "the line. That rule needs labels −1 and +1."
    ),
    "signed-labels": Phrase("The error is y − p with labels −1 and +1. It needs labels 0 and 1."),
    "swapped-labels": Phrase(
        "{yes} and {no} have changed places, so every weight has the other sign."
    ),
    "sign": Phrase("Each step goes the wrong way. Look for a + that should be −, or the reverse."),
    "no-bias": Phrase("The bias is never updated. It should move like a weight whose input is 1."),
    "bias-rate": Phrase("The bias's update leaves out the rate. Multiply it by the rate too."),
    "bias": Phrase("The bias is updated, though here it is fixed."),
    "sum": Phrase("A batch's errors are added up, where the rule takes their mean."),
    "mean": Phrase("A batch's errors are averaged, where the rule adds them up."),
    "every-point": Phrase("Every point causes an update. Only a point that is wrong should."),
    "no-sigmoid": Phrase("The error uses the score in place of p. Put it through the sigmoid."),
    "rounded-probability": Phrase(
        "The error uses the prediction, 0 or 1, in place of p. Round only after training."
    ),
    "one-weight-at-a-time": Phrase(
        "Some weights move first, and the others then see their new values. Work out the error "
        "once, before changing any weight."
    ),
    "integers": Phrase(
        "The weights are kept as integers, which cuts off their decimals. Start them at 0.0, not 0."
    ),
    "skips-first": Phrase("The first point is left out. See where your loop over them starts."),
    "skips-last": Phrase("The last point is left out. See where your loop over them ends."),
    "plain": Phrase("The steps are plain: no shuffling, decay, penalty or other extras."),
    "late-start": Phrase(
        "The run began from weights of its own, so it was followed from its first row. Print the "
        "start weights too."
    ),
}
_TIES = {
    "mistake": Phrase("A score of 0 always counts as a mistake, which is another convention."),
    "yes": Phrase("A score of 0 predicts {yes}, which is another convention."),
    "no": Phrase("A score of 0 predicts {no}, which is another convention."),
    NEVER: Phrase("A score of 0 never counts as a mistake. Most books' convention uses ≤, not <."),
}
# These are choices that books make, and not mistakes.
_CONVENTIONS = {"tie", "sum", "mean", "rate", "start", "batch", "learner", "standardise", "plain"}
_CONVENTIONS |= {"bias", "late-start"}
_MOST_SUMS = 4


def slip_words(document: Document, slip: Slip, ours: Problem, theirs: Problem) -> str:
    if slip.key == "tie":
        return _TIES[theirs.settings.tie](**document.symbols)
    if slip.key == "rate":
        return _rate_words(ours, theirs)
    if slip.key == "start":
        start = in_reading_order(document, list(slip.rule["start"]))
        return tr("The weights start at {weights}.", weights=place(start))
    if slip.key == "standardise":
        if theirs.settings.standardise:
            return tr("The features are standardised.")
        return tr("The features are not standardised.")
    if slip.key == "learner":
        learner = tr("The learner is {learner}.", learner=theirs.loss.title())
        return joined([learner, _batch_words(theirs)])
    if slip.key == "batch":
        return _batch_words(theirs)
    return _SLIPS[slip.key](**document.symbols)


def _batch_words(theirs: Problem) -> str:
    if theirs.batch == 1:
        return tr("Each step uses one point.")
    if theirs.settings.summed:
        return tr("Each step uses the sum over all the points.")
    return tr("Each step uses the mean over all the points.")


def _rate_words(ours: Problem, theirs: Problem) -> str:
    rate = abs(theirs.rate)
    if ours.loss is not theirs.loss or not (ours.settings.rate or ours.loss.mistake_driven):
        return tr("The rate is {rate}.", rate=number(rate))
    words = tr(
        "The rate is in effect {rate}, not {usual}.", rate=number(rate), usual=number(ours.rate)
    )
    if ours.loss.mistake_driven and rate == 2 * ours.rate:
        return joined([words, tr("With labels −1 and +1, y − ŷ is ±2, which doubles each step.")])
    return words


def explanation_words(document: Document, found: Sequence[Explanation], ours: Problem) -> str:
    told = [
        joined(slip_words(document, slip, ours, each.match.replay.problem) for slip in each.slips)
        for each in found
    ]
    if len(found) > 1:
        lead = tr("More than one thing would give these rows. A longer run may tell them apart.")
        return joined([lead, *(f"({turn}) {words}" for turn, words in enumerate(told, 1))])
    match = found[0].match
    if match.has_specks:
        told[0] += f" {speck_words()}"
    if match.is_chaotic:
        told[0] += f" {chaos_words(int(match.layout.steps(match.replay)[match.rows - 1]))}"
    if found[0].keys <= _CONVENTIONS and match.replay.rule.settings.tie != NEVER:
        return f"{tr('Your run is right under other settings.')} {told[0]}"
    if len(found[0].slips) == 1:
        return f"{tr('One slip gives your whole run.')} {told[0]}"
    return f"{tr('Together, these give your whole run.')} {told[0]}"


def speck_words() -> str:
    return tr(
        "Somewhere a score is 0 on paper, and your computer's rounding left a speck such as 10⁻¹⁷ "
        "that settled the tie the other way. Ties are only a convention."
    )


def chaos_words(step: int) -> str:
    return tr(
        "After step {step} nothing can be checked: at this rate each step magnifies rounding, so "
        "no two programs agree. Try a lower rate.",
        step=whole(step),
    )


def same_rows_words() -> str:
    return tr(
        "Every row has the same weights. If they should have changed, you may have saved one "
        "array many times: use history.append(w.copy())."
    )


def matching_words(layout: RunLayout, rows: int) -> str:
    count = rows - (not layout.counts[0])
    if layout.counts[rows - 1] != count:
        return trn("Your {count} row matches the rule.", "All {count} rows match the rule.", rows)
    if layout.unit == "updates":
        return trn(
            "Your {count} update matches the rule.", "All {count} updates match the rule.", count
        )
    if layout.unit == "passes":
        return trn(
            "Your {count} pass matches the rule.", "All {count} passes match the rule.", count
        )
    return trn("Your {count} step matches the rule.", "All {count} steps match the rule.", count)


def differing_words(before: int, step: int, is_exact: bool) -> str:
    """Rows that are passes show only that some step since the row before went wrong."""
    if not step:
        return tr("Your first row differs from the start weights.")
    if is_exact:
        return tr("Step {step} is the first that differs.", step=whole(step))
    return tr(
        "Your run first differs at step {step}. It left the rule somewhere after step {before}.",
        step=whole(step),
        before=whole(before),
    )


def layout_words(layout: RunLayout) -> list[str]:
    words = []
    if layout.columns.guesses_bias:
        words.append(tr("Your first weight was read as the bias."))
    if not layout.columns.has_bias:
        words.append(tr("Your rows have no bias, so only the weights were compared."))
    return words


def plain_sums(names: list[str], weights: Floats, chosen: Sequence[int]) -> Sums:
    return tuple((f"{names[at]} = ", _weight(weights[at])) for at in chosen)


def own_sums(
    names: list[str], before: Floats, after: Floats, rule: Floats, chosen: Sequence[int]
) -> Sums:
    """Each weight as the one before it plus the student's change."""
    if np.array_equal(before, after):
        return (("", tr("no change")),)
    if not np.isfinite(after).all():
        return plain_sums(names, after, chosen)
    sums = []
    for at in chosen:
        digits = digits_apart(after[at], rule[at])
        old, new = (float(f"{value:.{digits + 3}g}") for value in (before[at], after[at]))
        change = bracketed(number(new - old, digits))
        sums.append((f"{names[at]} = {number(old, digits)} + {change} = ", number(new, digits)))
    return tuple(sums)


def digits_apart(theirs: float, ours: float) -> int:
    """Enough digits to show that two weights differ, where they do."""
    usual = weight_digits(theirs)
    apart = (n for n in range(usual, 11) if f"{theirs:.{n}g}" != f"{ours:.{n}g}")
    return next(apart, usual)


def weights_to_show(in_order: list[int], agrees: Flags) -> list[int]:
    """All of them if they fit; otherwise the first that differ."""
    most = _MOST_SUMS if len(in_order) <= _MOST_SUMS else _MOST_SUMS - 1
    return sorted(sorted(in_order, key=lambda at: bool(agrees[at]))[:most], key=in_order.index)


def _weight(value: float) -> str:
    return number(value, 6) if np.isfinite(value) else str(value).replace("-", "−")
