"""The hero's decisions, and the verdict on each that holds however the unknowns turn out."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from ..hands.actions import PREFLOP, STREETS, Action
from ..preflop.kinds import Kind
from ..spots.spot import Spot
from .cases import CHIPS, Case
from .choices import Choice
from .grading import Grade
from .postflop_choices import PostflopChoice, postflop_choices
from .tournament_spots import TournamentSpots
from .tournaments import HeroHand, Tournament
from .unknowns import Unknown, in_words

DEPTHS = {10: "Up to 10 bb", 20: "10 to 20 bb", 30: "20 to 30 bb", math.inf: "Over 30 bb"}
_WAITING = Grade(reason="Not graded yet.")


class OtherCase(NamedTuple):
    """A decision and its grade under another guess at what the history does not show."""

    case: Case
    choice: Choice
    grade: Grade = _WAITING


@dataclass(frozen=True)
class HeroDecision:
    """A decision that the hero made in the hand with this index, and the verdict on it.

    `choice` and `grade` fill in anything unknown as is usual, and `other_cases` fill it in other ways. The verdict is
    what all of them agree on.
    """

    hand: int
    choice: Choice
    grade: Grade = _WAITING
    other_cases: tuple[OtherCase, ...] = ()

    @property
    def choices(self) -> dict[str, Choice]:
        """All that must be graded for a verdict, by the name of its case. The usual case has an empty name."""
        return {"": self.choice} | {other.case.name: other.choice for other in self.other_cases}

    @property
    def grades(self) -> list[Grade]:
        """One for each case, the usual one first."""
        return [self.grade, *(other.grade for other in self.other_cases)]

    @property
    def in_chips(self) -> OtherCase | None:
        """The case in chips. There is one only while any money in the decision's own spot is a guess."""
        return next((other for other in self.other_cases if other.case.name == CHIPS), None)

    @property
    def unknowns(self) -> frozenset[Unknown]:
        """The unknowns that its other cases guess in another way."""
        return _unknowns_in(self.other_cases)

    @property
    def opponents(self) -> Kind | None:
        """The kind that the other players are assumed to be, in any case where they are not solvers."""
        return next((choice.opponents for choice in self.choices.values() if choice.opponents), None)

    def against(self, opponents: Kind) -> "HeroDecision":
        """The decision, not yet graded, with every other player of one kind in each case where that kind applies."""

        def with_read(choice: Choice) -> Choice:
            return replace(choice, opponents=opponents) if opponents.applies_at(choice.spot) else choice

        other_cases = tuple(OtherCase(other.case, with_read(other.choice)) for other in self.other_cases)
        return HeroDecision(self.hand, with_read(self.choice), other_cases=other_cases)

    def graded(self, grades: Mapping[Choice, Grade]) -> Self:
        """The decision with whichever of its grades are among these. It waits for the rest."""
        other_cases = tuple(other._replace(grade=grades.get(other.choice, _WAITING)) for other in self.other_cases)
        return replace(self, grade=grades.get(self.choice, _WAITING), other_cases=other_cases)

    @property
    def is_waiting(self) -> bool:
        """Whether a grade is still to come."""
        return any(grade is _WAITING for grade in self.grades)

    @property
    def needs_confirming(self) -> bool:
        """Whether it is, or may yet be, a mistake in every case, and lacks the whole table's figures.

        Any other decision shows no mistake's figures, so it is spared that solve.
        """
        return self.grade.is_unconfirmed and all(grade.mistake or grade is _WAITING for grade in self.grades)

    @property
    def is_old(self) -> bool:
        """Whether a grade is from the solver of an earlier release."""
        return any(grade.is_old for grade in self.grades)

    @property
    def spot(self) -> Spot:
        """The table with the actions up to the decision."""
        return self.choice.spot

    @property
    def played(self) -> Action:
        """What the hero did."""
        return self.choice.played

    @property
    def street(self) -> str:
        """One of `preflop`, `flop`, `turn` and `river`."""
        return STREETS[self.choice.state.street if isinstance(self.choice, PostflopChoice) else PREFLOP]

    @property
    def board(self) -> str:
        """The cards that were out."""
        return self.spot.board

    @property
    def turns_on(self) -> frozenset[Unknown]:
        """The unknowns that decide whether the play was a mistake."""
        return _unknowns_in(self._disagreeing_cases)

    @property
    def cost(self) -> float | None:
        """The least that the play cost in any case, in big blinds. None if there is no verdict."""
        costs = [grade.cost for grade in self.grades if grade.cost is not None]
        if len(costs) < len(self.grades) or self._disagreeing_cases:
            return None
        return min(costs)

    @property
    def reason(self) -> str:
        """Why there is no verdict. Empty if there is one."""
        if not self._disagreeing_cases:
            return next((grade.reason for grade in self.grades if grade.reason), "")
        case = self._disagreeing_cases[0].case
        if self.grade.mistake:
            verdicts = f"a mistake {self.usual_words(case)}, but not {case.words}"
        else:
            verdicts = f"a mistake {case.words}, but not {self.usual_words(case)}"
        return f"It turns on {in_words(self.turns_on)}: {verdicts}."

    def usual_words(self, case: Case) -> str:
        """How the usual guess differs from another case, such as “with the usual prizes”."""
        bounties = self.spot.bounties
        if case.name == CHIPS:
            prizes = "the usual prizes" if Unknown.PRIZES in case.unknowns else "a usual field"
            return f"with {prizes} and bounties" if bounties else f"with {prizes}"
        if Unknown.PLAYERS_LEFT in case.unknowns:
            return f"with {self.spot.players_left:,} players left"
        if bounties and Unknown.FORMAT in case.unknowns:
            return f"as a {bounties.kind} knockout"
        if bounties and Unknown.STAGE in case.unknowns:
            return f"with bounties from {bounties.start_at:,} left"
        return "with average bounties" if Unknown.EACH_BOUNTY in case.unknowns else "with the usual bounties"

    @property
    def mistake(self) -> bool:
        """Whether the play cost more than the solver's own error, in every case."""
        return all(grade.mistake for grade in self.grades)

    @property
    def best(self) -> Action | None:
        """The best play, if it is the same in every case."""
        best_plays = {grade.best for grade in self.grades}
        return self.grade.best if len(best_plays) == 1 else None

    @property
    def warnings(self) -> tuple[str, ...]:
        """What the solves behind the verdict warned of."""
        return tuple(dict.fromkeys(warning for grade in self.grades for warning in grade.warnings))

    @property
    def is_rough(self) -> bool:
        """Whether only a clear mistake could be told: the stacks are deep, or a solve warned."""
        return self.choice.is_rough or bool(self.warnings)

    @property
    def lost(self) -> float:
        """The cost in money. It is in chips where there are no prizes, and while any money would be a guess."""
        reported = self.in_chips.grade if self.in_chips else self.grade
        return (self.cost or 0) * reported.worth

    @property
    def position(self) -> str:
        """The hero's position."""
        return self.spot.seating.positions[self.played.seat]

    @property
    def stack(self) -> str:
        """The effective stack, as one of the names in `DEPTHS`."""
        return next(name for limit, name in DEPTHS.items() if self.choice.depth <= limit)

    @property
    def kind(self) -> str:
        """The sort of mistake, such as “too tight”. Empty if the play was none."""
        if not self.mistake:
            return ""
        kind_of = _postflop_kind if isinstance(self.choice, PostflopChoice) else _preflop_kind
        kinds = {kind_of(self.choice, grade.best) for grade in self.grades if grade.best}
        return kinds.pop() if len(kinds) == 1 else "wrong play"

    @property
    def _disagreeing_cases(self) -> list[OtherCase]:
        """The cases that differ from the usual one on whether the play was a mistake, once all are graded."""
        if any(grade.cost is None for grade in self.grades):
            return []
        return [other for other in self.other_cases if other.grade.mistake != self.grade.mistake]


