"""All that is below the toolbar: the stage, the panel and, during a lesson, its sheet."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.lessons.state_names import PANEL_PARTS, PARTS
from engine.session.pointing import Pointing
from engine.session.session import Session
from gui.drawers.drawer import Drawer
from gui.panel.panel import Panel
from gui.panel.summary import Summary
from gui.theme.theme import theme
from gui.views.view import OWN_RUN
from gui.widgets.layout import Box, row
from gui.window.divider import Divider
from gui.window.explore import Explore
from gui.window.proportions import WIDEST_PANEL, Dividers
from gui.window.rota import Rota
from gui.window.stage import Stage

if TYPE_CHECKING:
    from gui.window.spotlight import Spotlight

# The sheet spans the window, unless the panel has more sections and needs the whole height.
_MOST_SECTIONS_OVER_SHEET = 3
# A projector narrower than this has no room for both a view and the panel.
_WIDE_PROJECTOR = 1600
# In the usual width of a view: a body any lower has no room for a view over the transport.
_LOW = 1.35


class Body(Box):
    stage: Stage
    panel: Panel
    summary: Summary
    divider: Divider

    def __init__(self, session: Session, explore: Explore) -> None:
        super().__init__(spacing=1.25, margins=(1.25, 1.25))
        self._session, self.explore, self.proportions = session, explore, explore.proportions
        self.parts: tuple[str, ...] | None = None
        # With None, the panel folds only when it is short of room.
        self.folded: bool | None = None
        self.is_folded = False
        self.shows_everything = False
        self.sheet: QWidget | None = None
        self.pointing = Pointing()
        self.spotlight: Spotlight | None = None

    def fill(self, stage: Stage, panel: Panel) -> None:
        """They come later, since they need the commands, and some commands need this."""
        self.stage, self.panel = stage, panel
        self.summary = Summary(self._session, self.toggle_folded)
        stage.place_under(self.summary, canvas_only=False)
        self.divider = Divider(row((stage, 1), stage.forms, spacing=1.25), panel)
        self.divider.setCollapsible(0, False)
        self.divider.setStretchFactor(0, 1)
        self.divider.splitterMoved.connect(self._dragged)
        self.divider.double_clicked.connect(lambda: self._set_panel_width(1))
        self.add((self.divider, 1))

    def _dragged(self) -> None:
        if width := self.divider.sizes()[-1]:
            self._set_panel_width(width / theme().sizes.panel)
        else:
            self.folded = True
            self._session.on_change()

    def _set_panel_width(self, widths: float) -> None:
        self.proportions.dividers(theme().presenting).panel = min(max(1, widths), WIDEST_PANEL)
        self._session.on_change()

    @property
    def _panel_width(self) -> float:
        return theme().sizes.panel * self.proportions.dividers(theme().presenting).panel

    @property
    def _is_low(self) -> bool:
        return self.height() < _LOW * theme().sizes.view

    @property
    def _is_short_of_room(self) -> bool:
        look, has_views = theme(), bool(self.explore.cards)
        if self.explore.filling:
            return True
        if has_views and (self._is_low or (look.presenting and self.width() < _WIDE_PROJECTOR)):
            return True
        left = self.width() - self._panel_width - self.stage.form_width - look.gaps(5)
        return bool(self.stage.form_width) and left < look.sizes.view * (2 if has_views else 1.2)

    @property
    def _shows_two_sums(self) -> bool:
        """On a projector, a student's sums take the height that the folded panel would have."""
        is_checking = self._session.checker.beside is not None and OWN_RUN in self.explore.on_show
        return is_checking and theme().presenting and self.folded is None

    def toggle_folded(self) -> None:
        self.folded = not self.is_folded
        self._session.on_change()

    def reset(self) -> None:
        proportions = self.proportions
        proportions.desk, proportions.projector = Dividers(), Dividers()
        self.folded = proportions.side_by_side = None
        self.explore.fill(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._session.on_change()

    def refresh(self, rota: Rota) -> None:
        self.explore.catch_up()
        self._session.checker.lead()
        # Having been kept open once, it may still fold the next time that room runs short.
        if self.folded is False and not self._is_short_of_room:
            self.folded = None
        parts = self.panel.parts = self.summary.parts = self.parts_on_show
        sections = sum(part in PANEL_PARTS for part in parts)
        folded = self.is_folded = self._is_short_of_room if self.folded is None else self.folded
        is_low, has_views = self._is_low, bool(self.explore.cards)
        shares_the_stage = has_views and not (self.explore.filling or self.stage.form_width)
        self.stage.place_under(self.summary, canvas_only=is_low and folded and shares_the_stage)
        self.panel.setVisible(bool(sections) and not folded)
        self.summary.lists_every_measure = self.sheet is not None
        if self.panel.isVisibleTo(self):
            self.divider.give_last(self._panel_width)
            (self.panel.refresh if rota.is_due("panel") else self.panel.refresh_tally)()
            self.summary.hide()
        elif (is_low and self.stage.form_width) or self._shows_two_sums:
            self.summary.hide()
        else:
            self.summary.refresh()
        home = self if sections <= _MOST_SECTIONS_OVER_SHEET else self.stage
        if self.sheet and home.box.indexOf(self.sheet) < 0:
            home.add(self.sheet)
            self.sheet.show()
        self.stage.shows_transport = "training" in parts
        self.stage.holds_a_sheet = self.sheet is not None and home is self.stage
        caption = self.stage.transport.caption
        caption.is_brief = is_low or (folded and theme().presenting)
        is_crowded = theme().presenting and bool(self.sheet and self.stage.form_width)
        caption.is_bare = has_views and (is_low or is_crowded)
        caption.is_under_a_lesson = self.sheet is not None
        pointing = Pointing(self.pointing.callouts) if self.shows_everything else self.pointing
        for card in self.explore.cards.values():
            card.view.unmarked = pointing.unmarked
        self.stage.refresh(rota)
        if self.spotlight:
            self.spotlight.point(pointing)

    @property
    def parts_on_show(self) -> tuple[str, ...]:
        return PARTS if self.parts is None or self.shows_everything else self.parts

    def show_parts(self, parts: tuple[str, ...] | None) -> None:
        self.parts = parts

    def show_everything(self, on: bool) -> None:
        self.shows_everything = on
        self._session.on_change()

    def set_sheet(self, sheet: QWidget | None) -> None:
        if self.sheet:
            self.sheet.hide()
            self.sheet.deleteLater()
        self.sheet, self.stage.welcomes = sheet, sheet is None
        self.shows_everything &= sheet is not None
        if sheet:
            # Now, in case the window closes before the next frame finds it a place.
            sheet.setParent(self)
        if sheet and not self.spotlight:
            from gui.window.spotlight import Spotlight

            self.spotlight = Spotlight(self, self._session, self.stage, self.panel, self.summary)
        self._session.on_change()

    def show_drawer(self, drawer: Drawer) -> None:
        if drawer.key not in self.stage.drawers:
            self.stage.add_drawer(drawer)
        self.stage.open_drawer(drawer.key)

    def toggle_drawer(self, key: str) -> None:
        self.stage.toggle_drawer(key)

    def close_drawers(self) -> None:
        self.stage.close_drawers()
