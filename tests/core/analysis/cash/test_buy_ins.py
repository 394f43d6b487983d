from functools import cache

import numpy as np
import pytest
from dealing import deals
from examples import moves

from core import InputError, Range
from core.analysis.cash import buy_ins
from core.analysis.cash.side_pot import DeepStack
from core.hands.actions import Action
from core.hands.rake import Rake
from core.preflop.solution import Solution
from core.preflop.solver import solve

A = DeepStack(Range.top(0.5), Range.top(0.05), 2)
B = DeepStack(Range.top(0.2), Range.top(0.25), 2)


@cache
def solved(depth, seats, rake):
    return Solution(solve(buy_ins.agreement(depth, seats, rake)))


def buy_in(depth, seats, a, b, rake):
    return buy_ins.buy_in(solved(depth, seats, rake), a, b)


@pytest.mark.parametrize(("depth", "seats"), [(1, 3), (1, 6), (4, 5), (20, 4)])
def test_the_agreement_sums_to_zero_and_soft_play_gives_nothing(depth, seats):
    assert buy_in(depth, seats, A.soft, B.soft, Rake()).per_100 == pytest.approx((0, 0), abs=1e-9)
    assert (buy_in(depth, seats, A, B, Rake()).free_equity > 0).all()
    assert buy_in(depth, seats, A, B, Rake(0.05)).per_100[0] < 0


def test_free_equity_matches_dealt_hands():
    depth, count = 2, 150_000
    result, (hands, ranks) = buy_in(depth, 3, A, B, Rake()), deals(3, count, seed=4)
    luck = np.random.default_rng(0).random((3, count))
    turns = solved(depth, 3, Rake()).along(tuple(Action(**move) for move in moves("0 2", "1 call")))
    all_in = np.all([luck[turn.seat] < turn.frequencies[1, hands[:, turn.seat]] for turn in turns], axis=0)
    for short, (first, second) in enumerate([(1, 2), (2, 0), (1, 0)]):
        deep = {(short + 1) % 3: A, (short + 2) % 3: B}
        bets, calls = (
            {seat: getattr(deep[seat], kind).frequencies[hands[:, seat]] > 0 for seat in deep}
            for kind in ("bets", "continues")
        )
        left = ranks.copy()
        left[bets[first] & ~calls[second], second] = 10**6
        left[~bets[first] & bets[second] & ~calls[first], first] = 10**6
        before, after = (
            (best := r == r.min(axis=1, keepdims=True))[:, short] / best.sum(axis=1) for r in (ranks, left)
        )
        gained = all_in * (after - before) * 3 * depth
        assert gained.mean() > 10 * gained.std() / count**0.5
        assert result.free_equity[short] == pytest.approx(gained.mean(), abs=4 * gained.std() / count**0.5)


def test_at_the_break_even_rake_the_edge_is_gone():
    unraked = solved(3, 4, Rake())
    rate, edge = buy_ins.break_even_rake(unraked, A, B, np.inf), buy_in(3, 4, A, B, Rake()).per_100[1]
    assert abs(buy_in(3, 4, A, B, Rake(rate)).per_100[1]) < 0.05 * edge
    assert buy_ins.break_even_rake(unraked, A.soft, B.soft, np.inf) == 0
    assert buy_ins.break_even_rake(unraked, A, B, 0.001) is None


def test_limits():
    with pytest.raises(InputError, match="20 or less"):
        buy_in(21, 6, A, B, Rake())
    with pytest.raises(InputError, match="3 or more"):
        buy_in(10, 2, A, B, Rake())
