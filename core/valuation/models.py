"""Equity models: what a set of stacks is worth. Every value in money comes from one of these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from ..basics import checks
from ..basics.arrays import Floats
from ..hands.settlement import Outcome
from ..icm.equity import icm_equity
from ..icm.fields import what_if_values
from ..icm.inputs import prizes_for
from ..spots.spot import Spot
from .heads import Heads

MODEL_NAMES = {"chips": "Chips", "icm": "ICM", "bounties": "ICM with bounties"}


@dataclass(frozen=True)
class States:
    """Many ways that the chips could stand."""

    stacks: Floats  # states × seats
    knockouts: Floats | None = None  # states × winners × victims: each winner's share of each bounty

    @classmethod
    def after(cls, outcomes: Sequence[Outcome]) -> Self:
        """One state for each way that a hand can end."""
        stacks = np.array([outcome.stacks for outcome in outcomes])
        knockouts = np.zeros((*stacks.shape, stacks.shape[1]))
        for shares, outcome in zip(knockouts, outcomes, strict=True):
            for victim, winners in outcome.knockouts:
                shares[list(winners), victim] = 1 / len(winners)
        return cls(stacks, knockouts)


class EquityModel(Protocol):
    """A rule for turning chips into value."""

    def values(self, states: States) -> Floats:
        """States × seats."""


def stack_values(model: EquityModel, stacks: Floats) -> Floats:
    """The values of one list of stacks."""
    values: Floats = model.values(States(stacks[None]))[0]
    return values


class Chips:
    """A chip is worth a chip, as in a cash game."""

    def values(self, states: States) -> Floats:
        return states.stacks


@dataclass(frozen=True)
class PowerUtility:
    """A stack is worth `chips^(1 − γ)`, whatever the others have."""

    gamma: float

    def values(self, states: States) -> Floats:
        return np.asarray(states.stacks ** (1 - checks.amount(self.gamma, "γ", least=-3, most=0.99)))


@dataclass(frozen=True)
class Icm:
    """The Independent Chip Model, where each state lists everyone left.

    Of those not yet placed, player i takes the best open place with chance s_i / Σ s_j (Malmuth and Harville).
    """

    prizes: Floats

    def values(self, states: States) -> Floats:
        return np.array([icm_equity(stacks, self.prizes) for stacks in states.stacks])


@dataclass(frozen=True)
class TableIcm:
    """The same model, for states of one table that began a hand at `spot`. The rest of the field is computed once.

    Of players who bust together the larger starting stack finishes higher, and equal stacks share those prizes.
    """

    spot: Spot

    def values(self, states: States) -> Floats:
        before, elsewhere = np.split(self.spot.stacks, [self.spot.seats])
        if not self.spot.prizes.any():
            return np.zeros_like(states.stacks)
        prizes = prizes_for(self.spot.prizes, len(self.spot.stacks))
        distinct, of_state = np.unique(states.stacks, axis=0, return_inverse=True)
        money = what_if_values(distinct, elsewhere[elsewhere > 0], prizes)
        for row, stacks in zip(money, distinct, strict=True):
            place = int(np.count_nonzero(stacks) + np.count_nonzero(elsewhere))
            for start in sorted(set(before[stacks == 0]), reverse=True):
                group = (stacks == 0) & (before == start)
                end = place + group.sum() if start > 0 else len(prizes)
                row[group], place = prizes[place:end].mean(), end
        return money[of_state.ravel()]


@dataclass(frozen=True)
class BountyMoney:
    """The bounty money alone: `cash won in this hand + (s_i / S) × the pool left`, with S the chips in play.

    This is the proportional model that HoldemResources and GTO Wizard use. Without `future`, only the cash counts.
    """

    heads: Heads
    chips_in_play: float
    future: bool = True

    def cash(self, states: States) -> Floats:
        """What knockouts pay in this hand."""
        return np.zeros_like(states.stacks) if states.knockouts is None else states.knockouts @ self.heads.cash

    def values(self, states: States) -> Floats:
        cash = self.cash(states)
        left = self.heads.pool - cash.sum(axis=1, keepdims=True) if self.future else 0.0
        return cash + states.stacks / self.chips_in_play * left


@dataclass(frozen=True)
class WithBounties:
    """Any model of the prizes, with the bounties on top."""

    prizes: EquityModel
    bounties: BountyMoney

    def values(self, states: States) -> Floats:
        return self.prizes.values(states) + self.bounties.values(states)


def model_for(spot: Spot) -> EquityModel:
    """The model that counts everything at stake at the spot's table."""
    name = model_names(spot)[-1]
    if name == "bounties":
        return WithBounties(TableIcm(spot), BountyMoney(Heads.of(spot), float(spot.stacks.sum())))
    return TableIcm(spot) if name == "icm" else Chips()


def model_names(spot: Spot) -> tuple[str, ...]:
    """Chips, then each of `MODEL_NAMES` that differs from it here. The last counts everything."""
    return ("chips", *["icm"] * bool(spot.prizes.any()), *["bounties"] * (Heads.of(spot).pool > 0))


def under_model(spot: Spot, name: str) -> Spot:
    """The spot with only what that model counts."""
    return spot.in_chips() if name == "chips" else spot.without_bounties() if name == "icm" else spot
