"""A solved table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from ..basics.arrays import Floats, Ints
from ..cards.deck import HANDS
from ..cards.ranges import Range
from .play import Played
from .tree import Tree, Turn

Entry = TypeVar("Entry")
Key = tuple[int, tuple[int, ...]]
CLOSE_BIG_BLINDS = 0.05


class ByTurn(Mapping[Key, Entry], Generic[Entry]):
    """An entry for each decision, looked up as `[seat, facing]`. `unchosen` answers for a seat that has no choice."""

    def __init__(self, tree: Tree, entry: Callable[[int], Entry], unchosen: Callable[[bool], Entry]) -> None:
        self._tree, self._entry, self._unchosen = tree, entry, unchosen

    def __getitem__(self, key: Key) -> Entry:
        turn = self._tree.turn(key)
        if turn in self._tree.index:
            return self._entry(self._tree.index[turn])
        return self._unchosen(self._tree.stays_without_choosing(turn))

    def __contains__(self, key: object) -> bool:
        try:
            return self._tree.turn(key) in self._tree.index
        except KeyError:
            return False

    def __iter__(self) -> Iterator[Turn]:
        return iter(self._tree.turns)

    def __len__(self) -> int:
        return len(self._tree.turns)


@dataclass(frozen=True, eq=False)
class Solution:
    """Amounts are in money, or in chips if the spot has no prizes and no bounties."""

    values: Floats  # of each seat
    gap: float  # the most that any seat gains by changing its unlocked decisions
    converged: bool
    warnings: tuple[str, ...]
    big_blind_value: float
    tree: Tree
    frequencies: Floats  # turn × hand
    played: Played

    @property
    def strategy(self) -> ByTurn[Range]:
        """The hands that go all-in."""
        return ByTurn(self.tree, lambda n: Range.of_hands(self.frequencies[n]), lambda stays: Range.top(stays))

    @property
    def gains(self) -> ByTurn[Floats]:
        """Each of the 169 hands' gain over folding."""
        return ByTurn(self.tree, lambda n: self.played.gains[n] * self.big_blind_value, lambda _: np.zeros(HANDS))

    @property
    def reached(self) -> ByTurn[float]:
        """The share of deals in which the decision comes up."""
        return ByTurn(self.tree, lambda n: float(self.played.reach[n].sum()), lambda _: 0.0)

    def close_hands(self, turn: Key) -> Ints:
        """The hands so near the edge that either action will do."""
        n = self.tree.index[self.tree.turn(turn)]
        return np.flatnonzero(np.abs(self.played.gains[n]) < CLOSE_BIG_BLINDS)

    def most_changed(self, before: "Solution", count: int) -> list[Turn]:
        """The decisions at which the most deals are now played differently, of those that changed at all."""
        change = np.abs(self.frequencies - before.frequencies)
        weight = (change * (self.played.reach + before.played.reach)).sum(axis=1)
        return [self.tree.turns[n] for n in np.argsort(-weight, kind="stable") if change[n].max() > 0.25][:count]
