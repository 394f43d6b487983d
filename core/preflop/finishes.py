"""The ways in which one pot can go that its value depends on. They are the same for all pots of one shape.

Put the k players in order of their stacks. The main pot goes to the best hand, the next pot that its holder is not in
goes to the best of those with more at stake, and so on. So all that matters is which players beat everyone after them
in that order: 2^(k−1) *results*, where there are k! finishing orders. Bit n of a result says that player n does.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from ..basics.arrays import Floats, Ints


@dataclass(frozen=True)
class Finishes:
    """Finishing orders that each pay out differently, and which of them stands for what."""

    places: Floats  # finish × player: lower is better, and equal is a tie
    results: Ints  # the finish of each result
    ties: Ints  # pair of players × (their tie, the shorter stack's win, the deeper one's)
    tie_weights: Floats  # of each pair: about how often a tie between them is for the best hand
    wins: Ints  # of each player with chips behind, if there are two or more: they beat the others who have


def tie_wins(players: int) -> float:
    """About how often two hands that tie are the best of so many."""
    return 1 if players == 2 else 0.9 / (players - 1)


@cache
def finishes_of(levels: tuple[int, ...], deep: int, *, with_ties: bool) -> Finishes:
    """For players whose stakes are at these `levels`, from the lowest, and of whom the last `deep` have chips behind.

    Without ties, a pair's three finishes are one, so that its tie adds nothing.
    """
    numbers: dict[tuple[tuple[int, ...], ...], int] = {}

    def finish(*groups: tuple[int, ...]) -> int:
        """The finish in which these groups of tied players come first, in this order. Only winners of a pot count."""
        winners: list[tuple[int, ...]] = []
        for group in groups:
            if not winners or levels[group[-1]] > levels[winners[-1][-1]]:
                winners.append(group)
        return numbers.setdefault(tuple(winners), len(numbers))

    alone = [(player,) for player in range(len(levels))]
    *earlier, last = alone
    results = []
    for result in range(1 << len(earlier)):
        leaders = [player for number, player in enumerate(earlier) if result >> number & 1]
        results.append(finish(*leaders, last))

    ties = []
    tie_weights = []
    for short, deeper in combinations(range(len(levels)), 2):
        ways = [(short, deeper)], [(short,), (deeper,)], [(deeper,)]
        ties.append([finish(*top, last) if with_ties else 0 for top in ways])
        tie_weights.append(tie_wins(sum(level >= levels[short] for level in levels)))

    all_in = alone[: len(alone) - deep]
    wins = [finish(*all_in, player) for player in alone[len(all_in) :]] if deep > 1 else []

    places = np.full((len(numbers), len(levels)), float(len(levels)))
    for winners, number in numbers.items():
        for place, group in enumerate(winners):
            places[number, list(group)] = place
    return Finishes(
        places,
        np.array(results),
        np.array(ties, np.int64).reshape(-1, 3),
        np.array(tie_weights),
        np.array(wins, np.int64),
    )
