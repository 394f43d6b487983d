"""One hand as a site wrote it, and the helpers that every site's reader shares."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ...errors import InputError
from ...figures import quoted
from ..numbers import require

# What a move's amount means: `to` is the whole bet, while `adds` and `call` are the chips put in now.
POSTS = ("ante", "small", "big")
MOVES = ("fold", "check", "call", "to", "adds")
_OTHER_GAMES = re.compile(
    r"omaha|\bplo\d?\b|stud|razz|badugi|\bdraw\b|courchevel|short ?deck|6\+ ?hold|horse|"
    r"pot[- ]?limit|fixed[- ]?limit|(?<!no[- ])(?<!no)limit|\b(pl|fl)\b",
    re.IGNORECASE,
)
_CARD = re.compile(r"(10|[2-9TJQKA])([cdhs])", re.IGNORECASE | re.ASCII)
_PLAIN = re.compile(r"[$€£]?([0-9]+(?:\.[0-9]{1,2})?|[1-9][0-9]{0,2}(?:,[0-9]{3})+)[$€£]?")
_BUTTON = re.compile(r"[ #](\d{1,2}) is the button", re.IGNORECASE)


class Seat(NamedTuple):
    """A player as listed, before posting."""

    number: int
    name: str
    stack: float
    bounty: float | None = None


class Event(NamedTuple):
    """A post or a preflop move. Any other kind only shows that the player was dealt in."""

    name: str
    kind: str
    amount: float = 0


@dataclass
class Record:
    """`small`, `big` and `ante` are the level's, where the site states them."""

    number: str
    seats: list[Seat] = field(default_factory=list)
    button: int = 0
    small: float = 0
    big: float = 0
    ante: float = 0
    events: list[Event] = field(default_factory=list)
    hero: str | None = None
    hero_cards: str = ""
    complete: bool = True  # the text goes on past the preflop betting
    cash_share: float = 0.5
    currency: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Dialect:
    """The lines of a text history.

    `seat` has groups `number`, `name`, `stack` and perhaps `bounty`. In `event`, `name` is greedy, so that a name may
    hold a verb; one other group matches, named for its kind and holding any amount.
    """

    seat: re.Pattern[str]
    event: re.Pattern[str]
    dealt: re.Pattern[str]  # the line that shows that the posts are over
    end: re.Pattern[str]  # the line that shows that the preflop betting is over


def pattern(text: str) -> re.Pattern[str]:
    """A pattern for whole lines, in any letter case."""
    return re.compile(text, re.IGNORECASE | re.MULTILINE)


def line(text: str) -> re.Pattern[str]:
    """A pattern for any line but the first. Finding a line break is much faster than trying `^` everywhere."""
    return pattern(r"\n(?:{})".format(re.sub(r"(?<!\[)\^", "", text)))


_HERO = line(r"Dealt to (.+) \[(.{0,30})\]$")
_SEAT_LINE = line(r"(Seat \d{1,2}:.*)")


@lru_cache(maxsize=1024)
def amount(text: str) -> float:
    """An amount in a history, where a separator before three digits always marks thousands."""
    if plain := _PLAIN.fullmatch(text):
        return float(plain[1].replace(",", ""))
    number = require(text, "An amount")
    return number.values[number.as_thousands]


def two_cards(text: str) -> str:
    """The hole cards, or nothing if the suits are in another language."""
    cards = _CARD.findall(text)
    return "".join(rank + suit for rank, suit in cards) if len(cards) == 2 else ""


def check_game(description: str) -> None:
    """Refuse any game but no-limit hold'em, by name. Pass only the words that name the game, not a title."""
    if _OTHER_GAMES.search(description) or not re.search("(?i)hold.?em", description):
        raise other_game(quoted(description.strip()))


def other_game(name: str) -> InputError:
    """The refusal of a game that is not no-limit hold'em."""
    return InputError(f"The game is {name}. Chipworth reads no-limit hold’em hands only.")


def find(expected: re.Pattern[str], text: str, what: str) -> re.Match[str]:
    """The first match, which a sound hand must have."""
    if match := expected.search(text):
        return match
    raise InputError(f"{what} cannot be found.")


def read_lines(record: Record, text: str, dialect: Dialect) -> Record:
    """Fill in the button, the seats, the hero and the preflop events."""
    dealt = find(dialect.dealt, text, "The deal")
    end = dialect.end.search(text, dealt.end())
    record.complete, preflop = end is not None, text[: end.start()] if end else text
    record.button = int(find(_BUTTON, preflop, "The button")[1])
    if hero := _HERO.search(preflop):
        record.hero, record.hero_cards = hero[1], two_cards(hero[2])
    below_seats = 0
    for listed in _SEAT_LINE.finditer(text, 0, dealt.start()):
        if not (match := dialect.seat.match(listed[1])):
            if record.seats and dialect.event.match(listed[0]):  # a post by a player named "Seat 3"
                break
            raise InputError(f"The stack in {quoted(listed[1])} cannot be found.")
        seat, bounty, below_seats = match.groupdict(), None, listed.end()
        if seat.get("bounty"):
            bounty = amount(seat["bounty"])
            record.currency = record.currency or require(seat["bounty"], "A bounty").unit
        record.seats.append(Seat(int(seat["number"]), seat["name"], amount(seat["stack"]), bounty))
    names = {seat.name for seat in record.seats}
    for event in dialect.event.finditer(preflop, below_seats):
        name, kind = event["name"], event.lastgroup or ""
        if hero and event.start() == hero.start():  # the hero's name may end like a move
            continue
        if name in names:
            record.events.append(Event(name, kind, amount(event[kind]) if event[kind] else 0))
        elif kind in POSTS or (kind in MOVES and not re.search(r' said, "|: ', event["name"])):
            raise InputError(f"{quoted(event['name'])} plays, but has no seat.")
    return record
