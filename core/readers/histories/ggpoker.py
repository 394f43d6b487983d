"""GGPoker, which follows PokerStars below its header. Its files hold no bounties."""

import re

from .pokerstars import DIALECT
from .record import Record, amount, check_game, find, pattern, read_lines

START = pattern(r"^Poker Hand #")
_HEADER = pattern(r"#(\w+):(.*?)(?:- Level ?\d+ ?)?\(([\d,.$]+)/([\d,.$]+)(?:\(([\d,.$]+)\))?\) - \d{4}")
_GAME = pattern(r"(?:Hold.?em|Omaha|PLO|Short ?Deck)(?!.*(?:Hold.?em|Omaha)).*")


def read(text: str) -> Record:
    """One hand."""
    header = find(_HEADER, text.partition("\n")[0], "The level")
    check_game(find(_GAME, header[2], "The game")[0])
    record = Record(header[1], small=amount(header[3]), big=amount(header[4]), ante=amount(header[5] or "0"))
    if re.search(r"(?i)bount|\bp?ko\b|knockout", header[2]):
        record.notes.append(
            "GGPoker’s files hold no bounties. Choose the format under Bounties and enter the heads; its tables "
            "reportedly show the cash half."
        )
    return read_lines(record, text, DIALECT)
