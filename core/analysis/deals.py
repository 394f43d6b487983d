"""Splitting the prize money by agreement. Bounties stay outside a deal.

With n players, prizes that total P, the smallest of them m, and a share c of the chips, a player takes their ICM
value; `m + c × (P − n × m)` by chip chop; or `P / n` by an even chop.
"""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike

from ..basics import checks
from ..basics.arrays import Floats, frozen
from ..basics.errors import InputError
from ..basics.figures import exact, figure
from ..basics.rounding import round_to_total
from ..icm.inputs import checked_stacks, prizes_for
from ..valuation.models import EquityModel, Icm, States, stack_values


@dataclass(frozen=True)
class ChipChop:
    """Everyone gets the next prize due, and the rest is split in proportion to chips."""

    prizes: Floats

    def values(self, states: States) -> Floats:
        due = self.prizes.min()
        return np.asarray(due + (self.prizes - due).sum() * states.stacks / states.stacks.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class EvenChop:
    """Everyone gets the same."""

    prizes: Floats

    def values(self, states: States) -> Floats:
        return np.full(states.stacks.shape, self.prizes.mean())


METHODS: dict[str, Callable[[Floats], EquityModel]] = {"icm": Icm, "chip_chop": ChipChop, "even": EvenChop}


@dataclass(frozen=True)
class Deal:
    """What each player is paid now. The amounts add up to `total`, and the winner later takes `left_to_play`."""

    amounts: Floats
    total: float
    left_to_play: float
    above_first_prize: tuple[int, ...]  # players who could end up with more than winning pays
    below_next_prize: tuple[int, ...]  # players whom rounding leaves with less than they are sure of


def deal(
    stacks: ArrayLike, payouts: ArrayLike, *, method: str = "icm", left_to_play: float = 0, unit: float = 0.01
) -> Deal:
    """Split the prizes by `icm`, `chip_chop` (the next prize due each, the rest by chips) or `even`.

    `left_to_play` comes off first prize before the split. A player with no chips gets their place's prize.

    >>> deal([5000, 3000, 2000], [500, 300, 200], unit=5).amounts.tolist()
    [385.0, 325.0, 290.0]
    """
    checks.choice(method, "The deal method", METHODS)
    unit = checks.positive(unit, "The rounding unit")
    chips = checked_stacks(stacks)
    full_prizes = prizes_for(payouts, len(chips))
    prizes = _less_left_to_play(full_prizes, checks.amount(left_to_play, "The money left to play for"))

    # Leaders first, so that a tie for the last unit goes to the larger stack.
    order = np.argsort(-chips, kind="stable")
    left = int(np.count_nonzero(chips))
    playing, out = order[:left], order[left:]
    amounts = np.zeros(len(chips))
    shares = stack_values(METHODS[method](prizes[:left]), chips[playing])
    amounts[playing] = round_to_total(shares, _sum(prizes[:left]), unit)
    if len(out):
        amounts[out] = round_to_total(np.full(len(out), prizes[left:].mean()), _sum(prizes[left:]), min(unit, 0.01))
    return Deal(
        frozen(amounts),
        float(_sum(prizes)),
        float(left_to_play),
        above_first_prize=tuple(np.flatnonzero(amounts > prizes.max()).tolist()),
        below_next_prize=tuple(np.flatnonzero((chips > 0) & (amounts < prizes[:left].min())).tolist()),
    )


def _less_left_to_play(prizes: Floats, left_to_play: float) -> Floats:
    gap = max(exact(prizes[0]) - exact(prizes[1] if len(prizes) > 1 else 0), Decimal(0))
    if exact(left_to_play) > gap:
        raise InputError(
            f"Leaving {figure(left_to_play)} to play for would put first prize below second. "
            f"Leave {figure(gap)} or less."
        )
    return np.concatenate([[float(exact(prizes[0]) - exact(left_to_play))], prizes[1:]])


def _sum(prizes: Floats) -> Decimal:
    return sum(map(exact, prizes), Decimal(0))
