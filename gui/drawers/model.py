"""Beyond a straight line: extra terms, or hidden layers."""

from functools import partial

from engine.document.document import Document
from engine.document.settings import MOST_LAYERS, MOST_UNITS, why_no_hidden_layers, why_no_terms
from engine.language import Phrase, tr, trc
from engine.maths.features import BOWL, HIGHEST_DEGREE, degree_of, polynomial_terms
from engine.maths.models import ACTIVATIONS, USUAL_UNITS
from engine.words.equations import term_name
from gui.drawers.drawer import Drawer
from gui.widgets.choices import Tick
from gui.widgets.layout import Hairline
from gui.widgets.text import Text

_TERM_ROWS = (("x1^2", "x2^2"), ("x1*x2", BOWL), ("sin(x1)", "sin(x2)"))


def _takes_terms(document: Document) -> bool:
    return not why_no_terms(document.points, document.settings)


def _why_no_layers(document: Document) -> str | None:
    if reason := why_no_hidden_layers(document.points):
        return reason
    return (
        tr("Switch the extra terms off to use hidden layers.") if document.settings.terms else None
    )


def _takes_layers(document: Document) -> bool:
    return not _why_no_layers(document)


def _degree(document: Document) -> str:
    return str(degree_of(document.features, document.settings.terms) or "")


class ModelDrawer(Drawer):
    key, title = "model", Phrase("Curves and layers")

    def build(self) -> None:
        self.add_row(Text(tr("Extra terms"), bold=True))
        self.add_words(
            lambda d: (
                why_no_terms(d.points, d.settings)
                or tr("Each gets a weight of its own, and bends the line.")
            )
        )
        for pair in _TERM_ROWS:
            self._add_terms(pair)
        self.add_choice(
            "degree",
            tr("All terms up to"),
            {
                str(degree): tr("degree {degree}", degree=degree)
                for degree in range(1, HIGHEST_DEGREE + 1)
            },
            _degree,
            lambda degree: self.session.configure(
                terms=polynomial_terms(self.session.document.features, int(degree))
            ),
            when=_takes_terms,
        )
        self.add_row(Hairline())
        self._add_layers()

    def why_not(self, key: str, document: Document) -> str | None:
        if key == "layers":
            return _why_no_layers(document)
        if key == "degree" or any(key in pair for pair in _TERM_ROWS):
            return why_no_terms(document.points, document.settings)
        return tr("It needs more hidden layers.")

    def _add_terms(self, terms: tuple[str, ...]) -> None:
        ticks = {term: Tick("", partial(self._switch, term)) for term in terms}
        self.controls |= ticks

        def show(document: Document) -> None:
            for term, tick in ticks.items():
                tick.setVisible(usable := document.features > 1 or "x2" not in term)
                if usable:
                    tick.set_label(term_name(term, document.points.feature_names))
                    tick.setChecked(term in document.settings.terms)

        self.add_row(self.side_by_side(*ticks.values()), _takes_terms, show)

    def _switch(self, term: str, on: bool) -> None:
        others = tuple(each for each in self.session.document.settings.terms if each != term)
        self.session.configure(terms=(*others, term) if on else others)

    def _add_layers(self) -> None:
        session = self.session
        self.add_row(Text(tr("Hidden layers"), bold=True))
        self.add_words(lambda d: _why_no_layers(d) or "")
        self.add_choice(
            "layers",
            tr("Layers"),
            {
                str(count): str(count) if count else trc("hidden layers", "none")
                for count in range(MOST_LAYERS + 1)
            },
            lambda document: str(len(document.settings.hidden)),
            lambda count: session.configure(
                hidden=(*session.document.settings.hidden, *[USUAL_UNITS] * MOST_LAYERS)[
                    : int(count)
                ]
            ),
            when=_takes_layers,
        )
        for layer in range(MOST_LAYERS):
            self._add_units(layer)
        self.add_choice(
            "activation",
            tr("Activation"),
            {key: activation.title() for key, activation in ACTIVATIONS.items()},
            lambda document: document.settings.activation,
            lambda key: session.configure(activation=key),
            when=lambda document: bool(document.settings.hidden),
        )

    def _add_units(self, layer: int) -> None:
        def choose(units: str) -> None:
            hidden = list(self.session.document.settings.hidden)
            hidden[layer] = int(units)
            self.session.configure(hidden=tuple(hidden))

        self.add_choice(
            f"units {layer}",
            tr("Units in layer {number}", number=layer + 1),
            {str(units): str(units) for units in range(1, MOST_UNITS + 1)},
            lambda document: str(document.settings.hidden[layer]),
            choose,
            when=lambda document: layer < len(document.settings.hidden),
        )
