"""The challenges that are worked as on paper: one update, and a confusion matrix."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from engine.document import edits
from engine.language import Phrase, joined, tr, trn
from engine.lessons.beats import same_points
from engine.lessons.puzzles import Dice, Feedback, Puzzle, WeightsPuzzle
from engine.lessons.setups import Setup
from engine.session.focus import Focus
from engine.training.frame import Frame
from engine.training.runner import Runner, Train
from engine.words.by_hand import about_the_bias
from engine.words.numbers import listed, number, place
from engine.words.rules import code_words, error_words, is_signed, rule_words

# By the places of the blanks that are wrong.
_COUNT_AGAIN: dict[tuple[int, ...], Phrase] = {
    (0,): Phrase("Count the true positives again."),
    (1,): Phrase("Count the false negatives again."),
    (2,): Phrase("Count the false positives again."),
    (3,): Phrase("Count the true negatives again."),
    (0, 1): Phrase("Count the true positives and the false negatives again."),
    (0, 2): Phrase("Count the true positives and the false positives again."),
    (0, 3): Phrase("Count the true positives and the true negatives again."),
    (1, 2): Phrase("Count the false negatives and the false positives again."),
    (1, 3): Phrase("Count the false negatives and the true negatives again."),
    (2, 3): Phrase("Count the false positives and the true negatives again."),
}


def _circles(count: int) -> str:
    return trn("{count} circle", "{count} circles", count)


def _triangles(count: int) -> str:
    return trn("{count} triangle", "{count} triangles", count)


class Predict(WeightsPuzzle):
    key, title = "STEP", Phrase("Predict the next update")
    marks = ("visit", "previous", "key")
    blanks = (Phrase("New {w1}"), Phrase("New {w2}"), Phrase("New {b}"))

    def deal(self, dice: Dice) -> None:
        line, rate = dice.line(), dice.pick((1, 1, 0.5, 2))
        first, *others = dice.rows(7, line)
        # Now and then the point is already right, and the answer is that nothing changes.
        wrong = dice.pick((True,) * 5 + (False,))
        rows = [(first[0], first[1], float(bool(first[2]) != wrong)), *others]
        given = edits.with_settings(self.document_with(rows, line), rate=rate)
        focus = Focus(selection=np.zeros(1, dtype=np.intp))
        self.setup = Setup.of(given, show=("weights",), focus=focus, tool="select")
        after = Runner().frame(given, Train(1))
        self.solution = Setup.of(after.document, show=("weights", "training"), tool="select")
        self.answer = tuple(self.notation.ordered(after.weights.tolist()))
        self.question = tr(
            "The weights and bias are {weights} and the rate is {rate}. The perceptron visits "
            "point 1 at {spot}, whose label is {label}. What do they become?",
            weights=self.weights_words(line),
            rate=number(rate),
            spot=place(first[:2]),
            label=given.class_names[int(rows[0][2])],
        )
        rule = [f"{rule_words(given, 1)}.", code_words(given), about_the_bias(given)]
        self.hint = joined(rule)
        score = number(line.score(first[:2]))
        if wrong:
            self.explanation = tr(
                "The point scores {score}, which is wrong, so they become {weights}.",
                score=score,
                weights=self.weights_words(after.weights.tolist()),
            )
        else:
            self.explanation = tr(
                "The point scores {score}, which is right: no change.", score=score
            )

    def judge(self, frame: Frame, typed: Sequence[float] | None) -> Feedback | None:
        if typed is None:
            return None
        given = self.setup.document
        old, new = np.array(self.notation.ordered(given.start.tolist())), np.array(self.answer)
        off = ~np.isclose(typed, new)
        if not off.any():
            return Feedback(tr("Right! {explanation}", explanation=self.explanation), True)
        if np.allclose(old, new) or np.allclose(typed, old):
            return Feedback(tr("Work out the point's score first. Is the model wrong about it?"))
        if np.allclose(typed, 2 * old - new):
            return Feedback(
                tr(
                    "Right size, wrong way. What is the sign of {error}?",
                    error=error_words(given, 1),
                )
            )
        if np.allclose(typed, 2 * new - old):
            return Feedback(self._too_far())
        if off.all():
            return Feedback(tr("Look again at all three."))
        names = listed(list(compress(self.notation.ordered(self.notation.unit_symbols(2)), off)))
        return Feedback(tr("Look again at {weights}.", weights=names))

    def _too_far(self) -> str:
        given = self.setup.document
        if is_signed(given) or not code_words(given):
            return tr(
                "Right way, twice too far. On a mistake, {error} is 1 or −1, never 2.",
                error=error_words(given, 1),
            )
        return tr(
            "Right way, twice too far. Here {yes} is 1 and {no} is 0, not −1.", **self.symbols
        )


class Count(Puzzle):
    key, title = "COUNT", Phrase("Fill in the confusion matrix")
    marks = ("rings", "key")
    blanks = (
        Phrase("True positives"),
        Phrase("False negatives"),
        Phrase("False positives"),
        Phrase("True negatives"),
    )

    def deal(self, dice: Dice) -> None:
        line = dice.line()
        given = self.document_with(
            dice.rows(dice.pick(range(10, 17)), line, dice.pick((3, 4, 5))), line
        )
        self.setup = Setup.of(given, show=(), tool="select")
        self.solution = replace(self.setup, show=("weights", "counts", "measures"))
        confusion = self.setup.frame.tally.confusion
        assert confusion
        tp, fn, fp, tn = (confusion.counts[cell] for cell in ("tp", "fn", "fp", "tn"))
        self.answer = tp, fn, fp, tn
        self.question = tr(
            "Circles are {yes} and triangles are {no}. Count the four kinds of result.",
            **self.symbols,
        )
        self.hint = tr("“Positive” is what the line said; “true” is whether the line was right.")
        self.explanation = tr(
            "The {yes} side holds {yes_circles} (true positives) and {yes_triangles} (false "
            "positives). The {no} side holds {no_circles} (false negatives) and {no_triangles}.",
            yes_circles=_circles(tp),
            yes_triangles=_triangles(fp),
            no_circles=_circles(fn),
            no_triangles=_triangles(tn),
            **self.symbols,
        )

    def judge(self, frame: Frame, typed: Sequence[float] | None) -> Feedback | None:
        if typed is None:
            return None
        if not self.is_as_dealt(frame):
            return Feedback(tr("The points and the line must stay as dealt. Undo, or start again."))
        tp, fn, fp, tn = self.answer
        if tuple(typed) == self.answer:
            return Feedback(tr("Right! {explanation}", explanation=self.explanation), True)
        if tuple(typed) == (tp, fp, fn, tn):
            return Feedback(
                tr(
                    "The mistakes are swapped: a false positive is really {no}, "
                    "but was called {yes}.",
                    **self.symbols,
                )
            )
        off = tuple(index for index in range(4) if typed[index] != self.answer[index])
        advice = _COUNT_AGAIN[off]() if off in _COUNT_AGAIN else tr("Count them all again.")
        count = len(frame.document.points)
        if sum(typed) == count:
            return Feedback(advice)
        total = trn("There is {count} point in all.", "There are {count} points in all.", count)
        return Feedback(tr("{advice} {total}", advice=advice, total=total))

    def is_as_dealt(self, frame: Frame) -> bool:
        dealt = self.setup.frame
        same_line = np.array_equal(frame.weights, dealt.weights)
        return same_line and same_points(frame.document.points, dealt.document.points)
