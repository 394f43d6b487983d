"""Whole deals from one deck, ranked by phevaluator, for simulations that share nothing with `core`'s tables."""

import numpy as np
from phevaluator import evaluate_cards


def deals(players, count, seed, fixed=()):
    """Deals × players: each hand's place in the grid, and its rank (lower wins). The first player may be `fixed`."""
    deck = np.setdiff1d(np.arange(52), fixed)
    cards = np.random.default_rng(seed).permuted(np.tile(deck, (count, 1)), axis=1)
    cards = np.column_stack([np.tile(np.array(fixed, int), (count, 1)), cards])[:, : 2 * players + 5]
    holes = cards[:, : 2 * players].reshape(count, players, 2)
    ranks = np.array(
        [
            [evaluate_cards(*hole, *board) for hole in deal]
            for deal, board in zip(holes.tolist(), cards[:, -5:].tolist(), strict=True)
        ]
    )
    top, kicker = 12 - holes.max(axis=2) // 4, 12 - holes.min(axis=2) // 4
    return np.where(holes[..., 0] % 4 == holes[..., 1] % 4, 13 * top + kicker, 13 * kicker + top), ranks
