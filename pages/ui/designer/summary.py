"""The answer at the top of the page."""

import math

import streamlit as st

from core.analysis.payouts.curves import steepest_ratio
from core.basics.figures import ordinal
from core.readers.ladders import write_ladder
from pages.ui import workspace
from pages.ui.formatting import counted, percent
from pages.ui.glossary import explain
from pages.ui.messages import bold, lead, plain, warn
from pages.ui.settings import PayoutSettings

from . import exports
from .request import Result


def show(result: Result, settings: PayoutSettings) -> None:
    """A sentence, the main figures, any warnings, and what to do with the ladder."""
    ledger, ladder, money = result.ledger, result.ladder, result.money.round
    first, last = ladder.tiers[0], ladder.tiers[-1]
    places = len(ladder.prizes)
    if settings.curve == "satellite":
        pays = f"{bold(counted(first.places, 'seat'))} of {plain(money(first.prize))}"
        pays += f", and {plain(money(last.prize))} for {ordinal(places)} place" * (len(ladder.tiers) > 1)
    else:
        pays = f"{bold(counted(places, 'place'))}: {bold(money(first.prize))} for first"
        pays += f", down to {bold(money(last.prize))}" * (places > 1)
    overlay = f" Another {plain(money(ledger.bounties))} goes to bounties." * (ledger.bounties > 0)
    overlay += f" Meeting the guarantee takes an overlay of {plain(money(ledger.overlay))}." * (ledger.overlay > 0)
    lead(f"{ledger.all_entries:,} entries make a pool of {bold(money(ledger.pool))}, which pays {pays}.{overlay}")
    with st.grid(4, min_column_width=130):
        st.metric("Field paid", percent(places / ledger.all_entries))
        st.metric("First prize’s share", percent(first.prize / ledger.pool))
        min_cash = f"{last.prize / ledger.buy_in:,.2f} buy-ins" if ledger.buy_in else plain(money(last.prize))
        st.metric("Min-cash", min_cash, help=explain("Min-cash"))
        st.metric("Tiers", len(ladder.tiers), help=explain("Tier"))
    if settings.curve == "geometric":
        st.markdown(_steepest(result))
    if settings.curve != "satellite":
        warn(ladder.warnings(ledger.buy_in))
    if any(not all(map(str.strip, row)) for row in settings.pins):
        warn(["A pin needs both a place and a prize. The unfinished one is not used."])
    with st.container(horizontal=True, gap="xsmall"):
        use = "Makes these the prizes of your spot, on every other page."
        st.button(
            "Use on other pages", icon=":material/check:", type="primary", on_click=_use, args=(result,), help=use
        )
        exports.buttons(result, settings)


def _steepest(result: Result) -> str:
    plan = result.plan
    ratio = steepest_ratio(plan.pool, plan.places, plan.buy_in) if plan.buy_in else math.nan
    if math.isnan(ratio):
        return "No ratio sets the min-cash at the buy-in here."
    return f"The largest β that keeps the min-cash at the buy-in or above is **{math.floor(ratio * 1e4) / 1e4:.4f}**."


def _use(result: Result) -> None:
    state = workspace.edit()
    state.form.prizes, state.form.prize_unit = write_ladder(result.ladder.tiers), "money"
    state.form.currency = result.money.currency
    state.read_form()
    st.toast("Your spot now has these prizes.", icon=":material/check:")
