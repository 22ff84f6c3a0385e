"""Views for models beyond one straight line."""

from gui.views.view import View

VIEWS: tuple[type[View], ...] = ()
