"""Smaller solves that stand in for the whole table's, which takes several seconds at a full, deep table."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Progress
from ..cards.deck import HANDS
from ..cards.multiway import DEALT
from ..cards.strength import best_first
from ..hands.actions import Action
from ..hands.state import HandState
from ..preflop.decision import Decision
from ..preflop.game import Game, HandRows
from ..preflop.menu import Line, play
from ..preflop.rounds import sketch, solve
from ..preflop.solution import Solution
from ..preflop.solved_tree import SolvedTree
from ..valuation.models import model_names

# A player who is first in enters with about this share of hands, divided by the number of players still to act.
_ENTERING = 1.25
# Big blinds by which a rough solve must find a fold best. After a move that it hardly ever makes, ranges are a guess,
# and its error grows with the bet. So each big blind put in then needs that margin, up to the largest.
_FOLD_MARGIN = 0.03
_LARGEST_FOLD_MARGIN = 0.3


class _FoldIsClearError(Exception):
    """Ends a solve early. It carries the decision as the solve then had it."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


def from_first_entrant(game: Game, line: Line) -> Game:
    """The part of a game that starts with the first player in `line` who does not fold, or else at the line's end.

    Those who folded earlier matter only by the cards that they hold, so they are given a usual folding range.
    """
    folds = tuple(takewhile(lambda action: action.type == "fold", line))
    held = np.ones((game.spot.seats, HANDS))
    for earlier_folds, fold in enumerate(folds):
        held[fold.seat] = _folding_range(len(game.start.waiting) - earlier_folds)
    ranges = HandRows.of(held)
    part = replace(game, line=folds, ranges=ranges, usual_ranges=ranges if game.kinds else None, sketches_fold=True)
    # In chips a fold is worth the same whatever the others then do, so their play need not be solved.
    is_in_chips = model_names(game.spot) == ("chips",)
    return _with_all_folding_after_a_first_fold(part) if is_in_chips and not game.kinds else part


def solve_unless_fold_is_clear(part: Game, line: Line, hand: int, progress: Progress = None) -> SolvedTree | Decision:
    """Solve a game, or return only a rough decision after `line` as soon as one finds the hand a clear fold."""

    def stop_if_clear(rough: Decision, is_clear_fold: NDArray[np.bool_]) -> None:
        if is_clear_fold[hand]:
            raise _FoldIsClearError(rough)

    try:
        return solve_watching_folds(part, line, stop_if_clear, progress)
    except _FoldIsClearError as stop:
        return stop.decision


def solve_watching_folds(
    part: Game, line: Line, watch: Callable[[Decision, NDArray[np.bool_]], None], progress: Progress = None
) -> SolvedTree:
    """Solve a game. On the way, `watch` gets rough decisions after `line`, each with the hands that it clearly folds.

    A rough solve leaves out third players and has loose ranges, and both make entering the pot look better than it
    is. So it can clear a fold, but never a call or a raise.
    """
    was_clear = np.zeros(HANDS, np.bool_)

    def after_round(so_far: SolvedTree) -> None:
        nonlocal was_clear
        decision, is_clear = _clear_folds(so_far, line)
        watch(decision, is_clear & was_clear)  # ranges swing from round to round, so two must agree
        was_clear = is_clear

    sketched = sketch(_with_all_folding_after_a_first_fold(part), line)
    watch(*_clear_folds(sketched, line))
    return solve(part, progress, after_round)


def _clear_folds(rough: SolvedTree, line: Line) -> tuple[Decision, NDArray[np.bool_]]:
    """A rough solve's decision after a line, and for each hand whether a fold is best there by the margin."""
    decision = Solution(rough, solve_part=partial(sketch, line=line)).decision(line)
    folding, *entering = decision.values / rough.game.big_blind_value
    margins = np.full(len(entering), _FOLD_MARGIN)
    if decision.solved is not rough:
        put_in = [_put_in(decision.state, option) / rough.game.menu.big_blind for option in decision.options[1:]]
        margins = (margins * put_in).clip(_FOLD_MARGIN, _LARGEST_FOLD_MARGIN)
    return decision, (folding - entering > margins[:, None]).all(axis=0)


def _put_in(state: HandState, action: Action) -> float:
    return float(play(state, action).betting.pot - state.betting.pot)


def _folding_range(players_to_act: int) -> Floats:
    """By hand, averaging 1: all but the best hands."""
    share_as_good = np.empty(HANDS)
    share_as_good[best_first()] = np.cumsum(DEALT[best_first()])
    folds = share_as_good > _ENTERING / players_to_act
    return np.asarray(folds / (folds @ DEALT))


def _with_all_folding_after_a_first_fold(game: Game) -> Game:
    """The game without most of its tree: if the first player folds, so does everyone who can."""
    if not game.start.may_fold:
        return game
    menu = game.menu
    state = play(game.start, game.start.legal_actions()[0])
    while not state.is_over:
        fold_or_check = state.legal_actions()[0]
        menu = menu.with_options(state.history, (fold_or_check,))
        state = play(state, fold_or_check)
    return replace(game, menu=menu)
