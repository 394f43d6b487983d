"""GGPoker and CoinPoker, which follow PokerStars below their headers. GGPoker's files hold no bounties."""

from dataclasses import replace

from .dialects import pattern
from .pokerstars import ENGLISH

_FIGURE = r"[\d,.$₮]+"
GGPOKER = replace(
    ENGLISH,
    site="GGPoker",
    start=r"Poker Hand #",
    header=pattern(
        r"\A.*?#(?P<number>\w+):(?P<title>.*)(?P<game>(?:Hold.?em|Omaha|PLO|Short ?Deck).*?)(?:- Level ?\d+ ?)?"
        rf"\((?P<small>{_FIGURE})/(?P<big>{_FIGURE})(?:\((?P<ante>{_FIGURE})\))?\) - \d{{4}}"
    ),
    finish=None,
)
COINPOKER = replace(
    GGPOKER,
    site="CoinPoker",
    start=r"CoinPoker Hand #\d+: \w+ \(",
    header=pattern(
        rf"\A.*?#(?P<number>\d+): (?P<game>\w+) \((?P<small>{_FIGURE})/(?P<big>{_FIGURE})(?:/(?P<ante>{_FIGURE}))?\)"
        r"(?:.*\nTournament '(?P<title>.*)' ')?"
    ),
    tournament=pattern(r"^Tournament '.*' '(\d+)'"),
)
