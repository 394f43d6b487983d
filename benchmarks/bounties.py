"""The bounty pool's closed forms and simulations."""

from functools import partial

from core import pko_pool_range
from core.analysis.bounties.simulation import KNOCKOUTS, simulate_progressive

from .timing import median_seconds, report


def main() -> None:
    """Print the timings."""
    report("Closed-form curves, 100,000 entries", median_seconds(partial(pko_pool_range, 100_000, 50)))
    for knockouts in KNOCKOUTS:
        work = partial(simulate_progressive, 1000, 50, knockouts=knockouts, runs=1000, rng=1)
        report(f"1,000 entries × 1,000 tournaments, {knockouts} knockouts", median_seconds(work, 5))


if __name__ == "__main__":
    main()
