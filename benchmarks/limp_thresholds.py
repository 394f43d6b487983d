"""How far a grade behind a limp can be trusted: `python -m benchmarks.limp_thresholds`.

Review puts a limper on the hands that lose least by limping. Here the limper holds another range, and the later players
know it and play perfectly. Review's solve then prices their plays. Any cost is Review's own error.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core import Range, Spot
from core.basics.arrays import Floats
from core.cards.multiway import DEALT
from core.cards.strength import share_as_good
from core.hands.actions import Action
from core.preflop.game import Game
from core.preflop.rounds import solve
from core.preflop.sizes import Sizes
from core.preflop.solution import Solution
from core.review.shortcuts import from_first_entrant

# Stacks in big blinds, prizes, and how many fold before the limp.
_TABLES: tuple[tuple[list[int], list[int], int], ...] = (
    ([15, 20, 12, 25, 18, 22], [50, 30, 20], 1),
    ([25] * 6, [], 0),
    ([40, 30, 55, 35, 45, 60], [50, 30, 20], 2),
    ([50] * 6, [], 1),
    ([100] * 6, [], 1),
)
_THRESHOLDS = (0.15, 0.2, 0.5)


def between(best: float, worst: float) -> Range:
    """The hands outside the `best` share of all, and inside the `worst`."""
    shares = share_as_good()
    return Range.of_hands(((shares > best) & (shares <= worst)).astype(np.float64))


def limping_ranges() -> dict[str, Range]:
    """Some ways to limp, from tight to loose."""
    return {
        "Small pairs and suited hands": Range.parse("22-88, A2s-A9s, KTs, QTs, JTs, T9s, 98s, 87s, 76s, 65s"),
        "The best 30%, aces too": between(0, 0.3),
        "From the best 8% to 40%": between(0.08, 0.4),
        "From the best 15% to 70%": between(0.15, 0.7),
    }


def priced_plays(stacks: list[int], prizes: list[int], folds: int) -> Iterator[tuple[str, Floats, Floats]]:
    """For each way to limp and each later seat, once those between have folded: the plays' costs and their weights."""
    players = [{"stack": stack} for stack in stacks]
    payouts = [{"places": 1, "prize": prize} for prize in prizes]
    blinds = {"small": 0.5, "big": 1, "ante": 0.125}
    spot = Spot.from_dict({"version": 1, "players": players, "blinds": blinds, "payouts": payouts})
    game = Game.of(spot, Sizes())
    order = game.start.order
    line = (*(Action(seat, "fold") for seat in order[:folds]), Action(order[folds], "call"))
    part = from_first_entrant(replace(game, menu=game.menu.with_line(line)), line)
    graded = Solution(solve(part))
    for name, hands in limping_ranges().items():
        real = Solution(solve(part.with_lock(line[:-1], line[-1], hands)))
        for later in range(folds + 1, len(order)):
            to_seat = (*line, *(Action(seat, "fold") for seat in order[folds + 1 : later]))
            values = graded.decision(to_seat).values / graded.big_blind_value
            yield name, (values.max(axis=0) - values).ravel(), (real.decision(to_seat).frequencies * DEALT).ravel()


def report() -> None:
    """A row for each way to limp, and one for all."""
    groups = defaultdict(list)
    for table in _TABLES:
        for name, *play in priced_plays(*table):
            groups[name].append(play)
    groups["All"] = [play for plays in groups.values() for play in plays]
    for name, plays in groups.items():
        costs, weights = np.concatenate(plays, axis=1)
        rare = np.quantile(costs, 0.99, weights=weights, method="inverted_cdf")
        passing = [f"{weights[costs > each].sum() / weights.sum():.1%} pass {each}" for each in _THRESHOLDS]
        print(f"{name}, {len(plays)} decisions: 1% cost over {rare:.2f} bb. {', '.join(passing)}.")


if __name__ == "__main__":
    report()
