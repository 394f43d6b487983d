"""Predictive, discounted regret matching (PDCFR+: Xu and others, 2024), for decisions with two actions."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Singles

_DISCOUNT_POWER, _AVERAGE_POWER = 2.3, 5


class RegretMatching:
    """`average` approaches an equilibrium. Turns that are not `free` keep the frequencies that they start with."""

    def __init__(self, start: Singles, free: NDArray[np.bool_]) -> None:
        self.steps = 0
        self.average, self._current = start.copy(), start.copy()
        self._free = free[:, None]
        self._regrets = np.zeros((2, *start.shape), np.float32)

    def run(self, gains_of: Callable[[Singles], Singles], steps: int) -> None:
        """Take some more steps."""
        for _ in range(steps):
            self.steps += 1
            gains = gains_of(self._current)
            lost_by_folding = self._current * gains
            latest = np.stack([gains - lost_by_folding, -lost_by_folding])
            self._regrets = np.maximum(self._regrets + latest, 0) / (1 + self.steps**-_DISCOUNT_POWER)
            enter, fold = np.maximum(self._regrets + latest, 0)
            total = enter + fold
            np.divide(enter, total, out=self._current, where=self._free & (total > 0))
            self.average += (self._current - self.average) * (_AVERAGE_POWER + 1) / (self.steps + _AVERAGE_POWER)
