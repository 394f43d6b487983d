"""One hand's decision, gathered into a tree that a person can read."""

from dataclasses import dataclass

import numpy as np

from ...cards.orders import Order, finishing_orders
from .decision import Decision

RESULTS = ("win", "tie", "side_pot", "lose")


@dataclass(frozen=True)
class Leaf:
    """A result for the hero. `side_pot` is losing to one opponent without finishing alone in last place."""

    result: str
    chance: float  # of getting here from the start
    value: float


@dataclass(frozen=True)
class Branch:
    """A showdown against `opponents`; none means that everyone folded."""

    opponents: tuple[int, ...]
    leaves: tuple[Leaf, ...]

    @property
    def chance(self) -> float:
        """The chance of this showdown."""
        return sum(leaf.chance for leaf in self.leaves)

    @property
    def value(self) -> float:
        """The hero's average value in it."""
        return sum(leaf.chance * leaf.value for leaf in self.leaves) / self.chance


def branches(decision: Decision, hand: int, model: str) -> list[Branch]:
    """Each showdown that can happen, fewest opponents first, and likeliest first among those."""
    values, found, start = decision.game.hero_values(model, 0), [], 0
    for ending in decision.game.entering:
        orders = finishing_orders(len(ending.seats))
        span = slice(start, start + len(orders))
        leaves = zip(map(_result, orders), decision.entering[hand, span], values[span], strict=False)
        found.append(Branch(ending.seats[1:], merged([Leaf(result, float(p), float(v)) for result, p, v in leaves])))
        start = span.stop
    return sorted((branch for branch in found if branch.leaves), key=lambda b: (len(b.opponents), -b.chance))


def merged(leaves: list[Leaf]) -> tuple[Leaf, ...]:
    """One leaf for each result that can happen, with the average value."""
    groups = ([leaf for leaf in leaves if leaf.result == result and leaf.chance > 0] for result in RESULTS)
    return tuple(
        Leaf(group[0].result, sum(chances), float(np.average([leaf.value for leaf in group], weights=chances)))
        for group in groups
        if (chances := [leaf.chance for leaf in group])
    )


def _result(order: Order) -> str:
    if order[0] == 0:
        return "win" if order.count(0) == 1 else "tie"
    return "lose" if order[0] == max(order) and order.count(order[0]) == 1 else "side_pot"
