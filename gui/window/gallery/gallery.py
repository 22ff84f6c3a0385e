"""The gallery's three pages: a little of everything, all the lessons, and all the examples."""

from collections.abc import Callable
from functools import partial
from typing import Literal, Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton

from engine.files.exhibits import EXHIBITS
from engine.files.shipped import title_of
from engine.language import tr, trn
from engine.lessons import covers, lesson
from engine.lessons.challenges import KINDS
from engine.session.session import Session
from engine.training.frame import Frame
from gui.theme.theme import theme
from gui.widgets.actions import Actions
from gui.widgets.button import Button
from gui.widgets.layout import STRETCH, Box, Card, Scroller, row
from gui.widgets.notice import Notice
from gui.widgets.shield import Shield
from gui.widgets.text import Text
from gui.window.gallery.arrows import ARROWS, nearest
from gui.window.gallery.bookmarks import Bookmarks
from gui.window.gallery.shelf import Shelf
from gui.window.gallery.tile import Tile

Page = Literal["home", "lessons", "examples"]
# A picture's height as a share of its width. It gives way, if that spares scrolling.
_TALLNESS = (0.6, 0.54, 0.48, 0.42)
# In letter heights.
_WIDEST_PAGE, _SEARCH_WIDTH = 96, 26
_PAGING: dict[int, int] = {Qt.Key.Key_PageUp: -1, Qt.Key.Key_PageDown: 1}


class Ways(Protocol):
    """Where the gallery leads."""

    def to_lesson(self, key: str, scene: int) -> None: ...

    def to_example(self, key: str) -> None: ...

    def search(self, words: str) -> None: ...

    def close(self) -> None: ...


class Banner(Card):
    def __init__(self, act: Callable[[], object], kind: str) -> None:
        self.title, self.line = Text(bold=True, lines=0), Text(colour="muted", lines=0)
        self.button = Button(on_click=act, kind=kind)
        words = Box(self.title, self.line, spacing=0)
        super().__init__((words, 1), self.button, across=True, spacing=1, margins=(2, 1.25))

    def say(self, title: str, line: str, button: str) -> None:
        self.title.set(title)
        self.line.set(line)
        self.line.setVisible(bool(line))
        self.button.set_label(button)
        self.button.setAccessibleDescription(f"{title}\n{line}")


