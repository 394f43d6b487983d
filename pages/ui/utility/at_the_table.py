"""What the curve means for a bet, beside exact ICM and chips."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core.analysis.utility.gambles import Utility, coin_flip, equity_needed
from core.analysis.utility.samples import own_values, winnable
from pages.ui import charts, widgets
from pages.ui.downloads import Column, csv_button, shares, show_table
from pages.ui.formatting import chips, percent
from pages.ui.glossary import explain
from pages.ui.line_chart import LineChart
from pages.ui.messages import bold, say
from pages.ui.settings import UtilitySettings

from .study import Study

_COLOURS = {"Exact ICM": charts.BLUE, "Fitted curve": charts.ORANGE, "Chips": charts.GREY}


def show(study: Study, settings: UtilitySettings) -> None:
    """The equity that an even-money bet needs, and the worth of a coin flip."""
    spot, hero = study.spot, study.hero
    stack = float(spot.stacks[hero])
    most = min(stack, winnable(spot, hero, study.opponent))
    utilities: dict[str, Utility] = {"Exact ICM": partial(own_values, spot, hero, study.opponent)}
    if study.fit:
        utilities["Fitted curve"] = study.fit.predict
    utilities["Chips"] = np.asarray

    widgets.share(settings, "at_risk", "Share of the stack at risk", least=1, width=320)
    bet = min(settings.at_risk * stack, most)
    bets = np.append(np.linspace(0, most, 26)[1:], bet)
    with st.spinner("Pricing each bet…"):
        needed = {name: equity_needed(utility, stack, bets) for name, utility in utilities.items()}
        flips = {name: coin_flip(utility, stack, bet) for name, utility in utilities.items()}

    name, exact = bold(spot.names[hero]), flips["Exact ICM"]
    if np.isnan(exact.cost):
        say(f"Winning or losing {chips(bet)} chips does not change what {name} is worth.")
        return
    curve = f", {percent(needed['Fitted curve'][-1])} by the fitted curve" if study.fit else ""
    risked = "the whole stack" if bet == stack else f"{chips(round(bet, 2))} of {chips(stack)} chips"
    ruinous = study.fit and study.fit.gamma >= 1 and bet == stack
    say(
        f"To risk {risked} at even money, {name} needs "
        f"**{percent(needed['Exact ICM'][-1])}** equity by exact ICM{curve} and 50% in chips. A coin flip for that "
        f"much is worth a sure stack of **{chips(_rounded(exact.certainty_equivalent))}**."
        + (" From γ = 1 up, the curve values busting at minus infinity, so it refuses any all-in." if ruinous else "")
        + (" That is all the opponent can match." if bet < settings.at_risk * stack else "")
    )
    x = charts.quantity("x", "Share of the stack at risk", ".0%")
    chart = LineChart(x, charts.quantity("y", "Equity needed", ".0%", zero=False), x_format=".0%", y_format=".1%")
    for model, equities in needed.items():
        chart.line(model, bets[:-1] / stack, equities[:-1], _COLOURS[model], dashed=model == "Chips")
    chart.mark(bet / stack, "This bet")
    chart.show("Equity needed against the share of the stack at risk", 360)
    curves = {f"{model} (%)": 100 * equities[:-1] for model, equities in needed.items()}
    csv_button(pd.DataFrame({"Stack at risk (%)": 100 * bets[:-1] / stack, **curves}), "equity-by-risk")

    decimals = 2 if stack < 1000 else 0
    sure = [flip.certainty_equivalent for flip in flips.values()]
    columns = {
        "Valued by": Column([*needed]),
        "Equity needed (%)": shares(np.array([equities[-1] for equities in needed.values()]), 2, explain("Equity")),
        "Certainty equivalent": Column(sure, decimals, explain("Certainty equivalent")),
        "The flip costs (chips)": Column([round(flip.cost, 6) + 0.0 for flip in flips.values()], decimals),
    }
    show_table(columns, "coin-flip")


def _rounded(stack: float) -> float:
    return round(stack, 2 if stack < 1000 else 0)
