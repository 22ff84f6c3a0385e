"""The Export menu."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from engine.export.lettering import Lettering
from engine.language import tr
from engine.session.session import Session
from gui.canvas.canvas import Canvas
from gui.commands.parts import Views
from gui.files.files import Files
from gui.widgets.actions import Command, Menu
from gui.widgets.notice import Notice

if TYPE_CHECKING:
    from gui.export.exports import Exports

_PICTURES = {".png": "PNG", ".svg": "SVG", ".pdf": "PDF"}
_TABLES = {".csv": "CSV", ".md": "Markdown", ".tex": "LaTeX"}


def menu(session: Session, files: Files, canvas: Canvas, views: Views, notice: Notice) -> Menu:
    lettering = Lettering()

    def exports() -> "Exports":
        # Loaded when first wanted, which keeps it out of start-up.
        from gui.export.exports import Exports

        return Exports(session, files, canvas, views.refreshed, lettering)

    def pictures(key: str | None, subject: str) -> Iterator[Command]:
        def saved(suffix: str) -> Command:
            return Command(
                f"export {key or 'canvas'} {suffix[1:]}",
                tr("{picture} as {format}…", picture=subject, format=_PICTURES[suffix]),
                lambda: exports().picture(key, suffix),
                ("Ctrl+E",) if (key, suffix) == (None, ".png") else (),
            )

        yield from map(saved, _PICTURES)
        yield Command(
            f"copy {key or 'canvas'}",
            tr("{picture} to the clipboard", picture=subject),
            lambda: exports().copy(key),
            () if key else ("Ctrl+Shift+C",),
        )

    def open_views() -> Iterator[Command]:
        document = session.frame.document
        for view in views.opened().values():
            if not view.why_not(document):
                yield from pictures(view.key, view.title())

    def of_points(name: str, title: str, run: Callable[[], None]) -> Command:
        return Command(
            f"export {name}",
            title,
            run,
            enabled=lambda: len(session.document.points),
            why_not=tr("There are no points yet."),
        )

    def table(suffix: str) -> Command:
        title = tr("The step table as {format}…", format=_TABLES[suffix])
        return of_points(f"steps {suffix[1:]}", title, lambda: exports().steps(suffix))

    def set_title(text: str) -> None:
        lettering.title = text.strip()
        session.on_change()

    def toggle_equation() -> None:
        lettering.equation = not lettering.equation
        session.on_change()

    return Menu(
        "export",
        tr("Export"),
        [
            *pictures(None, tr("The canvas")),
            Menu("export view", tr("An open view"), open_views),
            Command(
                "picture title",
                tr("A title over pictures…"),
                lambda: notice.ask(
                    tr("Title? Leave it empty for none."), lettering.title, set_title
                ),
                checked=lambda: bool(lettering.title),
            ),
            Command(
                "picture equation",
                tr("The equation under pictures"),
                toggle_equation,
                checked=lambda: lettering.equation,
            ),
            None,
            of_points("gif", tr("The run as an animated GIF…"), lambda: exports().gif()),
            of_points("script", tr("A Python script of the run…"), lambda: exports().script()),
            Menu("export steps", tr("The step table"), list(map(table, _TABLES))),
            of_points(
                "points", tr("The points and their scores as CSV…"), lambda: exports().points()
            ),
            None,
            of_points("worksheet", tr("A worksheet with answers…"), lambda: exports().worksheet()),
            Command(
                "export homework",
                tr("Homework for Moodle, Canvas or paper…"),
                lambda: exports().homework(),
            ),
        ],
    )
