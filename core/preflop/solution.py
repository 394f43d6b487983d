"""A solved hand. It finds the decision that follows any line, and solves a rare one when it is asked for."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from ..basics.arrays import Floats, frozen
from ..basics.errors import InputError
from ..basics.limits import DEEP_BIG_BLINDS
from ..cards.multiway import DEALT, too_narrow_to_model, widths
from ..hands.actions import Action, Actions
from ..hands.state import HandState
from .decision import Decision, game_after
from .game import Game, HandRows
from .menu import Line, canonical, is_all_in, play, while_all_fold
from .rounds import solve
from .sizes import ALL_IN_ONLY, one_of_each_action
from .solved_tree import RARE, SolvedTree

_SELDOM = 0.01  # of the hands that get to a decision
_OFTEN_PASSED = 0.03  # of all deals
_NARROW = 0.02  # of all hands


@dataclass(frozen=True, eq=False)
class _Point:
    """How far a walk along a line has come."""

    solved: SolvedTree  # the solve in use: the whole hand's, or that of a later part
    solved_reach: float  # the share of deals that come to that solve's start
    state: HandState
    ranges: Floats  # (as played, as replied to, with no kinds) × seat × hand
    reach: float  # the share of deals that come here
    follows_a_surprise: bool = False


@dataclass(frozen=True, eq=False)
class Solution:
    """What `solve_preflop` returns. Amounts are in money, or in chips if the spot has no prizes and no bounties.

    A rare line is solved when it is asked for, from the ranges that lead to it, by `solve_part`.
    """

    whole: SolvedTree
    notes: tuple[str, ...] = ()
    solve_part: Callable[[Game], SolvedTree] = solve
    _parts: dict[Game, SolvedTree] = field(default_factory=dict, init=False, repr=False)

    @property
    def big_blind_value(self) -> float:
        """What a big blind is worth. In money, that is its share of what is still played for."""
        return self.whole.game.big_blind_value

    @property
    def values(self) -> Floats:
        """Each seat's value before the cards are dealt."""
        return frozen(self.whole.base + self.whole.values * self.big_blind_value)

    @property
    def gap(self) -> float:
        """The most that any seat gains by changing its unlocked decisions."""
        return self.whole.gap * self.big_blind_value

    @property
    def converged(self) -> bool:
        """Whether the solver met its target."""
        return self.whole.shortfall <= self.whole.target

    @property
    def warnings(self) -> tuple[str, ...]:
        """What to know before trusting the result."""
        return self.warnings_at(self.whole.game.start)

    def warnings_at(self, state: HandState) -> tuple[str, ...]:
        """What to know before trusting one decision. Deep stacks that have folded by then do not count."""
        whole = self.whole
        game = whole.game
        said = []
        if not self.converged:
            said.append(
                f"The solver stopped short: a seat could still gain {whole.shortfall:.4f} big blinds a hand by "
                f"changing, against a target of {whole.target:g}. Treat hands near the edge as uncertain."
            )
        if game.menu.sizes == ALL_IN_ONLY and game.menu.has_blinds and game.depth(state) > DEEP_BIG_BLINDS:
            said.append(
                f"Two or more stacks are over {DEEP_BIG_BLINDS} big blinds. They would often raise small or call, so "
                "push or fold is a rough model for them."
            )
        if whole.passed_over > _OFTEN_PASSED:
            said.append(
                "So many players enter here that not every line could be solved, and the ranges are too wide if more "
                "would join in. Allow fewer limps, calls or sizes."
            )
        narrow_locks = sum(0 < lock.hands.rows[0] @ DEALT < _NARROW for lock in game.locks)
        if (len(game.start.order) > 3 and narrow_locks > 1) or self._faces_three_narrow_ranges(state):
            said.append(
                "The opponents’ ranges are very narrow. Against them, equities in pots of four or more can be several "
                "points out."
            )
        return (*said, *self.notes)

    def _faces_three_narrow_ranges(self, state: HandState) -> bool:
        """Whether three or more opponents are in the pot, with ranges that would need a table of so many players."""
        entered = {action.seat for action in state.history if action.type != "fold"}
        opponents = [seat for seat in state.betting.live if seat in entered and seat != state.actor]
        if len(opponents) < 3 or state.is_over:
            return False
        *_, decision = self.along(state.history)
        ranges = decision.replied_to[opponents]
        return bool(too_narrow_to_model(widths((ranges / (ranges @ DEALT)[:, None]).astype(np.float32))))

    def decision(self, after: Actions = ()) -> Decision:
        """The turn that follows these actions, folds included."""
        *_, last = self.along(self.whole.game.menu.decision_after(after).history)
        return last

    def common(self) -> list[Decision]:
        """The decisions that come up in one deal in a hundred or more, those after the fewest bets first."""
        whole = self.whole
        lines = [line for line, number in whole.lines.items() if whole.chances[whole.options_of(number)].sum() >= RARE]
        lines.sort(key=lambda line: (sum(action.type != "fold" for action in line), len(line)))
        passed: dict[Line, _Point] = {}
        decisions = []
        for line in lines:
            *_, decision = self._along(line, True, passed)
            decisions.append(decision)
        return decisions

    def along(self, line: Line, *, refine: bool = True) -> Iterator[Decision]:
        """The decisions that were solved on the way, then the line's own. Unless `refine`, a rough answer will do."""
        return self._along(line, refine, {})

    def ranges_after(self, line: Line) -> tuple[Floats, bool]:
        """Seat × hand: how often each hand plays as its seat does in the line. Also whether the line is a surprise."""
        passed: dict[Line, _Point] = {}
        list(self._along(line, True, passed))  # the walk fills in `passed`
        return passed[line].ranges[0], passed[line].follows_a_surprise

    def other_options(self, decision: Decision) -> list[Decision]:
        """Each legal kind of action that the decision does not offer, as a decision with only that option."""
        state = decision.state
        menu = self.whole.game.menu
        if not menu.has_blinds:
            return []
        offered = {_action_kind(state, option) for option in decision.options}
        ranges = np.array([decision.ranges] * 3)
        return [
            _decision_at(_Point(self._after_option(decision, action), 0, state, ranges, 0, decision.follows_a_surprise))
            for action in one_of_each_action(state, menu.big_blind)
            if _action_kind(state, action) not in offered
        ]

    def _along(self, line: Line, refine: bool, passed: dict[Line, _Point]) -> Iterator[Decision]:
        """Walk on from the last point of the line that an earlier walk has `passed`."""
        game = self.whole.game
        held = np.array([game.held, game.held, game.without_kinds().held])
        start = (held / held.max(axis=2, keepdims=True)).astype(np.float64)
        passed.setdefault(game.line, _Point(self.whole, 1.0, game.start, start, 1.0))
        first = next(length for length in range(len(line), -1, -1) if line[:length] in passed)
        point = passed[line[:first]]
        for length, action in enumerate((*line[first:], None), start=first):
            passed[line[:length]] = point
            if point.state.is_over:
                return
            number = point.solved.lines.get(point.state.history)
            if number is None and action and action.type == "fold":  # as the solve took this seat to do
                point = replace(point, state=play(point.state, action))
                continue
            if number is None or (refine and number in point.solved.rough):
                part = self._solved(game_after(point.solved.game, point.state.history, *point.ranges[1:]))
                point = replace(point, solved=part, solved_reach=point.reach)
            decision = _decision_at(point)
            yield decision
            if action:
                point = self._after(point, decision, action, refine=refine)

    def _after(self, point: _Point, decision: Decision, action: Action, *, refine: bool) -> _Point:
        """Take one action, and narrow its seat's range to the hands that take it."""
        option = self.whole.game.menu.option_index(point.state, action)
        if option is None:
            raise InputError(
                f"Action {len(point.state.history) + 1} is not among the options that were solved. Put the line in "
                "the spot’s actions, or in the menu."
            )
        solved = point.solved
        number = solved.first_option[solved.lines[point.state.history]] + option
        state = play(point.state, action)
        reach = point.solved_reach * float(solved.chances[number])
        taken = _how_often_taken(solved, number)
        is_a_surprise = _is_a_surprise(decision, option)
        part = None
        if refine and is_a_surprise:
            part = self._after_option(decision, action)
            taken = _how_often_taken(part, 0)
        elif refine and _may_be_bluffed(decision, option, solved.chances[number]) and _has_a_rough_reply(solved, state):
            part = self._after_option(decision, action, taken[1])
            taken[1:] = _how_often_taken(part, 0)[1:]  # the replies are also to the hands that were added

        ranges = point.ranges.copy()
        ranges[:, decision.seat] *= taken
        onward = _Point(solved, point.solved_reach, state, ranges, reach, point.follows_a_surprise or is_a_surprise)
        return replace(onward, solved=part, solved_reach=reach) if part else onward

    def _after_option(self, decision: Decision, action: Action, taken: Floats | None = None) -> SolvedTree:
        """The hand from an action on, solved again. The opponents know which hands take it.

        Those are the ones in `taken`, with any that would gain by joining them. With none, it is those that lose least.
        """
        game = decision.from_here()
        line = decision.state.history
        others = [n for n, option in enumerate(decision.options) if canonical(decision.state, option) != action]
        values = decision.departure.usual_values if decision.departure else decision.values
        best = values[others].max(axis=0) / self.big_blind_value
        part = replace(
            game,
            menu=game.menu.with_options(line, (action,)),
            locks=tuple(lock for lock in game.locks if lock.line != line),
            other_values=HandRows.of(best),
            taken=None if taken is None else HandRows.of(taken),
        )
        return self._solved(part)

    def _solved(self, part: Game) -> SolvedTree:
        if part not in self._parts:
            self._parts[part] = self.solve_part(part)
        return self._parts[part]


