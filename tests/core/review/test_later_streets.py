"""Reviewing the streets after the flop: grades, luck, and stacks that do not follow from the last hand."""

from dataclasses import replace

import pytest
from review_hands import ROYAL_FLUSH_FOLDED, limped, tournament

from core import Range, icm_equity, read_spots, review_tournament
from core.analysis.streets import solve_line
from core.hands.actions import RIVER, Action
from core.review.decisions import decisions_of
from core.review.luck import luck
from core.review.postflop_grading import CachingSolvers, grade_at, grade_postflop, question_of
from core.review.saved import SavedReview, SavedWork
from core.review.setups import Setup
from core.review.stack_breaks import break_warnings
from core.review.tournament_spots import spots_of
from core.review.tournaments import Histories
from core.spots.parts import Player, tiers_of

CHECKS = "P0: checks\nP1: checks"
FLOP, TURN = "*** FLOP *** [Qs 9h 7d]", "*** TURN *** [Qs 9h 7d] [3c]"
TO_THE_RIVER = (FLOP, CHECKS, TURN, CHECKS, "*** RIVER *** [Qs 9h 7d 3c] [2s]")


def decisions(text):
    event = tournament(text)
    return decisions_of(event, spots_of(event, Setup(in_chips=True)))


def facing_a_pot_bet(cards, move, opposing="AA, 44", **played_for):
    """The hero is known to hold kings. So aces bet, with enough fours that a call breaks even."""
    *_, decision = decisions(
        limped(*TO_THE_RIVER, f"P0: checks\nP1: bets 200\nP0: {move}", cards=cards, stacks=(300, 300))
    )
    choice = replace(decision.choice, whole=replace(decision.choice.whole, **played_for))
    question = question_of(choice)
    ranges = ((0, Range.parse("KK")), (1, Range.parse(opposing)))
    on_the_river = replace(question, first_street=RIVER, line=question.line[-2:], ranges=ranges, target=1e-4)
    return grade_at(choice, solve_line(on_the_river))


@pytest.mark.parametrize(
    ("cards", "move", "cost"),
    [
        ("Kh Kd", "folds", 0),
        ("Kh Kd", "calls 200", 0),
        ("Qh Qd", "folds", 4),  # a set beats every hand, and gives up the pot and the bet
        ("Qh Qd", "calls 200", 0),
        ("6h 5d", "calls 200", 2),  # six high beats none, and loses its call
    ],
)
def test_a_river_call_costs_what_the_closed_form_says(cards, move, cost):
    grade = facing_a_pot_bet(cards, move)
    assert (grade.cost, grade.mistake) == (pytest.approx(cost, abs=0.02), cost > 0)
    assert any("hero’s cards" in warning for warning in grade.warnings) == (cards != "Kh Kd")


def test_the_options_and_the_reason_have_the_solve_s_figures():
    grade = facing_a_pot_bet("Kh Kd", "folds")
    assert [option.share for option in grade.options] == pytest.approx([0.5, 0.5], abs=0.02)
    assert grade.equity == pytest.approx(1 / 3, abs=0.01)
    assert "the pot odds ask for 33%" in grade.why


def test_a_cost_is_in_money():
    grade = facing_a_pot_bet("6h 5d", "calls 200", others=(Player(100),), payouts=tiers_of([65, 35]))
    assert grade.cost * grade.worth == pytest.approx(icm_equity([200, 400, 100], [65, 35])[0], rel=1e-4)


def test_a_cost_that_other_ranges_would_explain_is_no_mistake():
    # 18 good hands bet with 9 bluffs. Ace-nine beats the bluffs and blocks 3 of the others, so it wins 3 times in 8.
    blocker = facing_a_pot_bet("Ah 9d", "folds", opposing="AA, QQ, 77, 33, 22, 55, 44")
    assert (blocker.cost, blocker.best) == (pytest.approx(3 / 8 * 4 - 5 / 8 * 2, abs=0.02), Action(0, "call"))
    assert blocker.threshold > blocker.cost
    assert not blocker.mistake


def test_cards_that_block_the_whole_range_get_no_verdict():
    grade = facing_a_pot_bet("Ah Qd", "folds", opposing="AhAd")
    assert (grade.cost, grade.mistake) == (None, False)
    assert "holds one of the hero’s cards" in grade.reason


