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
    """The answers to one kind of decision. Near-ties count towards neither side."""

    decision: str
    asked: int
    too_loose: int
    too_tight: int
    lost_loose: float
    lost_tight: float

    @property
    def lost(self) -> float:
        """By mistakes of both kinds."""
        return self.lost_loose + self.lost_tight


def leaks(marks: Sequence[Mark]) -> list[Leak]:
    """One for each kind of decision that was asked, the costliest first."""
    found = []
    for decision in dict.fromkeys(mark.decision for mark in marks):
        own = [mark for mark in marks if mark.decision == decision]
        loose, tight = ([mark.lost for mark in own if mark.mistake and mark.loose == side] for side in (True, False))
        found.append(Leak(decision, len(own), len(loose), len(tight), sum(loose), sum(tight)))
    return sorted(found, key=lambda leak: -leak.lost)
