"""The hero's seat and hand, and the action so far."""

from dataclasses import dataclass

from core import InputError, Spot
from core.analysis.all_in.faced import Faced, faced_by, next_to_act
from core.analysis.all_in.situation import Situation, possible_heroes, possible_villains, situation
from core.basics.figures import quoted
from core.basics.numbers import read_amount
from core.cards.deck import COMBO_INDEX, HAND_INDEX, HAND_NAMES, HAND_OF_COMBO

from .settings import AllInSettings

RAISED = ("shove_after_raise", "open_raise")
_OPENING_HAND = "KJo"


@dataclass(frozen=True)
class Asked:
    """`villain` is the main opponent: whoever shoved or raised, or else the last to act."""

    now: Situation
    hand: int
    villain: int


@dataclass(frozen=True)
class Seats:
    """Those who can take a part in the action, and the one who does."""

    allowed: tuple[int, ...]
    chosen: int


def asked(spot: Spot, settings: AllInSettings) -> Asked:
    """The question that the action so far and the settings put."""
    faced, parts = cast(spot, settings)
    hero, *villains = (part.chosen for part in parts)
    raise_to = faced.raise_to or (read_amount(settings.raise_to, "The raise") if faced.action in RAISED else 0)
    now = situation(spot, hero, faced.action, tuple(villains), raise_to)
    return Asked(now, HAND_INDEX[hand(spot, settings, hero)], villains[0])


def is_entered(spot: Spot) -> bool:
    """Whether the action so far has more than folds, and so settles the decision."""
    return any(action.type != "fold" for action in spot.actions)


def heroes(spot: Spot, settings: AllInSettings) -> tuple[tuple[int, ...], int | None]:
    """Who could be the hero, and who is. Only in a made-up hand does a hero who cannot meet the action give way."""
    wishes = [seat for seat in (settings.hero, spot.hero) if seat is not None and seat < spot.seats]
    if is_entered(spot):
        return tuple(spot.betting().live), (*wishes, next_to_act(spot))[0]
    allowed = possible_heroes(spot, settings.action)
    if wishes and (spot.actions or (spot.hero_cards and settings.hero is None)):
        return allowed, wishes[0]
    if not allowed:
        return allowed, None
    usual = allowed[-1] if settings.action == "shove" else min(allowed, key=lambda seat: spot.stacks[seat])
    return allowed, _first_of(allowed, *wishes, next_to_act(spot) if spot.actions else None, usual).chosen


def cast(spot: Spot, settings: AllInSettings) -> tuple[Faced, list[Seats]]:
    """The action, then the hero, the villain and any caller."""
    allowed, hero = heroes(spot, settings)
    if hero is None:
        raise InputError("Nobody at this table can face that action. Choose another, or add players with chips.")
    if is_entered(spot) or hero not in allowed:
        faced = faced_by(spot, hero)
        if not is_entered(spot):
            raise InputError(
                f"{quoted(spot.names[hero])} cannot meet that action from this seat. Choose another action or hero."
            )
    else:
        faced = Faced(settings.action)
    if faced.villains:
        return faced, [Seats(allowed, hero), *(Seats((seat,), seat) for seat in faced.villains)]
    action, order = faced.action, spot.seating.acting_order
    seats = possible_villains(spot, hero, action)
    first = seats[:-1] if action == "shove_and_call" else seats
    if not first:
        raise InputError(f"Nobody is left to act after {quoted(spot.names[hero])}, so there is no shove to face.")
    likeliest = min(first, key=lambda seat: spot.stacks[seat]) if action.startswith("shove") else first[-1]
    parts = [Seats(allowed, hero), _first_of(first, settings.villain, likeliest)]
    if action == "shove_and_call":
        later = tuple(seat for seat in seats if order.index(seat) > order.index(parts[1].chosen))
        parts.append(_first_of(later, settings.caller, later[-1]))
    return faced, parts


def hand(spot: Spot, settings: AllInSettings, hero: int) -> str:
    """The spot's cards are its own hero's, and nobody else's."""
    holds = spot.hero_cards and spot.hero in (hero, None)
    return settings.hand or (HAND_NAMES[HAND_OF_COMBO[COMBO_INDEX[spot.hero_cards]]] if holds else _OPENING_HAND)


def _first_of(allowed: tuple[int, ...], *wishes: int | None) -> Seats:
    return Seats(allowed, next(seat for seat in wishes if seat is not None and seat in allowed))
