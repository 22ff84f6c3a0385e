"""Plays a lesson. Next alone goes through every scene, answer and run, and ends on the summary."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QApplication

from engine.files.work import Home
from engine.language import tr
from engine.lessons.beats import Beat, Storyboard
from engine.lessons.cited import CitedNumbers
from engine.lessons.claims import Claim
from engine.lessons.facts import Sight
from engine.lessons.markup import spoken
from engine.lessons.playthrough import Playthrough
from engine.lessons.puzzles import Feedback
from engine.lessons.state_names import left_out
from engine.session.layout import Screen
from engine.session.pointing import Pointing
from engine.session.session import Offer
from engine.words.notation import in_notation
from gui.lessons.lesson_session import LessonSession
from gui.lessons.scene_strip import SceneStrip
from gui.lessons.sheet import Page, Sheet, praise
from gui.lessons.wording import runs_of
from gui.plotting.focus import focus_canvas
from gui.theme.theme import theme
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.typesetting import TextRun


def _pages(beat: Beat) -> Iterator[Page]:
    """Whatever a beat may have to show at once."""
    scene = beat.scene
    if not scene.asks:
        yield (beat.text,)
    elif beat.revealed:
        yield scene.say, f"✓ {tr('Not quite.')} {scene.answer}"
    else:
        reasons = (f"{tr('Not quite.')} {reason}" for reason in scene.reasons)
        for reply in (tr("Not quite."), *reasons, *(slip.say for slip in scene.slips)):
            yield scene.say, scene.hint, reply


class LessonPlayer(Sheet):
    def __init__(
        self,
        storyboard: Storyboard,
        home: Home | None,
        lesson_session: LessonSession,
        screen: Screen,
        actions: Actions,
        onward: Offer | None,
    ) -> None:
        super().__init__(lesson_session.session, actions)
        self.storyboard, self._lesson_session, self._screen = storyboard, lesson_session, screen
        self._playthrough, lesson = Playthrough(storyboard), storyboard.lesson
        # The file that it was read from, if it can be saved back there.
        self.home = home
        # Only a click on these leaves. One press too many of a clicker must not.
        self._leave = Offer(tr("Leave"), actions["leave"].trigger)
        self.finish = Button(tr("Finish"), self._leave.accept, "outline" if onward else "primary")
        self.onward = Button(onward.title, onward.accept, "primary") if onward else Button()
        for button in (self.finish, self.onward):
            self.foot.box.insertWidget(self.foot.box.indexOf(self.next), button)
        self.position = 0
        self.at_summary = self._watching = False
        # The choices that have been voted for, in order.
        self._chosen: list[int] = []
        self._pages = [
            [in_notation(text, lesson_session.written(beat.setup.document)) for text in page]
            for beat in storyboard.beats
            for page in _pages(beat)
        ]
        openings = [
            spoken(in_notation(beat.text, lesson_session.written(beat.setup.document)))
            for beat in storyboard.beats
            if not beat.revealed
        ]
        self.strip = SceneStrip(openings + ([tr("Summary")] if lesson.summary else []), self._jump)
        self.box.insertWidget(0, self.strip)
        self.setAccessibleName(tr("Lesson: {title}", title=lesson.title))

    @property
    def beat(self) -> Beat:
        return self.storyboard.beats[self.position]

    @property
    def hint_words(self) -> str:
        return "" if self.beat.revealed or self.at_summary else self.beat.scene.hint

    @property
    def _mid_run(self) -> bool:
        """Whether a run that Next set playing has yet to reach the end that the words describe."""
        reached = self._session.frame.now.step == self.beat.setup.frame.now.step
        self._watching &= not (reached and not self._session.playing)
        return self._watching and not self._lesson_session.improvised

    @property
    def _is_last(self) -> bool:
        return self.position + 1 == len(self.storyboard.beats)

    @property
    def has_ended(self) -> bool:
        if self.storyboard.lesson.summary:
            return self.at_summary
        return self._is_last and not self._mid_run

    @property
    def _sight(self) -> Sight:
        reading = self._screen.layout().view_state.reading
        if reading is None:
            reading = self.beat.setup.view_state.reading
        return Sight(self._session.frame, self._session.focus.probe, reading)

    def go_to(self, position: int, playing: bool = False, answered: bool = False) -> None:
        """With `answered`, the student's answer to the scene's question stays on show."""
        focused = QApplication.focusWidget() or self
        if self.answers.isAncestorOf(focused) or not self.isAncestorOf(focused):
            # Anything half typed must land in the scene that it was typed in.
            focus_canvas(self)
        self.position, self.at_summary, self.shows_hint = position, False, False
        if not answered:
            self._chosen, self.feedback = [], None
        if not self.beat.revealed:
            self.answers.fill([None] * len(self.beat.scene.blanks))
        elif not self.solved:
            found = self.storyboard.answers(position - 1)
            self.answers.fill([float(f"{values[0]:.4g}") if values else None for values in found])
        setup = self._playthrough.setup_at(position)
        self._watching = playing and setup.run == "play"
        dress = partial(self._playthrough.dressed, position)
        self._lesson_session.show(setup, self.storyboard.lesson.title, playing, dress=dress)

    def hand_over(self, heir: "LessonPlayer") -> None:
        """To a player of the same lesson. What is on screen is left as it is."""
        self._playthrough.hand_over(heir._playthrough)
        heir.position, heir.at_summary = self.position, self.at_summary
        heir._chosen, heir.shows_hint = self._chosen, self.shows_hint
        heir.answers.fill(self.answers.typed)
        if self._chosen and self.beat.scene.right:
            heir.feedback = heir._playthrough.judge_vote(self.position, self._chosen[-1])
        elif self.solved:
            heir.feedback = Feedback(tr("Right!"), True)

    def go_next(self) -> None:
        beat = self.beat
        # What was being typed has only just been handed in.
        self._judge()
        if self.has_ended:
            self._session.on_remark(tr("That is the end of the lesson."), self._leave)
        elif self._mid_run:
            self.go_to(self.position, answered=True)
        elif self._is_last:
            self.at_summary = True
            self._session.on_change()
        else:
            if beat.goal:
                self._playthrough.keep(self.position, self._sight if self.solved else None)
            self.go_to(self.position + 1, playing=True, answered=self.solved and not beat.revealed)

    def go_back(self) -> None:
        self.go_to(self.position if self.at_summary else max(0, self.position - 1))

    def start_again(self) -> None:
        if self.beat.goal:
            self._playthrough.keep(self.position, None)
        self.go_to(self.position, playing=True)

    def _jump(self, index: int) -> None:
        is_summary = index == len(self.storyboard.lesson.scenes)
        last = len(self.storyboard.beats) - 1
        self.go_to(last if is_summary else self.storyboard.place_of(index + 1))
        self.at_summary = is_summary

    def choose(self, index: int) -> None:
        if self.beat.revealed:
            return
        focus_canvas(self)
        scene = self.beat.scene
        self._chosen.append(index)
        if scene.right:
            self.feedback = self._playthrough.judge_vote(self.position, index)
        if self.solved or not (scene.right and scene.reasons):
            self.go_to(self.position + 1, playing=True, answered=True)
        self._session.on_change()

    def _judge(self) -> None:
        beat, session = self.beat, self._session
        if beat.goal and self._lesson_session.is_elsewhere:
            self.feedback = None
        elif beat.goal and session.frame.document.points is session.document.points:
            self.feedback = self._playthrough.judge_task(self.position, self._sight)
        elif beat.scene.blanks and not beat.revealed:
            typed = self.answers.filled
            self.feedback = (
                self._playthrough.judge_blanks(self.position, typed) if typed else self.unfilled()
            )

    def refresh(self) -> None:
        self._judge()
        self._show_buttons()
        if self.at_summary:
            lines = "\n".join(f"• {line}" for line in self.storyboard.lesson.summary)
            self._point(None)
            self.say([TextRun(tr("Summary"), bold=True)], [], self._runs(lines), self._pages)
        else:
            self._speak()

    def say_the_most(self) -> None:
        """Until the next refresh, it shows the longest that this beat can come to."""
        page = max(_pages(self.beat), key=lambda texts: sum(map(len, texts)))
        words, hint, verdict = map(self._runs, (*page, "", "")[:3])
        self.say(words, hint, verdict, self._pages)

    def _runs(
        self, text: str, colour: str = "ink", cited: CitedNumbers | None = None
    ) -> list[TextRun]:
        text = in_notation(text, self._session.document)
        if not cited:
            return runs_of(text, colour)

        def colour_of(claim: Claim) -> str:
            callout = cited.callouts.get(claim.sources[0])
            return theme().cited(callout.turn) if callout else ""

        return runs_of(cited.cite(text), colour, colour_of)

    def _cited(self) -> CitedNumbers | None:
        """Lessons from before scenes could point play as they did, and a run is left in view."""
        if self.storyboard.lesson.version == 1 or self._mid_run or self._session.running:
            return None
        if self._lesson_session.is_elsewhere:
            return None
        sight, place = self._sight, self.position
        return CitedNumbers(
            sight,
            partial(self._playthrough.values, place),
            has_strayed=not self._playthrough.is_as_scripted(place, sight),
            restates=self._playthrough.is_own(place) and not self.beat.goal,
        )

    def _speak(self) -> None:
        beat, scene, cited, told = self.beat, self.beat.scene, self._cited(), self.feedback
        verdict = [praise(told.words)] if told and told.solved else []
        if scene.asks and beat.revealed:
            words = self._runs(scene.say, "muted")
            verdict = verdict or (self._runs(told.words) if told else [])
            if not self._mid_run:
                verdict += [TextRun(" ")] if verdict else []
                verdict += self._runs(scene.answer, cited=cited)
        else:
            words = self._runs(scene.say if self._mid_run else beat.text, cited=cited)
            verdict = verdict or (self._runs(told.words, "accent", cited) if told else [])
        hint = self._runs(self.hint_words, "muted", cited) if self.shows_hint else []
        self.say(words, hint, verdict, self._pages)
        self._point(cited)

    def _point(self, cited: CitedNumbers | None) -> None:
        setup = self.beat.setup
        if self._lesson_session.is_elsewhere:
            self.pointing = Pointing()
            return
        self.pointing = Pointing(
            tuple(cited.callouts.values()) if cited else (),
            () if self.at_summary else setup.light,
            () if self.at_summary else tuple(number - 1 for number in setup.light_points),
            left_out(setup.marks),
        )

    def _show_buttons(self) -> None:
        beat, scene, lesson = self.beat, self.beat.scene, self.storyboard.lesson
        asks, is_open = scene.asks and not self.at_summary, not beat.revealed
        document, has_ended = self._session.document, self.has_ended
        choices = [spoken(in_notation(choice, document)) for choice in scene.vote if asks]
        blanks = [spoken(in_notation(blank.name, document)) for blank in scene.blanks if asks]
        marked = None if is_open or self._mid_run else scene.right_place
        if choices and marked is not None:
            choices[marked] = f"✓ {choices[marked]}"
        self.answers.offer(blanks, choices, is_open, marked, self._chosen)
        self.check.setVisible(bool(blanks) and is_open and not self.solved)
        self.title.set("" if choices or blanks or has_ended else lesson.title)
        self.strip.show_current(beat.number if self.at_summary else beat.number - 1)
        self.place.set("" if self.at_summary else f"{beat.number} / {len(lesson.scenes)}")
        is_changed = self._lesson_session.improvised or (bool(beat.goal) and self.solved)
        self.again.setVisible(is_changed and not theme().presenting)
        self.next.setVisible(not has_ended)
        self.finish.setVisible(has_ended)
        self.onward.setVisible(has_ended and bool(self.onward.label))
        self.next.kind = "outline" if asks and is_open and not self.solved else "primary"
        self.next.set_label(self._next_words())

    def _next_words(self) -> str:
        beat, scene = self.beat, self.beat.scene
        if self._mid_run:
            return tr("Skip")
        if beat.revealed or self.solved or not scene.has_reveal:
            return tr("Next")
        if scene.asks:
            return tr("Solution") if scene.task else tr("Reveal")
        return tr("Play") if scene.then and scene.then.run == "play" else tr("Next")
