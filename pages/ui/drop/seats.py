"""Risk premiums with and without bounties, for every pair of seats."""

import streamlit as st

from core import Spot
from pages.ui import pairs, results, widgets
from pages.ui.formatting import number, points
from pages.ui.glossary import explain
from pages.ui.messages import bold, say
from pages.ui.settings import EquityDropSettings

_MEASURES = {"drop": "Equity drop", "with_bounties": "With bounties", "without_bounties": "Without"}
_TITLES = {**_MEASURES, "with_bounties": "Risk premium with bounties", "without_bounties": "Risk premium without"}


def show(spot: Spot, settings: EquityDropSettings, pair: tuple[int, int]) -> None:
    """The grid of table figures, which ignore the blinds and any earlier action."""
    with st.spinner("Pricing every all-in…"):
        table = results.risk_table(spot, future_bounties=settings.future_bounties)
    figures = {
        "drop": table.equity_drop,
        "with_bounties": table.risk_premium,
        "without_bounties": table.risk_premium_without_bounties,
    }
    widgets.switch(settings, "measure", "Grid shows", _MEASURES, help=explain("Equity drop", "Risk premium"))
    say(
        f"With no blinds, {bold(spot.names[pair[0]])}’s risk premium against {bold(spot.names[pair[1]])} is "
        f"{points(figures['without_bounties'][pair])} points without bounties and "
        f"{points(figures['with_bounties'][pair])} with them: a drop of {number(100 * figures['drop'][pair], 1)}."
    )
    values, is_drop = figures[settings.measure], settings.measure == "drop"
    pairs.grid(
        spot,
        settings,
        pair,
        title=_TITLES[settings.measure],
        values=values,
        write=(lambda drop: number(100 * drop, 1)) if is_drop else points,
        pressure=-values if is_drop else values,
    )
    st.caption(
        "Click a cell to choose a pair. Blue means a lighter call and orange a tighter one. These are all-ins for the "
        "smaller stack with no blinds or earlier action, so they differ from the real call above."
    )
    pairs.download(
        spot, {f"{_TITLES[name]} (points)": 100 * figure for name, figure in figures.items()}, "equity-drops"
    )
