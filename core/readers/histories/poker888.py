"""888poker. Numbers follow the client's locale, and a raise gives the chips added."""

from .partypoker import DIALECT
from .record import Record, amount, check_game, find, pattern, read_lines

START = pattern(r"^\*{5} \S+ (?:Snap Poker )?Hand History for Game ")
_HEADER = pattern(r"Game (\d+).*\n([^/\n]+)/([^/\n]+) Blinds (.+?) - ")


def read(text: str) -> Record:
    """One hand."""
    header = find(_HEADER, text[:600], "The level")
    check_game(header[4])
    return read_lines(Record(header[1], small=amount(header[2]), big=amount(header[3])), text, DIALECT)