def _decision_at(point: _Point) -> Decision:
    solved = point.solved
    state = point.state
    rows = solved.options_of(solved.lines[state.history])
    values = solved.base[state.waiting[0]] + solved.by_hand[rows].astype(np.float64) * solved.game.big_blind_value
    return Decision(
        state,
        solved.game.menu.options(state),
        frozen(solved.frequencies[rows].astype(np.float64).round(6)),
        frozen(values),
        point.solved_reach * float(solved.chances[rows].sum()),
        solved.flops[rows],
        frozen(point.ranges)[0],
        point.ranges[1],
        point.ranges[2],
        solved,
        point.follows_a_surprise,
    )


def _how_often_taken(solved: SolvedTree, option: int) -> Floats:
    """(As played, as replied to, with no kinds) × hand, with the slips."""
    usual = solved.exploit_values.usual if solved.exploit_values else solved.replied_to
    strategies = np.array([solved.frequencies[option], solved.replied_to[option], usual[option]], np.float64)
    return np.asarray(strategies + solved.slips[option])


def _may_be_bluffed(decision: Decision, option: int, chance: float) -> bool:
    """Whether an option is a rare way into the pot, which its player is free to take with more hands."""
    is_rare_entry = decision.options[option].type != "fold" and chance < RARE
    is_free = len(decision.options) > 1 and not decision.locked and not decision.departure
    return bool(is_rare_entry and is_free)


def _has_a_rough_reply(solved: SolvedTree, state: HandState) -> bool:
    """Whether any decision that comes from here on while the players fold or check needs a solve of its own."""
    return any(solved.lines.get(later.history) in solved.rough for later in while_all_fold(state))


def _is_a_surprise(decision: Decision, option: int) -> bool:
    """Whether an option is taken so seldom that the opponents should not read it from the solved range.

    The few hands that take it say more about the solver's path than about the player.
    """
    is_free = len(decision.options) > 1 and option not in decision.locked
    chosen = is_free and decision.options[option].type != "fold"
    share = decision.shares[option]
    if decision.departure:
        usual_share = decision.departure.usual_shares[option]
        if decision.seat == decision.solved.game.replier:  # whose reply nobody expects
            share = usual_share
        elif share > _SELDOM / 10:  # a kind may be very tight, and mean it
            share = max(share, usual_share)
    return bool(chosen and share < _SELDOM and not decision.solved.game.best_response)


def _action_kind(state: HandState, action: Action) -> tuple[str, bool]:
    """An action's type, and whether it is a raise all-in."""
    return action.type, action.type == "raise" and is_all_in(state, action)
