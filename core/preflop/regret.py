"""Predictive, discounted regret matching (PDCFR+: Xu and others, 2024).

Every option is also taken now and then by a *slip*, made by the hands that lose least by it. So a line that nobody
should take still has a range behind it, and its decisions have real answers (after Myerson's proper equilibrium, 1978).
Regrets are kept away from zero, where the mix would jump at the least change (Farina and others, 2023).
"""

import numpy as np

from ..basics.arrays import Singles
from ..cards.padding import by_hand, widened
from ..cards.strength import share_as_good
from .added_hands import AddedHands
from .game import Game
from .kernels.arrays import Learning, Ranges, Rates, deck
from .layout import Layout
from .locks import Locks
from .pacing import pacing_of, shortest_stride
from .playout import Playout

_DISCOUNT_POWER = 2.3
_AVERAGE_POWER = 5
SLIP = 1e-5  # the share of a range that takes an option by mistake
LOCKED_SLIP = 1e-8
_WHOLE_TREE_EVERY = 3  # steps. Any less often, and the lines outside the focus hold the rest back
_SLIPS_MOVE_EVERY = 2 * _WHOLE_TREE_EVERY
_FOLDED_EVERY = 2 * _WHOLE_TREE_EVERY  # what a fold is worth hardly moves from step to step
_FOCUSED_FROM = 250  # endings
_FORESIGHT = 0.3  # the share of a step's gains that is expected to come again
_MEMORY = 10  # steps at first, and then one in so many of all so far: the span of what counts as recent
_PACE = 0.5  # at which the flop model follows a change in a whole range


class RegretMatching:
    """Learns strategies for one tree, step by step. Their `average` approaches an equilibrium."""

    def __init__(self, game: Game, playout: Playout) -> None:
        layout = playout.layout
        self.playout = playout
        self.steps = 0
        self.focus = playout.whole
        self.locks = Locks(game, layout, apply=not game.best_response)
        self._slip_rates = np.where(self.locks.is_locked, LOCKED_SLIP, SLIP)
        self._state = Learning(*(by_hand(layout.options) for _ in Learning._fields))
        self._state.mix[:] = self.locks.mixed(_first_guess(layout))
        self._state.sums[:] = 1e-12 * self._state.mix
        self._state.slips[:] = self._slip_rates[:, None]
        self._pacing = pacing_of(game, playout)
        self._other_values = None
        self._added = None
        if game.other_values:
            base = playout.base[layout.actor[0]] / game.big_blind_value
            self._other_values = widened(game.other_values.rows - base)[0]
            if game.taken:
                held = widened(game.held)[layout.actor[0]]
                self._added = AddedHands(layout, held, widened(game.taken.rows)[0], self._other_values)

    def carry_on_from(self, earlier: "RegretMatching") -> None:
        """Take over what was learnt in a smaller tree, all of whose decisions are in this one."""
        old = earlier.playout.layout
        new = self.playout.layout
        numbers = {node: number for number, node in enumerate(new.decisions)}
        moved = np.array([numbers[node] for node in old.decisions])
        shift = new.first_option[moved] - old.first_option[:-1]
        options = np.arange(old.options) + shift[old.decision_of]
        for mine, theirs in zip(self._state, earlier._state, strict=True):
            mine[options] = theirs
        self._pacing.recent_reach[moved] = earlier._pacing.recent_reach
        self._pacing.recent_shares[options] = earlier._pacing.recent_shares
        self._added = earlier._added
        self.steps = earlier.steps

    @property
    def slips(self) -> Singles:
        """Option × hand: how often the hand takes the option by mistake."""
        return self._state.slips

    @property
    def average(self) -> Singles:
        """The mix of unlocked options so far, weighted towards later steps."""
        return self.locks.mixed(self._state.sums)

    def ranges(self) -> Ranges:
        """The ranges that the average strategy leads to."""
        return self.playout.ranges(self.locks.applied(self.average), self.slips)

    def refocus(self, ranges: Ranges) -> None:
        """From now on, spend most steps on the lines that matter with these ranges, unless the tree is small."""
        playout = self.playout
        if len(playout.layout.endings) >= _FOCUSED_FROM:
            self.focus = playout.main_lines(ranges)

    def run(self, steps: int) -> None:
        """Take some more steps."""
        from .kernels.learning import learn

        playout = self.playout
        decisions = playout.layout.arrays
        ranges = values = None
        for step in range(steps if playout.layout.decisions else 0):
            self.steps += 1
            focus = playout.whole if self.steps % _WHOLE_TREE_EVERY == 0 or step == 0 else self.focus
            strategy = self.locks.applied(self._state.mix)
            if self._added:
                self.slips[0] = self._added.present
            ranges = playout.ranges(strategy, self.slips, focus=focus, reuse=ranges)
            with_folded = self.steps % _FOLDED_EVERY == 0 or step == 0
            values = playout.values(strategy, ranges, pace=_PACE, focus=focus, with_folded=with_folded, reuse=values)
            if self.steps % _SLIPS_MOVE_EVERY == 0:
                self._move_slips(values, ranges)

            rates = _rates(self.steps)
            learn(decisions, focus.decisions, ranges, values, self.locks.is_locked, self._pacing, rates, self._state)
            if self._added:
                self._added.learn(values[0], ranges, rates)
        if self._added:
            self.slips[0] = self._added.average

    def _move_slips(self, values: Singles, ranges: Ranges) -> None:
        from .kernels.learning import move_slips

        losses = self.locks.losses(values)
        if self._other_values is not None:
            losses[0] = self._other_values - values[0]
        pace = min(1.0, 2 * _SLIPS_MOVE_EVERY / self.steps)
        move_slips(self.playout.layout.arrays, deck(), ranges, losses, self._slip_rates, pace, self.slips)


def _rates(step: int) -> Rates:
    return Rates(
        discount=1 / (1 + step**-_DISCOUNT_POWER),
        weight=(step / 100) ** _AVERAGE_POWER,
        foresight=_FORESIGHT,
        shortest_stride=shortest_stride(step),
        memory=1 / max(_MEMORY, step / _MEMORY),
    )


def _first_guess(layout: Layout) -> Singles:
    """Weights by which better hands go on more often, and fewer do with each bet."""
    bets = np.array([sum(action.type != "fold" for action in node.state.history) for node in layout.decisions])
    weights = widened((0.25 / (1 + bets))[layout.decision_of, None] / share_as_good())
    weights[layout.is_fold] = 1
    return weights
