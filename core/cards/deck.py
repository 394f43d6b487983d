"""The 52 cards, their 1,326 pairs (combos), and the 169 hands of the grid.

A card is `4 × rank + suit`, with rank 0 a deuce. The grid runs by rows: AA, AKs … A2s, AKo, KK ….
"""

import numpy as np

RANKS, SUITS = "23456789TJQKA", "cdhs"
HANDS, COMBOS = 169, 1326

_LOW, _HIGH = np.triu_indices(52, 1)
COMBO_CARDS = np.column_stack([_HIGH, _LOW])
COMBO_MASKS = (np.uint64(1) << COMBO_CARDS.astype(np.uint64)).sum(axis=1)
_TOP, _KICKER = 12 - _HIGH // 4, 12 - _LOW // 4
HAND_OF_COMBO = np.where(_HIGH % 4 == _LOW % 4, 13 * _TOP + _KICKER, 13 * _KICKER + _TOP)
COMBOS_IN_HAND = np.bincount(HAND_OF_COMBO)
RANKS_IN_HAND = (np.eye(13)[:, None] + np.eye(13)).reshape(HANDS, 13)  # the cards of each rank, aces first


def _hand_name(row: int, column: int) -> str:
    high, low = RANKS[12 - min(row, column)], RANKS[12 - max(row, column)]
    return high + low + ("" if row == column else "s" if row < column else "o")


HAND_NAMES = tuple(_hand_name(row, column) for row in range(13) for column in range(13))
HAND_INDEX = {name: index for index, name in enumerate(HAND_NAMES)}
COMBO_NAMES = tuple("".join(RANKS[card // 4] + SUITS[card % 4] for card in cards) for cards in COMBO_CARDS.tolist())
COMBO_INDEX = {text: index for index, name in enumerate(COMBO_NAMES) for text in (name, name[2:] + name[:2])}
