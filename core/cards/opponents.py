"""Which opponents a hand beats, in a showdown of any size, with folded cards out of the deck.

For a hand h and an opponent's range j, the chance of beating it starts from the exact heads-up equity e_j. Two things
are added, both fitted to the three-way table and to real deals by `tools/multiway_tables.py`:

- Dead cards. Each other player's cards change what j can hold and what the board can bring. That is linear in how many
  cards of each rank they hold.
- Shared luck. The hand's boards fall into a few kinds z, of chance p_z, on which it beats j with chance e_jz. On
  one kind of board the opponents are independent: a latent class model (Lazarsfeld and Henry, 1968).

    P(h beats exactly the set S) = Σ_z p_z × Π_(j in S) e_jz × Π_(j not in S) (1 − e_jz)

A tie counts as half a win. With two players and nobody folded, this is the exact table. Against narrow ranges, what
matters is the very cards that they hold, so a three-way pot then comes from the three-way table (`multiway.py`).
"""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from ..basics.arrays import LANES, Floats, Ints, Singles, aligned_zeros
from . import tables
from .deck import COMBOS, HANDS, OPPOSING, RANK_COUNT, RANKS_IN_HAND
from .kernels.arrays import ON_KINDS, TIES, Constants, Known, Work
from .multiway import BLOCKED, BLOCKING, DEALT, heads_up_pots, unblocked
from .orders import finishing_orders
from .padding import WIDTH, by_hand, widened
from .reading import as_tables, read
from .table_files import DATA

_LEFT = 4 - RANKS_IN_HAND.T  # rank × hand: the cards that the hand leaves in the deck
# A folded hand is dealt from those 50 cards, and has a chance of 48 × 47 in 50 × 49 of missing an opponent's.
_LEFT_FOR_FOLDED = _LEFT * 13 / 50 * (50 * 49) / (48 * 47)
# The two tables of `unblocked`, for the cards that a range holds of each rank.
_RANKS_BLOCKED = (RANKS_IN_HAND[:, :, None] * BLOCKED[:, None]).reshape(HANDS, -1).astype(np.float32)
_BLOCKING = widened(BLOCKING.T)


@dataclass(frozen=True)
class MultiwayTable:
    """The model's tables, laid out so that one product with a range reads them for all hands."""

    by_opponent: Singles  # each of the rows that `kernels/arrays.py` lists × opposing hand × padded hand
    constants: Constants

    @classmethod
    def of(cls, dead: Singles, edges: Singles, kinds: Singles) -> Self:
        """Lay out the arrays of `multiway.npz`, whose axes `table_files.py` gives."""
        deals = tables.heads_up_by_opponent() / OPPOSING
        pots = heads_up_pots()[:, None]
        ties = deals[:, [finishing_orders(2).index((0, 0))]]
        opposing = deals.sum(axis=1)[:, None]
        # On the board, and then in the opponent's hand.
        dead = dead * opposing - pots * RANKS_IN_HAND[:, :, None] / _LEFT
        rows = np.concatenate([pots, ties, dead, edges * opposing], axis=1)
        constants: list[Floats | Singles] = [RANKS_IN_HAND.T, 1 / _LEFT, _LEFT_FOR_FOLDED, DEALT / COMBOS, kinds]
        by_opponent = widened(rows).reshape(HANDS, -1, WIDTH).swapaxes(0, 1)
        return cls(as_tables(by_opponent), Constants(*map(widened, constants)))


@cache
def _shipped() -> MultiwayTable:
    with np.load(DATA / "multiway.npz") as file:
        return MultiwayTable.of(**file)


class Shown(NamedTuple):
    """How some showdowns go. Arrays begin with showdown × player."""

    beats: Singles  # … × set × hand. Bit n of a set says whether the player beats the nth of the others
    shifts: Singles  # … × player × hand: what everyone else's cards add to the heads-up equity against that one


class Opponents:
    """What each of the 169 hands needs to know of some ranges, for showdowns among so many players."""

    def __init__(self, shapes: Singles, players: int, table: MultiwayTable | None = None) -> None:
        """Read the table for range × hand `shapes`: ranges that are scaled to average 1."""
        from .kernels.opponents import finish_reading

        table = table or _shipped()
        self._constants = table.constants
        kinds = len(table.constants.kinds) if players > 2 else 0
        wide = widened(shapes)
        every_range = np.arange(len(shapes))
        found = by_hand(len(shapes) * (ON_KINDS + kinds))
        read(table.by_opponent[: ON_KINDS + kinds], wide, every_range, every_range, found)
        ranks = (shapes @ _RANKS_BLOCKED).reshape(len(shapes) * RANK_COUNT, -1) @ _BLOCKING
        give = by_hand(len(shapes) * kinds)
        self._known = Known(wide, widened(unblocked(shapes)), found, ranks, give)
        finish_reading(self._known, self._constants)

        rows = found.reshape(len(shapes), -1, WIDTH)[..., :HANDS]
        self.ties = rows[:, TIES]  # range × hand
        self.on_kinds = rows[:, ON_KINDS:]  # range × kind of board × hand: the equity
        self.give = give.reshape(len(shapes), kinds, WIDTH)[..., :HANDS]  # each kind's part in any change to that

    def shown(self, ranges: Ints, folded: Singles) -> Shown:
        """`ranges` is showdown × player, and `folded` is showdown × rank: the `surplus_ranks` of those who folded."""
        from .kernels.opponents import show_down

        count, players = ranges.shape
        sets = 1 << (players - 1)
        work = Work(
            by_other=aligned_zeros((players, LANES), np.float32),
            chances=aligned_zeros((sets, LANES), np.float32),
            totals=aligned_zeros((sets, LANES), np.float32),
            same_combo=np.zeros((players, players), np.float32),
        )
        shifts = by_hand(count * players * players)
        beats = by_hand(count * players * sets)
        show_down(self._known, self._constants, np.ascontiguousarray(ranges), folded, work, shifts, beats)
        return Shown(*(each.reshape(count, players, -1, WIDTH)[..., :HANDS] for each in (beats, shifts)))
