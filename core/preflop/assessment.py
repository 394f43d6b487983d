"""Measuring a strategy: what each option is worth against it, and how far it is from an equilibrium."""

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Singles
from ..cards.deck import HANDS
from .focus import Focus
from .game import Game
from .kernels.arrays import NONE, Ranges, deck
from .layout import Layout
from .locks import Locks
from .playout import Playout
from .solved_tree import RARE, SolvedTree

MOST_LOST = 0.14  # big blinds: by any hand's mix as it is shown, at any decision
_UNSETTLED = 0.01  # big blinds that a range loses at one decision
_OFTEN_ROUGH = 0.05  # the share of showdowns at which an error of a few points in each begins to show


def share_to_mend(lost: Singles, allowed: float) -> Singles:
    """The share of a hand's mix that must move to its best option, to bring what it loses down to what is allowed."""
    return np.asarray(1 - allowed / np.maximum(lost, allowed), np.float32)


class Assessment:
    """A strategy priced in full, with how far it is from an equilibrium. Arrays are padded, as the kernels want them.

    The gap is Σ reach × (value of the best option − value of those taken) over a seat's decisions, when it goes on to
    play its best: the performance difference lemma (Kakade and Langford, 2002).
    """

    def __init__(
        self, playout: Playout, locks: Locks, mix: Singles, slips: Singles, reprice: Focus | None = None
    ) -> None:
        """With a focus to `reprice`, the showdowns outside it keep the prices that they have."""
        layout = playout.layout
        self._playout = playout
        self.mix = mix
        self.strategy = locks.applied(mix)
        self.slips = slips.copy()
        self.ranges: Ranges = playout.ranges(self.strategy, slips)
        playout.reprice(self.ranges, reprice)
        self.chances = playout.option_chances(self.ranges)
        self.reach = np.bincount(layout.decision_of, self.chances, len(layout.decisions))
        # Each option's value, if its seat goes on to play its best.
        self.values = playout.values(self.strategy, self.ranges, is_free=~locks.is_locked)
        self.losses = locks.losses(self.values)
        self.losses[locks.is_locked] = 0

        lost_by_hand = layout.by_decision(self.strategy * self.losses)
        held = self.ranges.shapes[layout.own_row]
        self.mean_loss = (lost_by_hand * held) @ deck().dealt[0]
        is_sketched = layout.is_sketched[layout.option_before] & (layout.option_before != NONE)
        counted_reach = np.where(is_sketched, 0, self.reach)
        self.gap = max(float(np.bincount(layout.actor, self.mean_loss * counted_reach, 1).max()), 0)
        # At any decision that comes up often: the most that a range loses, and the most of it that must be mended.
        is_common = counted_reach >= RARE
        self.worst_loss = float(np.max(self.mean_loss[is_common], initial=0))
        misplayed = (share_to_mend(lost_by_hand, MOST_LOST) * held) @ deck().dealt[0]
        self.most_misplayed = float(np.max(misplayed[is_common], initial=0))
        self._averages = playout.endings.prices.averages.copy()
        self._roughly_priced = playout.roughly_priced(self.ranges) > _OFTEN_ROUGH

    def solved(self, game: Game, target: float) -> SolvedTree:
        """The strategy and its values, without the padding and the working arrays."""
        playout = self._playout
        layout = playout.layout
        at_end = playout.ending_chances(self.ranges)
        flops = layout.below(layout.option_before_ending, at_end * playout.endings.sees_flop) / self.chances
        hardly_slipping = playout.ranges(self.strategy, self.slips / np.float32(1000))  # since slips cost a little
        frequencies = self.strategy[:, :HANDS].copy()
        return SolvedTree(
            game=game,
            lines={node.state.history: number for number, node in enumerate(layout.decisions)},
            first_option=layout.first_option.tolist(),
            frequencies=frequencies,
            replied_to=frequencies,
            slips=self.slips[:, :HANDS].copy(),
            by_hand=self.values[:, :HANDS].copy(),
            chances=self.chances,
            flops=flops,
            base=playout.base,
            values=playout.ending_chances(hardly_slipping) @ self._averages,
            gap=self.gap,
            shortfall=self.gap,
            target=target,
            passed_over=float((self.chances * ~layout.is_sketched)[layout.option_before_passed].max(initial=0)),
            rough=frozenset(np.flatnonzero(self._is_rough(layout)).tolist()),
        )

    def _is_rough(self, layout: Layout) -> NDArray[np.bool_]:
        """For each decision, whether it is rare and poorly solved, and so needs a solve of its own.

        The first never is, since solving again from there would be this same solve.
        """
        passed = layout.below(layout.option_before_passed, np.ones(len(layout.passed)))
        is_cut_short = np.bincount(layout.decision_of, passed, len(layout.decisions)) > 0
        # A line is solved again from its last bet or call, so a few folds after a common one do not make it rare.
        entry_chance = np.append(self.chances, 1.0)[layout.last_entry[layout.option_before]]  # NONE finds the 1
        is_rare = (entry_chance < RARE) | (self.reach < RARE / 4)
        is_rough = is_rare & ((self.mean_loss > _UNSETTLED) | is_cut_short | self._roughly_priced)
        return np.asarray(is_rough & (layout.option_before != NONE))
