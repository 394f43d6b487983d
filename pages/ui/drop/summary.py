"""The answer at the top of the page."""

import math

import streamlit as st

from core import Spot
from core.analysis.calls import CallPrice
from core.valuation.heads import Heads
from pages.ui import table_picture, workspace
from pages.ui.catalog import BY_NAME
from pages.ui.formatting import Money, chips, number, percent, points
from pages.ui.glossary import explain
from pages.ui.messages import bold, lead, plain, warn
from pages.ui.settings import AllInSettings, EquityDropSettings

from .scene import scene

_ACTS_FIRST = (
    " The player deciding acts first, so in a real hand would have limped or raised already: add that under Action "
    "so far."
)


def show(spot: Spot, pair: tuple[int, int], price: CallPrice) -> None:
    """A sentence, the main figures, and the table with each seat's head."""
    heads, money = Heads.of(spot), Money.of(spot)
    words, picture = st.columns([4, 5], gap="medium", vertical_alignment="center")
    with words:
        lead(_sentence(spot, pair, price, heads))
        with st.grid(2, min_column_width=120, wrap=False):
            st.metric("Equity needed", percent(price.required_equity), help=explain("Equity"))
            st.metric("Equity drop", f"{number(100 * price.equity_drop, 1)} pts", help=explain("Equity drop"))
            st.metric("Pot odds", percent(price.chip_required_equity), help=explain("Pot odds"))
            st.metric("Risk premium", f"{points(price.risk_premium)} pts", help=explain("Risk premium"))
        st.caption(
            f"It costs {chips(price.to_call)} chips to play for a pot of {chips(price.pot)}, if everyone else folds."
            + ("" if spot.can_face(*pair) or not spot.blinds else _ACTS_FIRST)
        )
        _supposed(spot, pair[1])
        _with_cards(spot, pair)
    with picture:
        figures = scene(spot, EquityDropSettings(caller=pair[0], shover=pair[1])).seat_notes
        centre = f"{money.round(round(heads.pool, 2))} in bounties left" if heads.pool else "No bounties"
        table_picture.show(spot, figures, centre, pair)


def _supposed(spot: Spot, shover: int) -> None:
    raises = [action.to for action in spot.actions if action.seat == shover and action.to]
    if raises and spot.betting().behind(shover):
        warn([f"In the action so far, {spot.names[shover]} only raised to {chips(raises[-1])}. This prices an all-in."])


def _with_cards(spot: Spot, pair: tuple[int, int]) -> None:
    """Only where the all-in page would have the same pot: after a shove, with nobody else having entered."""
    others_entered = any(action.type != "fold" and action.seat != pair[1] for action in spot.actions)
    if others_entered or not spot.can_face(*pair):
        return
    if st.button("See which hands have that equity", icon=":material/arrow_forward:", type="tertiary"):
        carried = workspace.edit().settings(AllInSettings)
        carried.action, (carried.hero, carried.villain), carried.view, carried.typed_odds = (
            "shove",
            pair,
            "hands",
            False,
        )
        st.switch_page(BY_NAME["all_in"].path)


def _sentence(spot: Spot, pair: tuple[int, int], price: CallPrice, heads: Heads) -> str:
    hero, villain = (bold(spot.names[seat]) for seat in pair)
    if not price.to_call:
        return f"{hero} has nothing more to put in against {villain}’s all-in, so any hand sees the showdown."
    if math.isnan(price.required_equity):
        return f"{hero} gains nothing by beating {villain}, so there is no equity at which calling is better."
    needs = f"{hero} needs **{percent(price.required_equity)}** equity to call {villain}’s all-in"
    if not heads.pool:
        return f"{needs}. This spot has no bounties: choose a format under Bounties to see what they change."
    size = number(100 * abs(price.equity_drop), 1)
    change = f"{size} points {'less' if price.equity_drop > 0 else 'more'} than" if size != "0.0" else "the same as"
    sentence = needs + ("." if math.isnan(price.equity_drop) else f": {change} without bounties.")
    if not heads.started and spot.bounties:
        return f"{sentence} Knockouts pay nothing until {spot.bounties.start_at:,} players are left."
    if not price.covers:
        return f"{sentence} {hero} does not cover {villain}, so cannot win the bounty in this hand."
    return f"{sentence} The knockout pays {plain(Money.of(spot)(price.bounty_cash))} in cash."
