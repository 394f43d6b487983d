"""What each ending pays, for every way that its pots can go.

Put the k players in order of their stakes. The main pot goes to the best hand, the next pot that its holder is not in
goes to the best of those with more at stake, and so on. So all that matters is which players beat everyone after them
in that order: 2^(k−1) *results*, where there are k! finishing orders. Bit n of a result says that player n does.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats
from ..hands.betting import Betting
from ..hands.settlement import Outcome, settle
from ..valuation.models import EquityModel
from ..valuation.states import States
from .flops import Flop
from .game import Game
from .tree import Node


@dataclass(frozen=True)
class Payoff:
    """In big blinds over `Payoffs.base`. `ties` is what two hands tying adds to a coin toss between them."""

    seats: tuple[int, ...]
    results: Floats  # result × seat
    ties: Floats  # pair of players × seat
    flop: Flop | None = None


class _Settled(NamedTuple):
    seats: tuple[int, ...]
    results: list[int]  # places in a list of outcomes
    ties: list[list[int]]  # the same for each pair: its tie, and each side of the coin toss
    rivals: list[int]  # for each pair: the players in the last pot that both are in


def tie_wins(players: int) -> float:
    """About how often two hands that tie are the best of so many."""
    return 1 if players == 2 else 0.9 / (players - 1)


class Payoffs:
    """Settles and values each distinct pot once."""

    def __init__(self, game: Game, model: EquityModel) -> None:
        self.game, self._model = game, model
        self._by_pot: dict[tuple[object, ...], Payoff] = {}
        self._by_ending: dict[Node, Payoff] = {}
        self.base = game.spot.stacks[:0]  # each seat's value at the first ending

    def of(self, endings: Sequence[Node]) -> list[Payoff]:
        """Where a flop is seen, the mix of a pot that is checked down and one that goes all-in."""
        flops = {node: Flop.of(node.state) for node in endings if node not in self._by_ending}
        shoves = [all_in(node.state.betting) for node, flop in flops.items() if flop]
        found = self._of_pots([*(node.state.betting for node in flops), *shoves])
        shoved = iter(found[len(flops) :])
        for (node, flop), payoff in zip(flops.items(), found, strict=False):
            if flop:
                other, share = next(shoved), flop.all_in
                results = (1 - share) * payoff.results + share * other.results
                payoff = Payoff(payoff.seats, results, (1 - share) * payoff.ties + share * other.ties, flop)
            self._by_ending[node] = payoff
        return [self._by_ending[node] for node in endings]

    def _of_pots(self, pots: Sequence[Betting]) -> list[Payoff]:
        """The new ones are valued together, since a large field is costly to start on."""
        keys = [(_called(betting), betting.folded) for betting in pots]
        new = {key: betting for key, betting in zip(keys, pots, strict=True) if key not in self._by_pot}
        outcomes: list[Outcome] = []
        settled = [self._settled(betting, outcomes) for betting in new.values()]
        if outcomes:
            worth = self._model.values(States.after(outcomes))
            self.base = self.base if len(self.base) else worth[0]
            worth = (worth - self.base) / self.game.big_blind_value
            for key, (seats, results, ties, rivals) in zip(new, settled, strict=True):
                tied, matters = worth[np.array(ties, np.int64).reshape(-1, 3)], np.array([*map(tie_wins, rivals)])
                gain = matters[:, None] * (tied[:, 0] - (tied[:, 1] + tied[:, 2]) / 2)
                self._by_pot[key] = Payoff(seats, worth[results], gain)
        return [self._by_pot[key] for key in keys]

    def _settled(self, betting: Betting, outcomes: list[Outcome]) -> _Settled:
        seats = tuple(sorted(betting.live, key=lambda seat: _stake(betting, seat, betting.most(seat))))
        stake = {seat: _stake(betting, seat, bet) for seat, bet in enumerate(_called(betting))}
        places: dict[tuple[tuple[int, ...], ...], int] = {}

        def place(*groups: tuple[int, ...]) -> int:
            winners: list[tuple[int, ...]] = []
            for group in groups:
                if not winners or stake[group[-1]] > stake[winners[-1][-1]]:
                    winners.append(group)
            if (key := tuple(winners)) not in places:
                places[key] = len(outcomes)
                rest = [seat for seat in seats if not any(seat in group for group in winners)]
                outcomes.append(settle(betting, [*winners, rest], self.game.rake))
            return places[key]

        alone = [(seat,) for seat in seats]
        results = [
            place(*(alone[n] for n in range(len(seats) - 1) if result >> n & 1), alone[-1])
            for result in range(1 << (len(seats) - 1))
        ]
        pairs = [*combinations(seats, 2)]
        ties = [[place(*top, alone[-1]) for top in ([(a, b)], [(a,), (b,)], [(b,)])] for a, b in pairs]
        return _Settled(seats, results, ties, [sum(stake[seat] >= stake[a] for seat in seats) for a, _ in pairs])


def all_in(betting: Betting) -> Betting:
    """The same hand, once everyone left has put in everything."""
    return replace(
        betting, bets=tuple(bet if n in betting.folded else betting.most(n) for n, bet in enumerate(betting.bets))
    )


def _called(betting: Betting) -> tuple[Decimal, ...]:
    """The bets, less any part that nobody matched."""
    second = sorted(betting.bets)[-2]
    return tuple(min(bet, second) for bet in betting.bets)


def _stake(betting: Betting, seat: int, bet: Decimal) -> Decimal:
    return bet if betting.table_ante else bet + betting.antes[seat]
