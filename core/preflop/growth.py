"""Choosing which passed seats to ask."""

import numpy as np

from ..basics.arrays import Floats
from .layout import Layout
from .tree import Node, Tree

_RARELY, _OFTEN = 0.02, 0.5  # the bounds of a guess at how often a passed seat would enter
_COMMON, _ROOM_FOR_COMMON = 0.015, 1.5  # a seat passed in this share of all deals is asked even in a full tree


def grow(tree: Tree, layout: Layout, at_end: Floats, least: float, most_endings: int) -> bool:
    """Ask those that matter by `least` or more, the most first, and say whether there were any.

    An option's value depends on what follows it even if it is never taken. So a passed seat matters by its chance of
    coming up, leaving out the rarest action on the way, times its chance of entering: that of the last player who did.
    """
    chances, before = layout.through(at_end) + 1e-300, tree.endings
    taken, own = np.ones(layout.rows), chances[layout.seats :]
    taken[layout.seats :] = own / np.bincount(layout.decision_of, own)[layout.decision_of]
    rarest, entering = taken.tolist(), [0.0] * layout.rows
    for n in layout.from_the_top:
        came = layout.came[n]
        for row, option in enumerate(layout.decisions[n].options, start=layout.first_row[n]):
            rarest[row] = min(rarest[row], rarest[came])
            entering[row] = entering[came] if option.type == "fold" else taken[row]
    at, floors = layout.passed_came, [_OFTEN if _is_cheap(node) else _RARELY for node in layout.passed]
    matters = chances[at] / np.take(rarest, at) * np.clip(np.take(entering, at), floors, _OFTEN)
    for n in np.argsort(-matters, kind="stable"):
        common = chances[at[n]] > _COMMON and tree.endings < _ROOM_FOR_COMMON * most_endings
        if common or (matters[n] >= least and tree.endings < most_endings):
            tree.ask(layout.passed[n])
    return tree.endings > before


def _is_cheap(node: Node) -> bool:
    """Whether the seat is offered better than 4 to 1."""
    betting, seat = node.state.betting, node.state.waiting[0]
    return 4 * (min(betting.to_match, betting.most(seat)) - betting.bets[seat]) < betting.pot
