"""The trainer's three kinds of question, and how they are dealt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..analysis.calls import CallPrice, price_call
from ..basics.arrays import Floats
from ..basics.errors import InputError
from ..cards.deck import COMBO_NAMES, COMBOS, COMBOS_IN_HAND, HAND_OF_COMBO, HANDS
from ..cards.ranges import Range
from ..preflop.solution import CLOSE_BIG_BLINDS, Solution
from ..preflop.tree import Turn
from ..spots.spot import Spot
from .marks import Mark

DECISIONS = ("push", "call", "overcall")  # by the number of all-ins faced
CLOSE_POINTS, CLOSE_RANGE = 3, 0.02  # of risk premium; big blinds a deal
_NOTHING, _MOST_GIVEN_UP, _MOST_MISPLAYED = 1e-4, 0.25, 0.15  # big blinds; of the gain on offer; of all hands
_MIX = (0.45, 0.4, 0.15)
_EDGE_SHARE = 0.1  # of all hands, on each side of a range's edge


@dataclass(frozen=True)
class Solved:
    """A table's equilibrium, and the one for chips alone."""

    spot: Spot
    solution: Solution
    in_chips: Solution


@dataclass(frozen=True)
class RangeQuestion:
    """Which hands go all-in at this decision?"""

    table: Solved
    turn: Turn

    @property
    def decision(self) -> str:
        """One of `DECISIONS`."""
        return DECISIONS[len(self.turn.facing)]

    @property
    def gains(self) -> Floats:
        """Each hand's gain over folding, in big blinds."""
        return self.table.solution.gains[self.turn] / self.table.solution.big_blind_value

    def mark(self, painted: Range) -> Mark:
        """What the range loses on an average deal, against playing every hand correctly."""
        by_hand = self.gains * COMBOS_IN_HAND / COMBOS
        loose = float(painted.frequencies @ np.maximum(-by_hand, 0))
        tight = float((1 - painted.frequencies) @ np.maximum(by_hand, 0))
        lost, at_stake = loose + tight, float(np.maximum(by_hand, 0).sum())
        # Where little is at stake, a range can be far from right and still lose little.
        misplayed = np.abs(painted.frequencies - self.table.solution.strategy[self.turn].frequencies) @ COMBOS_IN_HAND
        far = lost > _NOTHING and (lost > _MOST_GIVEN_UP * at_stake or misplayed > _MOST_MISPLAYED * COMBOS)
        return Mark(self.decision, lost, loose > tight, bool(lost >= CLOSE_RANGE or far))


@dataclass(frozen=True)
class HandQuestion:
    """All-in or fold, with these cards?"""

    about: RangeQuestion
    combo: int

    @property
    def cards(self) -> str:
        """Such as AhKd."""
        return COMBO_NAMES[self.combo]

    @property
    def hand(self) -> int:
        """Its place in the grid."""
        return int(HAND_OF_COMBO[self.combo])

    @property
    def gain(self) -> float:
        """Over folding, in big blinds."""
        return float(self.about.gains[self.hand])

    @property
    def chip_gain(self) -> float:
        """The same if everyone played for chips."""
        chips = self.about.table.in_chips
        return float(chips.gains[self.about.turn][self.hand] / chips.big_blind_value)

    def mark(self, enters: bool) -> Mark:
        """A near-tie is no mistake."""
        lost = max(-self.gain if enters else self.gain, 0.0)
        return Mark(self.about.decision, lost, enters, lost >= CLOSE_BIG_BLINDS)


@dataclass(frozen=True)
class PremiumQuestion:
    """How much more equity than the pot odds does this call need?"""

    spot: Spot
    caller: int
    shover: int
    price: CallPrice

    def mark(self, points: float) -> Mark:
        """Too low an estimate calls too loosely."""
        error = points - 100 * self.price.risk_premium
        kind = "call that covers" if self.price.covers else "call for your life"
        return Mark(kind, abs(error), error < 0, abs(error) > CLOSE_POINTS)


def range_questions(
    tables: Sequence[Solved], count: int, decisions: Sequence[str], rng: np.random.Generator
) -> list[RangeQuestion]:
    """Common decisions come up more, and none twice until all have been asked."""
    every = [RangeQuestion(table, turn) for table in tables for turn in table.solution.tree.turns]
    every = [question for question in every if question.decision in decisions]
    if not every:
        raise InputError("These tables have no decision of the kinds chosen. Choose another kind.")
    faced = np.array([len(question.turn.facing) for question in every])
    weights = np.sqrt([question.table.solution.reached[question.turn] + 1e-9 for question in every])
    weights *= np.take(_MIX, faced) / np.bincount(faced, weights)[faced]
    drawn = rng.choice(len(every), min(count, len(every)), replace=False, p=weights / weights.sum())
    return [every[n] for n in np.resize(rng.permutation(drawn), count)]


def hand_questions(
    tables: Sequence[Solved], count: int, decisions: Sequence[str], rng: np.random.Generator
) -> list[HandQuestion]:
    """Hands near the edge of the range, as often inside it as out, and more so where chips give the other answer."""
    questions: list[HandQuestion] = []
    for about in range_questions(tables, count, decisions, rng):
        weights = _interest(about.gains, about.table.in_chips.gains[about.turn])
        weights[[asked.hand for asked in questions if asked.about == about]] *= 1e-6
        hand = rng.choice(HANDS, p=weights / weights.sum())
        questions.append(HandQuestion(about, int(rng.choice(np.flatnonzero(hand == HAND_OF_COMBO)))))
    return questions


def premium_questions(spots: Sequence[Spot], count: int, rng: np.random.Generator) -> list[PremiumQuestion]:
    """Calls of an earlier seat's all-in. Those that no equity would justify are left out."""
    pairs = [
        (spot, caller, shover)
        for spot in spots
        if spot.prizes.any() or spot.bounties
        for at, shover in enumerate(spot.seating.acting_order)
        for caller in spot.seating.acting_order[at + 1 :]
    ]
    questions: list[PremiumQuestion] = []
    for spot, caller, shover in (pairs[n] for n in rng.permutation(len(pairs))):
        price = price_call(spot, caller, shover)
        if price.to_call and math.isfinite(price.risk_premium) and 0 < price.required_equity < 1:
            questions.append(PremiumQuestion(spot, caller, shover, price))
        if len(questions) == count:
            break
    if not questions:
        raise InputError("No call here has a risk premium to estimate. Use a spot with prizes that are still at stake.")
    return questions


def _interest(gains: Floats, chip_gains: Floats) -> Floats:
    weights = np.zeros(HANDS)
    for side in (gains > 0, gains <= 0):
        hands = np.flatnonzero(side)[np.argsort(np.abs(gains[side]), kind="stable")]
        from_the_edge = (np.cumsum(COMBOS_IN_HAND[hands]) - COMBOS_IN_HAND[hands]) / COMBOS
        near = np.exp(-((from_the_edge / _EDGE_SHARE) ** 2))
        near *= np.where(np.abs(gains[hands]) < CLOSE_BIG_BLINDS, 0.25, 1)
        near *= np.where((gains[hands] > 0) != (chip_gains[hands] > 0), 2, 1)
        weights[hands] = near / (near.sum() or 1)
    return weights
