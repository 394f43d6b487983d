"""A solved decision played through once more: under another equity model, or with one range changed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ..basics.arrays import Floats, Singles
from ..cards.deck import HANDS
from ..valuation.models import EquityModel
from .game import Game
from .layout import Layout
from .payoffs import Payoffs
from .play import Ranges, Table
from .solution import Decision
from .tree import Tree

RESULTS = ("win", "tie", "side_pot", "lose")  # `side_pot` is beating some opponents but not all


@dataclass(frozen=True)
class Evaluation:
    """The tree from one decision on, with everyone's strategy held still."""

    game: Game
    payoffs: Payoffs
    table: Table
    strategy: Singles
    slips: Singles
    ranges: Ranges

    @classmethod
    def of(cls, decision: Decision, model: EquityModel, options: tuple[int, ...] | None = None) -> "Evaluation":
        """With all the decision's options, or only some."""
        game, solved, line = decision.from_here(), decision.solved, decision.state.history
        if options:
            game = replace(game, menu=game.menu.with_options(line, tuple(decision.options[n] for n in options)))
        layout = Layout(Tree(game, solved.lines.__contains__).root)
        by_decision = [np.r_[solved.options_of(solved.lines[node.state.history])] for node in layout.decisions]
        rows = np.concatenate([by_decision[0][list(options)] if options else by_decision[0], *by_decision[1:]])
        own = (layout.actor == decision.seat)[layout.decision_of, None]
        strategy = np.where(own, solved.frequencies[rows], solved.replied_to[rows])
        return cls._priced(game, Payoffs(game, model), layout, strategy, solved.slips[rows], game.held)

    def changed(self, *, strategy: Singles | None = None, held: Singles | None = None) -> "Evaluation":
        """The same with other strategies, or other ranges at the start."""
        strategy, held = self.strategy if strategy is None else strategy, self.game.held if held is None else held
        return self._priced(self.game, self.payoffs, self.table.layout, strategy, self.slips, held)

    @property
    def values(self) -> Floats:
        """Option × hand, for the first decision."""
        return self._in_full(self.table.values(self.strategy, self.ranges)[0][self.table.layout.options_of(0)])

    def chances(self) -> Floats:
        """Ending × hand: the chance of getting there, once the first decision's option that leads there is taken."""
        table, layout = self.table, self.table.layout
        own, ends = np.flatnonzero(table.seat == layout.actor[0]), len(layout.endings)
        places, options = table.place[own], table.option[own]
        onwards = table.link_weights(self.ranges)[own, None] * self.ranges.together[places].astype(np.float64)
        totals = np.zeros(self.strategy.shape)
        np.add.at(totals, options, onwards)
        onwards /= totals[options]
        by_place = np.zeros((ends + len(layout.decisions), HANDS))
        for _ in layout.levels:
            taken = by_place[ends + layout.decision_of] * self.strategy
            taken[layout.options_of(0)] = 1
            by_place[places] = taken[options] * onwards
        return by_place[:ends]

    def results(self) -> Iterator[tuple[int, Floats, Floats]]:
        """Each showdown of the first decision's seat: its ending, and `RESULTS` × hand as chances and as values."""
        ranges, seat = self.ranges, self.table.layout.actor[0]
        for batch, priced in self.table.endings.priced(ranges.shapes, ranges.unblocked, ranges.together):
            for n, player in zip(*np.nonzero(batch.seats == seat), strict=True):
                beats, by_set, tie = priced.beats[n, player], priced.by_set[n, player], priced.ties[n, player]
                # The sets count a tie as half a win and half the next best result.
                next_best = np.bitwise_count(np.arange(len(by_set))) == batch.seats.shape[1] - 2
                outright = beats.astype(np.float64)
                outright[-1] -= tie / 2
                outright[next_best] -= tie / 2 / next_best.sum()
                chances, worth = (
                    np.array([part[-1], 0 * tie, part[1:-1].sum(axis=0), part[0]])
                    for part in (outright, outright * by_set[:, None])
                )
                chances[1], worth[1] = tie, priced.by_hand[n, player] - worth.sum(axis=0)
                yield int(batch.endings[n]), chances, self._in_full(worth / np.where(chances == 0, 1, chances))

    def averages(self) -> Floats:
        """For each ending, the value of the first decision's seat over all its hands."""
        return self._in_full(self.table.endings.averages[:, self.table.layout.actor[0]])

    def _in_full(self, big_blinds: Floats | Singles) -> Floats:
        base = self.payoffs.base[self.table.layout.actor[0]]
        return np.asarray(base + big_blinds.astype(np.float64) * self.game.big_blind_value)

    @classmethod
    def _priced(
        cls, game: Game, payoffs: Payoffs, layout: Layout, strategy: Singles, slips: Singles, held: Singles
    ) -> "Evaluation":
        table = Table(layout, payoffs, held)
        table.reprice(ranges := table.ranges(strategy + slips))
        return cls(game, payoffs, table, strategy, slips, ranges)
