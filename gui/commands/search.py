"""Finds what was meant by a few words, in any order, and perhaps a value: "rate 5"."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from difflib import get_close_matches
from time import perf_counter

from engine.language import UNSPACED, Phrase, tr
from engine.words.numbers import batch_size

# Whatever has the first words in its title is found by the others too.
_SYNONYMS = (
    Phrase("learning rate, step size, eta, alpha, lr"),
    Phrase("notation, symbols"),
    Phrase("bias, intercept, offset, constant"),
    Phrase("crossing, intercept"),
    Phrase("penalty, regularisation, regularization, regularise, regularize, lambda"),
    Phrase("L2, ridge, weight decay"),
    Phrase("L1, lasso"),
    Phrase("hinge, support vector machine, margin"),
    Phrase("logistic, log loss, cross entropy, logistic regression"),
    Phrase("least squares, linear regression, Adaline, MSE"),
    Phrase("batch size, mini-batch, minibatch, SGD, stochastic"),
    Phrase("held back, hold points back, holdout, hold out, test set, validation, split, overfit"),
    Phrase("point table, order, reorder, reverse the order"),
    Phrase("standardise, standardize, normalise, normalize, scale features"),
    Phrase("threshold, cut-off, cutoff"),
    Phrase("degree, polynomial"),
    Phrase("layers, neural network, MLP"),
    Phrase("units, neurons"),
    Phrase("weights, coefficients, parameters"),
    Phrase("line, boundary, hyperplane"),
    Phrase("loss, cost, error, objective"),
    Phrase("pass, epoch"),
    Phrase("play, train, run, start"),
    Phrase("race, compare, versus"),
    Phrase("place, add a point, add an outlier"),
    Phrase("my run, my code, my weights, debug, bug, history"),
    Phrase("delete, remove"),
    Phrase("leave, exit"),
    Phrase("3-D, 3D, three dimensions"),
    Phrase("pen, draw, annotate, ink"),
    Phrase("present, full screen, projector, slideshow"),
    Phrase("ROC, ROC curve, AUC, recall"),
    Phrase("homework, quiz, assignment, exam, variants, QTI"),
    Phrase("PNG, picture, image, screenshot"),
)
# Words that say nothing of what is wanted, as in "what if the rate were 5".
_FILLERS = Phrase(
    "what if the a an of to is was were set use try with please about does it can we see"
)
_STARTS_A_NUMBER = re.compile(r"[(\[]?[-−+]?[.,]?\d")
_WORD, _NOT_ASCII = re.compile(r"\w+"), re.compile(r"[^\0-\x7f]")
# What a typed word is worth where it is found whole. The start of a word is worth a little less.
_IN_TITLE, _IN_SYNONYM, _IN_PLACE, _IN_TIP = 10, 9, 5, 3
_WHOLE_NAME = 6
_UNAVAILABLE = 3


@dataclass(frozen=True)
class Item:
    """Something that can be found. It either runs, or takes a value and says if that was good."""

    name: str
    title: str
    place: str
    _: KW_ONLY
    run: Callable[[], object] | None = None
    take: Callable[[str], bool] | None = None
    # Its key or, for a setting, its present value.
    aside: str = ""
    tip: str = ""
    checked: bool = False
    why_not: str = ""
    # Why it would show nothing, though it can be chosen.
    warning: str = ""


@dataclass(frozen=True)
class Hit:
    item: Item
    value: str = ""


def words_of(text: str) -> list[str]:
    """Without case, accents or marks, and with x₁ as x1. A Chinese character is a word."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = _NOT_ASCII.sub(
        lambda found: "" if unicodedata.combining(found[0]) else found[0], letters
    )
    return _WORD.findall(UNSPACED.sub(r" \g<0> ", bare))


