"""The same call with a different bounty, buy-in or stage."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Spot
from core.analysis.bounties.event import Event
from core.analysis.bounties.what_ifs import Curve, event_tiers
from core.valuation.heads import Heads
from pages.ui import charts, results
from pages.ui.downloads import csv_button
from pages.ui.formatting import Money
from pages.ui.line_chart import LineChart, players_left_axis
from pages.ui.messages import inform, plain
from pages.ui.progress import Progress
from pages.ui.settings import EquityDropSettings


def show(spot: Spot, pair: tuple[int, int], event: Event | None, settings: EquityDropSettings) -> None:
    """Three curves of the equity needed. The last two need the buy-in and the entries."""
    if not Heads.of(spot).pool:
        inform("These curves need bounties. Choose a format under Bounties, and enter the buy-in and the entries.")
        return
    future = settings.future_bounties
    size, share = st.columns(2, gap="medium")
    with size:
        st.subheader("By the size of the bounty", anchor=False)
        st.caption(f"As {plain(spot.names[pair[1]])}’s head changes, and the pool with it.")
        axis = charts.quantity("x", Money.of(spot).heading("Whole head"), nice=False)
        _chart(results.by_bounty_size(spot, *pair, future_bounties=future), axis, "bounty-size")
    if event is None:
        share.info("Enter the buy-in and the entries under Bounties, for the curves by bounty share and by stage.")
        return
    with share:
        st.subheader("By the bounty share", anchor=False)
        st.caption("From a normal tournament to a total knockout.")
        axis = charts.quantity("x", "Bounty share of the buy-in", ".0%")
        _chart(results.by_bounty_share(spot, *pair, event, future_bounties=future), axis, "bounty-share", ".0%")

    st.subheader("Through the tournament", anchor=False)
    ladder = "your prizes" if event_tiers(spot, event) is spot.payouts else "a usual ladder for this event"
    st.caption(
        f"The same table at each stage, as a typical one: its average stack is the field’s, everyone has the average "
        f"head for that stage, and the regular pool follows {ladder}."
    )
    with Progress("Pricing the call at each stage…") as progress:
        curve = results.by_stage(spot, *pair, event, future_bounties=future, progress=progress)
    _chart(curve, players_left_axis(event.entries, log=True, fewest=int(curve.x[0])), "stages")


def _chart(curve: Curve, x: charts.Spec, name: str, x_format: str = ",.2~f") -> None:
    chart = LineChart(x, charts.quantity("y", "Equity needed", ".0%", zero=False), x_format=x_format, y_format=".1%")
    chart.line("Pot odds", curve.x, curve.pot_odds, charts.GREY, dashed=True)
    chart.line("No bounties", curve.x, curve.without_bounties, charts.ORANGE)
    chart.line("With bounties", curve.x, curve.required_equity, charts.BLUE)
    chart.mark(curve.now, "Now")
    chart.show(f"Equity needed against {x['title'].lower()}", 340)
    table = {
        x["title"]: curve.x,
        "Equity needed (%)": 100 * curve.required_equity,
        "Without bounties (%)": 100 * curve.without_bounties,
        "Pot odds (%)": np.full(len(curve.x), 100 * curve.pot_odds),
    }
    csv_button(pd.DataFrame(table), f"equity-by-{name}")
