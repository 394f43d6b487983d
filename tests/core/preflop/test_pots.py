"""A tree's pots, settled all at once, against each settled on its own."""

import numpy as np
import pytest
from examples import make_spot

from core.hands.actions import Blinds
from core.hands.rake import Rake
from core.hands.settlement import settle
from core.preflop.game import Game
from core.preflop.layout import Layout
from core.preflop.payoffs import Payoffs
from core.preflop.pots import Pots
from core.preflop.sizes import Sizes
from core.preflop.tree import Tree
from core.valuation.models import Chips
from core.valuation.states import States


def awkward_table(rng):
    """Stacks that are equal, short of the blind or the ante, or equal only once an ante is paid."""
    stacks = rng.choice([0.05, 0.3, 0.9, 1.5, 9.3, 10, 20], rng.integers(3, 6)).tolist()
    stacks[rng.integers(len(stacks))] = 20
    ante_type = str(rng.choice(["each", "big_blind", "button"]))
    blinds = Blinds(0.5, 1, float(rng.choice([0, 0.7])), ante_type, *(rng.random(2) < 0.3).tolist())
    spot = make_spot(stacks, blinds=vars(blinds), button=int(rng.integers(len(stacks))))
    rake = Rake(0.05, 0.8) if rng.random() < 0.5 else Rake()
    game = Game.of(spot, Sizes(), rake)
    return game, Layout(Tree(game).root).endings


def settled(betting, places, rake):
    ranking = [[seat for seat in betting.live if places[seat] == place] for place in sorted(set(places))]
    return settle(betting, ranking, rake)


@pytest.mark.parametrize("seed", range(40))
def test_pots_are_paid_out_as_one_hands_are(seed):
    rng = np.random.default_rng(seed)
    game, endings = awkward_table(rng)
    bettings = [node.state.betting for node in endings]
    pots = np.arange(len(bettings)).repeat(3)
    places = rng.integers(0, 3, (len(pots), game.spot.seats))

    found = Pots.of(bettings).paid_out(pots, places, game.rake)
    expected = States.after([settled(bettings[pot], row, game.rake) for pot, row in zip(pots, places, strict=True)])
    assert found.stacks == pytest.approx(expected.stacks, abs=1e-12)
    assert np.array_equal(found.stacks == 0, expected.stacks == 0)
    assert np.array_equal(found.knockouts, expected.knockouts)


@pytest.mark.parametrize("seed", range(40))
def test_a_result_pays_what_any_finishing_order_of_that_kind_does(seed):
    rng = np.random.default_rng(seed)
    game, endings = awkward_table(rng)
    payoffs = Payoffs(game, Chips())
    for node, payoff in zip(endings, payoffs.of(endings), strict=True):
        places = rng.permutation(game.spot.seats)
        in_order = places[payoff.seats]
        result = sum(1 << player for player in range(len(in_order) - 1) if in_order[player] == in_order[player:].min())
        expected = settled(node.state.betting, places, game.rake).stacks
        assert payoffs.base + payoff.results[result] == pytest.approx(expected, abs=1e-12)
