"""ICM for a field of any size, and for what-ifs at one table inside it."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..basics.arrays import Floats
from .bands import Bands
from .counts import panels
from .few_players import table_values, time_grid
from .inputs import paid_places
from .subsets import MOST_PLAYERS, subset_values

_STACK_STEP = 256.0
_COARSE = 1e-7
_COARSE_FROM = 300  # states, which only a solver asks for


def field_values(stacks: Floats, prizes: Floats) -> Floats:
    """Every player's value, for a ladder or for rows of them. Stacks are positive; `prizes` has only paid places."""
    field = Bands(stacks)
    per_chip = np.zeros((*prizes.shape[:-1], len(field.points)))
    for panel in panels(field, prizes.shape[-1], total=stacks.sum(), smallest=stacks.min()):
        per_chip += panel.ringing(prizes[..., panel.first : panel.first + panel.size])
    return stacks * field.to_players(per_chip.T).T


def field_finishes(stacks: Floats, places: int) -> Floats:
    """Each player's chance of each of the first `places` places. Stacks are positive."""
    field = Bands(stacks)
    per_chip = np.zeros((len(field.points), places))
    for panel in panels(field, places, total=stacks.sum(), smallest=stacks.min()):
        window = per_chip[:, panel.first : panel.first + panel.size]
        window += panel.ringing_by_count()[:, : window.shape[1]]
    return np.clip(stacks[:, None] * field.to_players(per_chip), 0, 1)


@dataclass(frozen=True)
class Surroundings:
    """What the players at other tables do to the prizes of one table. Times are per share of all chips."""

    total: float
    times: Floats
    weights: Floats
    prizes: Floats  # place at the table × 1 × time

    @classmethod
    def of(cls, elsewhere: Floats, prizes: Floats, seats: int, chips: float, smallest: float) -> Self:
        """The surroundings of a table with so many `chips`, and no stack below `smallest`. Some place must be paid."""
        total = chips + elsewhere.sum()
        paid = paid_places(prizes)
        times = []
        weights = []
        expected = []  # time × place at the table
        for panel in panels(Bands(elsewhere / total), paid, total=1, smallest=smallest / total):
            reachable = np.zeros(panel.size + min(paid, seats) - 1)
            left = prizes[panel.first : panel.first + len(reachable)]
            reachable[: len(left)] = left
            times.append(panel.times)
            weights.append(panel.weights)
            expected.append(panel.expected(sliding_window_view(reachable, panel.size)))
        return cls(total, np.concatenate(times), np.concatenate(weights), np.concatenate(expected).T[:, None, :])

    def values(self, states: Floats) -> Floats:
        """States × seats: the value of each of these stacks at the table. A zero stack gets 0."""
        return table_values(states / self.total, self.times, self.weights, self.prizes[: states.shape[1]])

    def coarse(self, chips: float, smallest: float) -> Self:
        """The same surroundings at a tenth of the times or fewer, for values good to about seven digits.

        The table enters only through `exp(−x t)`, for sums x of its stacks. A pivoted QR picks the times from which the
        others follow (an interpolative decomposition: Cheng, Gimbutas, Martinsson and Rokhlin, 2005).
        """
        from scipy.linalg import qr, solve_triangular

        sums = np.concatenate([np.geomspace(smallest, chips, 80), np.linspace(smallest, chips, 40)]) / self.total
        curves = sums[:, None] * np.exp(-sums[:, None] * self.times) * self.weights
        triangle, order = qr(curves, mode="r", pivoting=True)
        kept = np.count_nonzero(np.abs(np.diag(triangle)) > _COARSE * abs(triangle[0, 0]))
        mix = solve_triangular(triangle[:kept, :kept], triangle[:kept])
        return type(self)(
            self.total, self.times[order[:kept]], self.weights[order[:kept]], self.prizes[..., order] @ mix.T
        )


def what_if_values(states: Floats, elsewhere: Floats, prizes: Floats) -> Floats:
    """States × seats: values at one table, computing the part of the positive stacks `elsewhere` only once.

    A zero stack gets 0: the caller knows which place it took. Hundreds of states get seven digits, and not twelve.
    """
    paid = paid_places(prizes)
    if not paid or not states.any():
        return np.zeros_like(states)
    seats = states.shape[1]
    table_prizes = prizes[: min(paid, seats)]
    if len(elsewhere) == 0 and seats <= MOST_PLAYERS:
        return subset_values(states, table_prizes) * (states > 0)
    chips = states.sum(axis=1).max()
    smallest = states[states > 0].min()
    if len(elsewhere) == 0:
        times, weights = time_grid(chips, smallest, paid)
        return table_values(states, times, weights, table_prizes[:, None, None])
    # A solver asks again and again about one table. These two only choose the times, so they can be rounded to match.
    most = float(f"{chips:.6g}")
    least = _STACK_STEP ** math.floor(math.log(smallest, _STACK_STEP))
    field = _surroundings(elsewhere.astype(float).tobytes(), prizes.astype(float).tobytes(), seats, most, least)
    if len(states) >= _COARSE_FROM:
        field = field.coarse(chips, smallest)
    return field.values(states)


@lru_cache(maxsize=4)
def _surroundings(elsewhere: bytes, prizes: bytes, seats: int, chips: float, smallest: float) -> Surroundings:
    return Surroundings.of(np.frombuffer(elsewhere), np.frombuffer(prizes), seats, chips, smallest)


def busted_prizes(before: Floats, after: Floats, elsewhere: int, prizes: Floats) -> Floats:
    """States × seats: what those who have just busted are paid, with so many players left `elsewhere`.

    Of players who bust together the larger starting stack finishes higher, and equal stacks share those prizes.
    """
    busted = (after == 0) & (before > 0)
    states, seats = np.nonzero(busted)  # one entry for each bust
    lost = np.where(busted, before, 0)[states]  # bust × seat: the stacks that are lost in the same state
    own = lost[np.arange(len(seats)), seats, None]
    best_place = elsewhere + np.count_nonzero(after[states], axis=1) + (lost > own).sum(axis=1)  # counted from 0
    tied = (lost == own).sum(axis=1)

    window = prizes[elsewhere : elsewhere + after.shape[1]]
    places = elsewhere + np.arange(len(window))
    shares_place = (best_place[:, None] <= places) & (places < (best_place + tied)[:, None])
    paid = np.zeros_like(after)
    paid[states, seats] = shares_place @ window / tied
    return paid