def test_a_sample_of_the_rivers_passes_a_sound_play_and_the_full_solve_prices_a_mistake():
    solvers = CachingSolvers()
    hand = limped(FLOP, "P0: checks\nP1: bets 100\nP0: folds", cards="Qh Qd", stacks=(500, 500))
    *_, check, fold = (each.choice for each in decisions(hand))
    passed = grade_postflop(check, solvers)
    assert all(game.river_step > 1 for game, _ in solvers.after)
    assert (passed.mistake, "sample of the rivers" in passed.why) == (False, True)

    faulted = grade_postflop(fold, solvers)
    assert faulted.mistake
    assert faulted == grade_at(fold, solve_line(question_of(fold), solvers))
    in_full = grade_at(check, solve_line(question_of(check), solvers))
    assert passed.cost == pytest.approx(in_full.cost, abs=in_full.threshold / 4)


def test_a_whole_hand_is_graded_from_its_history_and_saved():
    review = review_tournament(ROYAL_FLUSH_FOLDED.encode(), model="chips", postflop=True)
    assert [(each.street, each.board) for each in review.decisions] == [("preflop", ""), *[("flop", "QsJsTs")] * 2]
    fold = review.decisions[-1]
    # Whatever the ranges are, a call wins the pot of 2 and the bet of 3.
    assert (fold.cost, fold.mistake, fold.kind) == (pytest.approx(5, abs=0.001), True, "too tight")
    saved = SavedReview(Histories((tournament(ROYAL_FLUSH_FOLDED),)), (SavedWork(grades={(2, ""): fold.grade}),))
    assert SavedReview.from_file(saved.to_file()) == saved
    assert len(review_tournament(ROYAL_FLUSH_FOLDED.encode(), model="chips").decisions) == 1


@pytest.mark.parametrize(
    ("text", "reasons"),
    [
        (
            limped(FLOP, "P2: checks\nP0: bets 100\nP1: calls 100\nP2: folds", TURN, CHECKS, stacks=(900,) * 3),
            ["only pots of two", "ranges are unknown"],
        ),
        (limped("*** FLOP *** [As 9h 7d]", CHECKS), ["board cannot be read"]),  # which has a card of the hero's
        (limped(FLOP, CHECKS, stacks=(20_000, 20_000)), ["Over 125 big blinds"]),
    ],
    ids=["three players", "damaged board", "deep"],
)
def test_decisions_that_cannot_be_graded_are_listed_with_the_reason(text, reasons):
    _, *later = decisions(text)
    assert all(reason in each.choice.why_not_graded for each, reason in zip(later, reasons, strict=True))


def test_import_and_review_have_the_same_hand():
    [imported], [reviewed] = read_spots(ROYAL_FLUSH_FOLDED.encode()).hands, tournament(ROYAL_FLUSH_FOLDED).hands
    assert (reviewed.all_actions, reviewed.board, reviewed.result) == (imported.actions, "QsJsTs", (300, 500))
    assert (imported.board, imported.final_stacks) == ("QsJsTs", (300, 500))


def luck_with_an_all_in(street, *won):
    """The hero's set of nines loses to a set of queens, unless the last nine comes."""
    lines = [*TO_THE_RIVER]
    lines[2 * street - 1 :] = ["P0: bets 300\nP1: calls 300", *lines[2 * street :: 2]]
    [hand] = tournament(limped(*lines, "P1: shows [Qh Qd]", *won, cards="9s 9d")).hands
    return luck(hand, hand.spot)


def test_luck_counts_only_the_cards_that_were_still_to_come():
    lost = "P1 collected 800 from pot"
    # From the flop the nine wins with any of 44 other cards but the last queen, in 990 pairs of cards.
    assert luck_with_an_all_in(1, lost) == pytest.approx(-800 * 43 / 990)
    assert luck_with_an_all_in(2, lost) == pytest.approx(-800 / 44)
    assert luck_with_an_all_in(3, lost) is None
    assert luck_with_an_all_in(2, "P0 collected 400 from pot", "P1 collected 400 from pot") is None  # run twice


def test_stacks_that_do_not_follow_from_the_last_hand_are_reported():
    assert not break_warnings(tournament(ROYAL_FLUSH_FOLDED, limped(stacks=(300, 500), number=2)))
    broken = tournament(ROYAL_FLUSH_FOLDED, limped(stacks=(300, 650), number=2))
    assert any(
        "hand 2: “P1” starts with 650 chips after ending with 500" in each
        for each in spots_of(broken, Setup()).warnings
    )
