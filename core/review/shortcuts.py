"""Smaller games that stand in for the whole table, whose solve takes several seconds at a full, deep table."""

from dataclasses import replace
from itertools import takewhile

import numpy as np

from ..basics.arrays import Floats
from ..cards.deck import HANDS
from ..cards.multiway import DEALT
from ..cards.strength import share_as_good
from ..preflop.game import Game, HandRows
from ..preflop.menu import Line, play, while_all_fold
from ..valuation.models import model_names

# A player who is first in enters with about this share of hands, divided by the number of players still to act.
_ENTERING = 1.25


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
    return with_all_folding_after_a_first_fold(part) if is_in_chips and not game.kinds else part


def _folding_range(players_to_act: int) -> Floats:
    """By hand, averaging 1: all but the best hands."""
    folds = share_as_good() > _ENTERING / players_to_act
    return np.asarray(folds / (folds @ DEALT))


def with_all_folding_after_a_first_fold(game: Game) -> Game:
    """The game without most of its tree: if the first player folds, so does everyone who can."""
    if not game.start.may_fold:
        return game
    menu = game.menu
    after_the_fold = play(game.start, game.start.legal_actions()[0])
    for state in while_all_fold(after_the_fold):
        fold_or_check = state.legal_actions()[0]
        menu = menu.with_options(state.history, (fold_or_check,))
    return replace(game, menu=menu)