class Gallery(Box):
    def __init__(
        self, ways: Ways, actions: Actions, bookmarks: Bookmarks, session: Session
    ) -> None:
        self._ways, self._bookmarks, self._session = ways, bookmarks, session
        self.page: Page = "home"
        self._scenes = {key: lesson.scene_count(path) for key, path in lesson.built_in().items()}
        self.buttons: dict[str, Button] = {}
        self._header = self._make_header()
        self.aside = Banner(actions["bring back"].trigger, "outline")
        self.next_up = Banner(lambda: self._open_lesson(bookmarks.suggested()), "primary")
        self._make_shelves(actions)
        foot = row(
            *(self.buttons[name] for name in ("open lesson", "write lesson")),
            STRETCH,
            self.buttons["forget progress"],
            spacing=0.25,
        )
        self._foot = foot
        self._contents = Box(
            self.aside, self.next_up, *self.shelves.values(), foot, STRETCH, spacing=1.5
        )
        self.scroller = Scroller(self._contents)
        super().__init__(self._header, (self.scroller, 1), spacing=0)
        self.setAccessibleName(tr("Gallery"))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        for button in self.findChildren(QPushButton):
            button.installEventFilter(self)
            # This is what has Return press it.
            button.setAutoDefault(True)

    def _make_header(self) -> Box:
        self.heading = Text(role="big", bold=True, hug=True)
        self.search = QLineEdit(placeholderText=tr("Find anything"))
        self.search.setAccessibleName(tr("Find"))
        self.search.textEdited.connect(self._hand_over)
        home = self.buttons["home"] = Button.bare(
            "caret-left", tr("The whole gallery"), partial(self.turn_to, "home")
        )
        back = self.buttons["back"] = Button(on_click=self._ways.close)
        return row(home, self.heading, STRETCH, (self.search, 9), back, spacing=1.5)

    def _hand_over(self, words: str) -> None:
        """Find's own box opens on top of this one, and takes the rest of the typing."""
        self.search.clear()
        self._ways.search(words)

    def _make_shelves(self, actions: Actions) -> None:
        def link(name: str, label: str, act: Callable[[], object] | None = None) -> Button:
            self.buttons[name] = Button(label, act or actions[name].trigger, "link")
            return self.buttons[name]

        lessons = {
            key: Tile(
                title_of(key), partial(covers.of_lesson, key), partial(self._open_lesson, key)
            )
            for key in self._scenes
        }
        examples = {
            key: Tile(
                title_of(key), partial(covers.of_example, key), partial(self._ways.to_example, key)
            )
            for key in EXHIBITS
        }
        for key, exhibit in EXHIBITS.items():
            examples[key].say(exhibit.line())
        challenges = {
            kind.key: Tile(
                kind.title(),
                partial(covers.of_challenge, kind.key),
                actions[f"challenge {kind.key}"].trigger,
            )
            for kind in KINDS
        }
        all_lessons = link("lessons", tr("All lessons"), partial(self.turn_to, "lessons"))
        all_examples = link("examples", tr("All examples"), partial(self.turn_to, "examples"))
        code = link("challenge code", tr("Enter a code"))
        link("open lesson", tr("Open a lesson…"))
        link("write lesson", tr("Write a lesson"))
        link("forget progress", tr("Forget my progress"))
        self.shelves = {
            "lessons": Shelf(tr("Lessons"), lessons, all_lessons),
            "examples": Shelf(tr("Examples"), examples, all_examples),
            "challenges": Shelf(tr("Challenges"), challenges, code, beside=True),
        }

    def _open_lesson(self, key: str | None) -> None:
        if key:
            self._ways.to_lesson(key, self._bookmarks.scene(key, self._scenes[key]))

    @property
    def tiles(self) -> list[Tile]:
        """Those on this page."""
        every = (tile for shelf in self.shelves.values() for tile in shelf.tiles.values())
        return [tile for tile in every if tile.isVisibleTo(self)]

    def turn_to(self, page: Page) -> None:
        self.page = page
        headings = {"home": tr("Where to?"), "lessons": tr("Lessons"), "examples": tr("Examples")}
        self.heading.set(headings[page])
        self.setFocus()
        self.buttons["home"].setVisible(page != "home")
        for key, shelf in self.shelves.items():
            shelf.setVisible(page in ("home", key))
            shelf.heading.setVisible(page == "home")
        self._foot.setVisible(page == "lessons")
        self.show_progress()
        self.scroller.verticalScrollBar().setValue(0)
        self.absorb_a_double_click()

    def absorb_a_double_click(self) -> None:
        """Its second half would land on whatever has come under the pointer, such as the canvas."""
        window, reach = self.window(), QApplication.startDragDistance()
        spot = QRect(window.mapFromGlobal(QCursor.pos()), QSize(1, 1))
        Shield(
            window, spot.adjusted(-reach, -reach, reach, reach), QApplication.doubleClickInterval()
        )

    def show_progress(self) -> None:
        marks = self._bookmarks
        for key, tile in self.shelves["lessons"].tiles.items():
            count = self._scenes[key]
            if marks.is_done(key):
                tile.say(tr("✓ Done"), "accent", share=1)
            elif scene := marks.scene(key, count):
                words = tr("Scene {number} of {total}", number=scene, total=count)
                tile.say(words, share=scene / (count + 1))
            else:
                tile.say(trn("{count} scene", "{count} scenes", count))
        for kind in KINDS:
            solved = marks.solved(kind)
            words = trn("✓ {count} solved", "✓ {count} solved", solved) if solved else ""
            self.shelves["challenges"].tiles[kind.key].say(words, "accent")
        self.buttons["forget progress"].setVisible(not marks.is_empty)
        self._suggest(marks.suggested())
        self._arrange()

    def _suggest(self, key: str | None) -> None:
        self.next_up.setVisible(bool(key) and self.page != "examples")
        if key is None:
            return
        count = self._scenes[key]
        if scene := self._bookmarks.scene(key, count):
            line = tr("You were at scene {number} of {total}.", number=scene, total=count)
            self.next_up.say(title_of(key), line, tr("Carry on"))
        elif self._bookmarks.is_empty:
            self.next_up.say(title_of(key), tr("New here? Begin with this."), tr("Begin"))
        else:
            self.next_up.say(title_of(key), tr("This lesson comes next."), tr("Begin"))

    def _arrange(self) -> None:
        look = theme()
        bar = self.scroller.verticalScrollBar().sizeHint().width()
        width = min(self.width() - 2 * look.gaps(3), round(look.sizes.text * _WIDEST_PAGE))
        side = (self.width() - width) // 2
        self._header.box.setContentsMargins(side, look.gaps(1.5), side, look.gaps(1.5))
        # A scroll bar stands in the margin, so that its coming changes nothing.
        self._contents.box.setContentsMargins(side, 0, side - bar, look.gaps(1.5))
        for part in (self.aside, self.next_up, self._foot, *self.shelves.values()):
            part.setFixedWidth(width)
        self.search.setFixedHeight(round(look.sizes.control))
        self.search.setMaximumWidth(round(look.sizes.text * _SEARCH_WIDTH))
        room = self.height() - self._header.sizeHint().height()
        shown = {key: self._shown(key, width) for key in self.shelves}
        for tallness in (*_TALLNESS, _TALLNESS[1]):
            for key, shelf in self.shelves.items():
                shelf.arrange(shown[key], width, tallness)
                shelf.box.invalidate()
                shelf.updateGeometry()
            if self._contents.box.totalHeightForWidth(self.width()) <= room:
                break
        self._draw_the_next_picture()

    def _shown(self, key: str, width: int) -> list[Tile]:
        shelf = self.shelves[key]
        if self.page != "home" or key == "challenges":
            return list(shelf.tiles.values())
        return shelf.one_row(width, self._bookmarks.suggested() if key == "lessons" else None)

    def _draw_the_next_picture(self) -> None:
        """One at a time, behind the window, and only while the gallery is on show."""
        waiting = next((tile for tile in self.tiles if tile.frame is None), None)
        if waiting and self.isVisible() and not self._session.worker.is_running(waiting):
            self._session.worker.submit(waiting, waiting.cover, partial(self._arrived, waiting))
            self._session.wake()

    def _arrived(self, tile: Tile, frame: Frame) -> None:
        tile.show_frame(frame)
        self._draw_the_next_picture()

    def place_notice(self, notice: Notice) -> None:
        """In a band of its own at the foot, near the buttons that lead to one."""
        notice.place(self.width())
        band = notice.height() + theme().gaps(2) if notice.isVisible() else 0
        self.setContentsMargins(0, 0, 0, band)
        notice.move(notice.x(), self.height() - band + theme().gaps())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self._session.on_change()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A button would take any arrow for Tab, which does not suit a grid."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if is_arrow := event.key() in ARROWS:
                self.keyPressEvent(event)
            return is_arrow
        return False

    def event(self, event: QEvent) -> bool:
        # A clicker's keys scroll the page, and leave alone the lesson behind it.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(event.key() in _PAGING)
            return event.isAccepted()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, bar = event.key(), self.scroller.verticalScrollBar()
        if key == Qt.Key.Key_Escape:
            self._ways.close()
        elif key in ARROWS:
            self._move_focus(ARROWS[key])
        elif key in _PAGING:
            bar.setValue(bar.value() + _PAGING[key] * bar.pageStep())
        elif event.text().strip() and event.text().isprintable():
            self._ways.search(event.text())

    def _move_focus(self, way: QPoint) -> None:
        places = [self.aside.button, self.next_up.button, *self.tiles]
        if place := nearest([place for place in places if place.isVisible()], way):
            place.setFocus(Qt.FocusReason.TabFocusReason)
            self.scroller.ensureWidgetVisible(place)
