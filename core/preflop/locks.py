"""Options whose ranges are fixed. The other options of the same decision share the hands that are left."""

import numpy as np

from ..basics.arrays import Singles
from ..cards.deck import HANDS
from .game import Game
from .layout import Layout


class Locks:
    """A game's locks, as rows of a strategy. Where two of one decision overlap, the later takes the hands."""

    def __init__(self, game: Game, layout: Layout, *, apply: bool = True) -> None:
        self._layout, at = layout, {node.state.history: n for n, node in enumerate(layout.decisions)}
        fixed: dict[int, Singles] = {}
        left: dict[int, Singles] = {}
        for lock in reversed(game.locks) if apply else ():
            if (decision := at.get(lock.line)) is not None:
                row, free = layout.options_of(decision).start + lock.option, left.get(decision, np.float32(1))
                fixed[row] = np.minimum(lock.hands.rows[0], free)
                left[decision] = free - fixed[row]
        if game.other_values:
            fixed[0] = np.zeros(HANDS, np.float32)
        self.rows, self._fixed = np.array([*fixed], np.int64), np.array([*fixed.values()]).reshape(-1, HANDS)
        self._sharing = np.flatnonzero(np.isin(layout.decision_of, [*left]))
        self._left = np.array([left[n] for n in layout.decision_of[self._sharing]], np.float32).reshape(-1, HANDS)

    def mixed(self, weights: Singles) -> Singles:
        """Each decision's unlocked options, in proportion to their weights."""
        weights[self.rows] = 0
        weights /= np.maximum(self._layout.by_decision.of(weights), 1e-30)[self._layout.decision_of]
        return weights

    def applied(self, mixed: Singles) -> Singles:
        """The strategy, from the mix of its unlocked options."""
        if not len(self.rows):
            return mixed
        strategy = mixed.copy()
        strategy[self._sharing] *= self._left
        strategy[self.rows] = self._fixed
        return strategy

    def losses(self, values: Singles) -> Singles:
        """What each option gives up against the best that is not locked."""
        unlocked = values.copy()
        unlocked[self.rows] = -1e30
        return np.asarray(self._layout.best(unlocked)[self._layout.decision_of] - values)

    def reply(self, values: Singles) -> Singles:
        """The strategy that takes the best option wherever it may."""
        return self.applied(self.mixed((self.losses(values) <= 0).astype(np.float32)))
