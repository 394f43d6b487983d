"""The ledger and the ladder's options, in the sidebar."""

from functools import partial

import streamlit as st

from core.basics.limits import MAX_CURRENCY_LENGTH, MAX_NAME_LENGTH
from pages.ui import text_grid, widgets
from pages.ui.glossary import explain
from pages.ui.settings import PayoutSettings

_CURVES = {
    "usual": "Usual tournament",
    "power": "Power law",
    "geometric": "Geometric",
    "knockout": "Knockout: 1st and 2nd alike",
    "satellite": "Satellite",
}
_TIER_PLANS = {
    "widening": "Widening steadily",
    "tables": "On table boundaries",
    "closest": "Closest fit in round numbers",
    "none": "None: place by place",
}
_CURVES_HELP = (
    "**Usual** follows real ladders for this size of event. **Power law** is the curve of Musco, Sviridenko and "
    "Thaler, steeper at the top. **Geometric** pays each place β times the next, which suits only a few places. "
    "**Knockout** pays first and second alike, since the winner also takes the last bounties. **Satellite** pays as "
    "many seats as the pool buys."
)


def show(settings: PayoutSettings) -> None:
    """Draw every input."""
    with st.sidebar:
        with st.expander("The money", expanded=True, icon=":material/payments:"):
            _ledger(settings)
        with st.expander("The curve", expanded=True, icon=":material/show_chart:"):
            _curve(settings)
        if settings.curve != "satellite":
            with st.expander("Tiers and rounding", icon=":material/stairs:"):
                _tiers(settings)
            with st.expander("Pin places by hand", expanded=bool(settings.pins), icon=":material/push_pin:"):
                st.caption("The rest of a pinned place’s tier follows it, and the other prizes are rebalanced.")
                columns = {"place": text_grid.amount_column("Place"), "prize": text_grid.amount_column("Prize")}
                store = partial(setattr, settings, "pins")
                text_grid.edit("pins", lambda: settings.pins, store, columns, "Places pinned by hand")
        with st.expander("For the exports", icon=":material/description:"):
            st.text_input("Event name", max_chars=MAX_NAME_LENGTH, **widgets.bind(settings, "name"))
            widgets.amount(
                settings, "starting_stack", "Starting stack", help="HoldemResources needs the chips in play."
            )
    widgets.sidebar_button("Edit the event and the ladder")


def _ledger(settings: PayoutSettings) -> None:
    with widgets.side_by_side(2):
        widgets.amount(settings, "entries", "Entries")
        widgets.amount(settings, "re_entries", "Re-entries", placeholder="0")
        widgets.amount(settings, "buy_in", "Buy-in", help="The whole price of an entry, the fee included.")
        widgets.amount(settings, "fee", "Of which fee", placeholder="0")
        widgets.amount(settings, "add_ons", "Add-ons", placeholder="0", help=explain("Add-on"))
        widgets.amount(settings, "add_on_price", "Add-on price")
        widgets.amount(settings, "staff_share", "Staff (%)", placeholder="0", help="Of all money after fees.")
        widgets.amount(settings, "bounty_share", "Bounties (%)", placeholder="0", help="Of each entry, after its fee.")
        widgets.amount(settings, "guarantee", "Guarantee", placeholder="None", help=explain("Guarantee"))
        st.text_input("Currency", max_chars=MAX_CURRENCY_LENGTH, **widgets.bind(settings, "currency"))


def _curve(settings: PayoutSettings) -> None:
    widgets.menu(settings, "curve", "Curve", _CURVES, help=_CURVES_HELP)
    if settings.curve == "satellite":
        widgets.amount(settings, "seat", "Value of a seat", help=explain("Satellite"))
        return
    paid = "A count such as 45, or a share of all entries such as 12%. Left empty: 15%, and more in a small field."
    widgets.amount(settings, "places", "Places paid", placeholder="15%, or a count", help=paid)
    if settings.curve == "geometric":
        ratio = widgets.bind(settings, "ratio")
        st.number_input("Ratio β between places", 1.0, 10.0, step=0.01, format="%.4f", **ratio)
        return
    with widgets.side_by_side(2):
        widgets.amount(settings, "first", "First prize", placeholder="Usual", help="An amount, or a share such as 22%.")
        widgets.amount(settings, "min_cash", "Min-cash", placeholder="Usual", help=explain("Min-cash"))


def _tiers(settings: PayoutSettings) -> None:
    widgets.menu(settings, "tier_plan", "Tiers", _TIER_PLANS, help=explain("Tier"))
    if settings.tier_plan == "closest":
        st.slider("Most tiers", 2, 40, **widgets.bind(settings, "max_tiers"))
        return
    if settings.tier_plan != "none":
        st.slider("Seats at a table", 4, 10, **widgets.bind(settings, "table_size"))
        st.checkbox("Pay the final table place by place", **widgets.bind(settings, "final_table_by_place"))
    round_numbers = "Round numbers are amounts such as 75, 225, 850, 1,250 and 17,500."
    widgets.switch(settings, "round_numbers", "Round to", {False: "A unit", True: "Round numbers"}, help=round_numbers)
    if not settings.round_numbers:
        widgets.amount(settings, "unit", "Unit", placeholder="To suit the min-cash")
