"""Choosing who faces whose all-in, from two lists or by clicking a seat-by-seat grid."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import numpy as np
import pandas as pd
import streamlit as st

from core import InputError, Spot
from core.basics.arrays import Floats
from core.valuation.heads import Heads
from pages.ui import charts, widgets, workspace
from pages.ui.downloads import csv_button


class PairSettings(Protocol):
    caller: int | None
    shover: int | None


def chosen(spot: Spot, settings: PairSettings, among: Sequence[int] | None = None) -> tuple[int, int]:
    """The caller and the player all-in, out of all seats with chips or, for a real call, `among` those in the hand.

    Until they are picked, the hero faces the last raiser, the best bounty they cover, or the leader. With no hero
    it is the second stack, or in a real call the last to act who covers someone before them.
    """
    by_stack = sorted(spot.posted().live if among is None else among, key=lambda seat: -spot.stacks[seat])
    if len(by_stack) < 2:
        raise InputError("Only one player is in the hand, so there is no all-in to price. Add a stack or undo a fold.")
    order = [seat for seat in spot.seating.acting_order if seat in by_stack and among is not None]
    covering = [seat for at, seat in enumerate(order) if any(spot.stacks[seat] >= spot.stacks[n] for n in order[:at])]
    callers = (settings.caller, spot.hero, *covering[::-1], *order[::-1], by_stack[1])
    caller = next(seat for seat in callers if seat is not None and seat in by_stack)
    heads = Heads.of(spot).cash * (spot.stacks[: spot.seats] <= spot.stacks[caller])

    def appeal(seat: int) -> tuple[bool, float]:
        return among is not None and not spot.can_face(caller, seat), -heads[seat] / spot.stacks[seat]

    raisers = [action.seat for action in spot.actions[::-1] if action.type == "raise"]
    targets = (settings.shover, *raisers, *sorted(by_stack, key=appeal))
    return caller, next(seat for seat in targets if seat is not None and seat in by_stack and seat != caller)


def pickers(spot: Spot, settings: PairSettings, pair: tuple[int, int], among: Sequence[int] | None = None) -> None:
    """The two lists."""
    names = {seat: spot.names[seat] for seat in (spot.posted().live if among is None else among)}
    widgets.seat(settings, "caller", "Player deciding", names, pair[0], width=160)
    opponents = {seat: name for seat, name in names.items() if seat != pair[0]}
    folded = among is not None and len(among) < len(spot.posted().live)
    why = "Players who have folded are left out. To choose one, clear Action so far in the sidebar." if folded else None
    widgets.seat(settings, "shover", "Player all-in", opponents, pair[1], width=160, help=why)


def grid(
    spot: Spot,
    settings: PairSettings,
    pair: tuple[int, int],
    *,
    title: str,
    values: Floats,
    write: Callable[[float], str],
    pressure: Floats,
) -> None:
    """`values` for every pair. Orange shows positive `pressure` and blue negative, in points of equity."""
    names = spot.names[: spot.seats]
    row, column = np.nonzero(~np.eye(spot.seats, dtype=bool))
    shade = np.nan_to_num(pressure[row, column])
    cells = charts.rows(
        row=row,
        column=column,
        caller=[names[seat] for seat in row],
        shover=[names[seat] for seat in column],
        label=[write(value) for value in values[row, column]],
        strength=np.abs(shade) / max(np.abs(shade).max(), 0.1),
        colour=np.where(shade > 0, charts.RED, np.where(shade < 0, charts.BLUE, charts.GREY)),
    )
    x = charts.column_heads("shover", names, "Player all-in", slanted_below=52 * spot.seats)
    y = charts.category("caller", names, "Player deciding", labelLimit=70)
    tooltip = charts.tips(caller="Deciding", shover="All-in", label=title)
    outline = charts.layer(
        charts.rows(caller=names[pair[0]], shover=names[pair[1]]),
        {"type": "rect", "filled": False, "stroke": charts.INK, "strokeWidth": 2, "cornerRadius": 3},
        x=x,
        y=y,
    )
    key = f"grid_{type(settings).__name__}"

    def pick() -> None:
        for cell in st.session_state[key]["selection"].get("cell", ()):
            workspace.edit()
            settings.caller, settings.shover = int(cell["row"]), int(cell["column"])

    layers = [*charts.heat_map(cells, x, y, tooltip, selectable=True), outline]
    charts.show(layers, 36 * spot.seats + 80, f"{title} for every pair of players", key=key, on_select=pick)


def download(spot: Spot, figures: Mapping[str, Floats], name: str) -> None:
    """Seat-by-seat figures as a CSV file with one row for each pair."""
    row, column = np.nonzero(~np.eye(spot.seats, dtype=bool))
    players = {"Player deciding": [spot.names[n] for n in row], "Player all-in": [spot.names[n] for n in column]}
    csv_button(pd.DataFrame({**players, **{title: figure[row, column] for title, figure in figures.items()}}), name)
