import numpy as np
import pytest
from numpy.testing import assert_allclose
from oracles import enumerated_finishes, enumerated_values, two_class_values
from pokerkit import calculate_icm

from core import InputError, finish_probabilities, icm_equity
from core.icm.equity import equity_by_ladder
from core.icm.fields import field_finishes, field_values, what_if_values
from core.icm.place_groups import place_groups

PROMISED = 1e-10

STACKS = {
    "typical": lambda rng, n: rng.lognormal(10, 0.7, n),
    "nine orders of magnitude": lambda rng, n: 10 ** rng.uniform(0, 9, n),
    "nearly equal": lambda rng, n: 1 + 1e-3 * rng.random(n),
    "giants and dwarves": lambda rng, n: np.where(rng.random(n) < 0.2, 1e9, 1) * rng.uniform(1, 2.7, n),
    "a chip and a chair": lambda rng, n: np.append(rng.uniform(1e6, 2e6, n - 1), 1),
}
LADDERS = {
    "top heavy": lambda n: 1000 / np.arange(1, max(2, int(0.15 * n)) + 1),
    "all paid": lambda n: 1000 / np.arange(1, n + 1),
    "satellite": lambda n: np.ones(max(1, n // 3)),
    "satellite bubble": lambda n: np.ones(n - 1),
    "winner takes nearly all": lambda n: np.append(1e6, np.ones(n // 2)),
}


@pytest.mark.parametrize("ladder", LADDERS)
@pytest.mark.parametrize("shape", STACKS)
def test_both_methods_match_enumeration(shape, ladder):
    rng = np.random.default_rng(1)
    for players in (2, 3, 6, 10):
        stacks, prizes = STACKS[shape](rng, players), LADDERS[ladder](players)
        expected = enumerated_values(stacks, prizes)
        assert_allclose(icm_equity(stacks, prizes), expected, rtol=PROMISED)
        assert_allclose(field_values(stacks, prizes), expected, rtol=PROMISED)


@pytest.mark.parametrize("shape", STACKS)
@pytest.mark.parametrize("players", [40, 100, 101, 1_000, 100_000])
def test_linear_prizes_match_the_closed_form(players, shape):
    rng = np.random.default_rng(players)
    stacks = STACKS[shape](rng, players)
    sample = [stacks.argmin(), stacks.argmax(), *rng.integers(players, size=30)]
    expected = [0.5 + np.sum(stacks[player] / (stacks[player] + stacks)) for player in sample]
    assert_allclose(icm_equity(stacks, np.arange(players, 0, -1))[sample], expected, rtol=PROMISED)


@pytest.mark.parametrize("ladder", LADDERS)
@pytest.mark.parametrize(
    ("counts", "ratio"), [((900, 2100), 3), ((5, 2995), 1e9), ((2999, 1), 1e8), ((450, 2550), 1e6)]
)
def test_a_field_of_two_stack_sizes_matches_a_direct_walk(counts, ratio, ladder):
    prizes = LADDERS[ladder](3000)
    values = icm_equity(np.repeat([ratio, 1], counts), prizes)
    assert_allclose(values[[0, -1]], two_class_values(counts, (ratio, 1), prizes), rtol=PROMISED)


@pytest.mark.parametrize("counts", [(3, 6), (30, 71), (90, 510)])
def test_several_ladders_at_once_each_match_a_direct_walk(counts):
    ladders = [ladder(sum(counts)) for ladder in LADDERS.values()]
    padded = np.array([np.pad(prizes, (0, sum(counts) - len(prizes))) for prizes in ladders])
    values = equity_by_ladder(np.repeat([7.0, 1.0], counts), padded)
    assert_allclose(values[:, [0, -1]], [two_class_values(counts, (7, 1), each) for each in ladders], rtol=PROMISED)


@pytest.mark.parametrize("ladder", LADDERS)
@pytest.mark.parametrize("shape", ["typical", "giants and dwarves", "a chip and a chair"])
def test_compressing_a_crowded_field_loses_nothing(shape, ladder):
    stacks, prizes = STACKS[shape](np.random.default_rng(2), 260), LADDERS[ladder](260)
    padded = np.pad(prizes, (0, 260 - len(prizes)))
    uncompressed = what_if_values(stacks[None], np.array([]), padded)[0]
    assert_allclose(icm_equity(stacks, prizes), uncompressed, rtol=PROMISED)


@pytest.mark.parametrize("seed", range(25))
def test_values_sum_to_the_prizes_rise_with_the_stack_and_ignore_scale_and_order(seed):
    rng = np.random.default_rng(seed)
    players = int(10 ** rng.uniform(0.31, 4))
    stacks = list(STACKS.values())[seed % 5](rng, players)
    prizes = list(LADDERS.values())[seed // 5](players)
    values = icm_equity(stacks, prizes)
    assert values.sum() == pytest.approx(prizes.sum(), rel=PROMISED)
    rising = values[np.argsort(stacks)]
    assert np.all(np.diff(rising) >= -PROMISED * rising[1:])
    order = rng.permutation(players)
    assert_allclose(icm_equity(stacks[order] * 7.3e-40, prizes), values[order], rtol=PROMISED)


def test_agrees_with_pokerkit():
    stacks, prizes = [7400, 3100, 2900, 1250, 800, 50], [500, 300, 200, 120]
    assert_allclose(icm_equity(stacks, prizes), calculate_icm(prizes, stacks), rtol=PROMISED)


def test_the_2016_november_nine():
    # Figures published by hochgepokert.com on 29 July 2016.
    stacks = [74600, 67925, 49375, 43325, 31600, 27300, 26175, 10175, 6150]
    prizes = [8000000, 4658452, 3451175, 2574808, 1934579, 1463906, 1250000, 1100000, 1000000]
    assert_allclose(icm_equity(stacks, prizes)[[0, 3, 7]], [4089787, 3172393, 1677554], atol=1, rtol=0)


def test_zero_stacks_share_the_bottom_places_and_paid_places_are_ignored():
    assert_allclose(icm_equity([50, 0, 50, 0], [50, 30, 15, 5, 2]), [40, 10, 40, 10])
    assert_allclose(icm_equity([9, 0], [7, 3]), [7, 3])


def test_a_rising_ladder_is_still_valued():
    assert_allclose(icm_equity([5, 3, 2], [10, 50, 20]), enumerated_values([5, 3, 2], [10, 50, 20]))


@pytest.mark.parametrize("shape", STACKS)
def test_finishes_match_enumeration(shape):
    stacks = STACKS[shape](np.random.default_rng(3), 9)
    expected = enumerated_finishes(list(stacks))
    assert_allclose(finish_probabilities(stacks), expected, atol=1e-13, rtol=0)
    assert_allclose(field_finishes(stacks, 4), expected[:, :4], atol=1e-13, rtol=0)


def test_finishes_in_a_field_fill_every_place_and_give_the_mean_rank():
    stacks = np.random.default_rng(4).lognormal(0, 1, 700)
    chances = finish_probabilities(stacks)
    assert_allclose(chances.sum(axis=0), 1, rtol=PROMISED)
    assert_allclose(chances[:, 0], stacks / stacks.sum(), rtol=PROMISED)
    beaten_by = (stacks / (stacks + stacks[:, None])).sum(axis=1) - 0.5
    assert_allclose(chances @ np.arange(700), beaten_by, rtol=PROMISED)


def test_finishes_of_zero_stacks():
    assert_allclose(finish_probabilities([0, 4, 0], 2), [[0, 0.5], [1, 0], [0, 0.5]])


def test_place_groups_add_up_the_places_they_cover():
    stacks = np.random.default_rng(5).lognormal(0, 1, 200)
    grouped, chances = place_groups(stacks, 30), finish_probabilities(stacks)
    assert grouped.groups == ((1, 1), (2, 3), (4, 9), (10, 30), (31, 200))
    expected = np.column_stack([chances[:, first - 1 : last].sum(axis=1) for first, last in grouped.groups])
    assert_allclose(grouped.chances, expected, atol=1e-12)


@pytest.mark.parametrize(
    ("stacks", "prizes", "message"),
    [
        ([5, -3], [1], "Player 2’s stack is -3"),
        ([5, float("nan")], [1], "Player 2’s stack is “nan”"),
        ([5, "lots"], [1], "Player 2’s stack is “lots”"),
        ([5, None], [1], "Player 2’s stack is missing"),
        ([], [1], "no stacks"),
        ([0, 0], [1], "Every stack is 0"),
        ([[1, 2], [3]], [1], "flat list"),
        (7, [1], "flat list"),
        ([1e30, 1], [1], "same unit"),
        (np.ones(100_001), [1], "100,001 entries. The limit is 100,000"),
        ([5, 3], [], "no prizes"),
        ([5, 3], [4, float("inf")], "2nd prize"),
    ],
)
def test_bad_input_is_named(stacks, prizes, message):
    with pytest.raises(InputError, match=message):
        icm_equity(stacks, prizes)


def test_too_many_finishes_are_refused():
    with pytest.raises(InputError, match="1,000 places or fewer"):
        finish_probabilities(np.ones(10_000))
