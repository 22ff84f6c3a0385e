"""What every export does before and while it writes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from engine.document.document import Document
from engine.errors import InputError
from engine.language import Phrase, tr
from engine.progress import Progress
from engine.training.frame import Frame
from engine.words.numbers import either, listed

TextFormat = Callable[[Frame, Progress], Iterator[str]]
# Without this mark, Excel reads a CSV file in the computer's own encoding.
BYTE_ORDER_MARK = "\ufeff"
_NO_POINTS = {
    "run": Phrase("There are no points, so there is no run to export."),
    "steps": Phrase("There are no points, so there is no step table to export."),
    "script": Phrase("There are no points, so there is no script to export."),
    "worksheet": Phrase("There are no points, so there is no worksheet to export."),
    "points": Phrase("There are no points, so there is no table of points to export."),
}


def spare_inputs(out: Path, inputs: Iterable[Path | None]) -> None:
    """Refuses to write over a file that the work was read from, under any of its names."""
    for path in filter(None, inputs):
        try:
            same = out.samefile(path)
        except OSError:
            # One of them is not there, or cannot be written anyway.
            continue
        if same:
            raise InputError(
                tr(
                    "“{name}” is the file that these points came from; export to another name.",
                    name=out.name,
                )
            )


def check_ending(out: Path, endings: Sequence[str]) -> None:
    if out.suffix.lower() not in endings:
        raise InputError(
            tr(
                "“{name}” cannot be exported: its name must end in {choices}.",
                name=out.name,
                choices=either(endings),
            )
        )


def with_key(out: Path) -> tuple[Path, Path]:
    """A sheet's file and, beside it, its key's."""
    return out, out.with_stem(f"{out.stem}-key")


def exported_words(paths: Sequence[Path]) -> str:
    return tr("Exported {name}.", name=listed([path.name for path in paths]))


def need_points(document: Document, export: str) -> None:
    if not len(document.points):
        raise InputError(_NO_POINTS[export]())
