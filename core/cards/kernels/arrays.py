"""The arrays that the kernels work on. Each has rows of the 169 hands, padded to `WIDTH`."""

from typing import NamedTuple

from ...basics.arrays import Singles
from ..deck import RANK_COUNT

# The rows that the model's table has for each range. Those by kind of board are read only for three or more players.
EQUITY = 0
TIES = 1
DEAD = 2  # by rank: what one dead card adds to the equity
ON_KINDS = DEAD + RANK_COUNT  # by kind of board: the equity


class Known(NamedTuple):
    """What each hand needs to know of some ranges."""

    shapes: Singles  # by range
    unblocked: Singles  # by range: how much likelier it is, given the hand
    read: Singles  # (range, one of the table's rows)
    ranks: Singles  # (range, rank): the cards that the range holds
    give: Singles  # (range, kind of board): its part in any change to the equity


class Constants(NamedTuple):
    """What is the same for every range."""

    held: Singles  # by rank: the hand's own cards
    per_card_left: Singles  # by rank: 1 over the cards that the hand leaves in the deck
    left_for_folded: Singles  # by rank
    likeness: Singles  # one row: with two ranges' product, the chance that they would hold the very same combo
    kinds: Singles  # by kind of board: its chance


class Work(NamedTuple):
    """Working space for one showdown. Rows are 16 hands wide."""

    by_other: Singles  # by third player: what their cards add to the equity against one opponent
    chances: Singles  # by set, on one kind of board
    totals: Singles  # by set
    same_combo: Singles  # opponent × third player, and not 16 wide
