"""Finishing orders by enumerating every deal, to hold the shipped tables against."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations, product

import numpy as np

from core.basics.arrays import Floats
from core.cards.deck import COMBO_CARDS, COMBO_MASKS, HAND_OF_COMBO
from core.cards.evaluator import every_board
from core.cards.orders import finishing_orders


def exact_orders(hands: Iterable[int]) -> Floats:
    """The chance of each order. Deals that differ only in the names of the suits are played once."""
    copies: Counter[object] = Counter()
    examples = {}
    for deal in product(*(np.flatnonzero(hand == HAND_OF_COMBO).tolist() for hand in hands)):
        cards = COMBO_CARDS[list(deal)].tolist()
        if len({card for pair in cards for card in pair}) == 2 * len(deal):
            renamings = permutations(range(4))
            key = min(tuple(tuple(sorted(c // 4 * 4 + to[c % 4] for c in pair)) for pair in cards) for to in renamings)
            copies[key] += 1
            examples[key] = deal
    counts = []
    for key, deal in examples.items():
        boards = every_board().take(every_board().cards & np.bitwise_or.reduce(COMBO_MASKS[list(deal)]) == 0)
        strengths = [boards.strengths(combo) for combo in deal]
        pairs = [(a, b) for a in range(len(deal)) for b in range(a)]
        seen = np.bincount(
            sum(3**n * (np.sign(strengths[a] - strengths[b]) + 1) for n, (a, b) in enumerate(pairs)), minlength=27
        )
        codes = [
            sum(3**n * (np.sign(o[b] - o[a]) + 1) for n, (a, b) in enumerate(pairs))
            for o in finishing_orders(len(deal))
        ]
        counts.append(copies[key] * seen[codes])
    return np.asarray(np.sum(counts, axis=0) / np.sum(counts))
