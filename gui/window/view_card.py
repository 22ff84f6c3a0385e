"""The card around a view: its title or its tabs, and the buttons that arrange it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Protocol

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from engine.language import tr, trn
from engine.session.pointing import Callout
from gui.theme.theme import theme
from gui.views.view import View
from gui.widgets.accessible import set_tip
from gui.widgets.button import Button, Popup, menu_text
from gui.widgets.layout import STRETCH, Box, Card, row
from gui.widgets.text import Text
from gui.widgets.typesetting import TextRun, unbroken

# In the usual width of a view.
NARROWEST, _LOWEST = 0.6, 0.3


class CardHolder(Protocol):
    def open(self, key: str) -> None: ...

    def shut(self, key: str) -> None: ...

    def toggle_filling(self, key: str) -> None: ...

    def toggle_side_by_side(self) -> None: ...


class Tabs(Box):
    """A button for each view, or, where those would not fit, this one's title and a list."""

    def __init__(self, view: View, holder: CardHolder) -> None:
        self._key, self._holder = view.key, holder
        self._titles: Mapping[str, str] = {}
        self.buttons: dict[str, Button] = {}
        self.title = Text(view.title(), bold=True, grows=True)
        self._row = row(spacing=0.25)
        self.others = Button(kind="quiet")
        self._list = Popup(self.others)
        self.others.opens(self._list)
        super().__init__((self.title, 1), (self._row, 1), self.others, across=True, spacing=0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._fit()

    def show_titles(self, titles: Mapping[str, str]) -> None:
        if titles == self._titles:
            return
        self._titles, self.buttons = titles, {}
        self._row.clear()
        self._list.clear()
        for key, title in titles.items():
            bring = partial(self._holder.open, key)
            button = self.buttons[key] = Button(title, bring, "flat")
            button.setCheckable(True)
            button.setChecked(key == self._key)
            if key != self._key:
                self._list.addAction(menu_text(title), bring)
        self._row.add(*self.buttons.values(), STRETCH)
        self.others.set_label(f"+{len(titles) - 1}")
        others = trn("{count} more view", "{count} more views", len(titles) - 1)
        self.others.setAccessibleName(others)
        set_tip(self.others, others)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        wanted = sum(tab.sizeHint().width() + theme().gaps(0.25) for tab in self.buttons.values())
        several = len(self.buttons) > 1
        as_buttons = several and wanted <= self.width()
        self._row.setVisible(as_buttons)
        self.title.setVisible(not as_buttons)
        self.others.setVisible(several and not as_buttons)


class ViewCard(Card):
    def __init__(self, view: View, holder: CardHolder) -> None:
        self.view = view
        self.reason = Text(colour="muted", anchor=0.5, lines=0)
        self.tabs = Tabs(view, holder)
        self.beside = Button.bare(
            "side-by-side", tr("Views side by side"), holder.toggle_side_by_side
        )
        self.beside.setCheckable(True)
        self.filler = Button.bare(
            "corners-out", tr("Fill the stage"), lambda: holder.toggle_filling(view.key)
        )
        self.closer = Button.bare(
            "x", tr("Close {title}", title=view.title()), lambda: holder.shut(view.key)
        )
        heading = row((self.tabs, 1), self.beside, self.filler, self.closer, spacing=0)
        self.readouts = Text(role="small", lines=0)
        self.readouts.hide()
        super().__init__(
            heading, self.readouts, (view, 1), (self.reason, 1), spacing=0.25, margins=(1.5, 1)
        )

    def minimumSizeHint(self) -> QSize:
        usual = theme().sizes.view
        return QSize(round(usual * NARROWEST), round(usual * _LOWEST))

    def show_place(self, fills: bool, side_by_side: bool | None) -> None:
        """Whether views are side by side is None if there is no choice to make."""
        self.beside.setVisible(side_by_side is not None and not theme().presenting)
        self.beside.setChecked(bool(side_by_side))
        words = tr("Bring back the canvas") if fills else tr("Fill the stage")
        if words != self.filler.label:
            self.filler.symbol = "corners-in" if fills else "corners-out"
            self.filler.set_label(words)
            set_tip(self.filler, words)

    def show_readouts(self, callouts: Sequence[Callout]) -> None:
        """Numbers that a lesson cites, for which the view has no place of its own."""
        self.readouts.set(
            *(
                TextRun(f"{unbroken(each.words)}    ", theme().cited(each.turn), True)
                for each in callouts
            )
        )
        self.readouts.setVisible(bool(callouts))

    def refresh(self) -> None:
        reason = self.view.why_not(self.view.session.frame.document)
        self.reason.set(reason or "")
        self.reason.setVisible(bool(reason))
        self.view.setVisible(not reason)
        if not reason:
            self.view.refresh()
