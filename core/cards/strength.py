"""The order of hands behind “top 15%”: by all-in equity against one random hand."""

from functools import cache

import numpy as np

from ..basics.arrays import Floats, Ints
from .deck import COMBOS, COMBOS_IN_HAND, HANDS
from .multiway import DEALT
from .orders import finishing_orders, pot_shares
from .tables import heads_up


@cache
def best_first() -> Ints:
    """The 169 hands, from AA down to 32o."""
    shares = [pot_shares(order)[0] for order in finishing_orders(2)]
    return np.argsort(-heads_up(np.ones(HANDS)) @ shares, kind="stable")


def share_as_good() -> Floats:
    """By hand: the share of all deals that are this hand or a better one."""
    shares = np.empty(HANDS)
    shares[best_first()] = np.cumsum(DEALT[best_first()])
    return shares


def top_hands(share: float) -> Floats:
    """169 frequencies of 0 or 1: the whole hands that come closest to this share of all combos, and at least one."""
    reached = np.cumsum(COMBOS_IN_HAND[best_first()])
    frequencies = np.zeros(HANDS)
    how_many = np.abs(reached - share * COMBOS).argmin() + 1
    if share > 0:
        frequencies[best_first()[:how_many]] = 1
    return frequencies
