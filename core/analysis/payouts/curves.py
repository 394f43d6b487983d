"""Ideal prize curves, before any rounding. Each sums to the pool.

Geometric: `W_m = W_1 / β^(m − 1)`. Power law: `W_m = min-cash + (W_1 − min-cash) / m^α`, with α set by the pool (Musco,
Sviridenko and Thaler, arXiv 1601.04203).
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

import numpy as np

from ...basics.arrays import Floats

_STEEPEST = 60.0
_STEPS = 2**56  # between the bounds of a parameter, which is as fine as a float can tell


def geometric(pool: float, places: int, ratio: float) -> Floats:
    """Each place pays `ratio` times the next."""
    shape = np.exp(-np.log(ratio) * np.arange(places))
    return np.asarray(pool * shape / shape.sum())


def steepest_ratio(pool: float, places: int, last: float) -> float:
    """The largest geometric ratio at which the last place still gets `last`. NaN if there is no such ratio."""
    if pool < places * last or places == 1:
        return np.nan
    highest = (pool / last) ** (1 / (places - 1))
    return _solve(last, lambda ratio: geometric(pool, places, ratio)[-1:], 1, highest)


def power_law(pool: float, places: int, first: float, min_cash: float) -> Floats:
    """Musco, Sviridenko and Thaler's `min_cash + (first − min_cash) / place^α`, with α set by the pool."""
    log_place = np.log(np.arange(1, places + 1))
    return summing_to(pool, lambda alpha: min_cash + (first - min_cash) * np.exp(-alpha * log_place), 0, _STEEPEST)


def power_law_to_min_cash(pool: float, places: int, first: float, min_cash: float, *, shift: float = 0) -> Floats:
    """A constant plus a power of the place, from exactly `first` down to exactly `min_cash`.

    Counting places from 1 + `shift` flattens the top, as real ladders do.
    """
    if places <= 2:
        return np.array([first, pool - first] if places == 2 else [pool])
    exponent = power_law_exponent(pool, places, first, min_cash, shift=shift)
    return _between(first, min_cash, _log_places(places, shift), exponent)


def power_law_exponent(pool: float, places: int, first: float, min_cash: float, *, shift: float = 0) -> float:
    """The α of `power_law_to_min_cash`, for three or more places."""
    log_place = _log_places(places, shift)
    curve = partial(_between, first, min_cash, log_place)
    return _solve(pool, curve, -_STEEPEST / log_place[-1], _STEEPEST * (1 + shift))


def summing_to(pool: float, curve: Callable[[float], Floats], low: float, high: float) -> Floats:
    """The curve that sums to the pool, or the nearest. Its sum falls as its parameter goes from `low` to `high`."""
    return curve(_solve(pool, curve, low, high))


def _solve(pool: float, curve: Callable[[float], Floats], low: float, high: float) -> float:
    """The parameter from `low` to `high` at which the curve's sum, which falls as it rises, is nearest the pool."""
    if curve(low).sum() <= pool:
        return low
    if curve(high).sum() >= pool:
        return high
    # SciPy's root finders take fewer steps, but a second to import, which a review's first verdict would wait for.
    step = (high - low) / _STEPS
    return low + step * bisect_left(range(_STEPS), True, key=lambda steps: curve(low + step * steps).sum() <= pool)


def _log_places(places: int, shift: float) -> Floats:
    return np.log1p(np.arange(places, dtype=np.float64) / (1 + shift))


def _between(first: float, last: float, log_place: Floats, exponent: float) -> Floats:
    """A constant plus `place^−exponent`, stretched to run from `first` to `last`."""
    fall = np.expm1(-exponent * log_place) if exponent else log_place
    return np.asarray(first - (first - last) * fall / fall[-1])
