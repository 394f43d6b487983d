"""Choosing which passed seats to ask."""

import numpy as np

from ..basics.arrays import Floats
from .layout import Layout
from .solved_tree import RARE
from .tree import Node

# The bounds of a guess at how often a passed seat would enter
_RARELY = 0.02
_OFTEN = 0.5


def worth_asking(layout: Layout, taken: Floats, least: float) -> list[Node]:
    """The passed seats that matter by `least` or more, the most first.

    `taken` is how often each option is taken at its decision.
    """
    matters = how_much_matters(layout, taken)
    comes_up = layout.along(taken)[layout.option_before_passed]
    # A seat that often comes up is asked before any other, however seldom it might enter.
    matters = np.where(comes_up > RARE, 1 + comes_up, matters)
    matters[layout.is_sketched[layout.option_before_passed]] = 0
    return [layout.passed[passed] for passed in np.argsort(-matters, kind="stable") if matters[passed] >= least]


def how_much_matters(layout: Layout, taken: Floats) -> Floats:
    """For each passed seat, about the chance that it would enter, once any one option on the way there is chosen.

    That is the line's `Layout.influence`, times the seat's chance of entering: that of the last player who did.
    """
    entering = np.append(taken, 0.0)[layout.last_entry]  # where NONE, which is −1, finds the 0
    after = layout.option_before_passed
    floors = [_OFTEN if _is_cheap(node) else _RARELY for node in layout.passed]
    return np.asarray(layout.influence(taken)[after] * np.clip(entering[after], floors, _OFTEN))


def _is_cheap(node: Node) -> bool:
    """Whether the seat is offered better than 4 to 1."""
    betting = node.state.betting
    seat = node.state.waiting[0]
    owed = min(betting.to_match, betting.most(seat)) - betting.bets[seat]
    return 4 * owed < betting.pot
