"""Between hands and ranks. The hands are a 13 × 13 grid, in which a hand's two ranks are its row and its column.

A grid row is 13 wide, so the last three of its 16 lanes belong to the next.
"""

from ...basics.arrays import LANES, Singles
from ...basics.kernels.compiling import step
from ...basics.kernels.lanes import Lanes, each, get, load, put, store, total_of
from ..deck import RANK_COUNT
from ..padding import WIDTH


@step
def count_ranks(chances: Singles, row: int, is_rank: Lanes, by_rank: Singles) -> None:
    """The cards of each rank that a row of chances holds. `is_rank` is 1 in the first 13 lanes, and 0 in the rest."""
    by_column = each(0)
    for rank in range(RANK_COUNT):
        grid_row = load(chances, row, RANK_COUNT * rank) * is_rank
        by_column += grid_row
        by_rank[0, rank] = total_of(grid_row)
    put(by_rank, 0, get(by_rank, 0) * is_rank + by_column)


@step
def add_up_ranks(by_rank: Singles, base: float, hands: Singles, row: int) -> None:
    """Give each hand of a row the `base`, plus the amounts of both its ranks."""
    store(hands, row, WIDTH - LANES, each(base))
    by_column = get(by_rank, 0) + each(base)
    for rank in range(RANK_COUNT):
        store(hands, row, RANK_COUNT * rank, by_column + each(by_rank[0, rank]))
