"""Reading tables by range. `cards/reading.py` says why this is not a plain product."""

import numpy as np
from numpy.typing import NDArray

from ...basics.arrays import LANES, Ints, Singles
from ...basics.kernels.compiling import kernel, step
from ...basics.kernels.lanes import each, load, store
from ..deck import HANDS

_COLUMNS = 3 * LANES  # that are summed at once. All the hands' rows of so many fit in the nearest cache
_TRACE = 2e-4  # of a range's mean weight


@kernel
def read_tables(
    tables: Singles, shapes: Singles, rows: Ints, places: Ints, listed: NDArray[np.uint8], results: Singles
) -> None:
    """For each of the `places`, read every table for the range `shapes[rows[place]]`.

    `tables` is table × hand × column, and `results` is (place, table) × column. `listed` is working space for some
    ranges at a time, each with its hands and then their number.
    """
    width = tables.shape[2]
    for first in range(0, len(places), len(listed)):
        batch = places[first : first + len(listed)]
        for number, place in enumerate(batch):
            _list_hands(shapes[rows[place]], listed[number])
        for table in range(len(tables)):
            for start in range(0, width, _COLUMNS):
                column = min(start, width - _COLUMNS)  # the last stretch overlaps the one before
                for number, place in enumerate(batch):
                    row = place * len(tables) + table
                    _add_up(tables[table], shapes[rows[place]], listed[number], column, results, row)


@step
def _list_hands(shape: Singles, hands: NDArray[np.uint8]) -> None:
    count = 0
    for hand in range(HANDS):
        hands[count] = hand
        count += shape[hand] > _TRACE
    hands[HANDS] = count


@step
def _add_up(table: Singles, shape: Singles, hands: NDArray[np.uint8], column: int, results: Singles, row: int) -> None:
    first = second = third = each(0)
    for number in range(hands[HANDS]):
        hand = hands[number]
        weight = each(shape[hand])
        first += weight * load(table, hand, column)
        second += weight * load(table, hand, column + LANES)
        third += weight * load(table, hand, column + 2 * LANES)
    store(results, row, column, first)
    store(results, row, column + LANES, second)
    store(results, row, column + 2 * LANES, third)
