"""What is asked about a hand after the flop."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Self

from ...basics.errors import InputError
from ...cards.board import check_unseen, read_board
from ...cards.deck import card_text
from ...cards.ranges import Range
from ...hands.actions import FLOP, RIVER, STREETS, Action
from ...hands.rake import NO_RAKE, Rake
from ...hands.state import HandState
from ...postflop.boards import Cards
from ...postflop.inputs import chip_of, street_starts
from ...postflop.menu import Menu, as_option
from ...postflop.sizes import Sizes
from ...preflop.game import Game as PreflopGame
from ...spots.replay import preflop_length, replay
from ...spots.spot import Spot
from ...valuation.models import PowerUtility


@dataclass(frozen=True)
class Read:
    """A read on an opponent, which becomes a lock: how often each hand takes one option of one decision."""

    after: tuple[Action, ...]  # the actions that lead to the decision, counted as in `PostflopQuestion.line`
    option: Action
    hands: Range
    board: str = ""  # it holds where these are the first cards, or else on any


@dataclass(frozen=True)
class Opening:
    """How the spot's own hand gets to the first street that is studied."""

    flop: HandState  # at the start of the flop
    start: HandState  # at the start of that street
    played: tuple[Action, ...]  # all the spot's actions, as options write them
    chip: Decimal  # which sizes are rounded to
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class PostflopQuestion:
    """A point in a hand between two players, and all that its answer depends on.

    The spot's actions bring the players to `first_street`, and any earlier street that they do not cover was checked
    through. From there on the hand follows `line`, and the spot's own actions are only added to the options.
    """

    spot: Spot
    board: str  # every card that is known. One counts only once the line has reached its street
    line: tuple[Action, ...] = ()
    first_street: int = FLOP
    ranges: tuple[tuple[int, Range], ...] = ()  # what seats hold on `first_street`; by default, as on the flop
    preflop: PreflopGame | None = None  # whose sizes and locks give those default ranges
    sizes: Sizes | str = "default"
    model: str = ""  # as for `under_model`
    rake: Rake = NO_RAKE
    utility: PowerUtility | None = None  # which then values the endings, in place of the spot's prizes
    reads: tuple[Read, ...] = ()
    target: float | None = None  # the gap to reach. By default it is smaller on later streets, which cost less
    samples_rivers: bool = False  # a large flop is then solved on a few rivers after each turn, in a tenth of the time

    @cached_property
    def cards(self) -> Cards:
        """The board, with the flop in one order however it was written."""
        cards = read_board(self.board)
        check_unseen(cards, self.spot.hero_cards)
        return in_order(cards)

    @cached_property
    def opening(self) -> Opening:
        """How the hand gets to the first street. Raises `InputError` unless just two have cards there, and chips."""
        if len(self.cards) < self.first_street + 2:
            street = STREETS[self.first_street]
            raise InputError(f"The {street} needs {self.first_street + 2} cards, but the board is {self.board}.")
        starts, played, warnings = street_starts(self.spot, self.cards[: self.first_street + 2])
        if starts[-1].is_over:
            raise InputError(f"A player is all-in before the {STREETS[self.first_street]}, so nobody has a decision.")
        return Opening(starts[0], starts[-1], played, chip_of(starts[-1], played), tuple(warnings))

    def menu(self, start: HandState) -> Menu:
        """The options in the solve of the street that starts here."""
        played = self.opening.played
        is_the_real_line = played[: len(start.history)] == start.history
        return Menu(self.sizes, start.street, self.opening.chip, played if is_the_real_line else ())

    def shown_board(self, street: int) -> str:
        """The cards that are out on a street, in the order in which they were given."""
        return card_text(read_board(self.board)[: street + 2])

    def on_the_menu(self) -> Self:
        """The question with as much of its line as these sizes, stacks and cards allow."""
        state = self.opening.start
        menu = self.menu(state)
        for number, action in enumerate(self.line):
            if state.is_over or as_option(state, action) not in menu.options(state):
                return replace(self, line=self.line[:number])
            state = state.after(as_option(state, action), any_size=True)
            if self.deals_on(state):
                state = state.next_street()
                menu = self.menu(state)
        return self

    def deals_on(self, state: HandState) -> bool:
        """Whether a street with betting comes next, and its card is known."""
        return has_more_betting(state) and len(self.cards) > state.street + 2


def in_order(cards: Cards) -> Cards:
    """A board with its flop from the highest card down, so that equal flops share one solve."""
    return (*sorted(cards[:3], reverse=True), *cards[3:])


def has_more_betting(state: HandState) -> bool:
    """Whether this street's betting is over, and somebody has a decision on the next."""
    return state.has_next_street and not state.next_street().is_over


def first_heads_up_street(spot: Spot) -> int | None:
    """The first street after the flop is dealt that the spot's hand starts with just two players, and with betting."""
    first_later = preflop_length(spot.dealt(), spot.actions)
    state = replay(spot.dealt(), spot.actions[:first_later], spot.names).state
    later_actions = list(spot.actions[first_later:])
    while state is not None and state.street < RIVER:
        if has_more_betting(state):
            state = state.next_street()
            if len(state.betting.live) == 2:
                return state.street
        elif later_actions and not state.is_over:
            state = state.after(later_actions.pop(0), any_size=True)
        else:
            break
    return None
