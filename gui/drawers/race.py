"""Choosing who races: other learners, or other values of any setting."""

import re
from collections.abc import Callable
from typing import TypeVar

from engine.document import edits
from engine.document.document import MOST_RIVALS, Document
from engine.document.rivals import Rival
from engine.document.settings import learners_for, why_no_terms
from engine.errors import InputError
from engine.language import Phrase, tr
from engine.maths.features import HIGHEST_DEGREE, degree_of, polynomial_terms
from engine.maths.losses import every_loss
from engine.maths.optimisers import OPTIMISERS
from engine.words.numbers import as_typed, batch_size, parse_batch, parse_numbers
from engine.words.race import lane_names
from gui.drawers.drawer import Drawer, When, always
from gui.drawers.methods import descends
from gui.widgets.button import Button
from gui.widgets.layout import Hairline, row
from gui.widgets.text import Text

Value = TypeVar("Value")


def _rivals(document: Document) -> list[Rival]:
    return [lane.rival for lane in document.rivals]


def _varying(document: Document, setting: str) -> list[Rival]:
    """The rivals that change this setting and no other."""
    return [rival for rival in _rivals(document) if dict(rival.changes).keys() == {setting}]


class RaceDrawer(Drawer):
    key, title = "race", Phrase("Race")
    lists_hidden_controls = False

    def build(self) -> None:
        self.add_words(
            lambda _: tr("Each rival starts from the start weights, and takes as many steps.")
        )
        for key, loss in every_loss().items():
            self._add_rival(key, loss.title(), Rival.of(learner=key, rate=None), "learner")
        self.add_row(Hairline())
        self._add_numbers()
        for key, optimiser in OPTIMISERS.items():
            self._add_rival(key, optimiser.title(), Rival.of(optimiser=key), "optimiser", descends)
        for key, title, on in (
            ("raw", tr("Raw features"), False),
            ("scaled", tr("Standardised features"), True),
        ):
            self._add_rival(key, title, Rival.of(standardise=on), "standardise")
        copy = self.controls["copy"] = Button(
            tr("Keep these as a rival"),
            self._copy,
            tip=tr("Then change anything, such as the layers. The rival stays as it is now."),
        )
        self.add_row(copy)
        self.add_row(Hairline())
        for index in range(MOST_RIVALS):
            self._add_name(index)
        self.add_tick(
            "keep fitting",
            tr("Keep every line at its best fit"),
            lambda document: document.keep_fitting,
            self.session.keep_fitting,
            when=lambda document: not document.settings.hidden,
        )
        end = self.controls["end"] = Button(tr("End the race"), lambda: self._race([]))
        self.add_row(end, lambda document: bool(document.rivals))

    def _add_rival(
        self, key: str, title: str, rival: Rival, setting: str, when: When = always
    ) -> None:
        def is_racing(document: Document) -> bool:
            return rival in _rivals(document)

        def can_race(document: Document) -> bool:
            own = rival.settings(document.settings)
            differs = getattr(own, setting) != getattr(document.settings, setting)
            usable = own.learner in learners_for(document.points, own)
            return is_racing(document) or (differs and usable and when(document))

        def enter(on: bool) -> None:
            others = [other for other in _rivals(self.session.document) if other != rival]
            self._race([*others, rival] if on else others)

        self.add_tick(key, title, is_racing, enter, when=can_race)

    def _add_numbers(self) -> None:
        tip = tr("The same learner at other rates, such as 0.01; 0.1; 5")
        self._add_values("rates", "rate", tr("Other rates"), tip, (as_typed, parse_numbers))
        tip = tr("Such as 1; 8; all")
        self._add_values("batches", "batch", tr("Other batches"), tip, (batch_size, _parse_batches))
        tip = tr("Such as 0; 0.01; 1")
        for key, title in (("l2", tr("Other L2")), ("l1", tr("Other L1"))):
            self._add_values(key, key, title, tip, (as_typed, parse_numbers), descends)
        self._add_values(
            "degrees",
            "terms",
            tr("Other degrees"),
            tr("Such as 2; 6"),
            (self._degree_words, self._parse_degrees),
            lambda document: not why_no_terms(document.points, document.settings),
        )

    def _add_values(
        self,
        key: str,
        setting: str,
        title: str,
        tip: str,
        form: tuple[Callable[[Value], str], Callable[[str], list[Value]]],
        when: When = always,
    ) -> None:
        """A rival for each value typed. `form` writes one value, and reads several."""
        written, parse = form

        def read(document: Document) -> str:
            values = (dict(rival.changes)[setting] for rival in _varying(document, setting))
            return "; ".join(written(value) for value in values if value is not None)

        def write(text: str) -> None:
            document = self.session.document
            kept = [r for r in _rivals(document) if r not in _varying(document, setting)]
            self._race(kept + [Rival.of(**{setting: value}) for value in parse(text)])

        self.add_field(key, title, read, write, when=when, tip=tip)

    def _degree_words(self, terms: tuple[str, ...]) -> str:
        return str(degree_of(self.session.document.features, terms) or "…")

    def _parse_degrees(self, text: str) -> list[tuple[str, ...]]:
        degrees = parse_numbers(text)
        if not set(degrees) <= set(range(1, HIGHEST_DEGREE + 1)):
            raise InputError(
                tr("A degree is a whole number from 1 to {most}.", most=HIGHEST_DEGREE)
            )
        return [polynomial_terms(self.session.document.features, int(d)) for d in degrees]

    def _add_name(self, index: int) -> None:
        def leave() -> None:
            rivals = _rivals(self.session.document)
            self._race(rivals[:index] + rivals[index + 1 :])

        name = Text(role="small", lines=0)
        remove = Button.bare("trash", tr("Remove rival {number}", number=index + 1), leave)
        self.controls[f"remove {index}"] = remove
        self.add_row(
            row((name, 1), remove, spacing=0.25),
            lambda document: index < len(document.rivals),
            lambda document: name.set(lane_names(document)[index + 1]),
        )

    def _copy(self) -> None:
        document = self.session.document
        self._race([*_rivals(document), Rival.copying(document.settings)])

    def _race(self, rivals: list[Rival]) -> None:
        self.session.edit(tr("Race"), lambda document: edits.with_rivals(document, rivals))


def _parse_batches(text: str) -> list[int]:
    return [parse_batch(part) for part in re.findall("[^;； ]+", text)]
