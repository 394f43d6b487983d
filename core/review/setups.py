"""What a tournament pays, and how large it is: the part that a hand history leaves out."""

from dataclasses import dataclass

from ..analysis.payouts.typical import usual_places, usual_tiers
from ..basics import checks
from ..basics.checks import settle_fields
from ..basics.limits import MAX_CURRENCY_LENGTH, MAX_HANDS, MAX_PLAYERS
from ..spots.parts import FutureGame, Tier, tiers_of


@dataclass(frozen=True)
class Setup:
    """With no prizes, a tournament is graded in chips. `players_left` pairs a hand, counted from 1, with a count."""

    prizes: tuple[Tier, ...] = ()
    currency: str = ""
    entries: int | None = None
    starting_stack: float | None = None
    players_left: tuple[tuple[int, int], ...] = ()
    head: float = 0  # each player's starting bounty, where the file has none
    cash_share: float = 0.5
    future_game: FutureGame | None = None  # its next blinds are taken from the hands that follow

    def __post_init__(self) -> None:
        checks.text(self.currency, "The currency", longest=MAX_CURRENCY_LENGTH)
        checks.amount(self.head, "The starting bounty")
        checks.amount(self.cash_share, "The cash share", most=1)
        if self.entries is not None:
            settle_fields(self, entries=checks.whole(self.entries, "The number of entries", least=2, most=MAX_PLAYERS))
        if self.starting_stack is not None:
            checks.positive(self.starting_stack, "The starting stack")
        for hand, left in self.players_left:
            checks.whole(hand, "The hand", least=1, most=MAX_HANDS)
            checks.whole(left, f"The number of players left at hand {hand}", least=2, most=self.entries or MAX_PLAYERS)


@dataclass(frozen=True)
class Structure:
    """A common kind of tournament. `shares` are percentages of the pool; with none, they depend on the entries."""

    entries: int | None
    shares: tuple[float, ...] = ()
    seats_one_in: int = 0  # for a satellite

    def prizes(self, entries: int, pool: float = 100) -> tuple[Tier, ...]:
        """Its ladder for a pool."""
        if self.seats_one_in:
            return (Tier(places := max(entries // self.seats_one_in, 1), round(pool / places, 4)),)
        if self.shares:
            return tiers_of(round(share * pool / 100, 4) for share in self.shares)
        return usual_tiers(pool, usual_places(entries))


STRUCTURES = {
    "Heads-up": Structure(2, (100,)),
    "Spin": Structure(3, (100,)),
    "6-max": Structure(6, (65, 35)),
    "9-max": Structure(9, (50, 30, 20)),
    "Double or nothing, 6 players": Structure(6, seats_one_in=2),
    "Double or nothing, 10 players": Structure(10, seats_one_in=2),
    "18 players": Structure(18, (40, 30, 20, 10)),
    "27 players": Structure(27, (37, 27, 18, 10, 8)),
    "45 players": Structure(45, (31, 21.5, 16.5, 12.5, 9, 6, 3.5)),
    "90 players": Structure(90),
    "180 players": Structure(180),
    "Satellite, 1 seat in 5": Structure(None, seats_one_in=5),
    "Satellite, 1 seat in 10": Structure(None, seats_one_in=10),
    "Large field, usual prizes": Structure(None),
}
