"""Solving a table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ..basics import checks
from ..basics.arrays import Floats, Progress, Singles, frozen
from ..basics.errors import InputError
from ..basics.figures import quoted
from ..basics.limits import DEEP_BIG_BLINDS
from ..cards.deck import HANDS
from ..cards.ranges import Range
from ..hands.rake import Rake
from ..spots.spot import Spot
from .game import Game
from .play import Played, Table
from .regret import RegretMatching
from .solution import CLOSE_BIG_BLINDS, Key, Solution
from .tree import Tree

TARGET, TARGET_HEADS_UP = 1e-3, 1e-4  # big blinds a hand
# The steps between reads of the three-way table. The target is usually met sooner than the third read, but rare
# decisions, which hardly count towards the gap, need that long to settle.
_ROUNDS = (25, 45, 60, *[50] * 6, *[100] * 16)
_ROUNDS_HEADS_UP = (20, 20, 30, *[20] * 100)
_FEWEST_ROUNDS = 3
_TIDY_ROUNDS = 6  # a game that needs more is so finely balanced that tidying would tip it
_ALMOST_PURE = 0.05


@dataclass(frozen=True)
class _Attempt:
    frequencies: Floats
    played: Played
    gap: float


def solve_push_fold(
    spot: Spot,
    *,
    locks: Mapping[Key, Range] | None = None,
    best_response: bool = False,
    rake: float = 0,
    rake_cap: float | None = None,
    progress: Progress = None,
) -> Solution:
    """The ranges at which nobody gains by changing, when each seat goes all-in or folds and at most three are in.

    `locks` fixes the range at some `(seat, facing)` decisions, and the rest are solved again. With `best_response` the
    rest instead each make their best reply, once, to the locks and to everyone else's unlocked equilibrium.
    `rake` is a share of each pot that reaches a showdown, up to `rake_cap` chips.

    >>> blinds = {"small": 0.5, "big": 1}
    >>> solution = solve_push_fold(Spot.from_dict({"version": 1, "players": [{"stack": 10}] * 2, "blinds": blinds}))
    >>> solution.values.round(3).tolist(), round(solution.strategy[1, (0,)].share, 2)
    ([9.955, 10.045], 0.37)
    """
    if not isinstance(spot, Spot):
        raise InputError(f"The spot is {quoted(spot)}. Make it with Spot.from_dict.")
    game = Game.of(spot, Rake(rake, math.inf if rake_cap is None else rake_cap))
    table, tree = Table(game), game.tree
    locked, free = _read_locks(tree, locks or {})
    target = TARGET_HEADS_UP if len(tree.order) == 2 else TARGET
    if checks.flag(best_response, "“best_response”"):
        solved = _equilibrium(table, tree, locked, np.ones_like(free), target, progress)
        result = _best_reply(table, tree, np.where(free[:, None], solved.frequencies, locked), free)
    else:
        result = solved = _equilibrium(table, tree, locked, free, target, progress)
    return Solution(
        values=frozen(game.base + result.played.values * game.big_blind),
        gap=result.gap * game.big_blind,
        converged=solved.gap <= target,
        warnings=_warnings(spot, tree, solved.gap, target),
        big_blind_value=game.big_blind,
        tree=tree,
        frequencies=frozen(result.frequencies),
        played=result.played,
    )


def _read_locks(tree: Tree, locks: Mapping[Key, Range]) -> tuple[Floats, NDArray[np.bool_]]:
    """Turn × hand frequencies, and which turns are free of them."""
    locked, free = np.zeros((len(tree.turns), HANDS)), np.ones(len(tree.turns), bool)
    for key, hands in locks.items():
        try:
            at = tree.index[tree.turn(key)]
        except KeyError:
            raise InputError(
                f"The lock {str(key)[:60]} is not a decision at this table. Give a seat and the seats already all-in, "
                f"in the acting order {tree.order}."
            ) from None
        if not isinstance(hands, Range):
            raise InputError(f"The lock {key} is {quoted(hands)}. Make it with Range.parse.")
        locked[at], free[at] = hands.frequencies, False
    return locked, free


def _equilibrium(
    table: Table, tree: Tree, locked: Floats, free: NDArray[np.bool_], target: float, progress: Progress
) -> _Attempt:
    matching = RegretMatching(np.where(free[:, None], 0.3, locked).astype(np.float32), free)
    attempts = []
    for done, steps in enumerate(_ROUNDS_HEADS_UP if len(tree.order) == 2 else _ROUNDS, start=1):
        matching.run(table.gains, steps if free.any() else 0)
        average = matching.average.astype(np.float64)
        found = _tidied(average, table.gains(matching.average)) if done <= _TIDY_ROUNDS else average.round(3)
        attempts.append(_attempt(table, tree, np.where(free[:, None], found, locked), free))
        if progress:
            progress(done / (done + 1))
        if done >= _FEWEST_ROUNDS and attempts[-1].gap <= target:
            return attempts[-1]
    return min(attempts, key=lambda attempt: attempt.gap)


def _tidied(frequencies: Floats, gains: Singles) -> Floats:
    """Whole percentages, without the traces that early steps leave on hands that have a clear answer."""
    better = (gains > 0).astype(np.float64)
    clear = (np.abs(gains) > 2 * CLOSE_BIG_BLINDS) | (np.abs(frequencies - better) < _ALMOST_PURE)
    return np.where(clear, better, frequencies.round(2))


def _best_reply(table: Table, tree: Tree, frequencies: Floats, free: NDArray[np.bool_]) -> _Attempt:
    """The gains are those that were replied to. Values and the gap are for everyone's replies played together."""
    gains = table.play(frequencies).gains
    kept = ~free[:, None] | (np.abs(gains) < CLOSE_BIG_BLINDS / 10)
    replies = _attempt(table, tree, np.where(kept, frequencies, gains > 0), free)
    return replace(replies, played=replace(replies.played, gains=gains))


def _attempt(table: Table, tree: Tree, frequencies: Floats, free: NDArray[np.bool_]) -> _Attempt:
    played = table.play(frequencies)
    forgone = ((np.maximum(played.gains, 0) - frequencies * played.gains) * played.reach).sum(axis=1) * free
    by_seat = np.bincount(np.array([turn.seat for turn in tree.turns], np.int64), forgone, minlength=1)
    return _Attempt(frequencies, played, float(by_seat.max()))


def _warnings(spot: Spot, tree: Tree, gap: float, target: float) -> tuple[str, ...]:
    assert spot.blinds
    second_biggest = sorted(player.stack for player in spot.players)[-2]
    said = {
        f"The solver stopped short: a seat could still gain {gap:.4f} big blinds a hand by changing, against a target "
        f"of {target:g}. Treat hands near the edge as uncertain.": gap > target,
        f"Two or more stacks are over {DEEP_BIG_BLINDS} big blinds. They would often raise small or call, so push or "
        "fold is a rough model for them.": second_biggest > DEEP_BIG_BLINDS * spot.blinds.big,
        "Posting puts players all-in, and at most three reach a showdown, so only one other player can enter. The "
        "shoves are wider than they would be if they could be called.": len(tree.forced) == 2 and len(tree.order) > 3,
    }
    return tuple(warning for warning, applies in said.items() if applies)
