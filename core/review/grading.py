"""What one of the hero's decisions cost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from ..analysis.all_in.verdict import best_options
from ..basics.arrays import Progress
from ..basics.errors import InputError
from ..hands.actions import ACTION_TYPES, Action
from ..preflop.game import Game
from ..preflop.rounds import solve
from ..preflop.solution import Solution
from ..preflop.solved_tree import CLOSE_BIG_BLINDS, SolvedTree
from . import reasons
from .choices import Choice
from .screening import Look, Screening
from .shortcuts import from_first_entrant
from .thresholds import ROUGH_THRESHOLD, assumptions, mistake_thresholds

SOLVER = 2  # raise it in any release whose solver would grade otherwise, so that saved grades are marked as old
_NEARLY_SETTLED = 4  # times the target gap
_SHORT_TABLE = 3  # players, up to which the whole table is as quick to solve as a part
_UNSETTLED = "The solver did not converge on this hand, so it gives no verdict."


@dataclass(frozen=True)
class Grade:
    """The solver's judgement of one choice. Its fields are the keys of a grade in a saved review."""

    cost: float | None = None  # in big blinds, against the best play
    reason: str = ""  # why there is no cost
    worth: float = 0  # of a big blind, in money or chips
    best: Action | None = None
    mistake: bool = False  # the cost is beyond the solver's own error
    warnings: tuple[str, ...] = ()  # the solver's. With any, it takes a larger cost to be a mistake
    why: str = ""  # a sentence, from the solve's figures, on what makes the best play best
    mix: tuple[float, ...] = ()  # how often the equilibrium takes each of `ACTION_TYPES` with the hero's cards
    solver: int = SOLVER
    is_unconfirmed: bool = False  # a mistake whose figures are not yet the whole table's

    @property
    def is_old(self) -> bool:
        """Whether it is from the solver of an earlier release."""
        return self.solver < SOLVER


def grade(choice: Choice, progress: Progress = None) -> Grade:
    """Grade a decision before the flop, solving no more of the table than its verdict needs.

    The hand is solved from the first player to enter, and only until the play is clearly sound. A mistake that this
    finds is still to `confirm`, unless the table is so short that all of it was solved.
    """
    if reason := choice.why_not_graded:
        return Grade(reason=reason)
    try:
        game, move = choice.game()
        part = from_first_entrant(game, choice.state.history)
        solve_fully: Callable[[Game], SolvedTree] = partial(solve, progress=progress)
        if not game.kinds:
            screening = Screening(choice, part, move, progress)
            for look in screening.looks():
                if look.is_sound[choice.hand]:
                    return _sound(look, move, choice)
            solve_fully = screening.finish
        if len(game.start.order) > _SHORT_TABLE:
            in_part = _graded(Solution(solve_fully(part), (), solve_fully), move, choice)
            if in_part.cost is not None:
                return replace(in_part, is_unconfirmed=in_part.mistake)
    except InputError as problem:
        return Grade(reason=str(problem))
    return _at_the_whole_table(choice, progress)


def confirm(choice: Choice, mistake: Grade, progress: Progress = None) -> Grade:
    """Grade a mistake again by the whole table's solve, so that its figures are those of the other pages.

    That takes the longest of all. If it gives no verdict, the first one stands.
    """
    in_full = _at_the_whole_table(choice, progress)
    return replace(mistake, is_unconfirmed=False) if in_full.cost is None else in_full


def _at_the_whole_table(choice: Choice, progress: Progress) -> Grade:
    solve_fully = partial(solve, progress=progress)
    try:
        game, move = choice.game()
        return _graded(Solution(solve_fully(game), (), solve_fully), move, choice, is_final=True)
    except InputError as problem:
        return Grade(reason=str(problem))


def _sound(look: Look, move: Action, choice: Choice) -> Grade:
    """The verdict of a rough solve that has found a play sound."""
    decision = look.decision
    hand = choice.hand
    worth = decision.solved.game.big_blind_value
    values = decision.values[:, hand] / worth
    taken = decision.options.index(move)
    # It cannot tell close plays apart, and one that it has a hair ahead may be well behind in the end.
    best = taken if values.max() - values[taken] < CLOSE_BIG_BLINDS else int(values.argmax())
    return Grade(
        cost=float(values[best] - values[taken]),
        worth=worth,
        best=decision.options[best],
        warnings=assumptions(choice, decision),
        why=reasons.by_a_quick_solve(decision, hand, taken),
        mix=_mix(decision.options, look.frequencies[:, hand]),
    )


def _graded(solution: Solution, move: Action, choice: Choice, *, is_final: bool = False) -> Grade:
    """The verdict of one solve. A mistake is explained in full only where no larger solve is to follow."""
    decision = solution.decision(choice.state.history)
    values = decision.values[:, choice.hand] / solution.big_blind_value
    taken = decision.options.index(move)
    best = int(values.argmax())
    cost = float(values[best] - values[taken])
    assumed = assumptions(choice, decision)
    # A solve that stops a little short can still pass a cheap play, but cannot fault one.
    is_cheap = cost <= (ROUGH_THRESHOLD if assumed else CLOSE_BIG_BLINDS)
    allowed = _NEARLY_SETTLED if is_cheap else 1
    if any(solved.shortfall > allowed * solved.target for solved in (solution.whole, decision.solved)):
        return Grade(reason=_UNSETTLED)
    warnings = (*solution.warnings_at(choice.state), *assumed)
    threshold = ROUGH_THRESHOLD if warnings else mistake_thresholds(choice, decision, taken)[choice.hand]
    is_mistake = bool(cost > threshold) and taken not in best_options(decision, choice.hand)

    explain = reasons.before_the_flop if is_mistake and is_final else reasons.by_margin
    sentences = [explain(decision, choice.hand, taken), reasons.about_the_read(decision, choice.hand)]
    return Grade(
        cost=cost,
        worth=solution.big_blind_value,
        best=decision.options[best],
        mistake=is_mistake,
        warnings=warnings,
        why=" ".join(sentences).strip(),
        mix=_mix(decision.options, decision.frequencies[:, choice.hand]),
    )


def _mix(options: Iterable[Action], frequencies: Iterable[float]) -> tuple[float, ...]:
    """The frequencies added up by type, so that raises of every size count as one."""
    totals = dict.fromkeys(ACTION_TYPES, 0.0)
    for option, frequency in zip(options, frequencies, strict=True):
        totals[option.type] += float(frequency)
    return tuple(round(total, 4) for total in totals.values())
