"""The shipped equity tables. Each loads on first use, once for the process, and the largest is shared.

Results are counts of deals for one combo of the first hand: for each finishing order, the ways to deal the opponents'
ranges around it, times the chance of that order. Card removal is therefore exact.
"""

import threading
from collections.abc import Callable
from functools import cache, wraps
from itertools import permutations
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints, Singles, frozen
from .deck import COMBO_CARDS, COMBO_MASKS, COMBOS_IN_HAND, HAND_OF_COMBO, HANDS
from .mapped import mapped
from .orders import finishing_orders, reseated
from .padding import widened
from .reading import read
from .table_files import DATA, hand_triples

Loaded = TypeVar("Loaded")
Hands = slice | Ints
EVERY_HAND = slice(None)

_BOARDS_HEADS_UP = 1_712_304
# Swapping the two opponents turns some orders into others, so only 8 of the 13 are held in memory.
_SWAPPED = reseated((0, 2, 1))
_HELD = [order for order, swapped in enumerate(_SWAPPED) if order <= swapped]
_loading = threading.RLock()


def _loaded_once(load: Callable[[], Loaded]) -> Callable[[], Loaded]:
    """Make a function that loads a table do so only once, however many threads ask."""
    remembered = cache(load)

    @wraps(load)
    def locked() -> Loaded:
        with _loading:  # or two visitors arriving together would each build a copy
            return remembered()

    return locked


@_loaded_once
def opposing_combos() -> Floats:
    """Hand × hand: the combos of the second that can be dealt beside one combo of the first."""
    return frozen(np.array([np.bincount(HAND_OF_COMBO, possible, HANDS) for possible in _possible_combos()]))


def heads_up(opponent: Floats, hands: Hands = EVERY_HAND) -> Floats:
    """Hands × 3 finishing orders, against a range's 169 frequencies."""
    return np.asarray(_heads_up()[:, hands] @ opponent).T


@_loaded_once
def heads_up_by_opponent() -> Singles:
    """Opposing hand × 3 finishing orders × hand."""
    return np.ascontiguousarray(_heads_up().transpose(2, 0, 1), np.float32)


def three_way(ranges: Floats, hands: Hands = EVERY_HAND) -> Floats:
    """Ranges × ranges × hands × 13 finishing orders, for every pair of opponents among `ranges`."""
    held = _three_way()[:, hands]
    columns = ranges.T.astype(np.float32)
    used = np.flatnonzero(ranges.any(axis=0))
    if 0 < len(used) < HANDS / 4:  # narrow ranges need only a corner of the table
        held = held[:, :, used[:, None], used]
        columns = columns[used]
    against_one = (held.reshape(-1, len(columns)) @ columns).reshape(len(_HELD), -1, len(columns), len(ranges))
    against_two = (columns.T @ against_one).astype(np.float64)
    return _all_orders(against_two).transpose(2, 3, 1, 0)


def three_way_for(first: Floats) -> Floats:
    """13 finishing orders × hand × hand: the second and third hands, against a range in the first seat."""
    weights = (first * COMBOS_IN_HAND).astype(np.float32)
    held = weights @ _three_way().reshape(len(_HELD), HANDS, -1)
    return _all_orders(held.reshape(-1, HANDS, HANDS).astype(np.float64))


def three_way_beside(narrow: Singles, first: Ints, thirds: Singles) -> Floats:
    """Pair × 13 finishing orders × hand: the second seat, between the `narrow` range of that index and a third.

    The cost is in the number of hands that the narrow ranges hold. They average 1.
    """
    weights = widened(narrow * COMBOS_IN_HAND)
    every_range = np.arange(len(narrow))
    against = np.empty((len(narrow), HANDS, HANDS), np.float32)
    deals = np.empty((len(first), len(_SWAPPED), HANDS))
    pairs_of = [np.flatnonzero(first == index) for index in every_range]
    for order, table in zip(_HELD, _three_way(), strict=True):
        read(table.reshape(1, HANDS, -1), weights, every_range, every_range, against.reshape(len(narrow), -1))
        for pairs, by_two_hands in zip(pairs_of, against, strict=True):
            deals[pairs, _SWAPPED[order]] = thirds[pairs] @ by_two_hands
            deals[pairs, order] = thirds[pairs] @ by_two_hands.T
    return deals / COMBOS_IN_HAND


def _all_orders(held: Floats) -> Floats:
    """From the orders held to all 13. The last two axes are the opponents."""
    return np.stack(
        [
            held[_HELD.index(order)] if order in _HELD else held[_HELD.index(swapped)].swapaxes(-1, -2)
            for order, swapped in enumerate(_SWAPPED)
        ]
    )


def _possible_combos() -> NDArray[np.bool_]:
    """Hand × combo: what can be dealt beside one combo of the hand. By suit symmetry, any one will do."""
    return np.asarray(COMBO_MASKS[np.unique(HAND_OF_COMBO, return_index=True)[1], None] & COMBO_MASKS == 0)


@_loaded_once
def _heads_up() -> Floats:
    """3 finishing orders × hand × opposing hand."""
    with np.load(DATA / "heads_up.npz") as file:
        wins = file["wins"] / _BOARDS_HEADS_UP
    win = wins / COMBOS_IN_HAND[:, None]
    lose = wins.T / COMBOS_IN_HAND[:, None]
    by_order = {(0, 1): win, (1, 0): lose, (0, 0): np.maximum(opposing_combos() - win - lose, 0)}
    return np.stack([by_order[first, second] for first, second in finishing_orders(2)])


@_loaded_once
def _three_way() -> Singles:
    """Orders held × first hand × second hand × third hand."""
    return mapped("three_way", (DATA / "three_way.npz", Path(__file__)), _unpacked_three_way)


def _unpacked_three_way() -> Singles:
    """Expand the shipped chances, which list each three hands once, to deals for every seating of them."""
    with np.load(DATA / "three_way.npz") as file:
        high, low = file["orders"]
    chances = high.astype(np.float32)
    chances *= 256
    chances += low
    chances /= np.maximum(chances.sum(axis=0), 1)
    triples = hand_triples()
    table = np.empty((len(_HELD), HANDS**3), np.float32)
    for seats in permutations(range(3)):
        cells = np.ravel_multi_index(tuple(triples[list(seats)]), (HANDS,) * 3)
        for row, order in zip(table, _HELD, strict=True):
            row[cells] = chances[reseated(seats)[order]]
    deals = table.reshape(len(_HELD), HANDS, HANDS, HANDS)
    for hand, possible in enumerate(_possible_combos()):
        # Pairs of combos, less those that share a card; a combo paired with itself shares two.
        holding = np.zeros((52, HANDS))
        np.add.at(holding, (COMBO_CARDS[possible], HAND_OF_COMBO[possible, None]), 1)
        combos = opposing_combos()[hand]
        deals[:, hand] *= (np.outer(combos, combos) - holding.T @ holding + np.diag(combos)).astype(np.float32)
    return deals
