"""Predictive, discounted regret matching (PDCFR+: Xu and others, 2024).

Every option is also taken now and then by a *slip*, made by the hands that lose least by it. So a line that nobody
should take still has a range behind it, and its decisions have real answers (after Myerson's proper equilibrium, 1978).
"""

import numpy as np

from ..basics.arrays import Singles
from ..cards.deck import HANDS
from ..cards.multiway import DEALT
from ..cards.strength import best_first
from .game import Game
from .locks import Locks
from .play import Ranges, Table

_DISCOUNT_POWER, _AVERAGE_POWER = 2.3, 5
SLIP, LOCKED_SLIP, _SLIP_LOSS = 1e-5, 1e-8, 0.15  # slips fall by a factor e with each such loss, in big blinds
_SLIPS_EVERY = 5  # steps
# A step's regrets are weighted by the root of the decision's reach over its recent mean. By the reach itself a rare
# decision would never forget the first steps, and with no weight a slip would count as much as a real range.
_MEMORY = 0.1


class RegretMatching:
    """`average` approaches an equilibrium. It can carry on from `before`, which was for a smaller tree."""

    def __init__(self, game: Game, table: Table, before: "RegretMatching | None" = None) -> None:
        self.table = table
        self.steps: int = before.steps if before else 0
        layout, self._other_values = table.layout, None
        if game.other_values:
            self._other_values = game.other_values.rows[0] - table.base[layout.actor[0]] / game.big_blind_value
        self.locks = Locks(game, layout, apply=not game.best_response)
        self._current = self.locks.mixed(_first_guess(table))
        self._regrets, self._sums = np.zeros_like(self._current), 1e-12 * self._current
        self._rates = np.full((len(self._current), 1), SLIP, np.float32)
        self._rates[self.locks.rows] = LOCKED_SLIP
        self.slips = self._rates.repeat(HANDS, axis=1)
        self._log_recent = np.full(len(layout.decisions), -np.inf)
        if before:
            old, at = before.table.layout, {node: n for n, node in enumerate(layout.decisions)}
            moved = np.array([at[node] for node in old.decisions])
            rows = np.arange(len(old.decision_of)) + (layout.first_row[moved] - old.first_row[:-1])[old.decision_of]
            self._current[rows], self._regrets[rows] = before._current, before._regrets
            self._sums[rows], self.slips[rows], self._log_recent[moved] = before._sums, before.slips, before._log_recent

    @property
    def average(self) -> Singles:
        """The mix of unlocked options so far, weighted towards later steps."""
        return self.locks.mixed(self._sums.copy())

    def ranges(self) -> Ranges:
        """Those of the average."""
        return self.table.ranges(self.locks.applied(self.average) + self.slips)

    def run(self, steps: int) -> None:
        """Take some more steps."""
        table, layout, decision_of = self.table, self.table.layout, self.table.layout.decision_of
        for _ in range(steps):
            self.steps += 1
            strategy = self.locks.applied(self._current)
            ranges = table.ranges(strategy + self.slips)
            latest, by_decision = table.values(strategy, ranges)
            if self.steps % _SLIPS_EVERY == 0:
                self._adapt_slips(latest, ranges)
            latest -= (layout.by_decision.of(self._current * latest) if len(self.locks.rows) else by_decision)[
                decision_of
            ]
            log_reach = ranges.log_others
            self._log_recent = np.logaddexp(self._log_recent + np.log(1 - _MEMORY), log_reach + np.log(_MEMORY))
            latest *= np.exp((log_reach - self._log_recent) / 2, dtype=np.float32)[decision_of, None]
            self._regrets += latest
            np.maximum(self._regrets, 0, out=self._regrets)
            self._regrets *= 1 / (1 + self.steps**-_DISCOUNT_POWER)
            latest += self._regrets
            self._current = self.locks.mixed(np.maximum(latest, 1e-12, out=latest))

            weight = (self.steps / 100) ** _AVERAGE_POWER
            own = ranges.shapes[layout.own_row]
            own *= weight * np.exp(ranges.log_widths[layout.own_row], dtype=np.float32)[:, None]
            own += weight * 1e-3  # so that a hand which does not get here still has an answer
            self._sums += own[decision_of] * self._current

    def _adapt_slips(self, values: Singles, ranges: Ranges) -> None:
        lost, held = self.locks.losses(values), ranges.shapes[self.table.layout.before]
        if self._other_values is not None:
            lost[0] = self._other_values - values[0]
        lost -= np.maximum(np.where(held > 0.01, lost, np.inf).min(axis=1, keepdims=True), 0)
        keen = np.exp(np.clip(lost / -np.float32(_SLIP_LOSS), -12, 0))
        keen *= self._rates / ((keen * held) @ DEALT)[:, None]
        self.slips += (keen - self.slips) * min(1, 2 * _SLIPS_EVERY / self.steps)


def _first_guess(table: Table) -> Singles:
    """Better hands go on more often, and fewer do with each bet."""
    layout, better = table.layout, np.empty(HANDS, np.float32)
    better[best_first()] = np.cumsum(DEALT[best_first()])
    bets = [sum(action.type != "fold" for action in node.state.history) for node in layout.decisions]
    weights = (0.25 / (1 + np.array(bets, np.float32)))[layout.decision_of, None] / better
    weights[[option.type == "fold" for node in layout.decisions for option in node.options]] = 1
    return np.asarray(weights)
