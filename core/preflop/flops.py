"""A simple model of the pots that see a flop with chips still to bet.

With x the stack-to-pot ratio, and n the players who have chips, a share

    1 / (1 + 2.7 x √(n − 1))

of such pots ends with all of them all-in, and the rest are checked down. The equity model values both, so stacks and
bounties are at risk. In each, play after the flop moves the chance e that one hand beats another by

    x / (x + 0.7) / √(n − 1) × (−½ (e − ½) ± 0.04 for position + the difference between their `_edges`)

What one player gains the other loses, so no chips are made. The seven coefficients are a least-squares fit to
HoldemResources' values at 13 solved tables.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from ..basics.arrays import Singles
from ..cards.deck import COMBOS_IN_HAND, HANDS
from ..cards.multiway import DEALT, pots_won
from ..hands.state import HandState

DEEPEST = 40  # big blinds: those tables have little to say of deeper stacks
LEVELLING = 0.5  # the worse hand folds and bluffs, so it does better than its equity when chips go in
_FEWER_ALL_INS, _HALF_PLAY, _POSITION = 2.7, 0.7, 0.04
_PREMIUM, _SUITED, _CONNECTED = 0.34, 0.035, 0.04


@dataclass(frozen=True)
class Flop:
    """The two shares of the formulas above."""

    all_in: float
    play: float
    order: tuple[int, ...]  # of the seats with chips

    @classmethod
    def of(cls, state: HandState) -> Self | None:
        """None where the hand is decided, or is all-in."""
        betting = state.betting
        deep = tuple(seat for seat in state.order_after_the_flop if seat not in betting.folded and betting.behind(seat))
        if len(deep) < 2 or not betting.pot:
            return None
        ratio = float(sorted(map(betting.behind, deep))[-2] / betting.pot)
        crowd = math.sqrt(len(deep) - 1)
        return cls(1 / (1 + _FEWER_ALL_INS * ratio * crowd), ratio / (ratio + _HALF_PLAY) / crowd, deep)

    def between(self, seats: tuple[int, ...]) -> tuple[list[list[float]], list[list[float]]]:
        """Player × player: how much play there is between them, and what position gives the first."""
        places = [self.order.index(seat) if seat in self.order else -1 for seat in seats]
        play = [[self.play * (min(own, other) >= 0) for other in places] for own in places]
        return play, [[_POSITION * ((own > other) - (own < other)) for other in places] for own in places]


def realised(equities: Singles, shapes: Singles, play: Singles, position: Singles) -> Singles:
    """Ending × player × opponent × hand, from the players' ranges and the arrays of `Flop.between`."""
    theirs = shapes @ (DEALT * _edges())
    moved = _edges() + (position - theirs[:, None])[..., None] - LEVELLING * (equities - 0.5)
    return np.asarray(equities + play[..., None] * moved)


@cache
def _edges() -> Singles:
    """The best hands win big pots, and suited and connected ones find reasons to go on."""
    against_any_two = pots_won(np.ones((1, HANDS), np.float32))[0]
    gap = np.abs(np.subtract(*np.divmod(np.arange(HANDS), 13)))
    premium, connected = (np.maximum(against_any_two - 0.55, 0) / 0.3) ** 2, np.maximum(1 - np.abs(gap - 1) / 4, 0)
    return np.asarray(_PREMIUM * premium + _SUITED * (COMBOS_IN_HAND == 4) + _CONNECTED * connected, np.float32)
