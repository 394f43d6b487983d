"""What each ending pays, for every way that its pots can go.

Put the k players in order of their stakes. The main pot goes to the best hand, the next pot that its holder is not in
goes to the best of those with more at stake, and so on. So all that matters is which players beat everyone after them
in that order: 2^(k−1) *results*, where there are k! finishing orders. Bit n of a result says that player n does.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

import numpy as np

from ..basics.arrays import Floats
from ..hands.betting import Betting
from ..hands.rake import Rake
from ..hands.settlement import Outcome, Pots
from ..hands.state import HandState
from ..valuation.future.game import FutureGameModel
from ..valuation.models import Chips, EquityModel, PowerUtility, model_for
from ..valuation.states import States
from .final_pots import Duel, final_states, starting_outcomes, valued_duels
from .flops import Duels, pair_weight
from .game import Game
from .tree import Node


@dataclass(frozen=True)
class Payoff:
    """What one ending pays every seat, in big blinds over `Payoffs.base`."""

    seats: tuple[int, ...]  # the players, in order of their stakes
    results: Floats  # result × seat, if the cards are simply dealt out
    ties: Floats  # pair of players × seat: what their tying adds to a coin toss between them
    sees_flop: bool  # with chips still to bet
    duels: Duels | None  # where two or more have chips behind, and a pot of their own to play for


def tie_wins(players: int) -> float:
    """About how often two hands that tie are the best of so many."""
    return 1 if players == 2 else 0.9 / (players - 1)


class Payoffs:
    """Settles and values each distinct pot once."""

    def __init__(self, game: Game, model: EquityModel) -> None:
        self.game = game
        self.base = game.spot.stacks[:0]  # each seat's value at the first ending
        self.only_own_stack_counts = isinstance(model, Chips | PowerUtility)
        self._model = model
        self._by_pot: dict[Hashable, Payoff] = {}
        self._by_ending: dict[Node, Payoff] = {}

    def of(self, endings: Sequence[Node]) -> list[Payoff]:
        """Each ending's payoff. New pots are valued together, since a large field is costly to start on."""
        keys = {node: _pot_key(node.state.betting) for node in endings if node not in self._by_ending}
        new_pots = {key: node.state for node, key in keys.items() if key not in self._by_pot}
        if new_pots:
            self._by_pot.update(zip(new_pots, self._valued(list(new_pots.values())), strict=True))
        self._by_ending.update((node, self._by_pot[key]) for node, key in keys.items())
        return [self._by_ending[node] for node in endings]

    def _valued(self, pots: list[HandState]) -> list[Payoff]:
        outcomes: list[Outcome] = []
        ties_matter = not isinstance(self._model, Chips)
        settled = [_Settled(state, self.game.rake, outcomes, with_ties=ties_matter) for state in pots]
        duels = [duel for pot in settled for duel in pot.duels]
        worth = self._worth(States.after(outcomes), duels)
        if not len(self.base):
            self.base = worth[0]
        worth = (worth - self.base) / self.game.big_blind_value
        all_duels = valued_duels(duels, worth[: len(outcomes)], worth[len(outcomes) :])

        payoffs = []
        first_duel = 0
        for pot in settled:
            own_duels = all_duels.part(slice(first_duel, first_duel + len(pot.duels))) if pot.duels else None
            first_duel += len(pot.duels)
            payoffs.append(Payoff(pot.seats, worth[pot.results], pot.ties(worth), pot.sees_flop, own_duels))
        return payoffs

    def _worth(self, outcomes: States, duels: list[Duel]) -> Floats:
        """State × seat: the outcomes, and then the duels' larger pots."""
        states = States.joined(outcomes, final_states(duels, outcomes, self.game.rake))
        if not isinstance(self._model, FutureGameModel) or not duels:
            return self._model.values(states)
        # Playing the coming hands from every larger pot too would take five times as long. ICM says what they change.
        by_icm = model_for(replace(self._model.spot, future_game=None)).values(states)
        shown_down = self._model.values(outcomes)
        grown_from = starting_outcomes(duels)
        larger = shown_down[grown_from] + by_icm[len(shown_down) :] - by_icm[grown_from]
        return np.concatenate([shown_down, larger])


