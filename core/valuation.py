"""Valuing a state of the tournament: in chips, by ICM, or by ICM plus bounties. Every value comes from here."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arrays import Floats
from .bounties.heads import Heads
from .hands.settlement import Outcome
from .icm.fields import what_if_values
from .icm.inputs import prizes_for
from .spots.spot import Spot

# Values are good to about 1e-13, so a smaller relative difference than this is rounding and not a gain.
_NOTHING = 1e-10


@dataclass(frozen=True)
class Values:
    """Outcomes × seats, in parts, so that callers can add up the model they want."""

    chips: Floats
    without_bounties: Floats  # ICM; chips where there are no prizes
    prize_money: Floats
    bounty_cash: Floats  # won in this hand
    bounty_share: Floats  # of the pool that is left, in proportion to chips
    has_bounties: bool

    @property
    def total(self) -> Floats:
        """The full model."""
        return self.this_hand_only + self.bounty_share

    @property
    def this_hand_only(self) -> Floats:
        """Counting bounties won in this hand, but none won later."""
        return self.prize_money + self.bounty_cash if self.has_bounties else self.without_bounties


def value_outcomes(spot: Spot, outcomes: Sequence[Outcome]) -> Values:
    """What each seat is worth after each outcome of a hand that began at `spot`."""
    chips = np.array([outcome.stacks for outcome in outcomes])
    has_prizes = bool(spot.prizes.any())
    prize_money = _prize_money(spot, chips) if has_prizes else np.zeros_like(chips)

    heads = Heads.of(spot)
    cash = np.zeros_like(chips)
    for row, outcome in zip(cash, outcomes, strict=True):
        for victim, winners in outcome.knockouts:
            row[list(winners)] += heads.cash[victim] / len(winners)
    share = chips / spot.stacks.sum() * (heads.pool - cash.sum(axis=1, keepdims=True))
    return Values(chips, prize_money if has_prizes else chips, prize_money, cash, share, heads.pool > 0)


def break_even(alternative: Floats, win: Floats, lose: Floats) -> Floats:
    """The chance of winning at which a gamble is worth its alternative. NaN where winning is no better than losing."""
    return np.asarray((alternative - lose) / gain(win, over=lose))


def gain(value: Floats, *, over: Floats) -> Floats:
    """How much more `value` is than `over`, or NaN where it is not measurably more."""
    return np.where(value - over > _NOTHING * np.abs(value), value - over, np.nan)


def _prize_money(spot: Spot, chips: Floats) -> Floats:
    before, elsewhere = spot.stacks[: spot.seats], spot.stacks[spot.seats :]
    prizes = prizes_for(spot.prizes, len(spot.stacks))
    distinct, of_outcome = np.unique(chips, axis=0, return_inverse=True)
    money = what_if_values(distinct, elsewhere[elsewhere > 0], prizes)
    # Of players who bust together the larger starting stack finishes higher, and equal stacks share those prizes.
    for row, stacks in zip(money, distinct, strict=True):
        place = int(np.count_nonzero(stacks) + np.count_nonzero(elsewhere))
        for start in sorted(set(before[stacks == 0]), reverse=True):
            group = (stacks == 0) & (before == start)
            end = place + group.sum() if start > 0 else len(prizes)
            row[group], place = prizes[place:end].mean(), end
    return money[of_outcome.ravel()]
