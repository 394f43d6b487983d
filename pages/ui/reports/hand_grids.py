"""The 13 × 13 grid of hands, coloured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from core import Range
from core.basics.arrays import Floats
from core.cards.deck import HANDS

from .charts import BLUE, GREEN, ORANGE, RED


@dataclass(frozen=True)
class HandGrid:
    """Each list has an entry for every hand, except `marked` and `struck`, which list hands."""

    title: str
    colours: Sequence[str]
    fills: Sequence[float] = (1,) * HANDS
    notes: Sequence[str] = ()
    tips: Sequence[str] = ()
    marked: Sequence[int] = ()
    struck: Sequence[int] = ()
    chosen: int | None = None
    mode: str = "view"  # or "figures", whose notes show at any width
    hook: str = ""

    @classmethod
    def of_values(cls, title: str, values: Floats, **rest: Any) -> Self:
        """Blue where a value is positive and orange where it is negative, stronger with its size. NaN is left blank."""
        known = np.nan_to_num(values)
        # Each sign has its own scale and a floor, so that the edge of the range is easy to see.
        scale = np.where(known > 0, known.max(), known.min())
        strengths = np.where(known == 0, 0, 0.3 + 0.7 * np.sqrt(known / np.where(scale == 0, 1, scale)))
        colours = [tint(BLUE, s) if v > 0 else tint(RED, 0.6 * s) for v, s in zip(known, strengths, strict=True)]
        return cls(title, colours, **rest)

    @classmethod
    def of_range(cls, title: str, hands: Range, against: Range | None = None, **rest: Any) -> Self:
        """Blue as far as each hand is played. `against` another range, hands added are green, and dropped orange."""
        change = hands.frequencies - (against or hands).frequencies
        colours = [
            tint(GREEN, 1) if by >= 0.5 else tint(ORANGE, 0.7) if by <= -0.5 else tint(BLUE, 0.8) for by in change
        ]
        fills = np.where(change <= -0.5, 1, hands.frequencies).tolist()
        return cls(title, colours, fills, struck=np.flatnonzero(change <= -0.5).tolist(), **rest)


def tint(colour: str, strength: float) -> str:
    """A colour that lets the page's own show through."""
    return f"{colour}{round(185 * strength):02x}"
