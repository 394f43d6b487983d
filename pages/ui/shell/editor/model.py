"""What decisions are valued by."""

import streamlit as st

from core.readers.forms.spot_form import SpotForm
from core.valuation.future.game import usual_hands
from pages.ui.kit import widgets
from pages.ui.reports import explain

_HANDS = "This hand counts as the first. Each further one takes many times as long."


def show(form: SpotForm) -> None:
    """ICM, or the future game with its depth and the next level."""
    model = form.model
    with st.expander("Model", icon=":material/timeline:"):
        widgets.switch(
            model,
            "future",
            "Value decisions by",
            {False: "ICM", True: "Future game"},
            help=explain("ICM", "Future game"),
        )
        if not model.future:
            return
        with widgets.side_by_side(2):
            widgets.amount(model, "hands", "Hands", placeholder=str(usual_hands(form.seated)), help=_HANDS)
            widgets.amount(model, "level_hands", "Blinds rise after", placeholder="1", help="Hands, counting this one.")
        with widgets.side_by_side(3):
            widgets.amount(model, "small", "Next small")
            widgets.amount(model, "big", "Next big", placeholder="No rise")
            widgets.amount(model, "ante", "Next ante", help="Left empty, it rises with the big blind.")
