"""The hero's seat and hand, and the action so far."""

from dataclasses import dataclass

import streamlit as st

from core import InputError, Spot
from core.analysis.all_in.faced import Faced, faced_by, next_to_act
from core.analysis.all_in.situation import Situation, possible_heroes, possible_villains, situation
from core.basics.figures import quoted
from core.basics.numbers import read_amount, write_amount
from core.cards.deck import COMBO_INDEX, HAND_INDEX, HAND_NAMES, HAND_OF_COMBO
from pages.ui import widgets
from pages.ui.editor import actions
from pages.ui.glossary import explain
from pages.ui.settings import AllInSettings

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
_SETTLED = "This follows from Action so far, in the sidebar. Clear the actions to choose another."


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
    """Draw the controls. Those that the action so far settles are shown, but cannot be changed."""
    heroes, hero = _heroes(spot, settings)
    with widgets.row():
        menu, names = st.container(width=230), {seat: spot.names[seat] for seat in heroes}
        widgets.seat(settings, "hero", "Hero", names, hero if hero in heroes else None, width=130)
        if not _is_entered(spot):
            with menu:
                widgets.menu(settings, "action", "Action", ACTIONS, help=explain("Shove", "First in", "Reshove"))
        try:
            faced, parts = _cast(spot, settings)
        except InputError:
            actions.clear_button(spot)
            raise
        if _is_entered(spot):
            menu.selectbox("Action", [ACTIONS[faced.action]], disabled=True, help=_SETTLED)
        if not settings.typed_odds:
            tie = widgets.bind(settings, "hand", shown=_hand(spot, settings, parts[0].chosen))
            st.selectbox("Hand", HAND_NAMES, width=95, help=explain("Hand"), **tie)
        roles = {"villain": _VILLAINS.get(faced.action, "Shover"), "caller": "Caller"}
        for (name, label), part in zip(roles.items(), parts[1:], strict=False):
            if faced.action != "first_in" or settings.typed_odds:
                names = {seat: spot.names[seat] for seat in part.allowed}
                widgets.seat(settings, name, label, names, part.chosen, width=130, disabled=bool(faced.villains))
        if faced.raise_to:
            st.text_input("Raise to (bb)", write_amount(round(faced.raise_to, 2)), width=100, disabled=True)
        elif faced.action in _RAISED:
            widgets.amount(settings, "raise_to", "Raise to (bb)", width=100)
        actions.clear_button(spot)
    return asked(spot, settings)


def asked(spot: Spot, settings: AllInSettings) -> Question:
    """The question that the action so far and the settings put."""
    faced, parts = _cast(spot, settings)
    hero, *villains = (part.chosen for part in parts)
    raise_to = faced.raise_to or (read_amount(settings.raise_to, "The raise") if faced.action in _RAISED else 0)
    now = situation(spot, hero, faced.action, tuple(villains), raise_to)
    return Question(now, HAND_INDEX[_hand(spot, settings, hero)], villains[0])


def _is_entered(spot: Spot) -> bool:
    return any(action.type != "fold" for action in spot.actions)


def _heroes(spot: Spot, settings: AllInSettings) -> tuple[tuple[int, ...], int | None]:
    """Who could be the hero, and who is. Only in a made-up hand does a hero who cannot meet the action give way."""
    wishes = [seat for seat in (settings.hero, spot.hero) if seat is not None and seat < spot.seats]
    if _is_entered(spot):
        return tuple(spot.betting().live), (*wishes, next_to_act(spot))[0]
    heroes = possible_heroes(spot, settings.action)
    if wishes and (spot.actions or (spot.hero_cards and settings.hero is None)):
        return heroes, wishes[0]
    if not heroes:
        return heroes, None
    usual = heroes[-1] if settings.action == "shove" else min(heroes, key=lambda seat: spot.stacks[seat])
    return heroes, _first_of(heroes, *wishes, next_to_act(spot) if spot.actions else None, usual).chosen


def _cast(spot: Spot, settings: AllInSettings) -> tuple[Faced, list[_Seats]]:
    """The action, then the hero, the villain and any caller."""
    heroes, hero = _heroes(spot, settings)
    if hero is None:
        raise InputError("Nobody at this table can face that action. Choose another, or add players with chips.")
    if _is_entered(spot) or hero not in heroes:
        faced = faced_by(spot, hero)
        if not _is_entered(spot):
            raise InputError(
                f"{quoted(spot.names[hero])} cannot meet that action from this seat. Choose another action or hero."
            )
    else:
        faced = Faced(settings.action)
    if faced.villains:
        return faced, [_Seats(heroes, hero), *(_Seats((seat,), seat) for seat in faced.villains)]
    action, order = faced.action, spot.seating.acting_order
    seats = possible_villains(spot, hero, action)
    first = seats[:-1] if action == "shove_and_call" else seats
    if not first:
        raise InputError(f"Nobody is left to act after {quoted(spot.names[hero])}, so there is no shove to face.")
    likeliest = min(first, key=lambda seat: spot.stacks[seat]) if action.startswith("shove") else first[-1]
    parts = [_Seats(heroes, hero), _first_of(first, settings.villain, likeliest)]
    if action == "shove_and_call":
        later = tuple(seat for seat in seats if order.index(seat) > order.index(parts[1].chosen))
        parts.append(_first_of(later, settings.caller, later[-1]))
    return faced, parts


def _hand(spot: Spot, settings: AllInSettings, hero: int) -> str:
    """The spot's cards are its own hero's, and nobody else's."""
    holds = spot.hero_cards and spot.hero in (hero, None)
    return settings.hand or (HAND_NAMES[HAND_OF_COMBO[COMBO_INDEX[spot.hero_cards]]] if holds else _OPENING_HAND)


def _first_of(allowed: tuple[int, ...], *wishes: int | None) -> _Seats:
    return _Seats(allowed, next(seat for seat in wishes if seat is not None and seat in allowed))