class _Settled:
    """One pot, settled in every way that it can go. Each is added to a shared list, and known by its place there."""

    def __init__(self, state: HandState, rake: Rake, outcomes: list[Outcome], *, with_ties: bool) -> None:
        betting = state.betting
        self._betting = betting
        self._pots = Pots(betting, rake, is_contested=len(betting.live) > 1)
        self._outcomes = outcomes
        self._places: dict[tuple[tuple[int, ...], ...], int] = {}
        called = _called(betting)
        self._stakes = {seat: betting.stake(seat) - betting.bets[seat] + called[seat] for seat in betting.live}
        self.seats = tuple(sorted(betting.live, key=lambda seat: betting.stake(seat) + betting.behind(seat)))

        *earlier, last = ((seat,) for seat in self.seats)
        self.results = []
        for result in range(1 << len(earlier)):
            leaders = [player for number, player in enumerate(earlier) if result >> number & 1]
            self.results.append(self._place(*leaders, last))
        self._pairs = list(combinations(self.seats, 2))
        self._ties = []  # for each pair: their tie, and each side of a coin toss
        for short, deep in self._pairs if with_ties else ():
            ways = [(short, deep)], [(short,), (deep,)], [(deep,)]
            self._ties.append([self._place(*top, last) for top in ways])
        self.sees_flop = sum(betting.behind(seat) > 0 for seat in self.seats) > 1 and betting.pot > 0
        self.duels = self._duels(state) if self.sees_flop else []

    def ties(self, worth: Floats) -> Floats:
        """`Payoff.ties`, from what each outcome is worth."""
        if not self._ties:
            return np.zeros((len(self._pairs), worth.shape[1]))
        tied, heads, tails = worth[np.array(self._ties).T]
        rivals = [sum(stake >= self._stakes[short] for stake in self._stakes.values()) for short, _ in self._pairs]
        return np.asarray(np.array([*map(tie_wins, rivals)])[:, None] * (tied - (heads + tails) / 2))

    def _duels(self, state: HandState) -> list[Duel]:
        betting = self._betting
        behind = {seat: float(betting.behind(seat)) for seat in self.seats}
        deep = [seat for seat in state.order_after_the_flop if behind.get(seat)]
        all_in = [(seat,) for seat in self.seats if not behind[seat]]
        wins = {seat: self._place(*all_in, (seat,)) for seat in deep}
        duels = []
        for first, second in combinations(deep, 2):
            chips = self._outcomes[wins[first]].stacks[first] - self._outcomes[wins[second]].stacks[first]
            if chips > 0:
                stack = min(behind[first], behind[second])
                outcomes = wins[first], wins[second]
                duels.append(Duel((first, second), outcomes, chips, stack, float(betting.pot), pair_weight(len(deep))))
        return duels

    def _place(self, *groups: tuple[int, ...]) -> int:
        """The outcome in which these groups of tied players finish first, in this order."""
        winners: list[tuple[int, ...]] = []
        for group in groups:
            if not winners or self._stakes[group[-1]] > self._stakes[winners[-1][-1]]:
                winners.append(group)
        key = tuple(winners)
        if key not in self._places:
            self._places[key] = len(self._outcomes)
            rest = [seat for seat in self.seats if not any(seat in group for group in winners)]
            self._outcomes.append(self._pots.paid_out([*winners, rest]))
        return self._places[key]


def _pot_key(betting: Betting) -> Hashable:
    return _called(betting), betting.folded


def _called(betting: Betting) -> tuple[Decimal, ...]:
    """The bets, less any part that nobody matched."""
    second = sorted(betting.bets)[-2]
    return tuple(min(bet, second) for bet in betting.bets)
