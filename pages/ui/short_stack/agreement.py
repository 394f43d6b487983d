"""The nano-stack game while the deep stacks check down."""

import pandas as pd
import streamlit as st

from core import nano_stack_game
from core.cards.deck import HAND_NAMES
from pages.ui import hand_grid
from pages.ui.downloads import Column, csv_button, show_table
from pages.ui.formatting import number, percent
from pages.ui.messages import say


def show() -> None:
    """The entry grid, and EV by seat."""
    game = nano_stack_game()
    say(
        "Suppose the deep stacks agree never to bet against each other. Paying 1 for a pot of 3, the button enters "
        f"with every hand above a third: **{percent(game.entry_range.share)}** of hands, with "
        f"**{percent(game.entry_equity)}** equity together. Over an orbit, nobody wins anything."
    )
    grid, figures = st.columns([5, 2], gap="medium")
    with grid:
        hand_grid.show_values(
            "entry",
            "Each hand’s equity against two random hands",
            game.hand_evs,
            notes=[number(100 * equity, 1) for equity in game.hand_equities],
            titles=[f"{name}: {percent(e, 2)}" for name, e in zip(HAND_NAMES, game.hand_equities, strict=True)],
        )
        st.caption("Equity against two random hands, in percent. Blue hands enter.")
        csv_button(pd.DataFrame({"Hand": HAND_NAMES, "Equity (%)": 100 * game.hand_equities}), "entry-equities")
    with figures:
        by_seat = [game.button_ev, game.blind_ev, game.blind_ev]
        seats = Column(["Button", "First blind", "Second blind", "One orbit"])
        show_table({"Seat": seats, "EV (bb)": Column([*by_seat, sum(by_seat)], 4, signed=True)}, "ev-by-seat")
        st.code(str(game.entry_range), language=None, wrap_lines=True)