def _unknowns_in(cases: Iterable[OtherCase]) -> frozenset[Unknown]:
    return frozenset(unknown for other in cases for unknown in other.case.unknowns)


def _preflop_kind(choice: Choice, best: Action) -> str:
    """The sort of mistake before the flop. Between two ways of putting chips in, the fault is in the size."""
    fold_or_check = choice.state.legal_actions()[0]
    if choice.played == fold_or_check or choice.played.type == "fold":
        return "too tight"
    return "too loose" if best == fold_or_check else "wrong size"


def _postflop_kind(choice: Choice, best: Action) -> str:
    """The sort of mistake after the flop, where a check or a call is a `call`, and a bet is a `raise`."""
    played = choice.played
    if played.type == "fold":
        return "too tight"
    if best.type == "fold":
        return "too loose"
    if played.type == best.type:
        return "wrong size"
    return "too passive" if played.type == "call" else "too aggressive"


def decisions_of(tournament: Tournament, spots: TournamentSpots) -> list[HeroDecision]:
    """Every decision of the hero's on every street, in order, and not yet graded."""
    decisions = []
    for number, hand in enumerate(tournament.hands):
        usual_spot = spots.usual[number]
        choices_by_case = {
            case: _choices_in(hand, case_spots[number])
            for case, case_spots in spots.cases.items()
            if case_spots[number] != usual_spot  # a case that leaves this hand as it is has nothing to add
        }
        for index, choice in enumerate(_choices_in(hand, usual_spot)):
            other_cases = tuple(OtherCase(case, choices[index]) for case, choices in choices_by_case.items())
            decisions.append(HeroDecision(number, choice, other_cases=other_cases))
    return decisions


def _choices_in(hand: HeroHand, spot: Spot) -> list[Choice]:
    """The hero's, in order. `spot` is the hand's table before the deal, with whatever is played for."""
    preflop = [
        Choice(replace(spot, actions=hand.actions[:index]), action)
        for index, action in enumerate(hand.actions)
        if action.seat == spot.hero
    ]
    return [*preflop, *postflop_choices(hand, spot)]


@dataclass(frozen=True)
class MistakeGroup:
    """The graded decisions that have something in common, such as a position, and the mistakes among them."""

    name: str
    graded: int
    mistakes: int
    cost: float  # of the mistakes, in big blinds


def group_mistakes(decisions: Iterable[HeroDecision], name_of: Callable[[HeroDecision], str]) -> list[MistakeGroup]:
    """The graded decisions grouped by `name_of`, the costliest first. Those with an empty name are left out."""
    by_name = defaultdict(list)
    for decision in decisions:
        if decision.cost is not None and name_of(decision):
            by_name[name_of(decision)].append(decision)
    groups = []
    for name, members in by_name.items():
        costs = [each.cost or 0 for each in members if each.mistake]
        groups.append(MistakeGroup(name, len(members), len(costs), sum(costs)))
    return sorted(groups, key=lambda group: (-group.cost, group.name))
