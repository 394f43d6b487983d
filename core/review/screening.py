"""Passing a sound play before its solve is finished. Most plays are sound, and most of a solve is its last digit.

A rough solve only ever passes a play. It leaves out third players and has loose ranges, and both make entering the pot
look better than it is. So a fold passes sooner than a call or a raise, whose cost must also have stopped moving.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Progress
from ..hands.actions import Action
from ..hands.state import HandState
from ..preflop.decision import Decision
from ..preflop.game import Game
from ..preflop.menu import Line, play
from ..preflop.rounds import Solver, sketch
from ..preflop.solution import Solution
from ..preflop.solved_tree import SolvedTree
from .shortcuts import with_all_folding_after_a_first_fold

# Big blinds by which a sketch must find a fold best. After a move that it hardly ever makes, ranges are a guess, and
# its error grows with the bet. So each big blind put in then needs that margin, up to the largest.
_FOLD_MARGIN = 0.03
_LARGEST_FOLD_MARGIN = 0.3
_FOLDS_PASS_FROM = 3  # rounds
_ENTRIES_PASS_FROM = 4
_MOST_ROUNDS = 6  # after which a play that has not passed gets the finished solve
_SMALL_TREE = 80  # endings, up to which finishing costs too little to be worth saving
_NEAR_ENOUGH = 0.5  # of a mistake's threshold: the most that a play may cost, with all that it moved in the last round
_NEAR_ENOUGH_FOR_A_FOLD = 0.25  # however far it moved


class Look(NamedTuple):
    """A decision as a rough solve has it."""

    decision: Decision
    is_sound: NDArray[np.bool_]  # by hand: whether the play passes

    @property
    def frequencies(self) -> Floats:
        """Option × hand. A rough solve is slow to give up an entry, but a fold that is clearly best is always made."""
        frequencies = self.decision.frequencies.copy()
        if self.decision.options[0].type == "fold":
            is_clear_fold = _leads(self.decision, 0) > _FOLD_MARGIN
            frequencies[:, is_clear_fold] = 0
            frequencies[0, is_clear_fold] = 1
        return frequencies


class _RareLineError(Exception):
    """The line goes on in a game of its own."""

    def __init__(self, game: Game) -> None:
        self.game = game


class Screening:
    """Ever closer looks at one move, made after `line` in a `part` of the hand.

    `threshold` gives the least cost that is a mistake, from the chance of seeing a flop.
    """

    def __init__(
        self, part: Game, line: Line, move: Action, threshold: Callable[[float], float], progress: Progress = None
    ) -> None:
        self._part = part
        self._line = line
        self._move = move
        self._threshold = threshold
        self._progress = progress
        self._solvers: dict[Game, Solver] = {}
        self._is_a_fold = move.type == "fold" and part.menu.state_after(line).may_fold

    def looks(self) -> Iterator[Look]:
        """One after each round. Each is worked out only when it is asked for."""
        if self._is_a_fold:
            yield self._at_a_sketch()
        passes_from = _FOLDS_PASS_FROM if self._is_a_fold else _ENTRIES_PASS_FROM
        solver = self._solver(self._part)
        if solver.endings <= _SMALL_TREE:
            return
        earlier = None
        while not solver.is_done and solver.rounds < _MOST_ROUNDS:
            solver.play_round()
            if solver.rounds < _FOLDS_PASS_FROM:
                continue
            may_pass = solver.rounds >= passes_from or solver.is_done
            try:
                decision = Solution(solver.so_far(), solve_part=_leave).decision(self._line)
            except _RareLineError as rare:
                if may_pass:  # the ranges that lead to the line are then good enough to go on from
                    solver = self._solver(rare.game)
                earlier = None
                continue
            if may_pass:
                yield Look(decision, self._is_sound(decision, earlier))
            earlier = decision

    def finish(self, game: Game) -> SolvedTree:
        """Solve a game in full, from wherever the looks left it."""
        return self._solver(game).finish()

    def _solver(self, game: Game) -> Solver:
        if game not in self._solvers:
            self._solvers[game] = Solver(game, self._progress)
        return self._solvers[game]

    def _at_a_sketch(self) -> Look:
        sketched = sketch(with_all_folding_after_a_first_fold(self._part), self._line, is_hasty=True)
        decision = Solution(sketched, solve_part=partial(sketch, line=self._line)).decision(self._line)
        game = sketched.game
        folding, *entering = decision.values / game.big_blind_value
        margins = np.full(len(entering), _FOLD_MARGIN)
        if decision.solved is not sketched:
            put_in = [_put_in(decision.state, option) / game.menu.big_blind for option in decision.options[1:]]
            margins = (margins * put_in).clip(_FOLD_MARGIN, _LARGEST_FOLD_MARGIN)
        return Look(decision, (folding - entering > margins[:, None]).all(axis=0))

    def _is_sound(self, decision: Decision, earlier: Decision | None) -> NDArray[np.bool_]:
        taken = decision.options.index(self._move)
        against_each = [self._threshold(max(chance, decision.flops[taken])) for chance in decision.flops]
        thresholds = np.array(against_each)[decision.values.argmax(axis=0)]
        leads = _leads(decision, taken)
        moved = np.abs(leads - _leads(earlier, taken)) if earlier else np.inf
        is_near_enough = moved - leads <= _NEAR_ENOUGH * thresholds
        is_a_cheap_fold = self._is_a_fold & (-leads <= _NEAR_ENOUGH_FOR_A_FOLD * thresholds)
        return np.asarray(is_near_enough | is_a_cheap_fold)


def _leads(decision: Decision, option: int) -> Floats:
    """By hand: the big blinds by which an option beats the best of the others."""
    others = np.delete(decision.values, option, axis=0) if len(decision.options) > 1 else decision.values
    return np.asarray((decision.values[option] - others.max(axis=0)) / decision.solved.game.big_blind_value)


def _leave(game: Game) -> NoReturn:
    raise _RareLineError(game)


def _put_in(state: HandState, action: Action) -> float:
    return float(play(state, action).betting.pot - state.betting.pot)
