"""Keeping a rare line's replies honest when the line is solved again.

Against a fixed range, two replies can be worth the same though only one of them stops a bluff with any two cards. So
the player who took the line may add hands to it, wherever they would now do better than by their other options. The
replies then have to guard against that (after Burch, Johanson and Bowling, "Solving imperfect information games using
decomposition", 2014).
"""

import numpy as np

from ..basics.arrays import Singles
from ..cards.padding import by_hand
from .kernels.arrays import Decisions, Learning, Ranges, Rates, deck
from .layout import Layout
from .pacing import plain_pacing

_LEAVE_OUT, _ADD = range(2)
_MOST_ADDED = 2  # times the range's own size
_LEAST_GAIN = 0.03  # big blinds. Two solves of one line differ by about this much
_INERTIA = 4  # big blinds


class AddedHands:
    """Learns how often each hand is added to a tree's first option. Arrays are one padded row of hands."""

    def __init__(self, layout: Layout, held: Singles, taken: Singles, other_values: Singles) -> None:
        """`taken` is how often the hands that are `held` take the option as it is."""
        size = float((held * taken) @ deck().dealt[0])
        self._room = np.minimum(1 - taken, _MOST_ADDED * size).clip(0)
        # The choice is a decision of its own, outside the tree.
        self._decision = Decisions(layout.actor[:1], np.array([0, 2]), layout.arrays.held[:1])
        self._values = by_hand(2)
        self._values[_LEAVE_OUT] = other_values + _LEAST_GAIN
        self._state = Learning(*(by_hand(2) for _ in Learning._fields))
        self._state.mix[_LEAVE_OUT] = 1
        self._state.sums[_LEAVE_OUT] = 1e-12

    @property
    def present(self) -> Singles:
        """How often each hand is added in the next step."""
        return np.asarray(self._room * self._state.mix[_ADD])

    @property
    def average(self) -> Singles:
        """How often it has been so far, weighted towards later steps."""
        return np.asarray(self._room * self._state.sums[_ADD] / self._state.sums.sum(axis=0))

    def learn(self, values: Singles, ranges: Ranges, rates: Rates) -> None:
        """Take one step of regret matching, from what the option is now worth to each hand."""
        from .kernels.learning import learn

        self._values[_ADD] = values
        in_focus = np.zeros(1, np.int64)
        is_locked = np.zeros(2, np.bool_)
        pacing = plain_pacing(np.full(1, float(_INERTIA)), options=2)
        learn(self._decision, in_focus, ranges, self._values, is_locked, pacing, rates, self._state)
