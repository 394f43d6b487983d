"""The 169 hands in a few classes of like strength, in which the coming hands are solved."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...basics.arrays import Singles
from ...cards import tables
from ...cards.deck import COMBOS, COMBOS_IN_HAND
from ...cards.ranges import Range

_CLASSES = 32
_RANGES = (0.03, 0.1, 0.25, 0.5, 1)  # hands are alike if their equities against these are
_LEAST_SPREAD = 0.02


@dataclass(frozen=True)
class Classes:
    """A chance of dealing two classes together allows for card removal, and is 1 on average."""

    dealt: Singles  # class: its share of all deals
    together: Singles  # class × opposing class: the chance of both, over the first's own
    pots: Singles  # the same, times the first's equity
    ties: Singles  # the same, times the chance of a tie
    spread: Singles  # class: the range of its hands' equities


@cache
def classes() -> Classes:
    """By Ward's clustering, after Johanson and others' opponent cluster hand strength (2013)."""
    from scipy.cluster.hierarchy import fcluster, linkage

    tie, win, lose = tables.heads_up_by_opponent().transpose(1, 2, 0).astype(np.float64)
    deals, pots = tie + win + lose, win + tie / 2
    ranges = np.array([Range.top(share).frequencies for share in _RANGES]).T
    equities = pots @ ranges / (deals @ ranges)
    member = fcluster(linkage(equities, "ward"), _CLASSES, "maxclust") == np.arange(1, _CLASSES + 1)[:, None]
    combos = member @ COMBOS_IN_HAND
    mean = member * COMBOS_IN_HAND / combos[:, None]
    spread = np.sqrt(12 * np.maximum(mean @ equities**2 - (mean @ equities) ** 2, 0).mean(axis=1))
    pairs = (mean @ table @ member.T / deals[0].sum() for table in (deals, pots, tie))
    return Classes(*(part.astype(np.float32) for part in (combos / COMBOS, *pairs, np.maximum(spread, _LEAST_SPREAD))))
