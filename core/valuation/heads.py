"""The bounty money in a spot."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..basics.arrays import Floats
from ..spots.parts import Bounties
from ..spots.spot import Spot

# In these formats every knockout is worth the same on average, so heads need not be listed.
POOLED_KINDS = ("mystery", "super")


@dataclass(frozen=True)
class Heads:
    """Each seat's whole head, and all bounty money left."""

    whole: Floats
    cash_share: float
    pool: float
    started: bool

    @property
    def cash(self) -> Floats:
        """What knocking out each seat pays in this hand."""
        return self.whole * (self.cash_share if self.started else 0.0)

    @classmethod
    def of(cls, spot: Spot) -> Self:
        """Heads with no `bounties` entry are standard knockouts."""
        rules = spot.bounties or Bounties()
        listed = [player for player in spot.listed if player.bounty is not None]
        unlisted = spot.players_left - sum(player.stack > 0 for player in listed)
        started = rules.start_at is None or spot.players_left <= rules.start_at
        # Until bounties begin, a head is what each player will get when they do.
        sharing = unlisted if started else unlisted * (rules.start_at or 0) / spot.players_left
        average = rules.elsewhere / sharing if unlisted and rules.kind.lower() in POOLED_KINDS else 0.0
        whole = np.array([average if player.bounty is None else player.bounty for player in spot.players])
        pool = sum(player.bounty or 0.0 for player in listed) + rules.elsewhere
        return cls(whole, rules.cash_share, pool, started)
