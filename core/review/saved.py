"""A review as a versioned file: the hands, how each tournament was set up, and the grades so far."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from typing import Any, Self

from ..basics import checks
from ..basics.errors import InputError, located
from ..basics.limits import (
    MAX_ACTIONS,
    MAX_CURRENCY_LENGTH,
    MAX_FILE_BYTES,
    MAX_HANDS,
    MAX_NAME_LENGTH,
    MAX_NOTE_LENGTH,
    MAX_PLACES,
    MAX_SEATS,
)
from ..basics.text import parse_json_file
from ..cards.deck import COMBO_INDEX
from ..hands.actions import ACTION_TYPES, Action, read_action
from ..readers.histories.bounties import MYSTERY, PROGRESSIVE, STANDARD, BountyFacts
from ..readers.histories.facts import Facts
from ..spots.format import check_version
from ..spots.parts import Tier
from ..spots.spot import Spot
from .choices import Choice
from .decisions import HeroDecision
from .format_1 import choice_graded, with_facts
from .grading import Grade
from .postflop_choices import GradedOption, PostflopGrade
from .tournaments import HeroHand, Histories, Tournament, states_of

VERSION = 2
_KEYS = ("version", "review", "skipped", "student")
_TOURNAMENT_KEYS = ("name", "hands", "prizes", "currency", "chips", "notes", "event", "grades")
_OPTIONAL_IN_A_HAND = ("later", "board", "time")
_OF_LATER_GRADES = ("options", "equity", "threshold")


@dataclass(frozen=True)
class SavedWork:
    """The work on one tournament.

    `event` is its set-up as it was typed, and `answers` are typed over the guesses but not yet confirmed. `grades` go
    by the decision's place in the tournament and the name of the case, which format 1 does not record.
    """

    event: Mapping[str, Any] = field(default_factory=dict)
    answers: Mapping[str, Any] = field(default_factory=dict)
    grades: Mapping[tuple[int, str | None], Grade] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        """The keys that it adds to its tournament in the file."""
        grades = [{"at": at, "case": case, **_written_grade(grade)} for (at, case), grade in self.grades.items()]
        return {"event": self.event, "answers": self.answers, "grades": grades}

    @staticmethod
    def keyed(decisions: Sequence[HeroDecision], grades: Mapping[Choice, Grade]) -> dict[tuple[int, str | None], Grade]:
        """The grades of a tournament's decisions, by the decision's index and the name of the case."""
        return {
            (at, case): grades[choice]
            for at, decision in enumerate(decisions)
            for case, choice in _by_case(decision).items()
            if choice in grades
        }

    def grades_for(self, decisions: Sequence[HeroDecision]) -> dict[Choice, Grade]:
        """The grades that belong to the tournament's decisions."""
        found = {}
        for (at, case), grade in self.grades.items():
            if at >= len(decisions):
                continue
            decision = decisions[at]
            if case is not None:
                choice = _by_case(decision).get(case)
            else:  # a grade of format 1, which was always against the equilibrium
                choice = None if decision.opponents else choice_graded(decision, grade)
            if choice:
                found[choice] = grade
        return found


@dataclass(frozen=True)
class SavedReview:
    """The hands, and the `progress` on each of their tournaments. `student` names whose file it is, if anyone's."""

    histories: Histories
    progress: tuple[SavedWork, ...]
    student: str = ""

    @classmethod
    def of(cls, histories: Histories) -> Self:
        """A review with nothing typed or graded."""
        return cls(histories, (SavedWork(),) * len(histories.tournaments))

    @staticmethod
    def recognises(data: bytes) -> bool:
        """Whether a file says that it is a review."""
        return b'"review"' in data[:200].replace(b"\0", b"")

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        """The review in a file of any format so far."""
        return cls.from_dict(parse_json_file(data))

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """All of the review, or an error that says where the damage is."""
        check_version(data, "This review", VERSION)
        given = checks.keys(data, "The review", known=_KEYS, required=_KEYS[:2])
        known = _TOURNAMENT_KEYS if given["version"] == 1 else (*_TOURNAMENT_KEYS, "facts", "answers")
        tournaments = []
        progress = []
        for number, entry in enumerate(checks.items(given["review"], "“review”", most=MAX_HANDS), start=1):
            with located(f"Tournament {number}"):
                parts = checks.keys(entry, "It", known=known, required=known)
                read = _read_tournament(parts)
                tournaments.append(
                    replace(read, facts=_read_facts(parts["facts"])) if "facts" in parts else with_facts(read)
                )
                grades = dict(map(_read_grade, checks.items(parts["grades"], "“grades”", most=10 * MAX_HANDS)))
                progress.append(SavedWork(_read_boxes(parts, "event"), _read_boxes(parts, "answers"), grades))
        if not tournaments:
            raise InputError("The review has no tournament.")
        student = checks.text(given.get("student", ""), "The student’s name", longest=MAX_NAME_LENGTH)
        histories = Histories(tuple(tournaments), _read_texts(given.get("skipped", [])))
        return cls(histories, tuple(progress), " ".join(student.split()))

    def to_dict(self) -> dict[str, Any]:
        """The review in the newest format, ready for `json.dumps`."""
        review = [
            {
                **vars(tournament),
                "hands": [_written_hand(hand) for hand in tournament.hands],
                "prizes": [asdict(tier) for tier in tournament.prizes],
                "facts": {**vars(tournament.facts), "bounties": tournament.facts.bounties._asdict()},
                **so_far.to_dict(),
            }
            for tournament, so_far in zip(self.histories.tournaments, self.progress, strict=True)
        ]
        return {"version": VERSION, "review": review, "skipped": self.histories.skipped, "student": self.student}

    def to_file(self) -> bytes:
        """JSON. One that could not be opened again is refused."""
        data = json.dumps(self.to_dict(), ensure_ascii=False, separators=(",", ":")).encode()
        if len(data) > MAX_FILE_BYTES:
            raise InputError(f"The review would be over {MAX_FILE_BYTES >> 20} MB. Review fewer tournaments at once.")
        return data


