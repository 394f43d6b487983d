"""The tree of a push-or-fold hand, which depends only on the number of players.

Players are numbered in acting order, so the last is the big blind. At most three go all-in.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations

import numpy as np

from ...basics.arrays import Floats, Ints

MOST_ALL_IN = 3


@dataclass(frozen=True)
class Shape:
    """A *pot* is a set of players who go all-in: first each one alone, then each pair, then each triple.

    The *decision* with the same number is its last player joining the rest. A big blind to whom all fold has won, which
    counts as shoving. An *outcome* is a pot's result: for a pair, each winning and then a tie; for a triple, its
    six orders.
    """

    players: int
    members: Ints  # pot × 3, filled up with its last member
    entries: Ints  # pot × 3: the decision by which each member entered
    pairs: slice
    triples: slice
    folds: Floats  # pot × decision: whether it is folded on the way to the pot
    joins: Floats  # the same, for going all-in
    orders: Ints  # outcome × 3: the players from best hand to worst, filled up with the last
    ties: Ints  # the outcomes that are ties


@cache
def shape_of(players: int) -> Shape:
    """For 2 to 10."""
    pots = [pot for size in range(1, MOST_ALL_IN + 1) for pot in combinations(range(players), size)]
    number = {pot: n for n, pot in enumerate(pots)}
    folds, joins = np.zeros((2, len(pots), len(pots)))
    for n, pot in enumerate(pots):
        for seat in range(pot[-1] + 1 if len(pot) == MOST_ALL_IN else players):
            (joins if seat in pot else folds)[n, number[(*(each for each in pot if each < seat), seat)]] = 1

    def filled(rows: list[tuple[int, ...]]) -> Ints:
        return np.array([(*row, *[row[-1]] * MOST_ALL_IN)[:MOST_ALL_IN] for row in rows])

    pairs = players * (players - 1) // 2
    return Shape(
        players,
        filled(pots),
        filled([tuple(number[pot[: n + 1]] for n in range(len(pot))) for pot in pots]),
        slice(players, players + pairs),
        slice(players + pairs, len(pots)),
        folds,
        joins,
        filled([order for pot in pots for order in (*permutations(pot), *[pot] * (len(pot) == 2))]),
        players + 2 + 3 * np.arange(pairs),
    )
