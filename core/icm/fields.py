"""ICM for a field of any size, and for what-ifs at one table inside it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..basics.arrays import Floats
from .bands import Bands
from .counts import panels
from .inputs import paid_places
from .tables import table_values, time_grid


def field_values(stacks: Floats, prizes: Floats) -> Floats:
    """Every player's value. Stacks are positive, and `prizes` ends at the last paid place."""
    field = Bands(stacks)
    per_chip = np.zeros(len(field.points))
    for panel in panels(field, len(prizes), total=stacks.sum(), smallest=stacks.min()):
        per_chip += panel.ringing(prizes[panel.first : panel.first + panel.size])
    return stacks * field.to_players(per_chip)


def field_finishes(stacks: Floats, places: int) -> Floats:
    """Each player's chance of each of the first `places` places. Stacks are positive."""
    field = Bands(stacks)
    per_chip = np.zeros((len(field.points), places))
    for panel in panels(field, places, total=stacks.sum(), smallest=stacks.min()):
        window = per_chip[:, panel.first : panel.first + panel.size]
        window += panel.ringing_by_count()[:, : window.shape[1]]
    return np.clip(stacks[:, None] * field.to_players(per_chip), 0, 1)


def what_if_values(states: Floats, elsewhere: Floats, prizes: Floats) -> Floats:
    """States × seats: values at one table, computing the part of the positive stacks `elsewhere` only once.

    A zero stack gets 0: the caller knows which place it took.
    """
    paid, seats = paid_places(prizes), states.shape[1]
    if paid == 0 or not states.any():
        return np.zeros_like(states)
    total = states.sum(axis=1).max() + elsewhere.sum()
    states = states / total
    smallest, places = states[states > 0].min(), min(paid, seats)
    if len(elsewhere) == 0:
        times, weights = time_grid(1, smallest, places)
        return table_values(states, times, weights, prizes[:places, None, None])

    nodes = []
    for panel in panels(Bands(elsewhere / total), paid, total=1, smallest=smallest):
        reachable = np.zeros(panel.size + places - 1)
        left = prizes[panel.first : panel.first + len(reachable)]
        reachable[: len(left)] = left
        nodes.append((panel.times, panel.weights, panel.expected(sliding_window_view(reachable, panel.size))))
    times, weights, expected = (np.concatenate(part) for part in zip(*nodes, strict=True))
    return table_values(states, times, weights, expected.T[:, None, :])
