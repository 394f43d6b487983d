"""Ladders from a pool and a curve."""

import math

import numpy as np

from ...basics import checks
from ...basics.arrays import Floats
from ...basics.figures import exact, figure
from ...basics.limits import MAX_PLACES, MAX_POOL, MAX_TIERS
from ...basics.rounding import round_to_total
from .curves import geometric, power_law, steepest_ratio
from .ladder import ImpossibleLadderError, Ladder, to_cents
from .round_numbers import Rounding
from .tier_search import closest_tiers


def geometric_payouts(pool: float, places: int, *, ratio: float, unit: float = 1) -> Ladder:
    """Each place pays `ratio` times the next, in multiples of `unit`, summing exactly to the pool.

    >>> geometric_payouts(700, 3, ratio=2).prizes.tolist()
    [400.0, 200.0, 100.0]
    """
    pool, places = _checked(pool, places)
    unit = checks.positive(unit, "The rounding unit")
    return Ladder.of(round_to_total(payable_geometric(pool, places, ratio, unit), exact(pool), unit))


def payable_geometric(pool: float, places: int, ratio: float, unit: float) -> Floats:
    """The geometric curve, provided that its last place gets at least one unit."""
    ratio = checks.amount(ratio, "The ratio", least=1, most=1000)
    check_floor(pool, places, unit, "a unit", "unit")
    curve = geometric(pool, places, ratio)
    if curve[-1] < unit * (1 - 1e-9):
        steepest = math.floor(steepest_ratio(pool, places, unit) * 1e6) / 1e6
        raise ImpossibleLadderError(
            f"At a ratio of {figure(ratio)}, {int((curve < unit).sum()):,} of the {places:,} places would get less "
            f"than {figure(unit)}. Use a ratio of {figure(steepest)} or less, or pay fewer places.",
            "ratio",
            steepest,
        )
    return curve


def design_payouts(pool: float, places: int, *, first: float, min_cash: float, max_tiers: int) -> Ladder:
    """The tiered ladder of round amounts closest to the power law of Musco, Sviridenko and Thaler (arXiv 1601.04203).

    It sums to the pool and pays `first` to first place and at least `min_cash` to the last. Prizes fall, and tiers
    never shrink. Where round amounts cannot make the pool, one tier takes the odd amount.

    >>> design_payouts(1000, 6, first=400, min_cash=50, max_tiers=5).prizes.tolist()
    [400.0, 200.0, 125.0, 95.0, 90.0, 90.0]
    """
    pool, places = _checked(pool, places)
    first = checks.positive(first, "The first prize", most=MAX_POOL)
    min_cash = checks.positive(min_cash, "The min-cash", most=MAX_POOL)
    check_ends(pool, places, first, min_cash)
    return closest_ladder(power_law(pool, places, first, min_cash), pool, first, min_cash, max_tiers)


def closest_ladder(ideal: Floats, pool: float, first: float, min_cash: float, max_tiers: int) -> Ladder:
    """`design_payouts` for any falling curve."""
    max_tiers = checks.whole(max_tiers, "The number of tiers", least=1)
    cents = to_cents(pool, "The pool"), to_cents(first, "The first prize"), to_cents(min_cash, "The min-cash")
    if cents[0] == cents[1] * len(ideal):
        return Ladder.of(np.full(len(ideal), first))
    if tiers := closest_tiers(100 * ideal, *cents, min(max_tiers, MAX_TIERS)):
        return Ladder.of_cents(*tiers)
    failure = (
        f"No ladder of round amounts was found for {figure(pool)} over {len(ideal):,} places in {max_tiers} tiers."
    )
    for more in (max_tiers + 1, max_tiers + 2, max_tiers + 5):
        if more <= MAX_TIERS and closest_tiers(100 * ideal, *cents, more):
            raise ImpossibleLadderError(f"{failure} Allow {more} tiers.", "max_tiers", more)
    lower = float(Rounding.to_round_numbers(cents[2]).around(np.array(cents[2] - 1.0), 1)[0]) / 100
    raise ImpossibleLadderError(
        f"{failure} Try a min-cash of {figure(lower)}, or a larger first prize.", "min_cash", lower
    )


def check_floor(pool: float, places: int, least: float, what: str, field: str) -> None:
    """Refuse a pool that cannot pay every place the least amount."""
    if exact(least) * places > exact(pool):
        most = _floor_cents(pool / places)
        raise ImpossibleLadderError(
            f"A pool of {figure(pool)} cannot pay {places:,} places {what} of {figure(least)}. "
            f"Lower it to {figure(most)} or less, or pay at most {int(exact(pool) // exact(least)):,} places.",
            field,
            most,
        )


def check_ends(pool: float, places: int, first: float, min_cash: float, winners: int = 1) -> None:
    """Refuse a first prize and a min-cash that no falling ladder can join. `winners` places get the first prize."""
    check_floor(pool, places, min_cash, "a min-cash", "min_cash")
    most = exact(_floor_cents(float(exact(pool) - (places - winners) * exact(min_cash)) / winners))
    if exact(first) > most:
        raise ImpossibleLadderError(
            f"A first prize of {figure(first)} leaves too little of the {figure(pool)} pool to give every "
            f"other place at least {figure(min_cash)}. Lower it to {figure(most)} or less.",
            "first",
            float(most),
        )
    if exact(first) * places < exact(pool):
        least = -_floor_cents(-pool / places)
        raise ImpossibleLadderError(
            f"With a first prize of {figure(first)}, {places:,} places cannot use up a pool of {figure(pool)}. "
            f"Raise it to {figure(least)} or more, or pay more places.",
            "first",
            least,
        )


def _checked(pool: float, places: int) -> tuple[float, int]:
    return checks.positive(pool, "The pool", most=MAX_POOL), checks.whole(
        places, "The number of places", least=1, most=MAX_PLACES
    )


def _floor_cents(amount: float) -> float:
    return math.floor(round(amount * 100, 6)) / 100
