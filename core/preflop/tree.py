"""The lines of play that a solve looks at. Nothing here depends on cards.

Nine seats have far too many lines to solve, nearly all of them hardly ever played. So once two players have entered,
a seat that has not is *passed*: it folds without being asked. The solver opens those decisions that turn out to matter.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..basics.errors import TooLargeError
from ..basics.limits import MAX_ENDINGS, MAX_SEATS
from ..hands.actions import Action
from ..hands.state import HandState
from .game import Game
from .menu import Line, play

_FEWEST_ENTRANTS = 2
_SMALL_ENDINGS = 180  # a tree that would stay within this has all its passed seats asked at once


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
            yield (node := waiting.pop())
            waiting += node.children


class Tree:
    """`asked` says which seats to ask, for a tree that was grown before. A sketch asks as few as it can."""

    def __init__(self, game: Game, asked: Callable[[Line], bool] | None = None, sketch_of: Line | None = None) -> None:
        self._menu, self.endings = game.menu, 0
        lines = [*game.menu.by_line, *(lock.line for lock in game.locks), sketch_of or ()]
        named = {game.start.history, *(line[:length] for line in lines for length in range(len(line) + 1))}
        self._is_asked = asked or named.__contains__
        self._entrants = 0 if asked else max(_FEWEST_ENTRANTS, len(_entrants(game.start)) + 1)
        self.root = self._grown(game.start)
        while not asked and sketch_of is None and (passed := [node for node in self.root.walk() if node.is_passed]):
            if self.endings + len(passed) > _SMALL_ENDINGS:
                break
            for node in passed:
                self.ask(node)

    def ask(self, node: Node) -> None:
        """Give a passed seat its decision."""
        node.options = self._menu.options(node.state)
        node.children += [self._grown(play(node.state, option)) for option in node.options[1:]]

    def _grown(self, state: HandState) -> Node:
        if state.is_over:
            self.endings += 1
            if self.endings > MAX_ENDINGS:
                raise TooLargeError(
                    f"These sizes give more than {MAX_ENDINGS:,} ways for the betting to end, which is the limit. "
                    f"{_advice(self._menu.sizes.__dict__, len(self._menu.chosen))}"
                )
            return Node(state)
        seat, entered = state.waiting[0], _entrants(state)
        may_pass = seat not in entered and len(entered) >= self._entrants and state.may_fold
        if may_pass and not self._is_asked(state.history):
            return Node(state, (), [self._grown(state.after(_FOLDS[seat]))])
        options = self._menu.options(state)
        return Node(state, options, [self._grown(play(state, option)) for option in options])


_FOLDS = tuple(Action(seat, "fold") for seat in range(MAX_SEATS))


def _entrants(state: HandState) -> set[int]:
    return {action.seat for action in state.history if action.type != "fold"}


def _advice(sizes: dict[str, object], chosen: int) -> str:
    counts = {name: len(given) for name, given in sizes.items() if isinstance(given, tuple)}
    if (longest := max(counts, key=counts.__getitem__, default="")) and counts[longest] > 1:
        return f"Use fewer sizes for {longest.replace('_', '-')}."
    return "Change the options at fewer decisions." if chosen > 20 else "Allow fewer limps, or no calls."
