"""The step in words and numbers."""

from PySide6.QtGui import QResizeEvent

from engine.language import joined, tr
from engine.session.crawling import CrawlWatch
from engine.session.offers import offers, shuffling, standardising
from engine.session.ordering import OrderWatch
from engine.session.session import Session
from engine.words.status import crawl_words
from engine.words.steps import Caption
from engine.words.story import order_words, story
from gui.theme.theme import theme
from gui.widgets.accessible import MOST_ANNOUNCEMENTS_A_SECOND, Announcer
from gui.widgets.layout import STRETCH, Box, row
from gui.widgets.offers import OfferButtons
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, unbroken

# Narrower than this many letter heights, a projector's caption needs second lines.
_ROOMY = 42
# Sums of long decimals need this many, on any screen.
_WIDE = 60


class CaptionBox(Box):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._rose_after: object = None
        self._crawl, self._order = CrawlWatch(session), OrderWatch(session)
        self._laid_out_for: object = None
        # Where height is scarce, the rule is left out where the sums show it at work.
        self.is_brief = False
        # Where height is scarcest, only the headline and any offers are left.
        self.is_bare = False
        # A lesson speaks for itself, so a document's own note stays out.
        self.is_under_a_lesson = False
        self.headline = Text(bold=True, grows=True)
        self.rule = Text(role="small", colour="muted", grows=True)
        self.sums = Text(grows=True)
        self.yours = Text(grows=True)
        self.offers = OfferButtons()
        self._last_line = row(self.offers, (self.sums, 1000), STRETCH, spacing=1.5)
        super().__init__(self.headline, self.rule, self._last_line, self.yours, spacing=0.15)
        self._announcer = Announcer(self)
        self.restyle()

    def restyle(self) -> None:
        super().restyle()
        look = theme()
        lines = 2 if look.presenting and self.width() < _ROOMY * look.sizes.text else 1
        self.headline.set_lines(lines)
        document = self._session.document
        long_sums = document.settings.standardise or not document.loss.mistake_driven
        long_sums |= document.model.size > 3
        self.sums.set_lines(2 if long_sums and self.width() < _WIDE * look.sizes.text else lines)
        self.yours.set_lines(self.sums.lines)
        # Offers come and go without moving anything.
        self._last_line.setMinimumHeight(
            max(round(look.sizes.control), self.sums.sizeHint().height())
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def keep_watch(self) -> None:
        """Advice depends on every frame of a run, even those that get no caption."""
        self._crawl.is_worth_saying()
        self._note_a_rise()

    def _note_a_rise(self) -> None:
        """A loss that leaps up and down would make the buttons flicker, so they stay once shown."""
        frame = self._session.frame
        if frame.loss_before_rise is not None:
            self._rose_after = frame.timeline

    def refresh(self) -> None:
        frame = self._session.frame
        self._note_a_rise()
        settings = frame.document.settings
        kind = frame.document.loss, settings.optimiser, settings.standardise, len(frame.weights)
        if self._laid_out_for != kind:
            self._laid_out_for = kind
            # Lines that one method's long sums needed go back to the canvas.
            for text in (self.headline, self.rule, self.sums, self.yours):
                text.shrink_back()
            self.restyle()
        told = Caption("")
        if "caption" not in self._session.covered:
            # In a lesson, Page Down brings the next scene, and not a step.
            is_alone = not self.is_under_a_lesson
            told = story(frame, theme().presenting and is_alone, with_note=is_alone)
        yours: list[TextRun] = []
        beside = self._session.checker.beside
        if beside and told.headline and beside.fits(frame.document):
            from gui.transport.own_run import own_line, with_verdict

            told = with_verdict(told, beside, frame.document)
            yours = own_line(beside, frame.document)
        self.yours.set(*yours)
        self.yours.setVisible(bool(yours) and not self.is_bare)
        ring = (
            [TextRun("○  ", "visit", True)]
            if told.sums and frame.step and frame.step.size == 1
            else []
        )
        self.headline.set(*ring, told.headline)
        crawling = bool(told.headline) and self._crawl.is_worth_saying()
        is_sorted = bool(told.headline) and not crawling and self._order.is_worth_saying()
        advice = crawl_words() if crawling else order_words() if is_sorted else ""
        self.rule.set(TextRun(advice, "ink", True) if advice else told.rule)
        is_needless = self.is_bare or bool(yours) or (self.is_brief and bool(told.sums))
        self.rule.setVisible(bool(advice) or not is_needless)
        on_offer = offers(self._session, self._rose_after is frame.timeline and bool(frame.step))
        if crawling:
            on_offer = [standardising(self._session)]
        elif is_sorted:
            on_offer = [shuffling(self._session), *on_offer[:1]]
        self.offers.show_offers(on_offer)
        self._last_line.setVisible(bool(on_offer) or not self.is_bare)
        runs = [TextRun(tr("The rule:") + "  ", bold=True)] if yours and told.sums else []
        for arithmetic, result in told.sums[: 1 if on_offer else None]:
            runs += [
                TextRun(unbroken(arithmetic)),
                TextRun(unbroken(result), "visit", True),
                TextRun("      "),
            ]
        # The student's line has taken the rule's place, so that nothing moves from step to step.
        self.sums.set(*(runs[:-1] if told.sums or not yours else [TextRun(told.rule, "muted")]))
        said = [told.headline, advice, self.sums.text, self.yours.text]
        self._announcer.follow("" if self._is_too_fast_to_hear() else joined(said))

    def _is_too_fast_to_hear(self) -> bool:
        """By the pace, since on a slow computer any frame may last long enough to seem the last."""
        session = self._session
        if session.playing:
            return session.pace.current > MOST_ANNOUNCEMENTS_A_SECOND
        return session.running
