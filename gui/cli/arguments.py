"""The command's options."""

import argparse
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TypeVar

from engine import language
from engine.document.presets import PRESETS
from engine.document.settings import KEEPS
from engine.errors import InputError
from engine.files import languages
from engine.language import Phrase, tr
from engine.maths.losses import LOSSES, every_loss
from engine.maths.models import ACTIVATIONS
from engine.maths.optimisers import OPTIMISERS
from engine.maths.ties import TIE_RULES
from engine.words.numbers import parse_amount, parse_batch, parse_number, parse_whole
from gui.cli.argparse_words import argparse_in_our_words
from gui.cli.output import say

Value = TypeVar("Value")
_ABOUT = {
    "window": Phrase(
        "Open the window. See also: boundary-lab train --help, boundary-lab check --help, "
        "boundary-lab export --help, boundary-lab homework --help"
    ),
    "train": Phrase("Train on a .boundary file or a table, and report the result."),
    "check": Phrase("Check the weights that your own code printed, and find its first wrong step."),
    "export": Phrase(
        "Write a picture, an animation, a table, a worksheet, a handout or a script, with no "
        "window."
    ),
    "homework": Phrase(
        "Write questions in many variants, for Moodle, Canvas or paper. FILE and the options give "
        "the course's conventions; each variant has its own points."
    ),
}
_SMALLEST_SIZE, _LARGEST_SIDE = (160, 120), 8000


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str) -> None:
        name = "boundary-lab" if command == "window" else f"boundary-lab {command}"
        super().__init__(name, description=_ABOUT[command](), allow_abbrev=False)
        # Its own pattern takes -1e-3 for an option.
        self._negative_number_matcher = re.compile(r"-[.,]?[\d¼-¾⅐-⅞]")

    def print_help(self, file: object = None) -> None:
        say([self.format_help().rstrip()])

    def error(self, message: str) -> NoReturn:
        raise InputError(message)


class _Version(argparse.Action):
    """argparse's own action would need the version looked up at every start."""

    def __call__(self, parser: argparse.ArgumentParser, *ignored: object) -> None:
        from importlib.metadata import version

        say([f"Boundary Lab {version('boundary-lab')}"])
        parser.exit()


def _typed(parse_text: Callable[[str], Value]) -> Callable[[str], Value]:
    """Makes argparse put the option's name before the reason."""

    def convert(text: str) -> Value:
        try:
            return parse_text(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    return convert


def _number(text: str) -> float:
    return parse_number(text, as_in_english=True)


def _amount(text: str) -> float:
    return parse_amount(text, as_in_english=True)


def _speed(text: str) -> float:
    speed = math.inf if text == "max" else _number(text)
    if speed <= 0:
        raise InputError(tr("The speed must be above 0, or max."))
    return speed


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text.strip())):
        raise InputError(tr("“{text}” is not a size such as 800x600.", text=text.strip()[:40]))
    (width, height), (narrowest, lowest) = map(int, found.groups()), _SMALLEST_SIZE
    if width < narrowest or height < lowest or max(width, height) > _LARGEST_SIDE:
        raise InputError(
            tr(
                "The size must be from {least} to {most}.",
                least=f"{narrowest}x{lowest}",
                most=f"{_LARGEST_SIDE}x{_LARGEST_SIDE}",
            )
        )
    return width, height


def parse(arguments: list[str]) -> argparse.Namespace:
    """The language comes first, since the help and any refusal are to be in it."""
    finder = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    finder.add_argument("--language", nargs="?")
    if (asked := finder.parse_known_args(arguments)[0].language) is not None:
        language.use(languages.translations_in(languages.named(asked, languages.on_offer())))
    return _parse(arguments)


@argparse_in_our_words()
def _parse(arguments: list[str]) -> argparse.Namespace:
    named = arguments[:1] and arguments[0] != "window" and arguments[0] in _ABOUT
    command = arguments[0] if named else "window"
    parser, given = parser_for(command), arguments[1:] if named else arguments
    if command != "homework":
        return parser.parse_args(given)
    # Left to itself, argparse would cut as many letters off this as "usage: " has in English.
    parser.usage = parser.format_usage().removeprefix(tr("usage:")).lstrip()
    # Otherwise a FILE that may be left out is looked for only straight after OUT.
    return parser.parse_intermixed_args(given)


def parser_for(command: str) -> argparse.ArgumentParser:
    parser = _Parser(command)
    parser.set_defaults(command=command)
    parser.add_argument(
        "--version",
        action=_Version,
        nargs=0,
        default=argparse.SUPPRESS,
        help=tr("show the version"),
    )
    parser.add_argument(
        "--language", metavar="en|es|zh|FILE.po", help=tr("the language of what people read")
    )
    if command == "homework":
        _add_homework_options(parser)
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?" if command in ("window", "homework") else None,
        help=tr("a .boundary file, a table, a .lesson file or a built-in lesson's title")
        if command == "export"
        else tr("a .boundary file or a table"),
    )
    if command == "window":
        parser.add_argument("--present", action="store_true", help=tr("start full screen"))
        parser.add_argument(
            "--speed", type=_typed(_speed), metavar="N|max", help=tr("updates a second")
        )
    elif command == "check":
        parser.add_argument(
            "run", metavar="RUN", type=Path, help=tr("a row of weights for each step, bias last")
        )
        parser.add_argument("--json", action="store_true", help=tr("report as JSON"))
    elif command == "train":
        parser.add_argument("--json", action="store_true", help=tr("report as JSON"))
        parser.add_argument(
            "--folds", type=_typed(parse_whole), metavar="K", help=tr("also cross-validate")
        )
    elif command == "export":
        _add_export_options(parser)
    _add_table_options(parser)
    _add_training_options(parser)
    return parser


