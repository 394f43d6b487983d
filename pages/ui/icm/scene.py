"""The ICM calculator in brief."""

from core import Spot
from pages.ui import pairs, results
from pages.ui.formatting import Money
from pages.ui.scenes import Facts, Scene, amount, estimate, quantity, share
from pages.ui.settings import IcmSettings

_QUESTIONS = {
    "values": "What is each stack worth?",
    "places": "Where will each player finish?",
    "deal": "What is a fair deal?",
    "monte_carlo": "How close does a simulation come to the exact values?",
}


def scene(spot: Spot, settings: IcmSettings) -> Scene:
    """The stacks, without their values."""
    if settings.view != "pressure":
        return Scene(_QUESTIONS[settings.view], spot)
    caller, shover = pairs.chosen(spot, settings)
    asked = f"Blinds aside, how much equity does {spot.names[caller]} need to call {spot.names[shover]}’s all-in?"
    return Scene(asked, spot, {shover: "all-in"}, (caller, shover))


def facts(spot: Spot, settings: IcmSettings) -> Facts:
    """The chosen pair's pressure, or else each seat's value."""
    names = spot.names[: spot.seats]
    if not spot.prizes[: spot.players_left].any():
        return Facts({f"{name}’s share of the chips": share(spot.chip_shares[n]) for n, name in enumerate(names)})
    money = Money.of(spot)
    if settings.view == "pressure":
        table, pair = results.risk_table(spot), pairs.chosen(spot, settings)
        figures = {
            "Equity needed": share(table.required_equity[pair]),
            "Bubble factor": quantity(table.bubble_factor[pair]),
            "At risk": amount(table.at_risk[pair], money),
            "To gain": amount(table.to_gain[pair], money),
        }
        return Facts(figures, quiz=estimate(scene(spot, settings).question, table.required_equity[pair]))
    standings, leader = results.standings_of(spot), int(spot.stacks[: spot.seats].argmax())
    asked = f"{names[leader]} has {share(spot.chip_shares[leader])} of the chips. What share of the prizes is that?"
    return Facts(
        {f"{name}’s value": amount(standings.value[seat], money) for seat, name in enumerate(names)},
        quiz=estimate(asked, standings.value_share[leader], 5) if spot.players_left <= 20 else None,
    )
