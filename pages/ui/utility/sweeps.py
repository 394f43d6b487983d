"""γ against the players left and against the ladder's steepness."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Spot
from core.analysis.utility.samples import ladder_objection
from core.analysis.utility.sweeps import Sweep, rule_of_thumb
from core.icm.inputs import paid_places
from pages.ui import charts, results
from pages.ui.downloads import csv_button
from pages.ui.formatting import number
from pages.ui.line_chart import LineChart
from pages.ui.messages import inform, say
from pages.ui.progress import Progress


def show(spot: Spot) -> None:
    """Both sweeps fit across the players."""
    if objection := ladder_objection(spot):
        inform(f"{objection} Choose a spot with a falling ladder.")
        return
    st.caption("Both charts fit across the players, whichever fit is chosen above.")
    by_field, by_ladder = st.columns(2, gap="medium")
    with by_field:
        st.subheader("By the players left", anchor=False)
        with Progress("Fitting each size of field…") as progress:
            sweep = results.gamma_by_players_left(spot, progress=progress)
        say(_field_verdict(sweep))
        chart = _chart(sweep, charts.quantity("x", "Players left", log=True, nice=False))
        if sweep.x[0] <= (bubble := paid_places(spot.prizes) + 1) <= sweep.x[-1]:
            chart.mark(bubble, "Bubble")
        _show(chart, sweep, "Players left", "gamma-by-players-left")
    with by_ladder:
        st.subheader("By the ladder’s steepness", anchor=False)
        with Progress("Fitting each ladder…") as progress:
            sweep = results.gamma_by_steepness(spot, progress=progress)
        if np.isnan(sweep.gamma).all():
            st.info("This needs at least four different stacks.")
            return
        st.markdown(_ladder_verdict(sweep))
        chart = _chart(sweep, charts.quantity("x", "Ratio β between prizes", zero=False, nice=False))
        chart.line("1 − 1/β", sweep.x, rule_of_thumb(sweep.x), charts.GREY, dashed=True)
        _show(chart, sweep, "Ratio β", "gamma-by-steepness")


def _chart(sweep: Sweep, x: charts.Spec) -> LineChart:
    chart = LineChart(x, charts.quantity("y", "Fitted γ"), y_format=".3f")
    chart.line("Fitted γ", sweep.x, sweep.gamma, charts.BLUE)
    if (poor := ~np.array(sweep.trusted) & ~np.isnan(sweep.gamma)).any():
        chart.dots("Poor fit", sweep.x[poor], sweep.gamma[poor], charts.RED, size=50)
    return chart


def _show(chart: LineChart, sweep: Sweep, title: str, name: str) -> None:
    chart.show(f"The fitted γ against {title.lower()}", 340)
    csv_button(pd.DataFrame({title: sweep.x, "γ": sweep.gamma, "R²": sweep.r_squared}), name)


def _field_verdict(sweep: Sweep) -> str:
    fitted = np.flatnonzero(~np.isnan(sweep.gamma))
    if len(fitted) == 0:
        return "No size of field gives a curve to fit."
    peak, last = int(np.nanargmax(sweep.gamma)), fitted[-1]
    trend = (
        f"γ is highest, at {number(sweep.gamma[peak])}, with {sweep.x[peak]:,.0f} left, and "
        f"falls to {number(sweep.gamma[last])} with {sweep.x[last]:,.0f}."
        if sweep.gamma[peak] - sweep.gamma[last] > 0.005
        else "γ does not fall as the field grows."
    )
    return f"Does γ fall as the field grows? With your prizes and a usual spread of stacks, {trend}"


def _ladder_verdict(sweep: Sweep) -> str:
    flat, steep = sweep.gamma[~np.isnan(sweep.gamma)][[0, -1]]
    return (
        f"With your stacks, γ goes from {number(flat)} for a nearly flat ladder to {number(steep)} when each prize is "
        "three times the next." + " The rule of thumb, 1 − 1/β, moves the other way." * bool(steep < flat)
    )
