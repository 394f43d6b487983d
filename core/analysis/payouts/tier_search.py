"""A beam search for the tiers and round amounts closest to an ideal curve. Money is in cents.

Tiers are added from the top. Each partial ladder is ranked by its error so far, plus the least error that the tiers it
has left could make, plus the cost of spreading its surplus or shortfall over the places left. At every depth each one
tries to finish exactly with one or two more tiers.
"""

from typing import NamedTuple

import numpy as np

from ...basics.arrays import Floats, Ints
from .round_numbers import Rounding

_EVERY_END_UP_TO = 45
_END_GROWTH = 1.07
_CANDIDATES_PER_DEPTH = 40_000
_NEAR_MISSES = 40

Tiers = tuple[Ints, Ints]  # sizes and amounts


class _Beam(NamedTuple):
    """Partial ladders with the same number of tiers."""

    sizes: Ints  # ladders × tiers
    amounts: Ints
    end: Ints  # index into the grid of places where a tier may end
    money: Ints  # still to pay
    error: Floats

    def take(self, rows: Ints) -> "_Beam":
        return _Beam(self.sizes[rows], self.amounts[rows], self.end[rows], self.money[rows], self.error[rows])


def closest_tiers(ideal: Floats, pool: int, first: int, min_cash: int, max_tiers: int) -> Tiers | None:
    """Falling round amounts in tiers that never shrink. One tier is odd only if no all-round ladder is found."""
    return _Search(ideal, min_cash, min(max_tiers, len(ideal))).run(pool, first)


