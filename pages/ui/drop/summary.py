"""The answer at the top of the page."""

import math

import streamlit as st

from core import Spot
from core.bounties.heads import Heads
from core.calls import CallPrice

from .. import table_picture
from ..formatting import Money, chips, number, percent, points
from ..glossary import explain
from ..messages import bold, lead, plain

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
    with picture:
        figures = [money.round(round(head, 2)) if heads.pool else "" for head in heads.whole]
        centre = f"{money.round(round(heads.pool, 2))} in bounties left" if heads.pool else "No bounties"
        table_picture.show(spot, figures, centre, pair)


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
