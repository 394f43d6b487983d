"""The ranges that a decision starts from: the equilibrium's, or guesses from the stacks."""

import math

from ...cards.ranges import Range
from ...preflop.solution import Solution
from ...spots.spot import Spot
from .chances import Reads
from .situation import Situation

# After the OpenHoldem manual's chapter on ICM: up to this many big blinds, this share of hands. The manual gives no
# shove for 10 to 20, so that one lies between.
_SHOVES = ((5, 1.0), (10, 0.5), (20, 0.25), (math.inf, 0.1))
_CALLS = ((10, 0.3), (20, 0.2), (math.inf, 0.1))
_RAISE_SHARE, _OVERCALL = 0.25, "JJ+, AKs, AKo"


def guessed_range(spot: Spot, seat: int, *, shoving: bool) -> Range:
    """With no blinds, every stack counts as deep."""
    depth = spot.stacks[seat] / spot.blinds.big if spot.blinds and spot.blinds.big else 100
    return Range.top(next(share for limit, share in (_SHOVES if shoving else _CALLS) if depth < limit))


def guessed_reads(now: Situation) -> Reads:
    """The shorter the stack, the wider it shoves and calls."""
    seats = range(now.spot.seats)
    acted = {seat: guessed_range(now.spot, seat, shoving=seat == now.shovers[0]) for seat in now.shovers}
    if now.opener is not None:
        acted[now.opener] = Range.top(_RAISE_SHARE)
    return Reads(
        holds=tuple(acted.get(seat, Range.top(1)) for seat in seats),
        calls=tuple(guessed_range(now.spot, seat, shoving=False) for seat in seats),
        overcalls=(Range.parse(_OVERCALL),) * len(seats),
    )


def equilibrium_reads(now: Situation, solution: Solution) -> Reads:
    """The solver's ranges, for a hand with no small raise. A range that it lacks, or never uses, stays a guess.

    A seat has one overcalling range here, so against a push it is the one for the likeliest first caller.
    """
    guessed, strategy = guessed_reads(now), solution.strategy
    holds, calls, overcalls = list(guessed.holds), list(guessed.calls), list(guessed.overcalls)
    for at, seat in enumerate(now.shovers):
        if (turn := (seat, now.shovers[:at])) in strategy and strategy[turn].combos:
            holds[seat] = strategy[turn]
    first = (*now.shovers, now.hero)[0]
    for seat in now.to_act:
        if (seat, (first,)) in strategy:
            calls[seat] = strategy[seat, (first,)]
        callers = (now.hero,) if now.shovers else now.to_act
        if turns := [turn for caller in callers if (turn := (seat, (first, caller))) in strategy]:
            overcalls[seat] = strategy[max(turns, key=solution.reached.__getitem__)]
    return Reads(tuple(holds), tuple(calls), tuple(overcalls))
