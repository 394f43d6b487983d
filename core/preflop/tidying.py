"""Making a solve's strategy fit to show: without the traces of early steps, and in round percentages."""

from copy import copy
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Singles
from ..cards.deck import HANDS
from .assessment import MOST_LOST, Assessment, share_to_mend
from .kernels.arrays import PRESENT
from .layout import Layout
from .locks import Locks
from .regret import RegretMatching
from .solved_tree import CLOSE_BIG_BLINDS, RARE, SolvedTree

FEW_MISPLAYED = 0.005  # of a range. Mending more than this would leave the decision open to a bluff
_LOST_ONCE_MENDED = MOST_LOST - 0.02  # which leaves room for rounding
_BLUNDER = 1  # big blinds: an option that loses this much is not shown even as a trace
_ALMOST_PURE = 0.02
_TINY = np.float32(1e-9)


def tidied(matching: RegretMatching, solved: Assessment, target: float) -> Assessment:
    """Drop what a hand seldom does and loses by, and what it clearly loses by at a decision that comes up often.

    A trace may be all that keeps another seat from some line. So this does only what keeps within the target,
    and leaves the other seats' replies as good as they were.
    """
    playout = matching.playout
    locks = matching.locks
    layout = playout.layout
    is_common = (solved.reach >= RARE)[layout.decision_of, None]
    is_trace = (solved.losses > 0) & (solved.mix < _ALMOST_PURE)
    is_mistake = solved.losses > 2 * CLOSE_BIG_BLINDS
    # Where nobody acts twice, a rare decision cannot prop up an earlier one, so all are tidied alike.
    is_tidied = is_common if layout.anyone_acts_twice else np.ones_like(is_common)
    parts = np.where(is_tidied, 100, 1000)
    traces = is_trace & is_tidied
    for dropped in (traces | (is_mistake & is_common), traces, np.zeros_like(traces)):
        mix = rounded(locks.mixed((solved.mix + _TINY) * ~dropped), layout, parts)
        tidy = Assessment(playout, locks, mix, solved.slips, matching.focus)
        if tidy.gap <= max(solved.gap, target) and tidy.most_misplayed <= max(solved.most_misplayed, FEW_MISPLAYED):
            return tidy
    as_solved = copy(solved)  # whose last digits are too small to measure again
    as_solved.mix = rounded(solved.mix, layout, 1000)
    as_solved.strategy = locks.applied(as_solved.mix)
    return as_solved


def without_mistakes(solved: SolvedTree, assessed: Assessment, matching: RegretMatching) -> SolvedTree:
    """Make every hand's mix agree with its own figures, by taking less often the options that it loses by.

    A solve that has met its target still misplays a few hands a little, most of them where they seldom or never come.
    Values stay those against the strategies as solved, with each seat going on to play its own as mended here.
    """
    playout = matching.playout
    locks = matching.locks
    layout = playout.layout
    mix = assessed.mix
    is_held = (assessed.ranges.shapes[layout.own_row] > PRESENT)[layout.decision_of]
    # Mending a decision changes what the same seat's earlier options are worth, so this goes round until none is left.
    while True:
        strategy = locks.applied(mix)
        values = playout.values(strategy, assessed.ranges)
        losses = locks.losses(values)
        has_blunder = layout.by_decision(mix * (losses > _BLUNDER)) > 0
        is_misplayed = (has_blunder | (layout.by_decision(mix * losses) > MOST_LOST))[layout.decision_of]
        if not is_misplayed[:, :HANDS].any():
            return replace(solved, frequencies=strategy[:, :HANDS].copy(), by_hand=values[:, :HANDS].copy())
        mix = np.where(is_misplayed, _mended(mix, losses, is_held, locks, layout), mix)


def _mended(mix: Singles, losses: Singles, is_held: NDArray[np.bool_], locks: Locks, layout: Layout) -> Singles:
    """Drop the blunders, and move as little else as will do to the best option: the equilibrium may well mix them.

    A hand that does not get to the decision keeps nobody honest, so it just takes its best option.
    """
    sound = locks.mixed((mix + _TINY) * (losses <= _BLUNDER))
    best = locks.mixed((losses <= 0).astype(np.float32))
    lost = layout.by_decision(sound * losses)[layout.decision_of]
    kept = is_held * (1 - share_to_mend(lost, _LOST_ONCE_MENDED))
    mended = np.asarray(kept * sound + (1 - kept) * best, np.float32)
    return rounded(mended, layout, 100)


def rounded(mix: Singles, layout: Layout, parts: int | np.ndarray) -> Singles:
    """A mix in whole `parts` of 1, which may differ by option. Running totals are rounded, so each decision adds up."""
    running = mix.copy()
    place = np.arange(layout.options) - layout.first_option[layout.decision_of]
    later = [np.flatnonzero(place == nth) for nth in range(1, place.max(initial=0) + 1)]
    for options in later:
        running[options] += running[options - 1]
    scale = np.asarray(parts, np.float32)
    whole = np.round(running * scale)
    for options in reversed(later):
        whole[options] -= whole[options - 1]
    return np.asarray(whole / scale, np.float32)
