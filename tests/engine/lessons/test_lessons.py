"""The built-in lessons, the claims in their text, and the lesson file."""

import json
from pathlib import Path
from random import Random

import pytest

from engine.document.edits import with_notation
from engine.errors import InputError
from engine.files import documents
from engine.lessons import lesson
from engine.lessons.beats import Storyboard
from engine.lessons.draft import Draft, standing_alone
from engine.lessons.facts import Sight
from engine.lessons.lesson import Lesson, Scene
from engine.lessons.markup import spoken
from engine.lessons.playthrough import Playthrough
from engine.lessons.puzzles import Feedback
from engine.lessons.scenes import KINDS, kind_of
from engine.lessons.setups import exact_state
from engine.progress import Cancelled
from engine.session.focus import Focus
from engine.session.session import Session
from engine.training.runner import Runner
from engine.words.notation import in_notation
from tests.engine.lessons.unchecked import unchecked_numbers
from tests.samples import LI_HANG, document_of, noisy_rows, trained
from tests.stray_symbols import THETA, strays_in

POINTS = {"points": [list(row) for row in LI_HANG]}


@pytest.fixture(scope="module", params=lesson.built_in())
def built_in(request):
    storyboard = Storyboard(lesson.load(lesson.built_in()[request.param]))
    assert storyboard.lesson.title == request.param
    return storyboard


@pytest.fixture
def script_of(tmp_path):
    def read(*scenes, **top):
        path = tmp_path / "mine.lesson"
        path.write_text(json.dumps({"version": 1, "title": "Mine", "scenes": scenes} | top))
        return Storyboard(lesson.load(path))

    return read


def everything_in(setup):
    focus = setup.focus
    shown = (
        setup.run,
        setup.speed,
        setup.views,
        setup.show,
        setup.hide,
        setup.tool,
        setup.view_state,
        setup.fill,
        setup.folded,
        setup.marks,
        setup.light,
        setup.light_points,
    )
    text = "".join(documents.encode(setup.document))
    return text, shown, focus.probe, focus.cell, focus.selection.tolist()


def test_every_number_is_true_and_every_solution_works(built_in):
    assert list(built_in.faults()) == []


def test_playing_stops_where_the_words_say(built_in):
    for setup in (beat.setup for beat in built_in.beats if beat.setup.run == "play"):
        session = Session(setup.start)
        session.pace.speed = 20_000
        session.play()
        session.settle()
        session.close()
        assert session.frame.now.step == setup.frame.now.step
        assert session.frame.weights.tolist() == setup.frame.weights.tolist()


def test_no_number_stands_outside_a_claim(built_in):
    texts = [*built_in.lesson.summary]
    texts += [text for beat in built_in.beats for text in beat.texts]
    assert [number for text in texts for number in unchecked_numbers(text)] == []
    shown = [spoken(in_notation(text, built_in.beats[0].setup.document)) for text in texts]
    assert not [text for text in shown if set(text) & set("{|}")]


def test_no_plain_symbol_strays_into_another_notation(built_in):
    document = with_notation(built_in.beats[0].setup.document, THETA)
    texts = [*built_in.lesson.summary, *(text for beat in built_in.beats for text in beat.texts)]
    texts += [blank.name for scene in built_in.lesson.scenes for blank in scene.blanks]
    shown = (spoken(in_notation(text, document)) for text in texts)
    assert [text for text in shown if strays_in(text)] == []


def test_every_question_has_its_answer(built_in):
    for scene in built_in.lesson.scenes:
        assert scene.say and bool(scene.answer) == scene.has_reveal
        assert bool(scene.vote) == bool(scene.right)
        assert bool(scene.task or scene.blanks) == bool(scene.hint)


@pytest.mark.parametrize("key", lesson.built_in())
def test_a_student_does_something_every_third_scene_and_is_answered(key):
    written = lesson.load(lesson.built_in()[key])
    assert "---" not in "".join("?" if scene.asks else "-" for scene in written.scenes)
    assert 2 <= len(written.summary) <= 4 and written.scenes[0].state.marks is not None
    for scene in written.scenes:
        assert [bool(why) for why in scene.reasons] == [one != scene.right for one in scene.vote]
        assert scene.slips or not scene.blanks


