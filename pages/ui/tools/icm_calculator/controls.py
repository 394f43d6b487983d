"""The ICM calculator's inputs."""

from core import Spot
from pages.ui.kit import widgets
from pages.ui.kit.tool import Tool, View
from pages.ui.reports import explain

from ..common import pair_controls
from . import deals, report, views
from .settings import IcmSettings


def _pressure(spot: Spot, settings: IcmSettings) -> None:
    with widgets.row():
        pair_controls.pickers(spot, settings)
        widgets.switch(settings, "measure", "Grid shows", views.MEASURES, help=explain(*views.MEASURES.values()))


def _deal(_: Spot, settings: IcmSettings) -> None:
    rounding = "Amounts are multiples of this and still add up exactly. Any odd remainder goes to one player."
    with widgets.row():
        label = "Left to play for"
        widgets.amount(settings, "left_to_play", label, placeholder="0", width=170, help=explain(label))
        widgets.amount(settings, "deal_unit", "Round to", placeholder="0.01", width=170, help=rounding)


def _monte_carlo(spot: Spot, settings: IcmSettings) -> None:
    names, trials = dict(enumerate(spot.names[: spot.seats])), (100, 1_000, 10_000, 100_000, 1_000_000)
    with widgets.row():
        widgets.seat(settings, "followed", "Follow", names, views.followed(spot, settings), width=160)
        widgets.steps(settings, "trials", "Simulated tournaments", trials, width=260, help=explain("Monte Carlo"))
        widgets.reseed_button(settings)


TOOL = Tool(
    "icm_calculator",
    "ICM calculator",
    ":material/calculate:",
    "What is each stack worth, and who can pressure whom?",
    "Exact values for 2 to 100,000 players, with finishing places, risk premiums and deals.",
    IcmSettings,
    ask=report.ask,
    answer=report.answer,
    hooks=pair_controls.hooks,
    views={
        "values": View("Values", views.values),
        "places": View("Finishing places", views.places),
        "pressure": View("Pressure", views.pressure, _pressure),
        "deal": View("Deal", deals.section, _deal),
        "monte_carlo": View("Monte Carlo", views.monte_carlo, _monte_carlo),
    },
)
