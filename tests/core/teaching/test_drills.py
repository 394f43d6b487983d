from collections import Counter

import numpy as np
import pytest
from examples import level, make_spot, moves

from core import InputError, Range, showdown_equity, solve_preflop, solve_push_fold
from core.cards.deck import COMBO_INDEX, HAND_NAMES
from core.teaching import drills
from core.teaching.drills import DECISIONS, HandQuestion, RangeQuestion, SolvedTable
from core.teaching.marks import Leak, Mark, leaks
from core.teaching.random_spots import KINDS, random_spot


def solved(spot):
    return SolvedTable(spot, solve_push_fold(spot), solve_push_fold(spot.in_chips()))


@pytest.fixture(scope="module")
def bubble():
    return solved(make_spot([12, 10, 8, 5], [50, 30, 20], blinds=level(0.5, 1)))


@pytest.fixture(scope="module")
def big_blind():
    table = solved(make_spot([1000, 1000], blinds=level(50, 100)))
    return RangeQuestion(table, "call", *[table.solution.decision(moves("0 1000"))] * 2)


@pytest.mark.parametrize("cards", ["AsAh", "7d2c", "Kh9d"])
def test_a_wrong_answer_loses_what_equity_says(big_blind, cards):
    shoves = big_blind.table.solution.strategy[0, ()]
    gain = 20 * showdown_equity(Range.parse(cards), shoves).equity[0] - 9
    question = HandQuestion(big_blind, COMBO_INDEX[cards])
    assert question.mark(int(gain > 0)) == Mark("call", 0, gain > 0, False)
    wrong = question.mark(int(gain < 0))
    assert (wrong.lost, wrong.loose, wrong.mistake) == (pytest.approx(abs(gain), abs=1e-4), gain < 0, True)


def test_a_near_tie_is_no_mistake(big_blind):
    name = HAND_NAMES[np.abs(big_blind.gains()).argmin()]
    question = HandQuestion(big_blind, int(np.flatnonzero(Range.parse(name).weights)[0]))
    assert not question.mark(1).mistake
    assert not question.mark(0).mistake


def test_a_painted_range_loses_the_mean_of_its_hands(big_blind):
    painted = Range.parse("22+, A2+, K2+, Q2+, J2+, T2+")
    by_combo = [HandQuestion(big_blind, combo).mark(int(weight)).lost for combo, weight in enumerate(painted.weights)]
    mark = big_blind.mark(painted)
    assert (mark.lost, mark.loose, mark.mistake) == (pytest.approx(np.mean(by_combo)), True, True)
    assert not big_blind.mark(big_blind.hands()).mistake


def test_questions_follow_the_seed_and_stay_near_the_edge(bubble):
    def deal(seed):
        return drills.hand_questions([bubble], 200, DECISIONS[:3], np.random.default_rng(seed))

    questions = deal(1)
    assert [q.cards for q in questions] == [q.cards for q in deal(1)] != [q.cards for q in deal(2)]
    assert set(Counter(q.about.kind for q in questions)) == set(DECISIONS[:3])
    assert 0.35 < np.mean([q.best()[0] for q in questions]) < 0.65
    assert not [q for q in questions if q.about.kind != "push" and HAND_NAMES[q.hand] == "72o"]


def test_decisions_can_be_chosen(bubble, big_blind):
    rng = np.random.default_rng(0)
    assert {q.kind for q in drills.range_questions([bubble], 9, ["overcall"], rng)} == {"overcall"}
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
        for decision in table.solution.common():
            hands = (question := RangeQuestion(table, "call", decision, decision)).hands()
            assert not question.mark(hands).mistake
            assert hands.share < 0.2 or question.mark(Range.top(0)).mistake


def test_drills_with_raises_ask_their_own_kind_and_mark_every_option():
    spot = make_spot([20] * 3, blinds=level(0.5, 1, 0.125))
    table, rng = SolvedTable(spot, *[solve_preflop(spot)] * 2), np.random.default_rng(0)
    asked = {kind: drills.range_questions([table], 9, [kind], rng) for kind in drills.WITH_RAISES}
    faced = {
        kind: {sum(bool(move.to) for move in q.solved.state.history) for q in each} for kind, each in asked.items()
    }
    assert faced == {"open": {0}, "reshove": {1}, "defend": {1}}
    assert [{q.solved.seat for q in each} for each in asked.values()] == [{0, 1}, {1}, {2}]
    aces = HandQuestion(next(q for q in asked["open"] if q.solved.seat == 0), COMBO_INDEX["AsAh"])
    assert [(mark.mistake, mark.loose) for mark in map(aces.mark, range(3))] == [
        (True, False),
        (False, True),
        (True, True),
    ]
