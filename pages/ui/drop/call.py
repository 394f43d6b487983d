"""One call, from pot odds to the equity it needs."""

import math

import numpy as np
import pandas as pd
import streamlit as st

from core import Spot
from core.analysis.bounties.shortcut import bounty_power
from core.analysis.calls import CallPrice
from pages.ui import charts
from pages.ui.downloads import Column, csv_button, show_table
from pages.ui.formatting import Money, chips, number, percent, points
from pages.ui.glossary import explain
from pages.ui.messages import plain
from pages.ui.settings import EquityDropSettings


def show(spot: Spot, pair: tuple[int, int], price: CallPrice, settings: EquityDropSettings) -> None:
    """The waterfall, the shortcut beside it, and the values behind both."""
    steps, shortcut = st.columns([5, 3], gap="medium")
    with steps:
        if not math.isnan(price.required_equity):
            _waterfall(price, settings.future_bounties)
    with shortcut, st.container(border=True):
        _shortcut(spot, price)
    money = Money.of(spot)
    in_money = spot.prizes.any() or price.equity_drop
    columns = {
        "Result": Column(["Fold", "Call and win", "Call and tie", "Call and lose"]),
        money.heading("Value") if in_money else "Value (chips)": Column(
            [price.fold, price.win, price.tie, price.lose],
            money.decimals,
            "Prize money by ICM, plus bounties. The equity needed assumes no tie.",
        ),
        "Against folding": Column(price.over_folding, money.decimals, signed=True),
    }
    st.markdown(f"What {plain(spot.names[pair[0]])} is worth after each result:")
    show_table(columns, "call-results")


def _waterfall(price: CallPrice, future_bounties: bool) -> None:
    steps = dict(zip(("Pot odds", "ICM risk premium", "This bounty", "Future bounties"), price.steps, strict=True))
    if not future_bounties:
        del steps["Future bounties"]
    labels, sizes = [*steps, "Equity needed"], np.array([*steps.values(), price.required_equity])
    ends = np.append(np.cumsum(sizes[:-1]), price.required_equity)
    starts = ends - sizes
    totals = [0, len(labels) - 1]
    bars = charts.rows(
        step=labels,
        start=starts,
        end=ends,
        edge=np.maximum(starts, ends),
        label=[percent(size) if index in totals else points(size) for index, size in enumerate(sizes)],
        level=[percent(end) for end in ends],
        colour=[charts.GREY, *(charts.RED if size > 0 else charts.BLUE for size in sizes[1:-1]), charts.GREEN],
    )
    y = charts.category("step", labels, labelLimit=130, labelFontSize=13)
    x = charts.quantity("end", "Equity", ".0%", domain=[min(0, ends.min()), 1.28 * max(ends.max(), 0.1)], nice=False)
    tooltip = charts.tips(step="Step", label="Size", level="Equity needed so far")
    colour = {"field": "colour", "type": "nominal", "scale": None}
    bar = {"type": "bar", "height": {"band": 0.7}, "cornerRadius": 2, "minBandSize": 2}
    text = {"type": "text", "align": "left", "dx": 6, "color": charts.INK, "fontSize": 14, "fontWeight": 600}
    layers = [
        charts.layer(bars, bar, x=x, x2={"field": "start"}, y=y, color=colour, tooltip=tooltip),
        charts.layer(bars, text, x={**x, "field": "edge"}, y=y, text={"field": "label"}),
    ]
    charts.show(layers, 300, "From pot odds to the equity needed")
    if future_bounties and price.steps[2] < 0 < price.steps[3]:
        st.caption("Future bounties give some back: the chips at risk are also a claim on the bounties still to come.")
    csv_button(pd.DataFrame({"Step": labels, "Points": 100 * sizes, "Equity needed (%)": 100 * ends}), "call-steps")


def _shortcut(spot: Spot, price: CallPrice) -> None:
    st.markdown("**The shortcut at the table**", help=explain("Bounty power", "Cover"))
    if not price.bounty_cash:
        st.markdown("No bounty can be won in this hand, so the shortcut is just the pot odds.")
        return
    shortcut, money = bounty_power(spot, price), Money.of(spot)
    in_chips = f"{chips(round(shortcut.bounty_chips, 2 * (shortcut.bounty_chips < 100)))} chips"
    with st.grid(2, min_column_width=90, wrap=False):
        blinds = shortcut.bounty_big_blinds
        st.metric("Bounty is worth", in_chips if math.isnan(blinds) else f"{number(blinds, 1)} bb")
        st.metric("Shortcut says", percent(shortcut.required_equity))
    side = "light" if shortcut.error < 0 else "tight"
    st.markdown(
        plain(
            f"At {number(shortcut.power, 1 if shortcut.power >= 10 else 4)} chips for each {money.round(1)}, the "
            f"{money(price.bounty_cash)} bounty adds {in_chips} to the pot. That ignores ICM and future bounties, "
            f"and here it is {number(100 * abs(shortcut.error), 1)} points too {side}."
        )
    )
