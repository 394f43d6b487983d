"""Rounding the prizes of fixed tiers so that they still sum to the pool. Money is in cents."""

from collections.abc import Mapping

import numpy as np

from ...basics.arrays import Floats, Ints
from ...basics.limits import MAX_SEATS
from .round_numbers import Rounding

_BEAM = 600
# Costs are relative squared error, averaged over the money: every prize 2% out costs 0.0004.
_ODD_AMOUNT, _MERGED_TIERS, _MERGED_FINALISTS, _SHRINKING_JUMP = 0.002, 0.0005, 0.02, 0.004


def round_tiers(targets: Floats, sizes: Ints, pinned: Mapping[int, int], pool: int, rounding: Rounding) -> Ints | None:
    """Allowed amounts that never rise, or None. The highest free tier must be one place: it takes what is left.

    A beam search runs from the bottom, where a step costs the most. Each tier aims at its target scaled by the money
    that earlier rounding has left.
    """
    free = np.array([tier not in pinned for tier in range(len(sizes))])
    balancer = int(free.argmax()) if free.any() else -1
    planned = np.cumsum(targets * sizes * free)
    ceiling = np.minimum.accumulate([pinned.get(tier, pool) for tier in range(len(sizes))])
    chosen = np.zeros((1, 2), dtype=np.int64)  # two dummy tiers below the last
    money, cost = np.array([pool - sum(amount * sizes[tier] for tier, amount in pinned.items())]), np.zeros(1)

    for tier in reversed(range(len(sizes))):
        if not free[tier]:
            options = np.full((len(money), 1), pinned[tier])
        elif tier == balancer:
            options = money[:, None]
        else:
            aims = np.clip(targets[tier] * money / planned[tier], chosen[:, -1], ceiling[tier])
            options = np.column_stack([rounding.around(aims, 3), chosen[:, -1]])
        jump, jump_below = options - chosen[:, -1:], chosen[:, -1:] - chosen[:, -2:-1]
        left = money[:, None] - options * sizes[tier] * free[tier]
        costs = cost[:, None] + sizes[tier] * (options - targets[tier]) ** 2 / targets[tier] / pool
        merging = _MERGED_FINALISTS if tier < MAX_SEATS and sizes[tier] == 1 else _MERGED_TIERS
        costs += merging * (jump == 0) + _SHRINKING_JUMP * ((jump > 0) & (jump < jump_below) & (tier < len(sizes) - 2))
        viable = (
            (jump >= 0) & (options > 0) & (options <= ceiling[tier]) & (left >= options * (sizes * free)[:tier].sum())
        )
        if tier == balancer:
            costs += _ODD_AMOUNT * ~rounding.allows(options)
        elif free[tier]:
            viable &= rounding.allows(options) | (jump == 0)
        row, column = np.nonzero(viable)
        if len(row) == 0:
            return None
        to_plan = planned[tier - 1] if tier else 0.0
        rank = costs[row, column] + ((left[row, column] - to_plan) ** 2 / to_plan / pool if to_plan else 0)
        order = np.argsort(rank, kind="stable")
        row, column = row[order], column[order]
        futures = np.array([left[row, column], options[row, column], jump[row, column]])
        alike = np.lexsort(futures)  # which is stable, so the best of each future comes first
        kept = np.sort(alike[np.append(True, np.diff(futures[:, alike]).any(axis=0))])[:_BEAM]
        row, column = row[kept], column[kept]
        chosen = np.column_stack([chosen[row], options[row, column]])
        money, cost = left[row, column], costs[row, column]
    return np.asarray(chosen[0, :1:-1]) if money[0] == 0 else None
