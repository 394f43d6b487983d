"""The work that can be sent to another machine: solves and reviews. A worker there runs nothing else."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.analysis.cash.buy_ins import Curve, buy_in_curve
from core.analysis.cash.table import CashTable
from core.analysis.orbit import orbit_values
from core.analysis.seat_values import values_by_model
from core.basics.arrays import Progress
from core.postflop.game import Game as PostflopGame
from core.postflop.street import SolvedStreet
from core.postflop.street_solver import sketch_street, solve_street
from core.postflop.surprises import Surprise
from core.preflop.game import Game
from core.preflop.rounds import solve
from core.preflop.solved_tree import SolvedTree
from core.preflop.stack_chart import stack_chart
from core.review.grading import confirm, grade
from core.review.luck import hand_values

from .progress import report_progress

SOLVING = "Solving the table…"


def solve_with_interim(game: Game, progress: Progress = None) -> SolvedTree:
    """Solve a preflop game, and report rough solutions on the way."""
    return solve(game, progress, partial(report_progress, SOLVING, None))


def solve_street_with_interim(
    game: PostflopGame, surprise: Surprise | None = None, progress: Progress = None
) -> SolvedStreet:
    """Solve a postflop game, and report rough streets on the way. Only the first street is small enough to return."""
    return solve_street(game, surprise, progress, partial(report_progress, "", None))


def buy_in_curve_with_interim(table: CashTable, buy_ins: tuple[float, ...], progress: Progress = None) -> Curve:
    """Solve a cash table at each buy-in. A rough curve is reported first, and again as each is solved in full."""
    return buy_in_curve(table, buy_ins, progress, partial(report_progress, "", None))


_TASKS: tuple[Callable[..., Any], ...] = (
    solve_with_interim,
    solve,
    solve_street_with_interim,
    solve_street,
    sketch_street,
    stack_chart,
    buy_in_curve_with_interim,
    buy_in_curve,
    grade,
    confirm,
    hand_values,
    values_by_model,
    orbit_values,
)
TASKS = {task.__name__: task for task in _TASKS}
