"""Checks a student's run against the rule."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from engine.checking import words
from engine.checking.comparing import Match, compared, follow, in_their_units, to_axes
from engine.checking.diagnosis import Explanation, explanations
from engine.checking.finding import Convention, Finding
from engine.checking.hints import hint
from engine.checking.layouts import RunLayout, layouts_of
from engine.checking.printed import PrintedRun
from engine.checking.replay import Bench, OutOfWork, Replay
from engine.checking.rule import Rule
from engine.checking.slips import CAUSES
from engine.checking.working import WorkedStep, working
from engine.document import edits
from engine.document.document import Document
from engine.errors import InputError
from engine.language import joined, tr
from engine.maths.arrays import Flags, Floats
from engine.training.problem import Problem
from engine.words.numbers import whole

# In the replay's units: for the rule itself, and for the search beyond the length of the run.
_MOST_WORK, _SEARCH_WORK = 8_000_000, 600_000
# For setting the rule beside the rows after the first that differs.
_COMPARING_WORK, _COMPARING_A_STEP = 100_000, 20
# Single precision overflows soon after this.
_HUGE = 1e30


@dataclass(frozen=True)
class _Reason:
    words: str = ""
    cause: str | None = None
    offer: Convention | None = None


def check_run(document: Document, run: PrintedRun, steps: int | None = None) -> Finding:
    """By the document's start weights and settings. The run must reach `steps`, if given."""
    document = edits.reset(replace(document, rivals=()))
    problem = Problem(document.points, document.settings)
    if not problem.data.count:
        raise InputError(tr("There are no points to check the run on. Open your data first."))
    rule = Rule(document.settings, problem.to_trained(document.start))
    try:
        with np.errstate(all="ignore"):
            replay = Replay(Bench(document.points, _MOST_WORK, problem.data), rule)
            return _checked(document, replay, layouts_of(run, problem, rule.start), steps)
    except OutOfWork:
        raise InputError(
            tr("Replaying so many steps on these points would take too long. Check a shorter run.")
        ) from None


def follows_the_rule(document: Document, run: PrintedRun) -> bool:
    """Quick, since it looks for no cause."""
    problem = Problem(document.points, document.settings)
    rule = Rule(document.settings, problem.to_trained(document.start))
    with suppress(OutOfWork), np.errstate(all="ignore"):
        replay = Replay(Bench(document.points, _SEARCH_WORK, problem.data), rule)
        return _best_match(replay, layouts_of(run, problem, rule.start)).is_whole
    return False


def _checked(
    document: Document, replay: Replay, layouts: list[RunLayout], steps: int | None
) -> Finding:
    match = _best_match(replay, layouts)
    if match.is_whole and not match.has_specks:
        return _followed(document, match, steps)
    if match.rows == match.layout.columns.sound_rows:
        return _differing(document, match, _Reason(hint(match)))
    found = _searched(match, layouts)
    if found:
        return _differing(
            document, _as_explained(match, found[0]), _reason(document, found, replay)
        )
    if match.has_specks:
        text = joined([tr("Your run is right."), words.speck_words()])
        return _differing(document, match, _Reason(text, "tie"))
    return _differing(document, match, _Reason(hint(match)))


def _searched(match: Match, layouts: list[RunLayout]) -> list[Explanation]:
    """The length of a run buys work only for slips that go on agreeing with it."""
    replay, bench, spare = match.replay, match.replay.bench, match.replay.bench.work
    steps = match.layout.steps(replay)
    bench.work, bench.reserve = _SEARCH_WORK, min(8 * int(steps[-1]) * replay.cost, _MOST_WORK)
    bench.earn(8 * int(steps[min(match.rows, len(steps) - 1)]) * replay.cost)
    found = explanations(match, layouts)
    bench.work = spare
    return found


def _best_match(replay: Replay, layouts: list[RunLayout]) -> Match:
    """The reading under which the most changes agree; among equals, the likeliest."""
    matches: list[Match] = []
    for layout in layouts:
        if layout.suits(replay.problem):
            try:
                match = follow(replay, layout)
            except OutOfWork:
                # An unlikely reading, such as passes over a huge table, must not stop the check.
                if matches and not _begins_well(replay, layout):
                    continue
                raise
            matches.append(match)
            if match.is_exact:
                break
    best = matches[-1]
    if not best.is_exact:
        best = max(matches, key=lambda match: match.evidence)
    if best.is_whole and not best.layout.counts[-1]:
        raise InputError(tr("The run has only the start weights. Print them after each step too."))
    if best.is_chaotic and not best.evidence:
        raise InputError(words.chaos_words(0))
    return best


def _begins_well(replay: Replay, layout: RunLayout) -> bool:
    rows = slice(0, 2)
    with suppress(OutOfWork):
        return bool(compared(replay, layout, rows)[1].all())
    return False


