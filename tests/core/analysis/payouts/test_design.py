from decimal import Decimal
from itertools import combinations_with_replacement

import numpy as np
import pytest
from contests import CONTESTS
from oracles import is_round, power_law_distance

from core import InputError, design_payouts, geometric_payouts
from core.analysis.payouts.curves import steepest_ratio
from core.analysis.payouts.ladder import ImpossibleLadderError


def odd_amounts(prizes, pool, places, first, min_cash, max_tiers):
    """Holds the ladder to every rule, and returns its amounts that are not round."""
    amounts, sizes = np.unique(prizes, return_counts=True)
    assert (len(prizes), prizes[0]) == (places, first)
    assert sum(Decimal(str(amount)) * size for amount, size in zip(amounts, sizes, strict=True)) == Decimal(str(pool))
    assert (np.diff(prizes) <= 0).all()
    assert prizes[-1] >= min_cash
    assert len(amounts) <= max_tiers
    assert (np.diff(sizes) <= 0).all()
    return [amount for amount in amounts[:-1] if not is_round(amount)]


def designed(pool, places, first, min_cash, max_tiers):
    return design_payouts(pool, places, first=first, min_cash=min_cash, max_tiers=max_tiers).prizes


@pytest.mark.parametrize("contest", CONTESTS, ids=lambda contest: f"{contest.pool}/{contest.places}")
def test_published_contests(contest):
    prizes = designed(*contest[1:6])
    # Every round amount above these min-cashes is a multiple of 250 or 500, and these pools are not made of those.
    assert len(odd_amounts(prizes, *contest[1:6])) == (contest.pool in (190_700, 1_031_500, 10_393_400))
    target = 1.02 * contest.integer_program if contest.integer_program else contest.heuristic
    assert power_law_distance(prizes, contest.pool, contest.first, contest.min_cash) <= target


@pytest.mark.parametrize(("pool", "max_tiers"), [(200, 6), (230, 4), (255, 5), (185, 3)])
def test_small_requests_match_exhaustive_search(pool, max_tiers):
    distances = []
    for rest in combinations_with_replacement(range(70, 9, -5), 5):
        prizes = np.array([70, *rest])
        sizes = np.unique(prizes, return_counts=True)[1]
        if prizes.sum() == pool and len(sizes) <= max_tiers and (np.diff(sizes) <= 0).all():
            distances.append(power_law_distance(prizes, pool, 70, 10))
    assert power_law_distance(designed(pool, 6, 70, 10, max_tiers), pool, 70, 10) == pytest.approx(min(distances))


@pytest.mark.parametrize("seed", range(40))
def test_random_requests_obey_every_rule(seed):
    rng = np.random.default_rng(seed)
    places, min_cash = int(10 ** rng.uniform(0.5, 4)), int(10 ** rng.uniform(0, 3))
    pool = round(places * min_cash * rng.uniform(1.5, 5), 2 if seed % 4 == 0 else 0)
    first = min_cash + round((pool - places * min_cash) * rng.uniform(0.1 if places > 20 else 0.5, 0.6))
    request = pool, places, first, min_cash, int(rng.integers(4, 30))
    assert len(odd_amounts(designed(*request), *request)) <= 1


def test_flat_and_tiny_ladders():
    assert designed(500, 1, 500, 10, 3).tolist() == [500]
    assert designed(500, 5, 100, 100, 1).tolist() == [100] * 5
    assert designed(517, 2, 300, 100, 2).tolist() == [300, 217]


@pytest.mark.parametrize(
    ("request_", "field", "workable"),
    [
        ((1000, 10, 950, 20, 5), "first", 820),
        ((1000, 10, 50, 20, 5), "first", 100),
        ((1000, 10, 200, 150, 5), "min_cash", 100),
        ((1000, 10, 350, 20, 2), "max_tiers", 3),
    ],
)
def test_an_impossible_request_offers_the_nearest_value(request_, field, workable):
    with pytest.raises(ImpossibleLadderError, match=str(workable)) as raised:
        designed(*request_)
    assert (raised.value.field, raised.value.workable) == (field, workable)


def test_geometric_ladders():
    assert geometric_payouts(9000, 10, ratio=1.35).prizes[[0, 1, 9]].tolist() == [2455, 1819, 165]
    assert geometric_payouts(100.03, 3, ratio=1, unit=5).pool == 100.03
    beta = steepest_ratio(9000, 10, 100)
    assert 100 * (beta**10 - 1) / (beta - 1) == pytest.approx(9000)


def test_a_geometric_ladder_that_would_pay_nothing_is_refused():
    with pytest.raises(ImpossibleLadderError) as raised:
        geometric_payouts(90_000, 150, ratio=1.35)
    assert geometric_payouts(90_000, 150, ratio=raised.value.workable).prizes[-1] == 1
    with pytest.raises(InputError, match="1 or more"):
        geometric_payouts(100, 3, ratio=0.5)
