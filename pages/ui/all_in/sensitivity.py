"""The gain as an opponent's range runs from tight to any two."""

import numpy as np
import pandas as pd
import streamlit as st

from core.cards.deck import HAND_NAMES
from pages.ui import charts, results, widgets
from pages.ui.downloads import csv_button
from pages.ui.formatting import percent
from pages.ui.line_chart import LineChart
from pages.ui.messages import bold, inform, say
from pages.ui.settings import AllInSettings
from pages.ui.solving import MODEL_NAMES

from .every_hand import NEEDS_RANGES, choose_model
from .verdict import Answer


def show(answer: Answer, settings: AllInSettings) -> None:
    """One opponent's range varies, and the others hold still."""
    now, reads = answer.asked.now, answer.reads
    choosing = [*now.shovers, *(seat for seat in now.to_act if now.betting.behind(seat) and len(now.shovers) < 2)]
    if reads is None or not choosing:
        inform(NEEDS_RANGES if reads is None else "No opponent has a choice here, so there is no range to vary.")
        return
    seat = next(
        seat for seat in (settings.varied, answer.asked.villain, *choosing) if seat is not None and seat in choosing
    )
    with widgets.row():
        widgets.seat(settings, "varied", "Whose range", {n: now.spot.names[n] for n in choosing}, seat, width=150)
        model = choose_model(answer, settings)
    with st.spinner("Trying each range…"):
        curve = results.sensitivity(answer.game, reads, answer.asked.hand, seat, answer.gamma)
    gains, crossings = curve.gains[model], curve.break_evens(model)
    name, does = bold(now.spot.names[seat]), "goes all-in" if seat in now.shovers else "calls"
    action = f"{answer.verb.capitalize()}ing {HAND_NAMES[answer.asked.hand]}"
    if crossings:
        widths = " or ".join(f"**{percent(width, 0)}**" for width in crossings)
        tighter = "gains" if gains[~np.isnan(gains)][0] > 0 else "loses"
        say(f"{action} breaks even when {name} {does} with the top {widths}. Against a tighter range it {tighter}.")
    else:
        say(f"{action} {'gains' if np.nanmax(gains) > 0 else 'gains nothing'} whatever {name} {does} with.")

    x = charts.quantity("x", "Opponent’s range, as the top share of hands", ".0%", domain=[0, 1])
    chart = LineChart(
        x, charts.quantity("y", answer.unit(model).heading("Gain over folding")), x_format=".1%", y_format=",.4~f"
    )
    chart.line("Folding", curve.widths, 0.0, charts.GREY, dashed=True)
    chart.line(action, curve.widths, gains, charts.BLUE)
    if crossings:
        chart.dots("Break-even", crossings, [0.0] * len(crossings), charts.ORANGE, size=130)
    chart.mark((reads.holds if seat in now.shovers else reads.calls)[seat].share, "Width now")
    chart.show("The gain over folding against the width of the opponent’s range")
    table = {f"Gain: {MODEL_NAMES[each]}": values for each, values in curve.gains.items()}
    csv_button(pd.DataFrame({"Range (%)": 100 * curve.widths, **table}), "sensitivity")
