"""What one of the hero's decisions cost."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from ..analysis.all_in.verdict import best_options
from ..analysis.all_in.whose_turn import state_after_actions
from ..basics.arrays import Progress
from ..basics.errors import InputError
from ..cards.deck import COMBO_INDEX, HAND_OF_COMBO, HANDS
from ..cards.strength import best_first
from ..hands.actions import ACTION_TYPES, Action
from ..hands.state import HandState
from ..preflop.game import Game
from ..preflop.kinds import Kind
from ..preflop.menu import canonical, is_all_in, play
from ..preflop.rounds import solve
from ..preflop.sizes import Sizes
from ..preflop.solution import Solution
from ..preflop.solved_tree import CLOSE_BIG_BLINDS, SolvedTree
from ..spots.spot import Spot
from . import reasons
from .screening import Look, Screening
from .shortcuts import from_first_entrant

SOLVER = 2  # raise it in any release whose solver would grade otherwise, so that saved grades are marked as old
DEEPEST = 125  # big blinds in play, up to which the solver's accuracy is known
# By the big blinds in play: a cost that under 1% of other solvers' correct plays pass. See `docs/benchmarks.md`.
_FLOP_THRESHOLDS = {30: 0.15, DEEPEST: 0.2}
_ROUGH_THRESHOLD = 0.5  # big blinds: the least cost that is a mistake when a grade is rough
_OFTEN_SEES_A_FLOP = 0.05  # from this chance on, an option's value rests on the flop model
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
    is_unconfirmed: bool = False  # a mistake that the whole table's solve was not asked to confirm

    @property
    def is_old(self) -> bool:
        """Whether it is from the solver of an earlier release."""
        return self.solver < SOLVER


@dataclass(frozen=True)
class Choice:
    """What the hero played at one spot, which is all that a grade depends on. `spot` has the actions before it."""

    spot: Spot
    played: Action
    opponents: Kind | None = field(default=None, kw_only=True)  # what all the others are assumed to be

    @property
    def state(self) -> HandState:
        """The hand as the hero saw it."""
        return state_after_actions(self.spot)

    @property
    def hand(self) -> int:
        """The index of the hero's cards among the 169 starting hands."""
        return int(HAND_OF_COMBO[COMBO_INDEX[self.spot.hero_cards]])

    @cached_property
    def depth(self) -> float:
        """The effective stack: the most that the hero could lose to anyone still in the hand, in big blinds."""
        assert self.spot.blinds
        players = self.spot.players
        hero = self.played.seat
        largest = max(players[seat].stack for seat in self.state.betting.live if seat != hero)
        return min(players[hero].stack, largest) / self.spot.blinds.big

    @property
    def is_rough(self) -> bool:
        """Whether deep play after the flop could change the answer."""
        return self.depth > DEEPEST and self.state.may_raise

    @property
    def why_not_graded(self) -> str:
        """The reason that it cannot be graded. Empty if it can."""
        faces_an_all_in = any(not self.state.betting.behind(action.seat) for action in self.spot.actions)
        if self.depth <= DEEPEST or faces_an_all_in or not self.state.may_raise:
            return ""
        return f"Over {DEEPEST} big blinds in play, which is deeper than the solver has been checked."

    @property
    def suspicion(self) -> float:
        """How likely a mistake looks: more for a good hand folded, a poor one played, or a pot with more bets."""
        weakness = int(np.flatnonzero(best_first() == self.hand)[0]) / HANDS  # from 0 for aces to 1
        oddness = 1 - 2 * weakness if self.played.type == "fold" else 0.6 + weakness
        bets = sum(action.type != "fold" for action in self.spot.actions)
        return oddness + 0.1 * bets

    def game(self) -> tuple[Game, Action]:
        """The game that All-in solves for the spot, with the hero's own move as an option; and that option."""
        game = Game.of(self.spot, Sizes()).with_actions_of(self.spot)
        if self.opponents:
            others = set(self.state.order) - {self.played.seat}
            game = game.with_kinds(dict.fromkeys(others, self.opponents), self.played.seat)
        state = game.menu.state_after(self.state.history)
        move = canonical(state, self.played)
        if move.to and is_all_in(state, move):
            move = state.legal_actions()[-1]  # a raise that covers everyone is as good as all-in
        return replace(game, menu=game.menu.with_line(play(state, move).history)), move


