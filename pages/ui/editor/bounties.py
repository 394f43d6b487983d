"""The bounty format, the buy-in and the pool."""

from contextlib import suppress

import streamlit as st

from core import InputError
from core.analysis.bounties.buy_in import read_buy_in
from core.analysis.bounties.event import USUAL_STARTS
from core.readers.forms.bounty_form import NO_BOUNTIES
from core.valuation.heads import POOLED_KINDS, Heads
from pages.ui import widgets
from pages.ui.formatting import Money, percent
from pages.ui.glossary import explain
from pages.ui.messages import plain
from pages.ui.workspace import Workspace

FORMATS = {
    "standard": "Standard knockout",
    "progressive": "Progressive knockout",
    "mystery": "Mystery bounty",
    "super": "Super bounty",
    "total": "Total knockout",
}
_HEADS_HELP = (
    "Sites differ. PokerStars and Winamax hand histories give the whole head; some tables show only the cash that a "
    "knockout pays at once. This says which the figures under Stacks are."
)


def show(state: Workspace, *, expanded: bool) -> None:
    """Everything about bounties but the heads, which are a column of the stacks."""
    form = state.form.bounties

    def choose(format: str) -> str:
        form.choose_format(format)
        return format

    with st.expander("Bounties", expanded=expanded, icon=":material/target:"):
        formats = {NO_BOUNTIES: "No bounties", **FORMATS}
        tie = widgets.bind(form, "format", store=choose)
        st.selectbox("Format", list(formats), format_func=formats.__getitem__, help=explain(*FORMATS.values()), **tie)
        if form.format == NO_BOUNTIES:
            return
        buy_in_and_entries(form)
        if form.format in POOLED_KINDS:
            usual = "Already begun" if form.pool_left else f"{percent(USUAL_STARTS[form.format], 0)} of the entries"
            widgets.amount(form, "start_at", "Players left when bounties begin", placeholder=usual)
        if form.format in ("progressive", "total") or form.cash_share < 1:
            widgets.share(form, "cash_share", "Paid in cash on a knockout", help=explain("Cash share"))
            choices = {"whole": "Whole heads", "cash": "Cash on knockout"}
            widgets.switch(form, "heads_as", "The bounties listed are", choices, help=_HEADS_HELP)
        state.read_form()
        estimate = "" if state.problem or form.pool_left else Money().round(Heads.of(state.spot).pool)
        widgets.amount(
            form,
            "pool_left",
            "Bounty pool left",
            placeholder=estimate
            and f"{estimate} ({'estimated' if state.spot.bounties and state.spot.bounties.elsewhere else 'the heads'})",
            help="All bounty money not yet paid out, this table’s included. Left empty, it is estimated from the "
            "entries and the players left. A seat with no bounty listed gets the average of the rest.",
        )


def buy_in_and_entries(model: object) -> None:
    """The two boxes, and where the buy-in goes."""
    with widgets.side_by_side(2):
        widgets.amount(model, "buy_in", "Buy-in", placeholder="$50+$50+$9", help=explain("Buy-in"))
        widgets.amount(model, "entries", "Entries")
    with suppress(InputError):  # the page reports it
        buy_in = read_buy_in(model.buy_in)  # type: ignore[attr-defined]
        money = Money(buy_in.currency).round
        split = (
            f"Of {money(buy_in.total)}: {money(buy_in.prize)} to prizes, {money(buy_in.bounty)} to bounties and "
            f"{money(buy_in.fee)} in fees. Bounties are {percent(buy_in.bounty_share, 0)} of the prize money."
        )
        st.caption(plain(split))
