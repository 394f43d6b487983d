"""The chance of each finishing place."""

import numpy as np
import pandas as pd
import streamlit as st

from core import Spot
from core.basics.figures import ordinal, place_range
from pages.ui import charts, results
from pages.ui.downloads import csv_button
from pages.ui.formatting import percent
from pages.ui.messages import bold, say

_MOST_ROWS = 18


def show(spot: Spot) -> None:
    """A heat map for the listed players, or for the table when there are many."""
    with st.spinner("Working out finishing places…"):
        finishes = results.finishes(spot)
    listed = len(spot.names)
    order = np.argsort(-spot.stacks[: listed if listed <= _MOST_ROWS else spot.seats], kind="stable")
    places = [ordinal(first) if first == last else f"{first:,}–{last:,}" for first, last in finishes.groups]
    chances = finishes.chances[order]

    leader, likeliest = order[0], int(chances[0].argmax())
    say(
        f"{bold(spot.names[leader])} wins {_chance(chances[0, 0])} of the time, which is their share of the chips. "
        + (f"Their likeliest finish is {place_range(*finishes.groups[likeliest])}. " if likeliest else "")
        + "Each row adds up to 100%."
    )
    cells = charts.rows(
        name=[spot.names[player] for player in order for _ in places],
        place=places * len(order),
        label=[_chance(chance).removesuffix("%") for chance in chances.flat],
        chance=[percent(chance, 3) for chance in chances.flat],
        strength=chances.ravel() / chances.max(),
        colour=charts.BLUE,
    )
    room = len(places) * (8 + 6 * max(map(len, places)))
    x = charts.column_heads("place", places, "Chance of each finish (%)", slanted_below=room)
    y = charts.category("name", [spot.names[player] for player in order], labelLimit=80)
    layers = charts.heat_map(cells, x, y, charts.tips(name="Player", place="Place", chance="Chance"))
    charts.show(layers, 36 * len(order) + 80, "Each player’s chance of each finishing place")

    titles = [f"{place_range(*group)} (%)" for group in finishes.groups]
    table = pd.DataFrame(100 * finishes.chances[:listed], columns=titles)
    table.insert(0, "Player", spot.names)
    csv_button(table, "finishing-places")


def _chance(chance: float) -> str:
    return "<0.01%" if 0 < chance < 5e-5 else percent(chance, 2 if 0 < chance < 0.01 else 1)
