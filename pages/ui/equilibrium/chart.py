"""The printable chart: the largest stack at which each hand goes all-in."""

import pandas as pd
import streamlit as st

from core.cards.deck import HAND_NAMES
from core.preflop.stack_chart import DEPTHS
from pages.ui import hand_grid, printing, results, solving, widgets
from pages.ui.downloads import csv_button, file_button
from pages.ui.formatting import chips
from pages.ui.messages import warn
from pages.ui.progress import Progress
from pages.ui.settings import PushFoldSettings

from .study import Study

_STACKS = {"everyone": "Everyone’s", "own": "Only this seat’s"}


def show(study: Study, settings: PushFoldSettings) -> None:
    """On the page, and as a sheet."""
    spot, turn, everyone = study.spot, study.turn, settings.chart_stacks == "everyone"
    widgets.switch(settings, "chart_stacks", "The stack that changes", _STACKS)
    with Progress(f"Solving the table at {len(DEPTHS)} depths…") as progress:
        chart = results.chart_of(spot.before_the_deal(), turn, everyone=everyone, rake=study.rake, progress=progress)
    figures = [_figure(largest) + "*" * bool(gap) for largest, gap in zip(chart.largest, chart.has_gap, strict=True)]
    title = f"{solving.decision(spot, turn)}: the largest stack, in big blinds"
    position = spot.seating.positions
    assert spot.blinds
    others = (
        f"{position[seat]} {chips(round(spot.stacks[seat] / spot.blinds.big, 1))} bb"
        for seat in spot.seating.acting_order
        if seat != turn.seat
    )
    table = f"All {len(position)} seats have the same stack." if everyone else f"The others have: {', '.join(others)}."
    notes = [
        f"Stacks are before posting, from {DEPTHS[0]} to {DEPTHS[-1]} big blinds. A dash is a fold at all of them, and "
        f"a star means that the hand also folds at some smaller stack.{' Locks do not apply.' * bool(study.locks)}"
    ]
    notes += ["At some depth the solver stopped short of its target."] * (not chart.converged)
    intro = f"Valued by {solving.MODEL_NAMES[study.model]}. {table}"

    picture, words = st.columns([5, 2], gap="medium")
    with picture:
        hand_grid.show_figures("stack_chart", title, figures, chart.largest / DEPTHS[-1])
    with words:
        st.markdown(f"**{title}**")
        st.caption(f"{intro} {notes[0]}")
        warn(notes[1:])
        sheet = printing.document(title, intro, printing.hand_table(figures, list(chart.largest / DEPTHS[-1])), notes)
        with st.container(horizontal=True):
            printing.print_button(sheet)
            file_button("Sheet", sheet, "stack-chart.html", "text/html")
        csv_button(pd.DataFrame({"Hand": HAND_NAMES, "Largest stack (bb)": chart.largest}), "stack-chart")


def _figure(largest: float) -> str:
    return f"{DEPTHS[-1]}+" if largest >= DEPTHS[-1] else f"{largest:.1f}" if largest else "–"
