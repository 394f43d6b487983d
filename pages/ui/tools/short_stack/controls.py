"""The short-stack page's inputs."""

from functools import partial
from typing import Any

import streamlit as st

from core import Spot
from pages.ui.kit import range_editor, widgets
from pages.ui.kit.tool import Tool, View
from pages.ui.reports import explain

from . import report, views
from .report import LAB_HANDS, RANGES
from .settings import ShortStackSettings


def _game(_: Spot, settings: ShortStackSettings) -> None:
    for player in "ab":
        with st.sidebar, st.expander(f"Deep stack {player.upper()}", expanded=True, icon=":material/person:"):
            for name in (f"{player}_bets", f"{player}_continues"):
                range_editor.whole_range_box(settings, name, f"{RANGES[name]} with")
            widgets.amount(settings, f"{player}_size", f"{player.upper()}’s bet (bb)", help=explain("Side pot"))
    widgets.rake(settings, "bb", expanded=True)
    widgets.sidebar_button("Edit the bets and the rake")


def _paint(_: Spot, settings: ShortStackSettings) -> Any:
    figures, name = st.container(), settings.editing
    st.subheader("Paint a range", anchor=False)
    widgets.switch(settings, "editing", "Range to paint", RANGES, label_visibility="collapsed")
    range_editor.edit(name, RANGES[name], getattr(settings, name), partial(setattr, settings, name))
    return figures


def _table(_: Spot, settings: ShortStackSettings) -> None:
    with widgets.row():
        widgets.slider(settings, "buy_in", "Buy-in (bb)", width=260)
        widgets.slider(settings, "seats", "Seats", width=260)


def _decision(settings: ShortStackSettings) -> None:
    turns, name = views.decisions(settings)
    widgets.seat(settings, "decision", "Range", {each[-60:]: each for each in turns}, name[-60:])


def _lab(_: Spot, settings: ShortStackSettings) -> None:
    with widgets.row():
        for name, label in LAB_HANDS.items():
            range_editor.range_box(settings, name, label, width=190)


TOOL = Tool(
    "short_stack",
    "Short stack",
    ":material/toll:",
    "Why does the shortest stack win in a cash game?",
    "The equity it gets for free when deep stacks bet each other out, and the rake that takes it away.",
    ShortStackSettings,
    uses_spot=False,
    ask=report.ask,
    answer=report.answer,
    controls=_game,
    hooks=lambda _, settings: {"decision": partial(_decision, settings)},
    views={
        "agreement": View("The agreement", views.agreement),
        "betting": View("Breaking it", views.betting, _paint),
        "rake": View("Rake", views.rake),
        "buy_ins": View("Real buy-ins", views.buy_ins, _table),
        "lab": View("Hand lab", views.lab, _lab),
    },
)
