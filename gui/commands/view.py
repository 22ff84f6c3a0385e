"""The View menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence

from engine.document import plane
from engine.document.viewport import OVERLAYS, Viewport
from engine.language import Phrase, tr, trc
from engine.session.session import Session
from gui.canvas.canvas import Canvas
from gui.canvas.tools import PROBE
from gui.commands import arrange, facing, marks
from gui.commands.parts import Arranger, Themes, ToggleDrawer
from gui.plotting.axes_chart import chart_in_hand
from gui.plotting.plot_view import ZOOM_STEP, PlotView
from gui.views.view import QUESTIONS, ViewKind
from gui.widgets.actions import Command, Menu, never

Standard = QKeySequence.StandardKey
_OVERLAY_TITLES = {
    "auto": Phrase("Draw what suits the learner"),
    "score": Phrase("Draw the score"),
    "sign": Phrase("Draw the sign"),
    "sigmoid": Phrase("Draw the sigmoid"),
}
_PAN_PIXELS = 40


def menu(
    session: Session,
    canvas: Canvas,
    arranger: Arranger,
    themes: Themes,
    toggle_drawer: ToggleDrawer,
    languages: Menu,
    find: Callable[[str], None],
) -> Menu:
    views = arranger.explore

    def in_hand() -> PlotView:
        return chart_in_hand(canvas.window()) or canvas

    def fit() -> None:
        # The canvas says "Press F to fit", so a chart with nothing to fit lets the key through.
        chart = chart_in_hand(canvas.window())
        (chart if chart and chart.held else canvas).fit()

    def toggle(key: str) -> None:
        views.toggle(key)
        # The probe asks for a click on the canvas, which must not place a point.
        if key == "probe":
            canvas.choose(PROBE if key in views.opened() else canvas.resting_tool)

    def explored(kind: ViewKind) -> Command:
        key = kind.key
        return Command(
            f"view {key}",
            kind.title(),
            partial(toggle, key),
            checked=lambda: key in views.opened(),
            in_menu=lambda: key in views.opened() or not kind.why_not(session.document),
        )

    def themed(key: str) -> Command:
        return Command(
            f"theme {key}",
            themes.theme_titles[key](),
            partial(themes.choose, key),
            checked=lambda: themes.theme_key == key,
        )

    def overlay(kind: str) -> Command:
        return Command(
            f"overlay {kind}",
            _OVERLAY_TITLES[kind](),
            lambda: session.look(overlay=kind),
            checked=lambda: session.document.viewport.overlay == kind,
            visible=lambda: session.document.features == 1 and session.document.is_yes_no,
        )

    def pan(key: str, title: str, x: int, y: int) -> Command:
        def move() -> None:
            in_hand().pan(_PAN_PIXELS * x, _PAN_PIXELS * y)

        return Command(f"pan {key}", title, move, (f"Ctrl+{key}",), on_canvas=True)

    questions = [
        Menu(f"question {number}", question(), list(map(explored, kinds)), "section")
        for number, (question, kinds) in enumerate(QUESTIONS)
    ]
    others = Command(
        "other views",
        tr("Other views…"),
        lambda: find(tr("Explore")),
        tip=tr("Every view, and what it needs"),
    )
    # The canvas has its own buttons and gestures for these.
    zooms = [
        Command(
            "zoom in",
            tr("Zoom in"),
            lambda: in_hand().zoom(ZOOM_STEP),
            (Standard.ZoomIn, "Ctrl+="),
            in_menu=never,
        ),
        Command(
            "zoom out",
            tr("Zoom out"),
            lambda: in_hand().zoom(1 / ZOOM_STEP),
            (Standard.ZoomOut,),
            in_menu=never,
        ),
    ]
    pans = [
        pan("Left", tr("Left"), 1, 0),
        pan("Right", tr("Right"), -1, 0),
        pan("Up", trc("pan", "Up"), 0, 1),
        pan("Down", tr("Down"), 0, -1),
    ]
    return Menu(
        "view",
        tr("&View"),
        [
            Command("fit", tr("Fit to the points"), fit, ("F",), on_canvas=True),
            *zooms,
            Command(
                "home view",
                tr("Axes from −5 to 5"),
                lambda: canvas.show_view(Viewport()),
                ("Ctrl+0",),
            ),
            Menu("pan", tr("Pan"), pans, "unlisted"),
            Command("names", tr("Names and axes…"), lambda: toggle_drawer("names")),
            Command(
                "columns",
                tr("Columns and label…"),
                lambda: toggle_drawer("columns"),
                in_menu=lambda: session.document.table,
            ),
            None,
            facing.menu(session, toggle_drawer),
            marks.menu(session),
            *map(overlay, OVERLAYS),
            Command(
                "squares",
                tr("Draw residuals as squares"),
                lambda: session.look(
                    residual_squares=not session.document.viewport.residual_squares
                ),
                checked=lambda: session.document.viewport.residual_squares,
                visible=lambda: plane.is_graph(session.document),
            ),
            None,
            Menu("explore", tr("Explore"), [*questions, None, others]),
            arrange.menu(arranger),
            Menu("theme", tr("Theme"), [themed(key) for key in themes.theme_titles]),
            languages,
        ],
    )
