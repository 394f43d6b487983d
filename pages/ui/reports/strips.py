"""The turns of a hand side by side, each with its options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Choice:
    """`leads_to` is what a click sends, and is empty for an option that ends the betting."""

    label: str
    colour: str
    leads_to: str
    share: float | None = None
    taken: bool = False


@dataclass(frozen=True)
class Turn:
    """Turns to come are those that follow if everyone folds."""

    title: str
    tip: str
    when: Literal["past", "now", "to come"]
    leads_to: str
    choices: Sequence[Choice]


@dataclass(frozen=True)
class Strip:
    """All its text is plain."""

    turns: Sequence[Turn]
