import re
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from types import SimpleNamespace

import pytest

from engine.document import edits
from engine.document.presets import PRESETS
from engine.errors import InputError
from engine.files.opening import blank
from engine.lessons.challenges import KINDS
from engine.lessons.homework.course import Course
from engine.lessons.homework.dealing import DEALERS, MOST_VARIANTS, Plan, deal
from engine.lessons.homework.moodle import moodle_xml
from engine.lessons.homework.qti import qti_zip
from engine.maths.geometry import Line
from tests.engine.lessons.homework.importing import from_canvas, from_moodle
from tests.engine.lessons.homework.student import NUMBER, Student, read
from tests.engine.words.test_made_up_language import flattened
from tests.made_up_language import english_in, speaking_made_up

ZEROS = Line(0, 0, 0)


def course(steps=1, start=None, threshold=0.5, **settings):
    document = edits.with_threshold(edits.with_settings(blank(), **settings), threshold)
    return replace(Course.of(document), steps=steps, start=start)


def files(plan):
    homework, pictures = deal(plan), defaultdict(bytes)
    for number, each in enumerate(e for kind in homework.exercises.values() for e in kind):
        pictures[each.picture_key] = b"picture %d" % number
    return moodle_xml(homework, pictures), qti_zip(homework, pictures)


def mark(plan, ties=0):
    """Solves every question in both formats, and checks all that homework promises of them."""
    moodle, canvas = files(plan)
    for bank in from_moodle(moodle), from_canvas(canvas):
        assert [len(questions) for questions in bank.values()] == [plan.variants] * len(plan.kinds)
        for questions in bank.values():
            work = set()
            for question in questions:
                student = Student(question.page)
                check_answers(question, student.solve())
                assert student.ties == ties
                assert all(x.denominator == 1 and abs(x) < 5 for p in student.points for x in p[:2])
                assert question.page.pictures[0]["alt"]
                work.add((len(student.points), student.updates, len(question.key)))
            assert len(work) == 1
            assert len({(q.page.words, str(q.page.rows)) for q in questions}) == plan.variants


def check_answers(question, solved):
    (places,) = re.findall(r"to (\d) places?", question.page.words) or ["0"]
    assert question.key
    for name, (value, tolerance) in question.key.items():
        assert abs(solved[name] - value) <= Fraction(5001, 10 ** (int(places) + 4))
        assert abs(round(Fraction(solved[name]), int(places)) - value) <= tolerance
        assert tolerance or solved[name] == value
        answers = question.feedback.words.partition("Answer:")[2]
        assert read(re.search(rf"{name} = ({NUMBER})", answers)[1]) == value


def test_200_variants_of_every_kind_are_solved_from_their_words():
    mark(Plan(course(), tuple(DEALERS), 200))


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.key)
def test_every_textbook_is_solved_from_its_words(preset):
    theirs = Course.of(preset.apply(blank()))
    for each in deal(Plan(theirs, ("STEP",), 50, seed=1)).exercises["STEP"]:
        words = " ".join([*each.given, each.in_parts.task])
        solved = Student(SimpleNamespace(words=words, rows=each.points)).solve()
        for wanted in each.in_parts.wanted:
            assert abs(solved[wanted.name] - Fraction(wanted.value)) <= wanted.tolerance * 51 / 100
    mark(Plan(replace(theirs, steps=2), tuple(DEALERS), 3, seed=2))


@pytest.mark.parametrize(
    "theirs",
    [
        course(8),
        course(3, rate=0.5, batch=2),
        course(6, rate=2, decay=0.5),
        course(2, learner="hinge"),
        course(3, learner="hinge", batch=1, rate=1, l2=0),
        course(2, learner="least-squares", batch=3, rate=0.01),
        course(3, learner="logistic", batch=1, optimiser="momentum", threshold=0.8),
        course(2, learner="logistic", l2=0.5, rate=1, start=ZEROS),
        course(2, start=Line(0.5, -1, 0.25)),
    ],
)
def test_other_conventions_are_solved_from_their_words(theirs):
    mark(Plan(theirs, ("STEP", "COUNT"), 8))


