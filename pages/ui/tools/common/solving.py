"""The push/fold solver, for every page that uses it, and its decisions in words."""

from core import Range, Spot, solve_push_fold
from core.basics.arrays import Progress
from core.hands.rake import NO_RAKE, Rake
from core.preflop.solution import Key, Solution
from pages.ui.reports import FOLDED, Money
from services.jobs import Job

Locks = tuple[tuple[Key, Range], ...]
VERBS = ("shove", "call", "overcall")  # by the number of all-ins faced


def _solved(spot: Spot, locks: Locks, best_response: bool, rake: Rake, progress: Progress = None) -> Solution:
    return solve_push_fold(
        spot, locks=dict(locks), best_response=best_response, rake=rake.rate, rake_cap=rake.cap, progress=progress
    )


_solve = Job(_solved, "Solving the table…", slow=True)


def solve(spot: Spot, locks: Locks = (), *, best_response: bool = False, rake: Rake = NO_RAKE) -> Solution:
    """Tables that differ only in names, hero or actions share one solution."""
    return _solve(spot.before_the_deal(), locks, best_response and bool(locks), rake)


def unit(spot: Spot, model: str) -> Money:
    """How values are written under a model."""
    return Money.of(spot) if model in ("icm", "bounties") else Money("chips", 2 if spot.stacks.max() < 1000 else 0)


def facing(spot: Spot, turn: Key) -> str:
    """What a seat faces, as plain text: “first in”, or “against Amber and Coral”."""
    return f"against {' and '.join(spot.names[seat] for seat in turn[1])}" if turn[1] else "first in"


def decision(spot: Spot, turn: Key) -> str:
    """Such as “BB calls CO”."""
    position = spot.seating.positions
    return f"{position[turn[0]]} {VERBS[len(turn[1])]}s {' and '.join(position[seat] for seat in turn[1])}".strip()


def seat_notes(spot: Spot, turn: Key) -> dict[int, str]:
    """Who has folded and who is all-in, when a seat decides."""
    (seat, entered), order, posted = turn, spot.seating.acting_order, spot.posted()
    folded = dict.fromkeys(order[: order.index(seat)], FOLDED)
    return folded | {other: "all-in" for other in order if other in entered or not posted.behind(other)}
