"""The solver's speed and gap. Give a number of deals, such as 20000000, to check it over whole tables too."""

import sys
from dataclasses import replace
from functools import partial

from core import Spot, solve_push_fold
from core.hands.actions import Blinds
from core.spots.parts import Player
from pages.ui.kit.presets import FINAL_TABLE, PRESETS

from .timing import median_seconds, report
from .whole_deals import deal_whole_tables


def level_table(seats: int, ante: float) -> Spot:
    """Ten big blinds each, in chips."""
    return Spot((Player(10),) * seats, blinds=Blinds(0.5, 1, ante))


def shortened(spot: Spot, times: float) -> Spot:
    """The same table at higher blinds."""
    assert spot.blinds
    level = spot.blinds
    return replace(
        spot, blinds=replace(level, small=level.small * times, big=level.big * times, ante=level.ante * times)
    )


CASES = {
    "Heads-up, 10 bb, chips": level_table(2, 0),
    "Four-handed bubble": PRESETS["Sit-and-go bubble"],
    "Six-handed, 10 bb, chips": level_table(6, 0.125),
    "Six-handed progressive knockout": shortened(PRESETS["Progressive knockout final table"], 3),
    "Eight-handed satellite": PRESETS["Satellite"],
    "Nine-handed, 10 bb, chips": level_table(9, 0.125),
    "Nine-handed final table": shortened(FINAL_TABLE, 2),
    "Nine-handed in a field of 1,000": shortened(PRESETS["Money bubble of a big event"], 2),
}


def main() -> None:
    """Print a row for each case."""
    for case, spot in CASES.items():
        solution = solve_push_fold(spot)
        note = f"gap {solution.gap / solution.big_blind_value:.6f} bb"
        if sys.argv[1:]:
            dealt = deal_whole_tables(spot, solution, int(sys.argv[1]))
            error = abs(dealt.values - solution.values).max() / solution.big_blind_value
            note += f"; dealt: {dealt.gains_held_out.max():.4f} to {dealt.gains_in_hindsight.max():.4f} bb"
            note += f", values within {error:.4f} bb"
        report(case, median_seconds(partial(solve_push_fold, spot), runs=5), note)


if __name__ == "__main__":
    main()
