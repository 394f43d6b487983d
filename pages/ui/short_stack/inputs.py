"""The deep stacks' bets and the rake, in the sidebar."""

import math
from dataclasses import dataclass

import streamlit as st

from core.analysis.cash.side_pot import DeepStack
from core.basics.errors import located
from core.basics.numbers import read_amount, read_share
from core.hands.rake import Rake
from pages.ui import results, widgets
from pages.ui.glossary import explain
from pages.ui.range_editor import range_box
from pages.ui.settings import ShortStackSettings

PLAYERS = ("Short stack", "Deep A", "Deep B")
RANGES = {"a_bets": "A bets", "a_continues": "A calls a bet", "b_bets": "B bets", "b_continues": "B calls a bet"}


@dataclass(frozen=True)
class CashGame:
    """The two deep stacks and the rake."""

    a: DeepStack
    b: DeepStack
    rake: Rake


def show(settings: ShortStackSettings) -> None:
    """Draw the inputs. The ranges can also be painted, on the tab that uses them."""
    with st.sidebar:
        for player in "ab":
            with st.expander(f"Deep stack {player.upper()}", expanded=True, icon=":material/person:"):
                for name in (f"{player}_bets", f"{player}_continues"):
                    range_box(settings, name, f"{RANGES[name]} with")
                widgets.amount(settings, f"{player}_size", f"{player.upper()}’s bet (bb)", help=explain("Side pot"))
        with st.expander("Rake", expanded=True, icon=":material/percent:"), widgets.side_by_side(2):
            widgets.amount(settings, "rake", "Rake (%)", placeholder="0", help=explain("Rake"))
            widgets.amount(settings, "rake_cap", "Cap (bb)", placeholder="None")
    widgets.sidebar_button("Edit the bets and the rake")


def read(settings: ShortStackSettings) -> CashGame:
    """The game that was typed."""
    ranges = {}
    for name, label in RANGES.items():
        with located(label):
            ranges[name] = results.parse_range(getattr(settings, name))
    return CashGame(
        DeepStack(ranges["a_bets"], ranges["a_continues"], read_amount(settings.a_size, "A’s bet")),
        DeepStack(ranges["b_bets"], ranges["b_continues"], read_amount(settings.b_size, "B’s bet")),
        Rake(read_share(settings.rake, "The rake"), read_amount(settings.rake_cap, "The rake cap", blank=math.inf)),
    )
