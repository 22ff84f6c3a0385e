"""Which steps of a run an animation shows, and for how long."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.document.document import Document
from engine.errors import InputError
from engine.export.saving import need_points
from engine.language import tr
from engine.progress import Progress
from engine.training.endings import Ending
from engine.training.frame import Frame
from engine.training.runner import FitBest, Goal, Runner, Seek, Train
from engine.words.endings import ending_words
from engine.words.equations import score_lines
from engine.words.numbers import whole
from engine.words.status import standing_words

MOST_STEPS_SHOWN = 100
_MOST_EDITS_SHOWN = 20
# A GIF counts hundredths of a second, and viewers slow down anything much quicker than this.
PICTURE_MILLISECONDS = 40
_MOST_PICTURES_IN_A_GLIDE = 9
_FIRST_HOLD, _LONGEST_HOLD, _LAST_HOLD, _ALL_HOLDS = 800, 600, 2500, 8000


@dataclass(frozen=True)
class Shot:
    """One step. The line glides to it over all but the last of its pictures, which is held."""

    frame: Frame
    pictures: int
    hold_milliseconds: int
    # The step, how the learner is doing, and its equation or how it ended.
    words: tuple[str, str, str]


def film(document: Document, goal: Goal, progress: Progress) -> list[Shot]:
    """The whole run, up to a goal or, with none, to its ending."""
    need_points(document, "run")
    if isinstance(goal, FitBest):
        raise InputError(tr("Best fit takes no steps, so it leaves nothing for a GIF to show."))
    runner = Runner()

    def reach(goal: Goal, share: float) -> Frame:
        progress(share)
        return runner.reach(document, goal, lambda: progress(share))

    last = runner.frame(document)
    if goal or not last.ending:
        last = reach(goal or Train(), 0)
    if last.now.step == document.first_step:
        raise InputError(tr("This run has no steps, so there is nothing for a GIF to show."))
    steps = _steps_to_show(last)
    frames = [reach(Seek(step), i / len(steps)) for i, step in enumerate(steps[:-1])]
    if last.ending is Ending.NOT_SEPARABLE:
        # The answer is kept, so that drawing the points to blame need not wait for it.
        last.problem.separability(last.trained)
    return _timed([frame.past or frame for frame in (*frames, last)])


def _steps_to_show(last: Frame) -> list[int]:
    """Every step; failing that, every update; failing that, ever fewer as the run slows down."""
    document, now = last.document, last.now
    first = document.earlier[0].marks[0] if document.earlier else document.mark
    if now.step - first.step <= MOST_STEPS_SHOWN:
        return list(range(first.step, now.step + 1))
    edits = [stretch.last_step for stretch in document.earlier if stretch.last_step < now.step]
    edits = edits[:: 1 + len(edits) // _MOST_EDITS_SHOWN]
    if now.updates - first.updates < MOST_STEPS_SHOWN and not last.rivals:
        updates = last.recall.updates(document, last.timeline, now.step)
        return sorted({first.step, *edits, *(moment.step for moment in updates), now.step})
    # Each edit gives the run something new to learn, so each is followed as closely as the start.
    shown, count = {first.step}, MOST_STEPS_SHOWN // (len(edits) + 1)
    for begin, end in pairwise([first.step, *edits, now.step]):
        spread = np.geomspace(1, end - begin, count).round().astype(int).tolist()
        shown.update(min(begin + max(taken, least), end) for least, taken in enumerate(spread, 1))
    return sorted(shown)


def _timed(frames: list[Frame]) -> list[Shot]:
    counts = [sum(each.now.updates for each in (frame, *frame.rivals)) for frame in frames]
    moves = [False, *(np.diff(counts) > 0).tolist()]
    # Steps on all the points are small and smooth already. Others jump, so they always glide.
    fewest = 1 if frames[0].problem.steps_per_pass == 1 else 3
    glide = min(max(MOST_STEPS_SHOWN // max(1, sum(moves)), fewest), _MOST_PICTURES_IN_A_GLIDE)
    hold = min(_ALL_HOLDS // len(frames), _LONGEST_HOLD)
    hold = max(1, hold // PICTURE_MILLISECONDS) * PICTURE_MILLISECONDS
    holds = [_FIRST_HOLD, *[hold] * (len(frames) - 2), _LAST_HOLD]
    return [
        Shot(frame, glide if moved else 1, held, _words(frame))
        for frame, moved, held in zip(frames, moves, holds, strict=True)
    ]


def _words(frame: Frame) -> tuple[str, str, str]:
    document = frame.document
    said = score_lines(document, frame.shown.weights)[0] if document.has_one_score else ""
    if frame.ending and not frame.rivals:
        said = "   ".join(filter(None, [said, ending_words(frame, frame.ending)]))
    step = tr("Step {step}", step=whole(frame.now.step))
    return step, standing_words(frame, document.notation), said
