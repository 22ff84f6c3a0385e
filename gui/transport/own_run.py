"""The caption's sums, and under them the student's own numbers for the same step."""

from dataclasses import replace

from engine.checking.beside import Beside, is_on_the_rules_run
from engine.document.document import Document
from engine.language import tr
from engine.words.numbers import whole
from engine.words.steps import Caption, names_in_sums
from gui.widgets.typesetting import TextRun, unbroken

_MOST_WEIGHTS = 3
_SPACE = TextRun("      ")


def _is_at_the_verdict(beside: Beside, document: Document) -> bool:
    return is_on_the_rules_run(document) and document.now.step == beside.verdict_step


def with_verdict(told: Caption, beside: Beside, document: Document) -> Caption:
    if not _is_at_the_verdict(beside, document):
        return told
    finding = beside.finding
    return replace(told, headline=finding.headline, sums=finding.rule_sums or told.sums)


def own_line(beside: Beside, document: Document) -> list[TextRun]:
    """At the first step that differs, the first wrong number is marked."""
    label, row = tr("Yours:"), beside.row_at(document)
    if row is None:
        return [TextRun(f"{label}  ", "own", True), TextRun(tr("nothing printed yet"), "muted")]
    is_unmarked = _is_at_the_verdict(beside, document)
    sums = beside.own_sums if is_unmarked else []
    if not (sums or beside.is_current(row, document)):
        label = tr("Yours, at step {step}:", step=whole(int(beside.steps[row])))
    runs = [TextRun(f"{label}  ", "own", True)]
    for arithmetic, result, is_wrong in sums or _weights(beside, row, document):
        wash = "own_wash" if is_wrong and is_unmarked else ""
        is_unmarked &= not is_wrong
        outcome = TextRun(unbroken(result), "own" if is_wrong else "ink", True, wash)
        runs += [TextRun(unbroken(arithmetic)), outcome, _SPACE]
    return runs[:-1]


def _weights(beside: Beside, row: int, document: Document) -> list[tuple[str, str, bool]]:
    names, agree = names_in_sums(document), beside.numbers_agree[row]
    return [
        (f"{names[at]} = ", beside.written(row, at)[1], not agree[at])
        for at in beside.columns[:_MOST_WEIGHTS]
    ]
