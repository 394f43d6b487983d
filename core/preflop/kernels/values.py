"""From the endings back up the tree: what every option is worth to every hand of its seat.

A seat's value at another seat's decision is the mean of its values after the options, each weighted by

    the share of the actor's range that takes it
    × how much likelier that range is given the seat's own hand
    × how much likelier it is given each other seat's range.
"""

import numpy as np
from numpy.typing import NDArray

from ...basics.arrays import LANES, Floats, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import each, larger, load, store
from ...cards.padding import WIDTH
from .arrays import NONE, Decisions, Ranges, SeatValues


@kernel
def find_values(
    decisions: Decisions,
    in_focus: Ints,
    ranges: Ranges,
    pair_factors: Singles,
    averages: Floats,
    strategy: Singles,
    is_free: NDArray[np.bool_],
    seat_values: SeatValues,
    values: Singles,
) -> None:
    """Fill in `values`, which is option × hand, from the showings' rows of `seat_values` and the endings' `averages`.

    At its own later decisions a seat plays the strategy, but takes the best among any options that are `is_free`.
    """
    seats = decisions.held.shape[1]
    for decision in in_focus[::-1]:
        actor = decisions.actor[decision]
        first = decisions.first_option[decision]
        last = decisions.first_option[decision + 1]
        for option in range(first, last):
            level = each(_level(seat_values, averages, option, actor))
            row = seat_values.after[option, actor]
            for hand in range(0, WIDTH, LANES):
                store(values, option, hand, level + load(seat_values.rows, row, hand))
            likelier = np.float32(ranges.shares[seats + option])
            for seat in range(seats):
                likelier *= pair_factors[option, seat]
            seat_values.likelier[option - first] = likelier

        for seat in range(seats):
            row = seat_values.at[decision, seat]
            if row == NONE:
                continue
            if seat == actor:
                _value_own_turn(first, last, strategy, is_free, values, seat_values.rows, row)
                continue
            for option in range(first, last):
                seat_values.weights[option - first] = seat_values.likelier[option - first] / pair_factors[option, seat]
                seat_values.levels[option - first] = _level(seat_values, averages, option, seat)
            _value_anothers_turn(first, last, seat, ranges.unblocked[seats:], seat_values, row)


@step
def _level(seat_values: SeatValues, averages: Floats, option: int, seat: int) -> float:
    """What a seat is worth after an option if its cards no longer matter, and otherwise 0."""
    if seat_values.after[option, seat] != seat_values.zeros:
        return 0.0
    return float(averages[seat_values.ending[option], seat])


@step
def _value_own_turn(
    first: int, last: int, strategy: Singles, is_free: NDArray[np.bool_], values: Singles, rows: Singles, row: int
) -> None:
    for hand in range(0, WIDTH, LANES):
        value = each(0)
        free_share = each(0)
        best = each(-1e30)
        for option in range(first, last):
            if is_free[option]:
                free_share += load(strategy, option, hand)
                best = larger(best, load(values, option, hand))
            else:
                value += load(strategy, option, hand) * load(values, option, hand)
        store(rows, row, hand, value + free_share * best)


@step
def _value_anothers_turn(
    first: int, last: int, seat: int, unblocked: Singles, seat_values: SeatValues, row: int
) -> None:
    for hand in range(0, WIDTH, LANES):
        chances = each(0)
        worth = each(0)
        for option in range(first, last):
            chance = each(seat_values.weights[option - first]) * load(unblocked, option, hand)
            by_hand = load(seat_values.rows, seat_values.after[option, seat], hand)
            chances += chance
            worth += chance * (each(seat_values.levels[option - first]) + by_hand)
        store(seat_values.rows, row, hand, worth / chances)
