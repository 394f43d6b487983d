"""Who can pressure whom."""

import math

import streamlit as st

from core import Spot
from core.analysis.risk import RiskTable
from pages.ui import pairs, results, widgets
from pages.ui.formatting import Money, number, percent, points
from pages.ui.glossary import explain
from pages.ui.messages import bold, plain, say
from pages.ui.settings import IcmSettings

_MEASURES = {"risk_premium": "Risk premium", "bubble_factor": "Bubble factor"}


def show(spot: Spot, settings: IcmSettings) -> None:
    """The grid, and a sentence on the selected pair."""
    pair = pairs.chosen(spot, settings)
    with st.spinner("Pricing every all-in…"):
        table = results.risk_table(spot)
    with widgets.row():
        pairs.pickers(spot, settings, pair)
        widgets.switch(settings, "measure", "Grid shows", _MEASURES, help=explain(*_MEASURES.values(), "Equity"))
    say(_sentence(spot, table, *pair))
    in_points = settings.measure == "risk_premium"
    pairs.grid(
        spot,
        settings,
        pair,
        title=_MEASURES[settings.measure],
        values=table.risk_premium if in_points else table.bubble_factor,
        write=points if in_points else _factor,
        pressure=table.risk_premium,
    )
    st.caption(
        "Click a cell to choose a pair. Each is an all-in for the smaller stack with no blinds, so in chips it would "
        "need exactly 50%. A real call has blinds in the pot and needs less. A dash means that winning gains nothing."
        + (" Bounties are included." if results.standings_of(spot).bounty_share.any() else "")
    )
    figures = {
        "Bubble factor": table.bubble_factor,
        "Risk premium (points)": 100 * table.risk_premium,
        "Equity needed (%)": 100 * table.required_equity,
    }
    pairs.download(spot, figures, "risk-table")


def _factor(factor: float) -> str:
    return ">999" if factor > 999 else number(factor, 2 if factor < 10 else 1 if factor < 100 else 0)


def _sentence(spot: Spot, table: RiskTable, caller: int, shover: int) -> str:
    money, pair = Money.of(spot), (caller, shover)
    hero, villain = bold(spot.names[caller]), bold(spot.names[shover])
    if math.isnan(table.bubble_factor[pair]):
        return (
            f"{hero} gains nothing by winning an all-in against {villain}, so no hand is good enough to call and "
            "there is no bubble factor to give."
        )
    return (
        f"Against {villain}’s all-in, {hero} risks {plain(money(table.at_risk[pair]))} to win "
        f"{plain(money(table.to_gain[pair]))}, and so needs **{percent(table.required_equity[pair])}** equity: "
        f"a risk premium of {points(table.risk_premium[pair])} points, "
        f"and a bubble factor of {plain(_factor(table.bubble_factor[pair]))}."
    )
