"""What one of the hero's decisions after the flop cost.

The hand is solved street by street, as the Postflop page does it with the quick sizes. The ranges are the
equilibrium's, and real players' are not, so only a cost that other ranges would hardly explain counts as a mistake.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from ..analysis import streets
from ..analysis.streets import PostflopQuestion, SolvedLine
from ..basics.arrays import Floats
from ..cards.deck import COMBO_INDEX
from ..hands.actions import Action
from ..hands.settlement import settle
from ..postflop.boards import unblocked_weight
from ..postflop.decision import Decision
from ..postflop.game import Game
from ..postflop.menu import as_option
from ..postflop.street import SolvedStreet, Stage
from ..postflop.surprises import Surprise
from ..preflop.game import Game as PreflopGame
from ..preflop.sizes import Sizes as PreflopSizes
from ..preflop.solution import Solution as PreflopSolution
from ..spots.spot import Spot
from ..valuation.models import model_for
from ..valuation.states import States
from . import reasons
from .grading import Grade
from .postflop_choices import GradedOption, PostflopChoice, PostflopGrade

SIZES = "quick"
# As a share of what is at stake: a cost that under 1% of the correct plays for other ranges pass, even where those are
# far out. See `benchmarks/later_thresholds.py`.
RANGE_ERROR = 0.07
_DOUBT_FACTOR = 3  # where a range rests on an assumption or a solve warns. No equilibrium can measure this one
_OFTEN_PLAYED = 0.1  # an option that the equilibrium takes so often with the hero's cards is never a mistake
_TRACE = 0.002  # of the weight of the hand that comes this way most
_CLEARLY_SOUND = 0.5  # of the threshold: a cost on a sample of the rivers that the full solve hardly ever takes past it
_FROM_A_SAMPLE = "That is from a quick solve, on a sample of the rivers."
_OUTSIDE_RANGE = (
    "The equilibrium does not come this way with the hero’s cards. They are valued against an opponent who expects the "
    "hands that do."
)
_ALL_BLOCKED = "Every hand that the equilibrium plays this way holds one of the hero’s cards, so it gives no verdict."


@dataclass(frozen=True)
class CachingSolvers(streets.Solvers):
    """Solves each game once, so that the decisions of one hand share their solves."""

    before: dict[PreflopGame, PreflopSolution] = field(default_factory=dict)
    after: dict[tuple[Game, Surprise | None], SolvedStreet] = field(default_factory=dict)

    def preflop(self, game: PreflopGame) -> PreflopSolution:
        if game not in self.before:
            self.before[game] = super().preflop(game)
        return self.before[game]

    def street(
        self, game: Game, surprise: Surprise | None, rests_on: Stage, stand_in: SolvedStreet | None
    ) -> SolvedStreet:
        if (game, surprise) not in self.after:
            self.after[game, surprise] = super().street(game, surprise, rests_on, stand_in)
        return self.after[game, surprise]


def grade_postflop(choice: PostflopChoice, solvers: streets.Solvers) -> Grade:
    """Grade a decision after the flop. The `solvers` should keep their solves, which a hand's decisions share.

    A large flop is first solved on a sample of the rivers. That can pass a play that is clearly sound, and no more.
    """
    if reason := choice.why_not_graded:
        return Grade(reason=reason)
    question = question_of(choice)
    sampled = replace(question, samples_rivers=True)
    if streets.first_game(sampled, solvers).river_step > 1:
        reached = streets.solve_line(sampled, solvers)
        quick = grade_at(choice, reached)
        # A range in doubt raises the threshold, but also sets the two solves further apart, so it passes no more.
        allowed = _CLEARLY_SOUND / _doubt(reached)
        if isinstance(quick, PostflopGrade) and (quick.cost or 0) <= allowed * quick.threshold:
            return replace(quick, why=f"{quick.why} {_FROM_A_SAMPLE}".strip())
    return grade_at(choice, streets.solve_line(question, solvers))


def question_of(choice: PostflopChoice) -> PostflopQuestion:
    """What to solve for a choice: its decision in the real hand, with every real bet among the options."""
    line = choice.spot.actions[len(choice.at_the_flop.history) :]
    return PostflopQuestion(choice.whole, choice.whole.board, line, sizes=SIZES)


def grade_at(choice: PostflopChoice, reached: SolvedLine) -> Grade:
    """Grade a choice after the flop. `reached` is the solved hand at `question_of(choice)`."""
    decision = reached.decision
    assert decision
    combo = COMBO_INDEX[choice.spot.hero_cards]
    (opposing,) = (hands.weights for seat, hands in decision.ranges.items() if seat != decision.seat)
    if unblocked_weight(opposing)[combo] < _TRACE * opposing.sum():
        return Grade(reason=_ALL_BLOCKED)

    hand = decision.combos.tolist().index(combo)
    taken = decision.options.index(as_option(decision.state, choice.played))
    worth = PreflopGame.of(choice.whole, PreflopSizes()).big_blind_value
    values = decision.values[:, hand] / worth
    costs = values.max() - values
    best = int(values.argmax())

    range_error = RANGE_ERROR * _doubt(reached)
    at_stake = stakes(reached.game.spot, decision)[[taken, best]].max() / worth
    threshold = float((range_error + sum(reached.gaps.values())) * at_stake)
    frequencies = decision.frequencies[:, hand].clip(0, 1)
    is_outside_range = decision.reach[hand] < _TRACE * decision.reach.max()
    figures = zip(
        decision.options, costs.tolist(), frequencies.tolist(), decision.shares.clip(0, 1).tolist(), strict=True
    )
    return PostflopGrade(
        cost=float(costs[taken]),
        worth=worth,
        best=decision.options[best],
        mistake=bool(costs[taken] > threshold and frequencies[taken] < _OFTEN_PLAYED),
        warnings=(*reached.notes, *([_OUTSIDE_RANGE] if is_outside_range else [])),
        why=_why(reached, decision, hand, taken),
        options=tuple(GradedOption(*each) for each in figures),
        equity=float(decision.equity[hand]),
        threshold=threshold,
    )


def _doubt(reached: SolvedLine) -> float:
    return _DOUBT_FACTOR if reached.notes else 1


def _why(reached: SolvedLine, decision: Decision, hand: int, taken: int) -> str:
    """The replies to bets are those of the same solve, since they are what the values rest on."""
    after = {option: reached.point.after(number) for number, option in enumerate(decision.options) if option.to}
    if not all(point.is_solved for point in after.values()):
        return f"This hand has {decision.equity[hand]:.0%} equity against the range that plays this way."
    return reasons.after_the_flop(decision, hand, taken, lambda bet: after[bet].decision(reached.game))


def stakes(spot: Spot, decision: Decision) -> Floats:
    """For each option, how far apart winning and losing are for the player once the bet is called.

    In chips that is the pot by then. A fold has the stake of the call.
    """
    hero = decision.seat
    (other,) = (seat for seat in decision.ranges if seat != hero)
    outcomes = []
    for option in decision.options:
        state = decision.state.after(option if option.to else Action(hero, "call"), any_size=True)
        if option.to and not state.is_over:
            state = state.after(Action(other, "call"))
        outcomes += [settle(state.betting, [[hero], [other]]), settle(state.betting, [[other], [hero]])]
    won, lost = model_for(spot, len(outcomes)).values(States.after(outcomes))[:, hero].reshape(-1, 2).T
    return np.asarray(np.abs(won - lost))
