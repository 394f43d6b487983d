"""Every format on the same axes."""

from contextlib import suppress

import pandas as pd
import streamlit as st

from core import InputError, pko_pool_range
from core.basics.arrays import Floats
from pages.ui import charts, widgets
from pages.ui.downloads import csv_button
from pages.ui.messages import inform
from pages.ui.settings import BountyPoolsSettings

from .inputs import COLOURS, NAMES, Stage, axis_controls


def show(stage: Stage, settings: BountyPoolsSettings) -> None:
    """The expected pool as a line, and the range it can take as a band."""
    with widgets.row():
        tie = widgets.bind(settings, "formats", shown=list(settings.formats), store=tuple)
        st.pills("Formats", list(NAMES), selection_mode="multi", format_func=NAMES.__getitem__, **tie)
        axis_controls(settings)
        st.toggle("Regular pool", **widgets.bind(settings, "regular_pool"))
    standard = stage.events["standard"]
    left = standard.stages
    draw = stage.events["mystery"].begins_at
    corners = [stage.left, stage.events["super"].begins_at, *range(draw, 0, -max(1, draw // 50))]
    sample = charts.stage_sample(stage.entries, *corners)
    chart, table = stage.chart(settings), {"Players left": left.astype(float)}
    ranges = _ranges(stage, settings)
    for kind in (kind for kind in NAMES if kind in settings.formats):
        event, name = stage.events[kind], NAMES[kind]
        curves = [event.pools(left), *ranges.get(kind, ())]
        table |= dict(zip((f"{name} pool", f"{name} range, low", f"{name} range, high"), curves, strict=False))
        table[f"{name} average bounty"] = event.average_heads(curves[0], left)
        if settings.measure == "average":
            curves = [event.average_heads(curve, left) for curve in curves]
        if kind in ranges:
            chart.band(name, left[sample], curves[1][sample], curves[2][sample], COLOURS[kind], opacity=0.18)
        chart.line(name, left[sample], curves[0][sample], COLOURS[kind])
    table["Regular pool"] = standard.regular_pools(left)
    if settings.regular_pool:
        regular = table["Regular pool"] / (left if settings.measure == "average" else 1)
        name = "Regular pool" + " per player" * (settings.measure == "average")
        chart.line(name, left[sample], regular[sample], charts.GREY, dashed=True)
    if not settings.formats and not (settings.regular_pool and standard.buy_in.prize):
        inform("Choose at least one format to draw.")
        return
    chart.show("Money left against players left, for each format", 440)
    st.caption(
        "Lines are what to expect. The progressive band runs from the lowest possible pool up to the bracket, and the "
        "mystery band from the largest envelopes going first to the smallest going first. The regular pool follows a "
        "usual ladder."
    )
    csv_button(pd.DataFrame(table).astype({"Players left": int}), "bounty-pools")


def _ranges(stage: Stage, settings: BountyPoolsSettings) -> dict[str, tuple[Floats, Floats]]:
    event = stage.events["progressive"]
    bounds = pko_pool_range(event.entries, event.buy_in.bounty, cash_share=event.cash_share)
    ranges = {"progressive": (bounds["lowest"].to_numpy(), bounds["bracket"].to_numpy())}
    with suppress(InputError):  # the Mystery tab reports it
        ranges["mystery"] = stage.envelopes(settings).range_from(stage.entries)
    return ranges
