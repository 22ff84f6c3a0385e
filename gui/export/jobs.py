"""Each export as a job, which the window and the command line both run.

Qt's fonts and widgets belong to the window's thread. So a job is a generator: it paints a little
there, yields a piece of slow work, and is sent that work's result.
"""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Any

from engine.export.film import film
from engine.export.saving import TextFormat, with_key
from engine.export.worksheet import worksheet
from engine.files.atomic import write_whole
from engine.progress import Cancelled, Progress, unwatched
from engine.session.session import Session
from engine.session.worker import Task
from engine.training.frame import Frame
from engine.training.runner import Goal
from gui.canvas.scene import CanvasScene
from gui.export.figures import Figure
from gui.export.pictures import VECTOR_FORMATS, image_of, png_of
from gui.export.worksheet import worksheet_pdf

if TYPE_CHECKING:
    from PIL.Image import Image

Job = Generator[Callable[[Progress], Any], Any, None]
# About half of one of the window's frames.
SECONDS_OF_PAINTING = 0.009
# The share of a GIF's progress that finding its steps takes.
_FILMING = 0.2


def run_now(job: Job) -> None:
    result = None
    while (work := _resume(job, result)) is not None:
        result = work(unwatched)


def run_behind(session: Session, title: str, job: Job, done: Callable[[], object]) -> None:
    """Runs a job as one task, which the window shows with its progress and a Cancel button."""
    task = Task(title)
    # Left until Python exits, a PDF that is still being painted would crash it.
    task.on_dropped = job.close

    def failed(error: BaseException) -> None:
        # It may be half-way through painting a PDF.
        job.close()
        if not isinstance(error, Cancelled):
            session.on_error(error)

    def resume(result: Any) -> None:
        try:
            work = _resume(job, result)
        except Exception as error:
            failed(error)
            return
        if work is None:
            done()
            return

        def unless_cancelled() -> Any:
            task(task.share)
            return work(task)

        session.worker.submit(task, unless_cancelled, resume, failed)
        session.wake()

    # The wait is counted from here, since the first painting may itself be long.
    session.wake()
    resume(None)


def _resume(job: Job, result: Any) -> Callable[[Progress], Any] | None:
    try:
        return job.send(result)
    except StopIteration:
        return None


def text_job(path: Path, write: TextFormat, frame: Frame) -> Job:
    yield lambda progress: write_whole(path, write(frame, progress))


def picture_job(path: Path, figure: Figure, ratio: float = 1.0) -> Job:
    if draw := VECTOR_FORMATS.get(path.suffix.lower()):
        drawing = draw(figure)
        yield lambda _: write_whole(path, [drawing])
    else:
        image = image_of(figure, ratio)
        yield lambda _: write_whole(path, [png_of(image)])


def worksheet_job(path: Path, frame: Frame) -> Job:
    sheet = yield lambda _: worksheet(frame)
    pdfs = worksheet_pdf(sheet, is_key=False), worksheet_pdf(sheet, is_key=True)
    yield lambda _: write_with_key(path, *pdfs)


def write_with_key(path: Path, sheet: bytes, key: bytes) -> None:
    """In one piece of work, so that Cancel never leaves a new sheet with an old key."""
    for target, pdf in zip(with_key(path), (sheet, key), strict=True):
        write_whole(target, [pdf])


def gif_job(path: Path, scene: CanvasScene, goal: Goal, ratio: float = 1.0) -> Job:
    from engine.export import gif
    from gui.export.animation import Animation

    document = scene.frame.document
    shots = yield lambda progress: film(document, goal, lambda share: progress(_FILMING * share))
    animation = Animation(scene, shots, ratio)
    samples = animation.samples()
    encoder = yield lambda _: gif.GifEncoder(samples)
    chunks: list[bytes] = encoder.header()

    def encode(pictures: list[tuple["Image", int]], count: int, progress: Progress) -> None:
        chunks.extend(chunk for picture in pictures for chunk in encoder.picture(*picture))
        progress(_FILMING + (1 - _FILMING) * count / animation.count)

    painted, began = [], perf_counter()
    for count, picture in enumerate(animation.pictures(), 1):
        painted.append(picture)
        if perf_counter() - began > SECONDS_OF_PAINTING or count == animation.count:
            yield partial(encode, painted, count)
            painted, began = [], perf_counter()
    yield lambda _: write_whole(path, [*chunks, gif.END])
