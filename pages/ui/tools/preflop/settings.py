"""The settings of Preflop, and of Push/fold, which is the same tool with no sizes."""

from typing import Annotated, Literal

from pydantic import Field

from core.readers.forms.rows import Moves
from pages.ui.reports.settings import OF_HAND, OfPlayers, Seat, SeatNumber, Typed

from ..common.games import GameSettings, SizedSettings

_EACH_MOVES = OfPlayers(lambda seats, moves: tuple(moves[seat] for seat in seats if seat in moves))


class PushFoldSettings(GameSettings):
    view: Literal["range", "compare", "lock", "chart"] = "range"
    seat: Seat = None
    facing: Annotated[tuple[SeatNumber, ...], Field(max_length=40), _EACH_MOVES, OF_HAND] = ()
    moves: Annotated[tuple[Typed, ...], Field(max_length=40), OF_HAND] = ()  # of those seats; by default all-in
    chart_stacks: Literal["everyone", "own"] = "everyone"

    def follow(self, moves: Moves, *, new_hand: bool = False) -> None:
        """A player who goes takes their move with them."""
        self.moves = tuple(move for seat, move in zip(self.facing, self.moves, strict=False) if seat in moves)
        super().follow(moves, new_hand=new_hand)


class PreflopSettings(SizedSettings, PushFoldSettings):
    view: Literal["range", "compare", "lock", "chart", "sizes"] = "range"  # type: ignore[assignment]
