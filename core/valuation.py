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
    """Outcomes × seats, kept in parts. Replacing `heads` values the same outcomes under other bounties."""

    chips: Floats
    chip_share: Floats
    prize_money: Floats  # by ICM
    has_prizes: bool
    knockouts: Floats  # outcomes × winners × victims: each winner's share of each bounty
    heads: Heads

    @property
    def without_bounties(self) -> Floats:
        """ICM, or chips where there are no prizes."""
        return self.prize_money if self.has_prizes else self.chips

    @property
    def bounty_cash(self) -> Floats:
        """Bounty money won in this hand."""
        return self.knockouts @ self.heads.cash

    def worth(self, *, future_bounties: bool = True) -> Floats:
        """ICM, plus bounty cash won in this hand, plus the bounty pool that is left in proportion to chips."""
        if not self.heads.pool:
            return self.without_bounties
        cash = self.bounty_cash
        left = self.heads.pool - cash.sum(axis=1, keepdims=True) if future_bounties else 0.0
        return self.prize_money + cash + self.chip_share * left


def value_outcomes(spot: Spot, outcomes: Sequence[Outcome]) -> Values:
    """What each seat is worth after each outcome of a hand that began at `spot`."""
    chips = np.array([outcome.stacks for outcome in outcomes])
    has_prizes = bool(spot.prizes.any())
    prize_money = _prize_money(spot, chips) if has_prizes else np.zeros_like(chips)
    knockouts = np.zeros((len(outcomes), spot.seats, spot.seats))
    for shares, outcome in zip(knockouts, outcomes, strict=True):
        for victim, winners in outcome.knockouts:
            shares[list(winners), victim] = 1 / len(winners)
    return Values(chips, chips / spot.stacks.sum(), prize_money, has_prizes, knockouts, Heads.of(spot))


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
