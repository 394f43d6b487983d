"""How much a play before the flop must cost to be a mistake.

Each threshold is a cost that under 1% of correct plays pass: those of other solvers, or those that are right against
other ranges. `docs/benchmarks.md` has the figures.
"""

import numpy as np

from ..basics.arrays import Floats
from ..cards.deck import HANDS
from ..preflop.decision import Decision
from ..preflop.solved_tree import CLOSE_BIG_BLINDS
from .choices import DEEPEST, Choice

ROUGH_THRESHOLD = 0.5  # big blinds
_FLOP_THRESHOLDS = {30: 0.15, DEEPEST: 0.2}  # by the big blinds in play
_OFTEN_SEES_A_FLOP = 0.05  # from this chance on, an option's value rests on the flop model
_AFTER_A_LIMP = "A limper is put on the hands that lose least by limping, and real players limp with many others."
_AFTER_A_SURPRISE = (
    "The equilibrium hardly ever makes one of the earlier plays, so that player is put on the hands that lose least by "
    "it."
)


def assumptions(choice: Choice, decision: Decision) -> tuple[str, ...]:
    """What must be said of a range that is more a guess than a result. With one, a grade is rough."""
    if choice.follows_a_limp:
        return (_AFTER_A_LIMP,)
    return (_AFTER_A_SURPRISE,) if decision.follows_a_surprise else ()


def mistake_thresholds(choice: Choice, decision: Decision, taken: int) -> Floats:
    """By hand: the cost, in big blinds, that the solver's own error could explain. Only a larger one is a mistake."""
    if choice.is_rough or assumptions(choice, decision):
        return np.full(HANDS, ROUGH_THRESHOLD)
    deep_enough = (threshold for depth, threshold in _FLOP_THRESHOLDS.items() if choice.depth <= depth)
    with_a_flop = next(deep_enough, ROUGH_THRESHOLD)
    best = decision.values.argmax(axis=0)
    chance_of_a_flop = np.maximum(decision.flops[best], decision.flops[taken])
    return np.where(chance_of_a_flop > _OFTEN_SEES_A_FLOP, with_a_flop, CLOSE_BIG_BLINDS)
