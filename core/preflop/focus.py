"""Spending most steps on the lines that matter.

Most of a large tree is lines that hardly count in any answer. They take only one step in every few, and in
between they keep the values that they last had.
"""

import numpy as np

from ..basics.arrays import Floats
from ..cards.padding import by_hand
from .endings import Endings
from .kernels.arrays import NONE, Focus
from .layout import Layout

_LEAST_INFLUENCE = 1e-3


def whole_tree(layout: Layout, endings: Endings) -> Focus:
    """A focus that leaves nothing out."""
    nodes = len(layout.nodes.decision)
    showings, places, duels = endings.parts_of(np.ones(len(layout.endings), np.bool_))
    return Focus(
        decisions=np.arange(len(layout.decisions)),
        nodes=np.arange(nodes),
        showings=showings,
        places=places,
        duels=duels,
        is_whole=True,
        first_kept=np.full(nodes, NONE),
        kept=by_hand(0),
    )


def main_lines(layout: Layout, endings: Endings, taken: Floats) -> Focus:
    """The lines with some influence, where `taken` is how often each option is taken at its decision."""
    influence = np.append(layout.influence(taken), 1.0)  # where the root's NONE, which is −1, finds it
    is_main = influence[layout.nodes.option] >= _LEAST_INFLUENCE
    is_decision = layout.nodes.decision != NONE
    is_visited = is_main[is_decision][layout.nodes.parent]
    is_visited[0] = True

    stops = np.flatnonzero(is_visited & is_decision & ~is_main)
    first_kept = np.full(len(is_main), NONE)
    first_kept[stops] = layout.seats * np.arange(len(stops))
    showings, places, duels = endings.parts_of(is_main[~is_decision])
    return Focus(
        decisions=np.flatnonzero(is_main[is_decision]),
        nodes=np.flatnonzero(is_visited),
        showings=showings,
        places=places,
        duels=duels,
        is_whole=False,
        first_kept=first_kept,
        kept=by_hand(layout.seats * len(stops)),
    )
