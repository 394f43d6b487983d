"""What a hand gets from a heads-up pot that sees a flop with chips behind, learnt from solved flops.

The hand ends in one of three final pots: with nothing more put in, all-in, or halfway there. It has five *results*:

    SHARE                 the pots that it takes away, less those that it adds, beyond its equity
    WIN_HALF, LOSE_HALF   its chances of winning and of losing the halfway pot
    WIN_ALL, LOSE_ALL     the same, all-in

Its chances in the smallest pot follow from those. Each result is a sum of terms

    coefficient × a trait of the hand × a trait of the pot

times a scale. A pot's traits are its depth, who has position, how much each player fears an all-in, whose range is
ahead, and the shape of each range. A hand's traits are those of its cards, and these five:

    three of its equity e against the other's range: e − ½, the square of that, and the square of anything over 0.6
    OVERLAP     how much more often than usual its own range holds its ranks
    PRESENCE    from 0 where its own range lacks it, towards 1 where it is much of that range

The last two are *board coverage*: a hand is paid less on the flops where its range is feared. They are why so many
hands are split between options.

`tools/flop_model.py` fits the coefficients, and `kernels/flops.py` applies them. The model knows nothing of
money: the equity model values the final pots.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ..basics.arrays import Floats, Singles
from ..cards.deck import COMBOS_IN_HAND, HAND_INDEX, HANDS, RANKS_IN_HAND

DATA_FILE = Path(__file__).parent / "data" / "flop_model.npz"
RESULTS = 5
SHARE, WIN_HALF, LOSE_HALF, WIN_ALL, LOSE_ALL = range(RESULTS)
MIRRORED = (SHARE, LOSE_HALF, WIN_HALF, LOSE_ALL, WIN_ALL)  # each result as the other player sees it
OVERLAP, PRESENCE = 3, 4  # places among a hand's traits, after the three of equity
CONSTANT = 5  # the place of the first of `card_traits`
PAIR = CONSTANT + 14
HAND_TRAITS = 25
USUAL_RANK_SHARE, LARGEST_RANK_SHARE = 0.145, 0.7  # of a range, that holds one rank unpaired
HALF_PRESENT = 0.03  # the share of its range at which a hand has a PRESENCE of ½
DEEPEST_RATIO = 50  # of stack to pot. The solves go no deeper, so deeper pots are played as if they were this deep
_SHALLOWEST_RATIO = 0.15
STRONG = 0.6  # the equity from which a hand wins large pots
_LARGEST_FACTOR = 1e4


@dataclass(frozen=True)
class Pots:
    """Some heads-up pots, each as one of its two players sees it. Arrays run by pot."""

    ratio: Floats  # of the smaller stack to the pot
    in_position: Floats  # 1, or −1 for the first to act
    own_factor: Floats  # the player's bubble factor for an all-in: 1 in chips
    other_factor: Floats


@dataclass(frozen=True)
class FlopModel:
    """The fitted numbers."""

    coefficients: Floats  # trait of the pot × result × trait of the hand
    rate_powers: Floats  # trait of `rate_traits` × (the halfway pot, all-in)

    @classmethod
    @cache
    def shipped(cls) -> Self:
        """The model in the data file."""
        with np.load(DATA_FILE) as file:
            return cls(**file)

    def scales(self, pots: Pots) -> Floats:
        """Pot × result: what its sum of terms is multiplied by. They are the same for both players.

        For a chance, that is about how often a player wins that pot. For the share it is `play_left`.
        """
        rates = np.exp(rate_traits(pots) @ self.rate_powers)
        return np.column_stack([play_left(pots.ratio), rates.repeat(2, axis=1)])


def play_left(ratio: Floats) -> Floats:
    """How much betting there is to come at a stack-to-pot ratio: from 0 with no chips behind, to 1 with many."""
    return np.asarray(ratio / (ratio + 0.6))


def stakes(ratio: Floats) -> Floats:
    """Pot × (the halfway pot, all-in): what each player adds, in pots. Each half grows the pot by one factor."""
    return np.stack([(np.sqrt(1 + 2 * ratio) - 1) / 2, ratio], axis=-1)


def pot_traits(pots: Pots) -> Floats:
    """Pot × trait, before each is multiplied by the trait of the ranges that `RANGE_TRAITS` names for it.

    The numbers only bring each to about the same size, so that the fit holds them all back alike.
    """
    depth = np.log(pots.ratio.clip(_SHALLOWEST_RATIO, DEEPEST_RATIO) / 4) / 1.5
    one = np.ones_like(depth)
    position = pots.in_position
    own_fear = 5 * _premium(pots.own_factor)
    other_fear = 5 * _premium(pots.other_factor)
    plain = [one, position, own_fear, other_fear]
    by_stacks = [*plain, *(depth * trait for trait in plain), depth**2, depth**2 * position]
    by_lead = [one, depth, position, own_fear, other_fear]
    by_outlines = [one / 2, *[one] * (2 * len(OUTLINE) - 2)]
    # With under two pots behind, a hand is nearly all-in or fold on the flop, which changes what weak hands are worth.
    when_shallow = [_nearness(pots.ratio, ratio) * trait for ratio in (0.2, 0.6) for trait in (one, position)]
    return np.stack([*by_stacks, *by_lead, *by_outlines, *when_shallow], axis=1)


class Mean(NamedTuple):
    """A range's mean of one trait of its hands. It is held to the span that the solves cover, and then standardised."""

    trait: int
    lowest: float
    usual: float
    highest: float
    unit: float


