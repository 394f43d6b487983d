"""What the endings with two or more players are worth, for each hand and on average.

A hand's value is Σ_S P(it beats exactly the set S) × V(S), plus a term for ties. V(S) averages over how the other
players finish among themselves, which matters little to this one: each comes first in proportion to how often their
range wins the whole showdown (the Plackett–Luce model). Arrays run ending × player × ….
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints, Singles
from ..cards.deck import HANDS
from ..cards.multiway import beats_exactly, others_of, too_narrow_to_model, widths
from ..cards.opponents import Opponents
from .finishes import tie_wins
from .payoffs import Payoff


@dataclass(frozen=True)
class Priced:
    """The chances and values of some showdowns, in big blinds. Arrays begin with ending × player."""

    beats: Singles  # … × set × hand: the chance of beating exactly that set of opponents
    by_set: Singles  # … × set: the value of doing so
    ties: Singles  # … × hand: the chance of a tie for the best hand
    by_hand: Singles  # … × hand: the value
    averages: Floats  # ending × seat, folded or not

    def by_result(self, ending: int, player: int) -> tuple[Floats, Floats]:
        """(Win, tie, side pot, lose) × hand for one player: the chance of each, and its chance times its value."""
        by_set = self.by_set[ending, player]
        tie = self.ties[ending, player]
        # The sets count a tie as half a win and half the next best result.
        is_next_best = np.bitwise_count(np.arange(len(by_set))) == self.ties.shape[1] - 2
        outright = self.beats[ending, player].astype(np.float64)
        outright[-1] -= tie / 2
        outright[is_next_best] -= tie / 2 / is_next_best.sum()

        def gathered(by_set_and_hand: Floats) -> Floats:
            return np.array([by_set_and_hand[-1], 0 * tie, by_set_and_hand[1:-1].sum(axis=0), by_set_and_hand[0]])

        chances = gathered(outright)
        worth = gathered(outright * by_set[:, None])
        chances[1] = tie
        worth[1] = self.by_hand[ending, player] - worth.sum(axis=0)
        return chances, worth


@dataclass(frozen=True)
class Showdowns:
    """Some endings with the same number of players."""

    endings: Ints
    seats: Ints
    results: Floats  # ending × result × seat
    ties: Floats  # ending × pair × seat
    sees_flop: NDArray[np.bool_]

    @classmethod
    def of(cls, endings: Ints, payoffs: Sequence[Payoff]) -> Self:
        """Gather some endings' payoffs into arrays."""
        seats = np.array([payoff.seats for payoff in payoffs])
        results = np.array([payoff.results for payoff in payoffs])
        ties = np.array([payoff.ties for payoff in payoffs])
        return cls(endings, seats, results, ties, np.array([payoff.sees_flop for payoff in payoffs]))

    def part(self, chosen: Ints) -> Self:
        """Some of the endings, by their places here."""
        return type(self)(*(array[chosen] for array in vars(self).values()))

    def narrowly_opposed(self, shapes: Singles) -> NDArray[np.bool_]:
        """Ending × player: who is all-in three ways against ranges so narrow that the three-way table is needed."""
        if self.seats.shape[1] != 3:
            return np.zeros(self.seats.shape, bool)
        return too_narrow_to_model(widths(shapes)[:, others_of(3)]) & ~self.sees_flop[:, None]

    def evenly_priced(self) -> tuple[Singles, Floats]:
        """`Priced.by_set` and `Priced.averages`, if all the players' ranges were as strong as each other."""
        players = self.seats.shape[1]
        is_among = np.triu(np.ones((1, players, players)))
        best_from = is_among / is_among.sum(axis=2, keepdims=True)
        by_set = self._values_of_sets(best_from[:, 0]).astype(np.float32)
        return by_set, _chances_of_results(best_from)[0] @ self.results

    def priced(
        self,
        opponents: Opponents,
        ranges: Ints,
        shapes: Singles,
        folded: Singles,
        weights: Singles,
        exactly: NDArray[np.bool_],
    ) -> Priced:
        """Every player's value with each hand, and every seat's on average.

        `ranges` are the players' places in `opponents`, and `shapes` are the same ranges by hand. `folded` is ending ×
        rank: the surplus cards of those who folded. `weights` are the chances of holding each hand. The players
        marked in `exactly` have their chances from the three-way table.
        """
        beats = opponents.shown(ranges, folded).beats
        if exactly.any():
            beats[exactly] += _model_errors(opponents, ranges, shapes, exactly)
        best_from = _chances_of_being_best(beats, weights)
        averages = (_chances_of_results(best_from)[:, None] @ self.results)[:, 0]
        by_set = self._values_of_sets(best_from[:, 0]).astype(np.float32)
        by_hand = (by_set[:, :, None] @ beats)[:, :, 0]

        # So far a tie has counted as a coin toss. Each pair's own tie is worth a little more or less than that.
        players = self.seats.shape[1]
        every_ending = np.arange(len(self.endings))
        ties = np.zeros_like(weights)
        for pair, (first, second) in enumerate(combinations(range(players), 2)):
            for player, opponent in ((first, second), (second, first)):
                tie = opponents.ties[ranges[:, opponent]]
                worth = self.ties[every_ending, pair, self.seats[:, player]]
                by_hand[:, player] += tie * worth[:, None]
                ties[:, player] += tie * tie_wins(players)
                mean_tie = (tie * weights[:, player]).sum(axis=1, keepdims=True)
                averages += mean_tie / 2 * self.ties[:, pair]  # half, since both of the pair count it
        return Priced(beats, by_set, ties, by_hand, averages)

    def _values_of_sets(self, strengths: Floats) -> Floats:
        """Ending × player × set: V(S). `strengths` is each player's chance of having the best hand of all."""
        sets = _sets(self.seats.shape[1])
        # … × set × n: the chance that player n beats all after them. Under this model those are independent.
        rivals_strength = np.einsum("ej,psnj->epsn", strengths, sets.rivals)
        leads = sets.may_lead * strengths[:, None, None] / rivals_strength

        own_results = np.take_along_axis(self.results, self.seats[:, None], axis=2)  # ending × result × player
        values = own_results.transpose(0, 2, 1)[:, :, None]
        # Average over one bit of the result at a time, from the highest, which halves the results that are left.
        for bit in reversed(range(self.seats.shape[1] - 1)):
            if_beaten = values[..., : 1 << bit]
            if_leading = values[..., 1 << bit :]
            values = if_beaten + (if_leading - if_beaten) * leads[..., bit, None]
        return values[..., 0]


