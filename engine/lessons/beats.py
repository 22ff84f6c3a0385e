"""A lesson worked out in full, as one beat for each press of Next."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from engine.document.points import PointSet
from engine.errors import InputError
from engine.files.records import Damage
from engine.language import tr
from engine.lessons.claims import Claim, parse_source, pieces
from engine.lessons.facts import Condition, Query, Sight
from engine.lessons.lesson import MOST_BLANKS, MOST_CHOICES, MOST_LETTERS, Lesson, Scene, State
from engine.lessons.markup import spoken
from engine.lessons.setups import Setup, exact_state, setup_for
from engine.progress import Progress, unwatched
from engine.training.frame import Frame
from engine.words import numbers


@dataclass(frozen=True, eq=False)
class Beat:
    scene: Scene
    # The scene's place in the lesson, from 1.
    number: int
    setup: Setup
    revealed: bool = False
    goal: tuple[Condition, ...] = ()

    @property
    def text(self) -> str:
        return (self.revealed and self.scene.answer) or self.scene.say

    @property
    def texts(self) -> tuple[str, ...]:
        """All the words that belong to it."""
        scene = self.scene
        if self.revealed:
            return (scene.answer,)
        slips = (slip.say for slip in scene.slips)
        return scene.say, scene.hint, *scene.vote, *scene.reasons, *slips


def _making(scene: Scene, revealed: bool) -> object:
    """What a setup was made from. Comparing states would mean comparing all their points."""
    return id(scene.state), revealed and id(scene.then)


class Storyboard:
    def __init__(
        self, lesson: Lesson, report: Progress = unwatched, earlier: Sequence[Beat] = ()
    ) -> None:
        """If every scene stands alone, the `earlier` beats of its draft spare training again."""
        self.lesson = lesson
        self.beats: list[Beat] = []
        known = {_making(beat.scene, beat.revealed): beat.setup for beat in earlier}
        for number, scene in enumerate(lesson.scenes, 1):
            progress = partial(report, (number - 1) / len(lesson.scenes))
            try:
                self._add(scene, number, progress, known)
            except (Damage, InputError) as error:
                raise InputError(
                    tr(
                        "Scene {number} of “{title}” cannot be shown. {reason}",
                        number=number,
                        title=lesson.title[:60],
                        reason=error,
                    )
                ) from error

    def _add(
        self, scene: Scene, number: int, alive: Callable[[], None], known: dict[object, Setup]
    ) -> None:
        alive()
        check_scene(scene)
        before = self.beats[-1].setup if self.beats else None
        set_up = partial(setup_for, alive=alive, first_format=self.lesson.version == 1)
        setup = known.get(_making(scene, False)) or set_up(scene.state, before)
        self.beats.append(Beat(scene, number, setup, goal=tuple(map(Condition.parse, scene.task))))
        if scene.has_reveal:
            after = known.get(_making(scene, True))
            after = after or set_up(scene.then or State(), setup, same_scene=True)
            self.beats.append(Beat(scene, number, after, revealed=True))

    def place_of(self, number: int) -> int:
        """Where a scene begins. A number beyond either end stands for the scene at that end."""
        number = min(max(number, 1), len(self.lesson.scenes))
        return [beat.number for beat in self.beats].index(number)

    def places_of(self, number: int) -> list[int]:
        """A scene's own place, and then its answer's if it has one."""
        return [place for place, beat in enumerate(self.beats) if beat.number == number]

    def answers(self, place: int) -> list[list[float]]:
        """What belongs in each blank. In a sound lesson, that is one number."""
        blanks = self.beats[place].scene.blanks
        return [self.values(place, *parse_source(blank.fact)) for blank in blanks]

    def is_about_points(self, place: int) -> bool:
        """Whether a task's own solution changes them."""
        given, solved = (beat.setup.document.points for beat in self.beats[place : place + 2])
        return not same_points(given, solved)

    def keeps_the_points(self, place: int, frame: Frame) -> bool:
        """Moving the points does not solve a task, unless its own solution changes them."""
        given = self.beats[place].setup.document.points
        return self.is_about_points(place) or same_points(given, frame.document.points)

    def is_solved(self, place: int, sight: Sight) -> bool:
        goal = self.beats[place].goal
        met = bool(goal) and all(condition.holds(sight) for condition in goal)
        return met and self.keeps_the_points(place, sight.frame)

    def faults(self) -> Iterator[str]:
        """Each claim that the engine contradicts, each overlong text and each broken task."""
        for place in range(len(self.beats)):
            yield from self.faults_at(place)

    def faults_at(self, place: int) -> Iterator[str]:
        beat = self.beats[place]
        yield from self._false_claims(place)
        if any(len(spoken(text)) > MOST_LETTERS for text in beat.texts):
            yield tr(
                "In scene {number}, more than {limit} characters are said at once; "
                "split it in two.",
                number=beat.number,
                limit=MOST_LETTERS,
            )
        if not beat.revealed and any(len(found) != 1 for found in self.answers(place)):
            yield tr(
                "In scene {number}, a blank asks for a fact that is not one number.",
                number=beat.number,
            )
        if beat.goal:
            pair = self.beats[place : place + 2]
            given, solved = (self.is_solved(place, each.setup.sight) for each in pair)
            if given:
                yield tr(
                    "In scene {number}, its task is done before it starts.", number=beat.number
                )
            if not solved:
                yield tr(
                    "In scene {number}, its solution does not meet its goal.",
                    number=beat.number,
                )

    def _false_claims(self, place: int) -> Iterator[str]:
        beat = self.beats[place]
        for claim in (p for text in beat.texts for p in pieces(text) if isinstance(p, Claim)):
            values = self.claimed(place, claim)
            if claim.agrees_with(values):
                continue
            if values:
                yield tr(
                    "In scene {number}, it says “{said}”, but the app finds {found}.",
                    number=beat.number,
                    said=claim.shown,
                    found=numbers.separated(numbers.number(value, 6) for value in values),
                )
            else:
                yield tr(
                    "In scene {number}, it says “{said}”, but the app finds nothing.",
                    number=beat.number,
                    said=claim.shown,
                )

    def values(self, place: int, offset: int, query: Query) -> list[float]:
        if not 0 <= place + offset < len(self.beats):
            return []
        return query.values(self.beats[place + offset].setup.sight)

    def claimed(self, place: int, claim: Claim) -> list[float]:
        """The app's own numbers for those that the claim shows."""
        return [value for source in claim.sources for value in self.values(place, *source)]

    def standalone_scenes(self) -> list[Scene]:
        """The same scenes, each with exact states, so that they can be put in any order."""
        scenes: list[Scene] = []
        for beat in self.beats:
            state = state_of(beat.setup)
            if not beat.revealed:
                scenes.append(replace(beat.scene, state=state))
            elif beat.scene.then:
                scenes[-1] = replace(scenes[-1], then=state)
        return scenes


