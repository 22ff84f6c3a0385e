"""A lesson as a PDF, read back from the file."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from engine.lessons import lesson
from engine.lessons.beats import Storyboard
from gui.cli import main
from gui.theme.theme import theme
from gui.widgets.field import Field
from gui.widgets.slider import Slider
from gui.window.window import Window
from tests.gui import filing
from tests.pdf import page_texts
from tests.stray_symbols import THETA

POINTS = [[3, 3, 1], [4, 3, 1], [1, 1, 0]]
LESSON = {
    "version": 2,
    "title": "Week <one>",
    "scenes": [
        {
            "say": "A **bold** w_{i}, and 2 * 3 * 4.",
            "state": {"points": POINTS, "weights": [1, 1, -3.25], "views": ["losses"]},
        },
        {
            "say": "Which sign has the bias?",
            "state": {
                "weights": [1, 1, -7.125],
                "hide": ["line", "weights", "caption"],
                "views": [],
                "show": ["weights"],
            },
            "vote": ["Plus", "Minus"],
            "right": "Minus",
            "reasons": ["The origin is a No.", ""],
            "hint": "Try the origin.",
            "answer": "It is below zero.",
        },
        {
            "say": "Score the first point.",
            "blanks": [{"name": "Sum", "fact": "score 3 3"}],
            "answer": "Add the products.",
        },
    ],
    "summary": ["Lines have *two* sides."],
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "week.lesson").write_text(json.dumps(LESSON))
    return tmp_path / "week.lesson"


def export(app, command, out):
    app.command(command)
    filing.type_path(app, out)
    app.activate()
    assert app.notice == f"Exported {out.name}."
    return page_texts(out.read_bytes())


def windows():
    return [w for w in QApplication.topLevelWidgets() if isinstance(w, Window) and w.isVisible()]


def test_an_answer_follows_its_question_and_is_never_on_its_page(app, path, tmp_path):
    assert not app.window.commands["export handout"].isEnabled()
    app.command("theme Dark")
    filing.open_file(app, path)
    app.click(-2, 2)
    document, look = app.document, theme()

    first, vote, blank, summary = export(app, "export handout", tmp_path / "class.pdf")
    assert "Aboldwi,and2*3*4." in first and "−3.25" in first and "Week<one>1/3" in first
    assert "Whichsignhasthebias?APlusBMinus" in vote and "Weights:hidden" in vote
    assert not re.search("7.12|✓|origin|below", vote)
    assert "Sum____" in blank and "1.125" not in blank and "Biasb−7.125" in blank
    assert "Lineshavetwosides." in summary

    pages = export(app, "export handout with answers", tmp_path / "lectern.pdf")
    assert [pages[0], pages[1], pages[3], pages[5]] == [first, vote, blank, summary]
    assert "✓BMinusItisbelowzero.ATheoriginisaNo." in pages[2] and "−7.125" in pages[2]
    assert "Sum✓−1.125Addtheproducts." in pages[4]
    assert b"/MediaBox [0 0 842.000000 595.000000]" in (tmp_path / "lectern.pdf").read_bytes()
    assert app.document is document and theme() is look and windows() == [app.window]
    assert app.window.classroom.sheet.position == 0


def test_paper_has_no_controls_and_no_hints_for_the_mouse(app, tmp_path):
    state = {"points": POINTS, "settings": {"learner": "least-squares"}, "views": ["landscape"]}
    scenes = [{"say": "Downhill.", "state": state}]
    scenes.append({"say": "Count.", "state": {"views": [], "show": ["counts"]}})
    (tmp_path / "map.lesson").write_text(json.dumps(LESSON | {"scenes": scenes}))
    filing.open_file(app, tmp_path / "map.lesson")
    assert "Click to start there." in app.view("landscape").note
    page, counts, _ = export(app, "export handout", tmp_path / "map.pdf")
    assert "Losslandscape" in page and "bisheldat" in page
    assert "Click" not in page and "0-1" not in page
    assert "falsenegative2" in counts


def test_it_is_in_the_default_notation(app, path, tmp_path):
    scene = {"say": "Raise {b}?", "state": {"points": POINTS}, "vote": ["{yes} wins", "{w} wins"]}
    path.write_text(json.dumps(LESSON | {"scenes": [scene], "summary": ["Mind {wxb}."]}))
    app.session.keep_notation(THETA)
    filing.open_file(app, path)
    vote, summary = export(app, "export handout", tmp_path / "class.pdf")
    assert "Raiseθ₀?A+1winsBθwins" in vote and "Biasθ₀" in vote and "Mindθ₀+θ·x." in summary


@pytest.mark.parametrize("quits", [False, True])
def test_it_shows_progress_and_can_be_stopped(app, tmp_path, quits):
    app.command("lesson Learning from mistakes")
    app.command("export handout")
    filing.type_path(app, tmp_path / "slides.pdf")
    app.wait(lambda: re.fullmatch(r"Writing slides\.pdf… [1-9]\d%", app.notice), "some progress")
    if quits:
        app.window.close()
    else:
        app.press(app.window.notice.cancel)
    assert not list(tmp_path.glob("*slides*"))
    assert windows() == ([] if quits else [app.window])


def test_the_command_line_exports_a_built_in_lesson_by_its_title(tmp_path):
    out, bare = tmp_path / "tour.pdf", {k: v for k, v in os.environ.items() if k != "DISPLAY"}
    program = Path(__file__).parents[3] / "main.py"
    done = subprocess.run(
        [sys.executable, program, "export", "a quick tour", out, "--answers"],
        env=bare | {"XDG_DATA_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stdout.strip(), done.stderr) == (0, "Exported tour.pdf.", "")
    tour = lesson.load(lesson.built_in()["A quick tour"])
    assert len(page_texts(out.read_bytes())) == len(Storyboard(tour).beats) + bool(tour.summary)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("week.lesson out.png", "must end in .pdf"),
        ("week.lesson out.pdf --rate 2", "takes only --answers, --textbook and --force"),
        ("week.lesson out.pdf --no-bias", "takes only --answers, --textbook and --force"),
        ("week.lesson mine.pdf", "add --force"),
        ("none.lesson out.pdf", "none.lesson"),
        ("points.csv out.pdf --answers", "--answers is for the handout of a lesson"),
    ],
)
def test_what_does_not_apply_is_refused(path, arguments, reason, monkeypatch, capsys):
    monkeypatch.chdir(path.parent)
    Path("mine.pdf").write_text("mine")
    assert main(["export", *arguments.split()]) == 2
    assert reason in capsys.readouterr().err
    assert Path("mine.pdf").read_text() == "mine" and not list(Path().glob("out.*"))


def test_paper_has_the_threshold_but_no_slider(app, tmp_path, monkeypatch):
    state = {"points": POINTS, "weights": [1, 1, -3], "views": ["roc"]}
    state["settings"] = {"learner": "logistic"}
    path = tmp_path / "roc.lesson"
    path.write_text(json.dumps(LESSON | {"scenes": [{"say": "Look.", "state": state}]}))
    printed, render = [], QWidget.render

    def record(part, *arguments):
        printed.append(type(part))
        render(part, *arguments)

    monkeypatch.setattr(QWidget, "render", record)
    filing.open_file(app, path)
    assert "Threshold" in export(app, "export handout", tmp_path / "roc.pdf")[0]
    assert Field in printed and Slider not in printed
