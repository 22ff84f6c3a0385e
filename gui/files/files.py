"""Which file is open, whether it has been saved, and the commands that change either."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QSettings
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from engine.document import Document
from engine.errors import InputError
from engine.files import documents, recovery
from engine.files.atomic import stamp_of, write_whole
from engine.files.recovery import Origin
from engine.opening import Opened, examples, is_document, is_shipped
from engine.session import Session
from engine.worker import Result, Task
from gui.files.autosave import Autosave, Copy
from gui.files.dialogs import Buttons, ask, choose_file
from gui.files.offer import RecoveryOffer

if TYPE_CHECKING:
    from gui.files.importing import Proposal

_OPENABLE = ".boundary .csv .tsv .txt .tab .data .dat .arff .xlsx .xls .ods"
_MOST_RECENT = 8
_OF_THE_OPEN_WORK = (
    *("name", "path", "source", "autosave"),
    *("_is_ready_made", "_saved", "_saved_version", "_stamp", "_opening"),
)
Then = Callable[[], object]


def dropped_path(event: QDropEvent) -> Path | None:
    urls = [url for url in event.mimeData().urls() if url.isLocalFile()]
    return Path(urls[0].toLocalFile()) if urls else None


class Files:
    def __init__(self, window: QWidget, session: Session, preferences: QSettings) -> None:
        self.window, self._session, self._preferences = window, session, preferences
        self.name = "Untitled"
        # Where Save writes. An example or an imported table has no such place.
        self.path: Path | None = None
        # The file that the work came from, which an export must not overwrite.
        self.source: Path | None = None
        # Other kinds of file, by their lower-case suffix. An opener guards the open work itself.
        self.openers: dict[str, Callable[[Path], None]] = {}
        self._is_ready_made = True
        self._saved, self._saved_version = session.document, session.version
        # How the file stood when it was last read or written here.
        self._stamp = ""
        # A token for each document that is opened, so that a slow save cannot name the next one.
        self._opening = object()
        self._reading: Task | None = None
        self._saving = False
        self._after_saving: list[Then] = []
        self._let_go = False
        self.autosave = Autosave(session, window)
        self.offer = RecoveryOffer(self._recover)

    def refresh(self) -> None:
        """Called whenever the session has changed."""
        self.autosave.follow(self._origin if self.unsaved else None)
        self.offer.refresh()

    @property
    def _origin(self) -> Origin:
        return Origin(self.name, str(self.path.absolute()) if self.path else "", self._stamp)

    @property
    def unsaved(self) -> bool:
        now, saved = self._session.document, self._saved
        edited = self._session.version is not self._saved_version
        if self._is_ready_made:
            # Playing an example, or trying settings on it, makes nothing that could be lost.
            by_hand = now.start is not saved.start and now.start.any() and not now.settings.hidden
            return edited and bool(
                now.points is not saved.points or now.pins != saved.pins or by_hand
            )
        moved = not np.array_equal(now.now.weights, saved.now.weights)
        return edited or moved or now.now.step != saved.now.step

    @property
    def title(self) -> str:
        return f"{self.name.replace('[*]', '[*][*]')}{' •' * self.unsaved} – Boundary Lab"

    def recent(self) -> list[Path]:
        lines = str(self._preferences.value("recent") or "").split("\n")
        return [Path(line) for line in lines if line]

    def _remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent()])
        self._preferences.setValue("recent", "\n".join(map(str, list(paths)[:_MOST_RECENT])))

    def suggestion(self, suffix: str) -> Path:
        """A name like the document's, in the folder last used."""
        last = self.path or next(iter(self.recent()), None)
        stem = Path(self.name).stem if not self._is_ready_made else self.name
        stem = re.sub(r'[\\/:*?"<>|]', " ", stem).strip() or "Untitled"
        return (last.parent if last else Path.home()) / f"{stem}{suffix}"

    def once_safe(self, then: Then) -> None:
        """Runs `then` once the open work is saved, or the user has let it go."""
        if self._saving:
            self._after_saving.append(lambda: self.once_safe(then))
        elif self.unsaved:
            self._session.pause()
            answers = {
                Buttons.Save: lambda: self.save(lambda: self.once_safe(then)),
                Buttons.Discard: then,
            }
            ask(self.window, f"Save the changes to “{self.name}”?", answers)
        else:
            then()

    def once_written(self, then: Then) -> None:
        """Runs `then` once no save is under way, since a finished save renames the open work."""
        if self._saving:
            self._after_saving.append(lambda: self.once_written(then))
        else:
            then()

    def put_aside(self) -> Then:
        """Returns what brings the open work back, with its name, its history and its autosave."""
        session = self._session
        session.pause()
        self.refresh()
        self.autosave.write()
        document, history, version = session.document, session.history, session.version
        kept = {name: getattr(self, name) for name in _OF_THE_OPEN_WORK}
        self.autosave = Autosave(session, self.window)

        def bring_back() -> None:
            self.autosave.close()
            session.load(document)
            session.history, session.version = history, version
            vars(self).update(kept)

        return bring_back

    def ready_to_close(self, close: Then) -> bool:
        if self._let_go or not (self.unsaved or self._saving):
            self.autosave.close()
            self.offer.release()
            return True

        def let_go() -> None:
            self._let_go = True
            close()

        self.once_safe(let_go)
        return False

    def adopt(
        self, opened: Opened, name: str, source: Path | None = None, ready_made: bool = False
    ) -> None:
        self._stop_reading()
        self._session.load(opened.document)
        path = None if opened.path and is_shipped(opened.path) else opened.path
        self.name, self.path, self._is_ready_made = name, path, ready_made
        self.source = source
        self._opening, self._stamp = object(), stamp_of(path) if path else ""
        self._saved, self._saved_version = opened.document, self._session.version
        self._session.on_remark(opened.remark)
        if source:
            self._remember(source)

    def new(self, make: Callable[[], Document]) -> None:
        self.once_safe(lambda: self.adopt(Opened(make()), "Untitled", ready_made=True))

    def open_example(self, title: str) -> None:
        opened = Opened(documents.load(examples()[title]))
        self.once_safe(lambda: self.adopt(opened, title, ready_made=True))

    def choose_and_open(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in [*_OPENABLE.split(), *self.openers])
        kinds = f"Boundary Lab files and tables ({patterns});;All files (*)"
        choose_file(self.window, "Open", self.suggestion("").parent, kinds, self.open)

    def open(self, path: Path) -> None:
        if opener := self.openers.get(path.suffix.lower()):
            self._remember(path)
            opener(path)
        elif is_document(path):
            self.once_safe(lambda: self._read_document(path))
        else:
            from gui.files.importing import propose_file

            self.begin_reading(
                f"Opening {path.name}",
                lambda progress: propose_file(path, None, progress),
                lambda proposal: self.take_table(proposal, path.name, path),
            )

    def begin_reading(
        self, title: str, read: Callable[[Task], Result], arrived: Callable[[Result], object]
    ) -> None:
        """Only the newest thing asked for arrives, and nothing does once it has been cancelled."""
        self._stop_reading()
        self._session.begin_task(title, read, lambda result: task.cancelled or arrived(result))
        task = self._reading = self._session.worker.tasks[-1]

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading.cancelled = True

    def _read_document(self, path: Path) -> None:
        version = self._session.version

        def arrived(document: Document) -> None:
            adopt = partial(self.adopt, Opened(document, path=path), path.name, path)
            # Anything done while a long file was being read is work too.
            if self._session.version is version:
                adopt()
            else:
                self.once_safe(adopt)

        self.begin_reading(f"Opening {path.name}", partial(documents.load, path), arrived)

    def take_table(self, proposal: "Proposal", name: str, path: Path | None = None) -> None:
        """The open work is asked about last, when there is something to take its place."""

        def chosen(opened: Opened) -> None:
            self.once_safe(lambda: self.adopt(opened, name, path))

        if proposal.certain and proposal.opened:
            chosen(proposal.opened)
        else:
            from gui.files.preview import Preview

            self._session.pause()
            Preview(self.window, self._session, proposal, name, path, chosen).open()

    def _recover(self, copy: Copy) -> None:
        def take(origin: Origin, document: Document) -> None:
            path = Path(origin.path) if origin.path else None
            self.adopt(Opened(document, "Recovered. Save it to keep it.", path=path), origin.name)
            self._saved_version, self._stamp = object(), origin.stamp
            self.autosave.take_over(copy, self._origin)
            if self.offer.copy is copy:
                self.offer.move_on()

        self.begin_reading(
            "Recovering",
            lambda _: (recovery.origin_of(copy.path), recovery.load(copy.path)),
            lambda found: self.once_safe(lambda: take(*found)),
        )

    def save(self, then: Then | None = None) -> None:
        if self._saving:
            self._after_saving.append(lambda: self.save(then))
        elif not (path := self.path):
            self.save_as(then)
        elif stamp_of(path) in ("", self._stamp):
            self._write(path, then)
        else:
            question = f"“{path.name}” has been changed outside this window. Replace it?"
            ask(self.window, question, {Buttons.Yes: lambda: self._write(path, then)}, True)

    def save_as(self, then: Then | None = None) -> None:
        kinds, start = "Boundary Lab files (*.boundary)", self.suggestion(documents.SUFFIX)
        choose_file(
            self.window,
            "Save as",
            start,
            kinds,
            lambda path: self._write(path, then),
            documents.SUFFIX,
        )

    def _write(self, path: Path, then: Then | None) -> None:
        if self._saving:
            self._after_saving.append(lambda: self._write(path, then))
            return
        session, opening = self._session, self._opening
        document, version = session.document, session.version

        def write(progress: Task) -> str:
            if is_shipped(path):
                raise InputError("That folder belongs to Boundary Lab itself; save somewhere else.")
            documents.save(document, path, progress)
            return stamp_of(path)

        def saved(stamp: str) -> None:
            if opening is self._opening:
                self.name, self.path, self._is_ready_made = path.name, path, False
                self._saved, self._saved_version, self._stamp = document, version, stamp
            self._remember(path)
            waiting, self._after_saving, self._saving = self._after_saving, [], False
            session.on_change()
            for step in filter(None, [then, *waiting]):
                step()

        def abandoned() -> None:
            self._after_saving, self._saving = [], False

        self._saving = True
        session.begin_task(f"Saving {path.name}", write, saved, abandoned)

    def export_points(self) -> None:
        from engine.files.tables import points_csv

        def write(path: Path) -> None:
            chunks = points_csv(self._session.document.points)
            self._session.begin_task(
                f"Writing {path.name}",
                lambda _: write_whole(path, chain([BOM_UTF8], chunks)),
                lambda _: self._session.on_remark(f"Exported {path.name}."),
            )

        choose_file(
            self.window,
            "Export the points",
            self.suggestion(" points.csv"),
            "CSV (*.csv)",
            write,
            ".csv",
        )
