"""The utility fitter's inputs."""

import streamlit as st

from core import Spot
from pages.ui.kit import widgets
from pages.ui.kit.tool import Tool, View
from pages.ui.reports import Answer, explain

from ..all_in.report import HIGHEST_GAMMA
from ..all_in.settings import AllInSettings
from . import report, views
from .settings import UtilitySettings

_EVERYONE = -1
_BASES = {"players": "Across the players", "own_stack": "One player’s own stack"}
_BASES_HELP = (
    "A curve through different players’ values describes the table, but it is not any one player’s utility. For a "
    "decision, vary one player’s own stack."
)


def _fit(spot: Spot, settings: UtilitySettings) -> None:
    names, (hero, opponent) = {seat: spot.names[seat] for seat in spot.posted().live}, report.seats(spot, settings)
    with widgets.row():
        widgets.switch(settings, "basis", "Fit", _BASES, help=_BASES_HELP)
        if settings.basis == "own_stack" or settings.view == "table":
            widgets.seat(settings, "hero", "Player", names, hero, width=150)
            sources = {_EVERYONE: "Everyone, in proportion", **{seat: names[seat] for seat in names if seat != hero}}
            shown, store = _EVERYONE if opponent is None else opponent, lambda seat: None if seat == _EVERYONE else seat
            widgets.seat(settings, "opponent", "Trades chips with", sources, shown, store=store, width=210)
        widgets.switch(settings, "gamma_by_hand", "γ is", {False: "Fitted", True: "Set by hand"}, help=explain("γ"))
        if settings.gamma_by_hand:
            widgets.slider(settings, "gamma", "γ", step=0.01, width=220)


def _try_button(_: Spot, __: UtilitySettings, answer: Answer) -> None:
    usable = answer.figures and -0.5 <= answer.figures[0].value < 1
    if usable and st.button("Try this γ on all-in decisions", icon=":material/arrow_forward:", type="tertiary"):
        gamma = min(round(answer.figures[0].value, 2), HIGHEST_GAMMA)
        widgets.go_to("all_in", AllInSettings, gamma=gamma, gamma_by_hand=True, model="utility", view="hands")


def _rivals(_: Spot, settings: UtilitySettings) -> None:
    widgets.several(settings, "rivals", "Compare with", {key: name for key, (name, _) in views.RIVALS.items()})


def _bet(_: Spot, settings: UtilitySettings) -> None:
    widgets.share(settings, "at_risk", "Share of the stack at risk", least=1, width=320)


TOOL = Tool(
    "utility_fitter",
    "Utility fitter",
    ":material/show_chart:",
    "How risk-averse does this tournament make me?",
    "One number, γ, fitted to exact ICM, with what it means for a bet and where it misleads.",
    UtilitySettings,
    ask=report.ask,
    answer=report.answer,
    controls=_fit,
    actions=_try_button,
    views={
        "fit": View("The fit", views.curve, _rivals),
        "table": View("At the table", views.at_the_table, _bet),
        "sweeps": View("What moves γ", views.what_moves_gamma),
    },
)
