"""First guesses at an opponent's range from their stack, after the OpenHoldem manual's chapter on ICM."""

import math

from ..cards.ranges import Range
from ..spots.spot import Spot

# Up to this many big blinds, this share of hands. The manual gives no shove for 10 to 20, so that one lies between.
_SHOVES = ((5, 1.0), (10, 0.5), (20, 0.25), (math.inf, 0.1))
_CALLS = ((10, 0.3), (20, 0.2), (math.inf, 0.1))


def guessed_range(spot: Spot, seat: int, *, shoving: bool) -> Range:
    """With no blinds, every stack counts as deep."""
    depth = spot.stacks[seat] / spot.blinds.big if spot.blinds and spot.blinds.big else 100
    return Range.top(next(share for limit, share in (_SHOVES if shoving else _CALLS) if depth < limit))
