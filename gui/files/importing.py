"""Opening a table."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from engine.files.tables import guess, read_table, to_points
from engine.opening import Opened, from_table
from engine.session import Session
from engine.worker import Task


def import_table(
    window: QWidget, session: Session, path: Path, arrived: Callable[[Opened], None]
) -> None:
    def read(progress: Task) -> Opened:
        table = read_table(path, progress=progress)
        return from_table(to_points(table, guess(table), progress))

    session.begin_task(f"Opening {path.name}", read, arrived)
