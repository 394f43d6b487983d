"""What happens when the deep stacks bet each other out."""

from functools import partial

import pandas as pd
import streamlit as st

from core.analysis.cash.side_pot import SHORT, Dilemma, dilemma, orbit
from pages.ui import charts, range_editor, results, widgets
from pages.ui.downloads import Column, csv_button, show_table
from pages.ui.formatting import number
from pages.ui.glossary import explain
from pages.ui.line_chart import LineChart
from pages.ui.messages import lead
from pages.ui.range_editor import RangeSlot
from pages.ui.settings import ShortStackSettings

from .inputs import PLAYERS, RANGES, CashGame

_COLOURS = (charts.BLUE, charts.ORANGE, charts.GREEN)


def summarise(game: CashGame) -> None:
    """The answer at the top of the page."""
    rates = orbit(game.a, game.b, game.rake).per_100
    result = f"{'wins' if round(rates[SHORT], 2) >= 0 else 'loses'} **{number(abs(rates[SHORT]))} bb/100**"
    lead(
        f"When two deep stacks bet each other out of the pot, a one-blind stack {result}"
        f"{' after rake' * (game.rake.rate > 0)} without doing anything. Each fold after its all-in hands it equity "
        "for free."
    )
    with st.grid(3, min_column_width=150):
        for player, rate in zip(PLAYERS, rates, strict=True):
            st.metric(player, f"{number(rate, signed=True)} bb/100", help=explain("bb/100"))


def show(game: CashGame | None, settings: ShortStackSettings) -> None:
    """The figures, and then the editor, which stays while a range cannot be read."""
    with st.container():
        if game:
            _figures(game)
    st.subheader("Paint a range", anchor=False)
    widgets.switch(settings, "editing", "Range to paint", RANGES, label_visibility="collapsed")
    name = settings.editing
    range_editor.edit(RangeSlot(name, getattr(settings, name), partial(setattr, settings, name)), RANGES[name])


def _figures(game: CashGame) -> None:
    now, matrix = orbit(game.a, game.b, game.rake), dilemma(game.a, game.b, game.rake)
    table, payoffs = st.columns(2, gap="medium")
    with table:
        st.subheader("EV in big blinds", anchor=False)
        rows = [*(f"Button: {player}" for player in PLAYERS), "One orbit", "100 hands"]
        columns = {
            player: Column([*now.by_button[:, n], now.per_orbit[n], now.per_100[n]], 3, signed=True)
            for n, player in enumerate(PLAYERS)
        }
        show_table({"Hand": Column(rows), **columns}, "ev-by-button")
    with payoffs:
        st.subheader("Soft play or bet?", anchor=False, help=explain("Prisoner’s dilemma"))
        cells = {
            title: Column([" / ".join(number(ev, 4, signed=True) for ev in matrix.payoffs[a, b, 1:]) for a in (0, 1)])
            for b, title in enumerate(("B plays soft", "B bets"))
        }
        show_table({"A / B, per orbit": Column(["A plays soft", "A bets"]), **cells}, "payoff-matrix")
        st.markdown(_verdict(matrix))

    st.subheader("Free equity as the deep stacks bet more", anchor=False)
    widths, rates = results.by_aggression(game.a, game.b, game.rake)
    x = charts.quantity("x", "Top share of hands that both deep stacks bet", ".0%")
    chart = LineChart(x, charts.quantity("y", "bb/100"), x_format=".0%")
    for player, column, colour in zip(PLAYERS, rates.T, _COLOURS, strict=True):
        chart.line(player, widths, column, colour, dashed=player == PLAYERS[2])
    chart.show("Each player’s win rate as the deep stacks bet more hands", 340)
    st.caption("A and B can differ even with the same ranges, because A acts first in two hands of the three.")
    csv_button(pd.DataFrame({"Hands bet (%)": 100 * widths, **dict(zip(PLAYERS, rates.T, strict=True))}), "aggression")


def _verdict(matrix: Dilemma) -> str:
    if matrix.holds:
        return (
            "**This is a true prisoner’s dilemma.** Each deep stack gains by betting whatever the other does, yet both "
            "lose when both bet."
        )
    reasons = [
        f"{name} does not always gain by betting"
        for name, pays in zip("AB", matrix.betting_pays, strict=True)
        if not pays
    ]
    reasons += ["they do not both lose when both bet"] * (not matrix.both_lose)
    return f"**This is not a true prisoner’s dilemma:** {', and '.join(reasons)}."
