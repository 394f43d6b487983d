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
from .focus import NOTHING, Focus
from .game import Game
from .growth import worth_asking
from .layout import Layout
from .menu import Line
from .payoffs import Payoffs
from .playout import Playout
from .regret import RegretMatching
from .sizes import ALL_IN_ONLY
from .solved_tree import SolvedTree
from .tidying import FEW_MISPLAYED, tidied, without_mistakes
from .tree import Node, Tree

# The gaps to reach, in big blinds a hand.
TARGET_HEADS_UP = 1e-4
TARGET_ALL_IN = 1e-3
TARGET = 5e-3
_ROUNDS = (15, 25, 40, 60, 60, *[80] * 20)  # steps
_PRICED_FROM = 2  # rounds. Until then the ranges are too poor to be worth more than quick prices
_FEWEST_ROUNDS = 3
# A seat that is not asked loses what its best hands would win, which shows in its value. A small tree can ask more.
_ROOMY_ENDINGS = 600
_TINY_ENDINGS = 40
_CLOSER_IF_TINY = 5
_SETTLED = 0.03  # big blinds: the most that a range may lose at a decision that comes up often
_EXACT_FROM = 2e-4  # of all deals: the least for which a showdown against narrow ranges gets the three-way table


class _Growth(NamedTuple):
    least: float  # that a passed seat must matter to be asked
    least_if_roomy: float
    room: float  # the share of the limit that the tree may fill


# After which rounds the tree grows. The first ranges are too poor a guide, and the next leave room for the seats that
# only the larger tree shows to matter. Later it takes more, since the tree must be laid out and priced afresh.
_GROWTHS = {
    2: _Growth(1.5e-3, 1.5e-3, room=0.7),
    3: _Growth(1e-2, 1.5e-3, room=1),
    4: _Growth(3e-2, 3e-2, room=1),
    7: _Growth(1e-1, 1e-1, room=1),
}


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
    solver = Solver(game, progress, closer=closer)
    solver.play_round()
    while not solver.is_done:
        if interim:
            interim(solver.so_far())
        solver.play_round()
    return solver.finish()


class Solver:
    """A solve that can be looked at, or left, after any round. It takes no notice of the game's kinds."""

    def __init__(self, game: Game, progress: Progress = None, *, closer: float = 1) -> None:
        self.rounds = 0
        self.is_done = False
        self._game = game
        self._progress = progress
        self._closer = closer
        self._tree = Tree(game)
        self._payoffs = Payoffs(game, game.model)
        self._matching = _start(game, self._tree, self._payoffs)
        self._work_left = _limits(game).work
        self._to_ask: list[Node] = []  # before the next round
        self._latest: Assessment | None = None
        self._best: Assessment | None = None  # on the tree as it now is
        self._answer: SolvedTree | None = None

    @property
    def endings(self) -> int:
        """The size of the tree as it now is."""
        return self._tree.endings

    def play_round(self) -> None:
        """Grow the tree if the last round called for it, and take the next round's steps."""
        if self._to_ask:
            self._tree.ask_until(self._to_ask, self._room())
            self._matching = _start(self._game, self._tree, self._payoffs, self._matching)
            self._best = None
        steps = _ROUNDS[self.rounds]
        self._matching.run(steps)
        self.rounds += 1
        self._work_left -= steps * self._tree.endings
        if self._progress:  # after every round, since it is also where a solve can be stopped
            self._progress(self.rounds / (self.rounds + 3))
        self._to_ask = self._seats_to_ask()
        self._latest = None
        if not self._to_ask:
            self._take_stock()

    def so_far(self) -> SolvedTree:
        """A rough answer."""
        # A tree that is about to grow is not worth pricing afresh.
        latest = self._latest or _assess(self._matching, NOTHING)
        return latest.solved(self._game, _target(self._game, self._matching))

    def finish(self) -> SolvedTree:
        """Play any rounds that are left, and give the answer."""
        while not self.is_done:
            self.play_round()
        assert self._best
        self._answer = self._answer or _finished(self._game, self._matching, self._best)
        return self._answer

    def _seats_to_ask(self) -> list[Node]:
        playout = self._matching.playout
        if self.rounds not in _GROWTHS or self._tree.endings >= self._room():
            return []
        growth = _GROWTHS[self.rounds]
        is_roomy = self._game.ranges is None and self._tree.endings < _ROOMY_ENDINGS
        least = growth.least_if_roomy if is_roomy else growth.least
        return worth_asking(playout.layout, playout.taken(self._matching.ranges()), least)

    def _room(self) -> int:
        return round(_limits(self._game).endings * _GROWTHS[self.rounds].room)

    def _take_stock(self) -> None:
        """Measure the gap, and either end the solve or choose the lines for the next round."""
        matching = self._matching
        aim = _aim(self._game, matching, self._closer)
        is_last = self.rounds == len(_ROUNDS) or self._work_left < 0
        latest = _assess(matching, matching.focus if self.rounds >= _PRICED_FROM else NOTHING)
        if _is_settled(latest, aim, self.rounds) or is_last:
            latest = _confirmed(matching, latest)
        is_settled = _is_settled(latest, aim, self.rounds)
        if is_settled or self._best is None or latest.gap < self._best.gap:
            self._best = latest
        self._latest = latest
        self.is_done = is_settled or is_last
        if not self.is_done:
            matching.refocus(latest.ranges)


def sketch(game: Game, line: Line, *, is_hasty: bool = False) -> SolvedTree:
    """A quick, rough solve, in which only the seats on one line are asked beyond the first two to enter.

    A hasty one takes half the steps, all on quick prices. Either takes no notice of the game's kinds.
    """
    rounds = _PRICED_FROM if is_hasty else _FEWEST_ROUNDS
    matching = _start(game, Tree(game, sketch_of=line), Payoffs(game, game.model))
    for done, steps in enumerate(_ROUNDS[:rounds]):
        if done and not is_hasty:
            matching.playout.reprice(matching.ranges())
        matching.run(steps)
    solved = _assess(matching, matching.playout.whole).solved(game, _target(game, matching))
    return replace(solved, rough=frozenset())


def _start(game: Game, tree: Tree, payoffs: Payoffs, earlier: RegretMatching | None = None) -> RegretMatching:
    """Regret matching on the tree as it now is. Quick prices will do at first, and for a while outside the focus."""
    # Rare lines are solved again when they are looked at, except those of a best response and of push or fold.
    exact_from = 0 if game.best_response or game.menu.sizes == ALL_IN_ONLY else _EXACT_FROM
    layout = Layout(tree.root, sketches_fold=game.sketches_fold)
    playout = Playout(layout, payoffs, game.held, exact_from)
    matching = RegretMatching(game, playout)
    if earlier:
        matching.carry_on_from(earlier)
        ranges = matching.ranges()
        matching.refocus(ranges)
        is_focused = exact_from > 0 and matching.focus is not playout.whole
        playout.reprice(ranges, playout.main_lines(ranges, with_sketched=True) if is_focused else playout.whole)
    return matching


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
