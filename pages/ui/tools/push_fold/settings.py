"""The push/fold page's settings."""

from typing import Annotated, Literal

from pydantic import Field

from pages.ui.reports.settings import BY_SEAT, OF_HAND, OfPlayers, Rows, Seat, SeatNumber, Settings, Typed, rows

MOST_LOCKS = 20
_EACH_MOVES = OfPlayers(lambda seats, moves: tuple(moves[seat] for seat in seats if seat in moves))


class PushFoldSettings(Settings):
    view: Literal["range", "compare", "lock", "chart"] = "range"
    seat: Seat = None
    facing: Annotated[tuple[SeatNumber, ...], Field(max_length=2), _EACH_MOVES, OF_HAND] = ()
    # A decision, written as its seat and then the seats it faces ("5 2 3"), and its range.
    locks: Annotated[Rows, rows(2, MOST_LOCKS), BY_SEAT] = ()
    draft: Annotated[Rows, rows(2, 1), BY_SEAT] = ()  # edited, and not yet locked
    best_response: bool = False
    rake: Typed = ""
    rake_cap: Typed = ""
    chart_stacks: Literal["everyone", "own"] = "everyone"
