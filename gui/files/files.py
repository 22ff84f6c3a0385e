"""Which file is open, whether it has been saved, and the commands that change either."""

from codecs import BOM_UTF8
from collections.abc import Callable
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from engine.document import Document
from engine.files import documents
from engine.files.atomic import write_whole
from engine.opening import Opened, examples, is_document
from engine.session import Session
from gui.files.dialogs import Buttons, ask, choose_file

_OPENABLE = ".boundary .csv .tsv .txt .tab .data .dat .arff .xlsx .xls .ods"
_MOST_RECENT = 8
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
        # Other kinds of file, by their lower-case suffix. An opener guards the open work itself.
        self.openers: dict[str, Callable[[Path], None]] = {}
        self._is_ready_made = True
        self._saved, self._saved_version = session.document, session.version
        self._saving = False
        self._after_saving: list[Then] = []
        self._let_go = False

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
        return edited or now.now.step != saved.now.step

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

    def ready_to_close(self, close: Then) -> bool:
        if self._let_go or not (self.unsaved or self._saving):
            return True

        def let_go() -> None:
            self._let_go = True
            close()

        self.once_safe(let_go)
        return False

    def adopt(
        self, opened: Opened, name: str, source: Path | None = None, ready_made: bool = False
    ) -> None:
        self._session.load(opened.document)
        self.name, self.path, self._is_ready_made = name, opened.path, ready_made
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
        else:
            self.once_safe(lambda: self._read(path))

    def _read(self, path: Path) -> None:
        version = self._session.version

        def arrived(opened: Opened) -> None:
            # Anything done while a long file was being read is work too.
            guard = self.once_safe if self._session.version is not version else lambda then: then()
            guard(lambda: self.adopt(opened, path.name, path))

        if is_document(path):
            self._session.begin_task(
                f"Opening {path.name}",
                lambda progress: Opened(documents.load(path, progress), path=path),
                arrived,
            )
        else:
            from gui.files.importing import import_table

            import_table(self.window, self._session, path, arrived)

    def save(self, then: Then | None = None) -> None:
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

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
        session = self._session
        document, version = session.document, session.version

        def saved(_: None) -> None:
            self.name, self.path, self._is_ready_made = path.name, path, False
            self._saved, self._saved_version = document, version
            self._remember(path)
            waiting, self._after_saving, self._saving = self._after_saving, [], False
            session.on_change()
            for step in filter(None, [then, *waiting]):
                step()

        def abandoned() -> None:
            self._after_saving, self._saving = [], False

        self._saving = True
        session.begin_task(
            f"Saving {path.name}",
            lambda progress: documents.save(document, path, progress),
            saved,
            abandoned,
        )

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
