"""Solving a game to its end, and keeping only its first street."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..basics.arrays import Progress
from .budget import street_tree
from .game import Game
from .payoffs import Payoffs
from .schedule import iterate_until
from .sketches import SKETCH_ITERATIONS, sketched_game
from .solver import Measurement, Solver, solver_for
from .solver_points import SolverPoint
from .starting_ranges import StartingRanges
from .street import SolvedStreet, Stage, Strategy
from .surprises import Surprise

# The schedule's own measurements can be far apart, so there are more for whoever is watching. They change no result.
_FIRST_SHOWING = 24  # iterations
_SHOWINGS_APART = 1.45  # as a ratio of iterations


def solve_street(
    game: Game,
    surprise: Surprise | None = None,
    progress: Progress = None,
    interim: Callable[[SolvedStreet], object] | None = None,
) -> SolvedStreet:
    """Solve a game from its start, or from a surprise on its first street. `interim` gets rough answers on the way."""
    solver = _solver(game, surprise)

    def shortfall(measured: Measurement) -> float:
        if surprise:
            return surprise.shortfall(game, solver, measured)
        return measured.gap / game.target

    next_showing = float(_FIRST_SHOWING)

    def show(measured: Measurement) -> None:
        nonlocal next_showing
        if interim:
            interim(_kept(game, surprise, solver, measured, "rough"))
            next_showing = max(next_showing, _SHOWINGS_APART * solver.iterations)

    def after_iteration(done: float) -> None:
        if progress:
            progress(done)
        if interim and solver.iterations > next_showing:
            show(solver.measure())

    measured = iterate_until(solver, shortfall, after_iteration, show)
    return _kept(game, surprise, solver, measured, "final")


def sketch_street(game: Game, surprise: Surprise | None = None, progress: Progress = None) -> SolvedStreet:
    """A first look, with every hand and every option of the first street, but little of what comes after it."""
    lean = sketched_game(game, surprise.path if surprise else ())
    solver = _solver(lean, surprise)
    while solver.iterations < SKETCH_ITERATIONS:
        solver.iterate()
        if progress:
            progress(solver.iterations / SKETCH_ITERATIONS)
    return replace(_kept(lean, surprise, solver, solver.measure(), "sketch"), converged=False)


def _solver(game: Game, surprise: Surprise | None) -> Solver:
    root = street_tree(game)
    payoffs = Payoffs.of(root, game.seats, game.spot, game.utility, game.rake)
    node = root.after(surprise.path) if surprise else root
    entry = surprise.entry(game) if surprise else StartingRanges(game.weights)
    locks = surprise.locks(game) if surprise else game.locks
    return solver_for(game, node, payoffs, game.board, entry, locks, game.river_step)


def _kept(game: Game, surprise: Surprise | None, solver: Solver, measured: Measurement, stage: Stage) -> SolvedStreet:
    """What a page needs of the solver's tables as they stand."""
    start = surprise.start(solver) if surprise else SolverPoint.at_root(solver, game.start, game.board)
    first, second = (float(solver.payoffs.base[seat]) for seat in game.seats)
    gap = measured.gap / surprise.pots(game) if surprise else measured.gap
    return SolvedStreet(
        stage=stage,
        start_depth=len(start.path),
        gap=gap,
        converged=gap <= (Surprise.target(game) if surprise else game.target),
        iterations=solver.iterations,
        values=(first + measured.values[0], second + measured.values[1]),
        base=(first, second),
        pot_worth=(solver.payoffs.pot_worth(game.seats[0]), solver.payoffs.pot_worth(game.seats[1])),
        reach=np.array(start.reach),
        losses=np.array(start.losses),
        is_safe=surprise is None or stage != "final" or Surprise.is_safe(game, measured),
        strategies=tuple(_strategies(game, start)),
    )


def _strategies(game: Game, start: SolverPoint) -> list[Strategy]:
    """The strategy at each decision before the next card that any pair of hands comes to."""
    strategies = []
    waiting = [start]
    while waiting:
        point = waiting.pop()
        if point.state.is_over or not point.pairs:
            continue
        held = game.weights[point.player] > 0
        strategy = Strategy(
            path=point.path,
            options=point.options,
            locked=point.locked,
            frequencies=point.frequencies[:, held].astype(np.float32),
            values=point.values[:, held],
            equity=point.equity[held].astype(np.float32),
        )
        strategies.append(strategy)
        waiting.extend(point.after(option) for option in range(len(point.options)))
    return strategies
