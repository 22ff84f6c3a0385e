"""Points to and from the clipboard, as spreadsheet cells."""

from PySide6.QtGui import QGuiApplication

from engine.opening import from_table
from engine.session import Session
from gui.files.files import Files


class Clipboard:
    def __init__(self, session: Session, files: Files) -> None:
        self._session, self._files = session, files

    def copy(self) -> None:
        """The selected points, or all of them."""
        from engine.files.tables import points_csv

        points, chosen = self._session.document.points, self._session.focus.selection
        chunks = points_csv(points.reordered(chosen) if len(chosen) else points)
        self._session.begin_task(
            "Copying", lambda _: "".join(chunks), QGuiApplication.clipboard().setText
        )

    def paste(self) -> None:
        from engine.files.tables import table_from_text, to_points

        text, files = QGuiApplication.clipboard().text(), self._files
        self._session.begin_task(
            "Pasting",
            lambda progress: from_table(to_points(table_from_text(text), progress=progress)),
            lambda opened: files.once_safe(lambda: files.adopt(opened, "Pasted points")),
        )