class _Search:
    def __init__(self, ideal: Floats, min_cash: int, max_tiers: int) -> None:
        self.places, self.min_cash, self.max_tiers = len(ideal), min_cash, max_tiers
        self.rounding = Rounding.to_round_numbers(min_cash)
        self.sums, self.squares = np.append(0, np.cumsum(ideal)), np.append(0, np.cumsum(ideal**2))
        growing = np.ceil(_EVERY_END_UP_TO * _END_GROWTH ** np.arange(160))
        self.ends = np.unique(np.minimum([*range(_EVERY_END_UP_TO), *growing], self.places)).astype(np.int64)

        # For a tier from one end to another: four amounts near the ideal mean, and the error of each.
        starts, stops = self.ends[:, None], self.ends[None, :]
        mean = (self.sums[stops] - self.sums[starts]) / np.maximum(stops - starts, 1)
        self.options = self.rounding.around(mean, 2)
        errors = self._error(starts[..., None], stops[..., None], self.options)
        self.errors = np.where((stops > starts)[..., None] & (self.options >= min_cash), errors, np.inf)

        # least[k, end]: the least error of the places after `end` in k tiers, ignoring the total and the order.
        best = self.errors.min(axis=2)
        least = [np.where(self.ends == self.places, 0.0, np.inf)]
        for _ in range(max_tiers):
            least.append(np.minimum(least[-1], (best + least[-1]).min(axis=1)))
        self.least = np.minimum(least, 1e3 * self.squares[-1])
        self.exact: tuple[float, Tiers] | None = None
        self.near_misses: list[tuple[Ints, Ints]] = []

    def run(self, pool: int, first: int) -> Tiers | None:
        sharing = np.flatnonzero((self.ends > 0) & (self.ends <= self.places // 2) & (self.ends * first <= pool))
        sizes = self.ends[sharing]
        beam = _Beam(
            sizes[:, None], np.full((len(sizes), 1), first), sharing, pool - sizes * first, self._error(0, sizes, first)
        )
        width = _CANDIDATES_PER_DEPTH * 12 // (len(self.ends) * max(self.max_tiers, 12))
        for depth in range(1, self.max_tiers):
            if len(beam.end) == 0:
                break
            self._finish(beam, self.max_tiers - depth)
            beam = self._extend(beam, self.max_tiers - depth - 1, width)
        return self.exact[1] if self.exact else self._with_odd_tier(pool)

    def _error(self, start: Ints | int, stop: Ints | int, amount: Ints | int) -> Floats:
        """The squared distance from the ideal of paying `amount` to the places after `start`, up to `stop`."""
        paid = np.asarray(amount, dtype=np.float64)
        ideal, squares = self.sums[stop] - self.sums[start], self.squares[stop] - self.squares[start]
        return np.asarray(squares - 2 * paid * ideal + paid**2 * np.subtract(stop, start))

    def _extend(self, beam: _Beam, tiers_left: int, width: int) -> _Beam:
        sizes, left = self.ends - self.ends[beam.end][:, None], self.places - self.ends
        parent, end = np.nonzero((sizes >= beam.sizes[:, -1:]) & (left >= sizes) & (tiers_left > 0))
        size, left, amounts = sizes[parent, end][:, None], left[end][:, None], self.options[beam.end[parent], end]
        money = beam.money[parent, None] - size * amounts
        error = beam.error[parent, None] + self.errors[beam.end[parent], end]
        surplus = money - (self.sums[-1] - self.sums[self.ends[end], None])
        rank = error + self.least[tiers_left, end, None] + surplus**2 / left
        viable = (amounts < beam.amounts[parent, -1:]) & (money >= left * self.min_cash) & (money < left * amounts)
        row, option = np.nonzero(viable & (error < (self.exact[0] if self.exact else np.inf)))

        order = np.argsort(rank[row, option], kind="stable")[: 4 * width]
        row, option = row[order], option[order]
        grown = _Beam(
            np.column_stack([beam.sizes[parent[row]], size[row]]),
            np.column_stack([beam.amounts[parent[row]], amounts[row, option]]),
            end[row],
            money[row, option],
            error[row, option],
        )
        # Of ladders with the same future, only the best so far matters.
        futures = np.column_stack([grown.end, grown.money, grown.sizes[:, -1], grown.amounts[:, -1]])
        return grown.take(np.sort(np.unique(futures, axis=0, return_index=True)[1])[:width])

    def _finish(self, beam: _Beam, tiers_left: int) -> None:
        """Try `upper` for some of the places left and `lower` for the rest, or one amount for all of them."""
        start = self.ends[beam.end][:, None, None]
        left, money = self.places - start, beam.money[:, None, None]
        around = self.rounding.around(beam.money / left.ravel(), 6)
        lower, upper = around[:, :6, None], around[:, None, 6:]
        count = (money - left * lower) // np.maximum(upper - lower, 1)
        two_tiers = (tiers_left > 1) & (upper < beam.amounts[:, -1, None, None])
        count = np.where(two_tiers & (count >= beam.sizes[:, -1, None, None]), np.minimum(count, left // 2), 0)
        count = np.where(count >= beam.sizes[:, -1, None, None], count, 0)
        spare = money - count * upper - (left - count) * lower
        error = beam.error[:, None, None] + self._error(start, start + count, upper)
        error += self._error(start + count, self.places, lower)
        usable = lower < beam.amounts[:, -1, None, None]

        def ladder(index: int) -> Tiers:
            row, low, high = np.unravel_index(index, count.shape)
            many = count[row, low, high]
            sizes = np.append(beam.sizes[row], [many, left[row, 0, 0] - many])
            return sizes[sizes > 0], np.append(beam.amounts[row], [upper[row, 0, high], lower[row, low, 0]])[sizes > 0]

        exact = np.where(usable & (lower >= self.min_cash) & (spare == 0), error, np.inf)
        if exact.min() < (self.exact[0] if self.exact else np.inf):
            self.exact = float(exact.min()), ladder(int(exact.argmin()))
        if not self.exact:
            # What is spare may go to one place, or be shared out if it lifts the last tier to the min-cash.
            shared = (spare % ((left - count) * self.rounding.unit) == 0) & (
                spare >= (left - count) * (self.min_cash - lower)
            )
            on_one = np.where(usable & (lower >= self.min_cash), error + spare.astype(np.float64) ** 2, np.inf)
            for scores in (on_one, np.where(usable & shared, error, np.inf)):
                best = np.argsort(scores, axis=None)[:_NEAR_MISSES]
                self.near_misses += [ladder(int(index)) for index in best if np.isfinite(scores.flat[index])]

    def _with_odd_tier(self, pool: int) -> Tiers | None:
        found: list[tuple[float, Tiers]] = []
        step = self.rounding.unit if pool % self.rounding.unit == 0 else 1
        for sizes, amounts in self.near_misses:
            spare, stops = pool - int(sizes @ amounts), np.cumsum(sizes)
            raised = amounts + spare // sizes
            fits = (spare % (sizes * step) == 0) & (raised < np.append(0, amounts[:-1])) & (raised >= self.min_cash)
            fits[:-1] &= amounts[-1] >= self.min_cash
            errors = self._error(stops - sizes, stops, amounts)
            totals = np.where(fits, errors.sum() - errors + self._error(stops - sizes, stops, raised), np.inf)
            if fits.any():
                odd = np.arange(len(sizes)) == totals.argmin()
                found.append((float(totals.min()), (sizes, np.where(odd, raised, amounts))))
        return min(found, key=lambda option: option[0])[1] if found else None
