"""The blinds, the ante and the button."""

import streamlit as st

from core.readers.forms.spot_form import SpotForm
from pages.ui.kit import widgets
from pages.ui.reports import explain


def show(form: SpotForm) -> None:
    """The level and the button."""
    with st.expander("Blinds and button", icon=":material/poker_chip:"):
        with widgets.side_by_side(3):
            widgets.amount(form, "small", "Small", help=explain("Blinds"))
            widgets.amount(form, "big", "Big")
            widgets.amount(form, "ante", "Ante", help=explain("Ante"))
        payers = {"each": "Each player", "big_blind": "Big blind", "button": "Button"}
        widgets.switch(form, "ante_type", "Ante paid by", payers)
        names = {seat: f"{seat + 1}. {row.name}" for seat, row in enumerate(form.rows[: form.seated])}
        if names:
            chosen = min(form.button, len(names) - 1)
            widgets.seat(form, "button", "Button", names, chosen, help=explain("Button", "Positions"))
        st.checkbox("Dead small blind", help=explain("Dead small blind"), **widgets.bind(form, "dead_small"))
        if form.ante_type == "big_blind":
            rule = "A house rule. By default a big blind who cannot pay both posts the blind first."
            st.checkbox("A short big blind pays the ante first", help=rule, **widgets.bind(form, "ante_first"))
