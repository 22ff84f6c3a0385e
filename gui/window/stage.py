"""The left of the window: canvas, views and transport, and the column where forms open."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.session.session import Session
from gui.canvas.canvas import Canvas
from gui.drawers.columns import ColumnsDrawer
from gui.drawers.drawer import Drawer
from gui.drawers.model import ModelDrawer
from gui.drawers.names import NamesDrawer
from gui.drawers.notation import NotationDrawer
from gui.drawers.pins import PinsDrawer
from gui.drawers.race import RaceDrawer
from gui.drawers.settings import SettingsDrawer
from gui.theme.theme import theme
from gui.transport.transport import Transport
from gui.widgets.actions import Actions
from gui.widgets.layout import Box
from gui.widgets.notice import Notice
from gui.window.divider import Divider
from gui.window.explore import Explore
from gui.window.notice_place import clearest_corner
from gui.window.rota import Rota
from gui.window.welcome import Welcome

DRAWERS: tuple[type[Drawer], ...] = (
    SettingsDrawer,
    NotationDrawer,
    NamesDrawer,
    ColumnsDrawer,
    PinsDrawer,
    RaceDrawer,
    ModelDrawer,
)
_NARROWEST_CANVAS = 200


def _offer_facings(actions: Actions, at: QPoint) -> None:
    menu = actions.menu("facing")
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.popup(at)


class Stage(Box):
    def __init__(
        self, session: Session, actions: Actions, canvas: Canvas, explore: Explore, notice: Notice
    ) -> None:
        self._session, self.canvas, self.explore, self.notice = session, canvas, explore, notice
        self.transport = Transport(session, actions)
        # A canvas that is tucked away behind a view keeps this width, and the keyboard.
        self._column = Box((canvas, 1), spacing=1.25)
        self._column.setMinimumWidth(_NARROWEST_CANVAS)
        self.divider = Divider(self._column, explore)
        self.divider.splitterMoved.connect(self._dragged)
        self.divider.double_clicked.connect(lambda: self._share_out(None))
        super().__init__((self.divider, 1), self.transport, spacing=1.25)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        # Beside the stage, so that a form never covers the points that it changes.
        self.forms = Box()
        self.forms.hide()
        self.welcome = Welcome(session, actions, canvas)
        for floating in (self.welcome, notice):
            floating.setParent(self)
        notice.hide()
        self._notice_placed: object = None
        # Not the lesson editor, whose author works on the canvas beside it.
        canvas.put_away = partial(self.close_drawers, DRAWERS)
        canvas.facing_clicked.connect(partial(_offer_facings, actions))
        self.drawers: dict[str, Drawer] = {}
        # A lesson's empty canvas speaks for itself.
        self.welcomes = True
        self.shows_transport, self.holds_a_sheet = True, False

    def place_under(self, summary: QWidget, canvas_only: bool) -> None:
        """The folded panel and the transport span the stage, unless views need its whole height."""
        home = self._column if canvas_only else self
        if summary.parentWidget() is not home:
            home.box.insertWidget(1, summary)
            home.box.insertWidget(2, self.transport)

    def _dragged(self) -> None:
        canvas, views = self.divider.sizes()
        if canvas and views:
            self._share_out(views / self.divider.room)
        else:
            self.explore.fill("canvas" if canvas else "view")

    def _share_out(self, to_views: float | None) -> None:
        self.explore.proportions.dividers(theme().presenting).views = to_views
        self.explore.fill(None)

    def _views_width(self) -> float:
        room, explore = self.divider.room, self.explore
        if explore.filling:
            return room if explore.filling == "view" else 0
        share = explore.proportions.dividers(theme().presenting).views
        width = share * room if share else explore.usual_width(self.divider.size())
        return max(1, min(width, room - _NARROWEST_CANVAS))

    @property
    def form_width(self) -> int:
        is_wanted = any(not drawer.isHidden() for drawer in self.drawers.values())
        return round(theme().sizes.panel * 1.05) if is_wanted else 0

    def add_drawer(self, drawer: Drawer) -> None:
        self.drawers[drawer.key] = drawer
        drawer.leads_to.connect(self.open_drawer)
        drawer.hide()
        self.forms.add(drawer)

    def is_open(self, key: str) -> bool:
        return key in self.drawers and self.drawers[key].isVisible()

    def open_drawer(self, key: str) -> Drawer:
        """Drawers are built when first wanted, and show one at a time."""
        self.close_drawers()
        if key not in self.drawers:
            self.add_drawer(next(kind for kind in DRAWERS if kind.key == key)(self._session))
        drawer = self.drawers[key]
        drawer.refresh()
        drawer.show()
        self._place_forms()
        self._session.on_change()
        return drawer

    def toggle_drawer(self, key: str) -> None:
        if not self.is_open(key):
            self.open_drawer(key)
        else:
            self.close_drawers()

    def close_drawers(self, kinds: tuple[type[Drawer], ...] = (Drawer,)) -> bool:
        """Returns whether one was open."""
        shown = [d for d in self.drawers.values() if d.isVisible() and isinstance(d, kinds)]
        for drawer in shown:
            drawer.dismiss()
        return bool(shown)

    def refresh(self, rota: Rota) -> None:
        self._place_forms()
        self.explore.place_cards(self.divider.size())
        if self.explore.cards:
            self.divider.give_last(self._views_width())
        # Views that are out of sight cost nothing.
        for key in rota.views_due(self.explore.on_show):
            self.explore.refreshed(key)
        # A projector has no room for a view, the caption and the sheet in one narrow column.
        crowded = self.holds_a_sheet and theme().presenting and self.explore.cards
        self.transport.setVisible(self.shows_transport and not crowded)
        if rota.is_due("caption"):
            self.transport.refresh()
        else:
            self.transport.caption.keep_watch()
        welcomes = self.welcomes and self.explore.filling != "view"
        (self.welcome.refresh if welcomes else self.welcome.hide)()
        for drawer in filter(Drawer.isVisible, self.drawers.values()):
            drawer.refresh()
        self._place_floating()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._session.on_change()

    def _place_forms(self) -> None:
        self.forms.setFixedWidth(self.form_width)
        self.forms.setVisible(bool(self.form_width))

    def _place_floating(self) -> None:
        look = theme()
        room = self.width() if self.explore.filling else self.canvas.width()
        if self.welcome.isVisible():
            size = self.welcome.sizeHint()
            self.welcome.resize(min(size.width(), room), size.height())
            # Low down, since most first points go above the x₁ axis.
            top = self.canvas.height() - size.height() - look.gaps(2)
            self.welcome.move((room - self.welcome.width()) // 2, top)
        if self.notice.isVisible():
            self._place_notice(room)

    def _place_notice(self, room: int) -> None:
        notice, canvas = self.notice, self.canvas
        # Beside a view the canvas may be so narrow that a long notice would fill it.
        is_long = notice.heightForWidth(room) > canvas.height() / 4
        if is_long or self.explore.filling or self.welcome.isVisible():
            notice.place(self.width() if is_long else room)
            self._notice_placed = None
            return
        notice.fit(room)
        # Once placed it keeps still, so that a hand on its way finds it there.
        placed = notice.shown_at, notice.size(), canvas.size(), self._session.frame.document.model
        if placed != self._notice_placed:
            self._notice_placed = placed
            notice.move(clearest_corner(notice.size(), canvas.compose(), canvas.shown.labels.taken))
