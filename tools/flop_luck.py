"""Measures of how lucky a flop was, for a hand and for both whole ranges.

What a hand gets from one flop is mostly luck. A *control* is something that goes with that luck, less its mean over
all flops. A fit that has controls beside its own terms needs far fewer solves, and is not biased by them.
"""

import numpy as np

from core.basics.arrays import Floats, Singles
from core.cards.deck import COMBO_MASKS, COMBOS, HAND_OF_COMBO, HANDS
from core.postflop.boards import Board, Cards, hand_ranks, is_possible

_FLOPS = 32  # that a mean is taken over. Each table has its own, so their luck does not add up
_DECKS = 4  # that are dealt out after each of them, two cards at a time
_EQUITY_STEPS = (0, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9)
_MAIN_STEPS = [0, 3, 5]  # of those
OWN_FORTUNES = len(_EQUITY_STEPS)  # the first of the measures, which are of the hand alone
_CAN_MEET = COMBO_MASKS[:, None] & COMBO_MASKS == 0
_COMBOS_OF_HAND = np.eye(HANDS)[HAND_OF_COMBO].T


def fortunes(equities: Floats, weights: Floats) -> Floats:
    """Player × combination × measure, from the two players' equities on a flop and their ranges' weights.

    A hand's value is not in proportion to its equity, so each measure is the part of the equity above some step. They
    are the hand's own, the two ranges' means, and the products of both kinds.
    """
    own = np.maximum(equities[..., None] - _EQUITY_STEPS, 0)
    main = own[..., _MAIN_STEPS]
    of_range = np.einsum("pcm,pc->pm", main, weights / weights.sum(axis=1, keepdims=True))
    # The other range's mean equity is one less this one's, so it is left out.
    of_both = np.hstack([of_range, of_range[::-1, 1:]])[:, None].repeat(equities.shape[1], axis=1)
    products = (main[..., None] * of_both[:, :, None]).reshape(*equities.shape, -1)
    return np.concatenate([own, of_both, products], axis=2)


def usual_fortunes(ranges: Floats, rng: np.random.Generator) -> Floats:
    """Pot × player × hand × measure: the mean of `fortunes` over random flops. `ranges` is pot × player × hand."""
    sums = []
    chances = []
    for _ in range(_FLOPS):
        flop = tuple(rng.choice(52, 3, replace=False).tolist())
        weights = ranges[..., HAND_OF_COMBO] * is_possible(flop)
        won, met = _showdowns(flop, rng)
        opposing = weights[:, ::-1].reshape(-1, COMBOS).astype(np.float32)
        chance = (opposing @ met.T).reshape(weights.shape)  # of this flop, given the combination
        equities = (opposing @ won.T).reshape(weights.shape) / np.maximum(chance, 1e-9)
        measures = np.array([fortunes(*pot) for pot in zip(equities, weights, strict=True)])
        sums.append(_COMBOS_OF_HAND @ (measures * chance[..., None]))
        chances.append(chance @ _COMBOS_OF_HAND.T)
    return np.asarray(np.sum(sums, axis=0) / np.sum(chances, axis=0)[..., None])


def _showdowns(flop: Cards, rng: np.random.Generator) -> tuple[Singles, Singles]:
    """Combination × opposing combination: the pots won on some turns and rivers, and how many of those they meet on."""
    deck = np.setdiff1d(np.arange(52), flop)
    last_cards = np.concatenate([rng.permutation(deck)[:-1] for _ in range(_DECKS)]).reshape(-1, 2)
    boards = [Board((*flop, *cards), swaps=(0,)) for cards in last_cards.tolist()]
    ranks = hand_ranks(boards, np.arange(COMBOS)).astype(np.int16)
    is_dealt = ranks >= 0
    to_beat = np.where(is_dealt, ranks, COMBOS)
    wins = np.zeros((COMBOS, COMBOS), np.int8)
    for own, opposing in zip(ranks, to_beat, strict=True):
        wins += (own[:, None] > opposing).view(np.int8)
    met = is_dealt.T.astype(np.float32) @ is_dealt.astype(np.float32)
    won = (met + wins - wins.T) / 2
    return won * _CAN_MEET, met * _CAN_MEET
