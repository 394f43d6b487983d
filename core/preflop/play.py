"""What happens when everyone follows given ranges: each line's chance, and each hand's gain over folding.

Card removal between every two players counts, folded or not, and is multiplied across pairs. Within a showdown it is
exact. Folded cards are not taken out of the board.

With w_r the share of hands in range r, and J(r, q) the chance that two players hold r and q over w_r × w_q:

    P(line) ∝ Π w_r × Π J(r, q),     over the ranges in the line, and over their pairs
    gain(turn, hand) = E[payoff | enter, hand] − E[payoff | fold, hand]

where each line is weighted by the chance of the later seats' actions, given the hand. `docs/models.md` has the rest.
"""

from dataclasses import dataclass

import numpy as np

from ..basics.arrays import Floats, Singles, frozen
from ..cards import tables
from ..cards.deck import COMBOS, COMBOS_IN_HAND, HANDS
from ..cards.strength import best_first
from .game import Game
from .showdowns import HeadsUp, ThreeWay

_DEALT = (COMBOS_IN_HAND / COMBOS).astype(np.float32)
# Every action is taken this often by mistake, so that a decision after one that never happens still has an answer.
_SLIP = 1e-8


@dataclass(frozen=True)
class Played:
    """Gains and values are in big blinds."""

    gains: Floats  # turn × hand
    reach: Floats  # turn × hand: the chance of being dealt the hand and getting this turn
    chances: Floats  # of each line
    values: Floats  # of each seat


class Table:
    """Plays a game. A strategy is turn × hand: how often each hand goes all-in.

    Ranges are kept in rows: entering at each turn, folding at each turn, and last any two cards. Whatever has an entry
    for each hand is in single precision, which halves the time.
    """

    def __init__(self, game: Game) -> None:
        tree, seats = game.tree, len(game.base)
        self._turns = turns = len(tree.turns)
        self._rows = np.full((len(tree.lines), seats), 2 * turns)
        self._before = np.zeros((2 * turns + 1, 2 * turns + 1), np.float32)
        for rows, line in zip(self._rows, tree.lines, strict=True):
            taken: list[int] = []
            for turn, enters in line.choices.items():
                rows[turn.seat] = tree.index[turn] + turns * (not enters)
                self._before[rows[turn.seat], taken] = 1
                taken.append(rows[turn.seat])
        self._line = np.arange(len(tree.lines))[:, None]
        self._in_line = np.zeros((len(tree.lines), 2 * turns + 1), np.float32)
        self._in_line[self._line, self._rows] = 1
        self._pairs = self._rows[:, :, None] * (2 * turns + 1) + self._rows[:, None, :]
        self._pairs[:, range(seats), range(seats)] = -1  # any two cards, which block nothing
        self._heads_up, self._three_way = showdowns = HeadsUp(game, self._rows), ThreeWay(game, self._rows)
        self._averages = np.array([payoffs[0] for payoffs in game.payoffs])
        self._shown = (
            np.concatenate([kind.lines.repeat(kind.seats.shape[1]) for kind in showdowns]),
            np.concatenate([kind.seats.ravel() for kind in showdowns]),
        )
        self._shown_by_turn = (self._rows[self._shown] == np.arange(turns)[:, None]).astype(np.float32)
        self._removal = (tables.opposing_combos().T / tables.opposing_combos()[0].sum()).astype(np.float32)
        # A player who should never be all-in is taken to have one of the best hands.
        self._slips = (_SLIP * np.exp(-np.argsort(best_first()) / 16)).astype(np.float32)

    def gains(self, strategy: Singles) -> Singles:
        """Each hand's gain over folding, quickly, with three-way values carried on from the last `play`."""
        return self._evaluate(self._ranges(strategy))[0]

    def play(self, strategy: Floats | Singles) -> Played:
        """Everything, from the full tables."""
        ranges = self._ranges(strategy.astype(np.float32))
        self._three_way.read_table(ranges)
        self._averages[self._three_way.lines] = self._three_way.averages
        gains, log_chances = self._evaluate(ranges)
        chances = np.exp(log_chances) / np.exp(log_chances).sum()
        reach = np.exp(self._before[: self._turns] @ np.log(ranges @ self._removal), dtype=np.float64) * _DEALT
        reach *= (chances @ self._in_line)[:-1].reshape(2, -1).sum(axis=0)[:, None] / reach.sum(axis=1, keepdims=True)
        return Played(frozen(gains.astype(np.float64)), frozen(reach), frozen(chances), chances @ self._averages)

    def _ranges(self, strategy: Singles) -> Singles:
        return np.concatenate([strategy + self._slips, 1 - strategy + _SLIP, np.ones((1, HANDS), np.float32)])

    def _evaluate(self, ranges: Singles) -> tuple[Singles, Floats]:
        widths = ranges @ _DEALT
        # How much likelier each action becomes when another player holds each hand, and when they take each action.
        shapes = ranges / widths[:, None]
        likelier_given_hand = shapes @ self._removal
        log_pairings = np.log(((shapes * _DEALT) @ likelier_given_hand.T).ravel()[self._pairs]).sum(axis=2)
        by_hand = np.exp(self._in_line @ np.log(likelier_given_hand))
        log_widths = np.log(widths)
        log_chances = (log_widths[self._rows] + log_pairings / 2).sum(axis=1, dtype=np.float64)
        # Line × seat: the chance of what the later seats do. The floor avoids subnormal numbers, which are slow.
        log_so_far = (log_widths + self._before @ log_widths)[self._rows] + log_pairings
        after = np.exp(np.maximum(log_chances[:, None] - log_so_far, -40)).astype(np.float32)

        pairs = self._heads_up
        held = shapes[pairs.rows] * (by_hand[pairs.lines] / likelier_given_hand[pairs.rows].prod(axis=1))[:, None]
        heads_up, self._averages[pairs.lines] = pairs.values(held)
        shown = heads_up.reshape(-1, HANDS)
        if len(self._three_way.lines):
            shown = np.concatenate([shown, self._three_way.values(ranges).reshape(-1, HANDS)])
        averages = self._averages.astype(np.float32)
        shown -= averages[self._shown][:, None]
        shown *= by_hand[self._shown[0]] * after[self._shown][:, None]

        weights = np.zeros((2, len(ranges), len(self._rows)), np.float32)
        weights[0, self._rows, self._line] = after
        weights[1, self._rows, self._line] = after * averages
        total, worth = weights[:, :-1] @ by_hand
        worth[: self._turns] += self._shown_by_turn @ shown
        worth /= total
        return worth[: self._turns] - worth[self._turns :], log_chances