def _as_explained(best: Match, explanation: Explanation) -> Match:
    """The rule beside the rows, read in the way that the explanation found them to be."""
    layout, theirs = explanation.match.layout, explanation.match.replay.problem
    if layout.unit == "steps" and theirs.steps_per_pass == 1 < best.replay.problem.steps_per_pass:
        return best
    if (np.diff(layout.counts) == 0).any():
        layout = replace(layout, counts=layout.counts[0] + np.arange(len(layout.counts)))
    with suppress(OutOfWork):
        match = follow(best.replay, layout)
        if match.rows < layout.columns.sound_rows:
            return match
    return best


def _reason(document: Document, found: list[Explanation], replay: Replay) -> _Reason:
    text = words.explanation_words(document, found, replay.problem)
    if len(found) > 1:
        return _Reason(text)
    slips, theirs = found[0].slips, found[0].match.replay
    # Where the weights began is no slip, so one more may still be the cause.
    others = [slip.key for slip in slips if slip.key not in ("start", "late-start")]
    cause = others[0] if len(others) == 1 and others[0] in CAUSES else None
    settings = [slip for slip in slips if slip.is_a_setting]
    changes = {name: value for slip in settings for name, value in slip.settings.items()}
    has_start = "start" in found[0].keys
    start = theirs.problem.to_axis(theirs.rule.start) if has_start else None
    return _Reason(text, cause, Convention(changes, start) if settings else None)


def _followed(document: Document, match: Match, steps: int | None) -> Finding:
    """Every row agrees that can be compared. The run may yet have blown up, or stopped early."""
    replay, layout = match.replay, match.layout
    last = int(layout.steps(replay, slice(match.rows - 1, match.rows))[0])
    remark = ""
    if match.rows > 2 and not layout.columns.changes[-1] and layout.counts[0]:
        remark = words.same_rows_words()
    if match.is_chaotic:
        remark = words.chaos_words(last)
    elif match.rows < len(layout.counts):
        step = int(layout.steps(replay, slice(match.rows, match.rows + 1))[0])
        if np.abs(replay.after(step)).max() < _HUGE:
            return _differing(document, match, _Reason(hint(match)))
        remark = tr(
            "After step {step} your run blows up, and so does the rule. Try a lower rate.",
            step=whole(last),
        )
    elif steps and steps > last:
        moved = (replay.at(np.arange(last, steps + 1)) != replay.after(last)).any(axis=1)
        if moved.any():
            stops = tr(
                "Your run stops at step {last}, but the rule goes on to step {steps}.",
                last=whole(last),
                steps=whole(steps),
            )
            reason = _Reason(words.matching_words(layout, match.rows))
            found = _finding(document, match, WorkedStep(stops), reason)
            return replace(found, first_difference=last + int(moved.argmax()))
    headline = words.matching_words(layout, match.rows)
    return _finding(document, match, WorkedStep(headline), _Reason(remark))


def _differing(document: Document, match: Match, reason: _Reason) -> Finding:
    found = _finding(document, match, working(document, match), reason)
    return replace(found, first_row=match.rows, first_difference=int(found.steps[match.rows]))


def _finding(document: Document, match: Match, worked: WorkedStep, reason: _Reason) -> Finding:
    replay, layout, columns = match.replay, match.layout, match.layout.columns
    steps = layout.steps(replay)

    def compare_all() -> tuple[Floats, Flags]:
        # The verdict is known. Over very many points, its later rows are not worth a long wait.
        replay.bench.work = _COMPARING_WORK + _COMPARING_A_STEP * int(steps[-1])
        replay.go_towards(int(steps[-1]))
        expected = np.full(columns.weights.shape, np.nan)
        agrees = np.zeros(expected.shape, bool)
        known = steps <= replay.last_step
        rows = slice(0, min(columns.sound_rows, int(known.sum())))
        expected[known] = to_axes(replay, replay.at(steps[known]))
        agrees[rows] = compared(replay, layout, rows)[1]
        return expected, agrees

    weights = columns.weights
    if not columns.has_bias and match.is_whole:
        weights = weights.copy()
        weights[:, -1] = in_their_units(replay, layout, replay.at(steps))[:, -1]
    return Finding(
        document=document,
        steps=steps,
        weights=weights if columns.on_axes else to_axes(replay, weights),
        rows_are=layout.unit,
        first_row=None,
        first_difference=None,
        cause=reason.cause,
        headline=worked.headline,
        rule_sums=worked.rule_sums,
        own_sums=worked.own_sums,
        wrong_sums=worked.wrong_sums,
        explanation=joined([reason.words, *words.layout_words(layout)]).strip(),
        offer=reason.offer,
        compare_all=compare_all,
    )
