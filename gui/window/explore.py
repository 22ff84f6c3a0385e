"""Beside the canvas, where views open: side by side, or as tabs."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QSizePolicy

from engine.document.own_run import OwnRun
from engine.language import tr
from engine.session.layout import Filling, ViewState
from engine.session.session import Session
from gui.plotting.focus import focus_canvas
from gui.theme.theme import theme
from gui.views.view import OWN_RUN, VIEWS, View
from gui.window.divider import Divider
from gui.window.proportions import Proportions
from gui.window.view_card import NARROWEST, ViewCard

# In the usual width of a view: the height of one at ease, and the size of one at a squeeze.
_EASY_HEIGHT = 0.85
_SQUEEZED_WIDTH, _SQUEEZED_HEIGHT = 0.75, 0.7


class Explore(Divider):
    """Views that have no room of their own share the last place, as tabs."""

    def __init__(self, session: Session, proportions: Proportions) -> None:
        super().__init__()
        self._session, self.proportions = session, proportions
        self.kinds = {kind.key: kind for kind in VIEWS}
        self.cards: dict[str, ViewCard] = {}
        # The view that was last opened or asked for. It is never behind another.
        self.front = ""
        self.filling: Filling = None
        self.on_show: list[str] = []
        self._wanted: tuple[tuple[str, ...], ViewState, str] | None = None
        self._placed: object = None
        self._own_run: OwnRun | None = None
        self.setChildrenCollapsible(False)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.double_clicked.connect(self._even_out)
        self.hide()

    def minimumSizeHint(self) -> QSize:
        return QSize(round(theme().sizes.view * NARROWEST), 0)

    def _places(self, room: QSize) -> tuple[int, int]:
        """How many views go across and down, of which one is 1, on a stage of this size."""
        usual, count, wish = theme().sizes.view, len(self.cards), self.proportions.side_by_side
        if count < 2 or wish is False or self.filling == "view":
            return 1, 1
        if wish is None:
            return 1, max(1, min(count, int(room.height() / (usual * _EASY_HEIGHT))))
        down = int(room.height() / (usual * _SQUEEZED_HEIGHT))
        # The canvas takes a place too.
        across = max(2, int(room.width() / (usual * _SQUEEZED_WIDTH)) - 1)
        return (1, min(count, down)) if down >= min(count, across) else (min(count, across), 1)

    def usual_width(self, room: QSize) -> float:
        """Beside one column of views, the canvas keeps at least half of the stage."""
        across, _ = self._places(room)
        one = max(theme().sizes.view, room.width() * 0.38)
        return min(one * across, (room.width() - self.handleWidth()) * across / (across + 1))

    def place_cards(self, room: QSize) -> None:
        across, down = self._places(room)
        keys = list(self.cards)
        alone, tabbed = keys[: across * down - 1], keys[across * down - 1 :]
        # Asking for a view that has a place of its own leaves the tabs as they are.
        on_top = [key for key in (self.front, *self.on_show, *tabbed) if key in tabbed][:1]
        self.on_show = [] if self.filling == "canvas" else alone + on_top
        placed = keys, alone + on_top, across, self.filling, theme()
        if placed == self._placed:
            return
        self._placed = placed
        self.setOrientation(Qt.Orientation.Horizontal if across > 1 else Qt.Orientation.Vertical)
        for key, card in self.cards.items():
            group = tabbed if key in tabbed else [key]
            card.show_place(self.filling == "view", bool(alone) if len(keys) > 1 else None)
            if key in alone + on_top:
                card.tabs.show_titles({other: self.kinds[other].title() for other in group})
            else:
                self._hide(card)
        for key in alone + on_top:
            self.cards[key].show()
        self._even_out()

    def _even_out(self) -> None:
        self.setSizes([max(self.width(), self.height())] * self.count())

    def _hide(self, card: ViewCard) -> None:
        if card.isAncestorOf(QApplication.focusWidget() or self):
            focus_canvas(self)
        card.hide()

    def toggle_side_by_side(self) -> None:
        self.proportions.side_by_side = len(self.on_show) < 2
        self.proportions.dividers(theme().presenting).views = None
        self.fill(None)

    def fill(self, filling: Filling) -> None:
        self.filling = filling
        self._session.on_change()

    def toggle_filling(self, key: str) -> None:
        """The key is a view's, or "canvas"."""
        filling: Filling = "canvas"
        if key in self.cards:
            filling, self.front = "view", key
        self.fill(None if self.filling == filling else filling)

    def bring_next(self) -> None:
        keys = list(self.cards)
        after = keys.index(self.front) + 1
        in_turn = keys[after:] + keys[:after]
        self.open(next((key for key in in_turn if key not in self.on_show), in_turn[0]))

    def opened(self) -> dict[str, View]:
        return {key: card.view for key, card in self.cards.items()}

    def refreshed(self, key: str) -> View | None:
        """The view, brought up to date, if it is open."""
        if key not in self.cards:
            return None
        self.cards[key].refresh()
        return self.cards[key].view

    def open(self, key: str) -> None:
        """Opens the view, or brings it to the front."""
        self.catch_up()
        if self.filling == "canvas":
            self.filling = None
        self._add(key)

    def _add(self, key: str) -> None:
        # First, so that building the view counts towards the wait.
        self._session.on_change()
        if key not in self.cards:
            self.cards[key] = ViewCard(self.kinds[key](self._session), self)
            self.addWidget(self.cards[key])
            self.show()
            self.cards[key].refresh()
            self._placed = None
        self.front = key

    def shut(self, key: str) -> None:
        self._remove(key)
        if not self.cards and self.filling == "view":
            self.filling = None

    def _remove(self, key: str) -> None:
        if card := self.cards.pop(key, None):
            card.view.closing()
            self._hide(card)
            card.deleteLater()
            self.on_show = [shown for shown in self.on_show if shown != key]
            if key == self.front:
                self.front = next(reversed(self.cards), "")
            self.setVisible(bool(self.cards))
            self._session.on_change()

    def toggle(self, key: str) -> None:
        """A view that is open but out of sight comes to the front."""
        (self.shut if key in self.on_show else self.open)(key)

    def arrangement(self) -> tuple[tuple[str, ...], ViewState, str]:
        """The open views, newest first, the choices made in them, and the one in front."""
        if self._wanted:
            return self._wanted
        state = None
        for card in self.cards.values():
            state = replace(card.view.state(), beside=state)
        return tuple(reversed(self.cards)), state or ViewState(), self.front

    def arrange(self, keys: tuple[str, ...], state: ViewState, front: str) -> None:
        """Views wait for the new document's frame, since they set themselves up from it."""
        self._wanted = keys, state, front

    def _reopen(self, keys: tuple[str, ...], state: ViewState, front: str) -> None:
        """Views are opened afresh, so that nothing lingers from the document before."""
        focus = self._session.focus
        for key in list(self.cards):
            self._remove(key)
        self._session.point_at(**vars(focus))
        wanted = []
        for key in keys:
            wanted.append((key, state))
            state = state.beside or state
        for key, its_state in reversed(wanted):
            if key in self.kinds:
                self._add(key)
                self.cards[key].view.set_state(its_state)
            else:
                self._session.on_remark(
                    tr("This Boundary Lab has no view called “{key}”.", key=key[:40])
                )
        if front in self.cards:
            self.front = front

    def catch_up(self) -> None:
        frame, document = self._session.frame, self._session.document
        arrived = frame.now is document.now and frame.document.settings is document.settings
        if not arrived:
            return
        before, self._own_run = self._own_run, frame.document.own_run
        if wanted := self._wanted:
            self._wanted = None
            self._reopen(*wanted)
        if self._own_run is not before:
            # A student's run brings its view, and takes it away again.
            (self.open if self._own_run else self.shut)(OWN_RUN)
