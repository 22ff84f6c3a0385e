"""The Compare menu: each usual comparison, set up and shown at one click."""

from functools import partial

from engine.document import edits
from engine.document.comparisons import COMPARISONS, Comparison
from engine.language import joined, tr
from engine.session.session import Session
from engine.training.goals import FitBest
from gui.commands.parts import Views
from gui.widgets.actions import Command, Menu


def menu(session: Session, views: Views, race: Command) -> Menu:
    def start(comparison: Comparison) -> None:
        before = session.document.settings
        session.pause()
        if not session.edit(tr("Compare"), comparison.set_up):
            return
        document, said = session.document, []
        if document.settings.learner != before.learner:
            said.append(comparison.why_switched(learner=document.loss.title()))
        if before.hidden and not document.settings.hidden:
            said.append(tr("The hidden layers are off."))
        views.open("compare")
        if document.keep_fitting:
            said.append(tr("Keep fitting is on."))
            session.pursue(FitBest())
        else:
            session.play()
        if said:
            session.on_remark(joined(said))

    def command(comparison: Comparison) -> Command:
        return Command(
            f"compare {comparison.key}",
            comparison.title(),
            partial(start, comparison),
            enabled=lambda: comparison.applies(session.document),
            why_not=tr("It needs some points; and, for degrees, one or two features."),
        )

    end = Command(
        "stop comparing",
        tr("Stop comparing"),
        lambda: session.edit(tr("Stop comparing"), lambda old: edits.with_rivals(old, [])),
        visible=lambda: session.document.rivals,
        why_not=tr("There are no rivals."),
    )
    return Menu("compare", tr("Compare"), [*map(command, COMPARISONS), None, race, end])
