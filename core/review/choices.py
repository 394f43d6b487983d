"""One of the hero's plays before the flop, and the game in which it is graded."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..analysis.all_in.whose_turn import state_after_actions
from ..cards.deck import COMBO_INDEX, HAND_OF_COMBO, HANDS
from ..cards.strength import best_first
from ..hands.actions import Action
from ..hands.state import HandState
from ..preflop.game import Game
from ..preflop.kinds import Kind
from ..preflop.menu import canonical, is_all_in, play
from ..preflop.sizes import Sizes
from ..spots.spot import Spot

DEEPEST = 125  # big blinds in play, up to which the solver's accuracy is known


@dataclass(frozen=True)
class Choice:
    """What the hero played at one spot, which is all that a grade depends on. `spot` has the actions before it."""

    spot: Spot
    played: Action
    opponents: Kind | None = field(default=None, kw_only=True)  # what all the others are assumed to be

    @property
    def state(self) -> HandState:
        """The hand as the hero saw it."""
        return state_after_actions(self.spot)

    @property
    def hand(self) -> int:
        """The index of the hero's cards among the 169 starting hands."""
        return int(HAND_OF_COMBO[COMBO_INDEX[self.spot.hero_cards]])

    @cached_property
    def depth(self) -> float:
        """The effective stack: the most that the hero could lose to anyone still in the hand, in big blinds."""
        assert self.spot.blinds
        players = self.spot.players
        hero = self.played.seat
        largest = max(players[seat].stack for seat in self.state.betting.live if seat != hero)
        return min(players[hero].stack, largest) / self.spot.blinds.big

    @property
    def is_rough(self) -> bool:
        """Whether deep play after the flop could change the answer."""
        return self.depth > DEEPEST and self.state.may_raise

    @property
    def follows_a_limp(self) -> bool:
        """Whether the first player in limped with more than the big blind still to act, as solvers seldom do."""
        state = self.state
        first_in = next((action for action in state.history if action.type != "fold"), None)
        if not first_in or first_in.type != "call" or first_in.seat in state.order[-2:]:
            return False
        return bool(state.betting.behind(first_in.seat))  # or it is only an all-in for very little

    @property
    def why_not_graded(self) -> str:
        """The reason that it cannot be graded. Empty if it can."""
        faces_an_all_in = any(not self.state.betting.behind(action.seat) for action in self.spot.actions)
        if self.depth <= DEEPEST or faces_an_all_in or not self.state.may_raise:
            return ""
        return f"Over {DEEPEST} big blinds in play, which is deeper than the solver has been checked."

    @property
    def suspicion(self) -> float:
        """How likely a mistake looks: more for a good hand folded, a poor one played, or a pot with more bets."""
        weakness = int(np.flatnonzero(best_first() == self.hand)[0]) / HANDS  # from 0 for aces to 1
        oddness = 1 - 2 * weakness if self.played.type == "fold" else 0.6 + weakness
        bets = sum(action.type != "fold" for action in self.spot.actions)
        return oddness + 0.1 * bets

    def game(self) -> tuple[Game, Action]:
        """The game that All-in solves for the spot, with the hero's own move as an option; and that option."""
        game = Game.of(self.spot, Sizes()).with_actions_of(self.spot)
        if self.opponents:
            others = set(self.state.order) - {self.played.seat}
            game = game.with_kinds(dict.fromkeys(others, self.opponents), self.played.seat)
        state = game.menu.state_after(self.state.history)
        move = canonical(state, self.played)
        if move.to and is_all_in(state, move):
            move = state.legal_actions()[-1]  # a raise that covers everyone is as good as all-in
        return replace(game, menu=game.menu.with_line(play(state, move).history)), move
