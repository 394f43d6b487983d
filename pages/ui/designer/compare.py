"""This ladder against a second one, and the curves that fit the second."""

import numpy as np
import streamlit as st

from core.analysis.payouts.analysis import fit_geometric, fit_power_law, shared_tiers
from core.analysis.payouts.ladder import Ladder
from core.basics.doubts import Doubts
from core.basics.figures import place_range
from core.basics.limits import MAX_TYPED_LADDER
from core.readers.ladders import write_ladder
from pages.ui import charts, widgets, workspace
from pages.ui.downloads import Column, show_table
from pages.ui.formatting import Money, number, percent
from pages.ui.line_chart import LineChart
from pages.ui.messages import plain, say, warn
from pages.ui.settings import PayoutSettings

from . import shape
from .request import Result, second_ladder


def show(result: Result, settings: PayoutSettings) -> None:
    """Paste a ladder, or keep this design and then change it."""
    typed, drawn = st.columns([1, 2], gap="medium")
    with typed:
        st.text_area(
            "Second ladder, in money or percent",
            height=300,
            max_chars=MAX_TYPED_LADDER,
            placeholder="1st: 9,000\n2nd: 6,000\n3rd-4th: 3,500",
            **widgets.bind(settings, "second_ladder"),
        )
        keep = "Then change the design, and see the difference."
        st.button("Keep this design as the second", on_click=_keep, args=(result.ladder,), help=keep)
    doubts = Doubts()
    second = second_ladder(settings, result.ledger.pool, doubts)
    warn(doubts.warnings)
    if second is None:
        drawn.info("Paste a ladder from a lobby or a spreadsheet, or keep this design and then change it.")
        return
    ours, money = result.ladder, result.money
    with drawn:
        chart = shape.axes(max(len(ours.prizes), len(second.prizes)), money, log=True)
        shape.add_ladder(chart, "This ladder", ours, charts.BLUE)
        shape.add_ladder(chart, "Second ladder", second, charts.ORANGE)
        say(
            plain(
                f"The second ladder pays {money.round(second.pool)} over {len(second.prizes):,} places, with "
                f"{percent(second.prizes[0] / second.pool)} to first against {percent(ours.prizes[0] / ours.pool)} "
                f"here. {_add_fits(chart, second, Money(money.currency))}"
            )
        )
        chart.show("Both ladders, and the curves fitted to the second", 380)
    spans, (mine, theirs) = shared_tiers(ours, second)
    decimals = 2 if np.any(theirs % 1) else money.decimals
    columns = {
        "Place": Column([place_range(*span) for span in spans]),
        money.heading("This ladder"): Column(mine, decimals),
        money.heading("Second ladder"): Column(theirs, decimals),
        money.heading("Difference"): Column(mine - theirs, decimals, signed=True),
    }
    show_table(columns, "ladder-comparison")


def _keep(ladder: Ladder) -> None:
    workspace.edit().settings(PayoutSettings).second_ladder = write_ladder(ladder.tiers)


def _add_fits(chart: LineChart, ladder: Ladder, money: Money) -> str:
    """Draw both curves, and say how well they fit."""
    if len(ladder.tiers) < 4 or np.any(ladder.jumps < 0):
        return "Fitting a curve to it needs four or more different prizes that fall."
    geometric, power = fit_geometric(ladder.prizes), fit_power_law(ladder.prizes)
    shape.add_curve(chart, "Power law fit", power.prizes, charts.GREEN)
    # A geometric curve runs to nothing in a long ladder, and would take the log axis with it.
    shape.add_curve(chart, "Geometric fit", geometric.prizes[geometric.prizes > ladder.prizes[-1] / 3], charts.PURPLE)
    return (
        f"A geometric curve fits it with β = {number(geometric.parameter, 3)} and an RMS error of "
        f"{money(geometric.rmse)}; a power law with α = {number(power.parameter, 3)} and one of {money(power.rmse)}."
    )
