"""The hero's decisions after the flop, and what a grade of one holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..hands.actions import PREFLOP, Action
from ..hands.state import HandState
from ..spots.spot import Spot
from .choices import DEEPEST, Choice
from .grading import Grade
from .tournaments import HeroHand, states_of


@dataclass(frozen=True)
class GradedOption:
    """One thing that the hero could have done."""

    action: Action
    cost: float  # in big blinds, against the best option for the hero's cards
    frequency: float  # how often the equilibrium takes it with those cards
    share: float  # and with the hero's whole range


@dataclass(frozen=True)
class PostflopGrade(Grade):
    """A grade after the flop. Its `warnings` say what had to be assumed."""

    options: tuple[GradedOption, ...] = ()
    equity: float = 0  # of the hero's cards against the other player's range
    threshold: float = 0  # in big blinds: the cost beyond which a play is a mistake


@dataclass(frozen=True)
class PostflopChoice(Choice):
    """A decision after the flop. `spot` has the actions and the board up to it, and `whole` has all of the hand's."""

    whole: Spot

    @cached_property
    def state(self) -> HandState:
        """The hand as the hero saw it."""
        return states_of(self.spot, self.spot.actions)[-1]

    @cached_property
    def at_the_flop(self) -> HandState:
        """The hand as the flop was dealt."""
        return next(state for state in states_of(self.spot, self.spot.actions) if state.street > PREFLOP)

    @cached_property
    def final_pot(self) -> float:
        """The pot at the end of the hand, in big blinds, less any bet that was not called."""
        state = states_of(self.whole, self.whole.actions)[-1]
        *_, called, most = sorted(map(state.betting.stake, state.order))
        return float((state.betting.pot - (most - called)) / state.big_blind)

    @property
    def is_rough(self) -> bool:
        """False, since deep stacks do not make a grade rough once the rest of the hand is solved."""
        return False

    @property
    def why_not_graded(self) -> str:
        """The reason that it cannot be graded. Empty if it can."""
        if self.opponents:
            return "A read on the opponents is for play before the flop, so this is graded only without one."
        players = len(self.at_the_flop.betting.live)
        if players > 2 and len(self.state.betting.live) > 2:
            return f"{players} players saw the flop, and only pots of two are solved."
        if players > 2:
            return f"{players} players saw the flop. That play is not solved, so the last two’s ranges are unknown."
        if not self.spot.board:
            return "The board cannot be read from the history."
        if self.depth > DEEPEST:
            return f"Over {DEEPEST} big blinds in play, which is deeper than the ranges have been checked."
        return ""


def postflop_choices(hand: HeroHand, spot: Spot) -> Iterator[PostflopChoice]:
    """The hero's choices after the flop, in order. `spot` is the table before the deal, with what is played for."""
    actions = hand.all_actions
    if not any(action.seat == spot.hero for action in hand.later):
        return
    whole = replace(spot, actions=actions, board=hand.board)
    for state, action in zip(hand.states, actions, strict=False):
        if state.street > PREFLOP and action.seat == spot.hero:
            so_far = replace(spot, actions=state.history, board=hand.board_on(state.street))
            yield PostflopChoice(so_far, action, whole)
