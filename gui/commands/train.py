"""The Train menu."""

from dataclasses import replace

from engine.document import edits
from engine.document.settings import learners_for
from engine.language import tr, trc
from engine.maths.losses import LOSSES, every_loss
from engine.session.session import Session
from engine.words.numbers import parse_whole
from gui.commands import compare
from gui.commands.parts import ToggleDrawer, Views
from gui.widgets.actions import Command, Menu, never
from gui.widgets.notice import Notice


def menu(session: Session, notice: Notice, toggle_drawer: ToggleDrawer, views: Views) -> Menu:
    def has_points() -> int:
        return len(session.document.points)

    def can_fit() -> bool:
        return not session.document.settings.hidden

    def ask_steps() -> None:
        notice.ask(tr("How many steps?"), "100", lambda text: session.step(parse_whole(text)))

    def start_from_zero() -> None:
        session.pause()
        session.pace.rewind()
        session.edit(tr("Start from zero"), edits.with_zero_start)

    def drawer(key: str, title: str) -> Command:
        return Command(key, title, lambda: toggle_drawer(key))

    no_points = tr("There are no points yet.")
    no_best_fit = tr("Hidden layers have no single best fit.")
    more = [
        *(_learner(session, key) for key in every_loss()),
        None,
        Command(
            "best fit",
            tr("Best fit"),
            session.best_fit,
            ("Ctrl+B",),
            enabled=can_fit,
            why_not=no_best_fit,
            tip=tr("Jump to the weights with the lowest loss"),
        ),
        Command(
            "keep fitting",
            tr("Keep fitting"),
            lambda: session.keep_fitting(not session.document.keep_fitting),
            enabled=can_fit,
            why_not=no_best_fit,
            checked=lambda: session.document.keep_fitting,
        ),
        None,
        compare.menu(session, views, drawer("race", tr("Race…"))),
        drawer("model", tr("Curves and layers…")),
    ]
    return Menu(
        "train",
        tr("&Train"),
        [
            Command(
                "play",
                lambda: tr("Pause") if session.running else tr("Play"),
                lambda: session.pause() if session.running else session.play(),
                ("Space",),
                on_canvas=True,
                enabled=has_points,
                why_not=no_points,
            ),
            Command("next", trc("button", "Step"), session.step, tip=tr("Take one step")),
            Command("back", tr("Back"), session.back, tip=tr("Go back one step")),
            Command(
                "next mistake",
                tr("Next mistake"),
                session.next_mistake,
                ("M",),
                on_canvas=True,
                enabled=has_points,
                why_not=no_points,
            ),
            Command(
                "run steps",
                tr("Run some steps…"),
                ask_steps,
                ("Ctrl+R",),
                enabled=has_points,
                why_not=no_points,
            ),
            Command(
                "run to end",
                tr("Run to the end"),
                session.run_to_end,
                ("End",),
                on_canvas=True,
                enabled=has_points,
                why_not=no_points,
            ),
            Command(
                "reset",
                tr("Reset"),
                session.reset,
                ("Home",),
                on_canvas=True,
                tip=tr("Back to the start weights. The points stay."),
            ),
            Command(
                "from zero",
                tr("Start from zero"),
                start_from_zero,
                ("Shift+Home",),
                on_canvas=True,
                in_menu=lambda: session.document.start.any(),
                tip=tr("Start again with every weight at 0. The points stay."),
            ),
            None,
            Command(
                "random start",
                tr("New random start"),
                lambda: session.edit(tr("Random start"), edits.with_new_random_start),
            ),
            Command(
                "shuffle",
                tr("Shuffle the points"),
                lambda: session.edit(tr("Shuffle"), edits.with_points_shuffled),
                enabled=has_points,
                why_not=no_points,
            ),
            None,
            Menu("more", tr("Learner and model"), more),
            drawer("settings", tr("Settings…")),
            # Settings has a button for it.
            replace(drawer("notation", tr("Notation…")), in_menu=never),
        ],
    )


def _learner(session: Session, key: str) -> Command:
    def title() -> str:
        return LOSSES[session.document.points.task].get(key, every_loss()[key]).title()

    return Command(
        f"learner {key}",
        title,
        lambda: session.configure(learner=key),
        checked=lambda: session.document.settings.learner == key,
        visible=lambda: key in learners_for(session.document.points, session.document.settings),
        why_not=tr("It cannot train this model on these points."),
    )
