"""Open Hand History: JSON objects, one for each hand, with blank lines between."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ...basics import checks
from ...basics.doubts import Doubts
from ...basics.errors import InputError
from ...basics.figures import quoted
from ...basics.text import parse_json
from .record import STREET, Event, Record, Seat, check_game, two_cards
from .results import final_stacks

_START = re.compile(r'\{\s*"ohh"\s*:')
_KINDS = {
    "post ante": "ante",
    "post sb": "small",
    "post bb": "big",
    **dict.fromkeys(("straddle", "post dead", "post extra blind"), "extra"),
    "fold": "fold",
    "check": "check",
    "call": "call",
    "bet": "adds",
    "raise": "adds",
    "dealt cards": "dealt",
}


def recognises(text: str) -> bool:
    """Whether this is such a file."""
    return _START.match(text.lstrip("[ \t\n")) is not None


def hands(text: str, _: Doubts) -> Iterator[Callable[[], Record]]:
    """A reader for each hand."""
    return (partial(_read, '{"ohh":' + part.rstrip(" \t\n,]")) for part in _START.split(text)[1:])


def _read(text: str) -> Record:
    try:
        record = _record(parse_json(text)["ohh"])
    except KeyError as error:
        raise InputError(f"It has no {quoted(error.args[0])}.") from None
    except (TypeError, AttributeError):
        raise InputError("It does not follow the Open Hand History specification.") from None
    # Programs differ on whether a raise's amount is the chips added or the whole bet. The pots tell which.
    whole = replace(record, events=[e._replace(kind="to") if e.kind == "adds" else e for e in record.events])
    fits = [reading for reading in (record, whole) if final_stacks(reading) is not None] or [record, whole]
    bets = [event for event in record.preflop if event.amount and event.kind != "ante"]
    again = any(bet.kind == "adds" and bet.name in {e.name for e in bets[:at]} for at, bet in enumerate(bets))
    if len(fits) > 1 and again:
        record.notes.append("A raise was read as the chips added. If this program writes the whole bet, it is smaller.")
    return fits[0]


def _record(hand: dict[str, Any]) -> Record:
    limit = str(hand.get("bet_limit", {}).get("bet_type", "NL"))
    check_game(f"{limit} {hand['game_type']}")
    event = hand.get("tournament_info") or {}
    record = Record(str(hand.get("game_number", "")), str(hand.get("site_name") or "Open Hand History")[:40])
    record.tournament, record.time = str(event.get("tournament_number", "")), str(hand.get("start_date_utc", ""))
    record.title = " ".join(map(str, [event.get("name", ""), *(event.get("flags") or [])]))
    record.starting_head = _amount(event, "bounty_value_amount") or _amount(event, "bounty_fee_amount")
    record.small, record.big, record.ante = (
        _amount(hand, f"{key}_amount") for key in ("small_blind", "big_blind", "ante")
    )
    record.button = checks.whole(hand["dealer_seat"], "“dealer_seat”") if hand.get("dealer_seat") else None
    for player in hand["players"]:
        seat, stack = checks.whole(player["seat"], "A seat"), checks.amount(player["starting_stack"], "A stack")
        head = _amount(player, "player_bounty") or None
        record.seats.append(Seat(seat, str(player["id"]), stack, head, str(player.get("name", ""))))
    record.currency = (
        str(event.get("currency", "")) if record.starting_head or any(s.bounty for s in record.seats) else ""
    )
    record.hero = None if hand.get("hero_player_id") is None else str(hand["hero_player_id"])
    for street in hand["rounds"]:
        record.events += [Event("", STREET)] * (str(street["street"]).lower() != "preflop")
        for action in street.get("actions") or []:
            name, kind = str(action["player_id"]), _KINDS.get(str(action["action"]).lower())
            if kind == "adds" and action.get("is_allin") is True:
                record.events += [Event(name, "to", seat.stack) for seat in record.seats if seat.name == name]
            elif kind:
                record.events.append(Event(name, kind, _amount(action, "amount")))
            if str(action["action"]).lower() == "shows cards":
                record.shown[name] = two_cards(" ".join(action.get("cards") or []))
            if kind == "dealt" and name == record.hero:
                record.hero_cards = two_cards(" ".join(action.get("cards") or []))
    wins = (win for pot in hand.get("pots") or [] for win in pot.get("player_wins") or [])
    record.won = [(str(win["player_id"]), _amount(win, "win_amount")) for win in wins]
    record.rake = sum(_amount(pot, "rake") + _amount(pot, "jackpot") for pot in hand.get("pots") or [])
    return record


def _amount(part: dict[str, Any], key: str) -> float:
    return checks.amount(part.get(key) or 0, f"“{key}”")
