"""What the lines that end in a showdown pay, for each hand and on average.

Arrays run line × role × hand, where a role is a place in the line's `seats`.
"""

from functools import cache

import numpy as np

from ..basics.arrays import Floats, Ints, Singles
from ..cards import tables
from ..cards.deck import COMBOS_IN_HAND, HANDS
from ..cards.orders import finishing_orders, pot_shares, reseated
from .game import Game

# For each role: the opponent whose range the table is read for, then the role itself, then the other opponent.
# First ranges are what costs time, and a table has few different shoves and first calls.
_READ_AS = ((1, 0, 2), (0, 1, 2), (1, 2, 0))


class Showdowns:
    """The lines with some number of players left. `rows[line, seat]` says which range a seat holds in a line."""

    def __init__(self, game: Game, rows: Ints, players: int) -> None:
        self.lines = np.flatnonzero([len(line.seats) == players for line in game.tree.lines])
        self.seats = np.array([game.tree.lines[n].seats for n in self.lines], np.int64).reshape(-1, players)
        self.rows = rows[self.lines[:, None], self.seats]
        shape = (len(self.lines), len(finishing_orders(players)), rows.shape[1])
        self.payoffs = np.array([game.payoffs[n] for n in self.lines]).reshape(shape)
        self.own_payoffs = np.take_along_axis(self.payoffs, self.seats[:, None, :], axis=2).transpose(0, 2, 1)

    def _averages(self, ranges: Singles, deals: Floats | Singles) -> Floats:
        """Line × seat, from the first role's ranges and its deals by order and hand."""
        by_order = deals.astype(np.float64, copy=False) @ (ranges * COMBOS_IN_HAND)[:, :, None]
        return np.asarray((by_order * self.payoffs).sum(axis=1) / by_order.sum(axis=1))


class HeadsUp(Showdowns):
    """Read from the exact table every time."""

    def __init__(self, game: Game, rows: Ints) -> None:
        super().__init__(game, rows, 2)
        self._by_own_order = self.own_payoffs.astype(np.float32)
        self._by_own_order[:, 1] = self.own_payoffs[:, 1, reseated((1, 0))]

    def values(self, held: Singles) -> tuple[Singles, Floats]:
        """By hand and on average, given each role's range."""
        table = tables.heads_up_by_opponent().reshape(HANDS, -1)
        deals = (held[:, ::-1].reshape(-1, HANDS) @ table).reshape(-1, 2, 3, HANDS)
        by_hand = (self._by_own_order[:, :, None] @ deals)[:, :, 0] / deals.sum(axis=2)
        return by_hand, self._averages(held[:, 0], deals[:, 0])


class ThreeWay(Showdowns):
    """The table is too large to read on every step. Between reads, values move with the heads-up equities."""

    def __init__(self, game: Game, rows: Ints) -> None:
        super().__init__(game, rows, 3)
        self._opponents = np.stack([self.rows[:, [read[at] for read in _READ_AS]] for at in (0, 2)])
        self._distinct, places = np.unique(self._opponents, return_inverse=True)
        self._places = places.reshape(self._opponents.shape)
        self._by_read_order = np.stack(
            [self.own_payoffs[:, role, reseated(read)] for role, read in enumerate(_READ_AS)], axis=1
        )
        beats_both, beats_first, beats_third, beats_neither = (
            self._by_read_order[:, :, [finishing_orders(3).index(order) for order in orders]].mean(
                axis=2, dtype=np.float32
            )
            for orders in (((1, 0, 2), (2, 0, 1)), ((2, 1, 0),), ((0, 1, 2),), ((0, 2, 1), (1, 2, 0)))
        )
        self._slopes = (beats_first - beats_neither)[..., None], (beats_third - beats_neither)[..., None]
        self._both = (beats_both - beats_first - beats_third + beats_neither)[..., None]
        # A hand that beats one opponent is likelier to beat the other: three equal hands each win 1/4 + 1/12.
        self._level = beats_neither[..., None] + self._both / 12
        self.averages = self.payoffs.mean(axis=1)

    def values(self, ranges: Singles) -> Singles:
        """By hand. They are the table's own values for the ranges of the last `read_table`."""
        both = ranges[self._distinct] @ _equity_and_deals()
        first, third = (both[:, :HANDS] / both[:, HANDS:])[self._places]
        return np.asarray(self._level + self._slopes[0] * first + (self._slopes[1] + self._both * first) * third)

    def read_table(self, ranges: Singles) -> None:
        """Make `values` and `averages` agree with the table for these ranges."""
        if not len(self.lines):
            return
        first, third = self._opponents.reshape(2, -1)
        deals = tables.three_way_pairs(ranges, first, third).reshape(len(self.lines), 3, -1, HANDS)
        by_hand = (self._by_read_order[:, :, None] @ deals)[:, :, 0] / deals.sum(axis=2)
        self._level = (self._level + by_hand - self.values(ranges)).astype(np.float32)
        self.averages = self._averages(ranges[self.rows[:, 1]], deals[:, 1])


@cache
def _equity_and_deals() -> Singles:
    """An opposing hand × (the pots won against it by each hand, then the deals)."""
    deals = tables.heads_up_by_opponent()
    shares = np.array([pot_shares(order)[0] for order in finishing_orders(2)], np.float32)
    return np.hstack([shares @ deals, deals.sum(axis=1)])
