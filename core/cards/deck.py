"""The 52 cards, their 1,326 pairs (combos), and the 169 hands of the grid.

A card is `4 × rank + suit`, with rank 0 a deuce. The grid runs by rows: AA, AKs … A2s, AKo, KK ….
"""

import re
from collections.abc import Iterable

import numpy as np

RANKS = "23456789TJQKA"
RANK_COUNT = len(RANKS)
SUITS = "cdhs"
HANDS = 169
COMBOS = 1326
OPPOSING = 1225  # combos that can be dealt beside any one
CARD_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
_WRITTEN_CARD = re.compile(r"(10|[2-9TJQKA])([cdhs])", re.IGNORECASE | re.ASCII)

_LOW, _HIGH = np.triu_indices(52, 1)
COMBO_CARDS = np.column_stack([_HIGH, _LOW])  # combo × its two cards, the higher first
COMBO_MASKS = (np.uint64(1) << COMBO_CARDS.astype(np.uint64)).sum(axis=1)  # by combo: a bit for each card
_TOP = 12 - _HIGH // 4
_KICKER = 12 - _LOW // 4
HAND_OF_COMBO = np.where(_HIGH % 4 == _LOW % 4, 13 * _TOP + _KICKER, 13 * _KICKER + _TOP)
COMBOS_IN_HAND = np.bincount(HAND_OF_COMBO)
RANKS_IN_HAND = (np.eye(13)[:, None] + np.eye(13)).reshape(HANDS, 13)  # hand × rank, aces first: the cards held


def _hand_name(row: int, column: int) -> str:
    high = RANKS[12 - min(row, column)]
    low = RANKS[12 - max(row, column)]
    if row == column:
        return high + low
    return high + low + ("s" if row < column else "o")


HAND_NAMES = tuple(_hand_name(row, column) for row in range(13) for column in range(13))
HAND_INDEX = {name: index for index, name in enumerate(HAND_NAMES)}
COMBO_NAMES: tuple[str, ...] = tuple(CARD_NAMES[high] + CARD_NAMES[low] for high, low in COMBO_CARDS.tolist())
COMBO_INDEX = {text: index for index, name in enumerate(COMBO_NAMES) for text in (name, name[2:] + name[:2])}


def cards_in(text: str) -> list[int] | None:
    """The cards of text such as "AhKd" or "qs, 10h 2H", in order. None if it holds anything else."""
    packed = "".join(text.replace(",", " ").split())
    if _WRITTEN_CARD.sub("", packed):
        return None
    names = [rank.upper().replace("10", "T") + suit.lower() for rank, suit in _WRITTEN_CARD.findall(packed)]
    return [CARD_NAMES.index(name) for name in names]


def card_text(cards: Iterable[int]) -> str:
    """Cards as a spot writes them, such as "QsJh2h"."""
    return "".join(CARD_NAMES[card] for card in cards)
