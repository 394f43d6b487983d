"""Johannes Koelman's nano-stack game: three players, two blinds of 1, and one player with a stack of 1."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...basics.arrays import Floats, frozen
from ...cards import tables
from ...cards.deck import COMBOS, COMBOS_IN_HAND, HANDS
from ...cards.orders import finishing_orders, pot_shares
from ...cards.ranges import Range

_POT = 3


@dataclass(frozen=True)
class NanoGame:
    """The game when the deep stacks check down. EVs are in blinds a hand, and sum to zero over an orbit."""

    entry_range: Range
    button_ev: float
    blind_ev: float
    entry_equity: float  # of the whole range, against two random hands
    hand_equities: Floats

    @property
    def hand_evs(self) -> Floats:
        """What entering gains with each hand."""
        return _POT * self.hand_equities - 1


@cache
def nano_stack_game() -> NanoGame:
    """The button enters with every hand that has over a third of the equity against two random hands."""
    deals = tables.three_way(np.ones((1, HANDS)))[0, 0]
    equities = deals @ [pot_shares(order)[0] for order in finishing_orders(3)] / deals.sum(axis=1)
    entered = equities > 1 / _POT
    chances = entered * COMBOS_IN_HAND / COMBOS
    button_ev = float(chances @ (_POT * equities - 1))
    return NanoGame(
        Range.of_hands(entered), button_ev, -button_ev / 2, float(chances @ equities / chances.sum()), frozen(equities)
    )
