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
_RAISED = ("shove_after_raise", "open_raise")
_OPENING_HAND = "KJo"


@dataclass(frozen=True)
class Question:
    """`villain` is the main opponent: whoever shoved or raised, or else the last to act."""

    now: Situation
    hand: int
    villain: int


@dataclass(frozen=True)
class _Seats:
    """Those who can take a part in the action, and the one who does."""

    allowed: tuple[int, ...]
    chosen: int


def ask(spot: Spot, settings: AllInSettings) -> Question:
    """Draw the controls."""
    action = settings.action
    with widgets.row():
        widgets.menu(settings, "action", "Action", ACTIONS, width=230, help=explain("Shove", "First in", "Reshove"))
        hero, villain, *callers = _cast(spot, settings)
        _pick(spot, settings, "hero", "Hero", hero)
        if not settings.typed_odds:
            tie = widgets.bind(settings, "hand", shown=_hand(spot, settings))
            st.selectbox("Hand", HAND_NAMES, width=95, help=explain("Hand"), **tie)
        if action != "first_in" or settings.typed_odds:
            _pick(spot, settings, "villain", _VILLAINS.get(action, "Shover"), villain)
        for caller in callers:
            _pick(spot, settings, "caller", "Caller", caller)
        if action in _RAISED:
            widgets.amount(settings, "raise_to", "Raise to (bb)", width=100)
    return asked(spot, settings)


def asked(spot: Spot, settings: AllInSettings) -> Question:
    """The question that the settings put."""
    hero, *villains = (part.chosen for part in _cast(spot, settings))
    raise_to = read_amount(settings.raise_to, "The raise") if settings.action in _RAISED else 0
    now = situation(spot, hero, settings.action, tuple(villains), raise_to)
    return Question(now, HAND_INDEX[_hand(spot, settings)], villains[0])


def _cast(spot: Spot, settings: AllInSettings) -> list[_Seats]:
    """The hero, the villain and any caller. A seat that cannot meet the action gives way to one that can."""
    action, order = settings.action, spot.seating.acting_order
    heroes = possible_heroes(spot, action)
    shortest = min(heroes, key=lambda seat: spot.stacks[seat])
    hero = _first_of(heroes, settings.hero, spot.hero, shortest if action != "shove" else heroes[-1])
    seats = possible_villains(spot, hero.chosen, action)
    first = seats[:-1] if action == "shove_and_call" else seats
    likeliest = min(first, key=lambda seat: spot.stacks[seat]) if action.startswith("shove") else first[-1]
    villain = _first_of(first, settings.villain, likeliest)
    if action != "shove_and_call":
        return [hero, villain]
    later = tuple(seat for seat in seats if order.index(seat) > order.index(villain.chosen))
    return [hero, villain, _first_of(later, settings.caller, later[-1])]


def _hand(spot: Spot, settings: AllInSettings) -> str:
    dealt = HAND_NAMES[HAND_OF_COMBO[COMBO_INDEX[spot.hero_cards]]] if spot.hero_cards else _OPENING_HAND
    return settings.hand or dealt


def _first_of(allowed: tuple[int, ...], *wishes: int | None) -> _Seats:
    return _Seats(allowed, next(seat for seat in wishes if seat is not None and seat in allowed))


def _pick(spot: Spot, settings: AllInSettings, name: str, label: str, seats: _Seats) -> None:
    widgets.seat(settings, name, label, {seat: spot.names[seat] for seat in seats.allowed}, seats.chosen, width=130)
