"""Slow, obvious versions of the mathematics, sharing no code with `core`."""

from functools import cache

import numpy as np


def enumerated_finishes(stacks):
    """Players × places, by summing over every set of players who could have taken the places above."""
    players = range(len(stacks))

    @cache
    def chance_top_is(top):
        if not top:
            return 1.0
        return sum(chance_top_is(top - {last}) * chance_next(last, top - {last}) for last in top)

    def chance_next(player, top):
        return stacks[player] / sum(stacks[other] for other in players if other not in top)

    chances = np.zeros((len(stacks), len(stacks)))
    for bits in range(2 ** len(stacks) - 1):
        top = frozenset(player for player in players if bits >> player & 1)
        for player in set(players) - top:
            chances[player, len(top)] += chance_top_is(top) * chance_next(player, top)
    return chances


def enumerated_values(stacks, prizes):
    """ICM for positive stacks."""
    return enumerated_finishes(list(stacks)) @ np.array([*prizes, *[0] * len(stacks)][: len(stacks)], float)


def two_class_values(counts, stacks, prizes):
    """ICM for a field with only two stack sizes, by walking through how many of each are already placed."""
    (many_a, many_b), (a, b) = counts, stacks
    chance, won = np.array([1.0]), np.zeros(2)
    for place, prize in enumerate(prizes):
        placed_a = np.arange(place + 1)
        left_a, left_b = np.maximum(many_a - placed_a, 0) * a, np.maximum(many_b - (place - placed_a), 0) * b
        total = np.where(left_a + left_b > 0, left_a + left_b, 1)
        to_a, to_b = chance * left_a / total, chance * left_b / total
        won += prize * np.array([to_a.sum(), to_b.sum()])
        chance = np.append(0, to_a) + np.append(to_b, 0)
    return won / counts


def power_law_distance(prizes, pool, first, min_cash):
    """The Euclidean distance from Musco, Sviridenko and Thaler's ideal, with α found by bisection."""
    places, low, high = np.arange(1, len(prizes) + 1), 0.0, 60.0
    for _ in range(60):
        ideal = min_cash + (first - min_cash) / places ** ((low + high) / 2)
        low, high = ((low + high) / 2, high) if ideal.sum() > pool else (low, (low + high) / 2)
    return float(np.linalg.norm(prizes - ideal))


def is_round(amount):
    """Their definition: A × 10^K with A up to 1,000, and a multiple of 5 from 10, 25 from 100 and 50 from 250."""
    leadings = [amount / 10**power for power in range(14) if amount % 10**power == 0 and amount / 10**power <= 1000]
    return (
        bool(leadings)
        and leadings[0] % (50 if leadings[0] >= 250 else 25 if leadings[0] >= 100 else 5 if leadings[0] >= 10 else 1)
        == 0
    )
