"""Every decision in a hand of push or fold, and every line of play. Nothing here depends on cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from ..basics.errors import InputError
from ..cards.orders import MOST_IN_A_SHOWDOWN
from ..hands.betting import Betting
from ..spots.spot import Spot


class Turn(NamedTuple):
    """A seat's turn. `facing` is the seats that chose to go all-in before it, in acting order."""

    seat: int
    facing: tuple[int, ...]


@dataclass(frozen=True)
class Line:
    """One way for the betting to go. A seat with no choice is not in `choices`."""

    choices: dict[Turn, bool]  # whether the seat went all-in
    seats: tuple[int, ...]  # left at the end, in acting order
    betting: Betting


@dataclass(frozen=True, eq=False)
class Tree:
    """Each seat acts once. A seat folds if entering would put more than three in the showdown."""

    order: tuple[int, ...]
    lines: tuple[Line, ...]
    forced: frozenset[int]  # all-in from a blind or an ante

    @classmethod
    def of(cls, spot: Spot) -> Self:
        """The hand from the moment that the blinds are posted."""
        order, posted = spot.seating.acting_order, spot.posted()
        if problem := _obstacle(spot):
            raise InputError(problem)
        lines = tuple(
            Line(choices, tuple(seat for seat in order if seat in betting.live), betting)
            for choices, betting in _play(posted, order, {})
        )
        return cls(order, lines, frozenset(seat for seat in order if not posted.behind(seat)))

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """The real decisions, in acting order and then by the number of all-ins faced."""
        found = {turn for line in self.lines for turn in line.choices}
        at = self.order.index
        return tuple(sorted(found, key=lambda turn: (at(turn.seat), len(turn.facing), [*map(at, turn.facing)])))

    @cached_property
    def index(self) -> dict[Turn, int]:
        """Each decision's place in `turns`."""
        return {turn: n for n, turn in enumerate(self.turns)}

    def turn(self, key: object) -> Turn:
        """A `(seat, facing)` pair, whether or not it lists the seats that posting put all-in."""
        match key:
            case (seat, tuple() | list() as facing) if all(other in self.order for other in (seat, *facing)):
                return Turn(self.order[self.order.index(seat)], tuple(n for n in facing if n not in self.forced))
        raise KeyError(key)

    def after(self, turn: Turn, *, enters: bool) -> Turn | None:
        """The next decision, if there is one."""
        made = next([*line.choices] for line in self.lines if line.choices.get(turn) is enters)
        return next(iter(made[made.index(turn) + 1 :]), None)

    def nearest(self, seat: int | None, facing: tuple[int, ...]) -> Turn:
        """The seat's decision that is most like the one asked for, or failing that the table's first."""
        if not self.turns:
            raise InputError("Nobody has a decision here: the blinds and antes leave nothing to call. Raise a stack.")
        own = [turn for turn in self.turns if turn.seat == seat] or self.turns[:1]
        return min(reversed(own), key=lambda turn: (len(set(facing) - set(turn.facing)), len(turn.facing)))

    def stays_without_choosing(self, turn: Turn) -> bool:
        """For a turn that is no decision: whether the seat is in the hand anyway, or must fold."""
        earlier = self.order[: self.order.index(turn.seat)]
        for line in self.lines:
            if turn.facing == tuple(seat for (seat, _), enters in line.choices.items() if enters and seat in earlier):
                return turn.seat in line.seats
        raise KeyError(turn)


def can_solve(spot: Spot) -> bool:
    """Whether the spot makes a game of push or fold."""
    return not _obstacle(spot)


def _obstacle(spot: Spot) -> str:
    if not (spot.blinds and spot.blinds.big):
        return "Push or fold needs blinds to play for, and this spot has none. Enter the blinds."
    if len(spot.seating.acting_order) < 2:
        return "Only one player at the table has chips. Give another some."
    if (stuck := _fewest_left(spot.posted(), spot.seating.acting_order)) > MOST_IN_A_SHOWDOWN:
        return (
            f"{stuck} players would reach the showdown whatever they chose, since stacks are no more than the "
            f"blinds and antes. The limit is {MOST_IN_A_SHOWDOWN}: raise a stack, or lower the ante."
        )
    return ""


def _play(
    betting: Betting, to_act: tuple[int, ...], choices: dict[Turn, bool]
) -> Iterator[tuple[dict[Turn, bool], Betting]]:
    if not to_act:
        yield choices, betting
        return
    seat, rest = to_act[0], to_act[1:]
    if _has_nothing_to_call(betting, seat, rest):
        yield from _play(betting, rest, choices)
    elif _fewest_left(betting.all_in(seat), rest) > MOST_IN_A_SHOWDOWN:
        yield from _play(betting.fold(seat), rest, choices)
    else:
        turn = Turn(seat, tuple(earlier.seat for earlier, enters in choices.items() if enters))
        yield from _play(betting.fold(seat), rest, {**choices, turn: False})
        yield from _play(betting.all_in(seat), rest, {**choices, turn: True})


def _has_nothing_to_call(betting: Betting, seat: int, rest: tuple[int, ...]) -> bool:
    if not betting.behind(seat):
        return True
    return not any(map(betting.behind, rest)) and all(betting.bets[seat] >= betting.bets[n] for n in betting.live)


def _fewest_left(betting: Betting, to_act: tuple[int, ...]) -> int:
    """The players left if everyone who can fold does."""
    for at, seat in enumerate(to_act):
        if not _has_nothing_to_call(betting, seat, to_act[at + 1 :]):
            betting = betting.fold(seat)
    return len(betting.live)