def grade(choice: Choice, progress: Progress = None, *, confirms: bool = True) -> Grade:
    """Grade a decision before the flop, solving no more of the table than its verdict needs.

    The hand is solved from the first player to enter, and only until the play is clearly sound. A mistake is then
    confirmed by the whole table's solve, so that its figures are those of the other pages. That takes the longest, so
    turn `confirms` off for a case whose figures are never shown.
    """
    if reason := choice.why_not_graded:
        return Grade(reason=reason)
    line = choice.state.history
    try:
        game, move = choice.game()
        part = from_first_entrant(game, line)
        solve_fully: Callable[[Game], SolvedTree] = partial(solve, progress=progress)
        if not game.kinds:
            screening = Screening(part, line, move, partial(mistake_threshold, choice), progress)
            for look in screening.looks():
                if look.is_sound[choice.hand]:
                    return _sound(look, move, choice.hand)
            solve_fully = screening.finish
        if len(game.start.order) <= _SHORT_TABLE:
            part = game
        in_part = _graded(Solution(solve_fully(part), (), solve_fully), move, choice)
        if in_part.cost is not None and not in_part.mistake:
            return in_part
        if in_part.mistake and not confirms:
            return replace(in_part, is_unconfirmed=True)
        in_full = _graded(Solution(solve_fully(game), (), solve_fully), move, choice, is_final=True)
    except InputError as problem:
        return Grade(reason=str(problem))
    return in_part if in_full.cost is None else in_full


def _sound(look: Look, move: Action, hand: int) -> Grade:
    """The verdict of a rough solve that has found a play sound."""
    decision = look.decision
    worth = decision.solved.game.big_blind_value
    values = decision.values[:, hand] / worth
    taken = decision.options.index(move)
    return Grade(
        cost=float(values.max() - values[taken]),
        worth=worth,
        best=decision.options[int(values.argmax())],
        why=reasons.by_margin(decision, hand, taken, is_rough=True),
        mix=_mix(decision.options, look.frequencies[:, hand]),
    )


def _graded(solution: Solution, move: Action, choice: Choice, *, is_final: bool = False) -> Grade:
    """The verdict of one solve. A mistake is explained in full only where no larger solve is to follow."""
    decision = solution.decision(choice.state.history)
    values = decision.values[:, choice.hand] / solution.big_blind_value
    taken = decision.options.index(move)
    best = int(values.argmax())
    cost = float(values[best] - values[taken])
    # A solve that stops a little short can still pass a play that costs next to nothing, but cannot fault one.
    allowed = _NEARLY_SETTLED if cost <= CLOSE_BIG_BLINDS else 1
    if any(solved.shortfall > allowed * solved.target for solved in (solution.whole, decision.solved)):
        return Grade(reason=_UNSETTLED)
    warnings = solution.warnings_at(choice.state)
    threshold = _ROUGH_THRESHOLD if warnings else mistake_threshold(choice, float(decision.flops[[best, taken]].max()))
    is_mistake = cost > threshold and taken not in best_options(decision, choice.hand)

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


def mistake_threshold(choice: Choice, chance_of_a_flop: float) -> float:
    """The cost, in big blinds, that the solver's own error could explain. Only a larger one is a mistake."""
    if choice.is_rough:
        return _ROUGH_THRESHOLD
    if chance_of_a_flop <= _OFTEN_SEES_A_FLOP:
        return CLOSE_BIG_BLINDS
    for depth, threshold in _FLOP_THRESHOLDS.items():
        if choice.depth <= depth:
            return threshold
    return _ROUGH_THRESHOLD


def _mix(options: Iterable[Action], frequencies: Iterable[float]) -> tuple[float, ...]:
    """The frequencies added up by type, so that raises of every size count as one."""
    totals = dict.fromkeys(ACTION_TYPES, 0.0)
    for option, frequency in zip(options, frequencies, strict=True):
        totals[option.type] += float(frequency)
    return tuple(round(total, 4) for total in totals.values())
