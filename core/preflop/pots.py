"""Settling a tree's pots in every way that matters, thousands at a time.

The rules are those of `hands/settlement.py`, which works on one hand in exact decimals.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints
from ..hands.betting import Betting
from ..hands.rake import Rake
from ..valuation.states import States


@dataclass(frozen=True)
class Pots:
    """Some ways for one hand's betting to end before the flop. Arrays are pot × seat."""

    stacks: Floats  # of each seat: the most that it could have at stake
    stakes: Floats  # see `Betting.stake`. They leave out any part of a bet that nobody matched
    behind: Floats  # once that part is given back
    is_live: NDArray[np.bool_]
    totals: Floats  # of each pot: all that was put in, matched or not
    dead: float  # an ante that was paid for the whole table

    @classmethod
    def of(cls, bettings: Sequence[Betting]) -> Self:
        """The ends of one hand, which therefore share their stacks and antes."""
        start = bettings[0]
        seats = range(len(start.stacks))
        most = np.array([start.most(seat) for seat in seats], float)
        antes = np.array(start.antes, float)
        bets = np.array([[*map(float, betting.bets)] for betting in bettings])
        is_live = np.array([[seat not in betting.folded for seat in seats] for betting in bettings])
        matched = np.minimum(bets, np.sort(bets, axis=1)[:, -2, None])
        return cls(
            stacks=most if start.table_ante else most + antes,
            stakes=matched if start.table_ante else matched + antes,
            behind=most - matched,
            is_live=is_live,
            totals=bets.sum(axis=1) + antes.sum(),
            dead=float(antes.sum()) if start.table_ante else 0.0,
        )

    def paid_out(self, pots: Ints, places: Floats, rake: Rake) -> States:
        """The state after each of these pots. `places` is state × seat: lower is better, and equal is a tie."""
        stakes = self.stakes[pots]
        is_live = self.is_live[pots]
        places = np.where(is_live, places, np.inf)
        stacks = self.behind[pots]
        is_all_in = stacks == 0
        takers = np.zeros((*stacks.shape, stacks.shape[1]))  # state × winner × seat: of the last pot that it is in
        rake_left = np.where(is_live.sum(axis=1) > 1, rake.cap, 0)

        floor = np.zeros(len(pots))
        dead = self.dead
        for level in np.sort(stakes, axis=1).T:
            payers = stakes >= level[:, None]
            chips = (level - floor) * payers.sum(axis=1) + dead
            raked = np.minimum(rake.rate * chips, rake_left) * (payers.sum(axis=1) > 1)
            rake_left = rake_left - raked
            winners = payers & (places == np.where(payers, places, np.inf).min(axis=1, keepdims=True))
            shares = winners / winners.sum(axis=1, keepdims=True)
            stacks += shares * (chips - raked)[:, None]
            states, seats = np.nonzero((stakes == level[:, None]) & is_all_in)
            takers[states, :, seats] = shares[states]
            floor = level
            dead = 0
        is_busted = (stacks == 0) & is_live
        return States(stacks, takers * is_busted[:, None])
