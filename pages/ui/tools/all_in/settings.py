"""The all-in page's settings."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.basics import checks
from core.basics.limits import MAX_SEATS
from core.cards.deck import HAND_NAMES
from pages.ui.reports.settings import BY_SEAT, OF_HAND, OfPlayers, Rows, Seat, Settings, Typed, renumbered, rows

_Action = Literal["first_in", "shove", "shove_and_call", "shove_after_raise", "open_raise"]
_Hand = Annotated[str, AfterValidator(lambda hand: hand and checks.choice(hand, "The hand", HAND_NAMES))]


class AllInSettings(Settings):
    view: Literal["decision", "ranges", "hands", "sensitivity"] = "decision"
    action: Annotated[_Action, OF_HAND] = "first_in"
    hero: Seat = None
    hand: Annotated[_Hand, OF_HAND] = ""  # empty: the spot's cards, if it has any
    villain: Seat = None
    caller: Seat = None
    raise_to: Typed = "2"
    # A range's name, such as call_3, and its text. One that is not listed comes from `start_from`.
    ranges: Annotated[Rows, rows(2, 4 * MAX_SEATS), BY_SEAT] = ()
    start_from: Literal["equilibrium", "guesses"] = "equilibrium"
    editing: Annotated[Typed, OfPlayers(renumbered)] = ""
    typed_odds: Annotated[bool, OF_HAND] = False
    equity: Typed = "65"
    call_chance: Typed = "20"
    model: Literal["", "chips", "icm", "bounties", "utility"] = ""  # empty: the one that counts everything
    gamma_by_hand: bool = False
    gamma: float = Field(0.25, ge=-0.5, le=0.99)
    varied: Seat = None
