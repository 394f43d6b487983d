"""The ladder and its pay jumps, drawn."""

import numpy as np
import streamlit as st

from core.analysis.payouts.ladder import Ladder
from core.basics.arrays import Floats
from core.basics.figures import ordinal
from pages.ui import charts
from pages.ui.formatting import Money
from pages.ui.line_chart import LineChart

from .request import Result


def show(result: Result) -> None:
    """The ladder on plain and log axes, and its jumps."""
    for column, log in zip(st.columns(2, gap="medium"), (False, True), strict=True):
        with column:
            st.subheader("On log axes" if log else "On plain axes", anchor=False)
            chart = axes(len(result.ladder.prizes), result.money, log=log)
            add_curve(chart, "Ideal curve", result.design.ideal, charts.GREY)
            add_ladder(chart, "Ladder", result.ladder, charts.BLUE)
            chart.show("Prize against place" + " on log axes" * log, 330)
    st.subheader("Pay jumps", anchor=False)
    _jumps(result.ladder, result.money)


def axes(places: int, money: Money, *, log: bool) -> LineChart:
    """Prize against place."""
    x = charts.quantity("x", "Place", ",d", log=log, nice=False, domain=[1, max(places, 2)])
    x["axis"]["tickMinStep"] = 1
    return LineChart(x, charts.quantity("y", money.heading("Prize"), log=log, nice=not log))


def add_ladder(chart: LineChart, name: str, ladder: Ladder, colour: str) -> None:
    """A ladder, flat across each tier."""
    places = np.unique(ladder.spans)
    places = places[charts.thinned(np.log(places), 300)]
    chart.line(name, places, ladder.prizes[places - 1], colour, point={"size": 18} if len(places) < 60 else False)


def add_curve(chart: LineChart, name: str, prizes: Floats, colour: str) -> None:
    """A smooth curve, dashed."""
    places = len(prizes) - charts.stage_sample(len(prizes))
    chart.line(name, places, prizes[places - 1], colour, dashed=True)


def _jumps(ladder: Ladder, money: Money) -> None:
    reached = [ordinal(last) for _, last in ladder.spans][::-1]
    jumps = ladder.jumps[::-1]
    data = charts.rows(place=reached, jump=jumps, text=[money(jump) for jump in jumps])
    bars = charts.layer(
        data,
        {"type": "bar", "color": charts.BLUE},
        x=charts.category("place", reached, "On reaching this place", labelOverlap=True, labelAngle=-45),
        y=charts.quantity("jump", money.heading("Extra prize")),
        tooltip=charts.tips(place="Reaching", text="Adds"),
    )
    charts.show([bars], 320, "How much each step up the ladder adds")
    st.caption("The first bar is the bubble: the min-cash itself.")
