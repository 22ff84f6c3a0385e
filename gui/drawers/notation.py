"""The symbols that this document is written in, a part at a time."""

from collections.abc import Callable
from dataclasses import replace

from engine.document import edits
from engine.document.document import Document
from engine.document.notation import CHOICES, Notation
from engine.language import Phrase, tr
from engine.words.equations import model_formula
from engine.words.rules import code_words, rule_words
from gui.drawers.drawer import Drawer, When
from gui.widgets.button import Button
from gui.widgets.layout import Hairline

Titles = dict[str, str]


def _letters(part: str) -> Titles:
    """Each is spelled too, for those who look for it in Find."""
    spelled = {"θ": tr("θ (theta)"), "β": tr("β (beta)"), "η": tr("η (eta)"), "α": tr("α (alpha)")}
    return {key: spelled.get(key, key) for key in CHOICES[part]}


def _biases(document: Document) -> Titles:
    names = {key: replace(document.notation, bias=key).bias_name for key in CHOICES["bias"]}
    titles = {key: tr("{bias}, last", bias=name) for key, name in names.items()}
    return titles | {"first": tr("{bias}, first", bias=names["first"])}


def _labels(document: Document) -> Titles:
    names = {key: Notation(labels=key).label_names for key in CHOICES["labels"]}
    return {key: f"{yes} / {no}" for key, (no, yes) in names.items()}


def _sample(document: Document) -> str:
    batch = document.settings.batch_for(document.loss) or max(2, len(document.points))
    formula = model_formula(document) if document.is_flat and document.features < 4 else ""
    return "\n".join(filter(None, [formula, rule_words(document, batch), code_words(document)]))


class NotationDrawer(Drawer):
    key, title = "notation", Phrase("Notation")

    def build(self) -> None:
        rules = {
            "words": tr("in words"),
            "error": "(y − ŷ) × x",
            "mistake": tr("y × x on a mistake"),
            "gradient": tr("minus the gradient"),
        }
        self._add_part("weights", tr("Weights' letter"), _letters("weights"))
        self._add_part("bias", tr("Bias's name"), _biases)
        self._add_part("rate", tr("Rate's letter"), _letters("rate") | {"word": tr("none")})
        self._add_part("labels", tr("Labels"), _labels)
        self._add_part("rule", tr("The rule"), rules)
        self.add_words(_sample)
        self.add_row(Hairline())
        self._add_button(
            "keep",
            tr("Keep as my default notation"),
            lambda: self.session.keep_notation(self.session.document.notation),
            lambda document: document.notation != self.session.usual_notation,
        )
        self._add_button(
            "plain",
            tr("Back to plain notation"),
            lambda: self._set(Notation()),
            lambda document: document.notation != Notation(),
        )
        self.add_words(self._default_words)

    def _add_part(
        self, part: str, title: str, titles: Titles | Callable[[Document], Titles]
    ) -> None:
        self.add_choice(
            part,
            title,
            titles,
            lambda document: getattr(document.notation, part),
            lambda key: self._set(replace(self.session.document.notation, **{part: key})),
        )

    def _add_button(self, key: str, title: str, run: Callable[[], object], when: When) -> None:
        self.controls[key] = Button(title, run)
        self.add_row(self.controls[key], when)

    def why_not(self, key: str, document: Document) -> str:
        return tr("It is your default already.") if key == "keep" else tr("It is plain already.")

    def _set(self, notation: Notation) -> None:
        self.session.edit(self.title(), lambda old: edits.with_notation(old, notation))

    def _default_words(self, document: Document) -> str:
        if document.notation != self.session.usual_notation:
            return ""
        return tr("This is your default, for new documents, examples, lessons and challenges.")
