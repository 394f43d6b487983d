"""Rows of the 169 hands as the kernels want them: padded to `WIDTH` with hands that are never dealt."""

import numpy as np

from ..basics.arrays import Floats, Singles, aligned_zeros, padded
from .deck import HANDS

WIDTH = padded(HANDS)


def by_hand(rows: int) -> Singles:
    """Zeros, as so many rows of hands."""
    return aligned_zeros((rows, WIDTH), np.float32)


def widened(array: Singles | Floats) -> Singles:
    """A copy with its hand axis padded, and any axes before that made into one."""
    wide = by_hand(array.size // HANDS)
    wide[:, :HANDS] = array.reshape(-1, HANDS)
    return wide
