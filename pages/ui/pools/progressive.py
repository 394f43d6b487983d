"""The progressive pool: its limits, a simulation, and the chain that drains it fastest."""

import pandas as pd
import streamlit as st

from core import pko_pool_range
from core.analysis.bounties.event import Event
from core.analysis.bounties.progressive import knockout_chain
from core.analysis.bounties.simulation import PoolBands, affordable_runs
from core.basics.arrays import Floats
from core.basics.figures import ordinal
from core.basics.limits import MAX_SIMULATED_ENTRIES
from pages.ui import charts, results, widgets
from pages.ui.downloads import Column, csv_button, show_table
from pages.ui.formatting import Money
from pages.ui.messages import bold, plain, say
from pages.ui.progress import Progress
from pages.ui.settings import BountyPoolsSettings

from .inputs import Stage, axis_controls, simulation_controls

_BOUNDS = {
    "lowest": "Lowest: each winner busts next",
    "random_knockouts": "Mean of random knockouts",
    "bracket": "Bracket",
    "highest": "Highest: one player busts everyone",
}
_CHAIN_STEPS = 15


def show(stage: Stage, settings: BountyPoolsSettings) -> None:
    """The chart, a sentence on the chosen stage, and the chain table."""
    event, money = (
        stage.events["progressive"],
        Money(stage.money.currency, 0 if stage.events["standard"].collected > 5000 else 2),
    )
    with widgets.row():
        simulation_controls(settings)
        widgets.steps(settings, "runs", "Simulated tournaments", (100, 300, 1000, 5000), width=200)
        widgets.reseed_button(settings)
    bounds = pko_pool_range(event.entries, event.buy_in.bounty, cash_share=event.cash_share)
    bands = _simulated(event, settings)
    at = event.entries - stage.left
    now = bounds.iloc[at]
    sentence = (
        f"With {stage.left:,} left, the pool must lie between {money(now['lowest'])} and {money(now['highest'])}."
    )
    if bands:
        say(
            f"{plain(sentence)} In {bands.runs:,} simulated tournaments it averaged {bold(money(bands.mean[at]))}, and "
            f"9 in 10 were between {plain(money(bands.p5[at]))} and {plain(money(bands.p95[at]))}."
        )
    else:
        say(f"{plain(sentence)} Fields over {MAX_SIMULATED_ENTRIES:,} are too large to simulate here.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        axis_controls(settings)
    _chart(stage, settings, bounds, bands)
    st.caption(
        "The pale band is the range that Dr. K drew for GTO Wizard, with the bracket as its top. The true limit is "
        "higher: cash leaves the pool most slowly when one player collects every starting head."
    )
    table = bounds.rename(columns=_BOUNDS).rename_axis("Players left").reset_index()
    csv_button(table.assign(**(percentile_columns(bands) if bands else {})), "progressive-pool")
    _chain(event, stage.money)


def percentile_columns(bands: PoolBands) -> dict[str, Floats]:
    """A simulation's curves, for a download."""
    return {
        "Simulated mean": bands.mean,
        "5th percentile": bands.p5,
        "25th percentile": bands.p25,
        "Median": bands.median,
        "75th percentile": bands.p75,
        "95th percentile": bands.p95,
    }


def _simulated(event: Event, settings: BountyPoolsSettings) -> PoolBands | None:
    if event.entries > MAX_SIMULATED_ENTRIES:
        return None
    with Progress("Playing out tournaments…") as progress:
        return results.simulate_progressive(
            event.entries,
            event.buy_in.bounty,
            cash_share=event.cash_share,
            knockouts=settings.knockouts,
            runs=affordable_runs(event.entries, settings.runs),
            rng=settings.seed,
            progress=progress,
        )


def _chart(stage: Stage, settings: BountyPoolsSettings, bounds: pd.DataFrame, bands: PoolBands | None) -> None:
    sample = charts.stage_sample(stage.entries, stage.left)
    left = bounds.index.to_numpy()[sample]

    def shown(pool: "Floats | pd.Series[float]") -> Floats:
        return pd.Series(pool).to_numpy(float)[sample] / (left if settings.measure == "average" else 1)

    chart = stage.chart(settings)
    chart.band("Lowest to bracket", left, shown(bounds["lowest"]), shown(bounds["bracket"]), charts.GREY, opacity=0.22)
    if bands:
        chart.band("Simulated: 5–95% and 25–75%", left, shown(bands.p5), shown(bands.p95), charts.RED, opacity=0.35)
        chart.band("Simulated: 5–95% and 25–75%", left, shown(bands.p25), shown(bands.p75), charts.RED, opacity=0.7)
    chart.line("Bracket", left, shown(bounds["bracket"]), charts.BLUE, dashed=True)
    chart.line("Random mean", left, shown(bounds["random_knockouts"]), charts.GREEN, strokeWidth=1.6)
    chart.line("True upper limit", left, shown(bounds["highest"]), charts.PURPLE, dashed=True)
    chart.show("The progressive pool’s limits and simulated range", 440)


def _chain(event: Event, money: Money) -> None:
    st.subheader("The fastest way to drain the pool", anchor=False)
    st.markdown("Each winner is the next to bust, so the same money is split again and again.")
    chain = knockout_chain(event.entries, event.buy_in.bounty, event.cash_share, _CHAIN_STEPS)
    titles = {
        "victim_head": "Their head",
        "cash": "Cash paid",
        "added_to_head": "Added to winner",
        "winner_head": "Winner’s head",
        "pool_left": "Pool left",
    }
    columns = {"Out in": Column([ordinal(int(place)) for place in chain["place"]])}
    show_table(
        columns | {money.heading(title): Column(chain[key], 2) for key, title in titles.items()}, "knockout-chain"
    )
