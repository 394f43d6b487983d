"""What every ending of a tree is worth to every seat.

The full price of the showdowns is too slow to find at every step. So a step uses a quick one, plus the difference
between the two at the ranges that were last priced in full.
A *showing* is one player at an ending that has two or more.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from ..basics.arrays import LANES, Floats, Ints, Singles, aligned_zeros
from ..cards.deck import HANDS
from ..cards.multiway import DEALT, heads_up_pots, others_of, surplus_ranks
from ..cards.opponents import Opponents
from ..cards.padding import WIDTH, by_hand
from ..cards.reading import as_tables, read
from .flops import Duels, Flops, descriptions
from .focus import Focus
from .kernels.arrays import DESCRIPTION_WIDTH, NONE, Prices, Ranges
from .layout import Layout
from .payoffs import Payoff, Payoffs
from .showdowns import Priced, Showdowns

_SETS_AT_ONCE = 4000  # players × sets × endings, which keeps a batch's arrays in the processor's cache


class Endings:
    """The endings of one tree, with their present prices."""

    def __init__(self, layout: Layout, payoffs: Payoffs) -> None:
        self._held = layout.held_at_end
        paid = payoffs.of(layout.endings)
        self._groups = _by_number_of_players(paid)
        self.sees_flop = np.array([payoff.sees_flop for payoff in paid])
        self.shown_at = _joined([group.endings.repeat(group.seats.shape[1]) for group in self._groups])
        self.shown_by = _joined([group.seats for group in self._groups])
        # By showing: those that are let off the three-way table, and those of them that did need it.
        self.too_rare = np.zeros(len(self.shown_at), bool)
        self.left_rough = np.zeros(len(self.shown_at), bool)
        self.prices = self._empty_prices(paid)
        for group in self._groups:
            self._set_prices(group, *group.evenly_priced())

        self.flops = self._flops(paid)
        # For each row shown: every hand's heads-up equity against it, then its mean description.
        self._summaries = aligned_zeros((len(self.prices.shown_rows), WIDTH + DESCRIPTION_WIDTH), np.float32)
        self._spare = aligned_zeros((1 << layout.seats, LANES), np.float32)

    def focus_on(self, decisions: Ints, endings: Ints) -> Focus:
        """A focus on these decisions and endings."""
        showings = np.flatnonzero(np.isin(self.shown_at, endings))
        duels = np.flatnonzero(np.isin(self.flops.endings if self.flops else (), endings))
        return Focus(decisions, showings, np.unique(self._own_place[showings]), duels)

    def write_values(self, ranges: Ranges, focus: Focus, pace: float, values: Singles) -> None:
        """Fill in the focus's rows of showing × hand, for ranges that may have moved since they were priced."""
        self._summarise(ranges, focus)
        self._add_quick_prices(ranges, focus, 1.0, values)
        if self.flops:
            self.flops.play(focus.duels, ranges, self._summaries, values, pace)

    def from_play(self, ranges: Ranges, focus: Focus) -> Singles:
        """Showing × hand: the part of the value that comes from playing on after the flop."""
        gains = by_hand(len(self.shown_at))
        if self.flops:
            self._summarise(ranges, focus)
            self.flops.play(focus.duels, ranges, self._summaries, gains)
        return gains

    def reprice(self, ranges: Ranges, focus: Focus, hand_chances: Singles) -> None:
        """Make `prices` right for these ranges, at the endings in focus. `hand_chances` is showing × hand."""
        prices = self.prices
        for batch, showings, priced in self.showdowns(ranges, focus, hand_chances):
            opponents = prices.first_opponent[showings][..., None] + np.arange(showings.shape[1] - 1)
            self._set_prices(batch, priced.by_set, priced.averages)
            prices.correction[showings, :HANDS] = priced.by_hand
            prices.narrowness[opponents] = ranges.narrowness[prices.shown_rows[prices.opponents[opponents]]]
        self._summarise(ranges, focus)
        self._add_quick_prices(ranges, focus, -1.0, prices.correction)
        if self.flops:
            self.flops.play(focus.duels, ranges, self._summaries, by_hand(len(self.shown_at)))
            np.add.at(prices.averages, self.flops.endings[focus.duels], self.flops.averages()[focus.duels])

    def showdowns(
        self, ranges: Ranges, focus: Focus, hand_chances: Singles
    ) -> Iterator[tuple[Showdowns, Ints, Priced]]:
        """Batches of the endings in focus, each with its showings, priced as if the cards were simply dealt out."""
        shapes = ranges.shapes[:, :HANDS]
        surplus = surplus_ranks(shapes)
        for batch in self._batches(self.shown_at[focus.showings]):
            showings = self.prices.showing[batch.endings[:, None], batch.seats]
            rows = self._held[batch.endings[:, None], batch.seats]
            distinct_rows, places = np.unique(rows, return_inverse=True)
            opponents = Opponents(shapes[distinct_rows], rows.shape[1])
            folded = surplus[self._held[batch.endings]].sum(axis=1) - surplus[rows].sum(axis=1)
            needs_table = batch.narrowly_opposed(shapes[rows])
            self.left_rough[showings] = needs_table & self.too_rare[showings]
            gets_table = needs_table & ~self.too_rare[showings]
            priced = batch.priced(opponents, places, shapes[rows], folded, hand_chances[showings], gets_table)
            yield batch, showings, priced

    def _set_prices(self, showdowns: Showdowns, by_set: Singles, averages: Floats) -> None:
        prices = self.prices
        showings = prices.showing[showdowns.endings[:, None], showdowns.seats]
        prices.by_set[prices.first_set[showings][..., None] + np.arange(by_set.shape[2])] = by_set
        prices.averages[showdowns.endings] = averages

    def _batches(self, endings: Ints) -> Iterator[Showdowns]:
        for group in self._groups:
            players = group.seats.shape[1]
            size = max(1, _SETS_AT_ONCE // (players << (players - 1)))
            chosen = np.flatnonzero(np.isin(group.endings, endings))
            for first in range(0, len(chosen), size):
                yield group.part(chosen[first : first + size])

    def _add_quick_prices(self, ranges: Ranges, focus: Focus, sign: float, values: Singles) -> None:
        from .kernels.showdowns import add_quick_prices

        add_quick_prices(self.prices, focus.showings, ranges, self._summaries, sign, self._spare, values)

    def _summarise(self, ranges: Ranges, focus: Focus) -> None:
        from .kernels.showdowns import find_equities

        read(_summarising_table(), ranges.shapes, self.prices.shown_rows, focus.places, self._summaries)
        find_equities(focus.places, self.prices.shown_rows, ranges.unblocked, self._summaries)

    def _flops(self, paid: list[Payoff]) -> Flops | None:
        by_ending = {ending: payoff.duels for ending, payoff in enumerate(paid) if payoff.duels}
        if not by_ending:
            return None
        duels = Duels.joined(list(by_ending.values()))
        endings = np.repeat(list(by_ending), [len(each.ratio) for each in by_ending.values()])
        showings = self.prices.showing[endings[:, None], duels.seats]
        places = self._own_place[showings]
        return Flops(duels, endings, showings, places, self.prices.shown_rows[places])

    def _empty_prices(self, paid: list[Payoff]) -> Prices:
        showing = np.full(self._held.shape, NONE)
        showing[self.shown_at, self.shown_by] = np.arange(len(self.shown_at))
        shown_rows, self._own_place = np.unique(self._held[self.shown_at, self.shown_by], return_inverse=True)
        opponents = []
        for group in self._groups:
            places = self._own_place[showing[group.endings[:, None], group.seats]]
            opponents.append(places[:, others_of(places.shape[1])])
        players = np.array([len(payoff.seats) for payoff in paid])
        faced = players[self.shown_at] - 1
        first_set = np.append(0, np.cumsum(1 << faced))
        return Prices(
            averages=np.array([payoff.results[0] for payoff in paid]),
            showing=showing,
            correction=by_hand(len(self.shown_at)),
            first_set=first_set,
            by_set=np.zeros(first_set[-1], np.float32),
            first_opponent=np.append(0, np.cumsum(faced)),
            opponents=_joined(opponents),
            shown_rows=shown_rows,
            narrowness=np.ones(faced.sum()),
        )


def _by_number_of_players(paid: list[Payoff]) -> list[Showdowns]:
    """The endings with two or more players, those with fewer first."""
    players = np.array([len(payoff.seats) for payoff in paid])
    groups = []
    for count in np.unique(players[players > 1]):
        endings = np.flatnonzero(players == count)
        groups.append(Showdowns.of(endings, [paid[ending] for ending in endings]))
    return groups


@cache
def _summarising_table() -> Singles:
    table = np.zeros((HANDS, WIDTH + DESCRIPTION_WIDTH), np.float32)
    table[:, :HANDS] = heads_up_pots()
    table[:, WIDTH:] = (descriptions()[:, :HANDS] * DEALT).T
    return as_tables(table[None])


def _joined(parts: list[Ints]) -> Ints:
    return np.concatenate([np.zeros(0, np.int64), *(part.ravel() for part in parts)])
