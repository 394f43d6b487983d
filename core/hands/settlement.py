"""Settling a hand: side pots, ties, who busts and who knocked them out."""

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


def settle(betting: Betting, ranking: Ranking, rake: Rake = NO_RAKE) -> Outcome:
    """Pay out the pots for one finishing order. A hand that is won before the flop pays no rake."""
    seats = range(len(betting.stacks))
    is_contested = sum(map(len, ranking)) > 1
    pots = _pots(betting, rake if betting.street > PREFLOP or is_contested else NO_RAKE)
    stacks = [betting.behind(seat) for seat in seats]
    all_in = [seat for seat in seats if stacks[seat] == 0 < betting.stacks[seat]]
    takers: dict[Decimal, tuple[int, ...]] = {}
    for level, chips, payers in pots:
        # Chips that no live hand has matched go back to whoever bet the most.
        winners = _best_among(payers, ranking) or tuple(sorted(pots[-1].payers))
        for seat in winners:
            stacks[seat] += chips / len(winners)
        takers[level] = winners
    knockouts = tuple((seat, takers[betting.stake(seat)]) for seat in all_in if stacks[seat] == 0)
    return Outcome(tuple(map(float, stacks)), knockouts)


def _pots(betting: Betting, rake: Rake) -> list[_Pot]:
    """The main pot and the side pots. A bet that nobody called pays no rake."""
    stakes = [betting.stake(seat) for seat in range(len(betting.stacks))]
    # An ante paid for the whole table sits in the main pot, and does not count as its payer's stake.
    dead = sum(betting.antes, Decimal(0)) if betting.table_ante else Decimal(0)
    floor = Decimal(0)
    may_rake = exact(rake.cap) if rake.rate else Decimal(0)
    pots = []
    for level in sorted({floor, *stakes}):
        payers = frozenset(seat for seat, stake in enumerate(stakes) if stake >= level)
        chips = (level - floor) * len(payers) + dead
        if may_rake and len(payers) > 1:
            raked = min(exact(rake.rate) * chips, may_rake)
            chips -= raked
            may_rake -= raked
        pots.append(_Pot(level, chips, payers))
        floor = level
        dead = Decimal(0)
    return pots


def _best_among(seats: frozenset[int], ranking: Ranking) -> tuple[int, ...]:
    """Those of the seats that have the best hand. Empty if all of them have folded."""
    for tied in ranking:
        if not seats.isdisjoint(tied):
            return tuple(filter(seats.__contains__, tied))
    return ()
