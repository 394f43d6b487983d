"""Rounding shares of a sum of money so that they still add up to it."""

from decimal import Decimal

import numpy as np

from .arrays import Floats, Ints
from .errors import InputError
from .figures import exact, figure

_MOST_UNITS = 10**14  # past this a float no longer holds a share to the nearest unit


def apportion(shares: Floats, total: int) -> Ints:
    """Whole numbers that sum to `total`, rounding up the shares with the largest remainders; ties go to the first."""
    units = np.floor(shares + 1e-9).astype(np.int64)
    order = np.argsort(-np.round(shares - units, 9), kind="stable")
    rounds, extra = divmod(total - int(units.sum()), len(units))
    units += rounds
    units[order[:extra]] += 1
    return units


def round_to_total(shares: Floats, total: Decimal, unit: float) -> Floats:
    """Shares in multiples of `unit` that sum to `total`. Any odd amount goes to whoever rounding cost the most."""
    step = exact(unit)
    if total / step > _MOST_UNITS:
        raise InputError(f"A unit of {figure(unit)} is too fine for a total of {figure(total)}. Use a larger unit.")
    whole_units, odd = divmod(total, step)
    units = apportion(shares / unit, int(whole_units))
    amounts = [step * int(count) for count in units]
    amounts[int(np.argmax(np.round(shares / unit - units, 9)))] += odd
    return np.array(amounts, dtype=np.float64)
