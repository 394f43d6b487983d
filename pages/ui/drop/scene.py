"""The equity-drop page in brief."""

from core import Spot
from pages.ui import pairs, results
from pages.ui.formatting import Money
from pages.ui.scenes import Facts, Scene, amount, estimate, quantity, share
from pages.ui.settings import EquityDropSettings
from pages.ui.table_picture import FOLDED


def scene(spot: Spot, settings: EquityDropSettings) -> Scene:
    """The call."""
    caller, shover = pairs.chosen(spot, settings, spot.betting().live)
    notes = {**dict.fromkeys(spot.betting().folded, FOLDED), shover: "all-in"}
    asked = f"How much equity does {spot.names[caller]} need to call {spot.names[shover]}’s all-in?"
    return Scene(asked, spot, notes, (caller, shover))


def facts(spot: Spot, settings: EquityDropSettings) -> Facts:
    """The price, and the steps to it."""
    pair = pairs.chosen(spot, settings, spot.betting().live)
    price = results.price_call(spot, *pair, future_bounties=settings.future_bounties)
    figures = {
        "Equity needed": share(price.required_equity),
        "Pot odds": share(price.chip_required_equity),
        "Needed without bounties": share(price.icm_required_equity),
        "Equity drop": quantity(100 * price.equity_drop, 1, "pts"),
        "Cash for the knockout": amount(price.bounty_cash, Money.of(spot)),
    }
    return Facts(figures, quiz=estimate(scene(spot, settings).question, price.required_equity, 5))
