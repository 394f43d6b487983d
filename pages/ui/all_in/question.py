"""The hero's seat and hand, and the action so far."""

from dataclasses import dataclass

import streamlit as st

from core import Spot
from core.all_in.situation import Situation, possible_heroes, possible_villains, situation
from core.cards.deck import COMBO_INDEX, HAND_INDEX, HAND_NAMES, HAND_OF_COMBO
from core.readers.numbers import read_amount

from .. import widgets
from ..glossary import explain
from ..settings import AllInSettings

ACTIONS = {
    "first_in": "First in",
    "shove": "Facing a shove",
    "shove_and_call": "Facing a shove and a call",
    "shove_after_raise": "Shoved on after raising",
    "open_raise": "Reshoving over a raise",
}
_VILLAINS = {"open_raise": "Raiser", "first_in": "Possible caller"}
_OPENING_HAND = "KJo"


@dataclass(frozen=True)
class Question:
    """`villain` is the main opponent: whoever shoved or raised, or else the last to act."""

    now: Situation
    hand: int
    villain: int


def ask(spot: Spot, settings: AllInSettings) -> Question:
    """Draw the controls. A seat that cannot meet the action gives way to the nearest one that can."""
    action, order = settings.action, spot.seating.acting_order
    with st.container(horizontal=True, vertical_alignment="bottom"):
        widgets.menu(settings, "action", "Action", ACTIONS, width=230, help=explain("Shove", "First in", "Reshove"))
        heroes = possible_heroes(spot, action)
        shortest = min(heroes, key=lambda seat: spot.stacks[seat])
        hero = _first_of(heroes, settings.hero, spot.hero, shortest if action != "shove" else heroes[-1])
        widgets.seat(settings, "hero", "Hero", _names(spot, heroes), hero, width=130)
        dealt = HAND_NAMES[HAND_OF_COMBO[COMBO_INDEX[spot.hero_cards]]] if spot.hero_cards else _OPENING_HAND
        hand = settings.hand or dealt
        if not settings.typed_odds:
            st.selectbox(
                "Hand", HAND_NAMES, width=95, help=explain("Hand"), **widgets.bind(settings, "hand", shown=hand)
            )

        seats = possible_villains(spot, hero, action)
        first = seats[:-1] if action == "shove_and_call" else seats
        likeliest = min(first, key=lambda seat: spot.stacks[seat]) if action.startswith("shove") else first[-1]
        villain = _first_of(first, settings.villain, likeliest)
        villains: tuple[int, ...] = (villain,)
        if action != "first_in" or settings.typed_odds:
            widgets.seat(settings, "villain", _VILLAINS.get(action, "Shover"), _names(spot, first), villain, width=130)
        if action == "shove_and_call":
            later = tuple(seat for seat in seats if order.index(seat) > order.index(villain))
            caller = _first_of(later, settings.caller, later[-1])
            widgets.seat(settings, "caller", "Caller", _names(spot, later), caller, width=130)
            villains = (villain, caller)
        raised = action in ("shove_after_raise", "open_raise")
        if raised:
            widgets.amount(settings, "raise_to", "Raise to (bb)", width=100)
    raise_to = read_amount(settings.raise_to, "The raise") if raised else 0
    return Question(situation(spot, hero, action, villains, raise_to), HAND_INDEX[hand], villain)


def _first_of(allowed: tuple[int, ...], *wishes: int | None) -> int:
    return next(seat for seat in wishes if seat is not None and seat in allowed)


def _names(spot: Spot, seats: tuple[int, ...]) -> dict[int, str]:
    return {seat: spot.names[seat] for seat in seats}
