"""Training settings, and the conventions on which textbooks differ."""

from collections.abc import Callable

from engine.document import edits
from engine.document.document import Document
from engine.document.presets import PRESETS, matching_preset, preset_called
from engine.language import Phrase, tr
from engine.words.equations import from_reading_order, in_reading_order
from engine.words.numbers import (
    as_typed,
    batch_size,
    parse_amount,
    parse_batch,
    parse_number,
    parse_numbers,
    parse_whole,
    weight,
)
from engine.words.peers import matching_estimator
from gui.drawers import methods
from gui.drawers.drawer import Drawer, When, always
from gui.widgets.button import Button
from gui.widgets.layout import Hairline


class SettingsDrawer(Drawer):
    key, title = "settings", Phrase("Settings")

    def build(self) -> None:
        self._add_steps()
        self.add_row(Hairline())
        self._add_start()
        self.add_row(Hairline())
        self._add_conventions()

    def _number(
        self,
        name: str,
        setting: str,
        tip: str,
        when: When = always,
        parse: Callable[[str], float] = parse_number,
    ) -> None:
        self.add_field(
            setting,
            name,
            lambda document: as_typed(getattr(document.settings, setting)),
            lambda text: self.session.configure(**{setting: parse(text)}),
            when=when,
            tip=tip,
        )

    def _switch(self, name: str, setting: str, tip: str) -> None:
        self.add_tick(
            setting,
            name,
            lambda document: getattr(document.settings, setting),
            lambda on: self.session.configure(**{setting: on}),
            tip=tip,
        )

    def _add_steps(self) -> None:
        session = self.session
        self._switch(
            tr("Standardise"), "standardise", tr("Train on features scaled to mean 0 and spread 1")
        )
        self.add_field(
            "batch",
            tr("Batch size"),
            lambda d: batch_size(d.settings.batch_for(d.loss)),
            lambda text: session.configure(batch=parse_batch(text) if text.strip() else None),
            tip=tr("Points in each step: a number, or all"),
        )
        self._number(
            tr("Rate decay"), "decay", tr("The rate is divided by 1 + decay × passes finished")
        )
        methods.add_method(self)
        self.add_field(
            "l2",
            tr("L2 penalty λ"),
            lambda d: as_typed(d.settings.l2_for(d.loss)),
            lambda text: session.configure(l2=parse_number(text) if text.strip() else None),
            when=methods.descends,
            tip=tr("Adds λ/2 × the sum of the squared weights to the mean loss. The bias is free."),
        )
        methods.add_l1_and_balance(self)
        self.add_words(self._matching_c)
        self.add_field(
            "threshold",
            tr("Threshold"),
            lambda document: as_typed(document.threshold),
            lambda text: session.edit(
                tr("Threshold"), lambda d: edits.with_threshold(d, parse_amount(text))
            ),
            when=lambda document: document.has_threshold,
            tip=tr("The probability at which the prediction changes"),
        )
        self._number(
            tr("Share held back"),
            "holdout",
            tr("Kept from training, to test on: 0.25 is a quarter"),
            parse=parse_amount,
        )

    def _matching_c(self, document: Document) -> str:
        return matching_estimator(self.session.frame.problem)

    def _add_start(self) -> None:
        session = self.session
        self.add_field(
            "start",
            tr("Start weights"),
            lambda document: "; ".join(
                map(weight, in_reading_order(document, document.start.tolist()))
            ),
            lambda text: session.start_from(
                from_reading_order(session.document, parse_numbers(text))
            ),
            tip=tr("The weights and the bias, in the panel's order, such as 1; −1; 0"),
        )
        self._switch(
            tr("New order in each pass"), "shuffle", tr("Otherwise points are visited as numbered")
        )
        self._number(
            tr("Seed"), "seed", tr("The same seed gives the same random choices"), parse=parse_whole
        )

    def _add_conventions(self) -> None:
        session = self.session
        self.add_choice(
            "preset",
            tr("Match my textbook"),
            {preset.key: preset.title() for preset in PRESETS},
            lambda document: preset.key if (preset := matching_preset(document)) else "",
            lambda key: session.edit(tr("Match my textbook"), preset_called(key).apply),
            when=lambda document: document.is_yes_no,
        )
        self.add_words(
            lambda d: (
                preset.remark(**d.symbols) if d.is_yes_no and (preset := matching_preset(d)) else ""
            )
        )
        self.notation = Button(tr("Notation…"), lambda: self.leads_to.emit("notation"))
        self.add_row(self.notation)
        self.add_choice(
            "tie",
            tr("A score of 0"),
            lambda d: {
                "mistake": tr("is a mistake"),
                "yes": tr("predicts {yes}", **d.symbols),
                "no": tr("predicts {no}", **d.symbols),
            },
            lambda document: document.settings.tie,
            lambda tie: session.configure(tie=tie),
            when=lambda document: document.is_yes_no,
        )
        tip = tr("A difference this small, beside the size of a score's terms, is a tie")
        self._number(tr("Tie tolerance"), "tolerance", tip, lambda document: document.has_classes)
        self.add_choice(
            "summed",
            tr("A batch's errors"),
            {"mean": tr("are averaged"), "sum": tr("are added up")},
            lambda document: "sum" if document.settings.summed else "mean",
            lambda how: session.configure(summed=how == "sum"),
        )
        self._switch(tr("Learn the bias"), "learn_bias", tr("Otherwise it stays at its start"))
