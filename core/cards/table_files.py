"""The layout of the shipped equity tables, shared by their generator and their reader.

`heads_up.npz` has `wins`: hand × hand, the deals (two combos and a board) that the first hand wins.
`three_way.npz` has `orders`: high and low byte × 13 finishing orders × `hand_triples`, in parts of `THREE_WAY_SCALE`.
`multiway.npz` has `dead` (opposing hand × rank × hand), `edges` (opposing hand × kind of board × hand), and `kinds`
(kind of board × hand), which `opponents.py` explains.
"""

from pathlib import Path

import numpy as np

from ..basics.arrays import Ints
from .deck import HANDS

DATA = Path(__file__).parent / "data"
THREE_WAY_SCALE = 5000
THREE_WAY_PASSES = 3  # through every board


def hand_triples() -> Ints:
    """3 × 818,805: every a ≤ b ≤ c, in rising order."""
    a, b, c = np.ogrid[:HANDS, :HANDS, :HANDS]
    return np.array(np.nonzero((a <= b) & (b <= c)))
