"""A solved decision played through once more: under another equity model, or with one range changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..basics.arrays import Floats, Ints, Singles
from ..cards.deck import HANDS
from ..cards.padding import widened
from ..valuation.models import EquityModel
from .decision import Decision
from .flop_model import WIN_HALF, stakes
from .game import Game
from .kernels.arrays import Ranges
from .layout import Layout
from .payoffs import Payoffs
from .playout import Playout
from .tree import Tree

RESULTS = ("win", "tie", "side_pot", "lose")  # `side_pot` is beating some opponents but not all


@dataclass(frozen=True)
class Evaluation:
    """The tree from one decision on, with everyone's strategy held still. The *hero* is the seat to act."""

    game: Game
    payoffs: Payoffs
    playout: Playout
    strategy: Singles  # option × hand, which gives every seat its ranges
    heros_play: Singles  # option × hand: how the hero goes on from here. It may be a best response
    slips: Singles
    ranges: Ranges

    @classmethod
    def of(cls, decision: Decision, model: EquityModel, options: tuple[int, ...] | None = None) -> "Evaluation":
        """Play a solved decision out under a model, with all its options or only those numbered in `options`."""
        game = decision.from_here()
        solved = decision.solved
        if options:
            kept = tuple(decision.options[option] for option in options)
            game = replace(game, menu=game.menu.with_options(decision.state.history, kept))
        layout = Layout(Tree(game, solved.lines.__contains__).root)
        # This tree numbers its options afresh, so find each one's number in the solve.
        numbers = [np.r_[solved.options_of(solved.lines[node.state.history])] for node in layout.decisions]
        if options:
            numbers[0] = numbers[0][list(options)]
        in_solved = np.concatenate(numbers)
        strategy = solved.replied_to[in_solved]
        slips = solved.slips[in_solved]
        payoffs = Payoffs(game, model)
        playout, ranges = _priced(layout, payoffs, game.held, strategy, slips)
        return cls(game, payoffs, playout, strategy, solved.frequencies[in_solved], slips, ranges)

    def changed(self, *, strategy: Singles | None = None, held: Singles | None = None) -> "Evaluation":
        """A copy with other strategies, or other ranges at the start."""
        strategy = self.strategy if strategy is None else strategy
        held = self.game.held if held is None else held
        playout, ranges = _priced(self.layout, self.payoffs, held, strategy, self.slips)
        return replace(self, playout=playout, strategy=strategy, ranges=ranges)

    @property
    def layout(self) -> Layout:
        """The tree from the decision on, as arrays."""
        return self.playout.layout

    @property
    def hero(self) -> int:
        """The seat of the first decision."""
        return int(self.layout.actor[0])

    @property
    def values(self) -> Floats:
        """Option × hand: the values at the first decision."""
        values = self.playout.values(widened(self.heros_play), self.ranges)
        return self._in_full(values[self.layout.options_of(0), :HANDS])

    def chances(self) -> Floats:
        """Ending × the hero's hand: the chance of getting there, once the first option on the way is taken."""
        layout = self.layout
        is_heros = (layout.actor == self.hero)[layout.decision_of, None]
        taken = np.where(is_heros, self.heros_play, self.playout.taken_against(self.ranges, self.hero))
        taken[layout.options_of(0)] = 1
        return layout.along(taken)[layout.option_before_ending]

    def results(self) -> Iterator[tuple[int, Floats, Floats]]:
        """Each of the hero's showdowns and flops: its ending, and `RESULTS` × hand as chances and as values."""
        endings = self.playout.endings
        hand_chances = self.playout.hand_chances(self.ranges)
        from_play = endings.from_play(self.ranges, self.playout.whole)[:, :HANDS]
        for batch, _, priced in endings.showdowns(self.ranges, self.playout.whole, hand_chances):
            for number, player in zip(*np.nonzero(batch.seats == self.hero), strict=True):
                ending = int(batch.endings[number])
                chances, worth = priced.by_result(number, player)
                values = worth / np.where(chances == 0, 1, chances)
                yield ending, chances, self._in_full(values + from_play[endings.prices.showing[ending, self.hero]])

    def averages(self) -> Floats:
        """For each ending, the hero's value over all their hands."""
        return self._in_full(self.playout.endings.prices.averages[:, self.hero])

    def larger_pots(self) -> tuple[Ints, Floats, Floats]:
        """The pots that grow after the flop: each one's ending, its chance from there, and the chips added."""
        flops = self.playout.endings.flops
        if not flops:
            return np.zeros(0, np.int64), np.zeros(0), np.zeros(0)
        won_or_lost = flops.results[:, WIN_HALF:].reshape(-1, 2, 2).sum(axis=2)
        chances = flops.duels.weight[:, None] * won_or_lost
        added = 2 * stakes(flops.duels.ratio) * flops.duels.chips[:, None]
        return flops.endings.repeat(2), chances.ravel(), added.ravel()

    def _in_full(self, big_blinds: Floats | Singles) -> Floats:
        return np.asarray(self.payoffs.base[self.hero] + big_blinds.astype(np.float64) * self.game.big_blind_value)


def _priced(
    layout: Layout, payoffs: Payoffs, held: Singles, strategy: Singles, slips: Singles
) -> tuple[Playout, Ranges]:
    playout = Playout(layout, payoffs, held)
    ranges = playout.ranges(widened(strategy), widened(slips))
    playout.reprice(ranges)
    return playout, ranges
