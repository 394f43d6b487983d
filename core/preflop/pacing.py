"""How large a step each decision and option takes.

Three players can chase each other's ranges round and round, and a narrow range changes its whole character when a few
hands join it. Short steps stop both, and leave the equilibria as they are.
"""

import numpy as np

from ..basics.arrays import Floats
from ..hands.actions import Action
from ..hands.state import HandState
from .game import Game
from .kernels.arrays import Pacing
from .layout import Layout
from .menu import is_all_in, is_first_limp

_INERTIA = 0.4  # of the chips that have been bet
_LIMP_INERTIA = 0.5  # big blinds
_WIDE_SHARE = 0.2  # an option that is taken less often than this takes shorter steps, in proportion


def pacing_of(game: Game, layout: Layout) -> Pacing:
    """The pacing at the start of a solve. Where nobody acts twice, ranges do not swing, and nothing is slowed."""
    if not layout.anyone_acts_twice:
        return plain_pacing(np.zeros(len(layout.decisions)), layout.options)
    plays_on = [_plays_on(node.state, option) for node in layout.decisions for option in node.options]
    pacing = plain_pacing(_inertia(game, layout), layout.options)
    pacing.wide_shares[plays_on] = _WIDE_SHARE
    return pacing


def plain_pacing(inertia: Floats, options: int) -> Pacing:
    """A pacing in which a rare option takes the same steps as any other."""
    return Pacing(inertia, np.zeros(options), recent_reach=np.zeros(len(inertia)), recent_shares=np.zeros(options))


def _plays_on(state: HandState, option: Action) -> bool:
    """Whether an option can lead to a flop, where a hand's value depends on the rest of its own range."""
    return option.type != "fold" and not is_all_in(state, option)


def _inertia(game: Game, layout: Layout) -> Floats:
    """For each decision, the least that a hand's regrets add up to, in big blinds.

    It slows a hand's choice between two nearly equal options. There is none before the first bet, unless that can be a
    limp.
    """
    bets = np.array([float(node.state.betting.pot - game.menu.start.betting.pot) for node in layout.decisions])
    may_limp = [any(is_first_limp(node.state, option) for option in node.options) for node in layout.decisions]
    return np.where(may_limp, _LIMP_INERTIA, _INERTIA * bets / game.menu.big_blind)
