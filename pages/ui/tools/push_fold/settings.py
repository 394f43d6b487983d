"""The push/fold page's settings."""

from typing import Annotated, Literal

from pydantic import Field

from pages.ui.reports.settings import AT_TABLE, Rows, Seat, SeatNumber, Settings, Typed, rows

MOST_LOCKS = 20


class PushFoldSettings(Settings):
    view: Literal["range", "compare", "lock", "chart"] = "range"
    seat: Seat = None
    facing: Annotated[tuple[SeatNumber, ...], Field(max_length=2), AT_TABLE] = ()
    # A decision, written as its seat and then the seats it faces ("5 2 3"), and its range.
    locks: Annotated[Rows, rows(2, MOST_LOCKS), AT_TABLE] = ()
    draft: Annotated[Rows, rows(2, 1), AT_TABLE] = ()  # edited, and not yet locked
    best_response: bool = False
    rake: Typed = ""
    rake_cap: Typed = ""
    chart_stacks: Literal["everyone", "own"] = "everyone"
