"""Choosing what is fitted, and the answer at the top of the page."""

import math
from contextlib import suppress
from dataclasses import dataclass

import streamlit as st

from core import InputError, Spot, fit_utility
from core.analysis.utility.fit import UtilityFit
from core.analysis.utility.samples import Sample
from core.analysis.utility.sweeps import ladder_ratio, rule_of_thumb
from core.valuation.heads import Heads
from pages.ui import results, widgets, workspace
from pages.ui.catalog import BY_NAME
from pages.ui.formatting import UNDEFINED, Money, number
from pages.ui.glossary import explain
from pages.ui.messages import bold, lead, plain
from pages.ui.settings import AllInSettings, UtilitySettings

_EVERYONE = -1
_BASES = {"players": "Across the players", "own_stack": "One player’s own stack"}
_BASES_HELP = (
    "A curve through different players’ values describes the table, but it is not any one player’s utility. For a "
    "decision, vary one player’s own stack."
)


@dataclass(frozen=True)
class Study:
    """`best` is None where no γ means anything. `fit` is the curve in use: the best, or the one set by hand."""

    spot: Spot
    hero: int
    opponent: int | None
    own_stack: bool
    sample: Sample
    best: UtilityFit | None
    fit: UtilityFit | None
    money: Money


def choose(spot: Spot, settings: UtilitySettings) -> Study:
    """Draw the controls, and fit."""
    names, (hero, opponent) = {seat: spot.names[seat] for seat in spot.posted().live}, _seats(spot, settings)
    with widgets.row():
        widgets.switch(settings, "basis", "Fit", _BASES, help=_BASES_HELP)
        if settings.basis == "own_stack" or settings.view == "table":
            widgets.seat(settings, "hero", "Player", names, hero, width=150)
            sources = {_EVERYONE: "Everyone, in proportion", **{seat: names[seat] for seat in names if seat != hero}}
            tie = widgets.bind(
                settings,
                "opponent",
                shown=_EVERYONE if opponent is None else opponent,
                store=lambda seat: None if seat == _EVERYONE else seat,
                variant=abs(hash(tuple(sources.items()))),
            )
            st.selectbox("Trades chips with", list(sources), format_func=sources.__getitem__, width=210, **tie)
        widgets.switch(settings, "gamma_by_hand", "γ is", {False: "Fitted", True: "Set by hand"}, help=explain("γ"))
        if settings.gamma_by_hand:
            st.slider("γ", -0.5, 2.0, step=0.01, width=220, **widgets.bind(settings, "gamma"))
    with st.spinner("Valuing every stack…"):
        return fitted(spot, settings)


def fitted(spot: Spot, settings: UtilitySettings) -> Study:
    """The fit that the settings ask for."""
    if not spot.prizes[: spot.players_left].any():
        raise InputError("There are no prizes, so a stack is worth only its chips and γ is 0. Enter the prizes.")
    (hero, opponent), own_stack = _seats(spot, settings), settings.basis == "own_stack"
    sample = results.own_stack(spot, hero, opponent) if own_stack else results.across_players(spot)
    best = None
    if not sample.objection:
        with suppress(InputError):
            best = fit_utility(sample.stacks, sample.values)
    fit = fit_utility(sample.stacks, sample.values, gamma=settings.gamma) if settings.gamma_by_hand else best
    return Study(spot, hero, opponent, own_stack, sample, best, fit, Money.of(spot))


def summarise(study: Study) -> None:
    """A sentence, and the figures of the curve in use."""
    lead(_sentence(study) + " Bounties are left out." * (Heads.of(study.spot).pool > 0))
    fit, ratio = study.fit, ladder_ratio(study.spot)
    if fit is None:
        return
    with st.grid(4, min_column_width=130):
        st.metric("γ", number(fit.gamma, 3), help=explain("γ", "Utility"))
        st.metric("RMS error", plain(study.money(fit.rmse)), help=explain("RMS error"))
        st.metric("R²", number(fit.r_squared, 4), help=explain("R²"))
        rule = UNDEFINED if math.isnan(ratio) else number(float(rule_of_thumb(ratio)), 3)
        beta = f"A rule of thumb for γ, where each prize is β times the next. Here β is about {number(ratio)}."
        st.metric("1 − 1/β", rule, help=beta)
    if -0.5 <= fit.gamma < 1 and st.button(
        "Try this γ on all-in decisions", icon=":material/arrow_forward:", type="tertiary"
    ):
        carried = workspace.edit().settings(AllInSettings)
        carried.gamma, carried.gamma_by_hand = min(round(fit.gamma, 2), 0.99), True
        carried.model, carried.view = "utility", "hands"
        st.switch_page(BY_NAME["all_in"].path)


def _seats(spot: Spot, settings: UtilitySettings) -> tuple[int, int | None]:
    live = spot.posted().live
    hero = next(seat for seat in (settings.hero, spot.hero, *live) if seat is not None and seat in live)
    return hero, settings.opponent if settings.opponent in live and settings.opponent != hero else None


def _sentence(study: Study) -> str:
    best, sample = study.best, study.sample
    if best is None:
        return f"**No γ describes this spot.** {plain(sample.objection or 'The values barely change with the stack.')}"
    if doubt := sample.doubt(best):
        return f"**Do not rely on a γ here.** {plain(doubt)} Use the exact ICM figures instead."
    whose = f"{bold(study.spot.names[study.hero])}’s value" if study.own_stack else "Across the players, value"
    if abs(best.gamma) < 0.005:
        return f"{whose} is a straight line in chips: **γ = 0**, so there is no reason to turn down a fair bet."
    attitude = "averse to risk" if best.gamma > 0 else "keen on risk"
    by_hand = f" You have set γ = {number(study.fit.gamma)}." if study.fit and study.fit is not best else ""
    return (
        f"{whose} follows a power utility with **γ = {number(best.gamma)}**, against 0 for chips alone and 1 for "
        f"the logarithm. That is {attitude}: each extra chip is worth {'less' if best.gamma > 0 else 'more'} than "
        f"the last.{by_hand}"
    )
