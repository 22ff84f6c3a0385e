"""Views of loss, probability and evaluation."""

from gui.views.view import View

VIEWS: tuple[type[View], ...] = ()
