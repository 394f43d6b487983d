"""Grading the later streets in the dashboard."""

from review_hands import ROYAL_FLUSH_FOLDED, limped, tournament

from core.analysis.streets import first_game
from core.review.example import example
from core.review.grading import Grade
from core.review.postflop_choices import PostflopChoice
from core.review.postflop_grading import SIZES, CachingSolvers, question_of
from core.review.tournaments import Histories
from pages.ui.review import grading_jobs
from pages.ui.review.state import OpenReview
from pages.ui.tools.postflop.settings import PostflopSettings
from pages.ui.tools.postflop.study import study
from services.errors import BusyError

FLOP = "*** FLOP *** [Qs 9h 7d]"


def stopped(*hands):
    review = OpenReview.of(Histories((tournament(*hands),)))
    review.stop()
    review.keep_grading("")
    return review


def test_the_largest_pots_come_first_after_everything_before_the_flop():
    review = stopped(
        ROYAL_FLUSH_FOLDED,  # whose large bet is not called
        limped(FLOP, "P0: bets 100\nP1: calls 100", number=2),
        limped(FLOP, "P2: checks\nP0: checks\nP1: checks", stacks=(400,) * 3, number=3),
    )
    places = {
        choice: (each.hand, each.street) for each in review.shown.against_solvers for choice in each.choices.values()
    }
    order = [places[choice] for choice in review.waiting()]
    assert [street for _, street in order] == sorted((street for _, street in order), reverse=True)
    assert [*dict.fromkeys(hand for hand, street in order if street == "flop")] == [1, 0]
    assert review.wanted == len(review.grades) + len(order)


def test_the_plainest_decision_comes_first_and_then_the_likeliest_mistakes():
    review = OpenReview.of(Histories((example(),)))
    review.stop()
    review.keep_grading("")
    plainest, *rest = (each.suspicion for each in review.waiting() if not isinstance(each, PostflopChoice))
    assert rest == sorted(rest, reverse=True)
    assert plainest <= rest[-1] < rest[0]


def test_a_grade_is_from_the_game_that_postflop_solves():
    choice = stopped(ROYAL_FLUSH_FOLDED).shown.against_solvers[-1].choice
    on_the_page = study(choice.whole, PostflopSettings(bets=(SIZES,), path=("c", "a"))).question
    solvers = CachingSolvers()
    assert first_game(on_the_page, solvers) == first_game(question_of(choice), solvers)
    assert (on_the_page.line, len(solvers.before)) == (question_of(choice).line, 1)


def test_a_busy_server_leaves_a_decision_to_be_graded_and_a_saved_review_keeps_its_grade(monkeypatch):
    def refuse():
        raise BusyError("Too busy.")

    review = stopped(ROYAL_FLUSH_FOLDED)
    review.grades |= {choice: Grade(0) for choice in review.shown.against_solvers[0].choices.values()}
    for is_busy in (True, False):
        monkeypatch.setattr(grading_jobs.streets, "solvers", refuse if is_busy else CachingSolvers)
        review.resume()
        review.keep_grading("")
        review.batch.wait()
        fold = review.shown.against_solvers[-1].graded(OpenReview.opened(review.saved()).grades)
        assert (fold.is_waiting, fold.mistake) == (is_busy, not is_busy)
