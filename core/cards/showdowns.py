"""Showdowns played out with the evaluator: every board for specific cards, or a sample of deals for ranges."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..basics.arrays import Floats, Ints
from ..basics.errors import InputError
from .deck import COMBO_MASKS, COMBOS
from .evaluator import Boards, every_board

UNDEALABLE = "These ranges cannot all be dealt from one deck, because they need the same cards. Widen one of them."

_TARGET_ERROR = 0.0004
_BATCH = 200_000
_MOST_JOINT_DEALS = 3_000_000
_MOST_BATCHES = 150
_WORST_ERROR = 0.0005


def enumerate_boards(combos: Sequence[int], folded: int | None = None) -> Floats:
    """Exact equities."""
    held = np.bitwise_or.reduce(COMBO_MASKS[list(combos)])
    if np.bitwise_count(held) < 2 * len(combos):
        raise InputError(UNDEALABLE)
    boards, won, count = every_board(), np.zeros(len(combos)), 0
    for start in range(0, len(boards.cards), _BATCH):
        part = boards.take(slice(start, start + _BATCH))
        part = part.take(part.cards & held == 0)
        won, count = won + _pot_shares(part, combos, folded).sum(axis=1), count + len(part.cards)
    return won / count


def sample_deals(ranges: Sequence[Floats], rng: np.random.Generator, folded: int | None = None) -> tuple[Floats, float]:
    """Equities and their largest standard error. Deals in which cards collide are thrown away, which has no bias."""
    order = np.argsort([np.count_nonzero(weights) for weights in ranges], kind="stable")
    groups = _joint_deals([ranges[index] for index in order])
    boards, won, squares, count = every_board(), np.zeros(len(ranges)), np.zeros(len(ranges)), 0
    error = np.inf
    for _ in range(_MOST_BATCHES):
        held, dealt = np.zeros(_BATCH, np.uint64), np.zeros((0, _BATCH), np.int64)
        for combos, cards, chances in groups:
            picks = rng.permutation(np.searchsorted(chances, np.sort(rng.random(len(held))), side="right"))
            apart = np.flatnonzero(held & cards[picks] == 0)
            held, dealt = (held | cards[picks])[apart], np.concatenate([dealt[:, apart], combos[:, picks[apart]]])
        picks = rng.integers(len(boards.cards), size=len(held))
        apart = np.flatnonzero(boards.cards[picks] & held == 0)
        shares = _pot_shares(boards.take(picks[apart]), list(dealt[np.argsort(order)][:, apart]), folded)
        won, squares, count = won + shares.sum(axis=1), squares + (shares**2).sum(axis=1), count + len(apart)
        if count == 0:
            raise InputError(UNDEALABLE)
        error = float(np.sqrt(np.maximum(squares / count - (won / count) ** 2, 0).max() / count))
        if error <= _TARGET_ERROR and count > _BATCH / 4:
            break
    if error > _WORST_ERROR:
        raise InputError("These ranges can so rarely be dealt together that sampling them fails. Widen one of them.")
    return won / count, error


def _joint_deals(ranges: Sequence[Floats]) -> list[tuple[Ints, NDArray[np.uint64], Floats]]:
    """Narrow ranges collide the most, so as many as fit are listed together: combos, cards and running chances."""
    groups: list[tuple[Ints, NDArray[np.uint64], Floats]] = []
    for weights in ranges:
        own = np.flatnonzero(weights)
        combos, cards, chances = own[None], COMBO_MASKS[own], weights[own] / weights.max()
        if groups and len(own) < COMBOS / 4 and len(groups[-1][1]) * len(own) <= _MOST_JOINT_DEALS:
            earlier, held, before = groups.pop()
            old, new = np.nonzero(held[:, None] & cards == 0)
            if len(old) == 0:
                raise InputError(UNDEALABLE)
            combos, cards, chances = (
                np.vstack([earlier[:, old], own[new]]),
                held[old] | cards[new],
                before[old] * chances[new],
            )
        groups.append((combos, cards, chances))
    return [(combos, cards, (running := np.cumsum(chances)) / running[-1]) for combos, cards, chances in groups]


def _pot_shares(boards: Boards, combos: Sequence[int] | Sequence[Ints], folded: int | None) -> Floats:
    strengths = np.array([boards.strengths(combo) for combo in combos])
    if folded is not None:
        strengths[folded] = -1
    best = strengths == strengths.max(axis=0)
    return np.asarray(best / best.sum(axis=0))
