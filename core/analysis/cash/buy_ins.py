"""A short stack at a real cash table: blinds of ½ and 1, and a buy-in of up to 20 big blinds.

In the agreement, everyone plays push or fold at the short stack's depth. Then the deep stacks keep those ranges, but
hold the betting round of `side_pot` whenever two of them are in against the short stack.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...basics import checks
from ...basics.arrays import Floats, frozen
from ...basics.limits import DEEP_BIG_BLINDS
from ...cards import tables
from ...cards.deck import HANDS
from ...cards.orders import finishing_orders, ranking
from ...hands.actions import Blinds
from ...hands.rake import Rake
from ...hands.settlement import settle
from ...preflop.solution import Solution
from ...preflop.solve import solve_push_fold
from ...preflop.tree import Line
from ...spots.parts import Player
from ...spots.spot import Spot
from .side_pot import DeepStack, betting_round

SEATS = range(3, 10)
USUAL_MINIMUMS = (10, 20)
CURVE_BUY_INS = (1, 2, 3, 5, 7, 10, 15, 20)


@dataclass(frozen=True)
class BuyIn:
    """The short stack's EV in big blinds a hand, by the seat that it is in. Seat 0 has the button."""

    spot: Spot
    solution: Solution
    agreement: Floats
    with_betting: Floats

    @property
    def per_100(self) -> tuple[float, float]:
        """Over whole orbits: under the agreement, and with the deep stacks betting."""
        return 100 * float(self.agreement.mean()), 100 * float(self.with_betting.mean())

    @property
    def free_equity(self) -> Floats:
        """What the deep stacks' betting hands the short stack in each seat."""
        return self.with_betting - self.agreement


def buy_in(depth: float, seats: int, a: DeepStack, b: DeepStack, rake: Rake) -> BuyIn:
    """Of two deep stacks in a pot, `a` is the one that comes first clockwise from the short stack."""
    depth = checks.amount(depth, "The buy-in in big blinds", least=1, most=DEEP_BIG_BLINDS)
    seats = checks.whole(seats, "The number of seats", least=SEATS[0], most=SEATS[-1])
    spot, solution = _agreement(depth, seats, rake)
    agreement = solution.values - depth
    return BuyIn(spot, solution, frozen(agreement), frozen(agreement + _free_equity(solution, a, b, rake)))


@lru_cache(maxsize=32)
def _agreement(depth: float, seats: int, rake: Rake) -> tuple[Spot, Solution]:
    spot = Spot((Player(depth),) * seats, blinds=Blinds(0.5, 1))
    return spot, solve_push_fold(spot, rake=rake.rate, rake_cap=rake.cap)


def _free_equity(solution: Solution, a: DeepStack, b: DeepStack, rake: Rake) -> Floats:
    """The short stack plays for the main pot only, so it matters who folds and not how much is bet."""
    seats = len(solution.values)
    free = np.zeros(seats)
    for (short, _), pots in _three_way_pots(solution).items():
        deals = None
        for line, chance, held in pots:
            near, far = sorted(set(line.seats) - {short}, key=lambda seat: (seat - short) % seats)
            first, second = sorted((near, far), key=lambda seat: (seat - 1) % seats)
            for taken, _, folder in betting_round({near: a, far: b}, first, second):
                hands = {seat: held[seat] * taken[seat] for seat in (near, far)}
                if folder is not None and hands[near].any() and hands[far].any():
                    deals = tables.three_way_for(held[short]) if deals is None else deals
                    by_order = deals @ hands[far] @ hands[near] / max((deals @ held[far] @ held[near]).sum(), 1e-12)
                    free[short] += chance * by_order @ _gain_from_fold(line, (short, near, far), folder, rake)
    return free


def _three_way_pots(solution: Solution) -> dict[tuple[int, bytes], list[tuple[Line, float, dict[int, Floats]]]]:
    """Each line with its chance and ranges, under each of its seats and that seat's range, which is slow to change."""
    pots = defaultdict(list)
    for line, chance in zip(solution.tree.lines, solution.played.chances, strict=True):
        chosen = {turn.seat: solution.frequencies[solution.tree.index[turn]] for turn in line.choices}
        held = {seat: chosen.get(seat, np.ones(HANDS)) for seat in line.seats}
        for seat in line.seats if len(line.seats) == 3 else ():
            pots[seat, held[seat].tobytes()].append((line, float(chance), held))
    return pots


def _gain_from_fold(line: Line, seats: tuple[int, int, int], folder: int, rake: Rake) -> Floats:
    """For each finishing order, what the first of `seats` gains when a deep stack gives up the main pot."""
    won = [
        [settle(line.betting, ranking(order, seats, out), rake).stacks[seats[0]] for order in finishing_orders(3)]
        for out in (folder, None)
    ]
    return np.asarray(np.array(won[0]) - won[1])
