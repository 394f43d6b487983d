"""Chipworth's mathematics and file reading.

The names exported here are the public API, and keep working from one release to the next. Submodules may change.
"""

from .bounties.progressive import pko_pool_range
from .calls import price_call
from .cards.equity import showdown_equity
from .cards.ranges import Range
from .cash.nano_stack import nano_stack_game
from .deals import deal
from .errors import AmbiguousInputError, InputError
from .icm.equity import finish_probabilities, icm_equity
from .icm.monte_carlo import icm_monte_carlo
from .payouts.design import design_payouts, geometric_payouts
from .push_fold.solve import solve_push_fold
from .readers.detect import read_payouts, read_spots
from .risk import risk_table
from .spots.spot import Spot
from .utility.fit import fit_utility

__all__ = [
    "AmbiguousInputError",
    "InputError",
    "Range",
    "Spot",
    "deal",
    "design_payouts",
    "finish_probabilities",
    "fit_utility",
    "geometric_payouts",
    "icm_equity",
    "icm_monte_carlo",
    "nano_stack_game",
    "pko_pool_range",
    "price_call",
    "read_payouts",
    "read_spots",
    "risk_table",
    "showdown_equity",
    "solve_push_fold",
]
