"""How likely each ending is, given the opponents' ranges.

A showdown's result has exact card removal among the hands in it. The chance that a player calls allows for the hero's
cards, but not for those of others.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...basics.arrays import Floats
from ...cards import tables
from ...cards.deck import COMBOS_IN_HAND
from ...cards.equity import deals_by_order
from ...cards.orders import finishing_orders
from ...cards.ranges import Range
from ...cards.tables import Hands
from .endings import Ending


@dataclass(frozen=True)
class Reads:
    """For each seat, what it holds so far, what it calls with, and what it calls with when two are already in."""

    holds: tuple[Range, ...]
    calls: tuple[Range, ...]
    overcalls: tuple[Range, ...]

    @cached_property
    def calling(self) -> Floats:
        """First or second caller × seat × hand: how often a player gets here with that hand and calls."""
        held, *calls = ([hands.frequencies for hands in kind] for kind in (self.holds, self.calls, self.overcalls))
        return np.asarray(np.minimum(held, calls))

    def call_chances(self, combos: Floats) -> Floats:
        """The same, as a chance for each row of combos left in the deck."""
        return _ratio(self.calling @ combos.T, np.array([hands.frequencies for hands in self.holds]) @ combos.T)

    def at_showdown(self, ending: Ending, seat: int) -> Floats:
        """A player's frequencies, given that the hand ended this way."""
        called = [choice for choice in ending.choices if choice.seat == seat]
        return self.calling[int(called[0].overcall), seat] if called else self.holds[seat].frequencies


def with_hero(endings: Sequence[Ending], reads: Reads, hands: Hands) -> Floats:
    """The hero's hands × all the endings' outcomes. A row is NaN where that hand cannot be dealt here."""
    calls = reads.call_chances(tables.opposing_combos()[hands])
    opponents = [[reads.at_showdown(ending, seat) for seat in ending.seats[1:]] for ending in endings]
    distinct = {frequencies.tobytes(): frequencies for pair in opponents if len(pair) == 2 for frequencies in pair}
    row_of = {key: row for row, key in enumerate(distinct)}
    three_way = tables.three_way(np.array([*distinct.values()]), hands) if distinct else np.empty(0)

    chances = []
    for ending, ranges in zip(endings, opponents, strict=True):
        if len(ranges) == 2:
            deals = three_way[row_of[ranges[0].tobytes()], row_of[ranges[1].tobytes()]]
        else:
            deals = tables.heads_up(ranges[0], hands) if ranges else np.ones((calls.shape[-1], 1))
        chances.append(_ratio(deals, deals.sum(axis=1, keepdims=True)) * _reached(ending, calls)[:, None])
    # A line that the cards make impossible is dropped, so what remains is scaled up.
    joined = np.concatenate(chances, axis=1)
    total = joined.sum(axis=1, keepdims=True)
    return np.where(total > 0, _ratio(joined, total), np.nan)


def without_hero(endings: Sequence[Ending], reads: Reads) -> Floats:
    """The chance of each outcome after the hero folds, ignoring the hero's cards."""
    # Every ending lists the same player first, so the table is read for that range only once.
    against_first: Floats | None = None
    calls = reads.call_chances(COMBOS_IN_HAND[None].astype(np.float64))
    chances = []
    for ending in endings:
        ranges = [reads.at_showdown(ending, seat) for seat in ending.seats]
        if len(ranges) == 3:
            against_first = tables.three_way_for(ranges[0]) if against_first is None else against_first
            deals = against_first @ ranges[2] @ ranges[1]
        else:
            deals = deals_by_order(ranges) if len(ranges) == 2 else np.ones(1)
        chances.append(_ratio(deals, deals.sum()) * _reached(ending, calls))
    joined = np.concatenate(chances)
    return _ratio(joined, joined.sum())


def as_typed(endings: Sequence[Ending], villain: int, equity: float, call_chance: float) -> Floats:
    """One opponent, a fixed equity with no ties, and a fixed chance of a call. Everyone else folds."""
    chances = []
    for ending in endings:
        reached = 1.0
        for choice in ending.choices:
            calls = call_chance if choice.seat == villain else 0.0
            reached *= calls if choice.calls else 1 - calls
        by_order = {(0,): 1.0, (0, 1): equity, (1, 0): 1 - equity}
        chances += [reached * by_order.get(order, 0.0) for order in finishing_orders(len(ending.seats))]
    return np.array(chances)


def _reached(ending: Ending, calls: Floats) -> Floats:
    """The chance of the ending's calls and folds."""
    reached = np.ones(calls.shape[-1])
    for choice in ending.choices:
        chance = calls[int(choice.overcall), choice.seat]
        reached *= chance if choice.calls else 1 - chance
    return reached


def _ratio(part: Floats, whole: Floats | float) -> Floats:
    return np.asarray(part / np.where(whole > 0, whole, 1))
