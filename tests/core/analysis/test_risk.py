from itertools import permutations

import numpy as np
import pytest
from examples import level, make_spot
from numpy.testing import assert_allclose
from oracles import enumerated_values

from core import icm_equity, risk_table
from core.analysis.standings import standings
from core.hands.settlement import Outcome
from core.valuation.outcomes import value_outcomes


def factor_by_hand(stacks, prizes, hero, villain, icm):
    def after(change):
        moved = np.array(stacks, float)
        moved[[hero, villain]] += change, -change
        alive = moved > 0
        if not alive[hero]:
            return [*prizes, *[0] * len(stacks)][len(stacks) - 1]
        return icm(moved[alive], prizes)[alive[:hero].sum()]

    at_stake = min(stacks[hero], stacks[villain])
    return (after(0) - after(-at_stake)) / (after(at_stake) - after(0))


def test_every_pair_matches_enumeration_and_ignores_the_blinds():
    stacks, prizes = [900, 400, 400, 150, 2200], [50, 25, 15, 6, 4]
    table = risk_table(make_spot(stacks, prizes, blinds=level(50, 100, 10)))
    for pair in permutations(range(5), 2):
        factor = factor_by_hand(stacks, prizes, *pair, enumerated_values)
        assert table.bubble_factor[pair] == pytest.approx(factor, rel=1e-10)
        assert table.risk_premium[pair] == pytest.approx(factor / (factor + 1) - 0.5, abs=1e-11)
        assert table.equity_drop[pair] == 0
    assert np.isnan(np.diag(table.bubble_factor)).all()


@pytest.mark.parametrize(("others", "paid"), [(2, 4), (40, 44), (600, 590), (600, 90), (3000, 3)])
def test_a_table_in_a_field_matches_valuing_the_whole_field(others, paid):
    prizes = 1000 / np.arange(1, paid + 1) ** 0.7
    field = {"players": others - 1, "chips": 5000 * others}
    spot = make_spot([12000, 800, 5000, 5000], prizes, others=[{"stack": 7000}], field=field)
    table = risk_table(spot)
    for pair in [(0, 1), (1, 0), (2, 3), (2, 0)]:
        assert table.bubble_factor[pair] == pytest.approx(factor_by_hand(spot.stacks, prizes, *pair, icm_equity), 1e-9)


def test_published_bubble_factors():
    # From the GTO Wizard blog: "What is the Bubble Factor" and "When Is It Correct To Fold Aces Preflop".
    assert risk_table(make_spot([1000] * 10, [500, 300, 200])).bubble_factor[0, 1] == pytest.approx(1.18, abs=0.005)
    assert risk_table(make_spot([50000, 5000, 5000], [1, 1])).bubble_factor[1, 0] == pytest.approx(2.91, abs=0.005)


@pytest.mark.parametrize("prizes", [[], [100]])
def test_chips_and_winner_takes_all_have_no_premium(prizes):
    assert_allclose(risk_table(make_spot([7, 3, 9], prizes)).risk_premium[~np.eye(3, dtype=bool)], 0, atol=1e-12)


def test_undefined_where_winning_gains_nothing_or_a_seat_has_no_chips():
    assert np.isnan(risk_table(make_spot([5, 3, 2], [1, 1, 1])).risk_premium).all()
    table = risk_table(make_spot([5, 0, 2], [5, 3, 1]))
    assert np.isfinite(table.bubble_factor).tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]


def test_players_who_bust_together_finish_by_starting_stack():
    spot = make_spot([50, 20, 10, 10, 0], [50, 25, 12, 8, 4, 1], others=[{"stack": 0}])
    values = value_outcomes(spot, [Outcome((90, 0, 0, 0, 0))]).worth()
    assert_allclose(values, [[50, 25, 10, 10, 2.5]])


def test_standings_split_out_what_is_locked_up():
    now = standings(make_spot([6000, 3000, 1000], [50, 20, 20, 10], blinds=level(200, 400)))
    assert (now.prize_pool, now.next_prize, now.next_jump, now.blinding_out) == (90, 20, (1, 30), True)
    assert_allclose(now.contested, [18, 9, 3])
    assert_allclose(now.over_chips, [38 - 54, 29 - 27, 23 - 9])
