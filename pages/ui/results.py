"""Results from `core`, remembered across reruns. They are read-only, so visitors can share them."""

from functools import lru_cache

from core import Range, Spot, calls, risk, standings
from core.all_in import decision
from core.arrays import Progress
from core.bounties import field_sizes, mystery, simulation, what_ifs
from core.cards import equity
from core.cash import buy_ins, side_pot
from core.hands.rake import Rake
from core.icm import monte_carlo, place_groups
from core.payouts import publish
from core.push_fold import solve, stack_chart
from core.push_fold.solution import Key, Solution
from core.push_fold.tree import Tree
from core.utility import samples, sweeps

_remembered = lru_cache(maxsize=16)

standings_of = _remembered(standings.standings)
risk_table = _remembered(risk.risk_table)
price_call = _remembered(calls.price_call)
by_bounty_size = _remembered(what_ifs.by_bounty_size)
by_bounty_share = _remembered(what_ifs.by_bounty_share)
by_stage = _remembered(what_ifs.by_stage)
simulate_progressive = _remembered(simulation.simulate_progressive)
simulate_envelopes = _remembered(mystery.Envelopes.simulate)
compare_field_sizes = _remembered(field_sizes.compare_field_sizes)
parse_range = lru_cache(maxsize=256)(Range.parse)
game = _remembered(decision.Game.of)
decide = _remembered(decision.decide)
sensitivity = _remembered(decision.sensitivity)
by_aggression = _remembered(side_pot.by_aggression)
before_and_after_a_fold = _remembered(equity.before_and_after_a_fold)
buy_in = lru_cache(maxsize=64)(buy_ins.buy_in)
tree = _remembered(Tree.of)
chart_of = _remembered(stack_chart.stack_chart)
design = _remembered(publish.design)
across_players = _remembered(samples.across_players)
own_stack = _remembered(samples.own_stack)
gamma_by_players_left = _remembered(sweeps.by_players_left)
gamma_by_steepness = _remembered(sweeps.by_steepness)


@_remembered
def equilibrium(
    spot: Spot, locks: tuple[tuple[Key, Range], ...], best_response: bool, rake: Rake, progress: Progress
) -> Solution:
    """A solved table. Pages go through `solving.solve`."""
    return solve.solve_push_fold(
        spot, locks=dict(locks), best_response=best_response, rake=rake.rate, rake_cap=rake.cap, progress=progress
    )


@_remembered
def finishes(spot: Spot) -> place_groups.PlaceGroups:
    """Everyone's chance of each place or group of places."""
    return place_groups.place_groups(spot.stacks, len(spot.prizes))


@_remembered
def estimates(spot: Spot, trials: int, seed: int) -> list[monte_carlo.Estimate]:
    """A Monte Carlo run, read off as it goes."""
    steps = 36 if len(spot.stacks) <= 2_000 else 12
    return monte_carlo.converging_estimates(spot.stacks, spot.prizes, trials=trials, steps=steps, rng=seed)
