"""Spending most steps on the lines that matter.

Most of a large tree is lines that hardly count in any answer. They take only one step in every few, and in
between they keep the values that they last had.
"""

from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats, Ints
from .layout import Layout

_LEAST_INFLUENCE = 1e-3


class Focus(NamedTuple):
    """The part of a tree that a step works on, as lists of numbers."""

    decisions: Ints
    showings: Ints
    places: Ints  # in `Prices.shown_rows`
    duels: Ints


NOTHING = Focus(*np.zeros((4, 0), np.int64))


def influential(layout: Layout, taken: Floats, *, with_sketched: bool) -> tuple[Ints, Ints]:
    """The decisions and endings with some `Layout.influence`. `taken` is how often each option is taken.

    What is only sketched gives one fold its value, so it needs prices but few steps.
    """
    is_main = layout.influence(taken) >= _LEAST_INFLUENCE
    if not with_sketched:
        is_main &= ~layout.is_sketched
    is_main = np.append(is_main, True)  # where the root's NONE, which is −1, finds it
    return np.flatnonzero(is_main[layout.option_before]), np.flatnonzero(is_main[layout.option_before_ending])
