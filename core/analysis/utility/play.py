"""One decision before the flop, solved in chips, by a power utility and by exact ICM: what changes, and what it costs.

Under a utility every seat values its own stack at `chips^(1 − γ)`, with the same γ. Chips are γ = 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ...basics.arrays import Floats, Singles
from ...cards.multiway import DEALT, unblocked
from ...cards.ranges import Range
from ...postflop.game import Game as PostflopGame
from ...preflop.decision import Decision
from ...preflop.evaluation import Evaluation
from ...preflop.game import Game
from ...preflop.solved_tree import CLOSE_BIG_BLINDS, SolvedTree
from ...spots.spot import Spot
from ...valuation.models import PowerUtility
from ..chip_ev_vs_icm.costs import MisplayCost

AnyGame = TypeVar("AnyGame", Game, PostflopGame)
HIGHEST_GAMMA = 0.99  # from 1 up a bust is worth minus infinity, and no solver can weigh that
_SWEEP = (0.25, 0.5, 0.75)
_NEAR = 0.1  # a γ of the sweep that is this close to the one in use would only repeat it
_LEAST_ERROR = 0.005  # big blinds, which is the solver's own target
# Of a cost. Opponents' hands that are nearly indifferent move it without showing in any gap, so this is measured, by
# `benchmarks/utility_play.py`.
_RANGE_ERROR = 0.2
_SELDOM = 0.01  # of a range. The reply to an option that is taken less often is not pinned down
_MANY_TOSS_UPS = 0.5  # of an opponent's range
_REAL_CHANGE = 0.02  # big blinds. A hand that gains less by its new option was simply on the edge


@dataclass(frozen=True)
class Switch:
    """Hands whose usual play goes from one option to another, and their share of those that get to the decision."""

    before: int
    after: int
    hands: Range
    share: float


def by_exact_icm(spot: Spot) -> Spot:
    """The spot with only what a γ is fitted to: its prizes, valued as if no more blinds were coming."""
    return replace(spot.without_bounties(), future_game=None)


def at_gamma(game: AnyGame, gamma: float) -> AnyGame:
    """The same hand with no prizes, played for that utility of each stack."""
    return replace(game, spot=game.spot.in_chips(), utility=PowerUtility(gamma) if gamma else None)


def sweep_around(gamma: float | None) -> list[float]:
    """A few values of γ in order: 0, the one in use if there is one, and others spread from 0 to 1."""
    if gamma is None:
        return [0.0, *_SWEEP]
    return sorted({0.0, gamma, *(each for each in _SWEEP if abs(each - gamma) >= _NEAR)})


def costs_from_here(true: Decision, borrowed: Sequence[Decision]) -> list[MisplayCost]:
    """For each other solve of the decision: the mean loss, in the true solve's money, of playing as that one does.

    The player arrives with the true range, and plays the borrowed way for the rest of the betting before the flop.
    Everyone else keeps to the true solution. Play after the flop is the true one's model.
    """
    evaluation = Evaluation.of(true, true.solved.game.model)
    chances = _chances(true)
    worth = (true.frequencies * evaluation.values).sum(axis=0) / true.frequencies.sum(axis=0)
    is_seldom = (true.shares < _SELDOM) & [option.type != "fold" for option in true.options]
    true_slack = _slack(true)
    true_is_loose = _faces_a_loosely_settled_range(true)
    costs = []
    for other in borrowed:
        values = replace(evaluation, heros_play=_played_as(evaluation, other.solved)).values
        lost_by_option = (other.frequencies * (worth - values)) @ chances
        lost = float(lost_by_option.sum())
        slack = (_LEAST_ERROR + _slack(other) + true_slack) * true.solved.game.big_blind_value
        margin = slack + _RANGE_ERROR * abs(lost)
        is_loose = true_is_loose or _faces_a_loosely_settled_range(other)
        rough_part = lost if is_loose else float(lost_by_option[is_seldom].sum())
        costs.append(MisplayCost(lost, margin, rough_part))
    return costs


def switches(before: Decision, after: Decision) -> list[Switch]:
    """Each change of a hand's most frequent option that matters to either solution, the largest share first."""
    old = before.frequencies.argmax(axis=0)
    new = after.frequencies.argmax(axis=0)
    hands = np.arange(len(old))
    gained = (after.values[new, hands] - after.values[old, hands]) / after.solved.game.big_blind_value
    given_up = (before.values[old, hands] - before.values[new, hands]) / before.solved.game.big_blind_value
    changes = (old != new) & (gained + given_up > _REAL_CHANGE) & (before.held > 0) & (after.held > 0)
    found = []
    for source, target in sorted({*zip(old[changes].tolist(), new[changes].tolist(), strict=True)}):
        moved = (changes & (old == source) & (new == target)).astype(np.float64)
        share = float(moved @ (after.held * DEALT) / (after.held @ DEALT))
        found.append(Switch(source, target, Range.of_hands(moved), share))
    return sorted(found, key=lambda switch: -switch.share)


def _faces_a_loosely_settled_range(decision: Decision) -> bool:
    """Whether an opponent's action was, for much of its range, a toss-up with another way to enter the pot.

    Which hands shove and which raise small can turn on the flop model's last digits, and the reply turns on that.
    """
    solved = decision.solved
    menu = solved.game.menu
    for before, action in menu.non_folds(decision.state.history):
        number = solved.lines.get(before.history)
        if number is None or action.seat == decision.seat:
            continue
        taken = menu.option_index(before, action)
        assert taken is not None
        rivals = [index for index, option in enumerate(menu.options(before)) if option.type != "fold"]
        rivals.remove(taken)
        options = solved.options_of(number)
        if not rivals or solved.flops[options].max() < _SELDOM:
            continue
        values = solved.by_hand[options]
        is_a_toss_up = values[taken] - values[rivals].max(axis=0) < CLOSE_BIG_BLINDS
        hands = decision.replied_to[action.seat] * DEALT
        if hands @ is_a_toss_up > _MANY_TOSS_UPS * hands.sum():
            return True
    return False


def _played_as(evaluation: Evaluation, borrowed: SolvedTree) -> Singles:
    """The hero's play, taken from another solve wherever that one has settled the same decision."""
    layout = evaluation.layout
    play = evaluation.heros_play.copy()
    for number, node in enumerate(layout.decisions):
        theirs = borrowed.lines.get(node.state.history)
        if layout.actor[number] == evaluation.hero and theirs is not None and theirs not in borrowed.rough:
            play[layout.options_of(number)] = borrowed.frequencies[borrowed.options_of(theirs)]
    return play


def _chances(decision: Decision) -> Floats:
    """The chance of each hand at the decision, allowing for the cards that the others are then likely to hold."""
    others = np.delete(decision.replied_to, decision.seat, axis=0)
    shapes = others / (others @ DEALT)[:, None]
    weights = decision.ranges[decision.seat] * DEALT * unblocked(shapes.astype(np.float32)).prod(axis=0)
    return np.asarray(weights / weights.sum(), np.float64)


def _slack(decision: Decision) -> float:
    """The big blinds that a solution's own play gives up at the decision. A perfect solve has none."""
    given_up = (decision.frequencies * (decision.values.max(axis=0) - decision.values)).sum(axis=0)
    return float(_chances(decision) @ given_up) / decision.solved.game.big_blind_value
