"""PokerStars. The ante appears only where it is posted, and a standard bounty only in the buy-in."""

from contextlib import suppress

from ...bounties.buy_in import read_buy_in
from ...errors import InputError
from .record import Dialect, Record, amount, check_game, find, line, pattern, read_lines

START = pattern(r"^PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #")
_HEADER = pattern(r"#(\d+):(.*?)(?: - (?:Match )?(?:Round \w+, )?Level \w+)? \(([^()/]+)/([^()/]+)\)")
_BUY_IN = pattern(r"Tournament #\d+, (\S+)")
DIALECT = Dialect(
    seat=pattern(
        r"^Seat (?P<number>\d+): (?P<name>.+) \((?P<stack>[^()]+?) in chips(?:, (?P<bounty>[^()]+) bounty)?\)"
    ),
    event=line(
        r"^(?P<name>.+): (?:posts (?:the ante (?P<ante>\S+)|small blind (?P<small>\S+)|big blind (?P<big>\S+))"
        r"|folds(?P<fold>)(?: \[.{0,12}\])?|checks(?P<check>)|calls (?P<call>\S+)|raises \S+ to (?P<to>\S+))"
        r"(?: and is all-in)?$"
    ),
    dealt=line(r"^\*\*\* HOLE CARDS"),
    end=line(r"^\*\*\* (?:FIRST )?(?:FLOP|SHOW ?DOWN|SUMMARY)|^Uncalled bet"),
)


def read(text: str) -> Record:
    """One hand."""
    header = find(_HEADER, text.partition("\n")[0], "The level")
    check_game(header[2].rpartition(",")[2])
    record = read_lines(Record(header[1], small=amount(header[3]), big=amount(header[4])), text, DIALECT)
    typed = _BUY_IN.search(header[2])
    if typed and typed[1].count("+") == 2 and all(seat.bounty is None for seat in record.seats):
        with suppress(InputError):  # a middle part of 0 is no bounty
            buy_in = read_buy_in(typed[1])
            record.seats = [seat._replace(bounty=buy_in.bounty) for seat in record.seats]
            record.cash_share, record.currency = 1.0, buy_in.currency
    return record
