"""Exact ICM beside pokerkit and Monte Carlo, and the risk table inside a field."""

import tracemalloc
from functools import partial

import numpy as np
from pokerkit import calculate_icm

from core import Spot, icm_equity, icm_monte_carlo, risk_table
from core.basics.arrays import Floats

from .timing import median_seconds, report


def event(players: int, paid: int) -> tuple[Floats, Floats]:
    """Log-normal stacks, and prizes that fall as one over the place."""
    return np.random.default_rng(players).lognormal(10, 0.7, players), 1e6 / np.arange(1, paid + 1)


def main() -> None:
    """Print the timings."""
    for paid in (9, 3):
        stacks, prizes = event(9, paid)
        ours = median_seconds(partial(icm_equity, stacks, prizes), 501)
        theirs = median_seconds(partial(calculate_icm, prizes.tolist(), stacks.tolist()), 5)
        report(f"9 players, {paid} paid", ours, f"pokerkit {1000 * theirs:,.2f} ms, {theirs / ours:,.1f} times as long")

    for players, paid in ((1_000, 150), (10_000, 1_500), (100_000, 15_000), (100_000, 100_000)):
        work = partial(icm_equity, *event(players, paid))
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        report(f"{players:,} players, {paid:,} paid", median_seconds(work), f"peak allocation {peak / 1e6:.0f} MB")

    for players, paid in ((9, 9), (1_000, 150)):
        stacks, prizes = event(players, paid)
        sample = partial(icm_monte_carlo, stacks, prizes, trials=10_000, rng=1)
        error = np.median(sample().standard_error / icm_equity(stacks, prizes))
        report(
            f"Monte Carlo, {players:,} players, 10,000 trials", median_seconds(sample, 5), f"median error {error:.1%}"
        )

    stacks, prizes = event(1_000, 150)
    listed = [{"stack": stack} for stack in stacks]
    spot = Spot.from_dict({"version": 1, "players": listed[:9], "others": listed[9:], "payouts": prizes.tolist()})
    report("Risk table, 9 seats in 1,000 players, 150 paid", median_seconds(partial(risk_table, spot)))


if __name__ == "__main__":
    main()
