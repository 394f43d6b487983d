"""The envelopes, and what is left as they are drawn."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from core.analysis.bounties.mystery import Envelopes
from core.basics.arrays import Floats
from pages.ui import charts, results, text_grid, widgets, workspace
from pages.ui.downloads import csv_button
from pages.ui.formatting import counted, percent
from pages.ui.line_chart import LineChart, players_left_axis
from pages.ui.messages import bold, explained, plain, say
from pages.ui.settings import BountyPoolsSettings

from .inputs import Stage, axis_controls
from .progressive import percentile_columns

_COLUMNS = {
    "amount": text_grid.amount_column("Amount"),
    "copies": text_grid.amount_column("Envelopes"),
    "drawn": text_grid.amount_column("Drawn", "How many of these have already been opened."),
}


def show(stage: Stage, settings: BountyPoolsSettings) -> None:
    """The editable table, the draw as it stands, and the curves from here on."""
    table, figures = st.columns([2, 3], gap="medium")
    with table:
        _edit(stage, settings)
    envelopes = None
    with figures, explained():
        envelopes = stage.envelopes(settings)
        _figures(stage, envelopes)
    if envelopes and len(envelopes.undrawn) > 1:
        _pool_chart(stage, envelopes, settings)


def _edit(stage: Stage, settings: BountyPoolsSettings) -> None:
    rows = settings.envelopes or stage.envelopes(settings).to_rows()
    store = partial(setattr, settings, "envelopes")
    text_grid.edit("envelopes", lambda: rows, store, _COLUMNS, "Envelope amounts, and how many are drawn")
    if settings.envelopes:
        st.button("Generate the table again", icon=":material/refresh:", on_click=_forget_table)
    else:
        widgets.share(settings, "top_envelope", "Top envelope’s share of the pool, roughly", least=1, most=50)
    csv_button(pd.DataFrame(list(rows), columns=["Amount", "Envelopes", "Drawn"]), "envelopes")


def _forget_table() -> None:
    workspace.edit().settings(BountyPoolsSettings).envelopes = ()


def _figures(stage: Stage, envelopes: Envelopes) -> None:
    money, undrawn = stage.money, envelopes.undrawn
    top = "the largest one left" if envelopes.top_is_drawn else "the top prize"
    # Until the stage is inside this draw, its halfway point says more than its start.
    at = stage.left if stage.left < len(undrawn) else max(len(undrawn) // 2, 1)
    say(
        f"The draw holds {counted(len(undrawn), 'envelope')} worth {plain(money.round(undrawn.sum()))}, so a knockout "
        f"is worth {bold(money(undrawn.mean()))} on average, and the median envelope holds "
        f"{bold(money.round(float(np.median(undrawn))))}. By the time {at:,} are left, the chance that {top}, "
        f"{plain(money.round(undrawn[-1]))}, is still there is **{percent(envelopes.top_still_there[-at])}**."
    )
    if len(undrawn) > 1:
        sample = charts.stage_sample(len(undrawn), at)
        y = charts.quantity("y", "Chance it is still there", ".0%", domain=[0, 1])
        chart = LineChart(players_left_axis(len(undrawn), log=False), y, y_format=".1%")
        chart.line("Still there", len(undrawn) - sample, envelopes.top_still_there[sample], charts.PURPLE)
        chart.mark(at, f"{at:,} left")
        chart.show(f"The chance that {top} is still in the draw", 260)


def _pool_chart(stage: Stage, envelopes: Envelopes, settings: BountyPoolsSettings) -> None:
    count = len(envelopes.undrawn)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        axis_controls(settings)
    bands = results.simulate_envelopes(envelopes, rng=settings.seed)
    sample = charts.stage_sample(count)
    left = count - sample

    def shown(pool: Floats) -> Floats:
        return pool[sample] / (left if settings.measure == "average" else 1)

    chart, simulated = stage.chart(settings, count), "Simulated: 5–95% and 25–75%"
    chart.band(simulated, left, shown(bands.p5), shown(bands.p95), charts.PURPLE, opacity=0.25)
    chart.band(simulated, left, shown(bands.p25), shown(bands.p75), charts.PURPLE, opacity=0.4)
    chart.line("Mean", left, shown(envelopes.mean), charts.BLUE)
    chart.line("Smallest drawn first", left, shown(envelopes.highest), charts.GREEN, dashed=True)
    chart.line("Largest drawn first", left, shown(envelopes.lowest), charts.ORANGE, dashed=True)
    chart.show("The mystery pool’s limits and simulated range", 420)
    st.caption(f"From {bands.runs:,} random orders of the envelopes not yet drawn. The winner takes the last one.")
    table = {
        "Players left": np.arange(count, 0, -1),
        "Lowest": envelopes.lowest,
        "Mean": envelopes.mean,
        "Highest": envelopes.highest,
        **percentile_columns(bands),
        "Largest envelope still there (%)": 100 * envelopes.top_still_there,
    }
    csv_button(pd.DataFrame(table), "mystery-pool")
