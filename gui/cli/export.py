"""`boundary-lab export`: write a file with no window. Only pictures load Qt."""

import os
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from engine.document.notation import Notation
from engine.document.presets import preset_called
from engine.errors import InputError
from engine.export import points, script, steps
from engine.export.saving import TextFormat, check_ending, exported_words, spare_inputs, with_key
from engine.files.atomic import write_whole
from engine.files.shipped import title_of
from engine.language import joined, tr
from engine.lessons import lesson
from engine.progress import unwatched
from engine.training.runner import Runner
from engine.words.numbers import either
from gui.cli.output import say
from gui.cli.setup import goal_of, opened_by

_PICTURES = (".png", ".svg", ".pdf")
_ENDINGS = (*_PICTURES, ".gif", *steps.FORMATS, ".py")
_LARGEST_GIF_SIDE = 2000
# Options that are False, and not None, when left out.
_SWITCHES = ("equation", "step_table", "worksheet")


def export(options: Namespace) -> int:
    out = options.out
    spare_inputs(out, [options.file])
    if path := _lesson_file(options.file):
        return _export_handout(path, options)
    if options.answers:
        raise InputError(tr("--answers is for the handout of a lesson."))
    _refuse_what_does_not_apply(options)
    paths = with_key(out) if options.worksheet else [out]
    refuse_to_replace(paths, options)
    opened = opened_by(options)
    document, remarks = opened.document, [opened.remark, exported_words(paths)]
    goal = goal_of(options, document)
    if write := _text_format(options):
        frame = Runner().frame(replace(document, rivals=()), goal)
        write_whole(out, write(frame, unwatched))
        if write is not points.scored_points and not (goal or frame.step):
            remarks.append(tr("It holds no steps; to take some, add --steps N or --passes N."))
    else:
        from gui.cli.drawing import draw

        draw(options, document, goal)
    say([remarks[0], joined(remarks[1:])])
    return 0


def _lesson_file(file: Path) -> Path | None:
    """A lesson's own file, or that of the built-in lesson with this title."""
    if file.suffix.lower() == lesson.SUFFIX:
        return file
    titled = {
        title.casefold(): path
        for key, path in lesson.built_in().items()
        for title in (key, title_of(key))
    }
    return None if os.path.lexists(file) else titled.get(str(file).casefold())


def _export_handout(path: Path, options: Namespace) -> int:
    given = {name for name, value in vars(options).items() if value is not None}
    switches = {name for name in given if getattr(options, name) is False} & set(_SWITCHES)
    if given - switches - {"command", "file", "out", "force", "answers", "textbook", "language"}:
        raise InputError(tr("A lesson's handout takes only --answers, --textbook and --force."))
    check_ending(options.out, [".pdf"])
    refuse_to_replace([options.out], options)
    written = lesson.load(path)
    from gui.cli.drawing import draw_handout

    notation = preset_called(options.textbook).notation if options.textbook else Notation()
    draw_handout(written, options.out, options.answers, notation)
    say([exported_words([options.out])])
    return 0


def refuse_to_replace(paths: Sequence[Path], options: Namespace) -> None:
    for path in paths:
        spare_inputs(path, [options.file])
        if os.path.lexists(path) and not options.force:
            raise InputError(
                tr("“{name}” already exists; to replace it, add --force.", name=path.name)
            )


def _text_format(options: Namespace) -> TextFormat | None:
    suffix = options.out.suffix.lower()
    if suffix == ".csv" and not options.step_table:
        return points.scored_points
    return script.script if suffix == ".py" else steps.FORMATS.get(suffix)


def _refuse_what_does_not_apply(options: Namespace) -> None:
    suffix = options.out.suffix.lower()
    check_ending(options.out, _ENDINGS)
    for option, given, suffixes in (
        ("--view", options.view, _PICTURES),
        ("--title", options.title, _PICTURES),
        ("--equation", options.equation, _PICTURES),
        ("--step-table", options.step_table, tuple(steps.FORMATS)),
        ("--worksheet", options.worksheet, (".pdf",)),
        ("--size", options.size, (*_PICTURES, ".gif")),
    ):
        if given and suffix not in suffixes:
            raise InputError(
                tr(
                    "{option} is for {endings}, not for {ending}.",
                    option=option,
                    endings=either(suffixes),
                    ending=suffix,
                )
            )
    if options.size and suffix == ".gif" and max(options.size) > _LARGEST_GIF_SIDE:
        raise InputError(
            tr("--size can be at most {limit} either way for a GIF.", limit=_LARGEST_GIF_SIDE)
        )
    if options.worksheet and (options.title or options.equation):
        raise InputError(tr("--title and --equation are for pictures, not for a worksheet."))
    if options.size and options.worksheet:
        raise InputError(tr("--size cannot go with --worksheet, which is always A4."))
