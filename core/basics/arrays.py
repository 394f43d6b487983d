"""The types that `core` passes around."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Singles: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.int64]
Seed: TypeAlias = np.random.Generator | int | None
Progress: TypeAlias = Callable[[float], object] | None  # told the share of the work that is done


def frozen(array: Floats) -> Floats:
    """The same array, made read-only so that a cached result can be shared."""
    array.flags.writeable = False
    return array
