"""Why each view may have nothing to show. Menus ask, so this loads none of the views' code."""

from engine.document.document import Document
from engine.document.settings import why_no_hidden_layers
from engine.language import tr
from engine.plots.weight_bars import has_bars

_MOST_IN_A_NETWORK = 16


def always_applies(document: Document) -> None:
    return None


def solid(document: Document) -> str | None:
    from engine.words.pictures import why_no_solid

    return why_no_solid(document)


def pairs(document: Document) -> str | None:
    if document.table:
        return None
    return tr("Open a table, such as a CSV file or a workbook, to compare pairs of its columns.")


def weights(document: Document) -> str | None:
    if document.settings.hidden:
        return tr("With hidden layers a feature has many weights. The step table lists them.")
    if not has_bars(document):
        return tr("Bars are for more than three features. The panel has all of these weights.")
    return None


def sigmoid(document: Document) -> str | None:
    if not document.is_yes_no:
        return tr("The sigmoid turns one score into the probability of one of two classes.")
    if not document.has_threshold:
        return tr(
            "{learner} gives scores, but no probabilities. Choose Logistic.",
            learner=document.loss.title(),
        )
    return None


def network(document: Document) -> str | None:
    if document.features <= _MOST_IN_A_NETWORK:
        return None
    return tr("There is room to draw at most {limit} features.", limit=_MOST_IN_A_NETWORK)


def latent(document: Document) -> str | None:
    if document.settings.hidden:
        return None
    return why_no_hidden_layers(document.points) or (
        tr("Only hidden layers move the points. Add one under More › Curves and layers.")
    )


def own_run(document: Document) -> str | None:
    if document.own_run:
        return None
    return tr(
        "Have your own code print its weights at each step. Then paste them, drop their file "
        "here, or choose File › Check my run."
    )


def losses(document: Document) -> str | None:
    if document.is_yes_no:
        return None
    return tr("A margin is ±1 × score, so this needs two classes. Try the loss slice instead.")


def loss(document: Document) -> str | None:
    return None if len(document.points) else tr("Place some points: the loss is measured on them.")


def roc(document: Document) -> str | None:
    if not document.is_yes_no:
        return tr("These curves rank one class against another, so they need two classes.")
    return None


def held_back(document: Document) -> str | None:
    return None if len(document.points) > 1 else tr("Place some points, to hold a few back.")


def sweep(document: Document) -> str | None:
    from engine.plots.sweep import FEWEST_POINTS

    if len(document.points) < FEWEST_POINTS:
        return tr("Place some more points: a sweep trains on some, and tests on the rest.")
    return None


def compare(document: Document) -> str | None:
    return None if document.rivals else tr("Choose rivals under More › Compare.")