def _by_case(decision: HeroDecision) -> dict[str, Choice]:
    """A decision's choices by their names in a file. A name includes any read, so that its grades stay apart."""
    named = {}
    for case, choice in decision.choices.items():
        kind = choice.opponents
        named[f"{case} against {kind.name} {kind.strength}".strip() if kind else case] = choice
    return named


def _read_boxes(parts: Mapping[str, Any], key: str) -> dict[str, Any]:
    """A form's boxes, whose names the page checks."""
    boxes = parts.get(key, {})
    return checks.keys(boxes, f"“{key}”", known=boxes if isinstance(boxes, dict) else ())


def _read_facts(data: object) -> Facts:
    known = [each.name for each in fields(Facts)]
    given = checks.keys(data, "“facts”", known=known, required=known)
    bounties = checks.keys(given["bounties"], "“bounties”", known=BountyFacts._fields, required=BountyFacts._fields)
    formats = checks.items(bounties["formats"], "“formats”", most=3)
    return Facts(
        checks.amount(given["buy_in"], "The buy-in"),
        checks.amount(given["fee"], "The fee"),
        checks.text(given["currency"], "The currency", longest=MAX_CURRENCY_LENGTH),
        BountyFacts(
            tuple(checks.choice(each, "A bounty format", (STANDARD, PROGRESSIVE, MYSTERY)) for each in formats),
            None if bounties["cash_share"] is None else checks.amount(bounties["cash_share"], "The cash share", most=1),
            checks.amount(bounties["starting_head"], "The starting bounty"),
            checks.flag(bounties["lists_heads"], "“lists_heads”"),
        ),
        checks.choice(given["tables"], "“tables”", ("", "one", "several")),
        checks.choice(given["pays"], "“pays”", ("", "seats", "double")),
        checks.flag(given["is_cash_game"], "“is_cash_game”"),
    )


def _written_action(action: Action) -> dict[str, Any]:
    return {key: value for key, value in vars(action).items() if value is not None}


def _written_hand(hand: HeroHand) -> dict[str, Any]:
    """A hand that saw no flop, or has no time, has no keys for them."""
    written = {**vars(hand), "spot": hand.spot.to_dict()}
    written["actions"] = [*map(_written_action, hand.actions)]
    written["later"] = [*map(_written_action, hand.later)]
    return {key: value for key, value in written.items() if value or key not in _OPTIONAL_IN_A_HAND}


def _written_grade(grade: Grade) -> dict[str, Any]:
    written = {**vars(grade), "best": grade.best and _written_action(grade.best)}
    if not grade.is_unconfirmed:
        del written["is_unconfirmed"]
    if isinstance(grade, PostflopGrade):
        written["options"] = [{**vars(option), "action": _written_action(option.action)} for option in grade.options]
    return written


def _read_texts(given: object) -> tuple[str, ...]:
    return tuple(
        checks.text(each, "A note", longest=MAX_NOTE_LENGTH)
        for each in checks.items(given, "The notes", most=2 * MAX_HANDS)
    )


def _read_tournament(parts: dict[str, Any]) -> Tournament:
    hands = []
    for number, hand in enumerate(checks.items(parts["hands"], "“hands”", most=MAX_HANDS), start=1):
        with located(f"Hand {number}"):
            hands.append(_read_hand(hand))
    if not hands:
        raise InputError("It has no hand.")
    tiers = checks.items(parts["prizes"], "“prizes”", most=MAX_PLACES)
    return Tournament(
        checks.text(parts["name"], "The name", longest=MAX_NOTE_LENGTH),
        tuple(hands),
        tuple(
            Tier(**checks.keys(tier, "A prize", known=("places", "prize"), required=("places", "prize")))
            for tier in tiers
        ),
        checks.text(parts["currency"], "The currency", longest=MAX_NOTE_LENGTH),
        None if parts["chips"] is None else checks.positive(parts["chips"], "The chips in play"),
        _read_texts(parts["notes"]),
    )