def state_of(setup: Setup) -> State:
    names = "run", "speed", "views", "show", "hide", "tool", "folded", "marks"
    shown = {name: getattr(setup, name) for name in (*names, "light", "light_points")}
    shown["fill"] = setup.fill or ""
    return exact_state(setup.start, setup.focus, dials=setup.view_state, **shown)


def same_points(first: PointSet, second: PointSet) -> bool:
    return np.array_equal(first.X, second.X) and np.array_equal(first.y, second.y)


def check_scene(scene: Scene) -> None:
    """Refuses a scene whose question could not be put to a class."""
    if sum(map(bool, (scene.vote, scene.task, scene.blanks))) > 1:
        raise InputError(tr("A scene can hold only one of a vote, a task and blanks."))
    if scene.reasons and len(scene.reasons) != len(scene.vote):
        raise InputError(tr("A vote needs a reason for each choice. The right one's is empty."))
    if len(scene.blanks) > MOST_BLANKS:
        raise InputError(tr("A scene holds at most {limit} blanks.", limit=MOST_BLANKS))
    for blank in scene.blanks:
        parse_source(blank.fact)
    for slip in scene.slips:
        fits_a_task = scene.task and slip.when and not slip.typed
        fits_the_blanks = 0 < len(slip.typed) == len(scene.blanks) and not slip.when
        if not (fits_a_task or fits_the_blanks):
            raise InputError(tr("A slip needs conditions in a task, or a number for each blank."))
        for condition in slip.when:
            Condition.parse(condition)
    if scene.vote and not 2 <= len(set(scene.vote)) == len(scene.vote) <= MOST_CHOICES:
        raise InputError(
            tr("A vote needs from 2 to {limit} different choices.", limit=MOST_CHOICES)
        )
    if scene.right and scene.right_place is None:
        raise InputError(tr("The right answer must be one of the vote's choices."))
    if scene.task and not scene.then:
        raise InputError(tr("A task needs a solution."))
