"""Solving a game: rounds of regret matching, between which the endings are priced and the tree grows.

Effort is counted in steps and never in seconds, so that the same game always gives the same answer.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..basics.arrays import Progress
from .assessment import Assessment
from .best_response import best_responses
from .exploits import equilibria, exploit
from .focus import Focus
from .game import Game
from .growth import grow
from .layout import Layout
from .menu import Line
from .payoffs import Payoffs
from .playout import Playout
from .regret import RegretMatching
from .sizes import ALL_IN_ONLY
from .solved_tree import SolvedTree
from .tidying import FEW_MISPLAYED, tidied, without_mistakes
from .tree import Tree

# The gaps to reach, in big blinds a hand.
TARGET_HEADS_UP = 1e-4
TARGET_ALL_IN = 1e-3
TARGET = 5e-3
_ROUNDS = (15, 25, 40, 60, 60, *[80] * 20)  # steps
_FEWEST_ROUNDS = 3
# How much a passed seat must matter to be asked, after each round. The first ranges are too poor a guide, and later it
# takes more, since a larger tree must be laid out and priced afresh.
_MATTERS = {2: 1.5e-3, 3: 1e-2, 4: 3e-2, 7: 1e-1}
# A seat that is not asked loses what its best hands would win, which shows in its value. A small tree can ask more.
_ROOMY_ENDINGS = 600
_TINY_ENDINGS = 40
_CLOSER_IF_TINY = 5
_SETTLED = 0.03  # big blinds: the most that a range may lose at a decision that comes up often
_EXACT_FROM = 2e-4  # of all deals: the least for which a showdown against narrow ranges gets the three-way table


class _Limits(NamedTuple):
    endings: int  # up to which a tree grows
    work: int  # steps × endings


def _limits(game: Game) -> _Limits:
    """The most effort that a solve may take. A whole hand gets the most, and a rare line the least."""
    if game.ranges is None:
        return _Limits(3400, 3_000_000)
    return _Limits(1000, 1_000_000) if game.sketches_fold else _Limits(600, 600_000)


def solve(
    game: Game, progress: Progress = None, interim: Callable[[SolvedTree], object] | None = None, *, closer: float = 1
) -> SolvedTree:
    """Go on until the gap is so many times `closer` than its target. `interim` gets rough answers on the way."""
    if game.kinds:
        return exploit(game, equilibria(game, lambda usual: solve(usual, progress, closer=closer)))
    tree = Tree(game)
    payoffs = Payoffs(game, game.model)
    matching = _start(game, tree, payoffs)
    work_left = _limits(game).work
    best: Assessment | None = None  # on the tree as it now is
    for done, steps in enumerate(_ROUNDS, start=1):
        matching.run(steps)
        work_left -= steps * tree.endings
        if progress:  # after every round, since it is also where a solve can be stopped
            progress(done / (done + 3))
        if _grow(game, tree, matching, done):
            matching = _start(game, tree, payoffs, matching)
            best = None
            continue

        aim = _aim(game, matching, closer)
        is_last = done == len(_ROUNDS) or work_left < 0
        latest = _assess(matching, matching.focus)
        if _is_settled(latest, aim, done) or is_last:
            latest = _confirmed(matching, latest)
        if _is_settled(latest, aim, done):
            best = latest
            break
        if best is None or latest.gap < best.gap:
            best = latest
        if is_last:
            break
        matching.refocus(latest.ranges)
        if interim:
            interim(latest.solved(game, _target(game, matching)))

    assert best
    return _finished(game, matching, best)


def sketch(game: Game, line: Line) -> SolvedTree:
    """A quick, rough solve, in which only the seats on one line are asked beyond the first two to enter.

    It takes no notice of the game's kinds.
    """
    matching = _start(game, Tree(game, sketch_of=line), Payoffs(game, game.model))
    *first_rounds, last_round = _ROUNDS[:_FEWEST_ROUNDS]
    for steps in first_rounds:
        matching.run(steps)
        matching.playout.reprice(matching.ranges())
    matching.run(last_round)
    solved = _assess(matching, matching.playout.whole).solved(game, _target(game, matching))
    return replace(solved, rough=frozenset())


def _start(game: Game, tree: Tree, payoffs: Payoffs, earlier: RegretMatching | None = None) -> RegretMatching:
    """Regret matching on the tree as it now is, with its endings priced."""
    # Rare lines are solved again when they are looked at, except those of a best response and of push or fold.
    exact_from = 0 if game.best_response or game.menu.sizes == ALL_IN_ONLY else _EXACT_FROM
    layout = Layout(tree.root, sketches_fold=game.sketches_fold)
    matching = RegretMatching(game, Playout(layout, payoffs, game.held, exact_from))
    if earlier:
        matching.carry_on_from(earlier)
    ranges = matching.ranges()
    matching.playout.reprice(ranges)
    if earlier:
        matching.refocus(ranges)
    return matching


def _grow(game: Game, tree: Tree, matching: RegretMatching, rounds_done: int) -> bool:
    playout = matching.playout
    if not playout.layout.passed or rounds_done not in _MATTERS:
        return False
    room = _limits(game).endings
    first, second, *_ = _MATTERS
    least = _MATTERS[rounds_done]
    if rounds_done == first:  # leave some for the seats that only the larger tree shows to matter
        room = room * 7 // 10
    elif rounds_done == second and game.ranges is None and tree.endings < _ROOMY_ENDINGS:
        least = _MATTERS[first]
    return grow(tree, playout.layout, playout.taken(matching.ranges()), least, room)


def _assess(matching: RegretMatching, reprice: Focus) -> Assessment:
    return Assessment(matching.playout, matching.locks, matching.average, matching.slips, reprice)


def _confirmed(matching: RegretMatching, latest: Assessment) -> Assessment:
    """The latest assessment, made again if it priced only the showdowns in focus."""
    return latest if matching.focus is matching.playout.whole else _assess(matching, matching.playout.whole)


def _finished(game: Game, matching: RegretMatching, best: Assessment) -> SolvedTree:
    """The answer, tidied to be shown."""
    target = _target(game, matching)
    final = tidied(matching, best, target)
    solved = final.solved(game, target)
    if game.best_response:
        return best_responses(solved, final, matching.playout)
    return without_mistakes(solved, final, matching)


def _aim(game: Game, matching: RegretMatching, closer: float) -> float:
    """The gap at which to stop. With raises, options are often within a hair, and a tiny tree can tell them apart."""
    target = _target(game, matching)
    is_tiny = len(matching.playout.layout.endings) < _TINY_ENDINGS and game.ranges is None
    if is_tiny and target == TARGET:
        closer = max(closer, _CLOSER_IF_TINY)
    return target / closer


def _target(game: Game, matching: RegretMatching) -> float:
    layout = matching.playout.layout
    if matching.playout.endings.sees_flop.any() or layout.anyone_acts_twice:
        return TARGET
    return TARGET_HEADS_UP if len(layout.endings) <= 3 and not game.ranges else TARGET_ALL_IN


def _is_settled(latest: Assessment, target: float, rounds_done: int) -> bool:
    """Whether the gap has met its target, and every decision that comes up often is played well."""
    if rounds_done < _FEWEST_ROUNDS:
        return False
    # Rare decisions hardly count towards the gap, so it takes a far smaller one to stop at the first chance.
    if rounds_done == _FEWEST_ROUNDS and len(latest.reach) > 2:
        target /= 4
    return latest.gap <= target and latest.worst_loss <= _SETTLED and latest.most_misplayed <= FEW_MISPLAYED
