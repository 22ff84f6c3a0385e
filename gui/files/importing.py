"""From a table to a document: at once where nothing is in doubt, and otherwise by way of a preview.

These functions run behind the window.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from engine.errors import InputError
from engine.files.opening import Opened, from_table
from engine.language import joined, tr
from engine.progress import Progress, part
from engine.tables import ColumnChoice, Imported, Table, read_table, to_points
from engine.tables.choosing import first_choice
from engine.tables.guessing import guess_label, rival_labels, saved_label
from engine.tables.notes import rivals_words

_FIRST_ROWS = 50


@dataclass(frozen=True)
class Proposal:
    """A table, a choice of its columns, and the document that they make or why they make none."""

    table: Table
    first_rows: list[list[str]]
    choice: ColumnChoice
    opened: Opened | None = None
    note: str = ""
    # Nothing is left to ask.
    certain: bool = False


def propose_file(
    path: Path, sheet: str | None, progress: Progress, encoding: str | None = None
) -> Proposal:
    return propose(
        read_table(path, sheet, part(progress, 0, 0.7), encoding), part(progress, 0.7, 1)
    )


def propose(table: Table, progress: Progress) -> Proposal:
    choice = first_choice(table)
    if choice.label is None:
        missing = tr("No label column was found: the table has only one column to use.")
        if len(table.columns) > 1:
            missing = tr(
                "No label column was found; add one that holds a few values such as 0 and 1."
            )
        raise InputError(joined([missing, table.lack]))
    proposal = Proposal(table, table.preview(_FIRST_ROWS), choice)
    try:
        # With Yes left for the reader to guess, its note says which value it took.
        imported = to_points(table, replace(choice, yes=_yes_to_state(table, choice)), progress)
    except InputError as error:
        return _refused(proposal, error)
    proposal = _accepted(proposal, imported)
    features = [table.column(name) for name in choice.features]
    if choice.task != "regress" and (
        rivals := rival_labels(table, table.column(choice.label), features)
    ):
        doubt = rivals_words(choice.label, [column.name for column in rivals])
        return replace(proposal, note=joined([doubt, proposal.note]))
    if choice.task == "regress" and not saved_label(table) and not guess_label(table, "classify"):
        missing = tr("No label column was found, so a column of numbers is predicted instead.")
        return replace(proposal, note=joined([missing, proposal.note]))
    # Only Unicode is known for sure; any other encoding is a guess, to be looked at.
    is_guessed = table.encoding is not None and not table.encoding.startswith("utf")
    return replace(
        proposal, certain=imported.unambiguous and len(table.sheets) <= 1 and not is_guessed
    )


def _yes_to_state(table: Table, choice: ColumnChoice) -> tuple[str, ...]:
    return choice.yes if len(table.column(choice.label or "").values or ()) > 2 else ()


def revise(proposal: Proposal, choice: ColumnChoice, progress: Progress) -> Proposal:
    proposal = replace(proposal, choice=choice)
    try:
        return _accepted(proposal, to_points(proposal.table, choice, progress))
    except InputError as error:
        return _refused(proposal, error)


def _accepted(proposal: Proposal, imported: Imported) -> Proposal:
    return replace(proposal, opened=from_table(imported), note=imported.cautions)


def _refused(proposal: Proposal, error: InputError) -> Proposal:
    return replace(proposal, opened=None, note=str(error))
