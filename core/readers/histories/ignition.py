"""Ignition, Bovada and Bodog. Players are named by position and listed clockwise, and everyone's cards are shown."""

from .dialects import SUM, Dialect, events, line, pattern
from .record import Record

_PLAYER = r"(?P<name>[a-z][\w +]*?)(?: +\[ME\])?"


def _number_the_seats(record: Record, _: str) -> None:
    """In a tournament, the figure after “Seat” is the player's number in the field."""
    if record.tournament:
        record.seats = [seat._replace(number=number) for number, seat in enumerate(record.seats, start=1)]


IGNITION = Dialect(
    "Ignition",
    start=r"(?:Ignition|Bovada|Bodog)\S* Hand #",
    header=pattern(
        r"\A(?P<site>\S+) Hand #(?P<number>\w+):? (?:TBL#\d+ |Zone Poker ID#\d+ )?(?P<game>.*?)"
        r"(?: Tournament #(?P<title>.*)\((?P<small>[^()/]+)/(?P<big>[^()/]+)\))? - \d{4}"
    ),
    seat=pattern(rf"Seat (?P<number>\d+): {_PLAYER} \((?P<stack>[^()]+) in chips\)"),
    event=events(
        rf"{_PLAYER} : ",
        r"(?: ?\(\D*\))?",
        ante="Ante chip {}",
        small="Small blind {}",
        big="Big blind(?:/Bring in)? {}",
        extra="Posts (?:dead )?chip {}",
        fold=r"Folds?(?: & shows.*)?",
        check="Checks?",
        call="Calls? {}",
        to=r"(?:Raises|All-in\(raise\S*\)) \S+ to {}",
        adds=r"(?:Raises|Bets|All-in(?:\(\w+\))?) {}",
        dealt="Card dealt to a spot .*",
    ),
    button=None,
    hero=line(r"([\w +]+?) +\[ME\] : Card dealt to a spot \[(.{0,30})\]"),
    won=line(rf"([\w +]+?)(?: +\[ME\])? : Hand Result(?:-Side Pot)? ({SUM})"),
    finish=_number_the_seats,
)
