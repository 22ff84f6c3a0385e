"""What a cited fact is called where it is shown."""

from engine.document.document import Document
from engine.language import Phrase, tr
from engine.lessons.facts import Query
from engine.maths.losses import LOSSES
from engine.words.numbers import number
from engine.words.report import MEASURES

# Among more features than this, a weight is known by its feature's name.
_MOST_NUMBERED = 3
# A name may use the document's symbols, and {n}: the first number after the fact.
_NAMES = {
    "score": Phrase("Score"),
    "scored": Phrase("Its score"),
    "evidence": Phrase("Evidence"),
    "factors": Phrase("Weights × inputs"),
    "products": Phrase("Products"),
    "probability": Phrase("Probability"),
    "reading": Phrase("Score"),
    "sigmoid": Phrase("Probability"),
    "sigmoid-slope": Phrase("Slope"),
    "zero-one-loss": Phrase("0–1 loss"),
    "signs": Phrase("Signs"),
    "odds": Phrase("Odds"),
    "weights": Phrase("Weights"),
    "length": Phrase("Length of {w}"),
    "hurdle": Phrase("Hurdle"),
    "crossing": Phrase("Crossing"),
    "slope": Phrase("Slope"),
    "cut": Phrase("Cut"),
    "threshold": Phrase("Threshold"),
    "points": Phrase("Points"),
    "at-origin": Phrase("Points at the origin"),
    "point": Phrase("Point {n}"),
    "value": Phrase("True value"),
    "residual": Phrase("Residual"),
    "margin": Phrase("Margin"),
    "spot": Phrase("Probe at"),
    "codes": Phrase("Class codes"),
    "classes": Phrase("Classes"),
    "features": Phrase("Features"),
    "size": Phrase("Numbers to learn"),
    "units": Phrase("Hidden units"),
    "layers": Phrase("Hidden layers"),
    "rate": Phrase("Rate"),
    "penalty": Phrase("L2 penalty"),
    "batch": Phrase("Batch"),
    "finish": Phrase("Steps to finish"),
    "l1": Phrase("L1 penalty"),
    "degree": Phrase("Degree"),
    "in-use": Phrase("Weights in use"),
    "zeros": Phrase("Weights at 0"),
    "fold-accuracy": Phrase("Accuracy over folds"),
    "step": Phrase("Steps"),
    "updates": Phrase("Updates"),
    "passes": Phrase("Passes"),
    "visited": Phrase("Point"),
    "inputs": Phrase("Inputs"),
    "error": Phrase("Error"),
    "loss": Phrase("Loss"),
    "total-loss": Phrase("Total loss"),
    "height": Phrase("Height"),
    "gradient": Phrase("Slope"),
    "steepness": Phrase("Steepness"),
    "worst-loss": Phrase("Highest loss"),
    "mistakes": Phrase("Mistakes"),
    "right": Phrase("Correct"),
    "tp": Phrase("True positives"),
    "fp": Phrase("False positives"),
    "fn": Phrase("False negatives"),
    "tn": Phrase("True negatives"),
    **MEASURES,
    "precision-parts": MEASURES["precision"],
    "recall-parts": MEASURES["recall"],
    "baseline": Phrase("Baseline"),
    "auc": Phrase("Area under the curve"),
    "held": Phrase("Held back"),
    "held-accuracy": Phrase("Held-back accuracy"),
    "code-line": Phrase("Line through the codes at {n}"),
    "code-right": Phrase("Correct by rounding"),
}


def name_of(query: Query, document: Document) -> str:
    name, first = query.name, (*query.arguments, 0)[0]
    learner, _, kind = name.rpartition("-")
    if name.startswith("rival-"):
        own = name_of(Query(name.removeprefix("rival-")), document)
        return tr("{name} for rival {number}", name=own, number=number(first))
    if loss := LOSSES["classify"].get(learner):
        if kind == "loss":
            return tr("{learner} loss", learner=loss.title())
        return tr("{learner} pull", learner=loss.title())
    if name == "code-line" and document.is_yes_no:
        return tr("Least squares at {n}", n=number(first))
    if name == "codes" and query.part:
        return (*document.class_names, "")[min(query.part - 1, len(document.class_names))]
    if name == "w" and document.features > _MOST_NUMBERED and 1 <= first <= document.features:
        return document.points.feature_names[int(first) - 1]
    if name in ("w", "b", "c"):
        symbols = document.symbols
        weight = symbols["w1"] if first == 1 else document.notation.numbered(int(first))
        return {"w": weight, "b": symbols["b"], "c": "C"}[name]
    return _NAMES[name](n=number(first), **document.symbols)