def _read_hand(data: object) -> HeroHand:
    known = ("number", "spot", "actions", "result", "shown", "players_left")
    given = checks.keys(data, "It", known=(*known, *_OPTIONAL_IN_A_HAND), required=known)
    spot = Spot.from_dict(given["spot"])
    actions, later = (
        tuple(map(read_action, checks.items(given.get(key, []), f"“{key}”", most=MAX_ACTIONS)))
        for key in ("actions", "later")
    )
    result, shown = (checks.items(given[key], f"“{key}”", most=MAX_SEATS) for key in ("result", "shown"))
    state = spot.replay.state
    for action in actions:
        state = state and state.after(action, any_size=True)
    if spot.hero is None or not (spot.hero_cards and spot.blinds and spot.blinds.big) or spot.actions:
        raise InputError("Its spot needs a hero, the hero’s cards and blinds, and no actions.")
    if later and not (state and state.has_next_street):
        raise InputError("It has actions after the flop, but those before it lead to none.")
    states_of(spot, actions + later)  # which refuses any that are out of turn
    board = replace(spot, actions=actions + later, board=given["board"]).board if "board" in given else ""
    has_every_seat = all(len(by_seat) in (0, spot.seats) for by_seat in (result, shown))
    if not has_every_seat or any(cards and str(cards) not in COMBO_INDEX for cards in shown):
        raise InputError("Its result and its cards need an entry for each seat.")
    left = None if given["players_left"] is None else checks.whole(given["players_left"], "The players left", least=1)
    stacks = tuple(checks.amount(stack, "A stack") for stack in result)
    number = checks.text(given["number"], "The number", longest=MAX_NOTE_LENGTH)
    return HeroHand(number, spot, actions, stacks, tuple(shown), left, later, board, _read_time(given.get("time", "")))


def _read_time(given: object) -> str:
    text = checks.text(given, "The time", longest=MAX_NAME_LENGTH)
    try:
        return datetime.fromisoformat(text).isoformat() if text else ""
    except ValueError:
        raise InputError("Its time cannot be read. Write it as 2026-01-05T19:30:00.") from None


def _read_grade(data: object) -> tuple[tuple[int, str | None], Grade]:
    required = ("at", "cost", "reason", "worth", "best", "mistake")
    given = checks.keys(
        data,
        "A grade",
        known=(*required, "case", "warnings", "why", "mix", "solver", "is_unconfirmed", *_OF_LATER_GRADES),
        required=required,
    )
    case = None if given.get("case") is None else checks.text(given["case"], "A case", longest=MAX_NOTE_LENGTH)
    grade = Grade(
        None if given["cost"] is None else checks.amount(given["cost"], "A cost"),
        checks.text(given["reason"], "A reason", longest=MAX_NOTE_LENGTH),
        checks.amount(given["worth"], "A big blind’s worth"),
        None if given["best"] is None else read_action(given["best"]),
        checks.flag(given["mistake"], "“mistake”"),
        _read_texts(given.get("warnings", [])),
        checks.text(given.get("why", ""), "A grade’s explanation", longest=MAX_NOTE_LENGTH),
        _read_mix(given.get("mix", [])),
        checks.whole(given.get("solver", 1), "A grade’s solver", least=1),  # format 1 names none
        checks.flag(given.get("is_unconfirmed", False), "“is_unconfirmed”"),
    )
    if "options" in given:
        grade = PostflopGrade(
            **vars(grade),
            options=tuple(map(_read_option, checks.items(given["options"], "“options”", most=MAX_ACTIONS))),
            equity=checks.amount(given.get("equity"), "An equity", most=1),
            threshold=checks.amount(given.get("threshold"), "A threshold"),
        )
    return (checks.whole(given["at"], "A grade’s place"), case), grade


def _read_mix(data: object) -> tuple[float, ...]:
    frequencies = checks.items(data, "“mix”", most=len(ACTION_TYPES))
    if 0 < len(frequencies) < len(ACTION_TYPES):
        raise InputError("“mix” needs a frequency for each of folding, calling and raising.")
    return tuple(checks.amount(each, "A frequency", most=1) for each in frequencies)


def _read_option(data: object) -> GradedOption:
    known = [each.name for each in fields(GradedOption)]
    given = checks.keys(data, "An option", known=known, required=known)
    return GradedOption(
        read_action(given["action"]),
        checks.amount(given["cost"], "A cost"),
        checks.amount(given["frequency"], "A frequency", most=1),
        checks.amount(given["share"], "A share", most=1),
    )
