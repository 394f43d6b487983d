"""Every way that a hand can end once the hero has acted. Nothing here depends on ranges.

Whoever enters goes all-in, and at most three players reach the showdown: after that, everyone folds.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from ...basics.errors import InputError
from ...cards.orders import MOST_IN_A_SHOWDOWN, finishing_orders, ranking
from ...hands.betting import Betting
from ...hands.settlement import Outcome, settle
from .situation import Situation


@dataclass(frozen=True)
class Choice:
    """A player's turn. `overcall` means that two others were already in."""

    seat: int
    overcall: bool
    calls: bool


@dataclass(frozen=True)
class Ending:
    """The choices made, who is left, and each finishing order's outcome. The hero, or else a shover, comes first."""

    choices: tuple[Choice, ...]
    seats: tuple[int, ...]
    outcomes: tuple[Outcome, ...]


def after_entering(now: Situation) -> list[Ending]:
    """The hero goes all-in."""
    return list(_play(now.betting.all_in(now.hero), now.to_act, now.hero, ()))


def after_folding(now: Situation) -> list[Ending]:
    """Those behind may still call an all-in. With none to call, they fold to the raiser or the big blind."""
    betting = now.betting.fold(now.hero)
    if now.shovers:
        return list(_play(betting, now.to_act, now.shovers[0], ()))
    betting = betting.fold(*(seat for seat in now.to_act[:-1] if betting.behind(seat)))
    return list(_play(betting, (), now.hero, ()))


def _play(betting: Betting, to_act: tuple[int, ...], first: int, choices: tuple[Choice, ...]) -> Iterator[Ending]:
    if not to_act:
        seats = tuple(sorted(betting.live, key=lambda seat: seat != first))
        if len(seats) > MOST_IN_A_SHOWDOWN:
            raise InputError(
                f"{len(seats)} players would reach the showdown, since stacks are no more than the blinds. "
                f"The limit is {MOST_IN_A_SHOWDOWN}: raise a stack, or choose another action."
            )
        yield Ending(
            choices, seats, tuple(settle(betting, ranking(order, seats)) for order in finishing_orders(len(seats)))
        )
        return
    seat, rest = to_act[0], to_act[1:]
    already_in = [other for other in betting.live if other not in to_act or not betting.behind(other)]
    if not betting.behind(seat) or betting.bets[seat] >= max(betting.bets):
        yield from _play(betting, rest, first, choices)  # nothing to call
    elif len(already_in) >= MOST_IN_A_SHOWDOWN:
        yield from _play(betting.fold(seat), rest, first, choices)
    else:
        overcall = sum(other not in to_act for other in already_in) > 1
        yield from _play(betting.fold(seat), rest, first, (*choices, Choice(seat, overcall, calls=False)))
        yield from _play(betting.all_in(seat), rest, first, (*choices, Choice(seat, overcall, calls=True)))
