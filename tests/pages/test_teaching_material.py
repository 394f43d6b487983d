"""A visitor's own lesson and review, once they are revised, drilled or handed to somebody else."""

from dataclasses import replace

import pytest
from examples import level, make_spot, moves, press, words

from core.hands.actions import Action
from core.review.choices import Choice
from core.spots.lessons import Lesson, Question, Step
from core.spots.saved import Saved
from pages.ui.teaching.catalog import suggested_question
from pages.ui.teaching.classroom import reachability
from pages.ui.teaching.lessons import revising
from pages.ui.teaching.settings import TrainerSettings
from pages.ui.teaching.state import Teaching
from pages.ui.teaching.trainer import drill_spots

EVEN = Saved(make_spot([55, 45], [100]), "icm_calculator")
AHEAD = Saved(make_spot([90, 10], [100]), "icm_calculator")
OWN_QUESTION = Question("Is it close?", ("Yes", "No"), 0, "Ten chips apart.")
FACING = make_spot([900, 500], blinds=level(50, 100), hero=1, hero_cards="AhAd", actions=moves("0 900"))
FOLDED_ACES = Choice(FACING, Action(1, "fold"))


def table(*stacks):
    return Step(Saved(make_spot(list(stacks), [1], blinds=level(0.5, 1)), "icm_calculator"))


def test_a_suggested_question_is_answered_again_for_the_new_spot():
    before = Step(EVEN, question=replace(suggested_question(EVEN), explanation="55 chips of 100."))
    question = revising.with_spot(before, AHEAD, None).question
    assert "55" in before.question.choices[before.question.answer]
    assert "90" in question.choices[question.answer]
    assert "55" not in question.explanation


@pytest.mark.parametrize(("saved", "pinned"), [(AHEAD, None), (EVEN, AHEAD), (replace(EVEN, page="all_in"), None)])
def test_an_authors_question_loses_its_answer_and_keeps_its_words(saved, pinned):
    before = Step(EVEN, "Title", "Note", OWN_QUESTION)
    after = revising.with_spot(before, saved, pinned)
    assert after == Step(saved, "Title", "Note", Question("Is it close?", ("Yes", "No")), pinned)
    assert revising.needs_checking(before, after)


def test_a_step_that_has_not_changed_keeps_its_answer():
    before = Step(EVEN, note="Note", question=OWN_QUESTION)
    after = revising.with_spot(before, replace(EVEN, settings={"view": "values"}), None)
    assert after.question == OWN_QUESTION
    assert not revising.needs_checking(before, after)


def test_a_drill_follows_its_lesson_and_carries_it_only_while_it_is_the_source():
    teaching, settings = Teaching(mistakes=(FOLDED_ACES,)), TrainerSettings(source="lesson", lesson="own")
    for step in (table(9, 7), table(5, 4)):
        teaching.draft.change(Lesson(steps=(step,)))
        drill_spots.bring_up_to_date(settings, teaching)
        assert drill_spots.lesson_tables(settings) == (step.saved.spot,)
    assert not settings.hands
    settings.source = "review"
    drill_spots.bring_up_to_date(settings, teaching)
    assert drill_spots.mistakes(settings) == (FOLDED_ACES,)
    assert not settings.tables


def test_a_long_lessons_drill_fits_in_a_link_and_a_step_drills_the_lesson_that_it_is_in():
    drill = Step(Saved(EVEN.spot, "trainer", {"source": "lesson", "lesson": "own"}))
    lesson = Lesson(steps=(*(table(*range(n, n + 9)) for n in range(1, 50)), drill))
    sent = Saved.from_link(drill_spots.with_own_tables(drill, lesson).saved.to_link())
    tables = drill_spots.lesson_tables(TrainerSettings.from_dict(sent.settings))
    assert len(tables) == 5
    assert set(tables) < {step.saved.spot for step in lesson.steps}


def test_a_link_deals_the_costliest_hands_to_somebody_with_no_review(open_page):
    settings = TrainerSettings(source="review")
    drill_spots.bring_up_to_date(settings, Teaching(mistakes=(FOLDED_ACES,)))
    app = open_page("trainer", **settings.to_dict())
    press(app, "Fold")
    assert "gives up 4.50 bb against calling" in words(app)


@pytest.mark.parametrize("hand", ["", "[1]", '{"version": 1, "players": [{"stack": 5}, {"stack": 4}], "payouts": [1]}'])
def test_a_damaged_hand_in_a_link_is_refused(open_page, hand):
    assert open_page("trainer", source="review", hands=[hand]).error


@pytest.mark.parametrize(
    ("url", "listening_on", "first_step"),
    [
        ("http://localhost:8501/classroom", "localhost", "add `--server.address=0.0.0.0`"),
        ("http://[::1]:8501/classroom", "::1", "add `--server.address=0.0.0.0`"),
        ("http://localhost:8501/classroom", "0.0.0.0", "only. Go to the **Network URL**"),
    ],
)
def test_a_coach_is_told_how_to_let_phones_in(url, listening_on, first_step):
    assert first_step in reachability.advice(url, listening_on)


def test_a_coach_whom_phones_can_reach_is_told_nothing():
    assert not reachability.advice("http://192.0.2.7:8501/classroom", "0.0.0.0")
    assert not reachability.advice("https://poker.example/classroom", "127.0.0.1")
