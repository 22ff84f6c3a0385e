"""Every pair of a table's columns, best first, and what all the columns together would gain."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from engine.document import edits
from engine.document.document import Document
from engine.errors import InputError
from engine.language import joined, tr
from engine.maths.arrays import Floats
from engine.session.latest import Latest
from engine.session.session import Offer, Session
from engine.words.numbers import whole
from engine.words.pairs import gain_words, merit_words
from gui.views.parts.legends import training_and_held_back
from gui.views.parts.pair_tiles import PairTiles
from gui.views.view import View
from gui.widgets.button import Button
from gui.widgets.layout import Box, row
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun

if TYPE_CHECKING:
    from engine.tables.pairs import PairSurvey

_USUAL_SHARE = 0.25


class PairsView(View):
    key = "pairs"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tiles = self.chart = PairTiles(self._bring_pair, self._show_page)
        # A heading, the best pair, all the columns, and the gain.
        self.figures = [
            [Text(role="small"), *(Text(role="small", anchor=1) for _ in range(2))]
            for _ in range(4)
        ]
        lines = (row((a, 5), (b, 3), (c, 4), spacing=0.5) for a, b, c in self.figures)
        self._summary = Box(*lines, spacing=0)
        self.hold = Button(tr("Hold back 25%"), self._hold_back)
        self.everything = Button(tr("Use all columns"), self._bring_all)
        self.earlier = Button.bare("caret-left", tr("Better pairs"), partial(self.tiles.turn, -1))
        self.later = Button.bare("caret-right", tr("Worse pairs"), partial(self.tiles.turn, 1))
        self.words = Text(role="small", colour="muted", lines=0)
        self.add(
            row((self.words, 1), self.earlier, self.later, spacing=0.25),
            (self.tiles, 1),
            self._summary,
            row((self.hold, 1), (self.everything, 1)),
        )
        self._latest = Latest[tuple[Document, "PairSurvey | str"]](
            session.worker, lambda _: session.on_change()
        )
        self._shown: object = None
        self._about = ""

    def closing(self) -> None:
        self._latest.forget()

    def refresh(self) -> None:
        document, latest = self.session.document, self._latest
        if not document.table:
            return
        latest.ask((document.points, document.table), partial(_surveyed, document))
        state = latest.question, self.session.covered, document.table
        if self._shown != state:
            self._shown = state
            self._show(document)

    def _show(self, document: Document) -> None:
        from engine.tables.kept import has_same_label

        tiles, covered, answer = self.tiles, self.session.covered, self._latest.answer
        # An older ranking stays up while the next is made, unless it is about something else.
        if not answer or not has_same_label(answer[0], document):
            answer, tiles.first = (document, tr("Ranking the pairs…")), 0
        tiles.document, found = answer
        survey = tiles.survey = None if isinstance(found, str) else found
        tiles.shows_lines = "line" not in covered
        tiles.shows_figures = not covered & {"counts", "measures"}
        sources = document.table.sources if document.table else ()
        tiles.current, tiles.pointed = survey.rank_of(sources) if survey else None, None
        tiles.first = min(tiles.first, max(0, tiles.count - 1))
        self._about = found if isinstance(found, str) else _about(found)
        self.hold.setVisible(bool(survey) and not document.settings.holdout)
        self.everything.setEnabled(bool(survey and len(survey.names) > 2))
        self._summary.setVisible(bool(survey and survey.everything) and tiles.shows_figures)
        if survey:
            self._show_figures(survey)
        self._show_page()
        tiles.redraw()

    def _show_figures(self, survey: "PairSurvey") -> None:
        if not (every := survey.everything):
            return
        pairs, has_classes = survey.pairs, bool(survey.candidates.classes)
        names = tr("Best pair"), tr("All columns"), tr("Gain")
        self.figures[0][0].set(TextRun(tr("Accuracy") if has_classes else "R²", "muted"))
        for line, name in zip(self.figures[1:], names, strict=True):
            line[0].set(name)
        sides = (pairs.training[0], every.training[0]), (pairs.held_back[0], every.held_back[0])
        for column, (stroke, both) in enumerate(
            zip(training_and_held_back(), sides, strict=True), 1
        ):
            cells = [merit_words(merit, has_classes) for merit in both]
            cells.append(gain_words(*both, has_classes))
            self.figures[0][column].set(TextRun(stroke.name, "muted"))
            for line, text in zip(self.figures[1:], cells, strict=True):
                line[column].set(TextRun(text, bold=True))

    def _show_page(self) -> None:
        ranks, count = list(self.tiles.tiles()), self.tiles.count
        self.earlier.setEnabled(bool(ranks) and ranks[0] > 0)
        self.later.setEnabled(bool(ranks) and ranks[-1] + 1 < count)
        if not ranks:
            self.words.set(self._about)
            return
        first, last = whole(ranks[0] + 1), whole(ranks[-1] + 1)
        page = tr("Pairs {first} to {last} of {count}.", first=first, last=last, count=whole(count))
        if len(ranks) == 1:
            page = tr("Pair {rank} of {count}.", rank=first, count=whole(count))
        self.words.set(joined([self._about, page]))

    def _hold_back(self) -> None:
        self.session.edit(tr("Hold back"), partial(edits.with_settings, holdout=_USUAL_SHARE))

    def _bring_pair(self, rank: int) -> None:
        if survey := self.tiles.survey:
            names = tuple(survey.names[feature] for feature in survey.pairs.sets[rank])
            self._bring(names, names, survey.pairs.weights[rank])

    def _bring_all(self) -> None:
        if survey := self.tiles.survey:
            every = survey.everything
            names = tuple(survey.names[feature] for feature in every.sets[0]) if every else ()
            self._bring(survey.columns, names, every.weights[0] if every else np.empty(0))

    def _bring(self, columns: tuple[str, ...], names: tuple[str, ...], weights: Floats) -> None:
        from engine.session.columns import change_columns
        from engine.tables.kept import has_same_label, table_of

        document = self.session.document
        if not (kept := table_of(document)):
            return
        choice = replace(kept.choice, features=columns)

        def take_up() -> None:
            now = self.session.document
            is_there = now.table and now.table.sources == names
            if not (is_there and now.is_flat and has_same_label(now, document)):
                raise InputError(tr("That fit was for other columns, or another model."))
            self.session.set_weights(tr("Show the fit"), weights[0])

        title = tr("Show its logistic fit") if document.has_classes else tr("Show its best fit")
        offer = Offer(title, partial(self.session.attempt, take_up))
        change_columns(self.session, choice, offer if document.is_flat else None)


def _surveyed(document: Document) -> tuple[Document, "PairSurvey | str"]:
    from engine.tables.pairs import survey

    try:
        return document, survey(document)
    except InputError as error:
        return document, str(error)


def _about(survey: "PairSurvey") -> str:
    if survey.candidates.classes:
        said = [tr("Ranked by a logistic line, on training rows.")]
    else:
        said = [tr("Ranked by a plane's R², on training rows.")]
    if survey.is_sampled:
        said.append(
            tr("The figures are from a sample of {count} rows.", count=whole(len(survey.rows)))
        )
    if len(survey.pairs.sets) < survey.pair_count:
        said.append(tr("These are the likeliest of {count} pairs.", count=whole(survey.pair_count)))
    return joined(said)
