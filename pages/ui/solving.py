"""The push/fold solver, for every page that uses it, and its decisions in words."""

from core import Range, Spot
from core.hands.rake import NO_RAKE, Rake
from core.preflop.solution import Key, Solution
from core.valuation.heads import Heads
from pages.ui import results
from pages.ui.formatting import Money
from pages.ui.progress import Progress

MODEL_NAMES = {"chips": "Chips", "icm": "ICM", "bounties": "ICM with bounties", "utility": "Power utility"}
VERBS = ("shove", "call", "overcall")  # by the number of all-ins faced


def solve(
    spot: Spot, locks: tuple[tuple[Key, Range], ...] = (), *, best_response: bool = False, rake: Rake = NO_RAKE
) -> Solution:
    """With a progress bar, unless it is remembered."""
    with Progress("Solving the table…") as progress:
        return results.equilibrium(spot.before_the_deal(), locks, best_response and bool(locks), rake, progress)


def by_model(spot: Spot) -> dict[str, Spot]:
    """The spot in chips, then under each way of valuing that differs from chips. The last counts everything."""
    spots = {"chips": spot.in_chips()}
    if spot.prizes.any():
        spots["icm"] = spot.without_bounties()
    if Heads.of(spot).pool:
        spots["bounties"] = spot
    return spots


def unit(spot: Spot, model: str) -> Money:
    """How values are written under a model."""
    return Money.of(spot) if model in ("icm", "bounties") else Money("chips", 2 if spot.stacks.max() < 1000 else 0)


def situation(spot: Spot, turn: Key, *, by_name: bool = False) -> str:
    """What a seat faces, as plain text: “first in”, or “against CO and BTN”."""
    names = dict(enumerate(spot.names)) if by_name else spot.seating.positions
    return f"against {' and '.join(names[seat] for seat in turn[1])}" if turn[1] else "first in"


def decision(spot: Spot, turn: Key) -> str:
    """Such as “BB calls CO”."""
    position = spot.seating.positions
    return f"{position[turn[0]]} {VERBS[len(turn[1])]}s {' and '.join(position[seat] for seat in turn[1])}".strip()
