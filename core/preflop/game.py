"""The tree with what each line pays."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..basics.arrays import Floats
from ..basics.errors import InputError
from ..cards.orders import finishing_orders, ranking
from ..hands.rake import Rake
from ..hands.settlement import settle
from ..spots.spot import Spot
from ..valuation.heads import Heads
from ..valuation.models import States, model_for, model_names
from .tree import Tree


@dataclass(frozen=True, eq=False)
class Game:
    """`payoffs[line]` is finishing orders × seats, in big blinds over `base`."""

    tree: Tree
    payoffs: tuple[Floats, ...]
    base: Floats
    big_blind: float  # its worth: in chips, or as its share of the money that is still played for

    @classmethod
    def of(cls, spot: Spot, rake: Rake) -> Self:
        """Settle and value every finishing order of every line."""
        tree = Tree.of(spot)
        assert spot.blinds
        outcomes = [
            [settle(line.betting, ranking(order, line.seats), rake) for order in finishing_orders(len(line.seats))]
            for line in tree.lines
        ]
        big_blind = spot.blinds.big
        if model_names(spot) != ("chips",):
            if rake.rate:
                raise InputError(
                    "Rake is for cash games, and this spot has prizes or bounties. Remove one or the other."
                )
            prizes = np.zeros(spot.players_left)
            prizes[: len(spot.prizes)] = spot.prizes[: spot.players_left]
            contested = float((prizes - prizes.min()).sum()) + Heads.of(spot).pool
            big_blind *= (contested or float(prizes.sum()) or 1) / float(spot.stacks.sum())
        worth = model_for(spot).values(States.after([outcome for line in outcomes for outcome in line]))
        by_line = np.split((worth - worth[0]) / big_blind, np.cumsum([len(line) for line in outcomes])[:-1])
        return cls(tree, tuple(by_line), worth[0], big_blind)
