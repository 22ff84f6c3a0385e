"""Views for models beyond one straight line."""

from gui.views.beyond.latent import LatentView
from gui.views.beyond.network import NetworkView
from gui.views.beyond.sentences import SentencesView
from gui.views.beyond.solid import SolidView
from gui.views.view import View

VIEWS: tuple[type[View], ...] = (SolidView, NetworkView, LatentView, SentencesView)
