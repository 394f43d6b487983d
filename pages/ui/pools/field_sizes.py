"""Does a larger field keep more of its progressive pool?"""

import pandas as pd
import streamlit as st

from core import InputError
from core.analysis.bounties.field_sizes import FieldSize
from core.basics.doubts import Doubts
from core.basics.limits import MAX_SIMULATED_ENTRIES
from core.basics.numbers import read_count
from core.readers.rows import split_list
from pages.ui import charts, results, widgets
from pages.ui.downloads import csv_button
from pages.ui.formatting import percent
from pages.ui.line_chart import LineChart
from pages.ui.messages import inform, say
from pages.ui.progress import Progress
from pages.ui.settings import BountyPoolsSettings

from .inputs import simulation_controls

_COLOURS = (charts.ORANGE, charts.GREEN, charts.BLUE, charts.PURPLE)
_READ_AT = 0.25


def show(settings: BountyPoolsSettings) -> None:
    """Where each size of field sits in the range, through the tournament."""
    with widgets.row():
        widgets.amount(settings, "field_sizes", "Field sizes to compare", width=220)
        simulation_controls(settings)
        widgets.reseed_button(settings)
    sizes = _sizes(settings.field_sizes)
    if settings.cash_share in (0, 1):
        inform("With a cash share of 0% or 100% the pool is the same in every tournament, so it has no range.")
        return
    with Progress("Playing out each field…") as progress:
        fields = results.compare_field_sizes(
            sizes, cash_share=settings.cash_share, knockouts=settings.knockouts, rng=settings.seed, progress=progress
        )
    say(_verdict(fields[0], fields[-1]))
    x = charts.quantity("x", "Share of the field left", ".0%", reverse=True, domain=[0, 1])
    chart = LineChart(x, charts.quantity("y", "Place in the range", ".0%"), x_format=".1%", y_format=".0%")
    tables = []
    for field, colour in zip(fields, _COLOURS, strict=False):
        sample, name = charts.thinned(field.share_left, 100), f"{field.entries:,} entries"
        chart.band(name, field.share_left[sample], field.low[sample], field.high[sample], colour, opacity=0.16)
        chart.line(name, field.share_left[sample], field.mean[sample], colour)
        shares = {
            "Field left": field.share_left,
            "5th percentile": field.low,
            "Mean": field.mean,
            "95th percentile": field.high,
        }
        tables.append(pd.DataFrame({"Entries": field.entries, **{f"{k} (%)": 100 * v for k, v in shares.items()}}))
    chart.show("Where the simulated pool sits in its range, for each field size")
    st.caption("0% is the lowest possible pool and 100% the bracket. Lines are means; bands hold 9 tournaments in 10.")
    csv_button(pd.concat(tables), "field-sizes")


def _sizes(text: str) -> tuple[int, ...]:
    items = split_list(text, Doubts(), fewest=2)
    sizes = sorted({read_count(item, "A field size", least=6, most=MAX_SIMULATED_ENTRIES) for item in items})
    if not 2 <= len(sizes) <= len(_COLOURS):
        raise InputError(
            f"There are {len(sizes)} different field sizes. Enter 2 to {len(_COLOURS)}, like 18, 180, 1800."
        )
    return tuple(sizes)


def _verdict(small: FieldSize, large: FieldSize) -> str:
    def reading(field: FieldSize) -> str:
        at = field.nearest(_READ_AT)
        return f"**{percent(field.mean[at], 0)}** ({percent(field.low[at], 0)} to {percent(field.high[at], 0)})"

    gap = large.mean[large.nearest(_READ_AT)] - small.mean[small.nearest(_READ_AT)]
    verdict = (
        "The larger field does sit higher."
        if gap > 0.05
        else "The larger field sits lower, not higher."
        if gap < -0.05
        else "The averages are about the same; what changes with the size is how far one tournament strays."
    )
    return (
        "Dr. K suggests that large fields stay near the top of the range, and small ones nearer the middle. With about "
        f"a quarter of the field left, the pool sits at {reading(small)} of the range with {small.entries:,} entries, "
        f"and at {reading(large)} with {large.entries:,}. {verdict}"
    )
