import gc
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QMenu

from engine.lessons import lesson
from engine.lessons.beats import Storyboard
from gui.lessons.rehearsal import Rehearsal
from gui.theme.style import wear
from gui.theme.theme import theme


def test_closed_views_leave_nothing_behind(app):
    def left_after_a_look():
        for key in ("probe", "sigmoid"):
            app.view(key)
            wear(theme(), app.window)
            app.window.explore.shut(key)
        app.settle()
        QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        gc.collect()
        return sum(issubclass(type(each), QObject) for each in gc.get_objects())

    first = left_after_a_look()
    assert left_after_a_look() <= first


def test_a_change_of_language_leaves_no_widget_behind(app):
    def left_after_a_change():
        list(app.window.aids.items())
        old = app.window.session
        app.window.speak(None)
        app.wait(lambda: app.window.session is not old and app.window.frame_loop.idle)
        app.session = app.window.session
        for _ in range(2):
            QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
        gc.collect()
        return len(QApplication.allWidgets())

    first = left_after_a_change()
    assert left_after_a_change() <= first


def test_a_menu_takes_its_submenus_with_it(app):
    before = len(app.window.findChildren(QMenu))
    menu = app.window.commands.menu("facing")
    assert len(app.window.findChildren(QMenu)) > before + 1
    menu.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
    assert len(app.window.findChildren(QMenu)) == before


def test_a_rehearsal_that_is_cut_short_leaves_no_widget_behind(app):
    before = len(QApplication.allWidgets())
    lectern = partial(app.window.lectern, app.document.notation)
    rehearsal = Rehearsal(lectern, theme(), app.window.size())
    rehearsal.begin(Storyboard(lesson.load(next(iter(lesson.built_in().values())))))
    rehearsal.close()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
    assert len(QApplication.allWidgets()) <= before
