"""Everything that a solution depends on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ..basics.arrays import Floats
from ..basics.errors import InputError
from ..basics.figures import quoted
from ..cards.board import read_board
from ..cards.deck import card_text
from ..cards.ranges import Range
from ..hands.rake import NO_RAKE, Rake
from ..hands.state import HandState
from ..spots.spot import Spot
from ..valuation.models import PowerUtility
from .boards import Board, Cards, is_possible, swaps_keeping, unblocked_weight
from .menu import Menu

DEFAULT_TARGET = 0.005
DEFAULT_MEMORY = 4.0  # GB


@dataclass(frozen=True)
class Lock:
    """How often each hand takes one option of one decision."""

    path: tuple[int, ...]  # the options that lead to the decision from the start, each counted from 0
    option: int
    hands: Range
    dealt: Cards = ()  # the cards since the start for which it holds. It holds for any that are not given

    def seen_from(self, path: tuple[int, ...], dealt: Cards) -> Self | None:
        """This lock with its path and cards counted from a later start. None if it cannot come up after that."""
        shared = min(len(dealt), len(self.dealt))
        if self.path[: len(path)] != path or self.dealt[:shared] != dealt[:shared]:
            return None
        return replace(self, path=self.path[len(path) :], dealt=self.dealt[len(dealt) :])


@dataclass(frozen=True)
class Game:
    """Two players' hand, from the start of the board's last street. Pairs are in the order in which they act."""

    spot: Spot  # before the deal, and with only what is played for
    start: HandState
    board: Cards
    ranges: tuple[Range, Range]
    menu: Menu
    utility: PowerUtility | None = None  # which then values the endings, in place of the spot's prizes
    rake: Rake = NO_RAKE
    locks: tuple[Lock, ...] = ()
    target: float = DEFAULT_TARGET
    memory: float = DEFAULT_MEMORY
    river_step: int = 1  # one river in so many is dealt after each turn, and stands for the rest

    def __post_init__(self) -> None:
        weights = self.weights
        for seat, held in zip(self.seats, weights, strict=True):
            if not held.any():
                raise InputError(
                    f"The range for seat {seat} has no hand that is possible on {card_text(self.board)}. "
                    "Add hands to it, or change the board."
                )
        if not (weights[0] * unblocked_weight(weights[1])).any():
            raise InputError("Every hand of one range shares a card with every hand of the other. Widen one of them.")

    @property
    def seats(self) -> tuple[int, int]:
        """The two players' seats, the first to act first."""
        first, second = (seat for seat in self.start.order_after_the_flop if seat not in self.start.betting.folded)
        return first, second

    def later_board(self, text: str | None) -> Cards:
        """A board that goes on from the solve's own, whose flop may be written in any order."""
        if text is None:
            return self.board
        cards = read_board(text)
        if set(cards[:3]) != set(self.board[:3]) or cards[3 : len(self.board)] != self.board[3:]:
            raise InputError(f"The board {quoted(text)} does not start with {card_text(self.board)}, which was solved.")
        return (*self.board, *cards[len(self.board) :])

    @cached_property
    def weights(self) -> tuple[Floats, Floats]:
        """The ranges, less the combinations that the board blocks."""
        possible = is_possible(self.board)
        return self.ranges[0].weights * possible, self.ranges[1].weights * possible


def first_board(cards: Cards, weights: Sequence[Floats], locks: Sequence[Lock]) -> Board:
    """The board that a solve starts on, with the swaps of suits that change none of these weights and no lock."""
    locked_ranges = [lock.hands.weights for lock in locks]
    locked_cards = [card for lock in locks for card in lock.dealt]
    return Board(cards, swaps_keeping(cards, [*weights, *locked_ranges], locked_cards))
