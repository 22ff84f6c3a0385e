"""Keeps a copy of unsaved work, and finds the copies that crashed windows left behind."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from engine.document import Document
from engine.errors import InputError
from engine.files import recovery
from engine.files.atomic import remove_drafts
from engine.files.recovery import Origin
from engine.session import Session

MILLISECONDS_AFTER_EDIT = 2000


def data_folder() -> Path:
    place = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(place))


class Copy:
    """One window's copy. Its lock shows other windows that it is in use, for as long as it is."""

    def __init__(self, folder: Path, name: str) -> None:
        self.path = folder / f"{name}{recovery.SUFFIX}"
        self._lock = QLockFile(str(folder / f"{name}.lock"))
        # Only the death of its owner frees a lock, never its age.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def write(self, origin: Origin, document: Document) -> None:
        # If either of these fails, so does the writing, which says why.
        with suppress(OSError):
            self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self.claim()
        recovery.write(self.path, origin, document)

    def remove(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        remove_drafts(self.path)
        self.release()


def orphans() -> Iterator[Copy]:
    """The copies that no living window holds, newest first. Each is claimed as it is given."""
    folder = data_folder() / "recovery"
    times: dict[str, float] = {}
    for path in [*folder.glob("*.lock"), *folder.glob(f"*{recovery.SUFFIX}")]:
        with suppress(OSError):
            times[path.stem] = path.stat().st_mtime
    for name in sorted(times, key=times.__getitem__, reverse=True):
        copy = Copy(folder, name)
        if copy.claim() and copy.path.exists():
            yield copy
        elif copy.claim():
            copy.remove()


class Autosave:
    def __init__(self, session: Session, parent: QObject) -> None:
        self._session = session
        self.copy = Copy(data_folder() / "recovery", os.urandom(8).hex())
        self.timer = QTimer(parent, interval=MILLISECONDS_AFTER_EDIT, singleShot=True)
        self.timer.timeout.connect(self.write)
        self._origin: Origin | None = None
        self._state: object = None
        self._has_warned = False
        self._recovered: list[Copy] = []

    def follow(self, unsaved: Origin | None) -> None:
        """Called after every change, with whose work it is if any is unsaved."""
        session = self._session
        document = session.document
        # Steps can always be taken again, so a run is copied only once it stops.
        step = None if session.running else document.now.step
        state = unsaved and (unsaved, session.version, document.mark, step)
        if state == self._state:
            return
        self._origin, self._state = unsaved, state
        if not unsaved:
            self.write()
        elif not self.timer.isActive():
            self.timer.start()

    def take_over(self, orphan: Copy, origin: Origin) -> None:
        """The orphan goes only once this window has a copy of its own."""
        self._recovered.append(orphan)
        self._origin = origin
        self.write()

    def write(self) -> None:
        self.timer.stop()
        origin, document, recovered = self._origin, self._session.document, self._recovered.copy()

        def work() -> None:
            if origin:
                self.copy.write(origin, document)
            else:
                self.copy.remove()
            for orphan in recovered:
                orphan.remove()

        def done(_: None) -> None:
            self._recovered = [orphan for orphan in self._recovered if orphan not in recovered]
            self._has_warned = False

        self._session.worker.submit(self, work, done, self._failed)
        self._session.wake()

    def _failed(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            cause = str(error).rpartition(": ")[2].rstrip(".")
            error = InputError(f"Autosave is not working ({cause}), so save your work yourself.")
        if not self._has_warned:
            self._has_warned = True
            self._session.on_error(error)

    def close(self) -> None:
        """The work has been saved or let go."""
        self.timer.stop()
        self._session.worker.discard(self)
        self._session.worker.wait_for(self, None)
        self._origin = self._state = None
        for copy in (self.copy, *self._recovered):
            copy.remove()
