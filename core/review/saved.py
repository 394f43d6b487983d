"""A review as a versioned file: the hands, how each tournament was set up, and the grades so far."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ..basics import checks
from ..basics.errors import InputError, located
from ..basics.limits import MAX_ACTIONS, MAX_FILE_BYTES, MAX_HANDS, MAX_NOTE_LENGTH, MAX_PLACES, MAX_SEATS
from ..basics.text import parse_json_file
from ..cards.deck import COMBO_INDEX
from ..preflop.menu import read_action
from ..spots.format import VERSION, check_version
from ..spots.parts import Tier
from ..spots.spot import Spot
from .grading import Grade
from .tournaments import Histories, Played, Tournament


@dataclass(frozen=True)
class SavedReview:
    """For each tournament: its `events` as they were typed, and `grades` by the decision's place in it."""

    histories: Histories
    events: tuple[Mapping[str, Any], ...] = ()
    grades: tuple[Mapping[int, Grade], ...] = field(default=())

    @staticmethod
    def recognises(data: bytes) -> bool:
        """Whether a file says that it is a review."""
        return b'"review"' in data[:200].replace(b"\0", b"")

    @classmethod
    def from_file(cls, data: bytes) -> Self:
        """All of it, or an error that says where the damage is."""
        check_version(parsed := parse_json_file(data), "This review")
        given = checks.keys(
            parsed, "The review", known=("version", "review", "skipped"), required=("version", "review")
        )
        tournaments, events, grades = [], [], []
        for number, entry in enumerate(checks.items(given["review"], "“review”", most=MAX_HANDS), start=1):
            with located(f"Tournament {number}"):
                known = ("name", "hands", "prizes", "currency", "chips", "notes", "event", "grades")
                parts = checks.keys(entry, "It", known=known, required=known)
                tournaments.append(_tournament(parts))
                events.append(
                    checks.keys(
                        parts["event"], "“event”", known=parts["event"] if isinstance(parts["event"], dict) else ()
                    )
                )
                grades.append(dict(map(_grade, checks.items(parts["grades"], "“grades”", most=10 * MAX_HANDS))))
        if not tournaments:
            raise InputError("The review has no tournament.")
        return cls(Histories(tuple(tournaments), _texts(given.get("skipped", []))), tuple(events), tuple(grades))

    def to_file(self) -> bytes:
        """JSON. One that could not be opened again is refused."""
        review = [
            {
                **vars(tournament),
                "hands": [
                    {**vars(hand), "spot": hand.spot.to_dict(), "actions": [*map(_brief, hand.actions)]}
                    for hand in tournament.hands
                ],
                "prizes": [asdict(tier) for tier in tournament.prizes],
                "event": event,
                "grades": [{"at": at, **asdict(grade)} for at, grade in grades.items()],
            }
            for tournament, event, grades in zip(self.histories.tournaments, self.events, self.grades, strict=True)
        ]
        whole = {"version": VERSION, "review": review, "skipped": self.histories.skipped}
        if len(data := json.dumps(whole, ensure_ascii=False, separators=(",", ":")).encode()) > MAX_FILE_BYTES:
            raise InputError(f"The review would be over {MAX_FILE_BYTES >> 20} MB. Review fewer tournaments at once.")
        return data


def _brief(action: object) -> dict[str, Any]:
    return {key: value for key, value in vars(action).items() if value is not None}


def _texts(given: object) -> tuple[str, ...]:
    return tuple(
        checks.text(each, "A note", longest=MAX_NOTE_LENGTH)
        for each in checks.items(given, "The notes", most=2 * MAX_HANDS)
    )


def _tournament(parts: dict[str, Any]) -> Tournament:
    hands = []
    for number, hand in enumerate(checks.items(parts["hands"], "“hands”", most=MAX_HANDS), start=1):
        with located(f"Hand {number}"):
            hands.append(_hand(hand))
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
        _texts(parts["notes"]),
    )


def _hand(data: object) -> Played:
    known = ("number", "spot", "actions", "result", "shown", "players_left")
    given = checks.keys(data, "It", known=known, required=known)
    spot, actions = (
        Spot.from_dict(given["spot"]),
        tuple(map(read_action, checks.items(given["actions"], "“actions”", most=MAX_ACTIONS))),
    )
    result, shown = (checks.items(given[key], f"“{key}”", most=MAX_SEATS) for key in ("result", "shown"))
    state = spot.replay.state
    for action in actions:
        state = state and state.after(action, any_size=True)
    if spot.hero is None or not (spot.hero_cards and spot.blinds and spot.blinds.big) or spot.actions:
        raise InputError("Its spot needs a hero, the hero’s cards and blinds, and no actions.")
    if {len(result), len(shown)} - {0, spot.seats} or any(cards and str(cards) not in COMBO_INDEX for cards in shown):
        raise InputError("Its result and its cards need an entry for each seat.")
    left = None if given["players_left"] is None else checks.whole(given["players_left"], "The players left", least=1)
    stacks = tuple(checks.amount(stack, "A stack") for stack in result)
    return Played(
        checks.text(given["number"], "The number", longest=MAX_NOTE_LENGTH), spot, actions, stacks, tuple(shown), left
    )


def _grade(data: object) -> tuple[int, Grade]:
    known = ("at", "cost", "reason", "worth", "best", "mistake")
    given = checks.keys(data, "A grade", known=known, required=known)
    return checks.whole(given["at"], "A grade’s place"), Grade(
        None if given["cost"] is None else checks.amount(given["cost"], "A cost"),
        checks.text(given["reason"], "A reason", longest=MAX_NOTE_LENGTH),
        checks.amount(given["worth"], "A big blind’s worth"),
        None if given["best"] is None else read_action(given["best"]),
        checks.flag(given["mistake"], "“mistake”"),
    )
