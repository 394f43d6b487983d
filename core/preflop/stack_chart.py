"""The classic push/fold chart: for one decision, the largest stack at which each hand goes all-in."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Progress, frozen
from ..cards.deck import HANDS
from ..hands.rake import NO_RAKE, Rake
from ..spots.spot import Spot
from .solution import Key
from .solve import solve_push_fold

DEPTHS = (2, 3, 4, 5, 6, 8, 10, 12, 14, 17, 20)  # big blinds before posting


@dataclass(frozen=True)
class StackChart:
    """`largest` is in big blinds: 0 for a hand that is never played, and the last depth for one that still is."""

    largest: Floats
    has_gap: NDArray[np.bool_]  # folded at some smaller stack
    converged: bool


def stack_chart(
    spot: Spot, turn: Key, *, everyone: bool, rake: Rake = NO_RAKE, progress: Progress = None
) -> StackChart:
    """Solve with the seat's stack, or with `everyone`'s, at each depth, and interpolate gains between depths."""
    gains, played, converged = np.empty((len(DEPTHS), HANDS)), np.empty((len(DEPTHS), HANDS), bool), True
    for row, depth in enumerate(DEPTHS):
        solution = solve_push_fold(_at_depth(spot, turn[0], depth, everyone), rake=rake.rate, rake_cap=rake.cap)
        converged &= solution.converged
        try:
            gains[row], played[row] = solution.gains[turn], solution.strategy[turn].frequencies >= 0.5
        except KeyError:  # stacks this short do not let the hand get here
            gains[row], played[row] = 0, False
        gains[row] /= solution.big_blind_value
        if progress:
            progress((row + 1) / len(DEPTHS))

    depths, hands = np.array(DEPTHS, np.float64), np.arange(HANDS)
    last = len(DEPTHS) - 1 - played[::-1].argmax(axis=0)
    following = np.minimum(last + 1, len(DEPTHS) - 1)
    above, below = np.maximum(gains[last, hands], 0), np.maximum(-gains[following, hands], 0)
    part = np.divide(above, above + below, out=np.zeros(HANDS), where=above > 0)
    largest = np.where(played.any(axis=0), depths[last] + part * (depths[following] - depths[last]), 0)
    return StackChart(frozen(largest), played.any(axis=0) & (played.sum(axis=0) <= last), converged)


def _at_depth(spot: Spot, seat: int, depth: float, everyone: bool) -> Spot:
    assert spot.blinds
    players = (
        replace(player, stack=depth * spot.blinds.big) if n == seat or (everyone and player.stack) else player
        for n, player in enumerate(spot.players)
    )
    return replace(spot, players=tuple(players), actions=())
