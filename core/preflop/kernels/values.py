"""From the endings back up the tree: what every option is worth to every hand of its seat.

A seat's value at another seat's decision is the mean of its values after the options, each weighted by

    the share of the actor's range that takes it
    × how much likelier that range is given the seat's own hand
    × how much likelier it is given each other seat's range.
"""

import numpy as np
from numpy.typing import NDArray

from ...basics.arrays import LANES, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import each, larger, load, store
from ...cards.padding import WIDTH
from .arrays import NONE, Decisions, Focus, Nodes, Prices, Ranges, Sums


@kernel
def find_values(
    decisions: Decisions,
    nodes: Nodes,
    focus: Focus,
    ranges: Ranges,
    pair_factors: Singles,
    prices: Prices,
    at_showings: Singles,
    strategy: Singles,
    is_free: NDArray[np.bool_],
    sums: Sums,
    values: Singles,
) -> None:
    """Fill in `values`, which is option × hand. `at_showings` is showing × hand.

    At its own later decisions a seat plays the strategy, but takes the best among any options that are `is_free`.
    """
    seats = decisions.held.shape[1]
    for node in focus.nodes[:0:-1]:
        decision = nodes.decision[node]
        ending = nodes.ending[node]
        first_kept = focus.first_kept[node]
        option = nodes.option[node]
        actor_before = decisions.actor[nodes.parent[node]]
        is_first_back = option + 1 == decisions.first_option[nodes.parent[node] + 1]
        likelier = np.float32(ranges.shares[seats + option])
        for seat in range(seats):
            likelier *= pair_factors[option, seat]

        for seat in range(seats):
            row = nodes.depth[node] * seats + seat
            if not nodes.wanted[node, seat]:
                if seat == actor_before:  # who has folded, and is worth the same however the hand ends
                    _fill(values, option, prices.averages[ending, seat])
                continue
            if decision == NONE:
                _value_ending(prices, at_showings, ending, seat, sums.here)
            elif first_kept != NONE and not focus.is_whole:
                _copy(focus.kept, first_kept + seat, sums.here, 0)
            elif seat == decisions.actor[decision]:
                _value_own_turn(decisions, decision, strategy, is_free, values, sums.here)
            else:
                for hand in range(0, WIDTH, LANES):
                    store(sums.here, 0, hand, load(sums.values, row, hand) / load(sums.weights, row, hand))
            if first_kept != NONE and focus.is_whole:
                _copy(sums.here, 0, focus.kept, first_kept + seat)

            if seat == actor_before:
                _copy(sums.here, 0, values, option)
            else:
                weight = likelier / pair_factors[option, seat]
                _add_to_parent(sums, row - seats, is_first_back, weight, ranges.unblocked, seats + option)


@step
def _fill(array: Singles, row: int, value: float) -> None:
    for hand in range(0, WIDTH, LANES):
        store(array, row, hand, each(value))


@step
def _copy(source: Singles, source_row: int, target: Singles, target_row: int) -> None:
    for hand in range(0, WIDTH, LANES):
        store(target, target_row, hand, load(source, source_row, hand))


@step
def _value_ending(prices: Prices, at_showings: Singles, ending: int, seat: int, here: Singles) -> None:
    showing = prices.showing[ending, seat]
    if showing == NONE:
        _fill(here, 0, prices.averages[ending, seat])
    else:
        _copy(at_showings, showing, here, 0)


@step
def _value_own_turn(
    decisions: Decisions, decision: int, strategy: Singles, is_free: NDArray[np.bool_], values: Singles, here: Singles
) -> None:
    for hand in range(0, WIDTH, LANES):
        value = each(0)
        free_share = each(0)
        best = each(-1e30)
        for option in range(decisions.first_option[decision], decisions.first_option[decision + 1]):
            if is_free[option]:
                free_share += load(strategy, option, hand)
                best = larger(best, load(values, option, hand))
            else:
                value += load(strategy, option, hand) * load(values, option, hand)
        store(here, 0, hand, value + free_share * best)


@step
def _add_to_parent(sums: Sums, row: int, is_first: bool, weight: float, unblocked: Singles, option_row: int) -> None:
    for hand in range(0, WIDTH, LANES):
        chance = each(weight) * load(unblocked, option_row, hand)
        value = chance * load(sums.here, 0, hand)
        if not is_first:
            chance += load(sums.weights, row, hand)
            value += load(sums.values, row, hand)
        store(sums.weights, row, hand, chance)
        store(sums.values, row, hand, value)
