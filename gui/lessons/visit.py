"""Lends the window to a scene or a puzzle. The user's own work waits, and comes back whole."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.document import Document
from engine.focus import Focus
from engine.history import Entry, History
from engine.lessons.lesson import Dials, State
from engine.lessons.setups import PARTS, Setup, exact_state
from engine.opening import Opened
from engine.runner import FitBest
from gui.canvas.tools import PLACE, TOOLS
from gui.explore import VIEWS
from gui.lessons.dials import set_dials, with_dials_of

if TYPE_CHECKING:
    from gui.window import Window

Then = Callable[[], object]
_TOOLS = {tool.title.lower(): tool for tool in (PLACE, *TOOLS)}


class Visit:
    def __init__(self, window: "Window") -> None:
        self._window, self.session = window, window.session
        # For each piece of work that is waiting, what brings it back.
        self._aside: list[Then] = []
        self._history: History | None = None
        self._version: object = None
        self._parts: tuple[str, ...] = PARTS
        self.shows_everything = False
        self._open_views: Then | None = None

    @property
    def active(self) -> bool:
        return bool(self._aside)

    @property
    def improvised(self) -> bool:
        """Whether the scene has been edited, or replaced by another document."""
        return self.session.version is not self._version

    @property
    def _is_users_own(self) -> bool:
        """Whether what is open was opened, begun or saved by the user during the visit."""
        return self.session.history is not self._history or self._window.files.path is not None

    @property
    def parts(self) -> tuple[str, ...]:
        ours = self.session.history is self._history
        return self._parts if ours and not self.shows_everything else PARTS

    def show(self, setup: Setup, title: str, playing: bool = False, undoable: bool = False) -> None:
        """A setup whose run is "play" is shown at its end, unless it is to be seen `playing`."""
        self._window.files.once_written(lambda: self._show(setup, title, playing, undoable))

    def _show(self, setup: Setup, title: str, playing: bool, undoable: bool) -> None:
        window, session = self._window, self.session
        history = None
        if not self.active or (self._is_users_own and window.files.unsaved):
            self._put_aside()
        elif undoable and self.improvised:
            history = session.history
            history.record(Entry("Show a scene", session.document, session.version, True))
        window.canvas.end_gesture()
        window.notice.dismiss()
        playing &= setup.run == "play"
        document = setup.start if playing or setup.run == "best" else setup.document
        window.files.adopt(Opened(document), title, ready_made=True)
        self._history = session.history = history or session.history
        self._version, self._parts = session.version, setup.show
        self._arrange(setup.views, setup.dials, setup.focus, setup.tool)
        session.hide(setup.hide)
        session.pace.speed = setup.speed
        if playing:
            session.play()
        elif setup.run == "best":
            session.pursue(FitBest())

    def _arrange(self, views: tuple[str, ...], dials: Dials, focus: Focus, tool: str) -> None:
        self._window.canvas.choose(_TOOLS[tool])
        self.session.point_at(**vars(focus))
        self._open_views = lambda: self._reopen(views, dials)

    def refresh(self) -> None:
        """Views wait for the new document's frame, since they set themselves up from it."""
        frame, document = self.session.frame, self.session.document
        arrived = frame.now is document.now and frame.document.settings is document.settings
        if arrived and (open_views := self._open_views):
            self._open_views = None
            open_views()

    def _reopen(self, views: tuple[str, ...], dials: Dials) -> None:
        """Views are opened afresh, so that nothing lingers from the scene before."""
        focus = self.session.focus
        explore, known = self._window.explore, [view.key for view in VIEWS]
        for key in list(explore.cards):
            explore.shut(key)
        self.session.point_at(**vars(focus))
        # Where there is room for only one, the last opened stays.
        for key in reversed(views):
            if key in known:
                explore.open(key)
                set_dials(explore.cards[key].view, dials)
            else:
                self.session.on_remark(f"This Boundary Lab has no view called “{key[:40]}”.")

    def _put_aside(self) -> None:
        session = self.session
        focus, hidden, speed = session.focus, session.hidden, session.pace.speed
        views, dials, tool = self._views(), self._dials(), self._window.canvas.tool.title.lower()
        bring_back_document = self._window.files.put_aside()

        def bring_back() -> None:
            bring_back_document()
            self._arrange(views, dials, focus, tool)
            session.hide(hidden)
            session.pace.speed = speed

        self._aside.append(bring_back)

    def end(self, then: Then) -> None:
        """Brings the work back. It asks only about other work, begun since and still unsaved."""
        files = self._window.files

        def bring_back() -> None:
            self._aside.pop()()
            self.end(then)

        if not self.active:
            self._history, self.shows_everything = None, False
            then()
        else:
            (files.once_safe if self._is_users_own else files.once_written)(bring_back)

    def replace_document(self, label: str, document: Document) -> None:
        self.session.pause()
        self.session.edit(label, lambda _: document)

    def _views(self) -> tuple[str, ...]:
        return tuple(reversed(self._window.explore.cards))

    def _dials(self) -> Dials:
        dials = Dials()
        for card in self._window.explore.cards.values():
            dials = with_dials_of(card.view, dials)
        return dials

    def captured(self, show: tuple[str, ...] | None = None) -> State:
        """The window as it is now."""
        session = self.session
        session.pause()
        return exact_state(
            session.document,
            session.focus,
            views=self._views(),
            dials=self._dials(),
            show=self.parts if show is None else show,
            hide=tuple(sorted(session.hidden)),
            tool=self._window.canvas.tool.title.lower(),
        )
