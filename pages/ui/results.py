"""Results from `core`, remembered across reruns. They are read-only, so visitors can share them."""

from functools import lru_cache

from core import Spot, risk, standings
from core.icm import monte_carlo, place_groups

_remembered = lru_cache(maxsize=16)

standings_of = _remembered(standings.standings)
risk_table = _remembered(risk.risk_table)


@_remembered
def finishes(spot: Spot) -> place_groups.PlaceGroups:
    """Everyone's chance of each place or group of places."""
    return place_groups.place_groups(spot.stacks, len(spot.prizes))


@_remembered
def estimates(spot: Spot, trials: int, seed: int) -> list[monte_carlo.Estimate]:
    """A Monte Carlo run, read off as it goes."""
    steps = 60 if len(spot.stacks) <= 2_000 else 12
    return monte_carlo.converging_estimates(spot.stacks, spot.prizes, trials=trials, steps=steps, rng=seed)
