"""`boundary-lab homework`: questions in many variants, with no window."""

from argparse import Namespace
from dataclasses import replace

from engine.document.edits import with_start
from engine.errors import InputError
from engine.export.saving import check_ending, exported_words, with_key
from engine.language import tr
from engine.lessons.homework.course import STEP_SETTINGS, UNUSED_SETTINGS, Course, unused_words
from engine.lessons.homework.dealing import Plan
from engine.lessons.homework.step_exercise import steps_per_pass
from engine.lessons.paper_challenges import Count, Predict
from engine.maths.geometry import Line
from engine.words.numbers import either, parse_number
from gui.cli.drawing import start_qt
from gui.cli.export import refuse_to_replace
from gui.cli.output import say
from gui.cli.setup import opened_by
from gui.export.homework import FORMATS, homework_job
from gui.export.jobs import run_now
from gui.theme.style import wear
from gui.theme.theme import Theme

# The kinds that each option bears on. Any option that is not here bears on them all.
_BEARS_ON: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*UNUSED_SETTINGS, "activation", "degree", "best_fit"), ()),
    **dict.fromkeys((*STEP_SETTINGS, "start", "steps", "passes"), (Predict.key,)),
    "learner": (Predict.key, Count.key),
    "threshold": (Count.key,),
}
_SPELT = {"summed": "--sum", "learn_bias": "--no-bias", "best_fit": "--best-fit"}


def homework(options: Namespace) -> int:
    out, kinds = options.out, tuple(kind.upper() for kind in options.kinds)
    check_ending(out, list(FORMATS))
    paths = with_key(out) if out.suffix.lower() == ".pdf" else [out]
    refuse_to_replace(paths, options)
    _refuse_what_does_not_apply(options, kinds)
    # The start is for the homework's two features, however many the file has.
    opened = opened_by(Namespace(**vars(options) | {"start": None}))
    course = _course(Course.of(opened.document), options)
    plan = Plan(course, kinds, options.variants, options.seed or 0)
    start_qt()
    wear(Theme())
    run_now(homework_job(out, plan))
    say([unused_words(opened.document) if opened.path else "", exported_words(paths)])
    return 0


def _course(course: Course, options: Namespace) -> Course:
    if options.start and options.start != ["random"]:
        start = with_start(
            course.document, [parse_number(text, as_in_english=True) for text in options.start]
        ).start
        course = replace(course, start=Line(*start.tolist()))
    if options.passes is not None:
        return replace(course, steps=options.passes * steps_per_pass(course))
    return course if options.steps is None else replace(course, steps=options.steps)


def _refuse_what_does_not_apply(options: Namespace, kinds: tuple[str, ...]) -> None:
    for name, wanted in _BEARS_ON.items():
        value = getattr(options, name)
        # Homework is never standardised, so --no-standardise is met.
        if value is None or set(wanted) & set(kinds) or (name, value) == ("standardise", False):
            continue
        option = _SPELT.get(name, f"--{name}")
        if wanted:
            raise InputError(
                tr("{option} needs the kind {kinds}.", option=option, kinds=either(wanted))
            )
        raise InputError(
            tr(
                "{option} cannot go with homework, which takes plain steps on its own few points.",
                option=option,
            )
        )
