"""The larger pots that play after the flop can come to, as stacks for the equity model to value."""

from typing import NamedTuple

import numpy as np

from ..basics.arrays import Floats, Ints
from ..hands.rake import Rake
from ..valuation.states import States
from .flop_model import stakes
from .flops import Duels


class Contests(NamedTuple):
    """Duels that are not yet valued. Arrays run by pair, and then by player in the order of play."""

    pots: Ints  # the number of the pot that the pair is in
    seats: Ints
    outcomes: Ints  # in which each of them wins with nothing more put in, as places in a list
    chips: Floats  # that the two play for
    stack: Floats  # the smaller one
    whole_pot: Floats  # which the rake goes by
    weight: Floats


def final_states(contests: Contests, outcomes: States, rake: Rake) -> States:
    """For each pair, four states: the first player wins and then loses the halfway pot, and the same all-in."""
    _, seats, _, chips, stack, whole_pot, _ = contests
    added = np.column_stack([stakes(stack / chips)[:, 0] * chips, stack]).repeat(2, axis=1).ravel()
    winner = np.tile(seats, 2).ravel()
    loser = np.tile(seats[:, ::-1], 2).ravel()
    start = starting_outcomes(contests)
    pot = whole_pot.repeat(4)
    more_rake = np.minimum(rake.rate * (pot + 2 * added), rake.cap) - np.minimum(rake.rate * pot, rake.cap)

    assert outcomes.knockouts is not None
    states = np.arange(len(start))
    stacks = outcomes.stacks[start]
    stacks[states, winner] += added - more_rake
    stacks[states, loser] -= added
    knockouts = outcomes.knockouts[start]
    knockouts[states, winner, loser] = stacks[states, loser] == 0
    return States(stacks, knockouts)


def starting_outcomes(contests: Contests) -> Ints:
    """For each of `final_states`, the outcome in which the same player wins with nothing more put in."""
    return np.tile(contests.outcomes, 2).ravel()


def valued_duels(contests: Contests, outcomes: Floats, finals: Floats) -> Duels:
    """The duels, given what every seat is worth in each outcome and in each of `final_states`."""
    seats = contests.seats
    won = contests.outcomes
    chips = contests.chips
    ratio = contests.stack / chips
    finals = finals.reshape(len(chips), 4, outcomes.shape[1])
    lost = outcomes[won[:, 1]]
    pot = outcomes[won[:, 0]] - lost

    # A share counts the chips, so a larger pot adds only what it is worth beyond them.
    added = stakes(ratio)
    in_pots = np.stack([1 + added, -added], axis=2).reshape(-1, 4)
    beyond_chips = finals - lost[:, None] - in_pots[..., None] * pot[:, None]
    worth = np.concatenate([pot[:, None], beyond_chips], axis=1)

    # An all-in is set against half the pot. The second player wins it when the first loses it.
    pairs = np.arange(len(chips))[:, None]
    now = (lost + pot / 2)[pairs, seats]
    gain = finals[pairs, [2, 3], seats] - now
    loss = now - finals[pairs, [3, 2], seats]
    factors = np.where(loss > 1e-9, loss / np.maximum(gain, 1e-9), np.where(gain > 1e-9, 0, 1))
    return Duels(seats, chips, ratio, factors, contests.weight, worth)
