"""From a site's record to a spot, stopped at the hero's last decision before the flop."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from ...errors import InputError
from ...figures import figure, quoted
from ...hands.seating import Seating
from ...spots.parts import Action, Blinds, Bounties, Player
from ...spots.spot import Spot
from .record import MOVES, Record, Seat

_ROUNDING = 0.011
_plain_action = cache(Action)  # two for each seat


@dataclass(frozen=True)
class Hand:
    """A spot from a history. `notes` say what was assumed, and what the file could not tell."""

    spot: Spot
    site: str
    number: str
    notes: tuple[str, ...]

    @property
    def hero_big_blinds(self) -> float | None:
        """The hero's stack before posting."""
        spot = self.spot
        return None if spot.hero is None or not spot.blinds else spot.players[spot.hero].stack / spot.blinds.big


def assemble(record: Record, site: str) -> Hand:
    """Only the seats that were dealt in sit at the table."""
    seats = sorted(record.seats)
    if len({seat.name for seat in seats}) < len(seats) or len({seat.number for seat in seats}) < len(seats):
        raise InputError("A seat or a name is listed twice.")
    dealt = _dealt_in(record, seats)
    if len(dealt) < 2 or not all(seat.stack > 0 for seat in dealt):
        raise InputError("It does not show two or more players with chips.")
    index = {seat.name: position for position, seat in enumerate(dealt)}
    if (stranger := next((event.name for event in record.events if event.name not in index), None)) is not None:
        raise InputError(f"{quoted(stranger)} plays, but has no seat.")
    button, blinds = _button_and_blinds(record, dealt, index)
    hero = index.get(record.hero or "")
    bounties = None
    if any(seat.bounty for seat in seats):
        bounties = Bounties(record.cash_share, kind="standard" if record.cash_share == 1 else "progressive")

    players = _players(dealt)
    others = _players([seat for seat in seats if seat.name not in index and seat.stack])

    def spot(actions: tuple[Action, ...]) -> Spot:
        return Spot(
            players,
            button,
            hero,
            record.hero_cards if hero is not None else "",
            blinds,
            actions,
            others,
            bounties=bounties,
            currency=record.currency,
        )

    return Hand(_with_actions(spot, record, dealt, index, button, blinds), site, record.number, tuple(record.notes))


def _players(seats: list[Seat]) -> tuple[Player, ...]:
    return tuple(Player(seat.stack, seat.name, seat.bounty) for seat in seats)


def _antes(record: Record) -> dict[str, float]:
    return {event.name: event.amount for event in record.events if event.kind == "ante"}


def _dealt_in(record: Record, seats: list[Seat]) -> list[Seat]:
    if not record.complete:
        record.notes.append("The hand stops before the flop, so every seat with chips is taken to be dealt in.")
        return [seat for seat in seats if seat.stack]
    seen = {event.name for event in record.events}
    moves = [event for event in record.events if event.kind in MOVES]
    if moves and all(event.kind == "fold" for event in moves) and all(event.kind != "big" for event in record.events):
        # A walk where blinds are not shown: the big blind is the next seat after the last to fold.
        names = [seat.name for seat in seats]
        seen.add(names[(names.index(moves[-1].name) + 1) % len(names)] if moves[-1].name in names else "")
    return [seat for seat in seats if seat.name in seen]


def _button_and_blinds(record: Record, dealt: list[Seat], index: dict[str, int]) -> tuple[int, Blinds]:
    seats = len(dealt)
    button = (sum(seat.number <= record.button for seat in dealt) - 1) % seats
    posts = {event.kind: event for event in reversed(record.events) if event.kind in ("small", "big")}
    if "big" in posts:
        big_blind, dead_small = index[posts["big"].name], "small" not in posts
    else:
        first = next((index[event.name] for event in record.events if event.kind in MOVES), None)
        dead_small = seats > 2 and first == (button + 2) % seats
        big_blind = (button + (1 if dead_small or seats == 2 else 2)) % seats
    implied = (big_blind - (1 if dead_small or seats == 2 else 2)) % seats
    if implied != button:
        record.notes.append(f"The button was moved to {quoted(dealt[implied].name)}, to match who posted the blinds.")

    antes = _antes(record)
    small, big = record.small, record.big
    if not big:  # the site states no level, so a post that put a player all-in may be short of it
        full = {
            kind: post.amount
            for kind, post in posts.items()
            if post.amount + antes.get(post.name, 0) < dealt[index[post.name]].stack
        }
        big = full.get("big") or max(2 * full.get("small", 0), posts["big"].amount if "big" in posts else 0)
        small = full.get("small") or big / 2
        if "big" not in full:
            record.notes.append(f"The big blind was not posted in full, and is taken to be {figure(big)}.")
    if not big or any(post.amount > (small if kind == "small" else big) + _ROUNDING for kind, post in posts.items()):
        raise InputError("The blinds that were posted do not match its level.")
    ante_type = "big_blind" if [*antes] == [dealt[big_blind].name] else "each"
    # A big blind short of both shows the house rule by which of them was paid in full.
    ante_first = ante_type == "big_blind" and "big" in posts and posts["big"].amount < big
    return implied, Blinds(small, big, record.ante or max(antes.values(), default=0), ante_type, dead_small, ante_first)


def _with_actions(
    spot: Callable[[tuple[Action, ...]], Spot],
    record: Record,
    dealt: list[Seat],
    index: dict[str, int],
    button: int,
    blinds: Blinds,
) -> Spot:
    if record.hero not in index:
        return spot(())
    try:
        return spot(_actions(record, dealt, index, button, blinds))
    except InputError as problem:
        plain = spot(())
        record.notes.append(f"The betting was left out, because it does not add up. {problem}")
        return plain


def _actions(
    record: Record, dealt: list[Seat], index: dict[str, int], button: int, blinds: Blinds
) -> tuple[Action, ...]:
    """Replay the betting, checking each call against what was owed."""
    seating = Seating.of([seat.stack for seat in dealt], button, dead_small=blinds.dead_small)
    antes = _antes(record)
    most = [seat.stack - antes.get(seat.name, blinds.ante * (blinds.ante_type == "each")) for seat in dealt]
    owed = {seating.small_blind: blinds.small, seating.big_blind: blinds.big}
    bets = [min(owed.get(seat, 0), limit) for seat, limit in enumerate(most)]
    actions: list[Action] = []
    to_match, decision = blinds.big, 0
    for name, kind, chips in record.events:
        seat = index[name]
        if kind not in MOVES or bets[seat] >= most[seat]:
            continue
        decision = len(actions) if name == record.hero else decision
        to = chips if kind == "to" else round(bets[seat] + chips, 6)
        if kind == "fold":
            actions.append(_plain_action(seat, "fold"))
        elif kind != "check" and to > to_match + _ROUNDING and kind != "call":
            actions.append(Action(seat, "raise", to))
            bets[seat] = to_match = to
        else:
            due = min(to_match, most[seat])
            # Facing only a short all-in, some sites have the caller put in just that much.
            if kind != "check" and abs(to - due) > _ROUNDING and abs(to - max(bets)) > _ROUNDING:
                raise InputError(f"{quoted(name)} puts in {figure(chips)}, where {figure(due - bets[seat])} was owed.")
            actions.append(_plain_action(seat, "call"))
            bets[seat] = due
    hero_folded = any(action.seat == index.get(record.hero or "") and action.type == "fold" for action in actions)
    return tuple(actions if not record.complete and not hero_folded else actions[:decision])
