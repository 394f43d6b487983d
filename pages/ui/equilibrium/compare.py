"""The same decision in chips, by ICM and with bounties."""

from functools import partial
from itertools import pairwise

import pandas as pd
import streamlit as st

from core.cards.deck import HAND_NAMES
from core.preflop.solution import Solution
from pages.ui import stage
from pages.ui.downloads import csv_button
from pages.ui.formatting import percent
from pages.ui.messages import inform, plain, say, warn
from pages.ui.solving import MODEL_NAMES

from .decision import grid
from .study import Study

_CAUSES = {"icm": "The prizes", "bounties": "The bounties"}


def show(study: Study) -> None:
    """Each grid is marked against the one before it. The whole table is solved again under each model."""
    if len(study.spots) == 1:
        inform("This spot is played for chips alone. Enter prizes or bounties to see how they change the range.")
        return
    solutions = {model: study.solve(model) for model in study.spots}
    ranges = {model: solution.strategy[study.turn] for model, solution in solutions.items()}
    steps = [
        f"{_CAUSES[model]} {_change(ranges[before].share, ranges[model].share)} **{percent(ranges[model].share)}**."
        for before, model in pairwise(ranges)
    ]
    say(f"For chips alone the {study.verb} would be **{percent(ranges['chips'].share)}**. {' '.join(steps)}")
    stage.put("wide figure", partial(_grids, study, solutions))
    st.caption("Against the grid before it, green hands are added, and orange ones struck out are dropped.")
    warn(dict.fromkeys(s.warnings[0] for model, s in solutions.items() if model != study.model and not s.converged))
    table = {f"{MODEL_NAMES[model]} (%)": 100 * hands.frequencies for model, hands in ranges.items()}
    csv_button(pd.DataFrame({"Hand": HAND_NAMES, **table}), "ranges-by-model")


def _grids(study: Study, solutions: dict[str, Solution]) -> None:
    before = None
    with st.grid(len(solutions), min_column_width=270):
        for model, solution in solutions.items():
            hands = solution.strategy[study.turn]
            with st.container(gap="xsmall"):
                st.markdown(f"**{MODEL_NAMES[model]}: {percent(hands.share)}**")
                grid(f"compared_{model}", study, solution, model, against=before)
                st.caption(plain(hands) or "No hand")
            before = hands


def _change(before: float, after: float) -> str:
    return "leave it near" if abs(after - before) < 0.01 else "widen it to" if after > before else "tighten it to"
