"""From the command's options to a Document and a goal."""

from argparse import Namespace
from dataclasses import fields, replace
from typing import TYPE_CHECKING

from engine.document import edits
from engine.document.document import Document
from engine.document.presets import preset_called
from engine.document.settings import Settings, why_no_terms
from engine.errors import InputError
from engine.files import documents
from engine.files.opening import Opened, blank, from_table, is_document
from engine.language import tr
from engine.maths.features import HIGHEST_DEGREE, polynomial_terms
from engine.maths.optimisers import PLAIN
from engine.maths.penalties import PENALTIES
from engine.training.problem import Problem
from engine.training.runner import FitBest, Goal, Train
from engine.words.numbers import parse_number

if TYPE_CHECKING:
    from engine.tables import ColumnChoice

TABLE_OPTIONS = (
    "features",
    "label",
    "sheet",
    "encoding",
    "yes",
    "yes_above",
    "leave_out",
    "count",
    "task",
)
# Each of these asks for arithmetic that can be checked in the table's own units.
_PAPER_OPTIONS = (
    "textbook",
    "rate",
    "start",
    "l2",
    "l1",
    "steps",
    "passes",
    "best_fit",
    "worksheet",
)


def has_overrides(options: Namespace) -> bool:
    """Whether any option says how to read the file or how to train."""
    given = {name for name, value in vars(options).items() if value is not None}
    return bool(given - {"command", "file", "language", "present", "speed"})


def is_paper_work(options: Namespace) -> bool:
    values = (getattr(options, name, None) for name in _PAPER_OPTIONS)
    return any(value is not None and value is not False for value in values)


def opened_by(options: Namespace) -> Opened:
    """The file that the options name, with the other options applied to it."""
    path = options.file
    if path and not is_document(path):
        from engine.tables import read_table, to_points

        choice = choice_of(options)
        imported = to_points(read_table(path, options.sheet, encoding=options.encoding), choice)
        opened = from_table(imported, options.standardise, is_paper_work(options))
    else:
        opened = Opened(documents.load(path), path=path) if path else Opened(blank())
        if given := [name for name in TABLE_OPTIONS if getattr(options, name) is not None]:
            opened = replace(_read_again(opened.document, options, given), path=path)
    return replace(opened, document=configured(opened.document, options))


def _read_again(document: Document, options: Namespace, given: list[str]) -> Opened:
    """Whatever the options leave unsaid stays as it was saved."""
    from engine.files.other_columns import with_columns
    from engine.tables.kept import table_of
    from engine.tables.rechoosing import overlaid

    if not (kept := table_of(document)):
        option = given[0].replace("_", "-")
        raise InputError(
            tr("--{option} is for reading a table, and no table was given.", option=option)
        )
    if options.sheet is not None:
        raise InputError(tr("--sheet is for a workbook. A document keeps only the one sheet."))
    if options.encoding is not None:
        raise InputError(tr("--encoding is for a text table, not for a document."))
    choice = overlaid(kept, choice_of(options), keeps_task=options.task is None)
    return with_columns(document, choice, standardise=options.standardise)


def choice_of(options: Namespace) -> "ColumnChoice":
    from engine.tables import ColumnChoice

    if options.yes and options.yes_above is not None:
        raise InputError(tr("--yes and --yes-above both pick the Yes class; give only one."))
    if (options.yes or options.yes_above is not None) and options.task not in (None, "classify"):
        raise InputError(
            tr(
                "{option} picks the Yes class, so it cannot go with --task {task}.",
                option="--yes" if options.yes else "--yes-above",
                task=options.task,
            )
        )
    return ColumnChoice(
        features=tuple(options.features or ()),
        label=options.label,
        yes=tuple(options.yes or ()),
        task=options.task or "classify",
        leave_out=tuple(options.leave_out or ()),
        yes_above=options.yes_above,
        count=options.count,
    )


def configured(document: Document, options: Namespace) -> Document:
    if options.textbook:
        document = preset_called(options.textbook).apply(document)
    given = {field.name: getattr(options, field.name, None) for field in fields(Settings)}
    changes = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in given.items()
        if value is not None
    }
    if options.degree is not None:
        if not 1 <= options.degree <= HIGHEST_DEGREE:
            raise InputError(tr("--degree must be from 1 to {limit}.", limit=HIGHEST_DEGREE))
        if options.degree > 1 and (reason := why_no_terms(document.points, Settings())):
            raise InputError(reason)
        changes["terms"] = polynomial_terms(document.features, options.degree)
    document = edits.with_settings(document, **changes)
    _refuse_contradictions(document, options)
    if options.start == ["random"]:
        start = edits.random_start(document.points, document.settings)
        document = edits.with_start(document, start)
    elif options.start:
        document = edits.with_start(
            document, [parse_number(text, as_in_english=True) for text in options.start]
        )
    if options.threshold is not None:
        document = edits.with_threshold(document, options.threshold)
    return document


def _refuse_contradictions(document: Document, options: Namespace) -> None:
    loss, hidden = document.loss, document.settings.hidden
    if options.threshold is not None and not document.has_threshold:
        raise InputError(
            tr(
                "--threshold needs yes/no points and a learner with probabilities, such as "
                "logistic."
            )
        )
    _refuse_foreign_methods(document, options)
    if options.tie and not document.is_yes_no:
        raise InputError(tr("--tie is only for yes/no points."))
    if options.activation and not hidden:
        raise InputError(tr("--activation needs --hidden."))
    if options.best_fit and hidden:
        raise InputError(tr("--best-fit cannot go with --hidden: no solver finds it."))
    if options.best_fit and loss.mistake_driven:
        raise InputError(
            tr(
                "--best-fit cannot go with the {learner} learner, which finds all separating "
                "lines equally good.",
                learner=loss.key,
            )
        )
    if options.best_fit and not document.settings.has_best_fit(document.points):
        raise InputError(
            tr(
                "--best-fit with {option} is only for logistic and least squares, not {learner}.",
                option="--l1" if document.settings.l1 else "--balance",
                learner=loss.key,
            )
        )
    if options.best_fit and options.optimiser not in (None, PLAIN.key):
        raise InputError(tr("--best-fit takes no steps, so it cannot go with --optimiser."))


def _refuse_foreign_methods(document: Document, options: Namespace) -> None:
    loss = document.loss
    for key in PENALTIES if loss.mistake_driven else ():
        if getattr(options, key, None):
            raise InputError(
                tr(
                    "--{option} cannot go with the {learner} learner, which has no penalty.",
                    option=key,
                    learner=loss.key,
                )
            )
    if options.optimiser not in (None, PLAIN.key) and loss.mistake_driven:
        raise InputError(
            tr(
                "--optimiser {name} cannot go with the perceptron, which has its own rule. "
                "Add --learner logistic.",
                name=options.optimiser,
            )
        )
    if options.keep not in (None, "last") and not loss.mistake_driven:
        raise InputError(
            tr("--keep is only for the perceptron, not the {learner} learner.", learner=loss.key)
        )
    if options.balance and not document.has_classes:
        raise InputError(tr("--balance is for classes, not regression."))


def goal_of(options: Namespace, document: Document) -> Goal:
    """How long the options ask to train for, or None if they do not say."""
    if options.best_fit:
        return FitBest()
    steps = steps_asked(options, document)
    return None if steps is None else Train(document.now.step + steps, to_any_ending=False)


def steps_asked(options: Namespace, document: Document) -> int | None:
    steps: int | None = options.steps
    if options.passes is not None:
        steps = options.passes * Problem(document.points, document.settings).steps_per_pass
    return steps
