"""What has happened when the hero must decide, and who is still to act."""

from dataclasses import dataclass

from ..errors import InputError
from ..figures import exact, quoted
from ..hands.betting import Betting
from ..limits import DEEP_BIG_BLINDS
from ..spots.parts import Action
from ..spots.spot import Spot

ACTIONS = ("first_in", "shove", "shove_and_call", "shove_after_raise", "open_raise")


@dataclass(frozen=True)
class Situation:
    """The hand so far. The spot's own `actions` play no part."""

    spot: Spot
    hero: int
    betting: Betting
    shovers: tuple[int, ...]  # all-in by choice
    to_act: tuple[int, ...]  # after the hero, in order
    opener: int | None = None  # has raised, and acts last

    @property
    def is_push(self) -> bool:
        """Whether the hero would be the first all-in."""
        return not self.shovers

    @property
    def is_push_or_fold(self) -> bool:
        """Whether nobody has made a small raise, so that the solver covers this hand."""
        hero_raised = self.betting.bets[self.hero] != self.spot.posted().bets[self.hero]
        return self.opener is None and not hero_raised

    @property
    def is_deep(self) -> bool:
        """Whether a push would risk so many big blinds that a smaller bet or a call is usually better."""
        stacks, blinds = self.spot.stacks, self.spot.blinds
        biggest = max((stacks[seat] for seat in self.betting.live if seat != self.hero), default=0)
        return bool(self.is_push and blinds and min(stacks[self.hero], biggest) > DEEP_BIG_BLINDS * blinds.big)


@dataclass(frozen=True)
class Faced:
    """The arguments of `situation` for a spot's own actions."""

    action: str
    villains: tuple[int, ...] = ()
    raise_to: float = 0


def faced_in(spot: Spot) -> Faced | None:
    """The action that a spot's hero faces, if it is one of `ACTIONS`. A bet that covers the hero counts as a shove."""
    if spot.hero is None or not spot.blinds or not spot.blinds.big:
        return None
    betting, moves = spot.betting(), [action for action in spot.actions if action.type != "fold"]

    def letter(move: Action) -> str:
        if move.seat == spot.hero or move.to is None:
            return {"raise": "h", "call": "l"}[move.type] if move.seat == spot.hero else "c"
        covers = betting.bets[move.seat] >= betting.bets[spot.hero or 0] + betting.behind(spot.hero or 0)
        return "s" if covers or not betting.behind(move.seat) else "r"

    lines = {"": "first_in", "s": "shove", "sc": "shove_and_call", "hs": "shove_after_raise", "r": "open_raise"}
    action = lines.get("".join(map(letter, moves)))
    raise_to = (moves[0].to or 0) / spot.blinds.big if action in ("shove_after_raise", "open_raise") else 0
    return Faced(action, tuple(move.seat for move in moves if move.seat != spot.hero), raise_to) if action else None


def possible_heroes(spot: Spot, action: str) -> tuple[int, ...]:
    """The seats that can meet this action."""
    order, posted = spot.seating.acting_order, spot.posted()
    needed_before = {"shove": 1, "shove_and_call": 2, "open_raise": 1}.get(action, 0)
    seats = tuple(seat for seat in (order[needed_before:] if needed_before else order[:-1]) if posted.behind(seat))
    if not seats:
        raise InputError("Nobody at this table can face that action. Choose another, or add players with chips.")
    return seats


def possible_villains(spot: Spot, hero: int, action: str) -> tuple[int, ...]:
    """The seats that can have started this action; for `first_in`, those who could call."""
    order = spot.seating.acting_order
    at = order.index(hero)
    return order[at + 1 :] if action in ("first_in", "shove_after_raise") else order[:at]


def situation(spot: Spot, hero: int, action: str, villains: tuple[int, ...] = (), raise_to: float = 0) -> Situation:
    """Everyone else who has had their turn has folded, unless their blind or ante put them all-in.

    `raise_to` is in big blinds.
    """
    order, betting = spot.seating.acting_order, spot.posted()
    behind = order[order.index(hero) + 1 :]
    shovers, opener = (() if action in ("first_in", "open_raise") else villains), None
    if action in ("shove_after_raise", "open_raise"):
        raiser = hero if action == "shove_after_raise" else villains[0]
        if not (spot.blinds and spot.blinds.big):
            raise InputError("A raise is measured in big blinds, and this spot has none. Enter the blinds.")
        betting = _raised(spot, betting, raiser, float(exact(raise_to) * exact(spot.blinds.big)))
        opener, behind = (None, ()) if raiser == hero else (raiser, (*behind, raiser))
    for seat in shovers:
        betting = betting.all_in(seat)
    gone = [seat for seat in order if seat not in (hero, *shovers, *behind) and betting.behind(seat)]
    return Situation(spot, hero, betting.fold(*gone), shovers, behind, opener)


def _raised(spot: Spot, betting: Betting, seat: int, to: float) -> Betting:
    if exact(to) >= betting.stacks[seat] - betting.antes[seat]:
        raise InputError(f"That raise puts {quoted(spot.names[seat])} all-in. Make it smaller, or choose a shove.")
    return betting.after(Action(seat, "raise", to))