def test_no_slip_is_a_right_answer(built_in):
    student = Playthrough(built_in)
    for place, beat in enumerate(built_in.beats):
        for slip in () if beat.revealed else beat.scene.slips:
            if slip.typed:
                assert student.judge_blanks(place, slip.typed) == Feedback(slip.say)


def test_a_lesson_opened_for_editing_and_saved_is_the_same_lesson(built_in, tmp_path):
    lesson.save(standing_alone(built_in.lesson), tmp_path / "copy.lesson")
    copy = Storyboard(lesson.load(tmp_path / "copy.lesson"))
    for old, new in zip(built_in.beats, copy.beats, strict=True):
        assert (everything_in(new.setup), new.texts) == (everything_in(old.setup), old.texts)


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("{(1, 1, −3)|weights}", True),
        ("{(1, 1, 3)|weights}", False),
        ("{(1, 1)|weights}", False),
        ("{seven|updates}", True),
        ("{Eight|updates}", False),
        ("{1 × 4 + 1 × 3 − 3 = 4|factors 4 3, b, score 4 3}", True),
        ("{100%|recall}", True),
        ("{67%|baseline}", True),
        ("{66%|baseline}", False),
        ("{0.667|baseline}", True),
        ("{0.666|baseline}", False),
        ("{1|baseline}", False),
        ("{2.1 × 10⁻¹⁵|sigmoid −33.786}", True),
        ("{2.1 × 10⁻¹⁴|sigmoid −33.786}", False),
        ("{0|was updates}", True),
        ("{0|next updates}", False),
        ("{0.5|probability 1 1}", False),
        ("{0|score 1}", False),
        ("{many|updates}", False),
        ("{−3|weights #3}", True),
        ("{−3|weights #2}", False),
        ("{−3|weights #4}", False),
        ("{3|margin 1}", True),
        ("{1|margin 3}", True),
        ("{−1|margin 3}", False),
        ("{1|residual 3}", False),
    ],
)
def test_a_claim_must_match_in_every_digit_shown(script_of, claim, holds):
    storyboard = script_of({"state": POINTS}, {"say": claim, "state": {"run": "end"}})
    assert len(list(storyboard.faults())) == (not holds)


def test_a_residual_is_the_true_value_minus_the_predicted_one(script_of):
    state = {"points": [[1, 5], [2, 1]], "classes": [], "weights": [2, 0]}
    say = "{5|value 1} {3|residual 1} {−3|residual 2}"
    assert list(script_of({"say": say, "state": state}).faults()) == []


def test_the_manuals_example_is_a_true_lesson(script_of):
    manual = (Path(__file__).parents[3] / "docs" / "lesson-file.md").read_text("utf-8")
    example = json.loads(manual.partition("```json")[2].partition("```")[0])
    storyboard = script_of(*example["scenes"])
    assert len(storyboard.beats) == 4 and list(storyboard.faults()) == []


def test_numbers_outside_claims_are_found():
    text = "F1 and x₂² take {7|updates}, then 12, {3|updats}, 5% or Three."
    assert unchecked_numbers(text) == ["12", "3", "5%", "Three"]


@pytest.mark.parametrize("text", ["age<30 & {x}", "{x | x > 0}", "=1+1 {0} {} %s", "{a|}"])
def test_other_braces_stay_as_typed(text):
    assert spoken(text) == text


def test_a_task_needs_the_goal_met_on_the_points_given(script_of):
    storyboard = script_of(
        {"state": POINTS, "task": ["Recall = 100%", "fp <= 0"], "then": {"run": "end"}}
    )

    def solved(rows, weights):
        return storyboard.is_solved(0, Sight(Runner().frame(document_of(rows, weights))))

    assert solved(LI_HANG, (1, 0, -2))
    assert not solved(LI_HANG, (1, 0, 0))
    assert not solved(LI_HANG[:2], (1, 0, 0))


