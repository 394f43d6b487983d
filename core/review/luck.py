"""The hero's value through a tournament, and the part of it that the cards decided in all-ins."""

from dataclasses import dataclass, replace

import numpy as np

from ..basics.arrays import Progress
from ..cards.deck import COMBO_INDEX, COMBO_MASKS
from ..cards.evaluator import every_board
from ..hands.settlement import settle
from ..spots.spot import Spot
from ..valuation.models import model_for, stack_values
from ..valuation.states import States
from .tournaments import Played


@dataclass(frozen=True)
class Point:
    """In money, or in chips. `luck` is None unless the hero was all-in before the flop, and all cards were shown."""

    value: float  # before the hand
    luck: float | None


def course(hands: tuple[Played, ...], spots: tuple[Spot, ...], progress: Progress = None) -> list[Point]:
    """A point for each hand. It is by plain ICM, whatever the decisions are graded by."""
    points = []
    for number, (hand, spot) in enumerate(zip(hands, spots, strict=True), start=1):
        spot = replace(spot, future_game=None)
        value = stack_values(model_for(spot), spot.stacks[: spot.seats])[spot.hero]
        points.append(Point(float(value), luck(hand, spot)))
        if progress and number % 20 == 0:
            progress(number / len(hands))
    return points


def luck(hand: Played, spot: Spot) -> float | None:
    """The hero's value after the showdown, less its mean over every board."""
    state = replace(spot, actions=hand.actions).replay.state
    if not (state and state.is_over and hand.result and hand.shown):
        return None
    betting, live = state.betting, state.betting.live
    cards = [spot.hero_cards if seat == spot.hero else hand.shown[seat] for seat in live]
    if spot.hero not in live or len(live) < 2 or sum(betting.behind(seat) > 0 for seat in live) > 1 or not all(cards):
        return None
    combos = [COMBO_INDEX[each] for each in cards]
    if np.bitwise_count(held := np.bitwise_or.reduce(COMBO_MASKS[combos])) < 2 * len(live):
        return None
    boards = every_board().take(every_board().cards & held == 0)
    strengths = [boards.strengths(combo) for combo in combos]
    # A finishing order is written with a digit for each player: the number of hands that beat theirs.
    orders = sum(np.int64(10**n) * sum(other > own for other in strengths) for n, own in enumerate(strengths))
    codes, counts = np.unique(orders, return_counts=True)
    outcomes = [
        settle(
            betting,
            [[seat for n, seat in enumerate(live) if code // 10**n % 10 == place] for place in range(len(live))],
        )
        for code in codes.tolist()
    ]
    states = States.after(outcomes)
    values, apart = model_for(spot).values(states)[:, spot.hero], np.abs(states.stacks - hand.result).max(axis=1)
    # Odd chips aside, the file's result must be one that these cards allow.
    return float(values[apart.argmin()] - values @ counts / counts.sum()) if apart.min() <= len(live) else None