def _add_export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        help=tr(
            "the file to write, ending in .png, .svg, .pdf, .gif, .csv (points), .md or "
            ".tex (steps), or .py"
        ),
    )
    parser.add_argument("--force", action="store_true", help=tr("replace OUT if it exists"))
    parser.add_argument(
        "--size", type=_typed(_size), metavar="WxH", help=tr("800x600 unless given")
    )
    parser.add_argument("--title", metavar="TEXT", help=tr("a title over the picture"))
    parser.add_argument(
        "--equation", action="store_true", help=tr("write the equation under the picture")
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--view",
        metavar="NAME",
        help=tr("a picture of this view, such as curve, not of the canvas"),
    )
    add("--answers", action="store_true", help=tr("put the answers in a lesson's .pdf handout"))
    add("--step-table", action="store_true", help=tr("a .csv of the steps, not of the points"))
    add(
        "--worksheet",
        action="store_true",
        help=tr("a .pdf of questions, with the key in OUT-key.pdf"),
    )


def _add_homework_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "out",
        metavar="OUT",
        type=Path,
        help=tr("ending in .xml (Moodle), .zip (Canvas) or .pdf (paper, with OUT-key.pdf)"),
    )
    add("--kinds", nargs="+", metavar="KIND", required=True, help="DRAW, WEIGH, STEP, COUNT")
    add(
        "--variants",
        type=_typed(parse_whole),
        metavar="N",
        required=True,
        help=tr("how many of each kind"),
    )
    add("--force", action="store_true", help=tr("replace OUT if it exists"))


def _add_table_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(tr("reading a table")).add_argument
    add(
        "--features", nargs="+", metavar="COL", help=tr("columns, by name or number from 1; or all")
    )
    add("--label", metavar="COL", help=tr("the column to predict"))
    add("--sheet", metavar="NAME", help=tr("which sheet of a workbook"))
    add("--encoding", metavar="NAME", help=tr("of a text file, such as cp1252 or mac-roman"))
    add("--yes", nargs="+", metavar="VALUE", help=tr("label values that mean Yes"))
    add("--yes-above", type=_typed(_amount), metavar="X", help=tr("a label above X means Yes"))
    add("--leave-out", nargs="+", metavar="VALUE", help=tr("leave out rows with these labels"))
    add("--count", metavar="COL", help=tr("each row stands for so many points"))
    add("--task", choices=list(LOSSES), help=tr("yes/no; a class for each label value; a number"))


def _add_training_options(parser: argparse.ArgumentParser) -> None:
    number, whole = _typed(_number), _typed(parse_whole)
    add = parser.add_argument_group(tr("training")).add_argument
    textbooks = [preset.key for preset in PRESETS]
    add("--textbook", choices=textbooks, help=tr("its conventions and notation, as in Settings"))
    add("--learner", choices=list(every_loss()))
    add("--rate", type=number, metavar="R", help=tr("1 for the perceptron, otherwise Auto"))
    add("--batch", type=_typed(parse_batch), metavar="N|all", help=tr("points in each step"))
    add("--sum", dest="summed", action="store_const", const=True, help=tr("add a batch's errors"))
    add("--start", nargs="+", metavar="W", help=tr("the weights, then the bias; or random"))
    add("--tie", choices=TIE_RULES, help=tr("a score of 0 always updates, or predicts this class"))
    add("--no-bias", dest="learn_bias", action="store_const", const=False, help=tr("fix the bias"))
    add("--l2", type=number, metavar="L", help=tr("add (L/2)·‖w‖² to the mean loss"))
    add("--l1", type=number, metavar="L", help=tr("add L·Σ|w| to the mean loss"))
    add("--optimiser", choices=list(OPTIMISERS), help=tr("how a step follows the gradient"))
    add("--keep", choices=list(KEEPS), help=tr("which weights are the perceptron's answer"))
    add("--balance", action="store_const", const=True, help=tr("give each class an equal say"))
    add("--threshold", type=number, metavar="T", help=tr("the probability above which to say Yes"))
    add("--shuffle", action="store_const", const=True, help=tr("a new order in each pass"))
    add("--decay", type=number, metavar="D", help=tr("divide the rate by 1 + D × passes"))
    add("--holdout", type=number, metavar="SHARE", help=tr("the share of points held back"))
    add("--seed", type=whole, metavar="S", help=tr("seeds whatever is random"))
    add("--hidden", nargs="+", type=whole, metavar="K", help=tr("units in each hidden layer"))
    add("--activation", choices=list(ACTIVATIONS))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--standardise", action="store_const", const=True, help=tr("train on scaled features"))
    add("--no-standardise", dest="standardise", action="store_const", const=False)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--degree", type=whole, metavar="D", help=tr("all polynomial terms up to this degree"))
    add("--terms", nargs="+", metavar="T", help=tr("extra terms, such as x1^2 x1*x2 'sin(x1)'"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--steps", type=whole, metavar="N", help=tr("take exactly this many steps"))
    add("--passes", type=whole, metavar="N", help=tr("make exactly this many passes"))
    add("--best-fit", action="store_const", const=True, help=tr("solve for the optimum"))
