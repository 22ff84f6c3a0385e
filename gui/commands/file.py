"""The File menu."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence

from engine.document.points import MOST_CLASSES
from engine.files.exhibits import EXHIBITS
from engine.files.opening import blank
from engine.files.shipped import title_of
from engine.language import tr, trn
from engine.session import own_runs
from engine.session.session import Session
from gui.files.files import Files
from gui.lessons.classroom import Classroom
from gui.widgets.actions import Command, Entry, Menu, never

Standard = QKeySequence.StandardKey


def _put_aside(files: Files) -> Iterator[Command]:
    for workspace in files.workspaces.aside:
        title = trn(
            "{name}  ({count} point, {time})",
            "{name}  ({count} points, {time})",
            workspace.point_count,
            name=workspace.name,
            time=f"{workspace.left_at:%H:%M}",
        )
        yield Command("put aside", title, partial(files.bring_back, workspace))


def _back_to_work(files: Files) -> Command:
    workspaces = files.workspaces
    return Command(
        "bring back",
        lambda: tr("Back to “{name}”", name=workspaces.aside[0].name) if workspaces.aside else "",
        lambda: files.bring_back(workspaces.aside[0]),
        visible=lambda: bool(workspaces.aside),
    )


def _other_kinds(files: Files) -> list[Entry]:
    def new(title: str, features: int, classes: int) -> Command:
        """No classes means regression."""
        start = partial(blank, features, classes)
        return Command(f"new {features}-D {classes} classes", title, partial(files.new, start))

    return [
        new(tr("Yes/no, one feature"), features=1, classes=2),
        new(tr("Yes/no, three features"), features=3, classes=2),
        None,
        *(
            new(trn("{count} class", "{count} classes", classes), features=2, classes=classes)
            for classes in range(3, MOST_CLASSES + 1)
        ),
        new(tr("3 classes, one feature"), features=1, classes=3),
        None,
        new(tr("Regression, one feature"), features=1, classes=0),
        new(tr("Regression, two features"), features=2, classes=0),
    ]


def _own_run(session: Session, files: Files) -> list[Command]:
    return [
        Command(
            "check my run",
            tr("Check my run…"),
            files.choose_and_check,
            tip=tr("Debug your own code: find the first step where its weights leave the rule"),
        ),
        Command(
            "next difference",
            tr("Next difference"),
            partial(own_runs.go_to_next_difference, session),
            visible=lambda: own_runs.next_difference(session) is not None,
        ),
        Command(
            "remove my run",
            tr("Remove my run"),
            partial(own_runs.remove, session),
            visible=lambda: session.document.own_run is not None,
        ),
    ]


def menu(
    session: Session,
    files: Files,
    room: Classroom,
    export: Menu,
    show_examples: Callable[[], None],
    close: Callable[[], object],
) -> Menu:
    def saves_the_lesson() -> bool:
        return files.draft.unsaved or (room.is_writing and bool(files.draft.lesson.scenes))

    save = Command(
        "save",
        lambda: tr("Save the lesson") if saves_the_lesson() else tr("Save"),
        lambda: room.author.save() if saves_the_lesson() else files.save(),
        (Standard.Save,),
    )
    save_as = Command(
        "save as",
        lambda: tr("Save the points as…") if saves_the_lesson() else tr("Save as…"),
        files.save_as,
        (Standard.SaveAs, "Ctrl+Shift+S"),
    )

    def recent() -> Iterator[Command]:
        for path in files.recent.paths():
            title = f"{path.name}  ({path.parent.name})"
            yield Command("recent", title, partial(files.open, path))

    examples = [
        Command(f"example {key}", title_of(key), partial(files.open_example, key), tip=it.line())
        for key, it in EXHIBITS.items()
    ]
    return Menu(
        "file",
        tr("&File"),
        [
            Command("new", tr("New"), partial(files.new, blank), (Standard.New,)),
            Menu("other kinds", tr("New of another kind"), _other_kinds(files)),
            Command("gallery examples", tr("Examples…"), show_examples, in_menu=never),
            Menu("examples", tr("Examples"), examples, "unlisted"),
            None,
            Command("open", tr("Open…"), files.choose_and_open, (Standard.Open,)),
            Menu("recent", tr("Open recent"), recent),
            _back_to_work(files),
            Menu("put aside", tr("Work put aside"), partial(_put_aside, files)),
            None,
            *_own_run(session, files),
            None,
            save,
            save_as,
            export,
            None,
            Command("quit", tr("Quit"), close, (Standard.Quit, "Ctrl+Q")),
        ],
    )
