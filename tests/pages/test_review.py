import base64
import gc
import json
import threading
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from examples import AWKWARD_NAMES, bound, level, make_spot, moves, press, type_into, words
from history_writers import Deal, write
from review_hands import BUBBLE_CALL, hand, tournament

from core import InputError
from core.hands.actions import Action
from core.review.choices import Choice
from core.review.decisions import HeroDecision
from core.review.grading import confirm, grade
from core.review.tournament_spots import spots_of
from core.review.tournaments import HeroHand, Histories, Tournament
from core.review.unknowns import Unknown
from core.spots.parts import Bounties, tiers_of
from pages.ui.kit.setups import IN_CHIPS, EventForm
from pages.ui.review import in_tools, report, storage
from pages.ui.review.action_words import DecisionWords
from pages.ui.review.state import OpenReview
from pages.ui.review.unknowns_form import UnknownsForm
from pages.ui.teaching.catalog import answer_of, opened
from pages.ui.tools.preflop.report import study
from services.jobs import report_progress
from services.jobs.batch import Batch


def played(cards, *line, stacks=(2000, 1500, 2500)):
    spot = make_spot(stacks, names=AWKWARD_NAMES[:3], blinds=level(50, 100), hero=0, hero_cards=cards)
    return HeroHand("1", spot, tuple(Action(**move) for move in moves(*line)))


FIXTURES = Path(__file__).parents[1] / "fixtures"
HANDS = (
    played("AsAh", "0 fold", "1 fold"),
    played("7d2c", "0 537", "1 fold", "2 2500", "0 call"),
    played("8d3c", "0 fold", "1 fold"),
)
EVENT = Tournament("<b>$x$</b>", HANDS, tiers_of([65, 35]), "$", 6000)


@pytest.fixture
def reviewed(open_page):
    def open_(*tournaments):
        app = open_page("home")
        review = app.session_state["review"] = OpenReview.of(Histories(tournaments, ("Hand 9 was skipped.",)))
        app.switch_page("pages/review.py").run()
        review.batch.wait()
        assert not app.run().exception
        return app, review

    return open_


def test_the_page_leads_with_the_cost_and_every_tab_draws(reviewed, valid_charts):
    app, review = reviewed(EVENT, replace(EVENT, name="Other", hands=HANDS[:1]))
    lost = sum(each.lost for each in review.decisions(review.shown) if each.grade.mistake)
    assert f"3 mistakes in 4 graded decisions cost ${lost:.2f}" in words(app)
    assert "<b>$x$</b>, 3 hands" in words(app)
    for review.view, said in (("every", "3 mistakes"), ("leaks", "Over 2 tournaments"), ("skipped", "Hand 9")):
        assert said in words(app.run())
        assert not [*app.exception, *app.error]
    sheet = report.sheet(EVENT.name, review.shown.spots, review.decisions(review.shown), [])
    assert "<b>" not in sheet
    assert OpenReview.opened(review.saved()).grades == review.grades


@pytest.mark.parametrize("line", [("0 337",), ("0 call",), ("0 337", "1 fold", "2 777", "0 call"), ("0 2000",)])
def test_a_cost_agrees_with_the_pages_that_it_links_to(line):
    *before, move = (Action(**each) for each in moves(*line))
    choice = Choice(replace(played("9d4c").spot, actions=tuple(before), payouts=tiers_of([65, 35])), move)
    decision = HeroDecision(0, choice, grade(choice))
    told, values = (
        DecisionWords.of(decision),
        {each.label: each.value for each in answer_of(in_tools.study(decision)).figures},
    )
    assert decision.lost == pytest.approx(values[told.best] - values[told.played], abs=1e-9)
    assert decision.lost > 0
    assert study(*opened(in_tools.study(decision, "preflop"))).game == choice.game()[0]


def test_a_decision_opens_with_a_way_back_and_mistakes_become_a_lesson_and_a_drill(reviewed):
    app, review = reviewed(EVENT)
    app.button(key="open_all_in_0_0").click().run()
    assert "With AA" in words(app)
    assert "**Back to the review**" in [link.proto.label for link in app.get("page_link")]
    press(app.switch_page("pages/review.py").run(), "Make a lesson")
    assert [step.title for step in app.session_state["teaching"].draft.lesson.steps] == ["Hand 1", "Hand 2", "Hand 2"]
    press(app.switch_page("pages/review.py").run(), "Drill them")
    costliest = report.mistakes(review.decisions(review.shown))[0]
    assert app.session_state["questions"][0].cards == costliest.spot.hero_cards
    assert "Question 1 of 3" in app.get("progress")[0].proto.text


def test_unknown_prizes_are_asked_for_first_and_filled_in_for_the_buy_in_and_field(reviewed):
    app, review = reviewed(tournament(hand([1000] * 3, move="shove", cards="7d 2c", table=4)))
    assert words(app).startswith("The history does not show the prizes or the size of the field.")
    assert "cost about" in words(app)
    assert "$" not in app.metric[0].value
    type_into(app, "UnknownsForm_entries", "6")
    assert bound(app.text_area, "UnknownsForm_prizes").value == "1st: 39\n2nd: 21"
    assert bound(app.text_input, "UnknownsForm_starting_stack").value == "1,000"
    assert OpenReview.opened(review.saved()).shown.answers.entries == "6"
    type_into(app, "UnknownsForm_starting_stack", "lots")
    press(app, "Grade with these")
    assert "The starting stack" in app.error[0].value
    type_into(app, "UnknownsForm_starting_stack", "")
    type_into(app, "UnknownsForm_prizes", "1st: 70%\n2nd: 30%")
    press(app, "Grade with these")
    review.batch.wait()
    spot = review.shown.spots.usual[0]
    assert (spot.players_left, [*spot.prizes]) == (6, [42, 18])
    assert "does not show" not in words(app.run())
    assert "$" in app.metric[0].value