def test_a_task_that_does_not_work_is_reported(script_of):
    storyboard = script_of({"state": POINTS, "task": ["updates = 0"], "then": {"steps": 1}})
    assert list(storyboard.faults()) == [
        "In scene 1, its task is done before it starts.",
        "In scene 1, its solution does not meet its goal.",
    ]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ({"storyboard": "import os"}, "unknown entry, “storyboard”"),
        ({"say": 3}, "“say” should be text"),
        ({"vote": ["Yes"]}, "from 2 to 4"),
        ({"vote": ["a", "b"], "right": "c"}, "one of the vote's choices"),
        ({"vote": ["a", "b"], "reasons": ["c"]}, "a reason for each"),
        ({"vote": ["a", "b"], "blanks": [{"name": "b", "fact": "b"}]}, "only one of"),
        ({"blanks": [{"name": "b", "fact": "luck"}]}, "“luck” is not a number"),
        ({"blanks": [{"name": "b", "fact": "b"}] * 5}, "at most 4 blanks"),
        ({"blanks": [{"name": "b", "fact": "b"}], "slips": [{"say": "No."}]}, "A slip needs"),
        ({"slips": [{"say": "No.", "when": ["b = 1"]}]}, "A slip needs"),
        ({"state": {"light": ["moon"]}}, "but not “moon”"),
        ({"state": {"marks": ["moon"]}}, "but not “moon”"),
        ({"state": {"fill": "moon"}}, "but not “moon”"),
        ({"state": {"light_points": [1]}}, "not there"),
        ({"task": ["recall = 1"]}, "needs a solution"),
        ({"task": ["open('x')"], "then": {}}, "goal looks like"),
        ({"task": ["luck = 1"], "then": {}}, "“luck” is not a number"),
        ({"state": {"example": "../XOR"}}, "no example called"),
        ({"state": {"example": "XOR", **POINTS}}, "only one of"),
        ({"state": {"points": [[1, 2, 0], [1, 0]]}}, "Point 2 should be 3 numbers"),
        ({"state": {"points": [[]]}}, "Point 1 should be"),
        ({"state": {"points": [[1, 2, 5]]}}, "class that is not listed"),
        ({"state": {"add": [[1, 2, 0.5]]}}, "Each added point"),
        ({"state": {"add": [[]]}}, "Each added point"),
        ({"state": {**POINTS, "order": [1, 1, 2]}}, "each point's number once"),
        ({"state": {"weights": [1, 2]}}, "needs 3 numbers"),
        ({"state": {"pins": [{"name": "a", "weights": [1]}]}}, "needs 3 numbers"),
        ({"state": {"settings": {"rate": -1}}}, "learning rate"),
        ({"state": {"settings": {"rat": 1}}}, "unknown entry, “rat”"),
        ({"state": {"settings": []}}, "group of named values"),
        ({"state": {"view": {"x_range": [1, 1]}}}, "axis must run"),
        ({"state": {"race": [{"learner": "oracle"}]}}, "oracle learner"),
        ({"state": {"document": {"version": 1}}}, "lacks"),
        ({"state": {"probe": [1]}}, "each feature"),
        ({"state": {"cell": [2, 0]}}, "“cell”"),
        ({"state": {"select": [1]}}, "not there"),
        ({"state": {"dials": {"axes": [9]}}}, "“dials”"),
        ({"state": {"show": ["all"]}}, "but not “all”"),
        ({"state": {"steps": -1}}, "negative"),
        ({"state": {"settings": {"hidden": [2]}, "run": "best"}}, "no best fit"),
    ],
)
def test_a_damaged_scene_is_named_with_its_fault(script_of, scene, words):
    with pytest.raises(InputError, match=words) as refusal:
        script_of({}, scene)
    assert "Scene 2 of “Mine”" in str(refusal.value) or "“mine.lesson”" in str(refusal.value)


def test_newer_empty_and_cut_short_files_are_refused(script_of, tmp_path):
    with pytest.raises(InputError, match="newer Boundary Lab"):
        script_of({"new": 1}, version=lesson.VERSION + 1)
    with pytest.raises(InputError, match="from 1 to 200 scenes"):
        script_of()
    (tmp_path / "cut.lesson").write_bytes(next(iter(lesson.built_in().values())).read_bytes()[:300])
    with pytest.raises(InputError, match="is damaged"):
        lesson.load(tmp_path / "cut.lesson")


def test_an_endless_scene_can_be_cancelled():
    state = lesson.State(example="XOR", steps=10**15)
    reports = []

    def cancel_once_training(share):
        reports.append(share)
        if len(reports) > 1:
            raise Cancelled

    with pytest.raises(Cancelled):
        Storyboard(Lesson(title="Long", scenes=(Scene(state=state),)), cancel_once_training)


