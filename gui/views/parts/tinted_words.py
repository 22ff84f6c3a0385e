"""A sentence's words in colour: by their axis if two are counted, and otherwise by their weight."""

from engine.language import tr
from engine.plots import reviews, sentences
from engine.plots.weight_bars import has_bars
from engine.training.frame import Frame
from engine.words.numbers import sign_of, written
from gui.theme.theme import theme
from gui.widgets.typesetting import TextRun, unbroken

# The share of a class's colour behind the weightiest word. Ink can still be read on it.
_DEEPEST = 0.5
_SHADES = 10


class Tints:
    def __init__(self, frame: Frame, covered: bool) -> None:
        self._frame, self._covered = frame, covered
        self._words = sentences.words_of(frame.document.points)
        self._washes = [] if covered else _washes(frame)

    def runs(self, text: str) -> list[TextRun]:
        return [self._run(piece, word) for piece, word in sentences.pieces(text, self._words)]

    def _run(self, piece: str, word: int | None) -> TextRun:
        if word is None:
            return TextRun(piece)
        if len(self._words) == 2:
            return TextRun(piece, theme().colours.series[word], True)
        return TextRun(piece, wash=self._washes[word] if self._washes else "")

    def word_by_word(self, text: str) -> list[TextRun]:
        """Each word with what it adds to the score, and then the bias."""
        frame, runs = self._frame, []
        if self._covered or not frame.document.has_one_score:
            return self.runs(text)
        shown = frame.shown.weights
        for piece, word in sentences.pieces(text, self._words):
            if word is not None:
                term = f"{piece} {sign_of(shown[word])}{written(abs(shown[word]))}"
                runs += [self._run(unbroken(term), word), TextRun("  ")]
            elif sentences.words_in(piece):
                runs += [
                    TextRun(unbroken(tr("{word} (new) 0", word=piece)), "muted"),
                    TextRun("  "),
                ]
        bias = f"{sign_of(shown[-1])}{written(abs(shown[-1]))}"
        return [*runs, TextRun(unbroken(tr("bias {value}", value=bias)), "muted")]


def _washes(frame: Frame) -> list[str]:
    document = frame.document
    if not has_bars(document):
        return []
    look = theme()
    classes, strengths = reviews.word_weights(document, frame.weights)
    shades = (strengths * _SHADES).round() / _SHADES * _DEEPEST
    return [
        look.wash(look.colours.classes[int(owner)], shade).name() if shade else ""
        for owner, shade in zip(classes.tolist(), shades.tolist(), strict=True)
    ]
