import gc
import threading
from dataclasses import replace

import pytest
from examples import AWKWARD_NAMES, level, make_spot, moves, press, type_into, words

from core.hands.actions import Action
from core.review.grading import Choice, grade
from core.review.review import Decision
from core.review.tournaments import Histories, Played, Tournament
from core.spots.parts import tiers_of
from pages.ui.review import report
from pages.ui.review.state import Work
from pages.ui.teaching.catalog import answer_of, opened
from pages.ui.tools.preflop.report import study
from services.jobs import tell
from services.jobs.batch import Batch


def played(cards, *line, stacks=(2000, 1500, 2500)):
    spot = make_spot(stacks, names=AWKWARD_NAMES[:3], blinds=level(50, 100), hero=0, hero_cards=cards)
    return Played("1", spot, tuple(Action(**move) for move in moves(*line)))


HANDS = (
    played("AsAh", "0 fold", "1 fold"),
    played("7d2c", "0 337", "1 fold", "2 2500", "0 call"),
    played("8d3c", "0 fold", "1 fold"),
)
EVENT = Tournament("<b>$x$</b>", HANDS, tiers_of([65, 35]), "$", 6000)


@pytest.fixture
def reviewed(open_page):
    def open_(*tournaments):
        app = open_page("home")
        work = app.session_state["review"] = Work.of(Histories(tournaments, ("Hand 9 was skipped.",)))
        app.switch_page("pages/review.py").run()
        work.batch.wait()
        assert not app.run().exception
        return app, work

    return open_


def test_the_page_leads_with_the_cost_and_every_tab_draws(reviewed, valid_charts):
    app, work = reviewed(EVENT, replace(EVENT, name="Other", hands=HANDS[:1]))
    lost = sum(each.lost for each in work.decisions(work.shown) if each.grade.mistake)
    assert f"3 mistakes in 4 graded decisions cost ${lost:.2f}" in words(app)
    assert "<b>$x$</b>, 3 hands" in words(app)
    for work.view, said in (("every", "3 mistakes"), ("leaks", "Over 2 tournaments"), ("skipped", "Hand 9")):
        assert said in words(app.run())
        assert not [*app.exception, *app.error]
    sheet = report.sheet(EVENT.name, work.shown.staged.spots[0], work.decisions(work.shown), [], [], finished=True)
    assert "<b>" not in sheet
    assert Work.opened(work.saved()).grades == work.grades


@pytest.mark.parametrize("line", [("0 337",), ("0 call",), ("0 337", "1 fold", "2 777", "0 call"), ("0 2000",)])
def test_a_cost_agrees_with_the_pages_that_it_links_to(line):
    *before, move = (Action(**each) for each in moves(*line))
    choice = Choice(replace(played("9d4c").spot, actions=tuple(before), payouts=tiers_of([65, 35])), move)
    decision = Decision(0, choice, grade(choice))
    told, values = (
        report.Told.of(decision),
        {each.label: each.value for each in answer_of(report.study(decision)).figures},
    )
    assert decision.lost == pytest.approx(values[told.best] - values[told.played], abs=1e-9)
    assert decision.lost > 0
    assert study(*opened(report.study(decision, "preflop"))).game == choice.game()[0]


def test_a_decision_opens_with_a_way_back_and_mistakes_become_a_lesson_and_a_drill(reviewed):
    app, work = reviewed(EVENT)
    app.button(key="open_all_in_0_0").click().run()
    assert "With AA" in words(app)
    assert "**Back to the review**" in [link.proto.label for link in app.get("page_link")]
    press(app.switch_page("pages/review.py").run(), "Make a lesson")
    assert [step.title for step in app.session_state["teaching"].draft.lesson.steps] == ["Hand 1", "Hand 2", "Hand 2"]
    press(app.switch_page("pages/review.py").run(), "Drill them")
    costliest = report.mistakes(work.decisions(work.shown))[0]
    assert app.session_state["questions"][0].cards == costliest.spot.hero_cards
    assert "Question 1 of 3" in app.get("progress")[0].proto.text


def test_with_no_prizes_it_says_chips_and_a_set_up_changes_that(reviewed):
    app, work = reviewed(Tournament("T", HANDS[:1]))
    assert "this is graded in chips" in words(app)
    next(box for box in app.selectbox if box.label == "Prizes").select("Large field, usual prizes").run()
    assert "Enter the number of entries" in words(app)
    type_into(app, "entries", "40")
    type_into(app, "players_left", "1: 30")
    work.batch.wait()
    assert work.shown.staged.spots[0].players_left == 30
    assert "other tables were still playing" in words(app.run())
    assert "%" in app.metric[0].value


def test_a_batch_stops_when_told_and_when_nobody_holds_it():
    started, ended = threading.Event(), threading.Event()

    def job(task):
        started.set()
        try:
            while task:
                tell("Working")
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
