"""A whole tournament, graded."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..basics import checks
from ..basics.arrays import Floats, Progress
from ..basics.doubts import Doubts
from ..basics.limits import MAX_PLACES
from ..hands.actions import Action
from ..spots.parts import tiers_of
from ..spots.spot import Spot
from ..valuation.models import choose_model
from .grading import Choice, Grade, grade
from .staging import Staged, own_setup, stage
from .tournaments import Tournament, read_tournaments

DEPTHS = {10: "Up to 10 bb", 20: "10 to 20 bb", 30: "20 to 30 bb", float("inf"): "Over 30 bb"}
_WAITING = Grade(reason="Not graded yet.")


@dataclass(frozen=True)
class Decision:
    """One of the hero's, in the hand with this index."""

    hand: int
    choice: Choice
    grade: Grade = _WAITING

    @property
    def spot(self) -> Spot:
        """With the actions up to the decision."""
        return self.choice.spot

    @property
    def played(self) -> Action:
        """What the hero did."""
        return self.choice.played

    @property
    def cost(self) -> float | None:
        """In big blinds."""
        return self.grade.cost

    @property
    def reason(self) -> str:
        """Why there is no cost."""
        return self.grade.reason

    @property
    def lost(self) -> float:
        """The cost in money, or in chips."""
        return (self.cost or 0) * self.grade.worth

    @property
    def position(self) -> str:
        """The hero's."""
        return self.spot.seating.positions[self.played.seat]

    @property
    def stack(self) -> str:
        """One of `DEPTHS`."""
        return next(name for limit, name in DEPTHS.items() if self.choice.depth <= limit)

    @property
    def kind(self) -> str:
        """Of a mistake. Between two ways of playing a hand, the fault is in the size."""
        best, first = self.grade.best, self.choice.state.legal_actions()[0]
        return (
            ""
            if not self.grade.mistake
            else "too tight"
            if self.played in (first, Action(first.seat, "fold"))
            else "too loose"
            if best == first
            else "wrong size"
        )


@dataclass(frozen=True)
class Review:
    """`spots` has one for each hand, in time order."""

    spots: tuple[Spot, ...]
    decisions: tuple[Decision, ...]
    warnings: tuple[str, ...]

    @property
    def prizes(self) -> Floats:
        """One for each paid place. There are none where the review is in chips."""
        return self.spots[0].prizes


@dataclass(frozen=True)
class Leak:
    """The graded decisions of one sort, and the mistakes among them."""

    name: str
    graded: int
    mistakes: int
    cost: float  # of the mistakes, in big blinds


def review_tournament(
    data: bytes,
    *,
    prizes: Sequence[float] | None = None,
    entries: int | None = None,
    starting_stack: float | None = None,
    players_left: Mapping[int, int] | None = None,
    model: str | Mapping[str, Any] = "icm",
    reading: str | None = None,
    progress: Progress = None,
) -> Review:
    """Price each of the hero's decisions before the flop, in a hand history or a zip of them.

    Prizes that the file reveals are used unless others are given, and with none the review is in chips. Where other
    tables were playing, give the `entries`, and for a few hands, counted from 1, the `players_left`. A file of several
    tournaments raises `AmbiguousInputError`.
    """
    histories = read_tournaments({"history": data})
    names = {f"tournament_{n}": each.name for n, each in enumerate(histories.tournaments)}
    chosen = Doubts(reading).ask("The file has several tournaments.", names) if len(names) > 1 else "tournament_0"
    tournament = histories.tournaments[[*names].index(chosen)]
    setup = replace(
        own_setup(tournament),
        future_game=choose_model(tournament.hands[0].spot, model, ("icm", "future_game"))[1].future_game,
        entries=entries,
        starting_stack=starting_stack,
        players_left=tuple((players_left or {}).items()),
    )
    if prizes is not None:
        setup = replace(
            setup, prizes=tiers_of(checks.amounts(prizes, "The prizes", "Prize {}".format, most=MAX_PLACES).tolist())
        )
    staged = stage(tournament, setup)
    decisions, graded = decisions_of(tournament, staged), []
    for decision in decisions:
        graded.append(replace(decision, grade=grade(decision.choice)))
        if progress:
            progress(len(graded) / len(decisions))
    return Review(staged.spots, tuple(graded), (*histories.skipped, *staged.warnings))


def decisions_of(tournament: Tournament, staged: Staged) -> list[Decision]:
    """Every one of the hero's, in order, and not yet graded."""
    return [
        Decision(number, Choice(replace(spot, actions=hand.actions[:at]), action))
        for number, (hand, spot) in enumerate(zip(tournament.hands, staged.spots, strict=True))
        for at, action in enumerate(hand.actions)
        if action.seat == spot.hero
    ]


def leaks(decisions: Iterable[Decision], sort: Callable[[Decision], str]) -> list[Leak]:
    """The costliest first. Decisions that `sort` gives no name are left out."""
    groups = defaultdict(list)
    for decision in decisions:
        if decision.cost is not None and (name := sort(decision)):
            groups[name].append(decision)
    found = (
        Leak(name, len(group), len(costs := [each.cost or 0 for each in group if each.grade.mistake]), sum(costs))
        for name, group in groups.items()
    )
    return sorted(found, key=lambda leak: (-leak.cost, leak.name))
