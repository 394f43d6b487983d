"""Working out what a file or a paste is, from its content."""

from dataclasses import dataclass

from ..limits import MAX_SEATS
from ..spots.parts import Bounties
from ..spots.saved import Saved
from ..spots.spot import Spot
from .chip_counts import read_chip_counts
from .doubts import Doubts
from .ladders import Payouts, read_ladder
from .text import decode

USUAL_SEATS = 9


@dataclass(frozen=True)
class Spots:
    """The spots in a file, and anything that was assumed or skipped while reading it."""

    spots: tuple[Spot, ...]
    warnings: tuple[str, ...]


def seats_for(players: int) -> int:
    """How many of a list sit at the table until the user says otherwise."""
    return players if players <= MAX_SEATS else USUAL_SEATS


def read_spots(data: bytes, *, reading: str | None = None) -> Spots:
    """Read a saved spot or chip counts. Of more than ten players, the first nine sit at the table.

    >>> read_spots(b"Amber 12.5k\\nCoral 8,000").spots[0].to_dict()["players"]
    [{'name': 'Amber', 'stack': 12500}, {'name': 'Coral', 'stack': 8000}]
    """
    text = decode(data)
    if text.lstrip().startswith("{"):
        spot = Saved.from_file(data).spot
        return Spots((spot,), spot.warnings)
    doubts = Doubts(reading)
    players = read_chip_counts(text, doubts).players
    seats = seats_for(len(players))
    bounties = Bounties() if any(player.bounty for player in players) else None
    if bounties:
        doubts.warn("The bounties were read as whole heads in a standard knockout.")
    return Spots((Spot(players[:seats], others=players[seats:], bounties=bounties),), tuple(doubts.warnings))


def read_payouts(data: bytes, *, reading: str | None = None) -> Payouts:
    """Read a prize ladder, in money or percent.

    >>> read_payouts(b"1st 50%\\n2nd-3rd 25%").prizes.tolist()
    [50.0, 25.0, 25.0]
    """
    return read_ladder(decode(data), Doubts(reading))
