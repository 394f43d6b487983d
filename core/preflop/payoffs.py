"""What each ending pays, for every way that its pots can go. `finishes.py` says which ways those are."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats, Ints
from ..hands.betting import Betting
from ..valuation.future.game import FutureGameModel
from ..valuation.models import Chips, EquityModel, PowerUtility, model_for
from ..valuation.states import States
from .final_pots import Contests, final_states, starting_outcomes, valued_duels
from .finishes import Finishes, finishes_of
from .flops import Duels, pair_weight
from .game import Game
from .pots import Pots
from .tree import Node


@dataclass(frozen=True)
class Payoff:
    """What one ending pays every seat, in big blinds over `Payoffs.base`."""

    seats: Ints  # the players, in order of their stacks
    results: Floats  # result × seat, if the cards are simply dealt out
    ties: Floats  # pair of players × seat: what their tying adds to a coin toss between them
    sees_flop: bool  # with chips still to bet
    duels: Duels | None  # where two or more have chips behind, and a pot of their own to play for


class _Alike(NamedTuple):
    """Pots of one shape."""

    pots: Ints
    seats: Ints  # pot × player
    finishes: Finishes
    outcomes: Ints  # pot × finish: its place among the outcomes of all the pots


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
        new_pots = {key: node.state.betting for node, key in keys.items() if key not in self._by_pot}
        if new_pots:
            payoffs = self._valued(Pots.of(list(new_pots.values())))
            self._by_pot.update((key, payoffs[number]) for number, key in enumerate(new_pots))
        self._by_ending.update((node, self._by_pot[key]) for node, key in keys.items())
        return [self._by_ending[node] for node in endings]

    def _valued(self, pots: Pots) -> dict[int, Payoff]:
        """By the pot's number."""
        shapes = list(_by_shape(pots, with_ties=not isinstance(self._model, Chips)))
        outcomes = self._paid_out(pots, shapes)
        contests = self._contests(pots, shapes, outcomes)
        worth = self._worth(outcomes, contests)
        if not len(self.base):
            self.base = worth[0]
        worth = (worth - self.base) / self.game.big_blind_value
        duels = valued_duels(contests, worth[: len(outcomes.stacks)], worth[len(outcomes.stacks) :])
        first_duel = np.searchsorted(contests.pots, np.arange(len(pots.totals) + 1)).tolist()

        payoffs = {}
        for alike in shapes:
            finishes = alike.finishes
            results = worth[alike.outcomes[:, finishes.results]]
            tied, heads, tails = (worth[alike.outcomes[:, way]] for way in finishes.ties.T)
            ties = finishes.tie_weights[:, None] * (tied - (heads + tails) / 2)
            for number, pot in enumerate(alike.pots.tolist()):
                first, last = first_duel[pot : pot + 2]
                own_duels = duels.part(slice(first, last)) if first < last else None
                sees_flop = bool(len(finishes.wins) and pots.totals[pot])
                payoffs[pot] = Payoff(alike.seats[number], results[number], ties[number], sees_flop, own_duels)
        return payoffs

    def _paid_out(self, pots: Pots, shapes: list[_Alike]) -> States:
        count = sum(alike.outcomes.size for alike in shapes)
        pot_of = np.empty(count, np.int64)
        places = np.zeros((count, self.game.spot.seats))
        for alike in shapes:
            pot_of[alike.outcomes] = alike.pots[:, None]
            places[alike.outcomes[:, :, None], alike.seats[:, None]] = alike.finishes.places
        return pots.paid_out(pot_of, places, self.game.rake)

    def _contests(self, pots: Pots, shapes: list[_Alike], outcomes: States) -> Contests:
        """Each two players with chips behind and a pot of their own, in the order of the pots."""
        turns = np.zeros(self.game.spot.seats, np.int64)
        order = self.game.start.order_after_the_flop
        turns[list(order)] = np.arange(len(order))
        by_shape = [_pairs(alike, turns) for alike in shapes]
        pot, seats, wins, weight = map(np.concatenate, zip(*by_shape, strict=True))

        chips = outcomes.stacks[wins[:, 0], seats[:, 0]] - outcomes.stacks[wins[:, 1], seats[:, 0]]
        stack = pots.behind[pot[:, None], seats].min(axis=1)
        contests = Contests(pot, seats, wins, chips, stack, pots.totals[pot], weight)
        in_order = np.argsort(pot, kind="stable")
        kept = in_order[chips[in_order] > 0]
        return Contests._make(array[kept] for array in contests)

    def _worth(self, outcomes: States, contests: Contests) -> Floats:
        """State × seat: the outcomes, and then the contests' larger pots."""
        states = States.joined(outcomes, final_states(contests, outcomes, self.game.rake))
        if not isinstance(self._model, FutureGameModel) or not len(contests.pots):
            return self._model.values(states)
        # Playing the coming hands from every larger pot too would take five times as long. ICM says what they change.
        by_icm = model_for(replace(self._model.spot, future_game=None)).values(states)
        shown_down = self._model.values(outcomes)
        grown_from = starting_outcomes(contests)
        larger = shown_down[grown_from] + by_icm[len(shown_down) :] - by_icm[grown_from]
        return np.concatenate([shown_down, larger])


def _by_shape(pots: Pots, *, with_ties: bool) -> Iterator[_Alike]:
    """The first pot comes first. A shape is which players have equal stakes, and how many have chips behind."""
    by_stack = np.argsort(pots.stacks, kind="stable").tolist()
    deep = (pots.is_live & (pots.behind > 0)).sum(axis=1).tolist()
    by_shape = defaultdict(list)
    for pot, (is_live, stakes) in enumerate(zip(pots.is_live.tolist(), pots.stakes.tolist(), strict=True)):
        seats = [seat for seat in by_stack if is_live[seat]]
        at_stake = [stakes[seat] for seat in seats]
        levels = tuple(map(at_stake.index, at_stake))
        by_shape[levels, deep[pot]].append([pot, *seats])

    outcomes = 0
    for shape, listed in by_shape.items():
        finishes = finishes_of(*shape, with_ties=with_ties)
        rows = np.array(listed)
        numbers = outcomes + np.arange(len(rows) * len(finishes.places)).reshape(len(rows), -1)
        outcomes += numbers.size
        yield _Alike(rows[:, 0], rows[:, 1:], finishes, numbers)


def _pairs(alike: _Alike, turns: Ints) -> tuple[Ints, Ints, Ints, Floats]:
    """For each two players with chips behind: their pot, their seats, the outcomes in which each wins, and a weight.

    The first of a pair acts first after the flop. `turns` has each seat's place in that order.
    """
    deep = len(alike.finishes.wins)
    seats = alike.seats[:, alike.seats.shape[1] - deep :]
    wins = alike.outcomes[:, alike.finishes.wins]
    row, first, second = np.nonzero(turns[seats][:, :, None] < turns[seats][:, None])
    players = row[:, None], np.column_stack([first, second])
    weights = np.full(len(row), pair_weight(max(deep, 2)))
    return alike.pots[row], seats[players], wins[players], weights


def _pot_key(betting: Betting) -> Hashable:
    """Who folded, and the bets less any part that nobody matched."""
    most_matched = sorted(betting.bets)[-2]
    return tuple(min(bet, most_matched) for bet in betting.bets), betting.folded
