"""Winamax. The level is ante/small/big, or small/big."""

from .record import Dialect, Record, amount, check_game, find, line, pattern, read_lines

START = pattern(r"^Winamax Poker - (?!Tournament summary)")
_HEADER = pattern(r"HandId: #(\S+) - (.+?) \((?:([^()/]+)/)?([^()/]+)/([^()/]+)\)")
_DIALECT = Dialect(
    seat=pattern(r"^Seat (?P<number>\d+): (?P<name>.+) \((?P<stack>[^() ]+?)(?:, (?P<bounty>[^()]+) bounty)?\)$"),
    event=line(
        r"^(?P<name>.+) (?:posts (?:ante (?P<ante>\S+)|small blind (?P<small>\S+)|big blind (?P<big>\S+))"
        r"|folds(?P<fold>)|checks(?P<check>)|calls (?P<call>\S+)|raises \S+ to (?P<to>\S+))(?: and is all-in)?$"
    ),
    dealt=line(r"^\*\*\* PRE-FLOP"),
    end=line(r"^\*\*\* (?:FLOP|SHOW ?DOWN|SUMMARY)"),
)


def read(text: str) -> Record:
    """One hand."""
    header = find(_HEADER, text.partition("\n")[0], "The level")
    check_game(header[2])
    record = Record(header[1], ante=amount(header[3] or "0"), small=amount(header[4]), big=amount(header[5]))
    return read_lines(record, text, _DIALECT)
