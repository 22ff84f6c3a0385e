"""The few modal dialogs. Each calls back when it is answered, so that nothing nests event loops."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Buttons = QMessageBox.StandardButton


def choose_file(
    parent: QWidget,
    title: str,
    start: Path,
    kinds: str,
    chosen: Callable[[Path], object],
    suffix: str = "",
) -> None:
    """A file to open or, given the suffix that it must have, one to write."""
    dialog = QFileDialog(parent, title, str(start.parent if suffix else start), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(
        QFileDialog.FileMode.AnyFile if suffix else QFileDialog.FileMode.ExistingFile
    )
    if suffix:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(start.name)

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        if not suffix or path.suffix.lower() == suffix:
            chosen(path)
        elif (path := path.with_name(path.name + suffix)).exists():
            ask(
                parent,
                f"“{path.name}” already exists. Replace it?",
                {Buttons.Yes: lambda: chosen(path)},
                is_risky=True,
            )
        else:
            chosen(path)

    dialog.accepted.connect(accepted)
    dialog.open()


def ask(
    parent: QWidget,
    question: str,
    answers: dict[Buttons, Callable[[], object]],
    is_risky: bool = False,
) -> None:
    """Cancel does nothing. The first answer is the default, unless it would destroy something."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Boundary Lab", "", Buttons.Cancel, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    for answer in answers:
        box.addButton(answer)
    box.setDefaultButton(Buttons.Cancel if is_risky else next(iter(answers)))
    box.finished.connect(lambda result: answers.get(Buttons(result), lambda: None)())
    box.open()
