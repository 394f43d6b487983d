"""How much rake the short stack's edge can bear."""

import numpy as np
import pandas as pd
import streamlit as st

from core.analysis.cash.side_pot import SHORT, break_even_rake, orbit
from core.hands.rake import Rake
from pages.ui import charts
from pages.ui.downloads import csv_button
from pages.ui.formatting import percent
from pages.ui.line_chart import LineChart
from pages.ui.messages import say

from .inputs import CashGame

_USUAL_RATES = 0.06


def show(game: CashGame) -> None:
    """The win rate against the rake, at the cap that is set."""
    even = break_even_rake(game.a, game.b, game.rake.cap)
    if even is None:
        say("With this cap, no rate of rake takes the one-blind stack’s whole edge away.")
    elif even == 0:
        say("The one-blind stack has no edge here even with no rake, because nobody is bet out of the pot.")
    else:
        say(f"The one-blind stack’s edge disappears at a rake of **{percent(even, 2)}** of each pot.")
    st.caption("That is for a stack of a single blind. A buy-in of 10 or 20 has far less edge: see Real buy-ins.")
    rates = np.linspace(0, min(max(_USUAL_RATES, 1.3 * game.rake.rate, 1.3 * (even or 0)), 1), 13)
    wins = [float(orbit(game.a, game.b, Rake(rate, game.rake.cap)).per_100[SHORT]) for rate in rates]
    chart = LineChart(
        charts.quantity("x", "Rake", ".1~%"), charts.quantity("y", "One-blind stack’s bb/100"), x_format=".1%"
    )
    chart.line("Breaking even", rates, 0.0, charts.GREY, dashed=True)
    chart.line("Short stack", rates, wins, charts.BLUE)
    if even:
        chart.dots("Edge gone", [even], [0.0], charts.ORANGE, size=130)
    chart.mark(game.rake.rate, "Now")
    chart.show("The short stack’s win rate against the rake")
    st.caption("Every pot is raked, up to the cap, and the main pot pays first.")
    csv_button(pd.DataFrame({"Rake (%)": 100 * rates, "Short stack (bb/100)": wins}), "rake")
