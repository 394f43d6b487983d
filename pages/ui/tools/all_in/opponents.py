"""The range that each opponent plays."""

from dataclasses import dataclass

from core.analysis.all_in.chances import Reads
from core.analysis.all_in.guesses import equilibrium_reads, guessed_reads
from core.analysis.all_in.situation import Situation
from core.preflop.tree import can_solve
from pages.ui.reports.settings import read_range

from ..common import solving
from .settings import AllInSettings


@dataclass(frozen=True)
class Read:
    """A range that this decision uses, and its place in `Reads`."""

    label: str
    kind: str
    seat: int


def reads(now: Situation, settings: AllInSettings) -> Reads:
    """The starting ranges, with whatever was typed in their place."""
    ranges = {kind: list(by_seat) for kind, by_seat in vars(start(now, settings)).items()}
    for name, text in typed(now, settings).items():
        read = used(now)[name]
        ranges[read.kind][read.seat] = read_range(text, read.label)
    return Reads(**{kind: tuple(by_seat) for kind, by_seat in ranges.items()})


def described(now: Situation, settings: AllInSettings) -> str:
    """Where the ranges come from."""
    if typed(now, settings):
        return "these ranges"
    return "the equilibrium ranges" if _is_solved(now, settings) else "ranges guessed from the stacks"


def used(now: Situation) -> dict[str, Read]:
    """By the names that the settings use."""
    roles = [("shove", "holds", now.shovers[:1]), ("call", "holds", now.shovers[1:])]
    if now.opener is not None:
        roles.append(("raise", "holds", (now.opener,)))
    if len(now.shovers) < 2:
        choosing = tuple(seat for seat in now.to_act if now.betting.behind(seat))
        roles += [("call", "calls", choosing), ("overcall", "overcalls", choosing[not now.shovers :])]
    names = now.spot.names
    return {f"{role}_{n}": Read(f"{names[n]} {role}s", kind, n) for role, kind, seats in roles for n in seats}


def typed(now: Situation, settings: AllInSettings) -> dict[str, str]:
    """The ranges that the user has changed."""
    return {row[0]: row[1] for row in settings.ranges if row[0] in used(now)}


def is_solvable(now: Situation) -> bool:
    """Whether the equilibrium covers this hand."""
    return now.is_push_or_fold and can_solve(now.spot)


def start(now: Situation, settings: AllInSettings) -> Reads:
    """The ranges before any change."""
    return equilibrium_reads(now, solving.solve(now.spot)) if _is_solved(now, settings) else guessed_reads(now)


def _is_solved(now: Situation, settings: AllInSettings) -> bool:
    return settings.start_from == "equilibrium" and is_solvable(now)
