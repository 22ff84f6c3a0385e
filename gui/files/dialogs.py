"""The few modal dialogs. Each calls back when it is answered, so that nothing nests event loops."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QToolButton,
    QTreeView,
    QWidget,
)

from engine.language import tr
from gui.theme.style import icon
from gui.theme.theme import theme

Buttons = QMessageBox.StandardButton
Accept, Mode = QFileDialog.AcceptMode, QFileDialog.FileMode
_TYPE_COLUMN = 2
_ARROWS = {"backButton": "caret-left", "forwardButton": "caret-right", "toParentButton": "arrow-up"}


class _Chooser(QFileDialog):
    """A window keeps one to open and one to save, since Qt never frees 0.2 MB of each."""

    picked: Callable[[Path], None]

    def __init__(self, parent: QWidget, purpose: str) -> None:
        super().__init__(parent)
        self.setObjectName(purpose)
        self.accepted.connect(lambda: self.picked(Path(self.selectedFiles()[0])))


def choose_file(
    parent: QWidget,
    title: str,
    start: Path,
    kinds: str,
    chosen: Callable[[Path], object],
    suffix: str = "",
) -> None:
    """A file to open or, given the suffix that it must have, one to write."""

    def picked(path: Path) -> None:
        # The system's dialog has asked only about the name as typed. That is why the suffix is
        # added here: Qt would add a default suffix after GTK's check, and nobody would ask.
        if not suffix or path.suffix.lower() == suffix:
            chosen(path)
        else:
            path = path.with_name(path.name + suffix)
            if_replaceable(parent, path, lambda: chosen(path))

    purpose = "save" if suffix else "open"
    dialog = parent.findChild(_Chooser, purpose) or _Chooser(parent, purpose)
    # Where Qt draws the dialog itself, the last answer is still typed in it.
    for name in dialog.findChildren(QLineEdit):
        name.clear()
    dialog.picked = picked
    dialog.setWindowTitle(title)
    dialog.setNameFilter(kinds)
    # Qt's own Chinese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Files of type:"))
    dialog.setAcceptMode(Accept.AcceptSave if suffix else Accept.AcceptOpen)
    dialog.setFileMode(Mode.AnyFile if suffix else Mode.ExistingFile)
    dialog.setDirectory(str(start.parent if suffix else start))
    if suffix:
        dialog.selectFile(start.name)
    dialog.open()
    # Where Qt draws the dialog itself, it is laid out for a desk's small type.
    for files in dialog.findChildren(QTreeView, "treeView"):
        files.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        # It repeats the file's ending, cut short and always in English.
        files.hideColumn(_TYPE_COLUMN)
        if theme().presenting:
            place = QRect(QPoint(), parent.window().size() * 0.85)
            place.moveCenter(parent.window().geometry().center())
            dialog.setGeometry(place)
    # Its own arrows are black in a dark theme too.
    for button in dialog.findChildren(QToolButton):
        if arrow := _ARROWS.get(button.objectName()):
            pixels = round(button.iconSize().width() * button.devicePixelRatio())
            button.setIcon(icon(arrow, theme().colours.ink, pixels))


def if_replaceable(parent: QWidget, path: Path, go_on: Callable[[], object]) -> None:
    """For a file that the system's dialog has not asked about."""
    if os.path.lexists(path):
        question = tr("“{name}” already exists. Replace it?", name=path.name)
        ask(parent, question, {Buttons.Yes: go_on}, is_risky=True)
    else:
        go_on()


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
