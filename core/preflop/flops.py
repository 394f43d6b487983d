"""What play after the flop adds to each ending's showdown value.

In a heads-up pot, the flop model says how the hand goes. With more players who have chips, each two of them have a
*duel* for the pot as if heads-up, and their gains and losses count by `pair_weight`. A pot that an all-in player can
win is shown down, so the others play only for what is theirs alone. What one of a pair gains the other loses.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

from ..basics.arrays import LANES, Floats, Ints, Singles, aligned_zeros
from ..cards.deck import HANDS, RANK_COUNT
from ..cards.padding import WIDTH, by_hand, widened
from .flop_model import (
    CONSTANT,
    HAND_TRAITS,
    MIRRORED,
    OUTLINE,
    RANGE_TRAITS,
    RESULTS,
    SHARE,
    FlopModel,
    Pots,
    card_traits,
    pot_traits,
    unpaired_ranks,
)
from .kernels.arrays import DESCRIPTION_WIDTH, TRAITS_WIDTH, DuelArrays, DuelWork, Ranges, deck


def pair_weight(players: int) -> float:
    """How much of a heads-up pot's play there is between each two of so many.

    It is an assumption, since only heads-up flops are solved. Each hand moves by the mean of what it would against each
    opponent alone, and by somewhat less in a crowd, where hands are more often shown down.
    """
    return math.sqrt(2 / players) / (players - 1)


@cache
def descriptions() -> Singles:
    """Description × hand: the traits that come from a hand's cards alone, and then its ranks."""
    table = by_hand(DESCRIPTION_WIDTH)
    table[CONSTANT:HAND_TRAITS, :HANDS] = card_traits()
    table[TRAITS_WIDTH : TRAITS_WIDTH + RANK_COUNT, :HANDS] = unpaired_ranks()
    return table


@dataclass(frozen=True)
class Duels:
    """Pairs of players with chips behind in one pot. Arrays run by pair, and then by player in the order of play."""

    seats: Ints
    chips: Floats  # in the pot that the two play for
    ratio: Floats  # of the smaller stack to that pot
    factors: Floats  # each player's bubble factor
    weight: Floats
    worth: Floats  # pair × result × seat: what a unit of each of the first player's results is worth to every seat

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        """The duels of several pots, one after another."""
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def part(self, pairs: slice) -> Self:
        """Some of the pairs."""
        return type(self)(*(array[pairs] for array in vars(self).values()))


class Flops:
    """All the duels of one tree."""

    def __init__(self, duels: Duels, endings: Ints, showings: Ints, places: Ints, rows: Ints) -> None:
        """`showings`, `places` and `rows` are pair × player.

        They are the player's showing, the place of their range among the rows that are shown, and its row.
        """
        self.duels = duels
        self.endings = endings  # of each pair
        # Pair × result: the first player's means when `play` was last called, with SHARE measured from their equity.
        self.results = np.zeros((len(endings), RESULTS), np.float32)

        model = FlopModel.shipped()
        in_position = np.tile([-1.0, 1.0], len(endings))
        pots = Pots(duels.ratio.repeat(2), in_position, duels.factors.ravel(), duels.factors[:, ::-1].ravel())
        coefficients = np.zeros((len(RANGE_TRAITS) * RESULTS, TRAITS_WIDTH), np.float32)
        coefficients[:, :HAND_TRAITS] = model.coefficients.reshape(-1, HAND_TRAITS)
        self._arrays = DuelArrays(
            showings=showings,
            places=places,
            rows=rows,
            traits=pot_traits(pots).reshape(len(endings), 2, -1).astype(np.float32),
            scales=model.scales(pots)[::2].astype(np.float32),
            worth=self._worth_to_players().astype(np.float32),
            recent_outlines=np.zeros((len(endings), 2, len(OUTLINE)), np.float32),
            recent_meetings=np.zeros(len(endings)),
            outlined=np.array([mean.trait for mean in OUTLINE]),
            outline=np.array([mean[1:] for mean in OUTLINE], np.float32),
            range_traits=np.array(RANGE_TRAITS),
            coefficients=coefficients,
            card_traits=widened(card_traits()),
        )
        self._work = _working_space()

    def play(self, pairs: Ints, ranges: Ranges, summaries: Singles, values: Singles, pace: float = 1) -> None:
        """Add what each hand of these pairs gains by playing on to `values`, which is showing × hand."""
        from .kernels.flops import play_flops

        play_flops(self._arrays, pairs, deck(), ranges, summaries, float(pace), self._work, self.results, values)

    def averages(self) -> Floats:
        """Pair × seat: what the last `play` adds to every seat's value."""
        return np.asarray(self.duels.weight[:, None] * np.einsum("pr,prs->ps", self.results, self.duels.worth))

    def _worth_to_players(self) -> Floats:
        """Pair × player × result: what a unit of each of a player's own results is worth to them."""
        duels = self.duels
        to_each = np.take_along_axis(duels.worth, duels.seats[:, None], axis=2) * duels.weight[:, None, None]
        to_second = to_each[:, MIRRORED, 1]
        to_second[:, SHARE] *= -1
        return np.stack([to_each[..., 0], to_second], axis=1)


def _working_space() -> DuelWork:
    def rows(count: int, columns: int) -> Singles:
        return aligned_zeros((count, columns), np.float32)

    return DuelWork(
        equities=rows(2, WIDTH),
        presence=rows(2, WIDTH),
        mean_traits=rows(2, DESCRIPTION_WIDTH),
        outlines=rows(2, len(OUTLINE)),
        of_ranges=rows(1, max(RANGE_TRAITS) + 1),
        pot_traits=rows(2, len(RANGE_TRAITS)),
        terms=rows(2 * RESULTS, TRAITS_WIDTH),
        means=rows(2, RESULTS),
        in_money=rows(2, TRAITS_WIDTH),
        by_rank=rows(1, LANES),
        overlaps=rows(2, WIDTH),
    )
