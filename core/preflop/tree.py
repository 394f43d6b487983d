"""The lines of play that a solve looks at. Nothing here depends on cards.

Nine seats have far too many lines to solve, nearly all of them hardly ever played. So a tree starts with at most two
players entering, and each later seat is *passed*: it folds without being asked. `growth.py` then asks every passed seat
whose answer could move an earlier one.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ..basics.errors import TooLargeError
from ..basics.limits import MAX_ENDINGS, MAX_SEATS
from ..hands.actions import Action
from ..hands.state import HandState
from .game import Game
from .menu import Line, Menu, play

_FEWEST_ENTRANTS = 2
_SMALL_ENDINGS = 180  # a tree that would stay within this has all its passed seats asked at once
_FOLDS = tuple(Action(seat, "fold") for seat in range(MAX_SEATS))


@dataclass(eq=False, slots=True)
class Node:
    """A decision has a child for each option. A passed seat has one child and no options, and an ending has neither."""

    state: HandState
    options: tuple[Action, ...] = ()
    children: list["Node"] = field(default_factory=list)

    @property
    def is_passed(self) -> bool:
        """Whether the seat folds without being asked."""
        return bool(self.children and not self.options)

    def walk(self) -> Iterator["Node"]:
        """This node and all that follow it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.children


class Tree:
    """A game's tree, which can grow."""

    def __init__(self, game: Game, asked: Callable[[Line], bool] | None = None, sketch_of: Line | None = None) -> None:
        """`asked` rebuilds a tree that was grown before. A sketch asks few seats beyond those on its line."""
        self._menu = game.menu
        self.endings = 0
        if asked:
            self._is_asked = asked
            self._entrants = 0
        else:
            self._is_asked = _named_lines(game, sketch_of or ()).__contains__
            self._entrants = max(_FEWEST_ENTRANTS, len(_entrants(game.start)) + 1)
        self.root = self._grown(game.start)
        if not asked and sketch_of is None:
            self._ask_all_while_small()

    def ask_until(self, passed: Iterable[Node], most_endings: int) -> None:
        """Give passed seats their decisions, in turn, while the tree has fewer than so many endings."""
        for node in passed:
            if self.endings >= most_endings:
                return
            self._ask(node)

    def _ask(self, node: Node) -> None:
        node.options = self._menu.options(node.state)
        node.children += [self._grown(play(node.state, option)) for option in node.options[1:]]

    def _ask_all_while_small(self) -> None:
        while True:
            passed = [node for node in self.root.walk() if node.is_passed]
            if not passed or self.endings + len(passed) > _SMALL_ENDINGS:
                return
            for node in passed:
                self._ask(node)

    def _grown(self, state: HandState) -> Node:
        if state.is_over:
            self.endings += 1
            if self.endings > MAX_ENDINGS:
                raise TooLargeError(
                    f"These sizes give more than {MAX_ENDINGS:,} ways for the betting to end, which is the limit. "
                    f"{_advice(self._menu)}"
                )
            return Node(state)
        seat = state.waiting[0]
        entered = _entrants(state)
        may_pass = seat not in entered and len(entered) >= self._entrants and state.may_fold
        if may_pass and not self._is_asked(state.history):
            return Node(state, (), [self._grown(state.after(_FOLDS[seat]))])
        options = self._menu.options(state)
        return Node(state, options, [self._grown(play(state, option)) for option in options])


def _named_lines(game: Game, also: Line) -> set[Line]:
    """The lines that the game's menu or locks name, with every start of each. Their seats are always asked."""
    lines = [*game.menu.overrides_by_line, *(lock.line for lock in game.locks), also]
    return {game.start.history} | {line[:length] for line in lines for length in range(len(line) + 1)}


def _entrants(state: HandState) -> set[int]:
    return {action.seat for action in state.history if action.type != "fold"}


def _advice(menu: Menu) -> str:
    """How to make the tree smaller."""
    counts = {name: len(given) for name, given in vars(menu.sizes).items() if isinstance(given, tuple)}
    longest = max(counts, key=counts.__getitem__, default="")
    if longest and counts[longest] > 1:
        return f"Use fewer sizes for {longest.replace('_', '-')}."
    return "Change the options at fewer decisions." if len(menu.overrides) > 20 else "Allow fewer limps, or no calls."
