"""The memory and the time that a solve needs, worked out before any is taken."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..basics.arrays import padded
from ..basics.errors import TooLargeError
from ..basics.limits import MAX_POSTFLOP_NODES, MAX_POSTFLOP_OPTIONS, MAX_STREET_DECISIONS
from ..hands.actions import STREETS
from .boards import runouts
from .game import Game, first_board
from .schedule import FALL
from .sizes import Sizes
from .tree import Node, build_tree
from .walker import MOST_THREADS

_TABLE_BYTES = 4  # for each option, board and hand: a regret and an average
_SCRATCH_BYTES = 32  # for each option and hand: the working space of a few threads
_ORDER_BYTES = 4  # for each board and hand
_SMALLER_TREES = ("default", "quick", Sizes((0.5,), (0.75,), (0.75,), ()), Sizes((), (), (), (), all_in=True))

# These are fitted to the cases in `benchmarks/postflop.py`.
_SECONDS_FOR_A_GIGABYTE = 0.65  # of one iteration, on one core
_ITERATIONS_AT_A_PERCENT = 6.8  # times a power of the tree's options
_OPTIONS_POWER = 0.4
_CORES_POWER = 0.85  # two cores are 1.8 times as fast as one


@dataclass(frozen=True)
class Needs:
    """The memory and the iterations that a solve takes."""

    gigabytes: float
    iterations: float  # a guess

    def seconds(self, cores: int) -> float:
        """Roughly how long it takes, on so many cores like those of the benchmarks."""
        speed: float = min(cores, MOST_THREADS) ** _CORES_POWER
        return _SECONDS_FOR_A_GIGABYTE * self.gigabytes * self.iterations / speed


def needs(game: Game, path: tuple[int, ...] = ()) -> Needs:
    """What `solve_street` takes, from the start or after some options. It refuses what that would refuse."""
    node = street_tree(game).after(path)
    at_a_percent = _ITERATIONS_AT_A_PERCENT * int(node.options_below.sum()) ** _OPTIONS_POWER
    return Needs(gigabytes(game, node), at_a_percent * (0.01 / game.target) ** (1 / FALL))


def tree_within_budget(game: Game) -> Node:
    """The game's tree. If it does not fit, the error names sizes that do."""
    root = _tree(game)
    needed = gigabytes(game, root) if root else math.inf
    if root and needed <= game.memory:
        return root
    if root:
        problem = f"This tree needs {needed:.3g} GB of memory, and the budget is {game.memory:g} GB."
    else:
        problem = (
            f"This tree is too large: the limits are {MAX_POSTFLOP_NODES:,} different positions, "
            f"and {MAX_POSTFLOP_OPTIONS:,} options over all lines."
        )
    raise TooLargeError(f"{problem} {_advice(game)}")


def street_tree(game: Game) -> Node:
    """The tree of a game whose first street is to be kept. The error is for a visitor, who has no `memory` to raise."""
    root = _tree(game)
    if root is None or root.decisions_on_street > MAX_STREET_DECISIONS:
        raise TooLargeError("These sizes make too many lines of play to solve. Use fewer sizes, or larger raises.")
    needed = gigabytes(game, root)
    if needed > game.memory:
        raise TooLargeError(
            f"This solve needs {needed:.2g} GB of memory, and {game.memory:g} GB is allowed here. "
            "Use the quick sizes or fewer of your own, or narrow the ranges."
        )
    return root


def gigabytes(game: Game, root: Node) -> float:
    """The memory that solving the tree takes."""
    weights = game.weights
    by_street = runouts(first_board(game.board, weights, game.locks), game.river_step)
    boards = np.array([len(street) for street in by_street])
    total = 0
    for seat, held in zip(game.seats, weights, strict=True):
        options = root.options_below[game.start.street :, seat]
        for_each_hand = _TABLE_BYTES * options @ boards + _SCRATCH_BYTES * options.sum() + _ORDER_BYTES * boards.sum()
        total += int(for_each_hand) * padded(int(np.count_nonzero(held)))
    return total / 1e9


def _tree(game: Game) -> Node | None:
    """The game's tree, or None if it is past the limits on any tree."""
    try:
        root = build_tree(game.start, game.menu)
    except TooLargeError:
        return None
    return root if root.options_below.sum() <= MAX_POSTFLOP_OPTIONS else None


def _advice(game: Game) -> str:
    """The sentence that names the first of `_SMALLER_TREES` to fit in the game's memory."""
    for sizes in _SMALLER_TREES:
        smaller = replace(game, menu=replace(game.menu, sizes=sizes))
        root = _tree(smaller)
        needed = gigabytes(smaller, root) if root else math.inf
        if needed <= game.memory:
            return f"With sizes={_written(sizes, game)} it needs {needed:.3g} GB."
    return "No tree fits. Raise “memory”, or narrow the ranges."


def _written(sizes: Sizes | str, game: Game) -> str:
    """The sizes as Python text, to pass to `solve_postflop`."""
    if isinstance(sizes, str):
        return repr(sizes)
    streets = {street: list(getattr(sizes, street)) for street in STREETS[game.start.street :]}
    return repr({**streets, "all_in": sizes.all_in})