def test_a_scene_can_ask_for_updates_or_a_race(script_of):
    race = {"race": [{"learner": "logistic", "rate": 0.5}], "steps": 3}
    first, second = script_of({"state": POINTS | {"updates": 4}}, {"state": race}).beats
    assert first.setup.frame.weights.tolist() == [0, 0, -2]
    assert [(r.problem.rate, r.now.step) for r in second.setup.frame.rivals] == [(0.5, 3)]


def draft_of(*words):
    draft = Draft()
    for say in words:
        draft.insert(Scene(say=say, state=exact_state(document_of(LI_HANG), Focus())))
    return draft


def test_a_captured_scene_keeps_every_bit_of_a_run(tmp_path):
    document = trained(
        document_of(noisy_rows(30), learner="logistic", standardise=True), 7
    ).document
    scene = Scene(state=exact_state(document, Focus(probe=(0.1, 1 / 3))))
    lesson.save(Lesson(title="Exact", scenes=(scene,)), tmp_path / "exact.lesson")
    (beat,) = Storyboard(lesson.load(tmp_path / "exact.lesson")).beats
    assert list(documents.encode(beat.setup.document)) == list(documents.encode(document))
    assert beat.setup.focus.probe == (0.1, 1 / 3)


def test_a_lesson_too_large_to_open_again_is_not_saved(tmp_path):
    scene = Scene(state=lesson.State(document={"points": [[0, 0, 0]] * 5000}))
    with pytest.raises(InputError, match="too many points"):
        lesson.save(Lesson(title="Large", scenes=(scene,) * 50), tmp_path / "large.lesson")
    with pytest.raises(InputError, match="at most 5,000 points"):
        exact_state(document_of(noisy_rows(5001)), Focus())
    assert not list(tmp_path.iterdir())


def test_scenes_can_be_moved_and_deleted_and_that_undone():
    draft = draft_of("a", "b", "c")
    orders = []
    for change in (1, -1, -1, -1, draft.delete, lambda: draft.travel(back=True)):
        change() if callable(change) else draft.move(change)
        orders.append("".join(scene.say for scene in draft.lesson.scenes))
    assert orders == ["abc", "acb", "cab", "cab", "ab", "cab"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_scene_works_as_soon_as_it_is_chosen(kind):
    draft = draft_of("a")
    draft.set_kind("vote")
    draft.set_kind(kind)
    storyboard = Storyboard(draft.lesson)
    assert kind_of(draft.scene) == kind and list(storyboard.faults()) == []
    assert len(storyboard.beats) == 1 + (kind != "plain")


@pytest.mark.parametrize("seed", range(10))
def test_any_edits_to_a_draft_can_be_saved_undone_and_redone(seed, tmp_path):
    random, draft = Random(seed), draft_of("a", "b")
    learners = [{}, {"learner": "logistic"}]
    states = [
        exact_state(document_of(LI_HANG, **settings), Focus(), views=(), show=())
        for settings in learners
    ]
    edits = [
        lambda: draft.insert(Scene(state=random.choice(states))),
        lambda: draft.retake(random.choice(states)),
        lambda: draft.set_answer(random.choice(states)),
        lambda: draft.set_kind(random.choice(list(KINDS))),
        lambda: draft.change(say="x" * random.randrange(800)),
        lambda: draft.move(random.choice((-1, 1))),
        lambda: len(draft.lesson.scenes) > 1 and draft.delete(),
    ]
    seen = [draft.lesson]
    for edit in random.choices(edits, k=20):
        edit()
        if draft.lesson is not seen[-1]:
            seen.append(draft.lesson)
    draft.snapshot().write(tmp_path / "any.lesson", lambda share: None)
    assert lesson.encode(Storyboard(lesson.load(tmp_path / "any.lesson")).lesson) == lesson.encode(
        seen[-1]
    )
    for back, lessons in ((True, seen[-2::-1]), (False, seen[1:])):
        for expected in lessons:
            draft.travel(back)
            assert draft.lesson is expected and draft.scene


def test_a_scene_too_many_for_one_file_is_refused_when_it_is_captured():
    scene = Scene(state=lesson.State(document={"points": [[0, 0, 0]] * 5000}))
    draft = Draft(Lesson(title="Large", scenes=(scene,) * 39))
    with pytest.raises(InputError, match="too many points"):
        draft.insert(scene)
    assert len(draft.lesson.scenes) == 39
