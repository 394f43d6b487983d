"""Ranges at one table: how they block each other's cards, and three-way showdowns against narrow ones.

`opponents.py` has the model for showdowns of any size.
"""

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints, Singles
from . import tables
from .deck import COMBOS, COMBOS_IN_HAND, HANDS, OPPOSING, RANKS_IN_HAND
from .orders import finishing_orders, pot_shares

DEALT = (COMBOS_IN_HAND / COMBOS).astype(np.float32)  # by hand: the chance of being dealt it
_NARROW = 0.04  # of all hands: about TT+ with AQs+ and AK
_VERY_NARROW = 0.015  # about QQ+, or AK alone
_TRACE = 1e-3  # of a range's likeliest hand
_RANKS = RANKS_IN_HAND.astype(np.float32)
_SURPLUS = DEALT[:, None] * (_RANKS - np.float32(2 / 13))
# Hand × (1, then each rank). For a range r, r @ BLOCKED @ BLOCKING.T counts its combos less those that a hand blocks.
BLOCKING = np.hstack([np.ones((HANDS, 1)), _RANKS]).astype(np.float32)
BLOCKED = (COMBOS_IN_HAND[:, None] * BLOCKING * [1, *[-0.25] * 13] / OPPOSING).astype(np.float32)


def unblocked(ranges: Singles) -> Singles:
    """Range × hand: the chance that a player holds the range, when another holds the hand. It is exact.

    Take all of the range's combos, less those with either card, and the hand's own combo has gone twice.
    """
    chances: Singles = ranges @ BLOCKED @ BLOCKING.T
    chances += ranges * np.float32(1 / OPPOSING)
    return chances


def pots_won(ranges: Singles) -> Singles:
    """Range × hand: the hand's heads-up equity, times `unblocked`."""
    return ranges @ heads_up_pots()


@cache
def heads_up_pots() -> Singles:
    """Opposing hand × hand: the share of the pot that the hand wins, times the chance of meeting that opponent."""
    shares = np.array([pot_shares(order)[0] for order in finishing_orders(2)], np.float32)
    return shares @ (tables.heads_up_by_opponent() / np.float32(OPPOSING))


def surplus_ranks(shapes: Singles) -> Singles:
    """Range × rank: the cards held beyond those of a random hand, for ranges that average 1."""
    return shapes @ _SURPLUS


def widths(shapes: Singles) -> Singles:
    """The share of all hands in each range that averages 1. Hands that it seldom holds hardly count."""
    return np.asarray(1 / (shapes**2 @ DEALT))


def too_narrow_to_model(opposing_widths: Singles) -> NDArray[np.bool_]:
    """Whether the model can be over a point or so out, from the `widths` of a hand's opponents along the last axis."""
    two_narrow = np.count_nonzero(opposing_widths < _NARROW, axis=-1) > 1
    return np.asarray(two_narrow | (opposing_widths < _VERY_NARROW).any(axis=-1))


def beats_exactly(shapes: Singles, opponents: Ints) -> Singles:
    """Pair × set × hand from the three-way table, for pairs of indexes into `shapes`. It is NaN with no possible deal.

    It is quick where each pair has a narrow range.
    """
    second_is_narrower = np.diff(widths(shapes)[opponents], axis=1)[:, 0] < 0
    narrower, wider = np.where(second_is_narrower[:, None], opponents[:, ::-1], opponents).T
    distinct, places = np.unique(narrower, return_inverse=True)
    narrow = shapes[distinct]
    without_traces = narrow * (narrow > _TRACE * narrow.max(axis=1, keepdims=True))
    deals = _sets_beaten() @ tables.three_way_beside(without_traces, places, shapes[wider])
    deals[second_is_narrower] = deals[second_is_narrower][:, [0, 2, 1, 3]]
    with np.errstate(invalid="ignore"):
        return np.asarray(deals / deals.sum(axis=1, keepdims=True), np.float32)


@cache
def _sets_beaten() -> Floats:
    """Set × finishing order: the chance that the second seat beats just that set of the first and third."""
    chances = np.zeros((4, len(finishing_orders(3))))
    for n, order in enumerate(finishing_orders(3)):
        for coins in permutations(range(3)):  # which settle a tie
            first, own, third = zip(order, coins, strict=True)
            chances[(own < first) + 2 * (own < third), n] += 1 / 6
    return chances


@cache
def others_of(players: int) -> Ints:
    """Player × the rest, in order."""
    seats = np.arange(players)
    return np.array([np.delete(seats, player) for player in range(players)])
