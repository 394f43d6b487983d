from collections import Counter

import numpy as np
import pytest
from examples import level, make_spot

from core import InputError, Range, showdown_equity, solve_push_fold
from core.cards.deck import COMBO_INDEX, HAND_NAMES
from core.preflop.tree import Turn
from core.teaching import drills
from core.teaching.drills import DECISIONS, HandQuestion, RangeQuestion, Solved
from core.teaching.marks import Leak, Mark, leaks
from core.teaching.random_spots import KINDS, random_spot


def solved(spot):
    return Solved(spot, solve_push_fold(spot), solve_push_fold(spot.in_chips()))


@pytest.fixture(scope="module")
def bubble():
    return solved(make_spot([12, 10, 8, 5], [50, 30, 20], blinds=level(0.5, 1)))


@pytest.fixture(scope="module")
def big_blind():
    return RangeQuestion(solved(make_spot([1000, 1000], blinds=level(50, 100))), Turn(1, (0,)))


@pytest.mark.parametrize("cards", ["AsAh", "7d2c", "Kh9d"])
def test_a_wrong_answer_loses_what_equity_says(big_blind, cards):
    shoves = big_blind.table.solution.strategy[0, ()]
    gain = 20 * showdown_equity(Range.parse(cards), shoves).equity[0] - 9
    question = HandQuestion(big_blind, COMBO_INDEX[cards])
    assert question.mark(gain > 0) == Mark("call", 0, gain > 0, False)
    wrong = question.mark(gain < 0)
    assert (wrong.lost, wrong.loose, wrong.mistake) == (pytest.approx(abs(gain), abs=1e-4), gain < 0, True)


def test_a_near_tie_is_no_mistake(big_blind):
    name = HAND_NAMES[np.abs(big_blind.gains).argmin()]
    question = HandQuestion(big_blind, int(np.flatnonzero(Range.parse(name).weights)[0]))
    assert not question.mark(True).mistake
    assert not question.mark(False).mistake


def test_a_painted_range_loses_the_mean_of_its_hands(big_blind):
    painted = Range.parse("22+, A2+, K2+, Q2+, J2+, T2+")
    by_combo = [HandQuestion(big_blind, combo).mark(bool(weight)).lost for combo, weight in enumerate(painted.weights)]
    mark = big_blind.mark(painted)
    assert (mark.lost, mark.loose, mark.mistake) == (pytest.approx(np.mean(by_combo)), True, True)
    assert not big_blind.mark(big_blind.table.solution.strategy[big_blind.turn]).mistake


def test_questions_follow_the_seed_and_stay_near_the_edge(bubble):
    def deal(seed):
        return drills.hand_questions([bubble], 200, DECISIONS, np.random.default_rng(seed))

    questions = deal(1)
    assert [q.cards for q in questions] == [q.cards for q in deal(1)] != [q.cards for q in deal(2)]
    assert set(Counter(q.about.decision for q in questions)) == set(DECISIONS)
    assert 0.35 < np.mean([q.gain > 0 for q in questions]) < 0.65
    assert not [q for q in questions if q.about.decision != "push" and HAND_NAMES[q.hand] == "72o"]


def test_decisions_can_be_chosen(bubble, big_blind):
    rng = np.random.default_rng(0)
    assert {q.decision for q in drills.range_questions([bubble], 9, ["overcall"], rng)} == {"overcall"}
    with pytest.raises(InputError, match="no decision"):
        drills.range_questions([big_blind.table], 9, ["overcall"], rng)


def test_a_premium_is_marked_by_its_distance(bubble):
    question = drills.premium_questions([bubble.spot], 1, np.random.default_rng(0))[0]
    right = 100 * question.price.risk_premium
    assert not question.mark(right + 2).mistake
    low = question.mark(right - 6)
    assert (low.lost, low.loose, low.mistake) == (pytest.approx(6), True, True)
    with pytest.raises(InputError, match="prizes"):
        drills.premium_questions([bubble.spot.in_chips()], 1, np.random.default_rng(0))


def test_leaks_come_costliest_first_and_a_near_tie_costs_but_is_no_mistake():
    marks = [Mark("push", 0.01, True, False), Mark("push", 1, False, True), *[Mark("call", 2, True, True)] * 2]
    assert leaks(marks) == [Leak("call", 2, 2, 0, 4, 0), Leak("push", 2, 0, 1, 0.01, 1)]


@pytest.mark.parametrize("kind", KINDS)
def test_random_spots_are_of_their_kind(kind):
    rng = np.random.default_rng(3)
    for spot in (random_spot(kind, rng) for _ in range(30)):
        assert spot.seats - len(spot.prizes) == (kind in ("bubble", "satellite"))
        assert (len(set(spot.prizes)) == 1, spot.bounties is not None) == (kind == "satellite", kind == "knockout")
        assert np.sort(spot.stacks)[-2] <= 20 * spot.blinds.big


def test_an_empty_range_is_never_close_to_a_wide_one():
    rng = np.random.default_rng(5)
    for table in (solved(random_spot(kind, rng)) for kind in ("bubble", "satellite")):
        for turn, hands in table.solution.strategy.items():
            question = RangeQuestion(table, turn)
            assert not question.mark(hands).mistake
            assert hands.share < 0.2 or question.mark(Range.top(0)).mistake
