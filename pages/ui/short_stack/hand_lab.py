"""Any three hands or ranges, before and after one folds."""

import numpy as np
import streamlit as st

from core.basics.errors import located
from core.cards.equity import Showdown
from pages.ui import charts, results, widgets
from pages.ui.downloads import Column, shares, show_table
from pages.ui.formatting import number, percent
from pages.ui.messages import say
from pages.ui.range_editor import range_box
from pages.ui.settings import ShortStackSettings

BETTOR, ALL_IN = 0, 2
_HANDS = {"bettor": "Bets", "folder": "Folds", "all_in": "Already all-in"}
_STAGES = {"All three": charts.GREY, "After the fold": charts.BLUE}


def showdowns(settings: ShortStackSettings) -> tuple[Showdown, Showdown]:
    """Before and after the fold."""
    ranges = []
    for name, label in _HANDS.items():
        with located(label):
            ranges.append(results.parse_range(getattr(settings, name)))
    return results.before_and_after_a_fold(*ranges)


def show(settings: ShortStackSettings) -> None:
    """The folded cards stay out of the deck."""
    with widgets.row():
        for name, label in _HANDS.items():
            range_box(settings, name, label, width=190)
    with st.spinner("Dealing…"):
        before, after = showdowns(settings)
    error = max(before.standard_error, after.standard_error)
    say(
        f"The fold lifts the bettor from {percent(before.equity[BETTOR])} to {percent(after.equity[BETTOR])}, and "
        f"the all-in player from {percent(before.equity[ALL_IN])} to **{percent(after.equity[ALL_IN])}**, at no "
        "cost."
    )
    labels = list(_HANDS.values())
    data = charts.joined(
        *(
            charts.rows(series=stage, name=labels, equity=result.equity, text=[percent(e) for e in result.equity])
            for stage, result in zip(_STAGES, (before, after), strict=True)
        )
    )
    bars = charts.layer(
        data,
        "bar",
        x=charts.quantity("equity", "Equity", ".0%"),
        y=charts.category("name", labels),
        yOffset={"field": "series", "sort": list(_STAGES)},
        color=charts.colours(_STAGES),
        tooltip=charts.tips(name="Player", series="When", text="Equity"),
    )
    charts.show([bars], 280, "Each player’s equity before and after the fold")
    columns = {
        "Player": Column(labels),
        "All three (%)": shares(before.equity, 2),
        "After the fold (%)": shares(after.equity, 2),
        "Change": shares(np.subtract(after.equity, before.equity), 2, signed=True),
    }
    show_table(columns, "hand-lab")
    precision = f"The standard error is at most {number(100 * error, 3)} points." if error else "These are exact."
    st.caption(
        f"{precision} The folded cards stay out of the deck, so this differs a little from a plain heads-up equity."
    )