def test_a_play_that_turns_on_the_prizes_is_listed_apart_and_chips_are_one_click(reviewed):
    app, review = reviewed(tournament(BUBBLE_CALL))
    assert "No verdict yet. 1 play turns on the prizes." in words(app)
    assert "Best: fold with the usual prizes; call in chip EV" in words(app)
    assert "Make a lesson" not in [button.label for button in app.button]
    assert OpenReview.opened(review.saved()).grades == review.grades
    press(app, "Grade in chip EV")
    assert "No mistakes in 1 graded decision." in words(app)
    assert "graded in chip EV" in words(app)


def test_a_mistake_in_another_case_is_confirmed_once_that_case_is_the_one_shown(reviewed):
    _, review = reviewed(tournament(hand([1000] * 4, move="shove", cards="7d 2c", table=5)))
    review = OpenReview.opened(review.saved())
    [shove] = review.shown_decisions()
    assert [each.is_unconfirmed for each in shove.grades] == [False, True]
    review.shown.event.structure = IN_CHIPS
    review.keep_grading("")
    review.batch.wait()
    assert review.shown_decisions()[0].grades == [confirm(shove.in_chips.choice, shove.in_chips.grade)]


def test_a_mystery_bounty_is_asked_about_in_its_own_terms(reviewed):
    app, review = reviewed(tournament(hand([1000] * 3, title="Mystery $20", table=4)))
    assert "under Bounties" not in words(app)
    type_into(app, "UnknownsForm_entries", "40")
    type_into(app, "UnknownsForm_head", "5")
    type_into(app, "UnknownsForm_start_at", "8")
    press(app, "Grade with these")
    assert review.shown.spots.usual[0].bounties == Bounties(1, 200, 8, "mystery")


def test_an_answer_that_the_sidebar_has_since_settled_is_dropped():
    answers = UnknownsForm(entries="40", head="5").about(frozenset({Unknown.STARTING_BOUNTY}))
    assert answers == UnknownsForm(head="5")


def test_a_common_set_up_asks_for_the_entries_only_if_the_file_hides_them(reviewed):
    app, review = reviewed(tournament(hand([1000] * 3, table=4)))
    next(box for box in app.selectbox if box.label == "Prizes").select("Large field, usual prizes").run()
    assert "Enter the number of entries" in words(app)
    type_into(app, "EventForm_entries", "40")
    type_into(app, "players_left", "1: 30")
    review.batch.wait()
    assert review.shown.spots.usual[0].players_left == 30
    assert "other tables were still playing" in words(app.run())
    assert "%" in app.metric[0].value
    grades = dict(review.grades)
    type_into(app, "players_left", "2: 30")
    assert ("the last hand is 1" in words(app), review.grades) == (True, grades)
    assert len(EventForm(structure="Large field, usual prizes").read(tournament(BUBBLE_CALL)).prizes) == 3


def test_the_future_game_takes_the_button_rule_of_the_site_and_names_it():
    event = tournament(write("Winamax", Deal(["Amber", "Coral", "Jade"], [1, 2, 3], [900] * 3, [0] * 3, 0, 0, 10, 0)))
    all_spots = spots_of(event, EventForm(structure="6-max", future=True).read(event))
    assert all_spots.usual[0].button_rule == "dead"
    assert "the future game with a dead button" in report.lead(all_spots, [])


def test_set_ups_of_format_1_mean_what_they_did():
    stored = json.loads((FIXTURES / "setups_v1.json").read_text("utf-8"))["setups"]
    forms = {name: EventForm.from_dict(form) for name, form in stored.items()}
    assert all(forms[name].to_dict().items() >= form.items() for name, form in stored.items())
    plain = tournament(hand([1000] * 3))
    spots = {name: spots_of(plain, form.read(plain)).usual[0] for name, form in forms.items()}
    assert ([*spots["Home"].prizes], spots["Home"].bounties) == ([78, 42], None)
    assert [(spots[name].players[0].bounty, spots[name].bounties.cash_share) for name in ("KO", "PKO")] == [
        (5, 1),
        (5, 0.5),
    ]


def test_a_tab_keeps_a_review_of_over_a_thousand_hands_and_opens_the_releases(monkeypatch):
    long = replace(EVENT, hands=tuple(replace(HANDS[2], number=str(n)) for n in range(1_100)))
    review = OpenReview.of(Histories((long,)))
    monkeypatch.setattr(storage.state, "existing", lambda: review)
    storage.packed()
    review.shown.event.entries = "3"
    kept = storage.unpacked(storage.packed())
    assert (kept.histories, kept.progress[0].event["entries"]) == (review.histories, "3")
    released = base64.b64encode(zlib.compress((FIXTURES / "review_v1.json").read_bytes())).decode()
    assert sum(each.mistake for each in OpenReview.opened(storage.unpacked(released)).grades.values()) == 1
    with pytest.raises(InputError, match="damaged"):
        storage.unpacked(released[:200])


def test_a_batch_stops_when_told_and_when_nobody_holds_it():
    started, ended = threading.Event(), threading.Event()

    def job(task):
        started.set()
        try:
            while task:
                report_progress("Working")
        finally:
            ended.set()
        return "done"

    results = {}
    for release in (lambda held: held[0].stop(), lambda held: (held.clear(), gc.collect())):
        started.clear()
        ended.clear()
        held = [Batch(job, [1], results, "")]
        assert started.wait(5)
        release(held)
        assert ended.wait(5)
    assert 1 not in results
