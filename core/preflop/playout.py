"""What happens when everyone follows given strategies: each line's chance, and each option's value for each hand.

Card removal between every two players counts, folded or not. It is exact for each pair, and is multiplied across pairs.
The kernels are imported where they are used, so that `import core` does not load Numba.
"""

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import LANES, Floats, Singles
from ..cards.deck import HANDS
from ..cards.padding import by_hand, widened
from .endings import Endings
from .focus import Focus, influential
from .kernels.arrays import NONE, Ranges, RangeWork, SeatValues, deck
from .layout import Layout
from .payoffs import Payoffs


class Playout:
    """Plays one tree. A strategy is option × hand, padded as the kernels want it.

    The three-way table is slow to read, so it is spared where a player's opponents take their line in under
    `exact_from` of all deals.
    """

    def __init__(self, layout: Layout, payoffs: Payoffs, start: Singles, exact_from: float = 0) -> None:
        """`start` is seat × hand: the ranges at the root, each averaging 1."""
        self.layout = layout
        self.endings = Endings(layout, payoffs)
        self.whole = self.endings.focus_on(np.arange(len(layout.decisions)), np.arange(len(layout.endings)))
        self.base = payoffs.base
        self._start = widened(start)
        self._exact_from = exact_from
        self._pair_factors = np.ones((layout.options, layout.seats), np.float32)
        self._work = RangeWork(by_hand(1), np.zeros((1, LANES), np.float32))
        self._seat_values = _seat_values(layout, self.endings, only_own_stack_counts=payoffs.only_own_stack_counts)
        self._live_values = self._seat_values._replace(at=np.where(layout.has_folded, NONE, self._seat_values.at))

    def main_lines(self, ranges: Ranges, *, with_sketched: bool = False) -> Focus:
        """A focus on the lines that have some influence with these ranges."""
        return self.endings.focus_on(*influential(self.layout, self.taken(ranges), with_sketched=with_sketched))

    def ranges(
        self, strategy: Singles, slips: Singles, *, focus: Focus | None = None, reuse: Ranges | None = None
    ) -> Ranges:
        """Each seat's range after each option.

        `slips` are added to the strategy, so that no option is quite never taken. `reuse` is written over.
        """
        from .kernels.ranges import spread_ranges

        rows = self.layout.seats + self.layout.options
        ranges = reuse or Ranges(by_hand(rows), np.ones(rows), np.ones(rows), np.ones(rows), by_hand(rows))
        ranges.shapes[: self.layout.seats] = self._start
        in_focus = (focus or self.whole).decisions
        spread_ranges(self.layout.arrays, in_focus, deck(), strategy, slips, ranges, self._work)
        return ranges

    def reprice(self, ranges: Ranges, focus: Focus | None = None) -> None:
        """Bring up to date what is too slow for every step: how ranges block each other, and the focus's showdowns."""
        from .kernels.ranges import find_pair_factors

        find_pair_factors(self.layout.arrays, deck(), ranges, self._pair_factors)
        endings = self.endings
        own_width = ranges.widths[self.layout.held_at_end[endings.shown_at, endings.shown_by]]
        opponents_reach = self.ending_chances(ranges)[endings.shown_at] / own_width
        endings.too_rare = opponents_reach < self._exact_from
        endings.reprice(ranges, focus or self.whole, self.hand_chances(ranges))

    def hand_chances(self, ranges: Ranges) -> Singles:
        """Showing × hand: the player's chance of holding it, given every seat's range at that ending."""
        from .kernels.ranges import find_hand_chances

        chances = by_hand(len(self.endings.shown_at))
        held = self.layout.held_at_end[self.endings.shown_at]
        find_hand_chances(held, self.endings.shown_by, deck(), ranges, chances)
        return chances[:, :HANDS]

    def taken(self, ranges: Ranges) -> Floats:
        """How often each option is taken at its decision."""
        layout = self.layout
        weights = ranges.shares[layout.seats :] * self._pair_factors.prod(axis=1)
        return np.asarray(weights / np.bincount(layout.decision_of, weights)[layout.decision_of])

    def taken_against(self, ranges: Ranges, seat: int) -> Floats:
        """Option × hand: how often each option is taken at its decision, when the seat holds the hand."""
        layout = self.layout
        by_others = ranges.shares[layout.seats :] * self._pair_factors.prod(axis=1) / self._pair_factors[:, seat]
        weights = by_others[:, None] * ranges.unblocked[layout.seats :, :HANDS]
        return np.asarray(weights / np.add.reduceat(weights, layout.first_option[:-1])[layout.decision_of])

    def option_chances(self, ranges: Ranges) -> Floats:
        """The share of deals in which each option is taken."""
        return self.layout.along(self.taken(ranges))

    def ending_chances(self, ranges: Ranges) -> Floats:
        """The share of deals that come to each ending."""
        with_root = np.append(self.option_chances(ranges), 1.0)  # where NONE, which is −1, finds it
        return with_root[self.layout.option_before_ending]

    def roughly_priced(self, ranges: Ranges) -> Floats:
        """For each decision, the chance, summed over its options, of a showdown that was spared the three-way table."""
        layout = self.layout
        endings = self.endings
        last_option = layout.held_at_end[endings.shown_at, endings.shown_by] - layout.seats
        spared = np.flatnonzero(endings.left_rough & (last_option >= 0))
        options = last_option[spared]
        chances = self.ending_chances(ranges)[endings.shown_at[spared]] / self.option_chances(ranges)[options]
        return np.bincount(layout.decision_of[options], chances, len(layout.decisions)).astype(np.float64)

    def values(
        self,
        strategy: Singles,
        ranges: Ranges,
        *,
        is_free: NDArray[np.bool_] | None = None,
        pace: float = 1,
        focus: Focus | None = None,
        with_folded: bool = True,
        reuse: Singles | None = None,
    ) -> Singles:
        """Option × hand, in big blinds. At its later decisions, a seat takes the best of the options that are free.

        Unless `with_folded`, a seat that has folded keeps the values that it last had.
        """
        from .kernels.values import find_values

        layout = self.layout
        values = by_hand(layout.options) if reuse is None else reuse
        focus = focus or self.whole
        self.endings.write_values(ranges, focus, pace, self._seat_values.rows)
        find_values(
            layout.arrays,
            focus.decisions,
            ranges,
            self._pair_factors,
            self.endings.prices.averages,
            strategy,
            np.zeros(layout.options, np.bool_) if is_free is None else is_free,
            self._seat_values if with_folded else self._live_values,
            values,
        )
        return values


def _seat_values(layout: Layout, endings: Endings, *, only_own_stack_counts: bool) -> SeatValues:
    """Give a row to each seat at each decision after one of its own, unless it has folded and its value is settled."""
    held = layout.arrays.held
    is_wanted = held >= layout.seats
    if only_own_stack_counts:
        is_wanted &= ~layout.has_folded
    zeros = len(endings.shown_at)
    at = np.where(is_wanted, zeros + is_wanted.cumsum().reshape(held.shape), NONE)

    ends_the_hand = (layout.decision_after == NONE)[:, None]
    after = np.where(ends_the_hand, endings.prices.showing[layout.ending_after], at[layout.decision_after])
    after[after == NONE] = zeros
    work = np.zeros((3, np.diff(layout.first_option).max(initial=1)), np.float32)
    return SeatValues(by_hand(zeros + 1 + is_wanted.sum()), zeros, at, after, layout.ending_after, *work)
