"""The Lessons menu, and the keys of a clicker."""

from collections.abc import Callable
from functools import partial

from engine.files.shipped import title_of
from engine.language import tr
from engine.lessons.challenges import KINDS
from engine.lessons.lesson import built_in
from engine.session.session import Session
from gui.lessons.classroom import Classroom
from gui.lessons.lesson_player import LessonPlayer
from gui.widgets.actions import Command, Menu


def menu(
    session: Session, room: Classroom, show_gallery: Callable[[], None], forget: Callable[[], None]
) -> Menu:
    lessons = [
        Command(
            f"lesson {key}" if number > 1 else "tour",
            f"{number}. {title_of(key)}",
            partial(room.open, path),
        )
        for number, (key, path) in enumerate(built_in().items(), 1)
    ]
    challenges = [
        *(Command(f"challenge {k.key}", k.title(), partial(room.deal, k)) for k in KINDS),
        None,
        Command("challenge code", tr("Enter a code…"), room.ask_for_code),
    ]
    return Menu(
        "lessons",
        tr("Le&ssons"),
        [
            Command(
                "gallery",
                tr("Gallery…"),
                show_gallery,
                ("Ctrl+G",),
                tip=tr("Lessons, examples and challenges"),
            ),
            Menu("all lessons", tr("All lessons"), lessons, "unlisted"),
            Command("open lesson", tr("Open a lesson…"), room.choose_and_open),
            None,
            Menu("challenges", tr("Challenges"), challenges),
            Menu("writing", tr("Write a lesson"), _writing(room)),
            Menu("handout", tr("Export a handout"), _handouts(room)),
            Command("forget progress", tr("Forget my progress"), forget),
            None,
            *_during(session, room),
        ],
    )


def _handouts(room: Classroom) -> list[Command]:
    return [
        Command(
            name,
            title,
            partial(room.export_handout, answers),
            enabled=lambda: room.lesson_at_hand,
            why_not=tr("No lesson is open."),
            tip=tr("A PDF with a scene on each page, which also serves as slides"),
        )
        for name, title, answers in (
            ("export handout with answers", tr("With answers…"), True),
            ("export handout", tr("Without answers…"), False),
        )
    ]


def _during(session: Session, room: Classroom) -> list[Command]:
    host = room.host

    def hint() -> None:
        if room.sheet:
            room.sheet.shows_hint = not room.sheet.shows_hint
            session.on_change()

    def start_again() -> None:
        if room.sheet:
            room.sheet.start_again()

    def show_everything() -> None:
        host.show_everything(not host.shows_everything)
        session.on_change()

    def under_way() -> bool:
        return room.sheet is not None

    none_open = tr("No lesson or challenge is open.")
    return [
        Command("go next", tr("Next"), room.go_next, ("PgDown",), in_menu=under_way),
        Command("go back", tr("Back"), room.go_back, ("PgUp",), in_menu=under_way),
        Command(
            "hint",
            tr("Hint"),
            hint,
            ("I",),
            on_canvas=True,
            visible=lambda: room.sheet and room.sheet.hint_words,
            why_not=tr("No task with a hint is on show."),
        ),
        Command(
            "start again", tr("Start this again"), start_again, visible=under_way, why_not=none_open
        ),
        Command(
            "every control",
            tr("Show every control"),
            show_everything,
            ("A",),
            on_canvas=True,
            visible=under_way,
            why_not=none_open,
            checked=lambda: host.shows_everything,
        ),
        Command(
            "leave",
            tr("Leave"),
            room.leave,
            ("Ctrl+Shift+L",),
            visible=lambda: room.lesson_session.active,
            why_not=none_open,
            tip=tr("Leave, and go back to your own work"),
        ),
    ]


def _writing(room: Classroom) -> list[Command | None]:
    author = room.author

    def has_scenes() -> bool:
        return bool(author.draft.lesson.scenes)

    no_scenes = tr("Capture a scene first.")
    return [
        Command("capture", tr("Capture a scene"), room.capture, ("Ctrl+K",)),
        Command("write lesson", tr("Scenes and captions…"), room.open_editor, ("Ctrl+Shift+K",)),
        Command("try lesson", tr("Try it"), room.try_draft, visible=has_scenes, why_not=no_scenes),
        None,
        Command("edit lesson", tr("Edit a lesson file…"), room.choose_and_edit),
        Command(
            "edit this lesson",
            tr("Edit the lesson on show"),
            room.edit_this,
            visible=lambda: isinstance(room.sheet, LessonPlayer),
            why_not=tr("No lesson is open."),
        ),
        None,
        Command(
            "save lesson", tr("Save the lesson"), author.save, visible=has_scenes, why_not=no_scenes
        ),
        Command(
            "save lesson as",
            tr("Save the lesson as…"),
            author.save_as,
            visible=has_scenes,
            why_not=no_scenes,
        ),
        Command(
            "close lesson",
            tr("Finish writing"),
            room.close_draft,
            in_menu=lambda: room.is_writing or has_scenes(),
        ),
    ]


def clicker_keys(room: Classroom) -> list[Command]:
    return [
        Command("right", tr("Next"), room.go_next, ("Right",), on_canvas=True),
        Command("left", tr("Back"), room.go_back, ("Left",), on_canvas=True),
    ]
