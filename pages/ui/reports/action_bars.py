"""The action bar as data: the turns of a hand side by side, each with its options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

When: TypeAlias = Literal["past", "now", "to come"]


def when_of(number: int, now: int) -> When:
    """Where the turn with this number stands, beside the one that is shown."""
    if number == now:
        return "now"
    return "past" if number < now else "to come"


@dataclass(frozen=True)
class Choice:
    """One option of a turn. `leads_to` is what a click sends, and is empty for an option that ends the betting."""

    label: str
    colour: str
    leads_to: str
    share: float | None = None
    taken: bool = False
    tip: str = ""


@dataclass(frozen=True)
class Turn:
    """One player's decision. Those to come follow if everyone folds, or after the flop are the hand as played."""

    title: str
    tip: str
    when: When
    leads_to: str
    choices: Sequence[Choice]


@dataclass(frozen=True)
class Deal:
    """The cards of one street. A click on them opens a deck, without the cards that are `out`."""

    street: str
    pot: str
    cards: Sequence[str]
    out: Sequence[str]
    when: When
    leads_to: str
    chooses: str  # what a choice sends, followed by its cards, or by none for a random deal


@dataclass(frozen=True)
class ActionBar:
    """The turns and the deals of a hand, in order. All its text is plain."""

    turns: Sequence[Turn | Deal]
