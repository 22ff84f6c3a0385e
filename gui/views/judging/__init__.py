"""Views of loss, probability and evaluation."""

from gui.views.judging.curve import CurveView
from gui.views.judging.held_back import HeldBackView
from gui.views.judging.landscape import LandscapeView
from gui.views.judging.losses import LossesView
from gui.views.judging.roc import RocView
from gui.views.judging.sigmoid import SigmoidView
from gui.views.judging.slice import SliceView
from gui.views.view import View

VIEWS: tuple[type[View], ...] = (
    LossesView,
    CurveView,
    LandscapeView,
    SliceView,
    SigmoidView,
    RocView,
    HeldBackView,
)
