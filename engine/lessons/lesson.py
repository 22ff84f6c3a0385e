"""The .lesson file: readable JSON that lists scenes. It has no code. See docs/lesson-file.md."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from engine.document.rivals import Pin
from engine.errors import InputError
from engine.files import documents
from engine.files.atomic import write_whole
from engine.files.json_reading import parsed
from engine.files.records import Damage, dumps, plain, read
from engine.files.shipped import is_shipped, shipped_files, translated
from engine.language import tr
from engine.lessons.markup import literal
from engine.lessons.translating import for_the_reader
from engine.maths.arrays import Floats
from engine.session.layout import ViewState

SUFFIX = ".lesson"
VERSION = 2
MOST_SCENES = 200
MOST_CHOICES = MOST_BLANKS = 4
# More than this could not be read from the back row.
MOST_LETTERS = 400


@dataclass(frozen=True)
class State:
    """How a scene differs from the one before, in the order applied. What is left out stays."""

    # A fresh start: a whole .boundary document, an example's key, or a table of points.
    document: Any = None
    example: str = ""
    features: tuple[str, ...] | None = None
    classes: tuple[str, ...] | None = None
    label: str = ""
    points: tuple[Floats, ...] | None = None
    sentences: tuple[str, ...] = ()
    # Edits.
    every_word: bool = False
    add: tuple[Floats, ...] = ()
    order: tuple[int, ...] = ()
    pins: tuple[Pin, ...] | None = None
    # A name under which to pin the line of the scene before.
    pin: str = ""
    settings: Any = None
    weights: Floats | None = None
    # One weight to change, by its place from 1, and its new value.
    set_weight: tuple[float, float] | None = None
    reset: bool = False
    threshold: float | None = None
    # For each rival, the settings that it changes.
    race: tuple[Any, ...] | None = None
    view: Any = None
    # Training.
    steps: int = 0
    updates: int = 0
    run: str = ""
    speed: float | None = None
    # What is on show.
    views: tuple[str, ...] | None = None
    show: tuple[str, ...] | None = None
    # The marks on the canvas.
    marks: tuple[str, ...] | None = None
    # These go with `views`: "canvas" or "view" has the stage to itself; the panel is a strip.
    fill: str = ""
    folded: bool | None = None
    # These last for one scene only. What the words cite is lit without being listed.
    light: tuple[str, ...] = ()
    light_points: tuple[int, ...] = ()
    hide: tuple[str, ...] = ()
    probe: tuple[float, ...] | None = None
    cell: tuple[int, int] | None = None
    select: tuple[int, ...] | None = None
    tool: str = ""
    dials: ViewState | None = None


@dataclass(frozen=True)
class Blank:
    """A box for a number, and the fact that belongs in it, such as `next w 1`."""

    name: str
    fact: str


@dataclass(frozen=True)
class KnownSlip:
    """A known wrong answer: conditions that all hold in a task, or a number for each blank."""

    say: str
    when: tuple[str, ...] = ()
    typed: tuple[float, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scene:
    """Words and a state. Given an `answer` or a `then`, one more press of Next reveals them."""

    say: str = ""
    state: State = field(default_factory=State)
    vote: tuple[str, ...] = ()
    right: str = ""
    # For each choice, why it is wrong.
    reasons: tuple[str, ...] = ()
    task: tuple[str, ...] = ()
    blanks: tuple[Blank, ...] = ()
    slips: tuple[KnownSlip, ...] = ()
    hint: str = ""
    then: State | None = None
    answer: str = ""

    @property
    def asks(self) -> bool:
        """Whether a student has something to do."""
        return bool(self.vote or self.task or self.blanks)

    @property
    def has_reveal(self) -> bool:
        return bool(self.asks or self.then or self.answer)

    @property
    def right_place(self) -> int | None:
        """Which of the vote's choices is right, if one is."""
        return self.vote.index(self.right) if self.right in self.vote else None


@dataclass(frozen=True, kw_only=True)
class Lesson:
    version: int = VERSION
    title: str
    scenes: tuple[Scene, ...]
    # What to remember, a sentence for each thing. It is shown after the last scene.
    summary: tuple[str, ...] = ()


def built_in() -> dict[str, Path]:
    """Each lesson's file, by its key, in teaching order."""
    return shipped_files("lessons", SUFFIX)


def key_after(path: Path) -> str | None:
    """The built-in lesson that follows the one in this file, if any does."""
    following = dict(zip(built_in().values(), list(built_in())[1:], strict=False))
    return following.get(path)


def scene_count(path: Path) -> int:
    """Of a built-in lesson. It is many times quicker than loading it."""
    return len(documents.read_json(path)["scenes"])


def load(path: Path) -> Lesson:
    with documents.naming_damage(path.name):
        value = documents.read_json(path)
        return decode(translated(value, for_the_reader) if is_shipped(path) else value, path.name)


def decode(value: Any, name: str) -> Lesson:
    documents.check_version(value, name, VERSION)
    lesson = read(Lesson, value)
    if not 0 < len(lesson.scenes) <= MOST_SCENES:
        raise Damage(tr("A lesson has from 1 to {limit} scenes.", limit=MOST_SCENES))
    if lesson.version == 1:
        return dataclasses.replace(lesson, scenes=tuple(map(_unmarked, lesson.scenes)))
    return lesson


def _unmarked(scene: Scene) -> Scene:
    """In format 1, a star was only a star."""
    words = {name: literal(getattr(scene, name)) for name in ("say", "right", "hint", "answer")}
    changes: dict[str, Any] = words | {"vote": tuple(map(literal, scene.vote))}
    return dataclasses.replace(scene, **changes)


def save(lesson: Lesson, path: Path) -> None:
    write_whole(path, [encode(lesson)])


def encode(lesson: Lesson) -> bytes:
    """Refuses a lesson that would be too large to open again."""
    text = "".join(_lines(lesson)).encode(errors="replace")
    try:
        parsed(text)
    except Damage as damage:
        raise InputError(
            tr("The scenes hold too many points for one file; split the lesson.")
        ) from damage
    return text


def _lines(lesson: Lesson) -> Iterator[str]:
    """One line for each entry of each scene."""
    yield "{\n"
    for name in ("version", "title"):
        yield f'  "{name}": {dumps(getattr(lesson, name))},\n'
    yield '  "scenes": ['
    for index, scene in enumerate(lesson.scenes):
        lines = (f'\n      "{name}": {dumps(value)}' for name, value in _terse(scene).items())
        comma = "," if index else ""
        yield comma + "\n    {" + ",".join(lines) + "\n    }"
    yield "\n  ]"
    if lesson.summary:
        yield f',\n  "summary": {dumps(lesson.summary)}'
    yield "\n}\n"


def _terse(record: Scene | State | ViewState | KnownSlip) -> dict[str, Any]:
    """Only the entries that say something."""
    entries: dict[str, Any] = {}
    for entry in dataclasses.fields(record):
        value = getattr(record, entry.name)
        if isinstance(value, State | ViewState):
            entries[entry.name] = _terse(value)
        elif entry.name == "slips" and value:
            entries[entry.name] = list(map(_terse, value))
        elif plain(value) != plain(entry.default):
            entries[entry.name] = plain(value)
    return entries
