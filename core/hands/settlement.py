"""Settling a hand: side pots, ties, who busts and who knocked them out. Every all-in result comes from here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from ..basics.figures import exact
from .actions import PREFLOP
from .betting import Betting
from .rake import NO_RAKE, Rake

Ranking: TypeAlias = Sequence[Collection[int]]  # the live seats from best hand to worst, with tied seats grouped


@dataclass(frozen=True)
class Outcome:
    """The stacks after a hand, and for each seat that busted, the seats that share its bounty."""

    stacks: tuple[float, ...]
    knockouts: tuple[tuple[int, tuple[int, ...]], ...] = ()


class _Pot(NamedTuple):
    level: Decimal  # the stake that it takes to be in it
    chips: Decimal
    payers: frozenset[int]


class Pots:
    """A hand's main pot and side pots, which can be paid out for any finishing order.

    A hand that is won before the flop pays no rake, and nor does a bet that nobody called.
    """

    def __init__(self, betting: Betting, rake: Rake, *, is_contested: bool) -> None:
        """`is_contested` says that two or more hands are left."""
        seats = range(len(betting.stacks))
        self._stakes = [betting.stake(seat) for seat in seats]
        self._behind = [betting.behind(seat) for seat in seats]
        self._all_in = [seat for seat in seats if self._behind[seat] == 0 < betting.stacks[seat]]
        self._pots = []

        # An ante paid for the whole table sits in the main pot, and does not count as its payer's stake.
        dead = sum(betting.antes, Decimal(0)) if betting.table_ante else Decimal(0)
        floor = Decimal(0)
        sees_flop = betting.street > PREFLOP or is_contested
        may_rake = exact(rake.cap) if rake.rate and sees_flop else Decimal(0)
        for level in sorted({floor, *self._stakes}):
            payers = frozenset(seat for seat in seats if self._stakes[seat] >= level)
            chips = (level - floor) * len(payers) + dead
            if may_rake and len(payers) > 1:
                raked = min(exact(rake.rate) * chips, may_rake)
                chips -= raked
                may_rake -= raked
            self._pots.append(_Pot(level, chips, payers))
            floor = level
            dead = Decimal(0)

    def paid_out(self, ranking: Ranking) -> Outcome:
        """The outcome of one finishing order."""
        stacks = self._behind.copy()
        takers: dict[Decimal, tuple[int, ...]] = {}
        for level, chips, payers in self._pots:
            # Chips that no live hand has matched go back to whoever bet the most.
            winners = _best_among(payers, ranking) or tuple(sorted(self._pots[-1].payers))
            for seat in winners:
                stacks[seat] += chips / len(winners)
            takers[level] = winners
        knockouts = tuple((seat, takers[self._stakes[seat]]) for seat in self._all_in if stacks[seat] == 0)
        return Outcome(tuple(map(float, stacks)), knockouts)


def settle(betting: Betting, ranking: Ranking, rake: Rake = NO_RAKE) -> Outcome:
    """Pay out the pots for one finishing order."""
    return Pots(betting, rake, is_contested=sum(map(len, ranking)) > 1).paid_out(ranking)


def _best_among(seats: frozenset[int], ranking: Ranking) -> tuple[int, ...]:
    """Those of the seats that have the best hand. Empty if all of them have folded."""
    for tied in ranking:
        if not seats.isdisjoint(tied):
            return tuple(filter(seats.__contains__, tied))
    return ()
