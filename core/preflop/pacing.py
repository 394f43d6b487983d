"""How large a step each decision and option takes.

Three players can chase each other's ranges round and round, and a narrow range changes its whole character when a few
hands join it. Short steps stop both, and leave the equilibria as they are.
"""

import numpy as np

from ..basics.arrays import Floats
from .game import Game
from .kernels.arrays import Pacing
from .layout import Layout
from .playout import Playout

_INERTIA = 0.4  # of the chips that have been bet
_LIMP_INERTIA = 0.5  # big blinds
_WIDE_SHARE = 0.2  # an option that is taken less often than this takes shorter steps, in proportion


def pacing_of(game: Game, playout: Playout) -> Pacing:
    """The pacing at the start of a solve. Where nobody acts twice, ranges do not swing, and nothing is slowed."""
    layout = playout.layout
    if not layout.anyone_acts_twice:
        return plain_pacing(np.zeros(len(layout.decisions)), layout.options)
    # On a flop, a hand's value depends on the rest of its own range.
    flops_after = layout.below(layout.option_before_ending, playout.endings.sees_flop.astype(np.float64))
    pacing = plain_pacing(_inertia(game, layout), layout.options)
    pacing.wide_shares[(flops_after > 0) & ~layout.is_fold] = _WIDE_SHARE
    return pacing


def plain_pacing(inertia: Floats, options: int) -> Pacing:
    """A pacing in which a rare option takes the same steps as any other."""
    return Pacing(
        inertia,
        wide_shares=np.zeros(options),
        recent_reach=np.zeros(len(inertia)),
        recent_shares=np.zeros(options),
        strides=np.zeros(options, np.float32),
    )


def shortest_stride(step: int) -> float:
    """The least share of a full step that any option takes.

    It starts high, or an option that nobody should take would linger and look cheaper than it is. From about the 300th
    step it falls, so that the narrowest ranges settle too.
    """
    return min(0.1, (100 / step) ** 2)


def _inertia(game: Game, layout: Layout) -> Floats:
    """For each decision, the least that a hand's regrets add up to, in big blinds.

    It slows a hand's choice between two nearly equal options. There is none before the first bet, unless that can be a
    limp.
    """
    posted = game.menu.start.betting.pot
    bets = np.array([float(node.state.betting.pot - posted) for node in layout.decisions])
    inertia = _INERTIA * bets / game.menu.big_blind
    for decision in np.flatnonzero(bets == 0):
        node = layout.decisions[decision]
        if node.state.may_fold and any(option.type == "call" for option in node.options):
            inertia[decision] = _LIMP_INERTIA
    return np.asarray(inertia)
