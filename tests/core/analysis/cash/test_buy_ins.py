import numpy as np
import pytest
from dealing import deals

from core import InputError, Range
from core.analysis.cash.buy_ins import buy_in
from core.analysis.cash.side_pot import DeepStack
from core.hands.rake import Rake

A = DeepStack(Range.top(0.5), Range.top(0.05), 2)
B = DeepStack(Range.top(0.2), Range.top(0.25), 2)


@pytest.mark.parametrize(("depth", "seats"), [(1, 3), (1, 6), (4, 5), (20, 4)])
def test_the_agreement_sums_to_zero_and_soft_play_gives_nothing(depth, seats):
    assert buy_in(depth, seats, A.soft, B.soft, Rake()).per_100 == pytest.approx((0, 0), abs=1e-9)
    assert (buy_in(depth, seats, A, B, Rake()).free_equity > 0).all()
    assert buy_in(depth, seats, A, B, Rake(0.05)).per_100[0] < 0


def test_free_equity_matches_dealt_hands():
    depth, count = 2, 150_000
    result, (hands, ranks) = buy_in(depth, 3, A, B, Rake()), deals(3, count, seed=4)
    luck = np.random.default_rng(0).random((3, count))
    turns = [(0, ()), (1, (0,)), (2, (0, 1))]
    all_in = np.all([luck[s] < result.solution.strategy[s, f].frequencies[hands[:, s]] for s, f in turns], axis=0)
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


def test_limits():
    with pytest.raises(InputError, match="20 or less"):
        buy_in(21, 6, A, B, Rake())
    with pytest.raises(InputError, match="3 or more"):
        buy_in(10, 2, A, B, Rake())
