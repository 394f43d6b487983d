"""The value of each way that a hand can end, with the prizes and the bounties kept apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..basics.arrays import Floats
from ..hands.settlement import Outcome
from ..spots.spot import Spot
from .heads import Heads
from .models import BountyMoney, States, TableIcm

# Values are good to about 1e-13, so a smaller relative difference than this is rounding and not a gain.
_NOTHING = 1e-10


@dataclass(frozen=True)
class Values:
    """Outcomes × seats. Replacing `heads` values the same outcomes under other bounties."""

    states: States
    chips_in_play: float
    prize_money: Floats
    has_prizes: bool
    heads: Heads

    @property
    def chips(self) -> Floats:
        """The stacks."""
        return self.states.stacks

    @property
    def without_bounties(self) -> Floats:
        """ICM, or chips where there are no prizes."""
        return self.prize_money if self.has_prizes else self.chips

    @property
    def bounty_cash(self) -> Floats:
        """Bounty money won in this hand."""
        return BountyMoney(self.heads, self.chips_in_play).cash(self.states)

    def worth(self, *, future_bounties: bool = True) -> Floats:
        """Everything at stake."""
        if not self.heads.pool:
            return self.without_bounties
        return self.prize_money + BountyMoney(self.heads, self.chips_in_play, future_bounties).values(self.states)


def value_outcomes(spot: Spot, outcomes: Sequence[Outcome]) -> Values:
    """What each seat is worth after each outcome of a hand that began at `spot`."""
    states = States.after(outcomes)
    prize_money = TableIcm(spot).values(states)
    return Values(states, float(spot.stacks.sum()), prize_money, bool(spot.prizes.any()), Heads.of(spot))


def break_even(alternative: Floats, win: Floats, lose: Floats) -> Floats:
    """The chance of winning at which a gamble is worth its alternative: `(alternative − lose) / (win − lose)`.

    NaN where winning is no better than losing.
    """
    return np.asarray((alternative - lose) / gain(win, over=lose))


def gain(value: Floats, *, over: Floats) -> Floats:
    """How much more `value` is than `over`, or NaN where it is not measurably more."""
    return np.where(value - over > _NOTHING * np.abs(value), value - over, np.nan)
