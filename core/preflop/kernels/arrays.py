"""The arrays that the kernels work on.

Options are numbered through the whole tree, those of one decision together. A *row* is a range: the first rows are the
seats' ranges at the start, and then each option has one, for its seat's range once it is taken. The hand axis has the
169 hands, padded to `WIDTH` with hands that are never dealt. Values are in big blinds.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...basics.arrays import LANES, Floats, Ints, Singles, padded
from ...cards.deck import RANK_COUNT
from ...cards.multiway import DEALT
from ...cards.padding import widened
from ..flop_model import HAND_TRAITS

TRAITS_WIDTH = padded(HAND_TRAITS)
DESCRIPTION_WIDTH = TRAITS_WIDTH + padded(RANK_COUNT)  # a *description* has the traits of a hand, and then the ranks
NONE = -1
PRESENT = 0.01  # of a range's mean weight: a hand with less does not count as being in it


class Decisions(NamedTuple):
    """A tree's decisions, each after the one that leads to it."""

    actor: Ints
    first_option: Ints  # and at the end, the number of options
    held: Ints  # decision × seat: the row of each seat's range there


class Deck(NamedTuple):
    """What the kernels need to know of the cards."""

    dealt: Singles  # 1 × hand: its chance
    is_rank: Singles  # 1 × 16: 1 for each of the 13 ranks


class Ranges(NamedTuple):
    """Every row, under one strategy."""

    shapes: Singles  # row × hand, averaging 1
    shares: Floats  # of each row: the share of the range before it that takes its option
    widths: Floats  # of each row: its share of the seat's range at the start
    narrowness: Floats  # of each row: the mean square of its shape, which is 1 for any two cards and 221 for aces alone
    unblocked: Singles  # row × hand: how much likelier the range is when another player holds the hand


class RangeWork(NamedTuple):
    """Working space for one row."""

    chances: Singles  # 1 × hand
    by_rank: Singles  # 1 × 16


class Prices(NamedTuple):
    """What the endings are worth. A *showing* is one player at an ending that has two or more.

    A hand's value at a showing is the quick price of its showdown, plus the `correction`, plus what it gains by playing
    on after the flop. Bit n of a *set* says whether the player beats the nth of their opponents.
    """

    averages: Floats  # ending × seat, over all its hands
    showing: Ints  # ending × seat: the number of its showing, or NONE
    correction: Singles  # showing × hand: the full price less the quick one, at the ranges last priced
    first_set: Ints  # of each showing, and at the end the number of sets
    by_set: Singles  # the value of beating just that set
    first_opponent: Ints  # of each showing, and at the end the number of opponents
    opponents: Ints  # the place of each one's range in `shown_rows`
    shown_rows: Ints  # the rows that are at any showing
    narrowness: Floats  # of each opponent's range, when the showing was last priced


class DuelArrays(NamedTuple):
    """The pairs of players who play on after the flop. Most arrays are pair × player, the first to act first."""

    showings: Ints
    places: Ints  # of the player's range in `Prices.shown_rows`
    rows: Ints  # the same among all rows
    traits: Singles  # … × trait of the pot
    scales: Singles  # pair × result
    worth: Singles  # … × result: what a unit of it is worth to the player
    recent_outlines: Singles  # … × outline: the mean over recent steps
    recent_meetings: Floats  # of each pair: how often their ranges have met in those steps
    outlined: Ints  # the traits of the hand whose means make up an outline
    outline: Singles  # its part × (lowest, usual, highest, unit)
    range_traits: Ints  # `flop_model.RANGE_TRAITS`
    coefficients: Singles  # (trait of the pot, result) × trait of the hand
    card_traits: Singles  # trait × hand: `flop_model.card_traits`


class DuelWork(NamedTuple):
    """Working space for one pair."""

    equities: Singles  # player × hand
    presence: Singles  # player × hand
    mean_traits: Singles  # player × description
    outlines: Singles  # player × outline
    of_ranges: Singles  # 1 × trait of the ranges
    pot_traits: Singles  # player × trait of the pot
    terms: Singles  # (player, result) × trait of the hand
    means: Singles  # player × result
    in_money: Singles  # player × trait of the hand
    by_rank: Singles  # 1 × 16: what holding each rank is worth
    overlaps: Singles  # player × hand: the same for its two ranks together


class SeatValues(NamedTuple):
    """What each hand of each seat is worth, at every showing and at every decision where that is needed.

    A decision that a step leaves out keeps the rows that it last had.
    """

    rows: Singles  # the showings', then one of zeros, then the decisions'
    zeros: int  # which row that is
    at: Ints  # decision × seat: its row, or NONE where none of the seat's decisions needs it
    after: Ints  # option × seat: the row of what follows. It is `zeros` where the seat's cards no longer matter
    ending: Ints  # of each option: the first that follows it
    # Working space, for each option of one decision.
    likelier: Singles
    weights: Singles
    levels: Singles


class Learning(NamedTuple):
    """What regret matching keeps. All are option × hand."""

    mix: Singles  # the present strategy, among the options that are not locked
    regrets: Singles
    sums: Singles  # of the strategies so far, by weight
    slips: Singles  # how often the option is also taken by mistake


class Pacing(NamedTuple):
    """What sets the size of a step. See `pacing.py`."""

    inertia: Floats  # of each decision: the least that a hand's regrets add up to
    wide_shares: Floats  # of each option: the share from which it takes full steps
    recent_reach: Floats  # of each decision: how often the other seats have lately brought it about
    recent_shares: Floats  # of each option: how often it has lately been taken
    strides: Singles  # of each option: how much its gains count in the present step


class Rates(NamedTuple):
    """How one step of regret matching counts."""

    discount: float  # of the regrets
    weight: float  # in the average
    foresight: float  # the share of the step's gains that is expected to come again
    shortest_stride: float  # the least that a rare option's gains count for
    memory: float  # the part of a recent reach or share that the step replaces


@cache
def deck() -> Deck:
    """The deck, padded for the kernels."""
    return Deck(widened(DEALT), (np.arange(LANES) < RANK_COUNT).astype(np.float32)[None])
