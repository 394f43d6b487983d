"""What a student's answers cost, and the leaks that they show."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Mark:
    """One answer. `lost` is in the drill's own unit, and `loose` says on which side any loss was."""

    decision: str
    lost: float
    loose: bool
    mistake: bool


@dataclass(frozen=True)
class Leak:
    """The answers to one kind of decision. A near-tie is no mistake, but what it lost is counted."""

    decision: str
    asked: int
    too_loose: int
    too_tight: int
    lost_loose: float
    lost_tight: float

    @property
    def lost(self) -> float:
        """On both sides."""
        return self.lost_loose + self.lost_tight


def leaks(marks: Sequence[Mark]) -> list[Leak]:
    """One for each kind of decision that was asked, the costliest first."""
    found = []
    for decision in dict.fromkeys(mark.decision for mark in marks):
        own = [mark for mark in marks if mark.decision == decision]
        sides = [[mark for mark in own if mark.loose == side] for side in (True, False)]
        loose, tight = (sum(mark.mistake for mark in side) for side in sides)
        found.append(Leak(decision, len(own), loose, tight, *(sum(mark.lost for mark in side) for side in sides)))
    return sorted(found, key=lambda leak: -leak.lost)
