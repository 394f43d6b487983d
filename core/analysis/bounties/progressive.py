"""The bounty pool of a progressive knockout, under different orders of elimination.

With N entries, a starting head b, a cash share c and m players left, the pool is at most `N·b − c·b(N − m)`, when one
player busts everyone, and averages `N·b·Π (1 − c/j)` over j from m + 1 to N, when victims are random. The lowest pool
and the bracket are Dr. K's, for GTO Wizard.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ...basics import checks
from ...basics.arrays import Floats, Ints
from ...basics.limits import MAX_PLAYERS

if TYPE_CHECKING:
    import pandas as pd


def pko_pool_range(entries: int, bounty: float, *, cash_share: float = 0.5) -> pd.DataFrame:
    """The bounty money left, indexed by players left from `entries` down to 1.

    `lowest`: each winner busts next. `random_knockouts`: the mean when victims are drawn at random. `bracket`: half
    the field busts the other half, round after round. `highest`: one player busts everyone.

    >>> pko_pool_range(1000, 50).loc[9].round().tolist()
    [500.0, 4809.0, 7012.0, 25225.0]
    """
    import pandas as pd  # slow to import, and the rest of `core` does without it

    entries = checks.whole(entries, "The number of entries", least=2, most=MAX_PLAYERS)
    bounty = checks.amount(bounty, "The starting bounty")
    cash_share = checks.amount(cash_share, "The cash share", most=1)
    left = np.arange(entries, 0, -1)
    starting_heads = {
        "lowest": left - 1 + _chain_heads(entries, cash_share),
        "random_knockouts": entries * np.cumprod(np.append(1, 1 - cash_share / left[:-1])),
        "bracket": bracket_heads(entries, left, cash_share),
        "highest": entries - cash_share * (entries - left),
    }
    return bounty * pd.DataFrame(starting_heads, index=pd.Index(left, name="players_left"))


def bracket_heads(entries: int, left: Ints, cash_share: float) -> Floats:
    """The bracket's pool, in starting bounties. Within a round every victim has the same head, so it is linear."""
    rounds = np.floor(np.log2(entries / left))
    still_in = left * 2**rounds / entries
    return np.asarray(entries * (1 - cash_share / 2) ** rounds * (1 - cash_share * (1 - still_in)))


def knockout_chain(entries: int, bounty: float, cash_share: float, knockouts: int) -> dict[str, Floats]:
    """The first steps of the lowest pool, in which each winner is the next victim."""
    knockouts = min(knockouts, entries - 1)
    heads = bounty * _chain_heads(knockouts + 1, cash_share)
    cash = cash_share * heads[:-1]
    return {
        "place": entries - np.arange(knockouts, dtype=np.float64),
        "victim_head": heads[:-1],
        "cash": cash,
        "added_to_head": heads[:-1] - cash,
        "winner_head": heads[1:],
        "pool_left": entries * bounty - np.cumsum(cash),
    }


def _chain_heads(count: int, cash_share: float) -> Floats:
    """The latest winner's head, in starting bounties, after 0, 1, 2 … knockouts in a chain."""
    return np.cumsum((1.0 - cash_share) ** np.arange(count))