def _chances_of_being_best(beats: Singles, weights: Singles) -> Floats:
    """Ending × a × player: the chance that the player's range has the best hand of players a onwards."""
    by_set = np.maximum((beats @ weights[..., None])[..., 0], 1e-9, dtype=np.float64)
    best = np.einsum("eps,aps->eap", by_set, _sets(beats.shape[1]).beats_from)
    return np.asarray(best / best.sum(axis=2, keepdims=True))


def _chances_of_results(best_from: Floats) -> Floats:
    """Ending × result, from `_chances_of_being_best`. A result is a chain of players, each the best of those left."""
    # What a player gains when player a − 1 is left out is the chance of coming next after a − 1.
    comes_next = np.maximum(np.diff(best_from, axis=1, prepend=0), 1e-9 * best_from)
    comes_next /= comes_next.sum(axis=2, keepdims=True)
    logarithms = np.log(comes_next.reshape(len(best_from), -1) + 1e-300)
    return np.asarray(np.exp(logarithms @ _sets(best_from.shape[1]).steps))


def _model_errors(opponents: Opponents, ranges: Ints, shapes: Singles, marked: NDArray[np.bool_]) -> Singles:
    """Marked player × set × hand: the three-way table less the model, both with nobody folded."""
    affected = marked.any(axis=1)
    ranges = ranges[affected]
    marked = marked[affected]
    _, first_seen, distinct = np.unique(ranges, return_index=True, return_inverse=True)
    distinct_shapes = shapes[affected].reshape(-1, HANDS)[first_seen]
    faced = distinct.reshape(ranges.shape)[:, others_of(3)][marked]
    exact = beats_exactly(distinct_shapes, faced)

    nobody_folded = np.zeros((len(ranges), 13), np.float32)
    modelled = opponents.shown(ranges, nobody_folded).beats
    return np.nan_to_num(exact - modelled[marked])


@dataclass(frozen=True)
class _Sets:
    """Tables of 0 and 1 that depend only on the number of players. A *set* is the opponents that a player beats."""

    beats_from: Floats  # a × player × set: the player is one of a onwards, and beats all the others of them
    steps: Floats  # (a × j) × result: in this result, j is the best of players a onwards
    rivals: Floats  # player × set × n × j: j is n or after, and on the same side of the player
    may_lead: Floats  # player × set × n: nobody after n is on a better side of the player


@cache
def _sets(players: int) -> _Sets:
    everyone = np.arange(players)
    bits = np.arange(1 << (players - 1))[:, None] >> everyone[:-1] & 1  # set or result × bit
    # Player × set × seat in the showdown: 0 for a better hand, 1 for the player, and 2 for a beaten one.
    side = np.array([np.insert(2 * bits, player, 1, axis=1) for player in everyone])
    onwards = everyone >= everyone[:, None]  # a × j: j is one of players a onwards

    is_no_threat = (side[None] > 0) | ~onwards[:, None, None]
    beats_from = is_no_threat.all(axis=3) & onwards[:, :, None]
    rivals = (side[..., None] == side[:, :, None]) & onwards
    is_behind = (side[..., None] > side[:, :, None]) & onwards

    steps = np.zeros((players, players, len(bits)))
    for result, leads in enumerate(bits):
        leaders = np.flatnonzero([*leads, 1])  # the last player has nobody to beat
        starts = np.append(0, leaders[:-1] + 1)
        steps[starts, leaders, result] = 1
    return _Sets(
        beats_from=beats_from.astype(np.float64),
        steps=steps.reshape(players**2, -1),
        rivals=rivals.astype(np.float64),
        may_lead=np.asarray(~is_behind.any(axis=3), np.float64),
    )
