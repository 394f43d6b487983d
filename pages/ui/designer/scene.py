"""The payout designer in brief."""

import numpy as np

from core import Spot
from core.analysis.payouts.analysis import average_bubble_factors
from pages.ui.scenes import Facts, Scene, amount, estimate, quantity, share
from pages.ui.settings import PayoutSettings

from .request import designed


def scene(_: Spot, settings: PayoutSettings) -> Scene:
    """The entries and the pool."""
    result = designed(settings)
    asked = "When is the pressure greatest?" if settings.view == "pressure" else "What should each place pay?"
    pool = result.money.round(result.ledger.pool)
    return Scene(f"{result.ledger.all_entries:,} entries make a pool of {pool}. {asked}")


def facts(_: Spot, settings: PayoutSettings) -> Facts:
    """The ladder's ends, and the pressure that it creates."""
    result = designed(settings)
    prizes, pool = result.ladder.prizes, result.ledger.pool
    factors = average_bubble_factors(prizes, result.ledger.entries)
    figures = {
        "Pool": amount(pool, result.money),
        "Places paid": quantity(len(prizes), 0),
        "First prize": amount(prizes[0], result.money),
        "First prize’s share": share(prizes[0] / pool),
        "Min-cash": amount(prizes[-1], result.money),
        "Highest bubble factor": quantity(float(np.fmax.reduce(factors))),
    }
    asked = f"{len(prizes):,} of {result.ledger.all_entries:,} entries are paid. What share of the pool goes to first?"
    return Facts(figures, quiz=estimate(asked, prizes[0] / pool, 5))