# A range's *outline*.
OUTLINE = (
    Mean(0, -0.2, 0, 0.2, 0.1),  # its lead: its equity against the other's, less a half
    Mean(1, 0, 0.013, 0.045, 0.007),  # its spread, which is large where it has very good hands and very poor ones
    Mean(CONSTANT + 2, 0.05, 0.32, 0.6, 0.15),  # its straights
    Mean(CONSTANT + 4, 0, 0.2, 0.55, 0.15),  # its high cards
    Mean(CONSTANT + 5, -0.3, 0.15, 0.6, 0.25),  # its kickers
    Mean(PAIR, 0, 0.15, 0.65, 0.15),  # its pairs
    Mean(PAIR + 1, -0.1, 0.035, 0.35, 0.1),  # how high those are
)
# The traits of the ranges: 1, the player's lead, its square, and the rest of their outline and then of the other's.
NO_TRAIT, LEAD, LEAD_SQUARED = range(3)
RANGE_TRAITS = (  # one for each of `pot_traits`, in its groups
    *[NO_TRAIT] * 10,
    *[LEAD] * 5,
    *range(LEAD_SQUARED, 2 * len(OUTLINE) + 1),
    *[NO_TRAIT] * 4,
)


def rate_traits(pots: Pots) -> Floats:
    """Pot × trait, for the logarithm of the rates. These are the same for both players."""
    depth = np.log(pots.ratio.clip(_SHALLOWEST_RATIO, None) / 4)
    factors = np.log(np.array([pots.own_factor, pots.other_factor]).clip(0.25, _LARGEST_FACTOR))
    curved = np.minimum(depth, np.log(DEEPEST_RATIO / 4)) ** 2
    return np.stack([np.ones_like(depth), depth, curved, factors.max(axis=0), factors.min(axis=0)], axis=1)


@cache
def card_traits() -> Singles:
    """Trait × hand: the traits that come from a hand's cards alone. The first is 1 for every hand."""
    rows, columns = np.divmod(np.arange(HANDS), 13)
    high, low = 12 - np.minimum(rows, columns), 12 - np.maximum(rows, columns)  # a deuce is 0
    pair = high == low
    suited = COMBOS_IN_HAND == 4
    ace = (high == 12) & ~pair
    broadway = (low >= 8) & ~pair
    # The straights that use both cards: from none, up to four for JT down to 54.
    lowest_cards = np.arange(-1, 9)[:, None]
    straights = ((low >= lowest_cards) & (high < lowest_cards + 5) & ~pair).sum(axis=0) + (ace & (low <= 3))
    high_card, kicker = (high - 8) / 6 * ~pair, (low - 4) / 6 * ~pair
    traits = [
        *(np.ones(HANDS), suited, straights / 4, suited * straights / 4),
        *(high_card, kicker, kicker**2, suited * high_card, suited * kicker),
        *(ace, ace * suited, ace * kicker, (high == 11) & ~pair, broadway),
        *(pair, pair * (high - 6) / 6, pair * ((high - 6) / 6) ** 2),
        *(np.arange(HANDS) == HAND_INDEX[name] for name in ("AA", "KK")),
        ace & (low == 11),
    ]
    return np.array(traits, np.float32)


@cache
def unpaired_ranks() -> Singles:
    """Rank × hand: 1 where the hand holds one card of the rank. These give a range's shares and a hand's overlap."""
    return np.asarray(RANKS_IN_HAND.T == 1, np.float32)


def _nearness(ratios: Floats, centre: float) -> Floats:
    """1 at the centre, falling to 0 at three times or a third of it."""
    distance = np.abs(np.log(ratios.clip(_SHALLOWEST_RATIO, None) / centre))
    return np.asarray(np.maximum(1 - distance / np.log(3), 0))


def _premium(factor: Floats) -> Floats:
    """The risk premium that goes with a bubble factor."""
    held = factor.clip(0.4, _LARGEST_FACTOR)
    return np.asarray(held / (held + 1) - 0.5)
