"""Tables by hand, read for whole ranges: each hand's row, times its weight in the range, added up.

A solver's ranges hold about a quarter of the hands, and mere traces of the rest. Leaving those out is faster than a
product of matrices, and changes a range by a few hundredths of a percent at the very most.
"""

import numpy as np

from ..basics.arrays import Ints, Singles, aligned_zeros
from .deck import HANDS

_RANGES_AT_ONCE = 64


def as_tables(tables: Singles) -> Singles:
    """A copy of table × hand × column, laid out for `read`. There must be 48 columns or more."""
    copy = aligned_zeros((len(tables) * HANDS, tables.shape[2]), np.float32).reshape(tables.shape)
    copy[:] = tables
    copy.flags.writeable = False  # like the mapped three-way table, so that one compiled kernel serves both
    return copy


def read(tables: Singles, shapes: Singles, rows: Ints, places: Ints, results: Singles) -> None:
    """Fill in `results`, which is (place, table) × column, at some `places`. Each has the range `shapes[rows[place]]`.

    The ranges average 1, and are padded.
    """
    from .kernels.reading import read_tables

    read_tables(tables, shapes, rows, places, np.empty((_RANGES_AT_ONCE, HANDS + 1), np.uint8), results)
