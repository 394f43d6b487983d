"""Settling a hand: side pots, ties, who busts and who knocked them out. Every all-in result comes from here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from .betting import Betting


@dataclass(frozen=True)
class Outcome:
    """The stacks after a hand, and for each seat that busted, the seats that share its bounty."""

    stacks: tuple[float, ...]
    knockouts: tuple[tuple[int, tuple[int, ...]], ...] = ()


def settle(betting: Betting, ranking: Sequence[Collection[int]]) -> Outcome:
    """Pay out the pots. `ranking` lists the live seats from best hand to worst, with tied seats grouped."""
    seats = range(len(betting.stacks))
    # A big-blind ante is for the whole table, so it sits in the main pot and does not count as its payer's stake.
    dead = sum(betting.antes, Decimal(0)) if betting.big_blind_ante else Decimal(0)
    stakes = [betting.bets[seat] + (0 if betting.big_blind_ante else betting.antes[seat]) for seat in seats]
    stacks = [betting.behind(seat) for seat in seats]
    takers: dict[Decimal, tuple[int, ...]] = {}

    floor = Decimal(0)
    for level in sorted({floor, *stakes}):
        payers = [seat for seat in seats if stakes[seat] >= level]
        contenders = (tuple(seat for seat in group if stakes[seat] >= level) for group in ranking)
        # Chips that no live hand has matched go back to whoever bet the most.
        winners = next(filter(None, contenders), None) or tuple(seat for seat in payers if stakes[seat] == max(stakes))
        for seat in winners:
            stacks[seat] += ((level - floor) * len(payers) + dead) / len(winners)
        takers[level] = winners
        floor, dead = level, Decimal(0)

    busted = [seat for seat in seats if stacks[seat] == 0 < betting.stacks[seat]]
    return Outcome(tuple(map(float, stacks)), tuple((seat, takers[stakes[seat]]) for seat in busted))
