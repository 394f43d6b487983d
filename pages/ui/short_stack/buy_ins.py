"""The same question at a real table: ordinary blinds, and a buy-in of up to 20 big blinds."""

import numpy as np
import pandas as pd
import streamlit as st

from core.analysis.cash.buy_ins import CURVE_BUY_INS, USUAL_MINIMUMS, BuyIn
from core.preflop.tree import Turn
from pages.ui import charts, hand_grid, results, solving, widgets
from pages.ui.downloads import Column, csv_button, shares, show_table
from pages.ui.formatting import number, percent
from pages.ui.glossary import explain
from pages.ui.line_chart import LineChart
from pages.ui.messages import lead, warn
from pages.ui.progress import Progress
from pages.ui.settings import ShortStackSettings

from .inputs import CashGame

_SERIES = ("Everyone checks down", "Deep stacks bet each other out")
LIMITS = (
    "The model: blinds of ½ and 1, and everyone goes in for the short stack’s buy-in or folds, at the equilibrium for "
    "that depth. At most three are in, which binds at a few big blinds. When two deep stacks are in against the short "
    "stack they hold one round of betting, and nobody adapts. Only showdowns are raked. There are no limps, no small "
    "raises and no play after the flop, and those are most of a real cash game."
)


def summarise(game: CashGame, settings: ShortStackSettings) -> None:
    """The answer at the top of the page."""
    with widgets.row():
        for name, label in (("buy_in", "Buy-in (bb)"), ("seats", "Seats")):
            limits = settings.limits(name)
            st.slider(label, limits["least"], limits["most"], width=260, **widgets.bind(settings, name))
    chosen = _at(settings.buy_in, game, settings)
    agreed, betting = chosen.per_100
    result = (
        "breaks even"
        if round(betting, 2) == 0
        else f"{'wins' if betting > 0 else 'loses'} **{number(abs(betting))} bb/100**"
    )
    why = (
        f"The deep stacks’ betting hands it {number(betting - agreed)} bb/100"
        if round(betting - agreed, 2)
        else "At this depth the deep stacks hardly ever bet each other out, so it gets nothing for free"
    )
    cost = f", and the rake takes {number(-agreed)}" * (game.rake.rate > 0)
    lead(f"Buying in for {settings.buy_in} bb at a table of {settings.seats}, the short stack {result}. {why}{cost}.")
    with st.grid(3, min_column_width=150):
        for label, rate in zip((*_SERIES, "Free equity"), (agreed, betting, betting - agreed), strict=True):
            st.metric(label, f"{number(rate, signed=True)} bb/100", help=explain("bb/100"))
    warn(chosen.solution.warnings)


def show(game: CashGame, settings: ShortStackSettings) -> None:
    """The win rate against the buy-in, then the ranges and EV by seat."""
    depths, rates = sorted({*CURVE_BUY_INS, settings.buy_in}), []
    with Progress("Solving each buy-in…") as progress:
        for depth in depths:
            rates.append(_at(depth, game, settings).per_100)
            progress(len(rates) / len(depths))
    x = charts.quantity("x", "Buy-in (bb)", domain=[0, depths[-1] + 2], nice=False)
    chart = LineChart(x, charts.quantity("y", "Short stack’s bb/100"))
    for name, column, colour in zip(_SERIES, np.transpose(rates), (charts.GREY, charts.BLUE), strict=True):
        chart.line(name, depths, column, colour, dashed=colour == charts.GREY, point=True)
    for minimum in USUAL_MINIMUMS:
        chart.mark(minimum, f"{minimum} bb minimum")
    chart.show("The short stack’s win rate against its buy-in", 360)
    table = {"Buy-in (bb)": depths, **dict(zip(_SERIES, np.transpose(rates), strict=True))}
    csv_button(pd.DataFrame(table), "buy-ins")
    _by_seat(_at(settings.buy_in, game, settings), settings)


def _by_seat(chosen: BuyIn, settings: ShortStackSettings) -> None:
    spot, solution = chosen.spot, chosen.solution
    order, position = list(solution.tree.order), spot.seating.positions
    st.subheader(f"Seat by seat, with {settings.buy_in} bb", anchor=False)
    first_in = [solution.strategy[seat, ()].share if (seat, ()) in solution.strategy else np.nan for seat in order]
    columns = {
        "Seat": Column([position[seat] for seat in order]),
        "Shoves (%)": shares(np.array(first_in)),
        "Checked down (bb)": Column(chosen.agreement[order], 4, "EV a hand.", signed=True),
        "With betting (bb)": Column(chosen.with_betting[order], 4, "EV a hand.", signed=True),
        "Free equity (bb)": Column(chosen.free_equity[order], 4, signed=True),
    }
    show_table(columns, "buy-in-by-seat")
    turns: dict[str, Turn] = {solving.decision(spot, turn): turn for turn in solution.tree.turns}
    name = settings.decision if settings.decision in turns else "BTN shoves"
    picture, words = st.columns([5, 3], gap="medium")
    with words:
        st.selectbox("Range", list(turns), **widgets.bind(settings, "decision", shown=name, variant=len(turns)))
        hands = solution.strategy[turns[name]]
        st.markdown(f"**{percent(hands.share)}** of hands")
        st.code(str(hands) or "No hand", language=None, wrap_lines=True)
    with picture:
        hand_grid.show_range("buy_in_range", name, hands)


def _at(depth: int, game: CashGame, settings: ShortStackSettings) -> BuyIn:
    return results.buy_in(depth, settings.seats, game.a, game.b, game.rake)
