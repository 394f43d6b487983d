"""The answer at the top of the page."""

import numpy as np
import streamlit as st

from core import Spot
from core.analysis.standings import Standings
from core.basics.figures import ordinal
from pages.ui import table_picture
from pages.ui.formatting import Money, counted, percent
from pages.ui.glossary import explain
from pages.ui.messages import bold, lead, plain


def show(spot: Spot, standings: Standings, pair: tuple[int, int] | None) -> None:
    """A sentence, the state of the prizes, and the table with each stack's value."""
    money = Money.of(spot)
    words, picture = st.columns([4, 5], gap="medium", vertical_alignment="center")
    with words:
        lead(_sentence(spot, standings, money))
        with st.grid(2, min_column_width=120, wrap=False):
            st.metric("Prizes left", plain(money.round(standings.prize_pool)), help="For the places still open.")
            st.metric("Players left", f"{spot.players_left:,}", help=explain("Field"))
            st.metric("Locked up each", plain(money.round(standings.next_prize)), help=explain("Locked up"))
            _next_step(spot, standings, money)
        st.caption(_assumptions(spot, standings), help=explain("ICM", "Positions"))
    with picture:
        values = [money(value) for value in standings.value[: spot.seats]]
        table_picture.show(spot, values, f"{counted(standings.places_paid, 'place')} paid", pair)


def _sentence(spot: Spot, standings: Standings, money: Money) -> str:
    stacks = spot.stacks[: spot.seats]
    largest, shortest = int(stacks.argmax()), int(np.where(stacks > 0, stacks, np.inf).argmin())
    decimals = 1 if spot.players_left <= 50 else 3

    def worth(seat: int) -> str:
        return (
            f"is worth {bold(money(standings.value[seat]))}: {percent(standings.value_share[seat], decimals)} of the "
            f"prizes for {percent(standings.chip_share[seat], decimals)} of the chips."
        )

    if stacks[largest] == stacks[shortest]:
        return f"Each stack at the table {worth(largest)}"
    return (
        f"The table’s biggest stack, {bold(spot.names[largest])}, {worth(largest)} "
        f"The shortest, {bold(spot.names[shortest])}, {worth(shortest)}"
    )


def _next_step(spot: Spot, standings: Standings, money: Money) -> None:
    if spot.players_left > standings.places_paid:
        st.metric("Out before the money", f"{spot.players_left - standings.places_paid:,}", help=explain("Bubble"))
    elif standings.next_jump:
        place, jump = standings.next_jump
        st.metric(f"Pay jump at {ordinal(place)}", plain(money.round(jump)), help=explain("Pay jump"))


def _assumptions(spot: Spot, standings: Standings) -> str:
    notes = ["Exact ICM values."]
    if spot.field:
        notes.append(f"The {spot.field.players:,} unlisted stacks are assumed, with a spread of {spot.field.spread:g}.")
    if standings.bounty_share.any():
        notes.append("Bounties come on top.")
    if standings.blinding_out:
        notes.append("ICM ignores the coming blinds, which matter to a stack of two orbits or less.")
    return " ".join(notes)
