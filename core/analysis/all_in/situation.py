"""What has happened when the hero must decide, and who is still to act."""

from dataclasses import dataclass

from ...basics.errors import InputError
from ...basics.figures import exact, quoted
from ...basics.limits import DEEP_BIG_BLINDS
from ...hands.actions import Action
from ...hands.betting import Betting
from ...spots.spot import Spot

ACTIONS = ("first_in", "shove", "shove_and_call", "shove_after_raise", "open_raise")


@dataclass(frozen=True)
class Situation:
    """The hand so far. `faced.py` gives the one that a spot's own `actions` lead to."""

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


def possible_heroes(spot: Spot, action: str) -> tuple[int, ...]:
    """The seats that can meet this action."""
    order, posted = _still_in(spot), spot.posted()
    needed_before = {"shove": 1, "shove_and_call": 2, "open_raise": 1}.get(action, 0)
    return tuple(seat for seat in (order[needed_before:] if needed_before else order[:-1]) if posted.behind(seat))


def possible_villains(spot: Spot, hero: int, action: str) -> tuple[int, ...]:
    """The seats that can have started this action; for `first_in`, those who could call."""
    order = _still_in(spot)
    at = order.index(hero)
    return order[at + 1 :] if action in ("first_in", "shove_after_raise") else order[:at]


def _still_in(spot: Spot) -> tuple[int, ...]:
    folded = spot.replay.state.betting.folded if spot.replay.state else ()
    return tuple(seat for seat in spot.seating.acting_order if seat not in folded)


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
        betting = _raised(spot, betting, raiser, round(raise_to * spot.blinds.big, 9))
        opener, behind = (None, ()) if raiser == hero else (raiser, (*behind, raiser))
    for seat in shovers:
        betting = betting.all_in(seat)
    gone = [seat for seat in order if seat not in (hero, *shovers, *behind) and betting.behind(seat)]
    return Situation(spot, hero, betting.fold(*gone), shovers, behind, opener)


def _raised(spot: Spot, betting: Betting, seat: int, to: float) -> Betting:
    if exact(to) >= betting.stacks[seat] - betting.antes[seat]:
        raise InputError(f"That raise puts {quoted(spot.names[seat])} all-in. Make it smaller, or choose a shove.")
    return betting.after(Action(seat, "raise", to))
