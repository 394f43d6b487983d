"""The Poker Hand History format: TOML, with lists that run from the small blind to the button."""

import re
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ... import checks
from ...errors import InputError
from ...figures import quoted
from ...limits import MAX_SEATS
from .record import Event, Record, Seat, amount, other_game, two_cards

_GAMES = {"FT": "fixed-limit hold’em", "NS": "short-deck hold’em", "PO": "pot-limit Omaha", "FO/8": "Omaha high-low"}
_KINDS = {"f": "fold", "cc": "check", "cbr": "to"}


def recognises(text: str) -> bool:
    """Whether this is PHH."""
    return re.search(r"(?m)^\s*[\"']?starting_stacks[\"']?\s*=", text[:50_000]) is not None


def hands(text: str) -> Iterator[Callable[[], Record]]:
    """A reader for each hand. A file of several has a `[table]` for each."""
    parts = re.split(r"(?m)^\[[\w\"' -]{1,40}\]$", text)
    return (partial(_read, part) for part in parts if "=" in part)


def _read(text: str) -> Record:
    try:
        hand = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"It is not valid TOML: {quoted(error)}.") from None
    if not (variant := str(hand.get("variant", ""))):
        raise InputError("It has no “variant” to name the game.")
    if variant.upper() != "NT":
        raise other_game(_GAMES.get(variant, quoted(variant)))
    stacks, antes, blinds = (_amounts(hand, key) for key in ("starting_stacks", "antes", "blinds_or_straddles"))
    given = [str(name) for name in checks.items(hand.get("players", []), "“players”", most=MAX_SEATS)]
    names = given or [f"Player {number}" for number in range(1, len(stacks) + 1)]
    if not len(stacks) == len(names) == len(antes) == len(blinds) > 1:
        raise InputError("Its lists of players, stacks, antes and blinds differ in length.")
    if any(blinds[2:]):
        raise InputError("It has a straddle, which Chipworth does not model.")
    record = Record(str(hand.get("hand", "")), button=len(stacks), small=min(blinds[:2]), big=max(blinds[:2]))
    record.seats = [Seat(number, *player) for number, player in enumerate(zip(names, stacks, strict=True), start=1)]
    posting = names[::-1] if len(names) == 2 else names  # heads-up, the blinds and antes are listed the other way round
    record.events = [Event(name, "ante" if ante else "dealt", ante) for name, ante in zip(posting, antes, strict=True)]
    posts = zip(posting, ("small", "big") if blinds[1] else ("big",), blinds, strict=False)
    record.events += [Event(*post) for post in posts if post[2]]
    record.small = record.small or record.big / 2
    _add_actions(record, checks.items(hand.get("actions", []), "“actions”", most=1000), names)
    return record


def _amounts(hand: dict[str, Any], key: str) -> list[float]:
    return [
        checks.amount(value, f"An entry of “{key}”")
        for value in checks.items(hand.get(key), f"“{key}”", most=MAX_SEATS)
    ]


def _add_actions(record: Record, actions: list[Any], names: list[str]) -> None:
    """The hero is the one player whose cards are known, if there is just one."""
    players, known = {f"p{number}": name for number, name in enumerate(names, start=1)}, {}
    for action in actions:
        words = str(action).partition("#")[0].split() + [""] * 4
        actor, verb, rest = words[0], words[1], words[2:]
        if verb == "db":
            break
        if verb == "dh" and rest[0] in players and two_cards(rest[1]):
            known[players[rest[0]]] = two_cards(rest[1])
        elif actor in players and verb in _KINDS:
            record.events.append(Event(players[actor], _KINDS[verb], amount(rest[0]) if verb == "cbr" else 0))
    if len(known) == 1:
        [(record.hero, record.hero_cards)] = known.items()
