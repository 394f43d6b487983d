"""The ICM pressure that a ladder creates."""

from contextlib import suppress

import numpy as np
import pandas as pd
import streamlit as st

from core import InputError
from core.analysis.payouts.analysis import average_bubble_factors
from core.basics.doubts import Doubts
from pages.ui import charts
from pages.ui.downloads import csv_button
from pages.ui.formatting import number
from pages.ui.glossary import explain
from pages.ui.line_chart import LineChart, players_left_axis
from pages.ui.messages import inform, say
from pages.ui.settings import PayoutSettings

from .request import Result, second_ladder


def show(result: Result, settings: PayoutSettings) -> None:
    """An average stack's bubble factor as the field shrinks, for this ladder and any second one."""
    entries, ladders = result.ledger.entries, {"This ladder": result.ladder}
    with suppress(InputError):  # the Compare tab reports it
        if second := second_ladder(settings, result.ledger.pool, Doubts()):
            ladders["Second ladder"] = second
    left = np.arange(entries, 1, -1)
    factors = {name: average_bubble_factors(ladder.prizes, entries) for name, ladder in ladders.items()}
    ours = factors["This ladder"]
    if np.isnan(ours).all():
        inform("Every player wins the same prize, so an all-in gains nothing and there is no bubble factor.")
        return
    peak = int(np.nanargmax(ours))
    say(
        f"Pressure peaks with **{left[peak]:,} left**: losing an all-in then costs an average stack "
        f"**{number(ours[peak])} times** what winning it gains. On the first hand that factor is {number(ours[0])}.",
        help=explain("Bubble factor"),
    )
    steep = bool(np.nanmax(ours) > 5)
    y = charts.quantity("y", "Bubble factor", log=steep, nice=not steep, zero=False)
    chart = LineChart(players_left_axis(max(entries, 3), log=True, fewest=2), y)
    for (name, ladder), colour in zip(ladders.items(), (charts.BLUE, charts.ORANGE), strict=False):
        jumps = [place for _, last in ladder.spans[-60:] for place in (last, last + 1) if place <= entries]
        sample = charts.stage_sample(entries, *jumps, *range(2, min(entries, 30)))[:-1]
        chart.line(name, left[sample], factors[name][sample], colour, point=entries < 12)
    if len(result.ladder.prizes) < entries:
        chart.mark(len(result.ladder.prizes) + 1, "Bubble")
    chart.show("An average stack’s bubble factor as the field shrinks")
    st.caption("Exact ICM with every stack equal, and no bounties. At 1, chips and money are the same thing.")
    csv_button(pd.DataFrame({"Players left": left, **factors}), "bubble-factors")
