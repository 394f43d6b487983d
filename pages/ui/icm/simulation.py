"""Monte Carlo estimates closing in on the exact values."""

import numpy as np
import streamlit as st

from core import Spot
from core.analysis.standings import Standings
from core.icm.monte_carlo import Estimate
from pages.ui import charts, results, widgets
from pages.ui.downloads import Column, show_table
from pages.ui.formatting import Money
from pages.ui.glossary import explain
from pages.ui.line_chart import LineChart
from pages.ui.messages import bold, plain, say
from pages.ui.settings import IcmSettings

_TRIALS = (100, 1_000, 10_000, 100_000, 1_000_000)
_MOST_FINISHES = 20_000_000


def show(spot: Spot, standings: Standings, settings: IcmSettings) -> None:
    """One player's estimate as the trials mount up, and everyone's at the end."""
    money = Money.of(spot)
    names = dict(enumerate(spot.names[: spot.seats]))
    seat = settings.followed if settings.followed in names else int(spot.stacks[: spot.seats].argmax())
    assert seat is not None
    with widgets.row():
        widgets.seat(settings, "followed", "Follow", names, seat, width=160)
        widgets.steps(settings, "trials", "Simulated tournaments", _TRIALS, width=260, help=explain("Monte Carlo"))
        widgets.reseed_button(settings)
    trials = min(settings.trials, _MOST_FINISHES // len(spot.stacks))
    with st.spinner(f"Playing out {trials:,} tournaments…"):
        run = results.estimates(spot, trials, settings.seed)
    last = run[-1]
    say(
        f"After {trials:,} random finishes, {bold(names[seat])} averages {bold(money(last.values[seat]))}, give or "
        f"take {plain(money(2 * last.standard_error[seat]))}. The exact value is {bold(money(standings.value[seat]))}. "
        "Ten times the precision takes a hundred times the trials."
        + (f" A field this large is limited to {trials:,} trials." if trials < settings.trials else "")
    )
    _chart(run, seat, float(standings.value[seat]), money)
    seats = slice(spot.seats)
    columns = {
        "Player": Column(spot.names[seats]),
        money.heading("Exact"): Column(standings.value[seats], money.decimals),
        money.heading("Estimate"): Column(last.values[seats], money.decimals, explain("Monte Carlo")),
        money.heading("Off by"): Column(last.values[seats] - standings.value[seats], money.decimals, signed=True),
        money.heading("Standard error"): Column(last.standard_error[seats], money.decimals, explain("Standard error")),
    }
    show_table(columns, "monte-carlo")


def _chart(run: list[Estimate], seat: int, exact: float, money: Money) -> None:
    trials = [step.trials for step in run]
    values, errors = np.array([(step.values[seat], step.standard_error[seat]) for step in run]).T
    x = charts.quantity("x", "Simulated tournaments", log=True, nice=False)
    chart = LineChart(x, charts.quantity("y", money.heading("Value"), zero=False))
    chart.band("Two standard errors", trials, values - 2 * errors, values + 2 * errors, charts.SKY, opacity=0.3)
    chart.line("Exact", trials, exact, charts.ORANGE)
    chart.line("Estimate", trials, values, charts.BLUE)
    chart.show("The estimate closing in on the exact value", 340)
