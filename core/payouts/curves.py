"""Ideal prize curves, before any rounding. Each sums to the pool."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats

_STEEPEST = 60.0


def power_law_to_min_cash(pool: float, places: int, first: float, min_cash: float, *, shift: float = 0) -> Floats:
    """A constant plus a power of the place, from exactly `first` down to exactly `min_cash`.

    Counting places from 1 + `shift` flattens the top, as real ladders do.
    """
    if places <= 2:
        return np.array([first, pool - first] if places == 2 else [pool])
    log_place = np.log1p(np.arange(places) / (1 + shift))

    def curve(exponent: float) -> Floats:
        fall = np.expm1(-exponent * log_place) if exponent else log_place
        return np.asarray(first - (first - min_cash) * fall / fall[-1])

    return summing_to(pool, curve, -_STEEPEST / log_place[-1], _STEEPEST)


def summing_to(pool: float, curve: Callable[[float], Floats], low: float, high: float) -> Floats:
    """The member of a family, falling in its parameter, that sums to the pool; or the nearest end of the family."""
    from scipy.optimize import brentq  # slow to import, and most pages never need it

    if curve(low).sum() <= pool:
        return curve(low)
    if curve(high).sum() >= pool:
        return curve(high)
    return curve(brentq(lambda parameter: curve(parameter).sum() - pool, low, high, xtol=1e-14))
