"""Passing a sound play before its solve is finished. Most plays are sound, and most of a solve is its last digit.

A rough solve only ever passes a play. It leaves out third players and has loose ranges, and both make entering the pot
look better than it is. So a fold passes sooner than a call or a raise, which must be the best play, or else have a
cost that has stopped moving.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Progress
from ..hands.actions import Action
from ..preflop.decision import Decision
from ..preflop.game import Game
from ..preflop.menu import play, while_all_fold
from ..preflop.rounds import Solver, sketch
from ..preflop.solution import Solution
from ..preflop.solved_tree import SolvedTree
from .choices import Choice
from .shortcuts import with_all_folding_after_a_first_fold
from .thresholds import mistake_thresholds

_CLEAR_FOLD = 0.03  # big blinds by which it is best
_PASSES_FROM = 3  # rounds
_LIMPS_GO_ON_FROM = 2  # rounds. The limper's range is a guess however long it is solved for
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
            is_clear_fold = _leads(self.decision, 0) > _CLEAR_FOLD
            frequencies[:, is_clear_fold] = 0
            frequencies[0, is_clear_fold] = 1
        return frequencies


class _RareLineError(Exception):
    """The line goes on in a game of its own."""

    def __init__(self, game: Game) -> None:
        self.game = game


class Screening:
    """Ever closer looks at one choice, which is the option `move` in a `part` of the hand."""

    def __init__(self, choice: Choice, part: Game, move: Action, progress: Progress = None) -> None:
        self._choice = choice
        self._part = part
        self._move = move
        self._progress = progress
        self._line = choice.state.history
        self._is_a_fold = move.type == "fold" and choice.state.may_fold
        self._solvers: dict[Game, Solver] = {}

    def looks(self) -> Iterator[Look]:
        """Each is worked out only when it is asked for."""
        if self._is_a_fold:
            yield self._at_a_sketch()
        if self._solver(self._part).endings <= _SMALL_TREE:
            return
        for decision, earlier in self._after_each_round():
            yield Look(decision, self._is_sound(decision, earlier))

    def finish(self, game: Game) -> SolvedTree:
        """Solve a game in full, from wherever the looks left it."""
        return self._solver(game).finish()

    def _solver(self, game: Game) -> Solver:
        if game not in self._solvers:
            self._solvers[game] = Solver(game, self._progress)
        return self._solvers[game]

    def _after_each_round(self) -> Iterator[tuple[Decision, Decision | None]]:
        """The decision, with what it was a round earlier in the same solve. A rare line gets a solve of its own."""
        # From then on, the ranges that lead to a rare line are good enough to solve it from.
        goes_on_from = _LIMPS_GO_ON_FROM if self._choice.follows_a_limp else _PASSES_FROM
        game = self._part
        solver = self._solver(game)
        so_far: dict[Game, SolvedTree] = {}
        earlier = None
        while not solver.is_done and solver.rounds < _MOST_ROUNDS:
            solver.play_round()
            if solver.rounds < goes_on_from:
                continue
            so_far[game] = solver.so_far()
            try:
                decision = Solution(so_far[self._part], solve_part=partial(_among, so_far)).decision(self._line)
            except _RareLineError as rare:
                game = rare.game
                solver = self._solver(game)
                earlier = None
                continue
            if solver.rounds >= _PASSES_FROM:
                yield decision, earlier
                earlier = decision

    def _at_a_sketch(self) -> Look:
        sketched = sketch(with_all_folding_after_a_first_fold(self._part), self._line, is_hasty=True)
        decision = Solution(sketched, solve_part=partial(sketch, line=self._line)).decision(self._line)
        return Look(decision, _leads(decision, 0) > _CLEAR_FOLD)

    def _is_sound(self, decision: Decision, earlier: Decision | None) -> NDArray[np.bool_]:
        taken = decision.options.index(self._move)
        thresholds = mistake_thresholds(self._choice, decision, taken)
        leads = _leads(decision, taken)
        moved = np.abs(leads - _leads(earlier, taken)) if earlier else np.inf
        is_near_enough = moved - leads <= _NEAR_ENOUGH * thresholds
        is_a_cheap_fold = self._is_a_fold & (-leads <= _NEAR_ENOUGH_FOR_A_FOLD * thresholds)
        is_best = (leads >= 0) & _asks_everyone_behind(decision, self._move)
        return np.asarray(is_best | is_near_enough | is_a_cheap_fold)


def _leads(decision: Decision, option: int) -> Floats:
    """By hand: the big blinds by which an option beats the best of the others."""
    others = np.delete(decision.values, option, axis=0) if len(decision.options) > 1 else decision.values
    return np.asarray((decision.values[option] - others.max(axis=0)) / decision.solved.game.big_blind_value)


def _asks_everyone_behind(decision: Decision, move: Action) -> bool:
    """Whether each later player has a say while the others fold. Until then a call does not fear a squeeze."""
    later = while_all_fold(play(decision.state, move))
    return all(state.history in decision.solved.lines for state in later)


def _among(solved: dict[Game, SolvedTree], game: Game) -> SolvedTree:
    if game not in solved:
        raise _RareLineError(game)
    return solved[game]
