"""Options whose ranges are fixed. The other options of the same decision share the hands that are left."""

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Singles
from ..cards.padding import WIDTH, by_hand, widened
from .game import Game
from .layout import Layout


class Locks:
    """A game's locks in one tree. A *mix* is a strategy among the options that are not locked."""

    def __init__(self, game: Game, layout: Layout, *, apply: bool = True) -> None:
        self._layout = layout
        self._fixed: dict[int, Singles] = {}  # by option
        self._left: dict[int, Singles] = {}  # by decision: the share of each hand that no lock takes
        locks = game.locks if apply else ()
        numbers = {node.state.history: number for number, node in enumerate(layout.decisions)} if locks else {}
        # Where two locks of one decision overlap, the later takes the hands.
        for lock in reversed(locks):
            decision = numbers.get(lock.line)
            if decision is not None:
                left = self._left.get(decision, np.ones(WIDTH, np.float32))
                fixed = np.minimum(widened(lock.hands.rows)[0], left)
                self._fixed[layout.options_of(decision).start + lock.option] = fixed
                self._left[decision] = left - fixed
        if game.other_values:  # and any other hand takes the first option only as a slip
            self._fixed[0] = widened(game.taken.rows)[0] if game.taken else np.zeros(WIDTH, np.float32)
        self.is_locked = np.zeros(layout.options, np.bool_)
        self.is_locked[list(self._fixed)] = True
        self._held: tuple[NDArray[np.bool_], Singles] | None = None

    def hold(self, options: NDArray[np.bool_], strategy: Singles) -> None:
        """From now on, play a strategy at these options whatever the mix. They must make up whole decisions."""
        self._held = options[:, None], strategy

    def mixed(self, weights: Singles) -> Singles:
        """The mix that takes each unlocked option in proportion to its weight."""
        mix = weights.copy()
        mix[self.is_locked] = 0
        mix /= np.maximum(self._layout.by_decision(mix), np.float32(1e-30))[self._layout.decision_of]
        return mix

    def applied(self, mix: Singles) -> Singles:
        """The whole strategy that goes with a mix."""
        if self._held:
            return np.where(*self._held, mix)
        if not self._fixed:
            return mix
        strategy = mix.copy()
        for decision, left in self._left.items():
            strategy[self._layout.options_of(decision)] *= left
        for option, fixed in self._fixed.items():
            strategy[option] = fixed
        return strategy

    def losses(self, values: Singles) -> Singles:
        """Option × hand: what each option gives up against the best of its decision that is not locked."""
        from .kernels.learning import find_losses

        losses = by_hand(len(values))
        find_losses(self._layout.arrays, values, self.is_locked, losses)
        return losses
