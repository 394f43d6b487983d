"""A *sketch* is a first look at a large solve. This is what it leaves out, to take about a second for any game.

It keeps every hand and every turn card. Fewer turns would tell the players too much about the card to come.
"""

import math
from dataclasses import replace

from .budget import gigabytes, street_tree
from .game import Game

SKETCH_ITERATIONS = 36
_SKETCH_GIGABYTES = 0.03  # which the time follows
_LARGEST_STEP = 16  # which leaves three rivers after each turn


def sketched_game(game: Game, path: tuple[int, ...] = ()) -> Game:
    """The game with its first street whole, but with one bet on each later street, no locks there, and few rivers.

    `path` is the options after which it will be solved.
    """
    locks = tuple(lock for lock in game.locks if _is_on_first_street(game, lock.path))
    return with_few_rivers(replace(game, menu=replace(game.menu, is_lean_later=True), locks=locks), path)


def with_few_rivers(game: Game, path: tuple[int, ...] = ()) -> Game:
    """The game on a sample of its rivers, unless it is small. From the turn they are all that is to come, and stay."""
    if len(game.board) > 3:
        return game
    needed = gigabytes(game, street_tree(game).after(path))
    return replace(game, river_step=min(math.ceil(needed / _SKETCH_GIGABYTES), _LARGEST_STEP))


def _is_on_first_street(game: Game, path: tuple[int, ...]) -> bool:
    state = game.start
    for option in path:
        state = state.after(game.menu.options(state)[option], any_size=True)
        if state.is_over:
            return False
    return True
