"""A page in brief, for slides, handouts and comparisons. Each tool has a `scene` module that fills these in."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from core import Range, Spot
from core.spots.lessons import Question
from pages.ui.formatting import UNDEFINED, Money, number, percent, points


@dataclass(frozen=True)
class Scene:
    """What can be shown before the answer: the question, and the table if there is one."""

    question: str
    spot: Spot | None = None
    notes: Mapping[int, str] | None = None
    pair: tuple[int, ...] | None = None

    @property
    def seat_notes(self) -> list[str]:
        """A line for each seat."""
        return [(self.notes or {}).get(seat, "") for seat in range(self.spot.seats if self.spot else 0)]


@dataclass(frozen=True)
class Figure:
    """A number as it is written, and how a change in it is."""

    value: float
    text: str
    unit: str
    change: Callable[[float], str]

    def __str__(self) -> str:
        return self.text

    def since(self, before: "Figure") -> str:
        """The difference, where the two can be subtracted."""
        known = before.unit == self.unit and math.isfinite(self.value - before.value)
        return self.change(self.value - before.value) if known else UNDEFINED


@dataclass(frozen=True)
class Facts:
    """The answer: its figures, its range if it is one, and a question that it settles."""

    figures: Mapping[str, Figure]
    hands: Range | None = None
    quiz: Question | None = None


def share(fraction: float) -> Figure:
    """In percent, changing by points."""
    return Figure(fraction, percent(fraction), "share", lambda change: f"{points(change)} pts")


def amount(value: float, money: Money, *, signed: bool = False) -> Figure:
    """In money or chips."""
    return Figure(value, money(value, signed=signed), f"money {money.currency}", lambda by: money(by, signed=True))


def quantity(value: float, decimals: int = 2, unit: str = "") -> Figure:
    """A bare number, or one in `unit`."""

    def write(size: float, *, signed: bool = True) -> str:
        return f"{number(size, decimals, signed=signed)} {unit}".strip()

    return Figure(value, write(value, signed=False), unit, write)


def pick_one(text: str, choices: Sequence[str], answer: int) -> Question:
    """A question with a right answer."""
    return Question(text, tuple(choices), int(answer))


def estimate(text: str, fraction: float, step: int = 10) -> Question | None:
    """Four brackets of `step` points. The figure's last digit places the right one, so that it is not always second."""
    if not 0 <= fraction <= 1:
        return None
    shown = round(100 * fraction, 1)
    lowest = min(max(int(shown // step) - round(10 * shown) % 4 + 1, 1), 100 // step - 3)
    edges = [step * (lowest + n) for n in range(3)]
    between = [f"{low}% to under {high}%" for low, high in pairwise(edges)]
    return pick_one(text, [f"Under {edges[0]}%", *between, f"{edges[-1]}% or more"], sum(shown >= e for e in edges))
