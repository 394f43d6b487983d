"""A check on the solver that shares none of its card tables or its tree: deal whole tables from one deck, and see
what each seat would gain by changing its ranges."""

from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike

from core import Spot
from core.basics.arrays import Floats, Ints
from core.cards.deck import COMBO_CARDS, HAND_OF_COMBO, HANDS
from core.cards.evaluator import Boards
from core.hands.settlement import settle
from core.preflop.solution import Solution
from core.valuation.outcomes import value_outcomes

_BATCH = 100_000
_COMBO_OF = np.zeros((52, 52), np.int64)
_COMBO_OF[tuple(COMBO_CARDS.T)] = _COMBO_OF[tuple(COMBO_CARDS.T[::-1])] = np.arange(len(COMBO_CARDS))


@dataclass(frozen=True)
class Dealt:
    """For each seat. The true best gain lies between the two figures, which are in big blinds a hand."""

    values: Floats
    standard_errors: Floats
    gains_held_out: Floats  # changes chosen on half of the deals and scored on the other half
    gains_in_hindsight: Floats  # chosen and scored on the same deals, which luck inflates


def deal_whole_tables(spot: Spot, solution: Solution, deals: int, seed: int = 1) -> Dealt:
    """Every stack must cover its blind and ante. Who is all-in is kept as one bit for each seat."""
    seats, order, rng = spot.seats, spot.seating.acting_order, np.random.default_rng(seed)
    enters = np.zeros((seats, 1 << seats, HANDS))
    for (seat, facing), shoves in solution.strategy.items():
        enters[seat, sum(1 << other for other in facing)] = shoves.frequencies
    enters[order[-1], 0] = 1
    payoffs, members = _payoffs(spot)
    gains, totals = np.zeros((2, *enters.shape)), np.zeros((2, seats))

    for batch in range(deals // _BATCH):
        combos, strengths = _deal(rng, seats)
        hands = HAND_OF_COMBO[combos]
        finish = partial(_finish, enters, members, hands, strengths, rng.random(combos.shape))
        ending = finish(np.zeros(_BATCH, np.int64), order)
        totals += [payoffs[ending].sum(axis=0), (payoffs[ending] ** 2).sum(axis=0)]
        for at, seat in enumerate(order):
            faced = ending // 27 & sum(1 << other for other in order[:at])
            entered = ending // 27 >> seat & 1
            chose = (np.bitwise_count(faced) < 3) & ((faced > 0) | (seat != order[-1]))
            other_way = finish(faced | ((1 - entered) & chose | entered & ~chose) << seat, order[at + 1 :])
            gain = (payoffs[ending, seat] - payoffs[other_way, seat]) * (2 * entered - 1)
            gains[batch % 2, seat] += np.bincount(faced * HANDS + hands[seat], gain, HANDS << seats).reshape(-1, HANDS)

    mean, squares = totals / deals
    held_out = (((gains[::-1] > 0) - enters) * gains).sum(axis=(0, 2, 3))
    in_hindsight = (((gains.sum(axis=0) > 0) - enters) * gains.sum(axis=0)).sum(axis=(1, 2))
    unit = deals * solution.big_blind_value
    return Dealt(mean, np.sqrt((squares - mean**2) / deals), held_out / unit, in_hindsight / unit)


def _finish(
    enters: Floats, members: Ints, hands: Ints, strengths: Ints, luck: Floats, all_in: Ints, to_act: tuple[int, ...]
) -> Ints:
    for seat in to_act:
        all_in = all_in | (luck[seat] < enters[seat, all_in, hands[seat]]) << seat
    return _ending(all_in, *strengths[members[all_in].T, np.arange(_BATCH)])


def _ending(all_in: ArrayLike, a: ArrayLike, b: ArrayLike, c: ArrayLike) -> Ints:
    """A number for who is in, and how each pair of them compares."""
    ab, ac, bc = np.sign([np.subtract(a, b), np.subtract(a, c), np.subtract(b, c)]) + 1
    return np.asarray(np.multiply(27, all_in) + 9 * ab + 3 * ac + bc)


def _deal(rng: np.random.Generator, seats: int) -> tuple[Ints, Ints]:
    """Seats × deals: the combos, and their strengths on the board."""
    deck, deal = np.tile(np.arange(52, dtype=np.int8), (_BATCH, 1)), np.arange(_BATCH)
    for at in range(2 * seats + 5):
        other = rng.integers(at, 52, _BATCH)
        deck[deal, other], deck[:, at] = deck[:, at].copy(), deck[deal, other]
    cards = deck.T.astype(np.int64)
    combos = _COMBO_OF[cards[:seats], cards[seats : 2 * seats]]
    return combos, Boards.of(cards[2 * seats : 2 * seats + 5].T).strengths(combos).astype(np.int64)


def _payoffs(spot: Spot) -> tuple[Floats, Ints]:
    """The values of each ending, and for each set of players the three seats that are compared."""
    members, outcomes = np.zeros((1 << spot.seats, 3), np.int64), {}
    for live in (live for size in (1, 2, 3) for live in combinations(range(spot.seats), size)):
        betting, all_in = spot.posted().fold(*set(range(spot.seats)) - set(live)), sum(1 << seat for seat in live)
        for seat in live:
            betting = betting.all_in(seat)
        members[all_in] = (*live, *live[-1:] * 2)[:3]
        for places in np.ndindex(*[3] * len(live)):
            ranking = [[seat for seat, place in zip(live, places, strict=True) if place == p] for p in (2, 1, 0)]
            outcomes[int(_ending(all_in, *(*places, *places[-1:] * 2)[:3]))] = betting, ranking
    payoffs = np.zeros((27 << spot.seats, spot.seats))
    payoffs[list(outcomes)] = value_outcomes(spot, [settle(*hand) for hand in outcomes.values()]).worth()
    return payoffs, members
