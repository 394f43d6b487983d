"""What the house takes from a cash game's pots."""

import math
from dataclasses import dataclass

from ..basics import checks


@dataclass(frozen=True)
class Rake:
    """A share of the chips that reach a showdown, up to `cap` a hand. The main pot pays first."""

    rate: float = 0
    cap: float = math.inf

    def __post_init__(self) -> None:
        checks.amount(self.rate, "The rake", most=1)
        if self.cap != math.inf:
            checks.amount(self.cap, "The rake cap")

    def of(self, pot: float) -> float:
        """The rake on a pot."""
        return min(self.rate * pot, self.cap)


NO_RAKE = Rake()