@pytest.mark.parametrize("tie", ["mistake", "yes", "no"])
def test_from_zero_only_the_first_step_is_a_tie(tie):
    mark(Plan(course(4, ZEROS, tie=tie), ("STEP",), 10), ties=1)


def test_leaving_the_weights_alone_earns_nothing():
    plan = Plan(course(learner="sigmoid-squared"), ("STEP",), 20)
    moodle, canvas = files(plan)
    for questions in *from_moodle(moodle).values(), *from_canvas(canvas).values():
        for question in questions:
            idle = Student(question.page)
            before = idle.with_probe([idle.given(name) for name in idle.names])
            for name, (value, tolerance) in question.key.items():
                assert name == "b" or abs(before[name] - value) > 2 * tolerance


def test_a_variant_depends_only_on_its_kind_its_number_and_the_seed():
    def steps(kinds, variants, seed):
        dealt = deal(Plan(course(), kinds, variants, seed)).exercises["STEP"]
        return [each.numbers for each in dealt]

    assert steps(("STEP",), 5, 7) == steps(("COUNT", "STEP"), 9, 7)[:5] != steps(("STEP",), 5, 8)
    plan = Plan(course(), tuple(DEALERS), 3)
    assert files(plan) == files(plan)
    others = plan, replace(plan, seed=1), replace(plan, course=course(rate=2))
    assert len({deal(other).code for other in others}) == 3


def test_the_kinds_are_the_challenges_with_blanks_and_none_runs_out():
    assert set(DEALERS) == {kind.key for kind in KINDS if kind.blanks}
    lines = deal(Plan(course(), ("WEIGH",), MOST_VARIANTS)).exercises
    assert {len({each.given for each in kind}) for kind in lines.values()} == {MOST_VARIANTS}


def test_settings_with_too_few_questions_say_how_many_there_are():
    # One step from zero depends on one point: 8 × 8 spots, of the one class that is a mistake.
    with pytest.raises(InputError, match="at most 64,"):
        deal(Plan(course(1, ZEROS, tie="yes"), ("STEP",), 65))


def test_names_stay_text():
    features = "<b>a</b> & {1:SA:=x} {#1}", r"$$x$$ \(y\) @@PLUGINFILE@@ ]]>"
    classes = "(n) 8-) http://a.b", '"><img src=x>\x07'
    document = blank()
    points = replace(document.points, feature_names=features, class_names=classes)
    moodle, canvas = files(Plan(Course.of(replace(document, points=points)), tuple(DEALERS), 1))
    ours = {"div", "p", "span", "strong", "img", "table", "thead", "tbody", "tr", "th", "td"}
    for (question,) in *from_moodle(moodle).values(), *from_canvas(canvas).values():
        assert all(name.strip("\x07") in question.page.words for name in features + classes)
        assert question.page.tags | question.feedback.tags <= ours
        assert len(question.page.pictures) == 1
        html = question.html.replace(question.page.pictures[0]["src"], "")
        assert not re.search(r"[{}$\\@]|\(n\)|8-\)|://", html)
    (draw,), *_ = from_moodle(moodle).values()
    assert list(draw.key) == [f"{name} crossing" for name in features]


@pytest.mark.parametrize(
    "settings", [{}, {"learner": "hinge", "batch": 2}, {"learner": "logistic"}]
)
def test_another_language_has_no_english_and_the_same_answers(settings):
    def dealt():
        plan = Plan(course(2, threshold=0.7, **settings), tuple(DEALERS), 1)
        return [each for (each,) in deal(plan).exercises.values()]

    in_english = dealt()
    with speaking_made_up():
        for english, other in zip(in_english, dealt(), strict=True):
            for ours, theirs in (english.in_parts, other.in_parts), (english.in_one, other.in_one):
                assert [w.value for w in ours.wanted] == [w.value for w in theirs.wanted]
                texts = other.given, other.points, other.picture_words, theirs.task, theirs.solution
                assert [
                    text for text in flattened(texts) if english_in(text, ["TP", "FP", "FN"])
                ] == []
