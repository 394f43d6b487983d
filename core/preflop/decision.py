"""One decision of a solved hand: its options, their frequencies and values, and the ranges that get there."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..basics.arrays import Floats, Ints
from ..cards.multiway import DEALT
from ..cards.ranges import Range
from ..hands.actions import Action
from ..hands.state import HandState
from .game import Game, HandRows
from .menu import Line
from .solved_tree import CLOSE_BIG_BLINDS, SolvedTree

_NEVER = 0.005  # a hand that does something less often than this is shown as not doing it
_NOTHING = 0.005  # big blinds, which the pages show as 0.00


@dataclass(frozen=True, eq=False)
class Departure:
    """How a seat's play differs from the equilibrium where some seats are kinds, and what that comes to.

    Amounts are as in a `Decision`, each time that the decision comes up, and count the seat's later decisions too.
    """

    usual: Floats  # option × hand: the equilibrium's frequencies
    usual_values: Floats  # option × hand: the values there
    usual_shares: Floats  # how often it takes each option, with the hands that it brings here
    gains: Floats  # by hand: over playing the equilibrium, against the table as assumed
    risks: Floats  # by hand: what it loses to playing the equilibrium, against a table that does so
    gain: float  # over the hands that get here
    risk: float


@dataclass(frozen=True, eq=False)
class Decision:
    """One seat's turn. Arrays are option × hand. Amounts are in money, or in chips where nothing else is at stake."""

    state: HandState
    options: tuple[Action, ...]
    frequencies: Floats
    values: Floats
    reach: float  # the share of deals in which it comes up
    flops: Floats  # for each option, the chance of a flop with chips still to bet, where the flop model takes over
    ranges: Floats  # seat × hand: how often each hand plays as its seat has so far
    replied_to: Floats  # seat × hand: the ranges that `values` are against, before any best response
    usual_ranges: Floats  # seat × hand: the ranges if no seat were a kind
    solved: SolvedTree
    follows_a_surprise: bool  # an action that the equilibrium hardly ever takes, so that its range is an assumption

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self.state.waiting[0]

    @property
    def gains(self) -> Floats:
        """Each option's value over that of the first, which by default is the fold, or else the check."""
        return np.asarray(self.values - self.values[0])

    @cached_property
    def held(self) -> Floats:
        """The hands with which the seat gets here. On a line that it never takes, those that lose least by it."""
        return self.held_by(self.seat)

    @property
    def shares(self) -> Floats:
        """How often each option is taken."""
        return self.frequencies @ (self.held * DEALT) / (self.held @ DEALT)

    @property
    def locked(self) -> list[int]:
        """The options whose ranges are fixed."""
        return [lock.option for lock in self.solved.game.locks if lock.line == self.state.history]

    @cached_property
    def departure(self) -> Departure | None:
        """How the play here differs from the equilibrium. None unless some seats are kinds of opponent."""
        solved = self.solved
        exploit_values = solved.exploit_values
        if not exploit_values:
            return None
        number = solved.lines[self.state.history]
        worth = solved.game.big_blind_value
        options = solved.options_of(number)
        usual = exploit_values.usual[options].astype(np.float64).round(6)
        dealt = self.usual_ranges[self.seat] * DEALT
        return Departure(
            usual,
            solved.base[self.seat] + exploit_values.usual_values[options].astype(np.float64) * worth,
            usual @ dealt / dealt.sum(),
            exploit_values.gains[number].astype(np.float64) * worth,
            exploit_values.risks[number].astype(np.float64) * worth,
            float(exploit_values.mean_gains[number]) * worth,
            float(exploit_values.mean_risks[number]) * worth,
        )

    @property
    def has_nothing_at_stake(self) -> bool:
        """Whether there is a choice, and every option is worth the same to every hand."""
        apart = np.ptp(self.values, axis=0).max() / self.solved.game.big_blind_value
        return len(self.options) > 1 and bool(apart < _NOTHING)

    def held_by(self, seat: int) -> Floats:
        """The hands with which a seat gets here. On a line that it never takes, those that lose least by it."""
        hands = self._range_of(seat)
        if self.never_gets_here(seat):
            hands = hands / hands.max()
        return np.asarray(hands.round(3).clip(0, 1))

    def never_gets_here(self, seat: int) -> bool:
        """Whether the solution has the seat play otherwise with every hand."""
        return bool(self._range_of(seat).max() < _NEVER)

    def range(self, option: int) -> Range:
        """The hands that get here and take the option."""
        return Range.of_hands((self.frequencies[option] * self.held).round(3))

    def close_hands(self) -> Ints:
        """The hands so near an edge that either of two options will do."""
        ranked = np.sort(self.values, axis=0)[-2:]
        close = ranked[-1] - ranked[0] < CLOSE_BIG_BLINDS * self.solved.game.big_blind_value
        return np.flatnonzero(close & (self.held > 0))

    def from_here(self) -> Game:
        """The rest of the hand, as a game of its own."""
        return game_after(self.solved.game, self.state.history, self.replied_to, self.usual_ranges)

    def _range_of(self, seat: int) -> Floats:
        """The actor's range is as played. The others' are those that the actor's values are against."""
        ranges = self.ranges if seat == self.seat else self.replied_to
        return np.asarray(ranges[seat])


def game_after(game: Game, line: Line, ranges: Floats, usual_ranges: Floats) -> Game:
    """The rest of the hand after a line, as a game of its own in which the seats start with these ranges."""
    game = replace(game, ranges=_shapes(ranges), usual_ranges=_shapes(usual_ranges) if game.kinds else None)
    return replace(game, line=line, best_response=False, other_values=None, taken=None, sketches_fold=False)


def _shapes(ranges: Floats) -> HandRows:
    return HandRows.of(ranges / (ranges @ DEALT)[:, None])
