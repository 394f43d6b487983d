"""The numbers that make up an answer, and questions about them."""

import math
from dataclasses import dataclass
from itertools import pairwise

from core.spots.lessons import Question

from .formatting import UNDEFINED, Money, number, percent, points


@dataclass(frozen=True)
class Unit:
    """How a number other than money is written. With the name `%` it is a fraction, and changes by points."""

    name: str = ""
    decimals: int = 2

    def __call__(self, value: float, *, signed: bool = False) -> str:
        if self.name == "%":
            return f"{points(value, self.decimals)} pts" if signed else percent(value, self.decimals)
        return f"{number(value, self.decimals, signed=signed)} {self.name}".strip()


SHARE, COUNT, PLAIN = Unit("%", 1), Unit("", 0), Unit()


@dataclass(frozen=True)
class Figure:
    """One number. It has a card of its own, unless it is `elsewhere`: on the table, or in another's `note`."""

    label: str
    value: float
    unit: Money | Unit = SHARE
    help: str = ""
    signed: bool = False
    note: str = ""
    elsewhere: bool = False

    def __str__(self) -> str:
        return self.unit(self.value, signed=self.signed)

    @property
    def kind(self) -> str:
        """The same for figures that can be subtracted."""
        return f"money {self.unit.currency}" if isinstance(self.unit, Money) else self.unit.name

    def since(self, before: "Figure") -> str:
        """The difference, where there is one."""
        change = self.value - before.value
        unit = self.unit if self.unit.decimals >= before.unit.decimals else before.unit
        return unit(change, signed=True) if before.kind == self.kind and math.isfinite(change) else UNDEFINED


def price(label: str, amount: float, money: Money, help: str = "", note: str = "") -> Figure:
    """A prize or a pool, with no decimals if it is whole."""
    return Figure(label, amount, money.fitting(amount), help, note=note)


def estimate(text: str, fraction: float, step: int = 10) -> Question | None:
    """Four brackets of `step` points. The figure's last digit places the right one, so that it is not always second."""
    if not 0 <= fraction <= 1:
        return None
    shown = round(100 * fraction, 1)
    lowest = min(max(int(shown // step) - round(10 * shown) % 4 + 1, 1), 100 // step - 3)
    edges = [step * (lowest + n) for n in range(3)]
    between = [f"{low}% to under {high}%" for low, high in pairwise(edges)]
    return Question(
        text, (f"Under {edges[0]}%", *between, f"{edges[-1]}% or more"), int(sum(shown >= e for e in edges))
    )