class Index:
    """Making every item takes many frames' time, so they can be read a few at a time."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._groups = [list(map(words_of, re.split("[,，、]", group()))) for group in _SYNONYMS]
        self._unread, self.is_whole = iter(items), False
        self._entries: list[_Entry] = []
        self._known: set[str] = set()
        self._fillers = set(words_of(_FILLERS()))

    def read_on(self, seconds: float = math.inf) -> None:
        """At least one more item, and as many as there is time for."""
        deadline = perf_counter() + seconds
        for item in self._unread:
            self._entries.append(entry := _Entry(item, self._groups))
            self._known.update(word for _, words in entry.words for word in words)
            if perf_counter() > deadline:
                return
        self.is_whole = True

    def search(self, typed: str) -> list[Hit]:
        """The best first. Equals stay in the order in which they were listed.

        With nothing typed, these are the items read so far.
        """
        if typed:
            self.read_on()
        spaced = re.sub(f"{UNSPACED.pattern}+", r" \g<0> ", typed)
        parts = re.sub("[=:?＝：？]", " ", spaced).split()
        value = " ".join(filter(_is_value, parts))
        every_word = self._meant(" ".join(parts))
        naming = self._meant(" ".join(part for part in parts if not _is_value(part)))
        if not every_word:
            return [Hit(entry.item) for entry in self._entries]
        scored = []
        for entry in self._entries:
            item = entry.item
            if item.take and (rest := _after(item.title, typed)):
                scored.append((float("inf"), Hit(item, rest)))
            elif item.take and value and not entry.is_called(every_word):
                # One letter starts too many words to say which number is to change.
                is_long = naming and (len(naming[0]) > 1 or UNSPACED.match(naming[0]))
                is_named = is_long or (naming and entry.is_called(naming))
                if is_named and (score := entry.score(naming)):
                    scored.append((score + _IN_TITLE, Hit(item, value)))
            elif score := entry.score(every_word):
                scored.append((score, Hit(item)))
        return [match for _, match in sorted(scored, key=lambda pair: -pair[0])]

    def _meant(self, text: str) -> list[str]:
        words = words_of(text)
        telling = [word for word in words if word not in self._fillers] or words
        return [self._respelt(word) for word in telling]

    def _respelt(self, word: str) -> str:
        if word.isdigit() or any(word in known for known in self._known):
            return word
        return next(iter(get_close_matches(word, self._known, 1, 0.75)), word)


class _Entry:
    def __init__(self, item: Item, groups: list[list[list[str]]]) -> None:
        self.item, title = item, words_of(item.title)
        has_all = set(title).issuperset
        synonyms = [name for group in groups if has_all(group[0]) for name in group[1:]]
        self._names = [set(name) for name in (title, *synonyms)]
        self.words = (
            (_IN_TITLE, title),
            (_IN_SYNONYM, [word for name in synonyms for word in name]),
            (_IN_PLACE, words_of(item.place)),
            (_IN_TIP, words_of(item.tip)),
        )

    def is_called(self, typed: Sequence[str]) -> bool:
        return set(typed) <= self._names[0]

    def score(self, typed: Sequence[str]) -> float:
        """0 unless every word is found."""
        scores = [max(worth * _fit(word, words) for worth, words in self.words) for word in typed]
        if not all(scores):
            return 0
        score = sum(scores) + (_WHOLE_NAME if set(typed) in self._names else 0)
        return score - _UNAVAILABLE if self.item.why_not else score


def _fit(typed: str, words: list[str]) -> float:
    if typed in words:
        return 1
    if typed.isdigit():
        return 0
    if any(word.startswith(typed) for word in words):
        return 0.85
    # Some languages join words up.
    can_be_inside = len(typed) > 3 or not typed.isascii()
    return 0.5 if can_be_inside and any(typed in word for word in words) else 0


def _is_value(part: str) -> bool:
    named = batch_size(0).casefold(), tr("Auto").casefold(), "%"
    return bool(_STARTS_A_NUMBER.match(part)) or part.casefold() in named


def prompt_for(item: Item) -> str:
    """Whatever is typed after this is the item's value, even a name."""
    return f"{item.title} = "


def _after(title: str, typed: str) -> str:
    named, _, value = typed.partition("=")
    return value.strip() if value and words_of(named) == words_of(title) else ""
