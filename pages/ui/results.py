"""Results from `core`, remembered across reruns. They are read-only, so visitors can share them."""

from core import Range, Spot
from core.analysis import calls, risk, standings
from core.analysis.all_in import decision
from core.analysis.bounties import field_sizes, mystery, simulation, what_ifs
from core.analysis.cash import buy_ins, side_pot
from core.analysis.payouts import publish
from core.analysis.utility import samples, sweeps
from core.basics.arrays import Progress
from core.cards import equity
from core.hands.rake import Rake
from core.icm import monte_carlo, place_groups
from core.preflop import solve, stack_chart
from core.preflop.solution import Key, Solution
from core.preflop.tree import Tree
from pages.ui.hosting.work import remembered

_QUICK_FINISHES = 200_000


def _equilibrium(
    spot: Spot, locks: tuple[tuple[Key, Range], ...], best_response: bool, rake: Rake, progress: Progress
) -> Solution:
    return solve.solve_push_fold(
        spot, locks=dict(locks), best_response=best_response, rake=rake.rate, rake_cap=rake.cap, progress=progress
    )


def _finishes(spot: Spot) -> place_groups.PlaceGroups:
    return place_groups.place_groups(spot.stacks, len(spot.prizes))


def _estimates(spot: Spot, trials: int, seed: int) -> list[monte_carlo.Estimate]:
    steps = 36 if len(spot.stacks) <= 2_000 else 12
    return monte_carlo.converging_estimates(spot.stacks, spot.prizes, trials=trials, steps=steps, rng=seed)


def estimates(spot: Spot, trials: int, seed: int) -> list[monte_carlo.Estimate]:
    """A Monte Carlo run, read off as it goes."""
    return remembered(_estimates, queued=trials * len(spot.stacks) > _QUICK_FINISHES)(spot, trials, seed)


# Quick, except in a large field, for which the whole page takes a turn.
standings_of = remembered(standings.standings)
finishes = remembered(_finishes)
risk_table = remembered(risk.risk_table)
price_call = remembered(calls.price_call)
by_bounty_size = remembered(what_ifs.by_bounty_size)
parse_range = remembered(Range.parse)
game = remembered(decision.Game.of)
decide = remembered(decision.decide)
tree = remembered(Tree.of)
across_players = remembered(samples.across_players)
own_stack = remembered(samples.own_stack)

# Solves, sweeps and simulations.
equilibrium = remembered(_equilibrium, queued=True)  # pages go through `solving.solve`
chart_of = remembered(stack_chart.stack_chart, queued=True)
buy_in = remembered(buy_ins.buy_in, queued=True)
sensitivity = remembered(decision.sensitivity, queued=True)
by_aggression = remembered(side_pot.by_aggression, queued=True)
before_and_after_a_fold = remembered(equity.before_and_after_a_fold, queued=True)
by_bounty_share = remembered(what_ifs.by_bounty_share, queued=True)
by_stage = remembered(what_ifs.by_stage, queued=True)
simulate_progressive = remembered(simulation.simulate_progressive, queued=True)
simulate_envelopes = remembered(mystery.Envelopes.simulate, queued=True)
compare_field_sizes = remembered(field_sizes.compare_field_sizes, queued=True)
design = remembered(publish.design, queued=True)
gamma_by_players_left = remembered(sweeps.by_players_left, queued=True)
gamma_by_steepness = remembered(sweeps.by_steepness, queued=True)
